"""JSON Lines: an object or an array of items on each line. Values are read as text.

A file that is one array of such values is read too.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from sqlmine.errors import DatabaseError, DataError
from sqlmine.model import Table
from sqlmine.read import files
from sqlmine.read.formats import text
from sqlmine.read.reading import MAX_COLUMNS, Reading, Relation, column_names, shortened


def open_json_lines(reading: Reading, paths: Sequence[Path]) -> Relation:
    work, table = reading.work, _values(reading, paths)
    found = work.row("read/formats/json_lines:check", table=table)
    if found["misfit"] or (found["objects"] and found["arrays"]):
        raise DataError(
            "In JSON Lines, every line must be an object, or every line a flat array of items."
            f" Mend the line {shortened(found['misfit'] or found['an_array'])}."
        )
    keys = work.fetch("read/formats/json_lines:keys", table=table, most=MAX_COLUMNS + 1).to_pylist()
    columns = [
        {
            "name": reading.quote(name),
            "pointer": reading.literal("/" + key["key"].replace("~", "~0").replace("/", "~1")),
            "is_list": key["is_list"],
        }
        for key, name in zip(keys, column_names([key["key"] for key in keys]), strict=True)
    ]
    view = reading.view(
        "read/formats/json_lines:cells", table=table, columns=columns, blanks=text.BLANKS
    )
    own = {} if columns else {"layout": "baskets", "items": "items"}
    return reading.relation(view, text=True, rows=table.rows, **own)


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
