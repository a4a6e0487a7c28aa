"""CSV and its kin, as a table or as a basket a line, without the lines that hold no data."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

import pyarrow as pa

from sqlmine.errors import DataError
from sqlmine.read.formats import cells, regular, text
from sqlmine.read.formats.footers import certain_lines, footer_lines
from sqlmine.read.formats.shape import Shape, find_shape, is_numbered
from sqlmine.read.reading import EMPTY_LINES, ITEMS, Reading, Relation, folded, listed

# A file with its blocks of lines after `skip_lines`. Text made from a file has only its name.
File = tuple[Path | str, Iterator[str]]
Part = tuple[Path | str, Shape, Iterator[str]]  # with only the lines of its data


def open_delimited(
    reading: Reading, files: Iterable[File], delimiter: str | None, *, as_baskets: bool
) -> Relation:
    parts = _parts(reading, files, delimiter, as_baskets)
    if not (first := next(parts, None)):
        raise DataError("The file is empty. Give one with a header or some rows.")
    shape, parts = first[1], chain([first], parts)
    reading.decimal_comma = shape.delimiter == ";"
    if shape.baskets:
        return replace(_baskets(reading, parts), first_rows=shape.rows)
    if as_baskets:  # they are staged at once, so only the columns that they need are copied
        view = _table(reading.cleanup.enter_context(cells.cell_reader(reading)), parts)
        return Relation(view, dict.fromkeys(shape.names, "VARCHAR"), True, first_rows=shape.rows)
    with cells.cell_reader(reading) as reader:
        table = reading.work.table("tables:copy", table=_table(reader, parts))
    return reading.relation(table, text=True, rows=table.rows)


def _parts(
    reading: Reading, files: Iterable[File], delimiter: str | None, as_baskets: bool
) -> Iterator[Part]:
    first = None
    for path, blocks in files:
        blocks = _whole_rows(blocks)
        if not (head := next(blocks, "")).strip():
            continue
        if first and first.above == 0 and first.header and head.startswith(f"{first.header}\n"):
            shape = first  # the files of a glob mostly share their header
        else:
            shape = find_shape(reading, Path(path).name, head, delimiter, as_baskets=as_baskets)
            lines = list(map(shape.delimiter.join, shape.rows))
            footer = dict(footer_lines(reading.options, shape, lines))
            shape = replace(shape, rows=shape.rows[: max(1, len(lines) - len(footer))])
        first = first or shape
        differing = set(map(folded, shape.names)) ^ set(map(folded, first.names))
        if shape.baskets != first.baskets or (differing and not shape.baskets):
            raise DataError(
                f"The files differ in their columns: {listed(sorted(differing))}. Narrow the glob."
            )
        reading.dropped["lines above the data"] += shape.above + (reading.options.skip_lines or 0)
        data = head.split("\n", shape.skip)[-1]
        yield path, shape, _data_lines(reading, shape, chain([data], blocks))


def _whole_rows(blocks: Iterator[str]) -> Iterator[str]:
    """Blocks that do not end within quotes. The last is long enough to hold any footer."""
    held = next(blocks, "")
    for block in blocks:
        is_open = '"' in held and held.count('"') % 2 and len(held) < 4 * text.MAX_LINE
        if is_open or len(block) < text.HEAD:
            held += block
        else:
            yield held
            held = block
    yield held


def _data_lines(reading: Reading, shape: Shape, blocks: Iterator[str]) -> Iterator[str]:
    held = next(blocks)
    for block in blocks:
        yield _without_gaps(reading, shape, held)
        held = block
    lines = _without_gaps(reading, shape, held).split("\n")[:-1]
    for place, reason in certain_lines(reading.options, shape, lines).items():
        reading.dropped[reason] += 1
        del lines[place]
    yield "\n".join([*lines, ""])


def _without_gaps(reading: Reading, shape: Shape, block: str) -> str:
    """Without empty lines and repeated headers. Most blocks have none, which is quickly seen."""
    options, delimiter, header = reading.options, shape.delimiter, shape.header
    block, divider = cells.tight(block, delimiter), re.escape(delimiter)
    raw = block.encode()
    if not regular.may_have_gaps(raw, regular.line_ends(raw), shape):
        return block

    def kept(found: re.Match[str]) -> str:
        if found["quoted"]:
            return found["quoted"]
        if found["header"] is None and options.keep_empty_lines and options.stated_layout != "long":
            return "\n" + delimiter * (len(shape.names) - 1)
        reading.dropped["repeated headers" if found["header"] else EMPTY_LINES] += 1
        return ""

    gap = rf'\n(?:(?:[{text.BLANKS}{divider}]|"")*|(?P<header>\ufeff?{re.escape(header)}))(?=\n)'
    quoted = rf'(?P<quoted>"(?:(?<=[\n{divider}]")|(?<=[\n{divider}] "))[^"]*(?:""[^"]*)*")'
    return re.sub(f"{gap}|{quoted}", kept, "\n" + block)[1:]


def _table(reader: cells.CellReader, parts: Iterable[Part]) -> str:
    reading, blanks = reader.reading, set[str]()

    def encoded(block: str) -> bytes:
        blanks.update(blank for blank in text.BLANKS if blank in block)  # only these need trimming
        return block.encode()

    alike = dict[tuple[Shape, int], list[Path]]()  # by their shape and the lines to skip
    for path, shape, lines in parts:
        skip = shape.skip + (reading.options.skip_lines or 0)
        if isinstance(path, Path) and (found := regular.survey(path, shape, skip, reading.options)):
            blanks |= found.blanks
            reading.dropped[EMPTY_LINES] += found.empty_lines
            alike.setdefault((shape, skip), []).append(path)
        else:
            alike.setdefault((shape, 0), []).append(
                reader.copy(Path(path).name, map(encoded, lines))
            )
    scans = {
        reader.scan(paths, s.delimiter, len(s.names), s.bare_na, skip): map(reading.quote, s.names)
        for (s, skip), paths in alike.items()
    }
    return reading.view("read/formats/delimited:table", scans=scans, blanks="".join(sorted(blanks)))


def _baskets(reading: Reading, parts: Iterable[Part]) -> Relation:
    views, total, ids = [], 0, list[str]()
    for path, shape, lines in parts:
        read = partial(
            cells.rows, reading, Path(path).name, delimiter=shape.delimiter, bare_na=shape.bare_na
        )
        batches = map(read, _joined(lines))
        table = text.store(reading, batches, pa.list_(pa.string()))
        aside = _aside(reading, shape.names)
        if is_numbered(shape) and 1 not in aside:
            aside, ids = [1, *aside], [shape.names[0], *ids]
            reading.notes.append(
                "The first cell of each line is its size or id, and was read as no item."
            )
        views.append((table, [reading.quote(name) for name in shape.names], aside))
        total += table.rows
    view = reading.view("read/formats/delimited:baskets", files=views, items=ITEMS)
    return reading.relation(view, text=True, rows=total, items=ITEMS, ids=tuple(ids))


def _joined(blocks: Iterator[str]) -> Iterator[str]:
    """Runs of blocks that are worth a statement each."""
    while several := list(islice(blocks, 2 * text.BLOCKS_AT_ONCE)):
        if any(several):
            yield "".join(several)


def _aside(reading: Reading, names: Sequence[str]) -> list[int]:
    """The places, from 1, of the cells that the options give another role than that of items."""
    named = Relation("", dict.fromkeys(names, ""))
    aside = set(map(named.find, (*reading.options.roles, *reading.options.ignored)))
    return [place for place, name in enumerate(names, 1) if name in aside]
