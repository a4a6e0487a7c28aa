"""Proposes how to read rows whose layout is not certain. A proposal is only ever advice."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from sqlmine.errors import DataError
from sqlmine.read.layouts.one_hot import NO, is_flag
from sqlmine.read.reading import NUMBER, Ways, question, shortened

Columns = Mapping[str, Sequence[str]]  # the first cells of each column, "" where empty

# The usual names, from the likeliest down.
_KEYS = (
    r"order|invoice|transaction|trans|txn|basket|receipt|bill(?!ing)|cart|session|^tid$",
    r"customer|member|user|client|^id$",
)
_ITEMS = (r"item|product|article|descr|goods", r"sku|stock|upc|ean\b|barcode")
_NEITHER = r"date|time|day|price|amount|total|q(uanti)?ty|count$|status|type|line$|row"


def layout_question(columns: Columns) -> DataError:
    ways: Ways = {}
    key, rows = likely_key(columns), list(zip(*columns.values(), strict=True))
    item = _likely_item(columns, key)
    no_header = {"header": False} if "column2" in columns else {}
    separator = item and likely_separator(columns[item], ",;|" + " " * item.endswith("s"))
    is_likely = item and (_rank(item, _ITEMS) or len(columns) < 4)
    cells = {cell for column in list(columns.values())[1:] for cell in column}
    flags, words = set(filter(is_flag, cells)), [cell for cell in cells if not is_flag(cell)]
    if sum(bool(re.fullmatch(rf"(?i)({_ITEMS[0]})[ _]?\d+", name)) for name in columns) > 1:
        ways["for a basket a row"] = {"layout": "baskets"}
    elif len(columns) > 2 and flags and len(words) == 1:
        is_yes = words[0] != "NA" and all(flag.lower() in NO for flag in flags)
        meaning, keyword = ("yes", "yes") if is_yes else ("no value", "missing")
        ways[f"if {shortened(words[0])} means {meaning}"] = {"layout": "onehot", keyword: words[0]}
    elif not no_header and (pivot := as_pivot(list(columns), rows)):
        ways["for a quantity of each item"] = pivot
    elif separator and is_likely and not _repeats(columns, key):
        ways["if that column lists a basket's items"] = {"item": item, "separator": separator}
    elif item and key and (_repeats(columns, key) or _rank(key, _KEYS)):
        shared = "".join({*columns[key]} & {*columns[item]})  # words in both are items in both
        if _rank(key, _KEYS) or not any(map(str.isalpha, shared)):
            ways["for an item a row"] = {"basket": key, "item": item}
    ways = {case: {**keywords, **no_header} for case, keywords in ways.items()}
    named = "" if ways else " For an item a row, name the columns as basket= and item=."
    layouts = [
        ("for a basket a row", "baskets"),
        ("for a yes or no column an item", "onehot"),
        ("for items such as colour=red", "attributes"),
    ]
    *_, last = columns.values()
    is_full = not no_header and sum(map(bool, last)) > max(10, 0.9 * len(last))  # as no baskets are
    for case, name in layouts[::-1] if is_full else layouts:
        ways.setdefault(case, {"layout": name})
    start = map(", ".join, rows if no_header else [list(columns), *rows])
    return question(f"Say how the rows hold baskets.{named}", ways, start)


def as_pivot(names: Sequence[str], rows: Sequence[Sequence[str]]) -> dict[str, object]:
    """The options for rows that each have a key and then quantities, many of them none."""
    cells = [cell for row in rows for cell in row[1:]]
    are_keyed = len({row[0] for row in rows}) == len(rows) > 2 and len(names) > 2
    is_sparse = sum(cell in NO for cell in cells) > len(cells) / 4
    has_gaps = any(a in NO and b not in NO for row in rows for a, b in pairwise(row[1:]))
    are_numbers = all(is_flag(cell) or NUMBER.fullmatch(cell) for cell in cells)
    if are_keyed and are_numbers and is_sparse and has_gaps:  # Padded baskets have no gaps.
        return {"layout": "onehot", "basket": names[0] or "1"}
    return {}


def likely_key(columns: Columns) -> str | None:
    """A column that is named like a key, or else the most varied whose equal cells adjoin."""

    def merit(name: str) -> tuple[bool, int, bool, int]:
        cells = [cell for cell in columns[name] if cell]
        runs = sum(a != b for a, b in zip(cells, ["", *cells], strict=False))
        is_grouped = 1 < runs <= 1.1 * len(set(cells)) and runs < len(cells)
        rank = -1 if re.search(_NEITHER, name, re.I) else _rank(name, _KEYS)
        return _repeats(columns, name) and (is_grouped or rank > 0), rank, is_grouped, runs

    best = max(columns, key=merit)
    return best if merit(best)[0] or merit(best)[1] > 0 else None


def likely_separator(cells: Sequence[str], candidates: str = ",;|") -> str | None:
    """What seems to divide several items within the cells: the same parts recur in other cells."""
    distinct = set(cells) - {""}
    for separator in sorted(candidates, key=lambda c: -sum(c in cell for cell in distinct)):
        parts = [part for cell in distinct for part in set(map(str.strip, cell.split(separator)))]
        share = sum(separator in cell for cell in distinct) / max(len(distinct), 1)
        if share >= 0.9 or (share >= 0.3 and len(set(parts)) < len(parts)):
            return separator
    return None


def _likely_item(columns: Columns, key: str | None) -> str | None:
    """A column that is named like an item, or else the most varied one of words."""

    def merit(name: str) -> tuple[int, bool, int]:
        has_words = bool(re.search(r"[^\W\d]{2}", " ".join(columns[name])))
        rank = -1 if re.search(_NEITHER, name, re.I) else _rank(name, _ITEMS)
        return rank, has_words, len(set(columns[name]))

    return max((name for name in columns if name != key), key=merit, default=None)


def _rank(name: str, patterns: Sequence[str]) -> int:
    matches = (n for n, pattern in enumerate(patterns) if re.search(pattern, name, re.I))
    return len(patterns) - next(matches, len(patterns))


def _repeats(columns: Columns, name: str | None) -> bool:
    return name is not None and len(set(columns[name]) - {""}) < len(columns[name])
