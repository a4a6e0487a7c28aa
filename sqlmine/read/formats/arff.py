"""Weka's ARFF files, dense and sparse."""

import re
from pathlib import Path

import pyarrow as pa

from sqlmine.errors import DataError
from sqlmine.read.formats import text
from sqlmine.read.reading import Reading, Relation, column_names, shortened

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(
    rf"@attribute\s+(?P<name>{_QUOTED}|[^\s{{]+)\s*"
    rf"(?:\{{\s*(?P<first>{_QUOTED}|[^\s,}}]+)|(?P<number>numeric|real|integer)|string|date)",
    re.I,
)


def open_arff(reading: Reading, path: Path) -> Relation:
    work = reading.work
    table = text.store(reading, text.lines_of(path, reading.options.encoding), pa.string())
    header = work.fetch("read/arff_header", table=table)["line"].to_pylist()
    declared = [line for line in header if not re.match("@(relation|data)", line, re.I)]
    attributes = []
    for line in declared:
        if not (attribute := _ATTRIBUTE.match(line)):
            raise DataError(
                f"Cannot read {shortened(line)} in {path.name!r}. An attribute has a name, and is"
                " numeric, string, date or a {list} of values."
            )
        attributes.append(attribute)
    if not attributes or not header[-1].lower().startswith("@data"):
        raise DataError(f"{path.name!r} is no ARFF file: it needs @attribute lines, then @data.")
    names = column_names([_unquoted(attribute["name"]) for attribute in attributes])
    rows = work.table("read/arff_rows", table=table, width=len(names))
    if odd := work.row("read/arff_check", rows=rows)["misfit"]:
        raise DataError(
            f"The row {shortened(odd)} does not fit the {len(names)} attributes of {path.name!r}."
            " Mend it; a value with spaces needs quotes, and a row can have no {weight}."
        )
    # What a sparse row leaves out is zero, which for a list of values means the first of them.
    zeros = [_unquoted(found["first"] or ("0" if found["number"] else "")) for found in attributes]
    columns = dict(zip(map(reading.quote, names), map(reading.literal, zeros), strict=True))
    return reading.relation(
        reading.view("read/arff", rows=rows, columns=columns),
        text=True,
        rows=rows.rows,
        layout="attributes",
        nominal=tuple(n for n, found in zip(names, attributes, strict=True) if not found["number"]),
    )


def _unquoted(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if re.fullmatch(_QUOTED, word) else word
