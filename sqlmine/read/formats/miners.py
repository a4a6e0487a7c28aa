"""The small formats of other miners: FIMI and SPMF, Burmeister's contexts, and Orange's tables."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path

import pyarrow as pa

from sqlmine.errors import DataError
from sqlmine.read.formats import text
from sqlmine.read.formats.delimited import open_delimited
from sqlmine.read.formats.frames import open_arrow
from sqlmine.read.reading import Reading, Relation, name_table, question, shortened

# A "B", a line for the context's name, and the numbers of objects and attributes.
_HEADER = re.compile(r"\s*B *\n(?:.*\n)??\s*([0-9]{1,9}) *\n *([0-9]{1,9}) *\n")
_TYPE = re.compile(r"[cdst]?|continuous|discrete|string|time|(?P<values>.+ .+)")
_ROLE = re.compile(r"(([cimw]|class|ignore|meta|weight|\S+=(\\ |\S)*)( +|$))*")
_UNKNOWN = re.compile(r"(?m)(?<![^\t\n])[?~](?=\t|$)")


def open_fimi(reading: Reading, paths: Sequence[Path]) -> Relation:
    """A basket a line, with spaces between its items. SPMF names them by lines `@ITEM=1=tea`."""
    work, options = reading.work, reading.options
    table = text.stored_lines(reading, paths, (options.skip_lines or 0) + bool(options.header))
    found = work.row("read/formats/fimi:check", table=table)
    if other := found["other"]:
        cause = f"The line {shortened(other)} is not a plain basket."
        if re.fullmatch("[0-9 ,;]*[,;][0-9 ,;]*", other):
            as_csv = {"input_format": "csv", "layout": "baskets"}
            raise question(cause, {"for a basket a line": as_csv})
        raise DataError(f"{cause} Sequences, utilities and times cannot be mined. Take them out.")
    reading.dropped["comment lines"] += found["comments"]
    pairs = (line.removeprefix("@ITEM=").partition("=") for line in found["names"] or ())
    names = name_table((id.strip(), name.strip()) for id, _, name in pairs) or None
    view = reading.view("read/formats/fimi:baskets", table=table, whole_numbers=not found["words"])
    return reading.relation(view, rows=found["baskets"], items="items", names=names)


def open_cxt(reading: Reading, path: Path) -> Relation:
    """The names of the objects and of the attributes, and then a table of crosses."""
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
    return open_arrow(reading, table, items="items")


def open_orange(reading: Reading, path: Path) -> Relation | None:
    """None unless the header is followed by a row of types and a row of roles. Discrete columns
    are never cut into ranges, and those that Orange would not learn from hold no items."""
    blocks = text.blocks(path, reading.options.encoding)
    header, *rows, data = (next(blocks, "") + "\n\n\n").split("\n", 3)
    types, roles = ([cell.strip() for cell in row.split("\t")] for row in rows)
    declared = list(map(_TYPE.fullmatch, types))
    is_marked = any(roles) or any(found and found[0] and not found["values"] for found in declared)
    if not (is_marked and all(declared) and all(map(_ROLE.fullmatch, roles))):
        return None
    reading.dropped["lines above the data"] += 2
    first = f"{header}\n{data.removesuffix(chr(10) * 3)}"
    lines = (_UNKNOWN.sub("", block) for block in chain([first], blocks))
    headed = replace(reading, options=replace(reading.options, header=True))
    table = open_delimited(headed, [(path.name, lines)], "\t", as_baskets=False)
    nominal, unused = [], []
    for name, type, role in zip_longest(table.columns, types, roles, fillvalue=""):
        if type not in ("", "c", "continuous"):
            nominal.append(name)
        if type in ("s", "string") or {"i", "ignore", "m", "meta", "w", "weight"} & {*role.split()}:
            unused.append(name)
    return replace(table, layout="attributes", nominal=tuple(nominal), ids=tuple(unused))
