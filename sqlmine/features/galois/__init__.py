"""The Galois connection between items and baskets, for questions about one set at a time.

The *extent* of some items is the baskets that hold them all, and the *intent* of some baskets is
the items that they all hold. Either is the *image* of its set.
`of="baskets"` swaps the two roles: the arguments are then sets of basket ids.
"""

from dataclasses import asdict, replace
from decimal import Decimal
from typing import Any, Literal

import pyarrow as pa

from sqlmine.errors import DataError, UsageError
from sqlmine.mine import encoding, find_sets
from sqlmine.mine.search import Search
from sqlmine.model import Table, as_list
from sqlmine.output import Itemsets, Result
from sqlmine.pipeline.labels import source_ids
from sqlmine.read import lookup
from sqlmine.session import BasketSession, Loader
from sqlmine.thresholds import Support, check_choice, check_whole

Of = Literal["items", "baskets"]
Values = Any  # an item or a basket's id, or a list of them

OTHER: dict[Of, Of] = {"items": "baskets", "baskets": "items"}
COLUMNS = {"items": "item", "baskets": "basket"}


class Cooccurrence(Result):
    noun = "entry"


def image(loader: Loader, values: Values, of: Of) -> list[Any]:
    """The extent of some items, or the intent of some baskets."""
    with loader.session() as session:
        return _sorted(session, OTHER[of], _image(session, of, values))


def closure(loader: Loader, values: Values, of: Of) -> list[Any]:
    with loader.session() as session:
        found = _image(session, of, values)
        return _sorted(session, of, _common(session, OTHER[of], found))


def count(loader: Loader, values: Values, of: Of) -> int:
    with loader.session() as session:
        return _weight(session, _image(session, of, values))


def overlap(loader: Loader, one: Values, other: Values, of: Of) -> dict[str, int]:
    """The `distance` and the `proximity` of two sets."""
    with loader.session() as session:
        images = {"one": _image(session, of, one), "other": _image(session, of, other)}
        return session.work.row("features/galois/sets:overlap", **images)


def extended_closures(
    loader: Loader, items: Values, ell: int, support: Support, max_results: int
) -> Itemsets:
    check_whole("ell", ell, least=0)
    check_whole("max_results", max_results)
    with loader.session({**asdict(support), "ell": ell}) as session:
        work, lines = session.work, session.data.lines
        session.min_count = support.count(session.data.baskets)
        holders = _image(session, "items", items)
        common = _common(session, "baskets", holders)
        found = None
        if ell:
            rest = work.basket_table(
                "features/galois/sets:beyond", lines=lines, extent=holders, closure=common
            )
            search = Search("frequent", session.min_count, ell, max_results)
            found = find_sets(work, encoding.load(work, replace(lines, table=rest)), search)
        return session.deliver(
            Itemsets,
            "features/galois/extended_closures",
            ["items"],
            closure=work.to_local(common),
            count=_weight(session, holders),
            ell=ell,
            min_count=session.min_count,
            baskets=session.data.baskets,
            names=lines.names and lines.names.labels,
            found=found,
        )


def cooccurrence(loader: Loader, k: int, support: Support, max_results: int) -> Cooccurrence:
    check_whole("k", k, least=0)
    check_whole("max_results", max_results)
    with loader.session({**asdict(support), "k": k}) as session:
        session.min_count = support.count(session.data.baskets)
        search = Search("frequent", session.min_count, k + 1, max_results)
        found = find_sets(session.work, session.data, search)
        return session.deliver(
            Cooccurrence,
            "features/galois/cooccurrence",
            ["items", "item"],
            sets=found.sets,
            labels=found.labels,
            ids=source_ids(session.work.local, found.labels, session.data.lines.names),
            k=k,
        )


def _image(session: BasketSession, of: Of, values: Values) -> Table:
    """The extent of a caller's items, or the intent of a caller's baskets."""
    check_choice("of", of, COLUMNS)
    members = as_list(values)
    if any(value is None for value in members):
        raise UsageError(f"None cannot be one of the {of}. Leave it out.")
    if of == "baskets":
        return _common(session, of, _baskets(session, members))
    return _common(session, of, *_items(session, members))


def _items(session: BasketSession, values: list[Any]) -> tuple[Table, bool]:
    """The items `(value)` that a caller means, and whether there are all of them."""
    work, lines = session.work, session.data.lines
    is_id = not any(isinstance(value, str) for value in values)
    texts = pa.array(map(str, values), pa.string())
    typed = texts if lines.names else _typed(session, "items", lines.table, "item", values)
    known, words = encoding.searchable(work, session.data), lookup.words_of(work.local, typed)
    called = known.called(words, "id" if is_id else "name")
    known.refuse_shared(called, words)
    found = work.table(
        "features/galois/sets:items", codes=known.codes, called=work.to_engine(called)
    )
    return found, called.rows == words.rows


def _baskets(session: BasketSession, values: list[Any]) -> Table:
    """The baskets `(value)` that a caller means. A key of several columns is a tuple."""
    work, lines = session.work, session.data.lines
    table, columns = (
        (lines.keys.table, lines.keys.columns) if lines.keys else (lines.table, ("basket",))
    )
    keys = values if lines.keys else [(value,) for value in values]
    if not all(isinstance(key, tuple | list) and len(key) == len(columns) for key in keys):
        raise UsageError(
            f"Give each basket as a tuple of {len(columns)} values, as extent([]) does."
        )
    parts = {
        name: _typed(session, "baskets", table, name, [key[n] for key in keys])
        for n, name in enumerate(columns)
    }
    # What reaches the client as text, such as a UUID, must be cast back.
    casts = {
        name: lookup.unbounded(lookup.type_of(work, table, name))
        for name, part in parts.items()
        if pa.types.is_string(part.type)
    }
    found = work.table(
        "features/galois/baskets",
        keys=work.upload(pa.table({"place": pa.arange(0, len(keys)), **parts})),
        table=table,
        lines=lines.table,
        columns=columns,
        casts=casts,
    )
    for place in sorted(set(range(len(keys))) - set(work.read(found)["place"].to_pylist())):
        raise DataError(f"There is no basket {values[place]!r}. extent([]) lists the ids.")
    return found


def _typed(
    session: BasketSession, of: Of, table: Table, column: str, values: list[Any]
) -> pa.Array:
    """Cast by Arrow, which refuses to round: 1.5 must not find the item 2."""
    blank = session.work.render("features/galois/sets:blank", table=table, column=column)
    wanted = session.work.engine.fetch(blank)["value"].type
    try:
        if pa.types.is_decimal(wanted) and values:  # PostgreSQL's may have any scale
            return pa.array([None if v is None else Decimal(str(v)) for v in values])
        if pa.types.is_string(wanted):
            values = [v if isinstance(v, list | tuple | set | None) else str(v) for v in values]
        return pa.array(values).cast(wanted)
    except (pa.ArrowException, ArithmeticError, TypeError) as error:
        raise UsageError(f"The {of} are of type {wanted}; give values of it. {error}") from error


def _common(session: BasketSession, of: Of, values: Table, all_known: bool = True) -> Table:
    """The image of a table of items or of baskets."""
    arguments = {"lines": session.data.lines, "values": values, "all_known": all_known}
    return session.work.table("features/galois/image", side=COLUMNS[of], **arguments)


def _weight(session: BasketSession, image: Table) -> int:
    return int(session.work.row("features/galois/sets:weight", image=image)["weight"])


def _sorted(session: BasketSession, of: Of, image: Table) -> list[Any]:
    # Sorted here, so that the order is that of the values and not of a server's collation.
    work, keys = session.work, session.data.lines.keys
    if of == "items" or not keys:
        return list(work.read(image)["value"].sort().to_pylist())
    numbers = work.render("read/select", source=image, columns={"basket": "value"}, where=None)
    rows = work.fetch("read/with_keys", rows=f"({numbers})", keys=keys, columns=[])
    ascending = rows.sort_by([(name, "ascending") for name in keys.columns])
    return [tuple(row.values()) for row in ascending.to_pylist()]
