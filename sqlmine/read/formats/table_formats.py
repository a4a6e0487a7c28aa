"""Keeps the files of a Delta, Iceberg or Hudi table from being read as plain files.

Only such a table's log knows which files and rows are current, so the files alone count too much.
"""

from collections.abc import Iterable
from pathlib import Path

from sqlmine.errors import DataError


def refuse_table_formats(paths: Iterable[Path]) -> None:
    folders = {
        folder
        for path in paths
        for place in (path.absolute(), path.resolve())
        for folder in ((place, *place.parents) if path.is_dir() else place.parents)
    }
    for folder in sorted(folders):
        if (folder / "_delta_log").is_dir():
            reader = f"deltalake.DeltaTable({str(folder)!r}).to_pyarrow_table()"
            raise _refusal(folder, "a Delta", reader)
        if (folder / ".hoodie").is_dir():
            raise _refusal(folder, "a Hudi", 'spark.read.format("hudi").load(...).toArrow()')
        if any((folder / "metadata").glob("[v0-9]*.metadata.json*")):
            raise _refusal(folder, "an Iceberg", "PyIceberg's table.scan().to_arrow()")


def _refusal(folder: Path, table: str, reader: str) -> DataError:
    return DataError(
        f"{str(folder)!r} is {table} table, whose files may hold deleted or replaced rows. Read"
        f" its current rows, as with {reader}. Give that frame as the source, or save it as Parquet"
        " outside this folder."
    )
