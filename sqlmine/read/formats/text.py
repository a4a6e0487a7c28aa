"""Reads a text file in blocks, as lines or as rows of cells, and puts the blocks in scratch."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.errors import DataError, LimitError
from sqlmine.model import Table
from sqlmine.read.reading import Reading, shortened

MAX_LINE = 2_000_000  # characters
BLOCKS_AT_ONCE = 16  # in one statement, so that several threads store them
CELLS = pa.list_(pa.string())


def blocks(path: Path, encoding: str | None, size: int = MAX_LINE) -> Iterator[str]:
    """The text in runs of whole lines, each line ending in a line feed."""
    try:
        with io.TextIOWrapper(pa.input_stream(path), encoding or "utf-8") as stream:
            block = stream.read(size).removeprefix("\ufeff")
            while block:
                block += stream.readline(MAX_LINE + 1)
                if len(block) - block.rfind("\n", 0, -1) - 2 > MAX_LINE:
                    raise LimitError(
                        f"{path.name!r} has a line of over {MAX_LINE:,} characters, which is the"
                        " limit. Check that it is a text file with a line for each row."
                    )
                if "\0" in block:
                    raise DataError(
                        f"{path.name!r} has NUL bytes, so it is binary or UTF-16. Give its"
                        " encoding= or its input_format=."
                    )
                yield block.removesuffix("\n") + "\n"
                block = stream.read(size)
    except UnicodeError:
        raise DataError(
            f"{path.name!r} is not {encoding or 'UTF-8'} text. Give its encoding=, such as"
            " cp1252 or utf-16, or else its input_format=."
        ) from None
    except (OSError, pa.ArrowException) as error:
        raise DataError(f"Cannot read {path.name!r}: {error}") from None


def _lines(block: str) -> pa.Array:
    return pc.split_pattern(pa.array([block[:-1]]), "\n").flatten()


def start(path: Path, encoding: str | None) -> str:
    """Enough whole lines to tell how a file is built."""
    return next(blocks(path, encoding, 2**16), "")


def lines_of(path: Path, encoding: str | None) -> Iterator[pa.Array]:
    return map(_lines, blocks(path, encoding))


def rows(path: Path, encoding: str | None, delimiter: str, skip: int) -> Iterator[pa.Array]:
    """The rows of a delimited file after the first `skip`, in batches, as lists of cells."""
    return after(skip, _rows(path, blocks(path, encoding), delimiter))


def after(skip: int, batches: Iterable[pa.Array]) -> Iterator[pa.Array]:
    for batch in batches:
        yield batch[skip:]
        skip = max(0, skip - len(batch))


def tidied(rows: pa.Array) -> pa.Array:
    """Rows whose cells have no spaces or tabs around them, and are null if nothing is left."""
    cells = pc.utf8_trim(rows.flatten(), " \t\N{NO-BREAK SPACE}")
    ends = pc.subtract(rows.offsets, rows.offsets[0])
    return pa.ListArray.from_arrays(ends, pc.if_else(pc.equal(cells, ""), None, cells))


def parser(text: Iterable[str], delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _rows(path: Path, text: Iterator[str], delimiter: str) -> Iterator[pa.Array]:
    # Up to the first quote, splitting is all there is to parsing, and Arrow is quicker at it.
    done = 0
    for block in text:
        if '"' in block:
            break
        batch = pc.split_pattern(_lines(block), delimiter)
        done += len(batch)
        yield batch
    else:
        return
    reader = parser(
        chain.from_iterable(map(io.StringIO, chain([block], text))), delimiter, strict=True
    )
    try:
        while parsed := list(islice(reader, block.count("\n") + 100)):
            yield pa.array(parsed, CELLS)
    except csv.Error:
        raise DataError(
            f"{path.name!r} has a quote that is not closed, text after a closing quote, or a cell"
            f" of over {csv.field_size_limit():,} characters, by line"
            f" {done + reader.line_num:,}."  # type: ignore[attr-defined]
            " Put such a cell in quotes, and double the quotes within it."
        ) from None


def store(reading: Reading, batches: Iterable[pa.Array], content: pa.DataType) -> Table:
    """A scratch table of the batches, in their order, with the one column `content`."""
    table = reading.work.upload(pa.table({"content": pa.array([], content)}), "file")
    batches = iter(batches)
    while several := list(islice(batches, BLOCKS_AT_ONCE)):
        with reading.registered(pa.table({"content": pa.chunked_array(several)})) as name:
            table = reading.work.append(table, "tables:copy", table=name)
    return table


def first_lines(lines: Iterable[str]) -> str:
    """The start of a file or table, for a message that asks how to read it."""
    return "".join(f"\n  {shortened(line, 100)[1:-1]}" for line in islice(lines, 3))
