"""Reads a text file in blocks of whole lines, whatever its compression, encoding and line ends."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.errors import DataError, LimitError
from sqlmine.model import Table
from sqlmine.read.reading import EMPTY_LINES, Reading, question

MAX_LINE = 2_000_000  # characters
HEAD = 2**16  # enough characters to tell how a file is built
BLOCK = 100_000  # characters, few enough to stay in the processor's cache
BLOCKS_AT_ONCE = 16  # in one statement, so that several threads store them
BLANKS = " \t\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{FIGURE SPACE}"


def blocks(path: Path, encoding: str | None, size: int = MAX_LINE, skip: int = 0) -> Iterator[str]:
    """The text after `skip` lines, in runs of lines that each end in a line feed."""
    try:
        with pa.input_stream(path) as stream:
            first = stream.read(200)
        encoding = encoding or _marked_encoding(first)
        with io.TextIOWrapper(pa.input_stream(path), encoding) as stream:
            for _ in islice(stream, skip):
                pass
            block = stream.read(size).removeprefix("\ufeff")
            while block:
                block += stream.readline(MAX_LINE + 1)
                if len(block) - block.rfind("\n", 0, -1) - 2 > MAX_LINE:
                    raise LimitError(
                        f"{path.name!r} has a line of over {MAX_LINE:,} characters, which is the"
                        " limit. Check that it is a text file with a line for each row."
                    )
                if "\0" in block:
                    if block.count("\0") > len(block) / 4:  # more than stray ones
                        raise UnicodeError
                    block = block.replace("\0", "")
                block = block.removesuffix("\x1a")  # the end mark of DOS
                yield block if block.endswith("\n") else block + "\n"
                block = stream.read(size)
    except UnicodeError:
        if b"\0" in first:
            likely = "utf-16-be" if first[0] == 0 else "utf-16-le"
        else:
            likely = "latin-1" if encoding == "cp1252" else "cp1252"
        raise question(
            f"{path.name!r} is not {encoding} text. If it is no text, name its input_format=.",
            {"or whichever encoding it has": {"encoding": likely}},
        ) from None
    except (OSError, pa.ArrowException) as error:
        raise DataError(f"Cannot read {path.name!r}: {error}") from None


def _marked_encoding(first: bytes) -> str:
    if first.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "UTF-32"
    return "UTF-16" if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "UTF-8"


def start(path: Path, encoding: str | None) -> str:
    return next(blocks(path, encoding, HEAD), "")


def stored_lines(reading: Reading, paths: Iterable[Path], skip: int = 0) -> Table:
    """A scratch row `(content)` for each line, unindented. Empty ones are kept only if asked."""

    def lines(block: str) -> pa.Array:
        every = pc.utf8_ltrim(pc.split_pattern(pa.array([block[:-1]]), "\n").flatten(), BLANKS)
        kept = every if reading.options.keep_empty_lines else every.filter(pc.not_equal(every, ""))
        reading.dropped[EMPTY_LINES] += len(every) - len(kept)
        return kept

    texts = (block for path in paths for block in blocks(path, reading.options.encoding, skip=skip))
    return store(reading, map(lines, texts), pa.string())


def store(reading: Reading, batches: Iterable[pa.Array], content: pa.DataType) -> Table:
    """A scratch table of the batches, in their order, with the one column `content`."""
    table = reading.work.upload(pa.table({"content": pa.array([], content)}), "file")
    batches = iter(batches)
    while several := list(islice(batches, BLOCKS_AT_ONCE)):
        with reading.registered(pa.table({"content": pa.chunked_array(several)})) as name:
            table = reading.work.append(table, "tables:copy", table=name)
    return table
