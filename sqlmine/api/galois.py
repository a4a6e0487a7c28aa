"""The Galois connection between items and baskets, for questions about one set at a time.

`of="baskets"` swaps the two roles: the arguments are then sets of basket ids.
"""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any, Literal

import pyarrow as pa

from sqlmine import encoding
from sqlmine.api.call import Call, Loader
from sqlmine.errors import DataError, UsageError
from sqlmine.itemsets import fast
from sqlmine.itemsets.search import Search
from sqlmine.model import Table
from sqlmine.results import Itemsets, Result
from sqlmine.thresholds import MAX_RESULTS, Support, check_choice, check_whole

Of = Literal["items", "baskets"]
Values = Iterable[Any]

COLUMNS = {"items": "item", "baskets": "basket"}


class Cooccurrence(Result):
    noun = "entry"


def extent(self: Loader, items: Values) -> list[Any]:
    """The ids of the baskets that hold all these items, ascending."""
    with self._call({}) as call:
        return _listed(call, _image(call, "items", items))


def intent(self: Loader, baskets: Values) -> list[Any]:
    """The items that all these baskets hold, ascending."""
    with self._call({}) as call:
        return _listed(call, _image(call, "baskets", baskets))


def closure(self: Loader, items: Values, *, of: Of = "items") -> list[Any]:
    """The items common to the baskets that hold these: every item, if no basket does."""
    with self._call({}) as call:
        image = _image(call, of, items)
        return _listed(call, _polar(call, "baskets" if of == "items" else "items", image))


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
            k=k,
        )


def _overlap(self: Loader, one: Values, other: Values, of: Of) -> dict[str, int]:
    with self._call({}) as call:
        images = {"one": _image(call, of, one), "other": _image(call, of, other)}
        return call.work.row("galois/overlap", **images)


def _image(call: Call, of: Of, values: Values) -> Table:
    """The extent of a caller's items, or the intent of a caller's baskets."""
    check_choice("of", of, COLUMNS)
    work, lines = call.work, call.data.lines.table
    blank = work.render("galois/no_values", lines=lines, side=COLUMNS[of])
    typed = _typed(of, values, work.backend.fetch(blank)["value"].type)
    given = work.table(
        "galois/given",
        values=work.upload(pa.table({"value": typed})),
        type=work.backend.columns(blank)["value"],
    )
    if of == "baskets":
        strangers = work.fetch("galois/strangers", given=given, lines=lines)["value"]
        if len(strangers):
            raise DataError(
                f"There is no basket {strangers[0].as_py()!r}. extent([]) lists the ids."
            )
    return _polar(call, of, given)


def _typed(of: Of, values: Values, wanted: pa.DataType) -> pa.Array:
    """Cast by Arrow, which refuses to round: 1.5 must not find the item 2."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise UsageError(f"Give the {of} as a list, such as [{values!r}].")
    listed = list(values)
    if any(value is None for value in listed):
        raise UsageError(f"None cannot be one of the {of}. Leave it out.")
    try:
        return pa.array(map(str, listed) if pa.types.is_string(wanted) else listed).cast(wanted)
    except (pa.ArrowException, OverflowError) as error:
        raise UsageError(f"The {of} are of type {wanted}; give values of it. {error}") from error


def _polar(call: Call, of: Of, given: Table) -> Table:
    lines = call.data.lines
    return call.work.table(
        "galois/polar", lines=lines.table, weighted=lines.weighted, side=COLUMNS[of], given=given
    )


def _weight(call: Call, image: Table) -> int:
    return int(call.work.row("galois/weight", image=image)["weight"])


def _listed(call: Call, image: Table) -> list[Any]:
    # Sorted here, so that the order is that of the values and not of a server's collation.
    return list(call.work.fetch("copy", table=image)["value"].sort().to_pylist())
