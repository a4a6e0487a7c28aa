"""Formal contexts in Burmeister's format: names, then a table of crosses."""

import re
from pathlib import Path

import pyarrow as pa

from sqlmine.errors import DataError
from sqlmine.read.formats import text
from sqlmine.read.formats.frames import open_arrow
from sqlmine.read.reading import Reading, Relation, shortened

# A "B", a line for the context's name, and the numbers of objects and attributes.
_HEADER = re.compile(r"\s*B *\n(?:.*\n)??\s*([0-9]{1,9}) *\n *([0-9]{1,9}) *\n")


def open_cxt(reading: Reading, path: Path) -> Relation:
    content = "".join(text.blocks(path, reading.options.encoding))
    header = _HEADER.match(content)
    if not header:
        raise DataError(
            f"{path.name!r} is no Burmeister file. It must start with a line B, a line for a name,"
            " and a line each for the numbers of objects and attributes."
        )
    height, width = map(int, header.groups())
    lines = list(filter(None, map(str.strip, content[header.end() :].split("\n"))))
    if len(lines) != height + width + height * (width > 0):
        raise DataError(
            f"{path.name!r} declares {height:,} objects and {width:,} attributes, which does not"
            f" fit its {len(lines):,} lines. It needs a line for each name, then a row an object."
        )
    objects, attributes, rows = lines[:height], lines[height:][:width], lines[height + width :]
    if len(set(attributes)) < width:
        raise DataError(f"Two attributes of {path.name!r} have the same name. Rename one.")
    if odd := next((row for row in rows if len(row) != width or row.strip("Xx.")), None):
        raise DataError(f"The row {shortened(odd)} must be {width} marks, each an X or a dot.")
    items = [
        [name for name, mark in zip(attributes, row, strict=True) if mark != "."] for row in rows
    ]
    schema = pa.schema({"object": pa.string(), "items": pa.list_(pa.string())})
    table = pa.table([objects, items or [[]] * height], schema=schema)
    return open_arrow(reading, table, layout="baskets", items="items")
