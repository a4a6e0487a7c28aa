"""`sqlmine.recommend` and `Baskets.holding`: rules put to work on baskets."""

from collections.abc import Collection, Iterable, Mapping

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError, UsageError
from sqlmine.features.rescore.bound_rules import (
    SIDE_IDS,
    BoundRules,
    bind_rules,
    group_column,
    has_ids,
    numbered,
    sides_of,
)
from sqlmine.features.rescore.saved_rules import (
    check_groups,
    of_source_type,
    read_for,
    rules_table,
)
from sqlmine.mine.counting import match_sets
from sqlmine.model import SIDES, Table
from sqlmine.output import Result, Target
from sqlmine.pipeline.taxonomy import Taxonomy
from sqlmine.read import Source
from sqlmine.read.lookup import shared_name
from sqlmine.read.reading import folded, listed
from sqlmine.rules.measures import LOW_IS_BEST
from sqlmine.session import BasketSession, Loader
from sqlmine.thresholds import check_choice, check_whole


class Recommendations(Result):
    noun = "recommendation"
    unit = "cart"


class Holders(Result):
    noun = "basket"


def recommend(
    rules: object,
    carts: object,
    k: int,
    by: str | None,
    taxonomy: Taxonomy | None,
    target: Target | None,
) -> Recommendations:
    """`carts` is a `Loader`, or the items of one cart."""
    check_k(k)
    ranked, loader = _ranked(rules_table(rules), by), carts
    if not isinstance(loader, Loader):
        loader = Loader(Source([_cart(carts, ranked)]))
        if group := group_column(ranked):
            raise UsageError(
                f"The rules were mined for each {group!r}, but a single cart has no group. "
                "Mine them without group_by=, and choose the cart's group with where=."
            )
    check_groups(loader.source, ranked)
    columns = [name for name in ranked.column_names if name != group_column(ranked)]
    taken = ["rank", "item", *columns, *(["item_id"] if has_ids(ranked) else [])]
    with loader.session({"k": k, "by": by}, target) as session:
        session.add_inputs(read_for(rules))
        local = session.work.local
        offers, picks = pick(session.work, bind_rules(session, sides_of(ranked), taxonomy), k)
        if not picks.rows:
            session.notes.append(
                "No rule has its antecedent in a cart and something new to offer. "
                "Check the items' spelling, or mine with lower thresholds."
            )
        return session.deliver(
            Recommendations,
            "features/recommend/recommended",
            of_source_type(ranked, taxonomy, ["item", *SIDES]),
            picks=_with_keys(session, picks, "offer", "place"),
            offers=offers,
            rules=local.upload(numbered(ranked, "sqlmine_position")),
            columns=[local.engine.quote(name) for name in columns],
            keys=_keys(session, taken) if loader is carts else {},
            with_ids=has_ids(ranked),
        )


def holding(
    loader: Loader, items: object, lacking: object, taxonomy: Taxonomy | None, target: Target | None
) -> Holders:
    held, unwanted = _items("items", items), _items("lacking=", lacking)
    if both := [item for item in held if item in unwanted]:
        raise UsageError(f"{both[0]!r} cannot be both held and lacking. Name it once.")
    # A rule from the held items to each unwanted one: a wanted basket meets none of them.
    values = _array("items and lacking=", held + unwanted)
    cases = [values[n : n + 1] for n in range(len(held), len(values))] or [values[:0]]
    sides = ([values[: len(held)]] * len(cases), cases)
    rules = pa.table(
        {
            name: pa.array(side, pa.list_(values.type))
            for name, side in zip(SIDES, sides, strict=True)
        }
    )
    settings = {"items": held, "lacking": unwanted or None}
    with loader.session(settings, target) as session:
        work, bound = session.work, bind_rules(session, rules, taxonomy, "name")
        if unknown := [item for item in values[len(held) :].to_pylist() if item in bound.absent]:
            raise DataError(
                f"No basket holds {listed(unknown, 5)}, so lacking= would leave out nobody. Give"
                " each item by its whole name or its id, not by a pattern, or leave it out."
            )
        session.notes.extend(bound.notes)
        sets = work.local.table("features/recommend/conditions", rules=bound.rules, whole=True)
        with work.phase("mine"):
            holders = match_sets(work, bound.baskets.data, bound.baskets.items, sets).holders
            found = work.table("features/recommend/holders", holders=holders)
        return session.deliver(
            Holders,
            "features/recommend/listed",
            [],
            baskets=_with_keys(session, found, "weight"),
            keys=_keys(session, ["weight"]),
            weighted=session.data.lines.weighted,
        )


def pick(work: Workspace, bound: BoundRules, k: int) -> tuple[Table, Table]:
    """The local offers, and beside the carts their picks: `(basket, code, offer, place)`."""
    local = work.local
    conditions = local.table("features/recommend/conditions", rules=bound.rules, whole=False)
    matches = match_sets(work, bound.baskets.data, bound.baskets.items, conditions, every_item=True)
    offers = local.table(
        "features/recommend/offers",
        rules=bound.rules,
        conditions=conditions,
        sets=matches.sets,
        vocabulary=bound.vocabulary,
    )
    numbers = work.to_engine(local.table("features/recommend/numbers", offers=offers))
    with work.phase("mine"):
        picks = work.table(
            "features/recommend/picks",
            holders=matches.holders,
            offers=numbers,
            k=min(k, offers.rows),
        )
    return offers, picks


def check_k(k: int | None) -> None:
    check_whole("k", 0 if k is None else k)


def _ranked(rules: pa.Table, by: str | None) -> pa.Table:
    if by is None:
        return rules
    numeric = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)
    check_choice("by", by, [f.name for f in rules.schema if any(test(f.type) for test in numeric)])
    return rules.sort_by([(by, "ascending" if by in LOW_IS_BEST else "descending")])


def _cart(items: object, rules: pa.Table) -> list[object]:
    """One cart, with the rules' ids in place of the names that they show."""
    cart = _items("A cart", items)
    if has_ids(rules):
        pairs = [
            pa.table([pc.list_flatten(rules[side]), pc.list_flatten(rules[ids])], ["name", "id"])
            for side, ids in zip(SIDES, SIDE_IDS, strict=True)
        ]
        known = [pair.drop_null().group_by(["name", "id"]).aggregate([]) for pair in pairs]
        ids = {row["name"]: row["id"] for pair in known for row in pair.to_pylist()}
        for item in cart:
            if item not in ids and (
                shared := [n for n, id in ids.items() if n == f"{item} ({id})"]
            ):
                raise shared_name(item, sorted(shared))
        cart = [ids.get(item, item) for item in cart]
    return list(_array("A cart", cart).to_pylist())


def _items(what: str, items: object) -> list[object]:
    many = "For many carts, use sqlmine.baskets(...)."
    # Iterating over a frame or a mapping would give its column names or keys.
    if isinstance(items, Mapping) or hasattr(type(items), "columns"):
        raise UsageError(f"{what} must be a list of items, not a {type(items).__name__}. {many}")
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise UsageError(f"{what} must be a list of items, as in ['tea'].")
    given = list(items)
    if any(isinstance(i, Collection | None) and not isinstance(i, str | bytes) for i in given):
        raise UsageError(f"{what} must be a list of single items. {many}")
    return given


def _array(what: str, items: list[object]) -> pa.Array:
    """Items in one type, which is text if names stand beside ids."""
    if not items or any(isinstance(item, str) for item in items):
        return pa.array(map(str, items), pa.string())
    try:
        return pa.array(items)
    except (pa.ArrowException, OverflowError) as error:
        raise UsageError(f"{what} must be a list of items of one type: {error}") from error


def _with_keys(session: BasketSession, rows: Table, *columns: str) -> Table:
    """Some columns of rows about baskets, local, and led by the key's own columns."""
    keys = session.data.lines.keys
    if not keys and session.work.local is session.work:
        return rows
    return session.work.local_table("read/with_keys", rows=rows, keys=keys, columns=columns)


def _keys(session: BasketSession, taken: Collection[str]) -> dict[str, str]:
    """A quoted name for each column of the key: as in the source where that is a name, and free."""
    source, keys, names = session.source, session.data.lines.keys, []
    used = set(map(folded, taken))
    parts = [(key, "basket") for key in source.keys or ["basket"]]
    if source.keys and source.group_by:
        parts.append((source.group_by, "group"))
    for text, plain in parts:
        name = plain if text in session.data.lines.computed else text
        while folded(name) in used:
            name += "_"
        used.add(folded(name))
        names.append(session.work.local.engine.quote(name))
    return dict(zip(keys.columns if keys else ["basket"], names, strict=True))
