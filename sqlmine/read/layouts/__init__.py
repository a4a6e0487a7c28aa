"""Turns a relation of any layout into lines, and infers the layout where that is certain."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlmine.errors import DataError, UsageError
from sqlmine.read import lookup
from sqlmine.read.formats.delimited import ITEMS
from sqlmine.read.formats.text import first_lines
from sqlmine.read.layouts import wide
from sqlmine.read.reading import Reading, Relation, is_id_name, kind, listed, shortened
from sqlmine.read.stage import Staged, stage

SAMPLE_ROWS = 50


def to_lines(reading: Reading, relation: Relation) -> Staged:
    options = reading.options
    if options.item:
        return _from_column(reading, relation, options.item)
    layout = options.stated_layout or relation.layout
    if relation.items:
        if options.layout is None and relation.items == ITEMS:
            reading.notes.append('Read with layout="baskets".')
        if layout != "baskets":
            raise UsageError(f"This source has a basket a row, so it cannot be read as {layout}.")
        return _from_column(reading, relation, relation.items)
    aside = {
        *relation.ids,
        *map(relation.find, options.roles),
        *map(relation.column, options.ignored),
    }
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
    return (wide.one_hot if layout == "onehot" else wide.attributes)(reading, relation, names)


def _from_column(reading: Reading, relation: Relation, item: str) -> Staged:
    """One column has an item, a list of items, or items between separators."""
    staged = stage(reading, relation, {"item": item})
    if kind(staged.types["item"].removesuffix("[]")) == "record":
        raise DataError(f"{shortened(item)} holds records. Give one of their fields, by a query=.")
    if kind(staged.types["item"]) == "list":
        return _split(reading, _explode(reading, staged, "item"))
    if reading.options.separator:
        return _split(reading, staged)
    if reading.options.stated_layout == "long":
        return staged
    if relation.text and not reading.work.row("read/unlisted", table=staged.table)["misfit"]:
        return _explode(reading, staged, "CAST(item AS VARCHAR[])")  # as pandas saves a list
    raise DataError(
        f"The column {shortened(item)} holds no lists. For an item a row, name the basket= too;"
        " for several items in a cell, give the separator=."
    )


def _from_columns(reading: Reading, relation: Relation, names: Sequence[str]) -> Staged:
    """A row is a basket: it has one list column, or an item in each filled cell."""
    lists = _lists(relation, names)
    if len(lists) > 1:
        raise DataError(f"The columns {listed(lists)} all hold lists. Name one as item=.")
    if lists:
        return _from_column(reading, relation, lists[0])
    kinds = [kind(relation.columns[name]) for name in names]
    counts_words = kinds[0] == "number" and set(kinds[1:]) == {"text"}
    if counts_words or (len(names) > 1 and names[0] != "column1" and is_id_name(names[0])):
        reading.notes.append(f"Read as an id, with no items: {names[0]!r}.")
        names, kinds = names[1:], kinds[1:]
    staged = stage(reading, relation, {f"cell_{n}": name for n, name in enumerate(names)})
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
    part, sql_type = "nullif(trim(item), '')", reading.relation(staged.table).columns["item"]
    if lookup.is_text(sql_type):
        part = reading.work.spell("collated", part, "whole", lookup.unbounded(sql_type))
    return _explode(reading, staged, parts, item=part, whole="item")


def _explode(
    reading: Reading, staged: Staged, items: str, item: str = "item", whole: str = "0"
) -> Staged:
    each = reading.work.spell("each", items)
    view = reading.view("read/select", source=staged.table, columns={"item": each}, where=None)
    table = reading.work.basket_table(
        "read/explode",
        table=staged.table,
        carried=staged.carried,
        each=each,
        whole=whole,
        item=reading.present(item, reading.relation(view).columns["item"]),
    )
    return replace(staged, table=table)


def _lists(relation: Relation, names: Sequence[str]) -> list[str]:
    return [name for name in names if kind(relation.columns[name]) == "list"]


def _inferred(reading: Reading, relation: Relation, names: Sequence[str]) -> str:
    if _lists(relation, names):
        return "baskets"
    cells = {
        f"cell_{n}": reading.work.spell("text", reading.quote(name)) for n, name in enumerate(names)
    }
    sample = reading.work.fetch("read/sample", source=relation, columns=cells, rows=SAMPLE_ROWS)
    columns = [[cell or "" for cell in column.to_pylist()] for column in sample.columns]
    flags = [all(map(wide.is_flag, set(column) - {*reading.options.markers})) for column in columns]
    counts_rows = len(set(columns[0])) == len(sample) >= 10
    ids = [is_id_name(name) or (n == 0 and counts_rows) for n, name in enumerate(names)]
    rest = [flag for flag, is_id in zip(flags, ids, strict=True) if not is_id]
    if len(sample) and len(rest) > 1 and all(rest):
        return "onehot"
    rows = [names, *zip(*columns, strict=True)]
    raise DataError(
        "Say how the rows hold baskets: basket= and item= for an item a row,"
        ' layout="baskets" for a basket a row, layout="onehot" for a yes or no column an item,'
        ' or layout="attributes" for items such as colour=red.'
        f" The source starts:{first_lines(map(', '.join, rows))}"
    )
