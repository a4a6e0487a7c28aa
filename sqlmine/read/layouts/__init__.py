"""Turns a relation of any layout into lines, and infers the layout where that is certain."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from sqlmine.errors import DataError, UsageError
from sqlmine.read import lookup
from sqlmine.read.layouts import attributes, misreadings, one_hot, proposal, wide
from sqlmine.read.layouts.list_cells import LIST, are_lists
from sqlmine.read.reading import (
    ITEMS,
    Reading,
    Relation,
    folded,
    is_id_name,
    kind,
    listed,
    question,
    shortened,
)
from sqlmine.read.stage import Staged, stage

SAMPLE_CELLS = 5_000
FLAG_ROWS = 50  # enough to show that columns say yes or no


def to_lines(reading: Reading, relation: Relation) -> Staged:
    options = reading.options
    _check_names(reading, relation)
    if options.item:
        return _from_column(reading, relation, options.item)
    layout = options.stated_layout or relation.layout
    aside = {
        *relation.ids,
        *map(relation.find, options.roles),
        *map(relation.column, options.ignored),
    }
    if relation.items:
        if options.layout is None and relation.items == ITEMS:
            reading.notes.append('Read with layout="baskets".')
        if layout not in ("baskets", None):
            raise UsageError(f"This source has a basket a row, so it cannot be read as {layout}.")
        if not options.as_is:
            misreadings.check_baskets(options, relation, aside)
        return _from_column(reading, relation, relation.items)
    binned = options.bins if isinstance(options.bins, Mapping) else ()
    unasked = set(relation.folders) - aside - set(map(relation.find, binned))
    if unasked:
        reading.notes.append(
            f"From the names of folders, with no items: {listed(sorted(unasked))}."
        )
    names = [name for name in relation.columns if name not in aside and name not in unasked]
    if not names:
        raise DataError(f"No column is left to hold items. The columns are {relation.listing()}.")
    if layout is None:
        layout = _inferred(reading, relation, names)
        reading.notes.append(f'Read with layout="{layout}".')
    if layout == "baskets":
        return _from_columns(reading, relation, names)
    read = one_hot.to_lines if layout == "onehot" else attributes.to_lines
    return read(reading, relation, names)


def _check_names(reading: Reading, relation: Relation) -> None:
    """A misspelt key or item gets the nearest name as advice."""
    options, nearest = reading.options, {}
    columns = {folded(name): name for name in relation.columns}
    key = options.keys[0] if len(options.keys) == 1 else None
    for keyword, name in (("basket", key), ("item", options.item)):
        if name and not (relation.find(name) or relation.computes(name)):
            nearest[keyword] = name, get_close_matches(folded(name), columns, 1)
    if nearest and all(close for _, close in nearest.values()):
        wrong = listed(name for name, _ in nearest.values())
        raise question(
            f"There is no column {wrong}. The columns are {relation.listing()}.",
            {
                "if that was meant": {
                    word: columns[close[0]] for word, (_, close) in nearest.items()
                }
            },
        )


def _from_column(reading: Reading, relation: Relation, item: str) -> Staged:
    """One column has an item, a list of items, or items between separators."""
    options, is_long = reading.options, reading.options.stated_layout == "long"
    cells = relation.first_cells.get(relation.find(item) or "", []) if item != ITEMS else []
    spells_lists = are_lists(cells) and not (is_long and (options.as_is or options.value))
    if is_long and not (options.as_is or spells_lists):
        misreadings.check_long(options, relation)
    staged = stage(reading, relation, {"item": item})
    if kind(staged.types["item"].removesuffix("[]")) == "record":
        raise DataError(f"{shortened(item)} holds records. Give one of their fields, by a query=.")
    if kind(staged.types["item"]) == "list":
        return _split(reading, _explode(reading, staged, "item"))
    if options.separator and not spells_lists:
        return _split(reading, staged)
    if is_long and not spells_lists:
        return staged
    if relation.text:
        rows, pattern = staged.table, reading.literal(LIST.pattern)
        misfit = reading.work.row("read/layouts/lists:unlisted", table=rows, pattern=pattern)[
            "misfit"
        ]
        if misfit is None:
            table = reading.work.basket_table(
                "read/layouts/lists:parsed", table=rows, pattern=pattern
            )
            return _explode(reading, replace(staged, table=table), "item")
        if spells_lists or LIST.fullmatch(misfit):
            raise DataError(f"The cell {shortened(misfit)} is no whole list. Mend it.")
    others = _sample(reading, relation, relation.own_columns)
    separator = proposal.likely_separator(others.pop(relation.find(item) or "", []), ",;| ")
    key = proposal.likely_key(others) if others else None
    ways = [("for an item a row", {"basket": key})] if key else []
    ways.insert(
        len(ways) if separator in (None, " ") else 0,
        ("for several items in a cell", {"separator": separator or ","}),
    )
    cause = f"The column {shortened(item)} holds no lists, and no basket= is named."
    raise question(cause, dict(ways), map(", ".join, relation.first_rows))


def _from_columns(reading: Reading, relation: Relation, names: Sequence[str]) -> Staged:
    """A row is a basket: it has one list column, or an item in each filled cell."""
    lists = _lists(relation, names)
    if len(lists) > 1:
        ways = {f"for list {n}": {"item": name} for n, name in enumerate(lists, 1)}
        raise question(f"The columns {listed(lists)} all hold lists.", ways)
    if lists:
        return _from_column(reading, relation, lists[0])
    kinds = [kind(relation.columns[name]) for name in names]
    counts_words = kinds[0] == "number" and set(kinds[1:]) == {"text"}
    if counts_words or (len(names) > 1 and names[0] != "column1" and is_id_name(names[0])):
        reading.notes.append(f"Read as an id, with no items: {names[0]!r}.")
        names, kinds = names[1:], kinds[1:]
    staged = wide.staged(reading, relation, names)
    cells = list(staged.types)
    alike = len(set(staged.types.values())) == 1
    if alike and kinds[0] in ("text", "enum"):  # a cast could lose their collation
        cells = [f"nullif({cell}, '')" for cell in cells]
    elif not alike and not set(kinds) <= {"number", "float"}:
        cells = [f"nullif({reading.work.spell('text', cell)}, '')" for cell in cells]
    return _split(reading, _explode(reading, staged, reading.work.spell("pack", cells)))


def _split(reading: Reading, staged: Staged) -> Staged:
    separator = reading.options.separator
    if not separator:
        return staged
    # The separator is matched as it is written, and the parts then compare as their column does.
    parts = reading.work.spell(
        "split", reading.work.spell("plain", "item"), reading.literal(separator)
    )
    part, sql_type = "nullif(trim(item), '')", reading.work.types(staged.table)["item"]
    if lookup.is_text(sql_type):
        part = reading.work.spell("collated", part, "whole", lookup.unbounded(sql_type))
    return _explode(reading, staged, parts, item=part, whole="item")


def _explode(
    reading: Reading, staged: Staged, items: str, item: str = "item", whole: str = "0"
) -> Staged:
    each = reading.work.spell("each", items)
    table = reading.work.basket_table(
        "read/layouts/lists:explode",
        table=staged.table,
        carried=staged.carried,
        each=each,
        whole=whole,
        item=reading.present(item, reading.type_of(staged.table, each)),
    )
    return replace(staged, table=table)


def _lists(relation: Relation, names: Sequence[str]) -> list[str]:
    cells = relation.first_cells
    return [n for n in names if kind(relation.columns[n]) == "list" or are_lists(cells[n])]


def _sample(reading: Reading, relation: Relation, names: Sequence[str]) -> dict[str, list[str]]:
    """The first cells of some columns as text, "" where empty."""
    if relation.first_rows:
        return {name: cells for name, cells in relation.first_cells.items() if name in names}
    quoted, most = list(map(reading.quote, names)), max(FLAG_ROWS, SAMPLE_CELLS // len(names))
    rows = reading.work.fetch("read/layouts/sample", source=relation, names=quoted, rows=most)
    cells = (column.fill_null("").to_pylist() for column in rows.columns)
    return dict(zip(names, cells, strict=True))


def _inferred(reading: Reading, relation: Relation, names: Sequence[str]) -> str:
    if _lists(relation, names):
        return "baskets"
    columns = _sample(reading, relation, names)
    first = columns[names[0]]
    ids = [names[0]] if len(set(first)) == len(first) >= 10 else []
    rest = [columns[name][:FLAG_ROWS] for name in names if not (name in ids or is_id_name(name))]
    words = {cell for column in rest for cell in column} - {*reading.options.markers}
    if first and len(rest) > 1 and all(map(one_hot.is_flag, words)):
        return "onehot"
    raise proposal.layout_question(columns)
