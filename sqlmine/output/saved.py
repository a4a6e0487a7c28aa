"""Reads back a result from the file or the table that it was written to."""

import csv
import glob
import json
import os
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.engines.inputs import Inputs, PathLike
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DatabaseError, DataError, UsageError
from sqlmine.model import ID_COLUMNS, Resources, Run
from sqlmine.output import text
from sqlmine.output.formats import RECORD_KEY, RECORDED, format_of
from sqlmine.output.frames import RULE_NUMBERS
from sqlmine.output.result import Itemsets, Result, Rules
from sqlmine.output.stamps import without_stamps
from sqlmine.output.stored import StoredRun, StoredTable, implied_baskets
from sqlmine.output.tables import ResultOrigin
from sqlmine.read import files

RULE_COLUMNS = ["antecedent", "consequent", *RULE_NUMBERS]
KINDS = {Rules: RULE_COLUMNS, Itemsets: ["items", "count", "support"]}
ITEM_COLUMNS = ("items", "antecedent", "consequent", "item_ids", "antecedent_ids", "consequent_ids")
LIST_TYPES = ["VARCHAR[]", "BOOLEAN[]", "DOUBLE[]", "HUGEINT[]", "BIGINT[]"]  # widest first


def load(
    name: PathLike,
    con: object = None,
    resources: Resources | None = None,
    run: str | int | None = None,
) -> Result:
    if names_table(name, con):
        origin = ResultOrigin(con, resources or Resources())
        with Workspace.open(con, origin.resources) as work:
            return stored_result(work, StoredTable(work, str(name)).read(run), origin)
    if run is not None:
        raise UsageError("run= chooses among the runs in a table, and a file holds only one.")
    return _load_file(name)


def names_table(name: object, con: object) -> bool:
    """With a database at hand, a name is a table's unless it is evidently a file's."""
    if con is None or not isinstance(name, str):
        return False
    return not (files.names_files(name) or Path(name).expanduser().is_file())


def stored_result(work: Workspace, stored: StoredRun, origin: ResultOrigin) -> Result:
    stamps = (stored.stamp,) if stored.stamp else ()
    run = replace(_implied_run(stored.rows), notes=stored.notes, stamps=stamps)
    origin = ResultOrigin(origin.con, origin.resources, inputs=work.inputs)
    return _kind_of(stored.rows)(stored.rows, run, origin)


def _load_file(path: PathLike) -> Result:
    """The result in a Parquet, CSV, JSON or JSON Lines file of sqlmine's."""
    name, file = repr(os.fspath(path)), Path(path).expanduser()
    if not file.is_file():
        table = "" if file.suffix else " To read a table, give its database as con=."
        raise DataError(f"There is no file {name}.{table}")
    if (read := READERS.get(format_of(file))) is None:
        raise DataError(f"Cannot load {name}. Results load from .{', .'.join(READERS)} files.")
    try:
        rows = without_stamps(read(file))
        run = _run(rows)
    except (OSError, ValueError, KeyError, csv.Error, pa.ArrowException, DatabaseError) as error:
        raise DataError(f"{name} is damaged, or no result of sqlmine's: {error}") from error
    if run is None:
        raise DataError(f"{name} holds no itemsets or rules. To mine it, use sqlmine.baskets.")
    record = json.loads((rows.schema.metadata or {}).get(RECORD_KEY, "{}"))
    origin = ResultOrigin(inputs=Inputs.of_saved(file, record))
    return _kind_of(rows)(rows.replace_schema_metadata(), run, origin)


def _kind_of(rows: pa.Table) -> type[Result]:
    names = set(rows.column_names)
    return next((kind for kind, columns in KINDS.items() if names.issuperset(columns)), Result)


def _run(rows: pa.Table) -> Run | None:
    """The saved record or, where the format has none, as much of it as the rows imply."""
    if saved := (rows.schema.metadata or {}).get(RECORD_KEY):
        record = {name: json.loads(saved)[name] for name in RECORDED}
        return Run(seconds=0, steps=(), notes=tuple(record.pop("notes")), **record)
    if all(column.kind != "list" for column in text.columns_of(rows.schema)):
        return None
    return _implied_run(rows)


def _implied_run(rows: pa.Table) -> Run:
    if len(rows) == 0 or not {"count", "support"} <= set(rows.column_names):
        return Run(0, 0, 0, ())
    held = rows.filter(pc.greater(rows["count"], 0))  # a rescored rule may be in no basket
    sizes = pc.unique(implied_baskets(held)).drop_null()
    baskets = int(sizes[0].as_py()) if len(sizes) == 1 else 0  # groups have no one size
    return Run(baskets, pc.min(rows["count"]).as_py(), 0, ())


def _read_parquet(file: Path) -> pa.Table:
    import pyarrow.parquet as pq

    with pq.ParquetFile(file) as parquet:
        return parquet.read()


def _read_csv(file: Path) -> pa.Table:
    from pyarrow.csv import ConvertOptions, ReadOptions, read_csv

    with file.open(encoding="utf-8-sig", newline="") as lines:
        header = next(csv.reader(lines), [])
    names = [json.loads(name) if name.startswith('"') else name for name in header]
    as_text = ConvertOptions(
        column_types=dict.fromkeys(names, pa.string()), null_values=[""], strings_can_be_null=True
    )
    after_header = ReadOptions(column_names=names, skip_rows_after_names=1, block_size=2**24)
    with Workspace.private() as work:
        return _typed(work, read_csv(file, after_header, convert_options=as_text))


def _read_json(file: Path) -> pa.Table:
    with Workspace.private() as work:
        objects = work.fetch("output/saved:json_objects", path=glob.escape(str(file.absolute())))
        # An empty file names no columns; rules are what other calls take.
        first = json.loads(objects[0][0].as_py()) if len(objects) else dict.fromkeys(RULE_COLUMNS)
        if not isinstance(first, dict):
            raise ValueError("its rows are not objects")
        cells = text.query(work, "output/saved:json_cells", objects, names=list(first))
        return _typed(work, cells.rename_columns(list(first)))


def _typed(work: Workspace, cells: pa.Table) -> pa.Table:
    found = [column[0].as_py() for column in text.query(work, "output/cell_types", cells)]
    ids, typed = ID_COLUMNS.values(), list(zip(cells.column_names, found, strict=True))

    def type_of(name: str, seen: str | None) -> str:
        if seen.endswith("[]") if seen else name in ITEM_COLUMNS:
            # All lists of items have one type, and so have all lists of their ids.
            alike = [type for other, type in typed if (other in ids) == (name in ids)]
            return next((type for type in LIST_TYPES if type in alike), LIST_TYPES[0])
        if name in RULE_NUMBERS:
            return "BIGINT" if name.endswith("count") else "DOUBLE"
        return seen or "DOUBLE"

    types = list(map(type_of, cells.column_names, found))
    return text.query(work, "output/saved:typed", cells, types=types).rename_columns(
        cells.column_names
    )


READERS = {"parquet": _read_parquet, "csv": _read_csv, "json": _read_json, "jsonl": _read_json}
