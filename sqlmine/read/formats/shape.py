"""Which lines of a delimited file are its header and its data. What is not certain is asked."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from sqlmine.errors import DataError
from sqlmine.read.formats import cells, text
from sqlmine.read.layouts.list_cells import LIST, are_lists
from sqlmine.read.layouts.one_hot import is_flag
from sqlmine.read.layouts.proposal import as_pivot
from sqlmine.read.options import Options
from sqlmine.read.reading import (
    AS_IS,
    NUMBER,
    Reading,
    Row,
    Ways,
    column_names,
    folded,
    is_id_name,
    listed,
    question,
)
from sqlmine.read.values.syntax import is_expression

HEAD_ROWS = 500
DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}

_UNIT = re.compile(r"-+|\(.*\)|\[.*\]")
REMARK = re.compile(
    r"(?i)(# |// |```|source:|(sub)?total:? \d|\(?\d+ (rows|records)|end of (file|report|data)"
    r"|(exported|generated|printed|created|downloaded)(:| on| at| by| from| \d))"
)
_COLUMN_NAME = re.compile(
    r"(?i)(items?|item\(s\)|products?|articles?|sku|col(?:umn)?|baskets?|transactions?|orders?"
    r"|t?id|itemsets?)[ _]?(\d*|id|name|list)"
)


@dataclass(frozen=True)
class Shape:
    delimiter: str
    names: tuple[str, ...]
    baskets: bool  # whether a row is a basket of any length
    mined: bool  # whether the caller wants baskets, and not the table itself
    bare_na: bool  # whether texts are in quotes, so that NA without them is R's missing value
    skip: int = field(compare=False)  # the lines before the data
    above: int = field(compare=False)  # those of them that are not the header
    header: str = field(compare=False)  # as it is written, or empty
    rows: Sequence[Row] = field(compare=False)  # the first of the data


def find_shape(
    reading: Reading, name: str, block: str, delimiter: str | None, *, as_baskets: bool
) -> Shape:
    """`as_baskets` is off where the caller wants a table, whatever the rows look like."""
    options, lines = reading.options, _first_lines(block)
    declared = re.fullmatch(r'"?sep=([^"])"?', lines[0])
    delimiter = delimiter or (declared[1] if declared else _delimiter(options, lines))
    bare = re.sub(r'"[^"]*"|\b(NA|NaN|Inf|TRUE|FALSE)\b|\de[-+]', "", "\n".join(lines))
    bare_na = bool(re.search(r'"\w*"', lines[0])) and not re.search(r"[^\W\d]", bare)
    rows = _rows(reading, name, lines, delimiter, bare_na)

    start = int(bool(declared))
    first, has_header, baskets = _top(options, rows, start, as_baskets)
    titles = rows[first] if has_header and first < len(rows) else []
    data = [row for row in rows[first + bool(titles) :] if any(row) and row != titles]
    if titles and not baskets and _has_row_names(titles, data, bare_na):
        titles = ["", *titles]
        reading.notes.append("The header is one cell short, so the first column names the rows.")
    end = first + 1 if titles else first if any(map(any, rows[:first])) else start
    header = "\n".join(lines[_height(rows[:first]) : _height(rows[:end])]) if titles else ""
    if (
        titles
        and as_baskets
        and not (baskets or options.as_is)
        and _has_units(options, titles, rows, end)
    ):
        end, data = end + 1, data[1:]

    width = len(titles) or max(map(len, data), default=1)
    names = options.column_names or titles or [""] * (min(width, 100) if baskets else width)
    if len(names) != width and options.column_names and not baskets:
        raise DataError(f"column_names= has {len(names)} names, but {name!r} has {width} columns.")
    names, skip = column_names(names), _height(rows[:end])
    above = skip - _height([titles] if titles else [])
    return Shape(delimiter, names, baskets, as_baskets, bare_na, skip, above, header, data)


def _height(rows: Sequence[Row]) -> int:
    """How many lines some rows take up."""
    return sum(1 + "".join(row).count("\n") for row in rows)


def named_row(options: Options, rows: Sequence[Row]) -> int | None:
    """The row that has the columns that the call names."""
    wanted = _wanted(options)
    plain = {name for name in wanted if not is_expression(name)}
    found = (set(map(folded, row)) for row in rows[:50])
    return next((n for n, row in enumerate(found) if plain <= row and wanted & row), None)


def _wanted(options: Options) -> set[str]:
    given = (*options.roles, *options.ignored, *filter(None, [options.item]))
    return {folded(name) for name in given if not re.fullmatch(r"(column)?\d+", name, re.I)}


def _first_lines(block: str) -> list[str]:
    """`HEAD_ROWS` lines, or fewer if they are long, and more if they end within quotes."""
    most = min(HEAD_ROWS, max(20, block.count("\n", 0, text.HEAD)))
    lines = block[:-1].split("\n", 10 * most)[: 10 * most]
    quotes = accumulate(line.count('"') for line in lines)
    ends = (n for n, count in enumerate(quotes, 1) if n >= most and count % 2 == 0)
    return lines[: next(ends, len(lines))]


def _rows(
    reading: Reading, name: str, lines: Sequence[str], delimiter: str, bare_na: bool
) -> list[Row]:
    head = cells.tight("\n".join([*lines, ""]), delimiter)
    try:
        rows = cells.rows(reading, name, head, delimiter, bare_na=bare_na).to_pylist()
    except DataError as error:
        odd = next((n for n, line in enumerate(lines[:5], 1) if line.count('"') % 2), 0)
        if not odd or delimiter in lines[odd - 1]:
            raise
        skip = {"skip_lines": odd + (reading.options.skip_lines or 0)}
        raise question(str(error), {"if that line is a title": skip}, lines) from None
    return [[cell or "" for cell in row] for row in rows]


def _delimiter(options: Options, lines: Sequence[str]) -> str:
    for delimiter in DELIMITERS if options.header is not False else ():
        rows = [line.replace('"', "").split(delimiter) for line in lines[:50]]
        if (named := named_row(options, rows)) is not None and len(rows[named]) > 1:
            return delimiter
    # Quoted text and lists are set aside, since their delimiters say nothing.
    bare = re.sub(r'"[^"]*"', "_", "\n".join(lines)).split("\n")
    bare = [line for line in bare if line.strip() and not REMARK.match(line)]
    if _are_lists([line for line in bare if line != "_"]):
        return "\t"
    within = (options.separator or "").strip(" ")
    split = {d: {n for n, line in enumerate(bare) if d in line} for d in DELIMITERS if d != within}
    seen = [d for d in split if split[d]]
    even = [d for d in seen if len({line.count(d) for line in bare}) == 1]
    wide = [d for d in seen if all(split[d] > split[other] for other in seen if other != d)]
    if wide or len(even) == 1:
        return (wide or even)[0]
    if seen:
        seen.sort(key=lambda d: -len(split[d]))
        ways = {f"for {DELIMITERS[d]}": {"delimiter": d.replace("\t", "tab")} for d in seen}
        raise question(f"The cells could be divided by any of {listed(seen)}.", ways, lines)
    if bare and re.fullmatch(r"_( _)+", bare[0]):  # as R's write.table has it
        return " "
    is_whole_line = options.item and not any('"' in line for line in lines)
    if within in DELIMITERS and not is_whole_line and any(within in line for line in bare):
        return within  # it divides both the cells and the items within one
    return "," if within != "," else "\t"


def _top(options: Options, rows: Sequence[Row], start: int, mining: bool) -> tuple[int, bool, bool]:
    """The first row below any titles, whether it is a header, and whether a row is a basket."""
    first = next((n for n in range(start, len(rows)) if any(rows[n])), len(rows))
    header = options.header if options.header is not None or not options.column_names else False
    body = [row for row in rows[first:] if any(row)]
    has_lists = any(map(_are_lists, zip(*body, strict=False)))
    layout = options.stated_layout or ("baskets" if _is_ragged(body) else None)
    baskets = mining and not options.item and not has_lists and layout == "baskets"
    if header is not False and (named := named_row(options, rows[start:])) is not None:
        return start + named, True, baskets
    if options.skip_lines is None and baskets:
        first += _above_baskets(options, rows[first:], header, first)
    elif options.skip_lines is None and header is not False:
        first += _above_table(rows[first:])
        if mining and not (header or has_lists or _wanted(options) or options.as_is):
            _check_headings(options, rows, first)
    body = [row for row in rows[first:] if any(row)]
    if header is None and has_lists:
        header = not any(map(LIST.fullmatch, body[0]))
    elif header is None:
        header = bool(body) and _is_header(options, body, baskets, mining)
    return first, header, baskets


def _are_lists(column: Sequence[str]) -> bool:
    """Whether the cells are lists, but for a header."""
    return are_lists(column) or are_lists(column[1:])


def _is_ragged(rows: Sequence[Row]) -> bool:
    if rows and len(rows[0]) == 2 and re.fullmatch(r"(?i)items|products", rows[0][1]):
        return len({len(row) for row in rows}) > 1  # the last name covers all further cells
    widths = Counter(map(len, rows[3:-3]))  # titles and totals make a table ragged at its ends
    return len(widths) > 2 and max(widths.values()) < 0.6 * widths.total()


def _above_table(rows: Sequence[Row]) -> int:
    """How many rows are titles: a cell each or `Shop:,Main`, over three cells or a gap."""
    for number, row in enumerate(rows[:10]):
        filled = sum(map(bool, row))
        is_labelled = filled == 2 and row[0].endswith(":") and not row[1].endswith(":")
        if filled > 1 and not is_labelled:
            is_apart = number and (not any(rows[number - 1]) or len(rows[number - 1]) == 1)
            return number if (filled > 2 or is_apart) and all(row[1:filled]) else 0
    return 0


def _check_headings(options: Options, rows: Sequence[Row], first: int) -> None:
    """A first row with gaps or repeats may only group the columns, as in a pivot table."""
    top = rows[first][1:] if rows[first:] else []
    places = range(first + 1, min(first + 4, len(rows) - 1))
    fitting = (n for n in places if all(rows[n][1:]) and _is_unlike(rows[n], rows[n + 1 :]))
    if len(set(top) - {""}) == len(top) or not (lower := next(fitting, None)):
        return
    names, *below = filter(any, rows[lower:])
    cells = (cell for row in below for cell in row[1:])
    if not (
        below and (options.stated_layout or all(is_flag(c) or NUMBER.fullmatch(c) for c in cells))
    ):
        return  # They could be padded baskets.
    meant: dict[str, object] = {"skip_lines": _height(rows[:lower]), "header": True}
    if not any(below[0][1:]):  # pandas names the rows on a line of its own
        names = [below.pop(0)[0], *names[1:]]
        meant = _stating(options, names, rows[: lower + 2])
    ways: Ways = {
        "if so": meant | ({} if options.stated_layout else as_pivot(names, below)),
        "if the first is the header": {"header": True},
        "if there is none": {"header": False},
    }
    raise question(f"Row {lower + 1} could be the header.", ways, map(", ".join, rows))


def _stating(options: Options, names: Row, above: Sequence[Row]) -> dict[str, object]:
    """The options that pass over some rows, and name the columns in their stead."""
    stated = list(options.column_names or column_names(names))
    skip = (options.skip_lines or 0) + _height(above)
    return {"skip_lines": skip, "column_names": stated, "header": False}


def _above_baskets(options: Options, rows: Sequence[Row], header: bool | None, start: int) -> int:
    """How many rows precede a header such as Item 1, Item 2. Without one, a title is a doubt."""
    for number, row in enumerate(rows[:10] if header is not False else []):
        if _is_series(row, [*rows[:number], *rows[number + 1 :]]):
            return number
    top = next((n for n, row in enumerate(rows[:5]) if any(row[1:])), 0)
    later = {cell for row in rows[max(top, 1) :] for cell in row}
    titles = [n for n in range(top) if rows[n][0] and rows[n][0] not in later]
    if titles[:1] == [0] and not options.separator:
        title, most_words = rows[0][0], max(len(cell.split()) for cell in later)
        is_apart = len(rows) > 10 and not any(rows[titles[-1] + 1])
        is_padded = len(rows[0]) > 1 and all(row[-1] for row in rows[top:] if any(row))
        is_prose = len(title.split()) > most_words + 1 or re.search(r" (19|20)\d\d\b|:$", title)
        if is_apart or is_padded or is_prose or REMARK.match(title):
            ways = {"if it is a title": titles[-1] + 1, "if it is a basket": 0}
            raise question(
                "The first line could be a title or a basket.",
                {case: {"skip_lines": start + lines} for case, lines in ways.items()},
                map(", ".join, rows),
            )
    return 0


def _is_header(options: Options, body: Sequence[Row], baskets: bool, mining: bool) -> bool:
    """Whether the first of the `body`, the filled rows below any titles, names the columns."""
    first, *rest = body
    names = [cell for cell in first if cell]
    if baskets:
        tally = Counter(cell for row in rest for cell in set(row) if cell)
        reads_as_names = any(map(_COLUMN_NAME.fullmatch, names))
        counts = len(names) > 1 and names == list(map(str, range(len(names))))  # as pandas has it
        if _is_series(first, rest) or ((reads_as_names or counts) and not first[0]):
            return True
        if counts and tally and not any(map(NUMBER.fullmatch, tally)):
            return True
        stands_out = len(rest) >= 10 and all(any(tally[c] > 1 for c in row) for row in rest)
        if reads_as_names:
            stands_out = not any(map(_COLUMN_NAME.fullmatch, tally))
        elif len(names) < max(map(len, rest), default=0):
            return False
        if not stands_out or any(name in tally for name in names):
            return False
    elif any(not is_expression(name) for name in _wanted(options)):
        return True  # A name is misspelt, and the error will list the columns.
    elif (options.item or "").isdigit():  # Only a file with no header has numbered columns.
        if not (_is_unlike(first, rest) or {options.item, *options.keys} <= set(first)):
            return False
    else:
        later = {cell.lower() for row in rest for cell in row}
        recurs = any(is_flag(cell) and cell.lower() in later for cell in first)
        says_yes_or_no = recurs and all(map(is_flag, first[1:]))
        may_be_one_hot = mining and options.stated_layout in ("onehot", None)
        if not says_yes_or_no and (may_be_one_hot or _is_unlike(first, rest)):
            # With no layout, either the rest proves to be one-hot, or the layout is asked for.
            is_one_hot = all(map(is_flag, {cell for row in rest for cell in row[1:]}))
            return bool(options.stated_layout) or is_one_hot or _is_unlike(first, rest)
    ways = {"if it is a header": {"header": True}, "if it is data": {"header": False}}
    raise question("The first line could be a header or data.", ways, map(", ".join, body))


def _is_series(first: Row, others: Sequence[Row]) -> bool:
    """Of baskets: whether the first is like Item 1, Item 2, and no other has any such item."""
    numbers = [found[2] for cell in first if (found := _COLUMN_NAME.fullmatch(cell))]
    counts = any(numbers[n : n + 2] == ["1", "2"] for n in range(3))
    items = (cell for row in others for cell in row)
    return counts and bool(others) and not any(map(_COLUMN_NAME.fullmatch, items))


def _is_unlike(first: Row, rest: Sequence[Row]) -> bool:
    """Of a table: whether the first row has distinct words that their columns do not repeat."""
    names = [cell for cell in first if cell]
    pairs = (pair for row in rest if row != first for pair in zip(first, row, strict=False))
    widest = max((sum(map(bool, row)) for row in rest), default=0)
    return (
        all(first[1 : len(names)])
        and len(set(names)) == len(names) >= widest - 1
        and not any(name and name == cell for name, cell in pairs)
        and not any(map(NUMBER.fullmatch, names))
    )


def _has_row_names(titles: Row, rows: Sequence[Row], from_r: bool) -> bool:
    """Whether each row has a number or name of its own before the cells that the header names."""
    if not rows or any(len(row) != len(titles) + 1 for row in rows):
        return False
    leads = {row[0] for row in rows}
    is_key = is_id_name(titles[0]) and not re.search(r"\d", rows[0][1])  # an item has a delimiter
    counts = all(map(str.isdigit, leads)) and not is_key and any(row[-1] for row in rows)
    return len(leads) == len(rows) and (from_r or counts)


def _has_units(options: Options, titles: Row, rows: Sequence[Row], place: int) -> bool:
    """Whether a row gives units. Dashes or brackets settle it. Words over numbers are asked."""
    row, *rest = rows[place:] or [[]]
    rest = [other for other in rest if len(other) == len(row) and any(other)]
    if len(rest) < 2 or not any(row):
        return False
    no_value = {*map(str.lower, (*options.markers, *options.yes_words)), "na", "n/a", "?", "null"}
    lacks_key = not row[0] and all(other[0] for other in rest)

    def is_unit(cell: str, *below: str) -> bool:
        if _UNIT.fullmatch(cell):
            return lacks_key or not any(map(_UNIT.fullmatch, below))
        is_word = not (cell.lower() in no_value or is_flag(cell) or re.match(r"\W*\d", cell))
        return is_word and any(below) and all(map(NUMBER.fullmatch, filter(None, below)))

    filled = [column for column in zip(row, *rest, strict=True) if column[0]]
    if not ((lacks_key or row[0] or filled[1:]) and all(is_unit(*column) for column in filled)):
        return False
    marks = [cell for cell in row if _UNIT.fullmatch(cell)]
    named = {folded(name) for name, cell in zip(titles, row, strict=False) if cell}
    is_line = options.item and {*map(folded, (*options.keys, options.item))} <= named
    has_brackets = any(mark.strip("-") for mark in marks) and len(set(row)) > 1
    is_rule = all(re.fullmatch("--+", cell) for cell in row)  # as SQL clients print one
    if is_rule or (marks and not row[0]) or (has_brackets and not is_line):
        return True
    if is_line and not marks:  # a key and an item
        return False
    ways: Ways = {"for units": _stating(options, titles, rows[: place + 1]), **AS_IS}
    cause = "The row under the header could give units or be data."
    raise question(cause, ways, map(", ".join, (titles, row)))


def is_numbered(shape: Shape) -> bool:
    """Of baskets: whether each begins with its own size or id, which is no item."""
    rows = shape.rows
    leads, items = [row[0] for row in rows], [cell for row in rows for cell in row[1:] if cell]
    are_words = bool(items) and not any(map(NUMBER.fullmatch, items))
    if len(rows) > 2 and all(row[0] == str(sum(map(bool, row[1:]))) for row in rows):
        return are_words
    if shape.header and is_id_name(shape.names[0]):
        return True
    return are_words and len(set(leads)) == len(leads) >= 5 and all(map(str.isdigit, leads))
