"""The Galois connection between items and baskets, for questions about one set at a time.

`of="baskets"` swaps the two roles: the arguments are then sets of basket ids.
"""

from collections.abc import Iterable
from dataclasses import asdict, replace
from decimal import Decimal
from typing import Any, Literal

import pyarrow as pa

from sqlmine import encoding
from sqlmine.api.call import Call, Loader
from sqlmine.errors import DataError, UsageError
from sqlmine.itemsets import fast
from sqlmine.itemsets.search import Search
from sqlmine.model import Table
from sqlmine.questions.listing import source_ids
from sqlmine.results import Itemsets, Result
from sqlmine.sources import lookup
from sqlmine.thresholds import MAX_RESULTS, Support, check_choice, check_whole

Of = Literal["items", "baskets"]
Values = Iterable[Any]

COLUMNS = {"items": "item", "baskets": "basket"}


class Cooccurrence(Result):
    noun = "entry"


def extent(self: Loader, items: Values) -> list[Any]:
    """The ids of the baskets that hold all these items, ascending."""
    with self._call({}) as call:
        return _listed(call, "baskets", _image(call, "items", items))


def intent(self: Loader, baskets: Values) -> list[Any]:
    """The items that all these baskets hold, ascending."""
    with self._call({}) as call:
        return _listed(call, "items", _image(call, "baskets", baskets))


def closure(self: Loader, items: Values, *, of: Of = "items") -> list[Any]:
    """The items common to the baskets that hold these: every item, if no basket does."""
    with self._call({}) as call:
        image = _image(call, of, items)
        return _listed(call, of, _polar(call, "baskets" if of == "items" else "items", image))


def count(self: Loader, items: Values, *, of: Of = "items") -> int:
    """How many baskets hold all these items."""
    with self._call({}) as call:
        return _weight(call, _image(call, of, items))


def distance(self: Loader, one: Values, other: Values, *, of: Of = "items") -> int:
    """How many baskets hold exactly one of two itemsets."""
    return _overlap(self, one, other, of)["distance"]


def proximity(self: Loader, one: Values, other: Values, *, of: Of = "items") -> int:
    """How many baskets hold both of two itemsets."""
    return _overlap(self, one, other, of)["proximity"]


def extended_closures(
    self: Loader,
    items: Values,
    ell: int = 1,
    *,
    min_support: float | None = None,
    min_count: int | None = None,
    max_results: int = MAX_RESULTS,
) -> Itemsets:
    """The frequent sets made by adding exactly `ell` new items to the closure of these."""
    support = Support(min_support, min_count)
    check_whole("ell", ell, least=0)
    check_whole("max_results", max_results)
    with self._call({**asdict(support), "ell": ell}) as call:
        work, lines = call.work, call.data.lines
        call.min_count = support.count(call.data.baskets)
        holders = _image(call, "items", items)
        common = _polar(call, "baskets", holders)
        mined = {}
        if ell:
            rest = work.basket_table(
                "galois/beyond",
                lines=lines.table,
                weighted=lines.weighted,
                extent=holders,
                closure=common,
            )
            search = Search("frequent", call.min_count, ell, max_results)
            found = fast.mine(work, encoding.load(work, replace(lines, table=rest)), search)
            mined = {"sets": found.sets, "labels": found.labels}
        return call.deliver(
            Itemsets,
            "galois/extended_closures",
            ["items"],
            closure=work.summarise("copy", table=common),
            count=_weight(call, holders),
            ell=ell,
            min_count=call.min_count,
            baskets=call.data.baskets,
            names=lines.names and lines.names.labels,
            **mined,
        )


def cooccurrence(
    self: Loader,
    k: int = 1,
    *,
    min_support: float | None = None,
    min_count: int = 1,
    max_results: int = MAX_RESULTS,
) -> Cooccurrence:
    """The k-matrix as `(items, item, count)`: how many baskets hold a set of k items and an item.

    Entries of 0 are left out, as are those below a threshold.
    """
    support = Support(min_support, min_count)
    check_whole("k", k, least=0)
    check_whole("max_results", max_results)
    with self._call({**asdict(support), "k": k}) as call:
        call.min_count = support.count(call.data.baskets)
        search = Search("frequent", call.min_count, k + 1, max_results)
        found = fast.mine(call.work, call.data, search)
        return call.deliver(
            Cooccurrence,
            "galois/cooccurrence",
            ["items", "item"],
            sets=found.sets,
            labels=found.labels,
            ids=source_ids(call.work.local, found.labels, call.data.lines.names),
            k=k,
        )


def _overlap(self: Loader, one: Values, other: Values, of: Of) -> dict[str, int]:
    with self._call({}) as call:
        images = {"one": _image(call, of, one), "other": _image(call, of, other)}
        return call.work.row("galois/overlap", **images)


def _image(call: Call, of: Of, values: Values) -> Table:
    """The extent of a caller's items, or the intent of a caller's baskets."""
    check_choice("of", of, COLUMNS)
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise UsageError(f"Give the {of} as a list, such as [{values!r}].")
    given = list(values)
    if any(value is None for value in given):
        raise UsageError(f"None cannot be one of the {of}. Leave it out.")
    if of == "baskets":
        return _polar(call, of, _baskets(call, given))
    found, all_known = _items(call, given)
    return _polar(call, of, found, possible=all_known)


def _items(call: Call, values: list[Any]) -> tuple[Table, bool]:
    """The items `(value)` that a caller means, and whether there are all of them."""
    work, lines = call.work, call.data.lines
    is_id = not any(isinstance(value, str) for value in values)
    texts = pa.array(map(str, values), pa.string())
    typed = texts if lines.names else _typed(call, "items", lines.table, "item", values)
    items, words = encoding.encode(work, call.data, 1), lookup.words_of(work.local, typed)
    known = lookup.Items(work, items.codes, items.labels, lines.names, lines.cells)
    called = known.called(words, "id" if is_id else "name")
    known.refuse_shared(called, words)
    found = work.table("galois/items", codes=items.codes, called=work.ship(called))
    return found, called.rows == words.rows


def _baskets(call: Call, values: list[Any]) -> Table:
    """The baskets `(value)` that a caller means. A key of several columns is a tuple."""
    work, lines = call.work, call.data.lines
    table, columns = (
        (lines.keys.table, lines.keys.columns) if lines.keys else (lines.table, ("basket",))
    )
    keys = values if lines.keys else [(value,) for value in values]
    if not all(isinstance(key, tuple | list) and len(key) == len(columns) for key in keys):
        raise UsageError(
            f"Give each basket as a tuple of {len(columns)} values, as extent([]) does."
        )
    parts = {
        name: _typed(call, "baskets", table, name, [key[n] for key in keys])
        for n, name in enumerate(columns)
    }
    # What reaches the client as text, such as a UUID, must be cast back.
    casts = {
        name: lookup.unbounded(lookup.type_of(work, table, name))
        for name, part in parts.items()
        if pa.types.is_string(part.type)
    }
    found = work.table(
        "galois/baskets",
        given=work.upload(pa.table({"place": pa.arange(0, len(keys)), **parts})),
        table=table,
        lines=lines.table,
        columns=columns,
        casts=casts,
    )
    places = set(work.fetch("galois/places", found=found)["place"].to_pylist())
    for place in sorted(set(range(len(keys))) - places):
        raise DataError(f"There is no basket {values[place]!r}. extent([]) lists the ids.")
    return work.table("galois/given", found=found)


def _typed(call: Call, of: Of, table: Table, column: str, values: list[Any]) -> pa.Array:
    """Cast by Arrow, which refuses to round: 1.5 must not find the item 2."""
    blank = call.work.render("galois/no_values", lines=table, side=column)
    wanted = call.work.backend.fetch(blank)["value"].type
    try:
        if pa.types.is_decimal(wanted) and values:  # PostgreSQL's may have any scale
            return pa.array([None if v is None else Decimal(str(v)) for v in values])
        if pa.types.is_string(wanted):
            values = [None if value is None else str(value) for value in values]
        return pa.array(values).cast(wanted)
    except (pa.ArrowException, ArithmeticError, TypeError) as error:
        raise UsageError(f"The {of} are of type {wanted}; give values of it. {error}") from error


def _polar(call: Call, of: Of, given: Table, *, possible: bool = True) -> Table:
    lines = call.data.lines
    return call.work.table(
        "galois/polar",
        lines=lines.table,
        weighted=lines.weighted,
        side=COLUMNS[of],
        given=given,
        possible=possible,
    )


def _weight(call: Call, image: Table) -> int:
    return int(call.work.row("galois/weight", image=image)["weight"])


def _listed(call: Call, of: Of, image: Table) -> list[Any]:
    # Sorted here, so that the order is that of the values and not of a server's collation.
    work, keys = call.work, call.data.lines.keys
    if of == "items" or not keys:
        return list(work.fetch("copy", table=image)["value"].sort().to_pylist())
    numbers = work.render("sources/select", source=image, columns={"basket": "value"}, where=None)
    rows = work.fetch("sources/with_keys", rows=f"({numbers})", keys=keys, columns=[])
    ascending = rows.sort_by([(name, "ascending") for name in keys.columns])
    return [tuple(row.values()) for row in ascending.to_pylist()]
