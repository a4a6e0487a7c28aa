"""Turns a relation of any layout into lines."""

from dataclasses import replace

from sqlmine.errors import DataError
from sqlmine.sources.reading import Reading, Relation, kind
from sqlmine.sources.stage import Staged, stage


def to_lines(reading: Reading, relation: Relation) -> Staged:
    options = reading.options
    layout = options.stated_layout or relation.layout
    if options.item or (relation.items and layout == "baskets"):
        staged = stage(reading, relation, {"item": options.item or str(relation.items)})
        if kind(staged.types["item"]) == "list":
            return _explode(reading, staged, "item")
        if options.separator:
            return _explode(
                reading, staged, reading.spell("split", "item", reading.literal(options.separator))
            )
        return _keyed(reading, staged, count_missing=True)
    raise DataError("Say which layout the source has.")


def _explode(reading: Reading, staged: Staged, items: str) -> Staged:
    staged = _keyed(reading, staged, count_missing=False)
    each = reading.spell("each", items)
    (sql_type,) = reading.work.backend.columns(
        f"SELECT {each} AS item FROM {staged.table}"
    ).values()
    table = reading.work.basket_table(
        "sources/explode",
        table=staged.table,
        carried=staged.carried,
        each=each,
        item=reading.present("item", sql_type),
    )
    return replace(staged, table=table)


def _keyed(reading: Reading, staged: Staged, *, count_missing: bool) -> Staged:
    """Without the rows that have no basket key."""
    if not reading.options.keys:
        return staged
    found = reading.work.row("sources/gaps", table=staged.table, items=count_missing)
    reading.dropped["rows with no basket key"] += found["no_basket"]
    reading.dropped["rows with no item"] += found["no_item"]
    if not found["no_basket"]:
        return staged
    return replace(staged, table=reading.work.basket_table("sources/keyed", table=staged.table))
