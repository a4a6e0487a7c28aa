"""FIMI files, with a basket a line and spaces between items, and SPMF's form of them."""

import re
from collections.abc import Sequence
from pathlib import Path

from sqlmine.errors import DataError
from sqlmine.read.formats import text
from sqlmine.read.reading import Reading, Relation, question, shortened


def open_fimi(reading: Reading, paths: Sequence[Path]) -> Relation:
    work, options = reading.work, reading.options
    table = text.stored_lines(reading, paths, (options.skip_lines or 0) + bool(options.header))
    lines = reading.view("read/formats/fimi:lines", table=table)
    found = work.row("read/formats/fimi:check", lines=lines)
    if other := found["other"]:
        cause = f"The line {shortened(other)} is not a plain basket."
        if re.fullmatch("[0-9 ,;]*[,;][0-9 ,;]*", other):
            raise question(
                cause, {"for a basket a line": {"input_format": "csv", "layout": "baskets"}}
            )
        raise DataError(f"{cause} Sequences, utilities and times cannot be mined. Take them out.")
    reading.dropped["comment lines"] += found["comments"]
    return reading.relation(
        reading.view("read/formats/fimi:baskets", lines=lines, whole_numbers=not found["words"]),
        rows=found["baskets"],
        layout="baskets",
        items="items",
        names=work.fetch("read/formats/fimi:names", lines=lines) if found["names"] else None,
    )
