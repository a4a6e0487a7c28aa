"""Parquet files, with the columns that folders such as dt=2025/ add to them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from sqlmine.errors import DatabaseError, DataError
from sqlmine.read import files
from sqlmine.read.reading import Reading, Relation, folded

EXACT_UP_TO = {"FLOAT": 2**24, "DOUBLE": 2**53}


def open_parquet(reading: Reading, paths: Sequence[Path]) -> Relation:
    def read(*, hive: bool, joined: Sequence[str] = ()) -> Relation:
        names = list(map(reading.quote, joined))
        view = reading.view(
            "read/formats/parquet", files=files.literal(paths), hive=hive, joined=names
        )
        return reading.relation(view)

    above = {name for path in paths for name in path.absolute().parent.parts}
    keys = {folded(name.partition("=")[0]) for name in above if "=" in name}
    try:
        stored = read(hive=False)
        if len(paths) > 1:
            _refuse_stray_results(reading, paths)
            _refuse_rounding(reading, paths, stored)
        opened = read(hive=True) if keys else stored
        folders = tuple(name for name in opened.columns if name not in stored.columns)
        if keys & set(map(folded, stored.columns)):
            # DuckDB would put the folder's name in place of the values in the files.
            opened = read(hive=False, joined=folders)
    except DatabaseError as error:
        raise DataError(f"Cannot read the source as Parquet. {error}") from error
    # The files' footers have the count, which shows how many rows the filter leaves out.
    where = reading.options.where
    rows = reading.work.row("tables:count", table=stored)["total"] if where else None
    return replace(opened, folders=folders, rows=rows, lasting=True)


def _refuse_stray_results(reading: Reading, paths: Sequence[Path]) -> None:
    """The rows of a result that was saved among the data would be counted as baskets."""
    results = reading.work.fetch("read/formats/parquet_results", files=files.literal(paths))
    if 0 < len(results) < len(paths):
        raise DataError(
            f"{results['file_name'][0].as_py()!r} is a result of sqlmine's, and lies among the "
            "source's files. Move it, or give a glob that leaves it out."
        )


def _refuse_rounding(reading: Reading, paths: Sequence[Path], stored: Relation) -> None:
    """A column that is floating in one file is so in all, where long ids would become equal."""
    limits = [
        {"name": name, "largest": EXACT_UP_TO[sql_type]}
        for name, sql_type in stored.columns.items()
        if sql_type in EXACT_UP_TO
    ]
    if not limits:
        return
    table = reading.work.upload(pa.Table.from_pylist(limits), "limits")
    rounded = reading.work.fetch(
        "read/formats/parquet_rounded", files=files.literal(paths), limits=table
    )
    if len(rounded):
        raise DataError(
            f"The column {rounded['name'][0].as_py()!r} is floating in some files, which would "
            "round the long whole numbers of others. Give it one type in all files."
        )
