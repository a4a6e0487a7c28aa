"""Tells from a delimited file's first rows how it is built, where that is certain."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from sqlmine.errors import DataError
from sqlmine.read.formats.text import first_lines, parser
from sqlmine.read.layouts.wide import NO, YES
from sqlmine.read.options import Options
from sqlmine.read.reading import column_names, folded, is_id_name, listed
from sqlmine.read.values.syntax import is_expression

HEAD_ROWS = 200
DELIMITERS = ",;\t|"
TOTAL = r"(?i)^\W*(grand )?(totals?|sum)\b\W*$"  # the first cell of a row of totals

Row = list[str]

_MARKS = ("# ", "// ", "```")  # of comments and of pasted text
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_COLUMN_NAME = re.compile(
    r"(items?|item\(s\)|products?|articles?|sku|col(?:umn)?|baskets?|transactions?|orders?|t?id)"
    r"[ _]?(\d*|id|name|list)",
    re.I,
)


@dataclass(frozen=True)
class Shape:
    skip: int  # rows before the data, the header included
    header: bool
    names: tuple[str, ...]
    baskets: bool  # whether a row is a basket of any length
    numbered: bool  # whether such a row begins with its size or id


def head_rows(head: str, delimiter: str, most: int = HEAD_ROWS) -> list[Row]:
    rows: list[Row] = []
    try:
        for row in islice(parser(io.StringIO(head), delimiter, strict=False), most):
            rows.append([cell.strip() for cell in row])
    except csv.Error:
        pass  # The full reading says what is wrong, and where.
    return rows


def find_delimiter(options: Options, head: str) -> str:
    if declared := re.match(r'"?sep=(.)"?\n', head):
        return declared[1]
    parsed = {d: head_rows(head, d)[options.skip_lines or 0 :] for d in DELIMITERS}
    if options.header is not False:
        for delimiter, rows in parsed.items():
            at = named_row(options, rows)
            if at is not None and len(rows[at]) > 1:
                return delimiter
    # Quoted text is set aside, since its delimiters say nothing.
    bare = re.sub(r'"[^"]*"', "", head).split("\n")[options.skip_lines or 0 :][:HEAD_ROWS]
    split = {d: {n for n, line in enumerate(bare) if d in line} for d in DELIMITERS}
    within = (options.separator or "").strip(" ")
    split[within] = set()
    seen = [delimiter for delimiter in DELIMITERS if split[delimiter]]
    even = [d for d in seen if len({line.count(d) for line in bare if line.strip()}) == 1]
    wide = [d for d in seen if all(split[d] > split[other] for other in seen if other != d)]
    if not seen:
        _check_undivided(options, head)
        return "," if within != "," else "\t"
    if wide or len(even) == 1:
        return (wide or even)[0]
    raise DataError(
        f"The cells could be divided by any of {listed(seen)}. Say which with delimiter=."
        f" The file starts:{first_lines(head.splitlines())}"
    )


def _check_undivided(options: Options, head: str) -> None:
    """Baskets of one cell each may be one item each, or items with something else between."""
    if options.stated_layout != "baskets" or options.separator or options.item:
        return
    if re.search(r"\S[ ,;|\t]+\S", head.partition("\n")[2] if options.header else head):
        raise DataError(
            "Each line has one cell, which could be one item or several. Give the separator="
            ' between items, or delimiter="," if there is none.'
            f" The file starts:{first_lines(head.splitlines())}"
        )


def find_shape(options: Options, rows: Sequence[Row], *, as_baskets: bool) -> Shape:
    """`as_baskets` is off where the caller wants a table, whatever the rows look like."""
    start = options.skip_lines or 0
    if options.skip_lines is None and rows and re.fullmatch(r"sep=.?", "".join(rows[0])):
        start = 1
    layout = options.stated_layout
    ragged = layout is None and _is_ragged(rows[start:])
    baskets = as_baskets and not options.item and (layout == "baskets" or ragged)
    named = None if options.header is False else named_row(options, rows[start:])
    first = next((n for n in range(start, len(rows)) if any(rows[n])), len(rows))
    if named is not None:
        first = start + named
    elif options.skip_lines is None and baskets:
        first += _above_baskets(options, rows[first:])
    elif options.skip_lines is None and options.header is not False:
        first += _titles(rows[first:])
    body = [row for row in rows[first:] if any(row)]
    header = options.header
    if header is None:
        header = named is not None or _has_header(options, body, baskets, as_baskets)
    titles, data = (body[0], body[1:]) if header and body else ([], body)
    numbered = baskets and _is_numbered(titles, data)
    if titles:
        return Shape(first + 1, True, column_names(titles), baskets, numbered)
    # A basket's cells need no names, but options may still point at the first few.
    width = max(map(len, body), default=0)
    names = column_names([""] * (min(max(width, 1), 100) if baskets else width))
    return Shape(start, False, names, baskets, numbered)


def _wanted(options: Options) -> set[str]:
    """The names that the call expects in a header."""
    given = (*options.roles, *options.ignored, *filter(None, [options.item]))
    return {folded(name) for name in given if not re.fullmatch(r"(column)?\d+", name, re.I)}


def named_row(options: Options, rows: Sequence[Row]) -> int | None:
    """The row that has the columns that the call names."""
    wanted = _wanted(options)
    plain = {name for name in wanted if not is_expression(name)}
    for number, row in enumerate(rows[:50] if wanted else []):
        cells = set(map(folded, row))
        if plain <= cells and wanted & cells:
            return number
    return None


def _titles(rows: Sequence[Row]) -> int:
    """How many rows above a table are titles: a lone cell each, over rows of three or more."""
    for number, row in enumerate(rows[:10]):
        filled = sum(map(bool, row))
        if filled > 1:
            return number if filled > 2 and all(row[1:filled]) else 0
    return 0


def _above_baskets(options: Options, rows: Sequence[Row]) -> int:
    """How many rows precede a header such as Item 1, Item 2. Without one, a title is a doubt."""
    for number, row in enumerate(rows[:10] if options.header is not False else []):
        if _is_series(row, rows[:number], rows[number + 1 :]):
            return number
    top = [cell for cell in rows[0] if cell] if rows else []
    set_off = len(rows) > 10 and len(top) == 1 and not any(rows[1])
    if (set_off and not any(top[0] in row for row in rows[1:])) or "".join(top).startswith(_MARKS):
        raise DataError(
            "The first line could be a title or a basket. Say how many lines to pass over with"
            f" skip_lines=, which may be 0. The file starts:{first_lines(map(', '.join, rows))}"
        )
    return 0


def _is_ragged(rows: Sequence[Row]) -> bool:
    # The ends are left out, because titles and totals make a table ragged there.
    widths = Counter(len(row) for row in rows[3:-3] if any(row))
    return len(widths) > 2 and max(widths.values()) < 0.6 * widths.total()


def _has_header(options: Options, rows: Sequence[Row], baskets: bool, mining: bool) -> bool:
    if not rows:
        return False
    first, rest = rows[0], rows[1:]
    if baskets:
        if _is_series(first, [], rest):
            return True
        if not _could_be_header(first, rest):
            return False
    elif any(not is_expression(name) for name in _wanted(options)):
        return True  # A name is misspelt, and the error will list the columns.
    elif _is_unlike(first, rest) and not _says_yes_or_no(first, rest):
        return True
    elif mining and options.stated_layout in ("onehot", None) and not _says_yes_or_no(first, rest):
        return True  # Unless the rest proves to be one-hot, the layout is asked for.
    raise DataError(
        "The first line could be a header or data. Say which with header=True or header=False,"
        " and pass over any lines above a header with skip_lines=."
        f" The file starts:{first_lines(map(', '.join, rows))}"
    )


def _is_series(first: Row, above: Sequence[Row], rest: Sequence[Row]) -> bool:
    """Of baskets: whether the first is like Item 1, Item 2, and no other has any such item."""
    numbers = [found[2] for cell in first if (found := _COLUMN_NAME.fullmatch(cell))]
    counts = any(numbers[n : n + 2] == ["1", "2"] for n in range(3))
    others = (cell for row in (*above, *rest) for cell in row)
    return counts and bool(rest) and not any(map(_COLUMN_NAME.fullmatch, others))


def _could_be_header(first: Row, rest: Sequence[Row]) -> bool:
    """Of baskets: whether the first has only items that no other has, and reads like names."""
    tally = Counter(cell for row in rest for cell in set(row) if cell)
    if any(cell in tally for cell in first):
        return False
    names = [cell for cell in first if cell]
    if any(map(_COLUMN_NAME.fullmatch, names)):
        return not any(map(_COLUMN_NAME.fullmatch, tally))
    stands_out = all(any(tally[cell] > 1 for cell in row) for row in rest)
    return len(rest) >= 10 and stands_out and len(names) >= max(map(len, rest))


def _says_yes_or_no(first: Row, rest: Sequence[Row]) -> bool:
    """Of one-hot rows: whether the first, after any id, is like the others."""
    words = {cell.lower() for cell in first[1:]}
    return words <= {*YES, *NO} and any(cell.lower() in words for row in rest for cell in row)


def _is_unlike(first: Row, rest: Sequence[Row]) -> bool:
    """Of a table: whether the first row has distinct words that their columns do not repeat."""
    names = [cell for cell in first if cell]
    repeated = any(
        a and a == b for row in rest if row != first for a, b in zip(first, row, strict=False)
    )
    widest = max((sum(map(bool, row)) for row in rest), default=0)
    gapless = all(first[1 : len(names)]) and len(names) >= widest - 1
    return (
        gapless
        and not repeated
        and len(set(names)) == len(names)
        and not any(map(_NUMBER.fullmatch, names))
    )


def _is_numbered(names: Row, rows: Sequence[Row]) -> bool:
    """Of baskets: whether each begins with its own size or id, which is no item."""
    leads = [row[0] for row in rows]
    if len(rows) > 2 and all(row[0] == str(sum(map(bool, row[1:]))) for row in rows):
        return not any(_NUMBER.fullmatch(cell) for row in rows for cell in row[1:])
    if names and is_id_name(names[0]):
        return True
    words = [cell for row in rows for cell in row[1:] if cell]
    counted = len(set(leads)) == len(leads) >= 5 and all(map(str.isdigit, leads))
    return counted and bool(words) and not any(map(_NUMBER.fullmatch, words))
