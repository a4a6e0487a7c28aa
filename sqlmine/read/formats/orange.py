"""Orange's .tab files: a table whose header is followed by a row of types and a row of roles."""

import re
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path

from sqlmine.read import files
from sqlmine.read.formats import text
from sqlmine.read.formats.delimited import open_delimited
from sqlmine.read.reading import Reading, Relation

_TYPE = re.compile(r"[cdst]?|continuous|discrete|string|time|(?P<values>.+ .+)")
_ROLE = re.compile(r"(([cimw]|class|ignore|meta|weight|\S+=(\\ |\S)*)( +|$))*")
_UNKNOWN = re.compile(r"(?m)(?<![^\t\n])[?~](?=\t|$)")


def open_orange(reading: Reading, path: Path) -> Relation | None:
    """None if the file is a plain table. Discrete columns are never cut into ranges, and
    those that Orange would not learn from hold no items."""
    if files.suffix(path) != ".tab":
        return None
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
