"""What `recommend` and `holding` share: a caller's list of items in, and baskets' keys out."""

from collections.abc import Collection, Iterable, Mapping

import pyarrow as pa

from sqlmine.errors import UsageError
from sqlmine.model import Table
from sqlmine.read.reading import folded
from sqlmine.session import BasketSession


def item_list(what: str, items: object) -> list[object]:
    many = "For many carts, use sqlmine.baskets(...)."
    # Iterating over a frame or a mapping would give its column names or keys.
    if isinstance(items, Mapping) or hasattr(type(items), "columns"):
        raise UsageError(f"{what} must be a list of items, not a {type(items).__name__}. {many}")
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise UsageError(f"{what} must be a list of items, as in ['tea'].")
    values = list(items)
    if any(isinstance(i, Collection | None) and not isinstance(i, str | bytes) for i in values):
        raise UsageError(f"{what} must be a list of single items. {many}")
    return values


def item_array(what: str, items: list[object]) -> pa.Array:
    """Items in one type, which is text if names stand beside ids."""
    if not items or any(isinstance(item, str) for item in items):
        return pa.array(map(str, items), pa.string())
    try:
        return pa.array(items)
    except (pa.ArrowException, OverflowError) as error:
        raise UsageError(f"{what} must be a list of items of one type: {error}") from error


def with_keys(session: BasketSession, rows: Table, *columns: str) -> Table:
    """Some columns of rows about baskets, local, and led by the key's own columns."""
    keys = session.data.lines.keys
    if not keys and session.work.is_local:
        return rows
    return session.work.local_table("read/with_keys", rows=rows, keys=keys, columns=columns)


def key_names(session: BasketSession, taken: Collection[str]) -> dict[str, str]:
    """A quoted name for each column of the key: as in the source where that is a name, and free."""
    source, keys, names = session.source, session.data.lines.keys, []
    used = set(map(folded, taken))
    expressions = [(key, "basket") for key in source.keys or ["basket"]]
    if source.keys and source.group_by:
        expressions.append((source.group_by, "group"))
    for text, plain in expressions:
        name = plain if text in session.data.lines.computed else text
        while folded(name) in used:
            name += "_"
        used.add(folded(name))
        names.append(session.work.local.engine.quote(name))
    return dict(zip(keys.columns if keys else ["basket"], names, strict=True))
