"""Finds, from its bytes, that a table's file needs no tidying, so that it needs no copy either."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sqlmine.read import files
from sqlmine.read.formats.footers import footer_lines
from sqlmine.read.formats.shape import Shape
from sqlmine.read.formats.text import BLANKS, HEAD, MAX_LINE
from sqlmine.read.options import Options

CHUNK = 2**18  # bytes, which stay in the processor's cache
LINE_FEED, RETURN = b"\n\r"


class Survey(NamedTuple):
    empty_lines: int  # which DuckDB passes over without counting them
    blanks: set[str]  # those that occur, and so may need trimming


def survey(path: Path, shape: Shape, skip: int, options: Options) -> Survey | None:
    """None unless the file is plain UTF-8 with one kind of line end, and only data after `skip`."""
    is_packed = path.suffix in files.COMPRESSIONS
    if is_packed or options.encoding or options.keep_empty_lines or len(shape.names) < 2:
        return None
    empty_lines, blanks, tail, kinds = 0, set[str](), b"", set[bool]()
    for number, chunk in enumerate(_chunks(path, skip)):
        raw, ends = np.frombuffer(chunk, np.uint8), line_ends(chunk)
        returns = np.count_nonzero(raw == RETURN) if RETURN in chunk else 0
        kinds |= {bool(returns)} if len(ends) else set()
        are_paired = not returns or (returns == len(ends) and (raw[ends - 1] == RETURN).all())
        is_text = 0 not in chunk and 0x1A not in chunk and _is_utf8(chunk)
        if not (is_text and are_paired and len(kinds) < 2 and len(chunk) < MAX_LINE):
            return None
        has_quotes = b'"' in chunk
        if number == 0:  # DuckDB would read the quotes of the lines that it skips
            if any(line.count(b'"') % 2 for line in chunk.split(b"\n")):
                return None
            continue
        if (has_quotes and b'  "' in chunk) or may_have_gaps(
            chunk, ends, shape, or_empty=has_quotes
        ):
            return None
        empty_lines += sum(map(_initials(chunk, ends).count, (LINE_FEED, RETURN)))
        blanks |= {b for b in BLANKS if b.encode()[0] in chunk and b.encode() in chunk}
        tail = tail + chunk if len(chunk) < HEAD else chunk
    last_lines = [line for line in tail.decode(errors="replace").splitlines() if line]
    return None if any(footer_lines(options, shape, last_lines)) else Survey(empty_lines, blanks)


def line_ends(chunk: bytes) -> NDArray[np.intp]:
    return np.flatnonzero(np.frombuffer(chunk, np.uint8) == LINE_FEED)


def may_have_gaps(
    chunk: bytes, ends: NDArray[np.intp], shape: Shape, *, or_empty: bool = True
) -> bool:
    """Whether a line begins as one of empty cells or a repeated header does, which is seldom."""
    initials = _initials(chunk, ends)
    blanks = BLANKS + shape.delimiter + "\r\n" * or_empty
    starts = (start.encode() for start in (shape.header, "\ufeff", '""') if start)
    return any(blank.encode()[0] in initials for blank in blanks) or any(
        start[0] in initials and (chunk.startswith(start) or b"\n" + start in chunk)
        for start in starts
    )


def _initials(chunk: bytes, ends: NDArray[np.intp]) -> bytes:
    """The first byte of each line."""
    after = ends[:-1] if chunk.endswith(b"\n") else ends
    return chunk[:1] + np.frombuffer(chunk, np.uint8)[1:].take(after).tobytes()


def _chunks(path: Path, skip: int) -> Iterator[bytes]:
    """The lines to skip, and then runs of whole lines."""
    with path.open("rb") as file:
        yield b"".join(file.readline(MAX_LINE) for _ in range(skip))
        while chunk := file.read(CHUNK):
            yield chunk + file.readline(MAX_LINE)


def _is_utf8(chunk: bytes) -> bool:
    return chunk.isascii() or chunk.decode(errors="ignore").encode() == chunk
