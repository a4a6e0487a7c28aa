"""FIMI files, with a basket a line and spaces between items, and SPMF's form of them."""

import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import pyarrow as pa

from sqlmine.errors import DataError
from sqlmine.read.formats import text
from sqlmine.read.reading import EMPTY_LINES, Reading, Relation, question, shortened


def open_fimi(reading: Reading, paths: Sequence[Path]) -> Relation:
    work, options = reading.work, reading.options
    skip = (options.skip_lines or 0) + bool(options.header)
    each = (text.lines_of(path, options.encoding, skip) for path in paths)
    batches = chain.from_iterable(each)
    table = text.store(reading, batches, pa.string())
    lines = reading.view("read/formats/fimi:lines", table=table)
    found = work.row("read/formats/fimi:check", lines=lines)
    if other := found["other"]:
        cause = f"The line {shortened(other)} is not a plain basket."
        if re.fullmatch("[0-9 ,;]*[,;][0-9 ,;]*", other):
            raise question(
                cause, {"for a basket a line": {"input_format": "csv", "layout": "baskets"}}
            )
        raise DataError(f"{cause} Sequences, utilities and times cannot be mined. Take them out.")
    empty = 0 if options.keep_empty_lines else found["empty"]
    reading.dropped.update({EMPTY_LINES: empty, "comment lines": found["comments"]})
    return reading.relation(
        reading.view(
            "read/formats/fimi:baskets",
            lines=lines,
            keep_empty=options.keep_empty_lines,
            whole_numbers=not found["words"],
        ),
        rows=found["baskets"] + found["empty"] - empty,
        layout="baskets",
        items="items",
        names=work.fetch("read/formats/fimi:names", lines=lines) if found["names"] else None,
    )
