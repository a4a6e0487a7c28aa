"""Lets DuckDB read large, regular CSV files itself, in parallel.

Its reader passes over empty lines without counting them and refuses many small faults, so it is
given only files that have none that can be seen quickly. If it refuses one all the same, the
general reader takes over, and either copes or names the fault.
"""

import mmap
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from sqlmine.read import files
from sqlmine.read.formats.shape import TOTAL, Shape
from sqlmine.read.reading import EMPTY_LINES, Reading, Relation

LARGE = 2**21  # bytes
CHUNK = 2**18  # stays in the processor's cache
LINE_FEED, RETURN = b"\n\r"


def open_directly(reading: Reading, parts: Sequence[tuple[Path, str, Shape]]) -> Relation | None:
    """Files, each with its delimiter and shape, as a relation; None if they are not fit."""
    options, paths = reading.options, [path for path, _, _ in parts]
    _, delimiter, shape = parts[0]
    fit = (
        reading.hasty
        and options.stated_layout == "long"
        and options.encoding is None
        and shape.skip == shape.header
        and all(part[1:] == (delimiter, shape) for part in parts)
        and not any(path.suffix in files.COMPRESSIONS for path in paths)
        and sum(path.stat().st_size for path in paths) > LARGE
    )
    engine = reading.work.engine
    if not fit or engine.in_transaction():  # a refusal would abort the caller's
        return None
    endings = [_empty_lines_at_end(path, delimiter, header=shape.header) for path in paths]
    if None in endings:
        return None
    reading.dropped[EMPTY_LINES] += sum(filter(None, endings))
    view = reading.view(
        "read/csv",
        files=files.literal(paths),
        delimiter=delimiter.replace("'", "''"),
        header=shape.header,
        names=[reading.quote(name) for name in shape.names],
    )
    reading.direct = True
    return Relation(view, dict.fromkeys(shape.names, "VARCHAR"), text=True)


def _empty_lines_at_end(path: Path, delimiter: str, *, header: bool) -> int | None:
    """None if there is an empty line or a second header further up, or a row of totals."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        tail = content[-CHUNK:]
        ending = tail[len(tail.rstrip(b"\r\n")) :]
        first = content[:CHUNK].partition(b"\n")[0].removeprefix(b"\xef\xbb\xbf")
        if b"\r" in first[:-1] or (header and content.find(b"\n" + first) >= 0):
            return None
        last = tail.rstrip().rpartition(b"\n")[2].decode(errors="replace")
        if re.match(TOTAL, last.partition(delimiter)[0]):
            return None
        end = len(content) - len(ending)
        for start in range(0, end, CHUNK):
            chunk = np.frombuffer(content[start : min(start + CHUNK + 1, end)], np.uint8)
            after = LINE_FEED if not first.endswith(b"\r") else RETURN
            if ((chunk[:-1] == LINE_FEED) & (chunk[1:] == after)).any():
                return None
    return max(0, ending.count(b"\n") - 1)
