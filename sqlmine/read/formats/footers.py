"""Which of a file's last lines are no data. They are dropped only where that is certain."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain

from sqlmine.errors import DataError
from sqlmine.read.formats.shape import REMARK, Shape
from sqlmine.read.formats.text import BLANKS
from sqlmine.read.layouts.misreadings import is_odd_key
from sqlmine.read.options import Options
from sqlmine.read.reading import NUMBER, Relation, Row, question, shortened

MOST_LINES = 5
BELOW, TOTALS, DOUBT = "lines below the data", "rows of totals", "doubt"

_TOTAL = re.compile(r"(?i)\W*(grand )?(totals?|sum)\b\W*")


def footer_lines(options: Options, shape: Shape, lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The places of the last lines that are no data or in `DOUBT`, from the end, with reasons."""
    places = (n for n in range(len(lines) - 1, -1, -1) if any(_cells(shape, lines[n])))
    if options.skip_last_lines is not None or options.as_is:
        stated = zip(range(options.skip_last_lines or 0), places, strict=False)
        yield from ((place, BELOW) for _, place in stated)
        return
    usual = list(shape.rows[: max(1, len(shape.rows) - MOST_LINES)])
    for _, place in zip(range(MOST_LINES), places, strict=False):
        if place == 0 or lines[place].count('"') % 2:  # the end of a cell of several lines
            return
        reason = _reason(options, shape, _cells(shape, lines[place]), usual)
        if not reason or (reason == DOUBT and not shape.mined):
            return
        yield place, reason


def certain_lines(options: Options, shape: Shape, lines: Sequence[str]) -> dict[int, str]:
    """The `footer_lines` of a file's end, or a question if any is in doubt."""
    found = dict(footer_lines(options, shape, lines))
    if len(found) < (options.skip_last_lines or 0):
        raise DataError(f"skip_last_lines= can pass over {len(found):,} lines here at most.")
    if DOUBT not in found.values():
        return found
    below = list(found.values()).index(DOUBT)
    line = lines[list(found)[below]]
    no_data: dict[str, object] = {"skip_last_lines": len(found)}
    cause = f"The line {shortened(line)} at the end could be data, or a total or a remark."
    if not options.item and _cells(shape, line)[0] == shape.names[-1]:  # a pivot table's margins
        no_data["ignore_columns"] = [*options.ignored, shape.names[-1]]
        cause = f"The row and the column {shortened(shape.names[-1])} could be data or totals."
    raise question(cause, {"for no data": no_data, "for data": {"skip_last_lines": below}})


def _cells(shape: Shape, line: str) -> Row:
    line = re.sub(r'"[^"]*"', lambda quoted: quoted[0].replace(shape.delimiter, " "), line)
    cells = ("" if shape.bare_na and cell == "NA" else cell for cell in line.split(shape.delimiter))
    return [cell.strip(BLANKS + '"') for cell in cells]


def _reason(options: Options, shape: Shape, row: Row, usual: Sequence[Row]) -> str | None:
    lead, leads, is_alone = row[0], [other[0] for other in usual], not any(row[1:])
    is_remark = REMARK.match(lead) and not any(map(REMARK.match, leads))
    if shape.baskets or len(shape.names) == 1:
        return BELOW if is_remark and is_alone else None
    if shape.mined and not options.item and row[0] == shape.names[-1]:
        return DOUBT

    def column(name: str | None) -> list[str]:
        """The usual rows' cells, and then this row's."""
        found = Relation("", dict.fromkeys(shape.names, "")).find(name or "")
        at = shape.names.index(found) if found else len(shape.names)
        return ["".join(cells[at : at + 1]) for cells in (*usual, row)]

    *items, item = column(options.item)
    keys = [column(key) for key in options.keys if options.item]
    odd = [others for *others, key in keys if is_odd_key(key, filter(None, others))]
    is_new = any(not re.search(r"\d|^$", key) and key not in others for *others, key in keys)
    is_total = _TOTAL.fullmatch(lead) and not any(map(_TOTAL.fullmatch, leads))
    if item and not is_alone:
        among_numbers = any(all(re.search(r"\d|^$", key) for key in others) for others in odd)
        is_label = (is_total or is_remark) and item != lead
        is_sum = is_new and NUMBER.fullmatch(item) and not re.search(r"\d", "".join(items))
        return DOUBT if is_label or is_sum or (among_numbers and item not in items) else None
    is_prose = re.search(r"[^\W\d].* ", lead) and not any(" " in cell for cell in leads)
    is_word = len(row) == 1 and not re.fullmatch(r"\S*\d\S*", lead)  # or a row cut short
    is_short = len(row) < len(shape.names)
    if is_total and len(shape.names) > 2 and not re.search(r"[^\W\d]", "".join(row[1:])):
        return TOTALS
    if is_word or (is_remark and is_alone) or (is_short and (is_remark or is_prose)):
        return BELOW
    is_odd = odd or is_new or is_remark or (is_prose and is_alone)
    return DOUBT if is_odd or (not options.item and _adds_up(row, shape.rows)) else None


def _adds_up(row: Row, first_rows: Sequence[Row]) -> bool:
    """Whether a row has a word, and then numbers that each reach their sum in the first rows."""
    others = [other for other in first_rows if other[0] != row[0] and len(other) == len(row)]
    _, *columns = zip(row, *others, strict=True)
    filled = [[cell or "0" for cell in column] for column in columns if column[0]]
    if (
        len(others) < 2
        or re.search(r"\d|^$", row[0])
        or not all(map(NUMBER.fullmatch, chain(*filled)))
    ):
        return False
    numbers = [[Decimal(cell.replace(",", ".")) for cell in column] for column in filled]
    return any(own > 1 for own, *_ in numbers) and all(own >= sum(rest) for own, *rest in numbers)
