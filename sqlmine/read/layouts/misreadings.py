"""Asks, from a file's first rows, where the options would plainly misread it.

Each question offers `as_is=True`, for data that really is so.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from operator import itemgetter

from sqlmine.errors import DataError
from sqlmine.read.layouts.list_cells import LIST
from sqlmine.read.layouts.proposal import likely_separator
from sqlmine.read.options import Options
from sqlmine.read.reading import AS_IS, Relation, listed, question, shortened
from sqlmine.read.values import syntax

_CODE = re.compile(r"[A-Za-z#]{0,5}[-_ ]?\d[\d\W]*")  # 5012, T100, 2025-01-31


def check_baskets(options: Options, relation: Relation, aside: Collection[str | None]) -> None:
    """Of a basket a line: that the cells are single items, and no column numbers the lines."""
    names = list(relation.columns)[:-1]
    skipped = {place for place, name in enumerate(names) if name in aside}
    rows = [
        {place: cell for place, cell in enumerate(row) if cell and place not in skipped}
        for row in relation.first_rows
    ]
    ids = [place for place in range(min(3, len(names))) if _is_no_item(place, rows)]
    items = [[cell for place, cell in row.items() if place not in ids] for row in rows]
    if items and all(LIST.fullmatch(",".join(row)) for row in items):
        several = next((row for row in items if row[1:] and not LIST.fullmatch(row[0])), None)
        if several:
            raise DataError(f"The list {shortened(','.join(several))} needs quotes around it.")
    ignored = [*options.ignored, *(names[place] for place in ids)]
    mended: dict[str, object] = {"ignore_columns": ignored} if ids else {}
    cells, is_single = [cell for row in items for cell in row], all(len(r) < 2 for r in items)
    candidates = ",;|" + " " * (is_single and not options.delimiter)
    separator = not options.separator and likely_separator(cells, candidates)
    if separator and (is_single or sum(separator in cell for cell in cells) >= 0.9 * len(cells)):
        if options.delimiter and is_single and not ids and options.delimiter != separator:
            return  # the user has said what divides the items
        example = shortened(next(cell for cell in cells if separator in cell))
        cause = f"A cell such as {example} could be one item or several."
        raise _ask(relation, cause, "if it is several", {**mended, "separator": separator})
    if ids:
        example = listed(rows[0][place] for place in ids)
        cause = f"Each line has a cell such as {example}, which seems to be its id and no item."
        is_key = ids == [0] and not options.keys
        raise _ask(relation, cause, "if so", {"basket": names[0]} if is_key else mended)


def _is_no_item(place: int, rows: Sequence[Mapping[int, str]]) -> bool:
    """Whether every row has here a code unlike any item, or a value of its own."""
    column = [row.get(place, "") for row in rows]
    others = [cell for row in rows for at, cell in row.items() if at != place]
    if len(rows) < 2 or not all(column) or not others:
        return False
    is_unique = len(set(column)) == len(column)
    if is_unique and len(rows) >= 20:
        later = [cell for row in rows for at, cell in row.items() if at > max(place, 2)] or others
        return len(set(later)) < 0.6 * len(later)
    forms = [{re.sub(r"\d+", "0", cell) for cell in cells} for cells in (column, others)]
    has_letters = any(map(str.isalpha, "".join(forms[0])))
    are_codes = all(map(_CODE.fullmatch, column)) and (is_unique or not has_letters)
    return are_codes and not forms[0] & forms[1]


def check_long(options: Options, relation: Relation) -> None:
    """Of an item a row: that a basket's lines have all that they need, and one item each."""
    columns, keys = relation.first_cells, [relation.find(key) or "" for key in options.keys]
    item = relation.find(options.item or "")
    if not (item and all(keys)):
        return
    filled = set(map(relation.find, options.filled))
    baskets, last = [], ("",) * len(keys)  # each row's key, if an empty one is the one above
    for key in zip(*map(columns.__getitem__, keys), strict=True):
        baskets.append(last := tuple(new or old for new, old in zip(key, last, strict=True)))
    numbered = (pair for pair in enumerate(baskets) if columns[item][pair[0]])
    runs = [[n for n, _ in run] for _, run in groupby(numbered, itemgetter(1))]
    longer = [run for run in runs if len(run) > 1]

    def is_on_first_lines(name: str) -> bool:
        firsts = sum(bool(columns[name][run[0]]) for run in longer)
        later = (columns[name][n] for run in longer for n in run[1:])
        return firsts > len(longer) / 2 and not any(later)

    gappy = [name for name in columns if name not in filled and is_on_first_lines(name)]
    if used := [name for name in gappy if name in _mentioned(options, relation)]:
        cause = f"Only the first line of each basket has a value for {listed(used)}."
        fill = {"fill_down": [*options.filled, *used]}
        raise _ask(relation, cause, "if it holds for the lines below", fill)
    lines = [n for run in runs for n in run]
    for name in keys:
        cells, usual = columns[name], {columns[name][n] for n in lines} - {""}
        bare = (cells[n] for n in range(max(lines, default=0)) if not columns[item][n])
        odd = next((cell for cell in bare if is_odd_key(cell, usual)), None)
        if odd and item not in _mentioned(options, relation):
            has_item = '"{}" IS NOT NULL'.format(item.replace('"', '""'))
            where = f"({options.where}) AND {has_item}" if options.where else has_item
            cause = f"A row such as {shortened(odd)} has no item, and could be a subtotal."
            raise _ask(relation, cause, "to leave out all rows with no item", {"where": where})
    are_single = len(set(baskets)) == len(baskets) > 1 and not (options.separator or options.value)
    if are_single and (separator := likely_separator(columns[item])):
        cause = f"Each basket has one row, whose {item!r} could be one item or several."
        raise _ask(relation, cause, "if it is several", {"separator": separator})


def is_odd_key(key: str, others: Iterable[str]) -> bool:
    """Whether a key has letters and is unlike all others, as `Summe` or `7 Total` among numbers."""

    def form(cell: str) -> tuple[bool, int]:
        return any(map(str.isdigit, cell)), len(cell.split())

    return any(map(str.isalpha, key)) and form(key) not in map(form, others)


def _mentioned(options: Options, relation: Relation) -> set[str | None]:
    """The columns that give a line its basket, group or weight, or that the filter reads."""
    terms = [*options.keys, *filter(None, (options.group_by, options.weight, options.where))]
    nodes = syntax.descendants(list(map(syntax.parse, terms)))
    words = (name for node in nodes for name in node.get("column_names", ()))
    return set(map(relation.find, (*terms, *words)))


def _ask(relation: Relation, cause: str, case: str, mended: Mapping[str, object]) -> DataError:
    return question(cause, {case: mended, **AS_IS}, map(", ".join, relation.first_rows))
