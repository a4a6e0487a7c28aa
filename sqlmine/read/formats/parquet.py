"""Parquet files, with the columns that folders such as dt=2025/ add to them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sqlmine.errors import DatabaseError, DataError
from sqlmine.read import files
from sqlmine.read.reading import Reading, Relation, folded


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
