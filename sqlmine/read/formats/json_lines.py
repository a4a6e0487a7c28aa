"""JSON Lines: an object or an array of items on each line. Values are read as text.

A file that is one array of such values is read too.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from sqlmine.errors import DatabaseError, DataError, EmptySourceError
from sqlmine.model import Table
from sqlmine.read import files
from sqlmine.read.formats import text
from sqlmine.read.reading import MAX_COLUMNS, Reading, Relation, column_names, shortened

_RECORDS = 'Save it with a record for each row, as pandas does with orient="records".'


def open_json_lines(reading: Reading, paths: Sequence[Path]) -> Relation:
    work, table = reading.work, _values(reading, paths)
    if not table.rows:
        raise EmptySourceError(
            "The file is empty, so there are no baskets. Give one with some rows."
        )
    keys = work.fetch("read/formats/json_lines:keys", table=table, most=MAX_COLUMNS + 1).to_pylist()
    if misfit := work.row("read/formats/json_lines:check", table=table, keyed=bool(keys))["misfit"]:
        raise DataError(
            "In JSON Lines, every line must be an object, or every line a flat array of items."
            f" This file has the line {shortened(misfit)}. {_RECORDS}"
        )
    are_columns = len(keys) > 1 and all(key["is_nested"] for key in keys)
    if table.rows == 1 and are_columns and reading.options.stated_layout != "baskets":
        raise DataError(f"The file is a single object, as a table saved by columns is. {_RECORDS}")
    columns = {  # each with its JSON pointer, and whether it holds lists
        name: ("/" + key["key"].replace("~", "~0").replace("/", "~1"), key["is_list"])
        for key, name in zip(keys, column_names([key["key"] for key in keys]), strict=True)
    } or {"items": ("", True)}
    view = reading.view(
        "read/formats/json_lines:cells",
        table=table,
        pointers=[reading.literal(pointer) for pointer, _ in columns.values()],
        columns={reading.quote(name): is_list for name, (_, is_list) in columns.items()},
        blanks=text.BLANKS,
    )
    return reading.relation(view, text=True, rows=table.rows, items=None if keys else "items")


def _values(reading: Reading, paths: Sequence[Path]) -> Table:
    """A scratch row `(content)` for each line, or for each element of a file's one array."""
    if re.match(r"\s*\[\s*[\[{]", text.start(paths[0], reading.options.encoding), re.ASCII):
        try:
            return reading.work.table(
                "read/formats/json_lines:elements", files=files.literal(paths)
            )
        except DatabaseError as error:
            raise DataError(f"Cannot read the source as one JSON array. {error}") from error
    return text.stored_lines(reading, paths)
