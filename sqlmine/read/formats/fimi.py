"""FIMI files, with a basket a line and spaces between items, and SPMF's form of them."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import pyarrow as pa

from sqlmine.errors import DataError
from sqlmine.read.formats import text
from sqlmine.read.reading import EMPTY_LINES, Reading, Relation, shortened


def open_fimi(reading: Reading, paths: Sequence[Path]) -> Relation:
    work, options = reading.work, reading.options
    skip = (options.skip_lines or 0) + bool(options.header)
    each = (text.after(skip, text.lines_of(path, options.encoding)) for path in paths)
    batches = chain.from_iterable(each)
    table = text.store(reading, batches, pa.string())
    lines = reading.view("read/fimi_lines", table=table)
    found = work.row("read/fimi_check", lines=lines)
    if found["other"]:
        raise DataError(
            f"The line {shortened(found['other'])} is not a plain basket. Sequences and utilities"
            " cannot be mined; for cells between commas, give"
            ' input_format="csv".'
        )
    empty = 0 if options.keep_empty_lines else found["empty"]
    reading.dropped.update({EMPTY_LINES: empty, "comment lines": found["comments"]})
    return reading.relation(
        reading.view(
            "read/fimi",
            lines=lines,
            keep_empty=options.keep_empty_lines,
            whole_numbers=not found["words"],
        ),
        rows=found["baskets"] + found["empty"] - empty,
        layout="baskets",
        items="items",
        names=work.fetch("read/fimi_names", lines=lines) if found["names"] else None,
    )
