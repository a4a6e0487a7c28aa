"""`sqlmine.recommend` and `Baskets.holding`: rules put to work on baskets."""

from collections.abc import Collection, Iterable, Mapping

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.api.call import Call, Loader, Target
from sqlmine.api.given_rules import check_groups, lay, of_source_type, read_for, rules_table
from sqlmine.errors import DataError, UsageError
from sqlmine.itemsets.counting import match_sets
from sqlmine.model import Resources, Table
from sqlmine.questions import Taxonomy
from sqlmine.results import Result
from sqlmine.rules.given import SIDE_IDS, SIDES, Given, group_column, has_ids, numbered, sides_of
from sqlmine.rules.measures import LOW_IS_BEST
from sqlmine.sources import Source
from sqlmine.sources.lookup import shared_name
from sqlmine.sources.reading import folded, listed
from sqlmine.thresholds import check_choice, check_whole
from sqlmine.workspace import Workspace


class Recommendations(Result):
    noun = "recommendation"
    unit = "cart"


class Holders(Result):
    noun = "basket"


def recommend(
    rules: object,
    carts: object,
    *,
    k: int = 5,
    by: str | None = None,
    taxonomy: object = None,
    parents: object = None,
    level: object = None,
    into: str | None = None,
    replace: bool = False,
    append: bool = False,
) -> Recommendations:
    """For each cart, the best `k` items that it lacks, each with the rule that explains it.

    `carts` is `sqlmine.baskets(...)`, or the items of one cart. An earlier rule beats a later
    one, unless `by` names a column of the rules to rank them on.
    """
    check_k(k)
    ranked, tree = _ranked(rules_table(rules), by), Taxonomy.of(taxonomy, parents, level)
    baskets = carts
    if not isinstance(baskets, Loader):
        baskets = Loader(Source([_cart(carts, ranked)]), None, Resources(), None)
        if group := group_column(ranked):
            raise UsageError(
                f"The rules were mined for each {group!r}, but a single cart has no group. "
                "Mine them without group_by=, and choose the cart's group with where=."
            )
    check_groups(baskets, ranked)
    columns = [name for name in ranked.column_names if name != group_column(ranked)]
    taken = ["rank", "item", *columns, *(["item_id"] if has_ids(ranked) else [])]
    with baskets._call({"k": k, "by": by}, Target.of(into, replace, append)) as call:
        call.inputs += read_for(rules)
        local = call.work.local
        offers, picks = pick(call.work, lay(call, baskets, sides_of(ranked), tree), k)
        if not picks.rows:
            call.notes.append(
                "No rule has its antecedent in a cart and something new to offer. "
                "Check the items' spelling, or mine with lower thresholds."
            )
        return call.deliver(
            Recommendations,
            "recommend/recommended",
            of_source_type(ranked, tree, ["item", *SIDES]),
            picks=_with_keys(call, picks, "offer", "place"),
            offers=offers,
            rules=local.upload(numbered(ranked, "sqlmine_position")),
            columns=[local.backend.quote(name) for name in columns],
            keys=_keys(call, baskets, taken) if baskets is carts else {},
            with_ids=has_ids(ranked),
        )


def holding(
    self: Loader,
    items: Iterable[object],
    *,
    lacking: Iterable[object] = (),
    taxonomy: object = None,
    parents: object = None,
    level: object = None,
    into: str | None = None,
    replace: bool = False,
    append: bool = False,
) -> Holders:
    """The keys of the baskets that hold all of `items`, and none of `lacking`."""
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
    tree = Taxonomy.of(taxonomy, parents, level)
    settings = {"items": held, "lacking": unwanted or None}
    with self._call(settings, Target.of(into, replace, append)) as call:
        work, given = call.work, lay(call, self, rules, tree, "name")
        if unknown := [item for item in values[len(held) :].to_pylist() if item in given.absent]:
            raise DataError(
                f"No basket holds {listed(unknown, 5)}, so lacking= would leave out nobody. Give"
                " each item by its whole name or its id, not by a pattern, or leave it out."
            )
        call.notes.extend(given.notes)
        sets = work.local.table("recommend/conditions", rules=given.rules, whole=True)
        with work.phase("mine"):
            holders = match_sets(work, given.data, given.items, sets).holders
            found = work.table("recommend/holders", holders=holders)
        return call.deliver(
            Holders,
            "recommend/listed",
            [],
            baskets=_with_keys(call, found, "weight"),
            keys=_keys(call, self, ["weight"]),
            weighted=call.data.lines.weighted,
        )


def pick(work: Workspace, given: Given, k: int) -> tuple[Table, Table]:
    """The local offers, and beside the carts their picks: `(basket, code, offer, place)`."""
    local = work.local
    conditions = local.table("recommend/conditions", rules=given.rules, whole=False)
    matches = match_sets(work, given.data, given.items, conditions, every_item=True)
    offers = local.table(
        "recommend/offers",
        rules=given.rules,
        conditions=conditions,
        sets=matches.sets,
        vocabulary=given.vocabulary,
    )
    numbers = work.ship(local.table("recommend/numbers", offers=offers))
    with work.phase("mine"):
        picks = work.table(
            "recommend/picks", holders=matches.holders, offers=numbers, k=min(k, offers.rows)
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


def _with_keys(call: Call, rows: Table, *columns: str) -> Table:
    """Some columns of rows about baskets, local, and led by the key's own columns."""
    keys = call.data.lines.keys
    if not keys and call.work.local is call.work:
        return rows
    return call.work.summarise("sources/with_keys", rows=rows, keys=keys, columns=columns)


def _keys(call: Call, baskets: Loader, taken: Collection[str]) -> dict[str, str]:
    """A quoted name for each column of the key: as in the source where that is a name, and free."""
    source, keys, names = baskets.source, call.data.lines.keys, []
    used = set(map(folded, taken))
    parts = [(key, "basket") for key in source.keys or ["basket"]]
    if source.keys and source.group_by:
        parts.append((source.group_by, "group"))
    for text, plain in parts:
        name = plain if text in call.data.lines.computed else text
        while folded(name) in used:
            name += "_"
        used.add(folded(name))
        names.append(call.work.local.backend.quote(name))
    return dict(zip(keys.columns if keys else ["basket"], names, strict=True))
