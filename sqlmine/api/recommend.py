"""`sqlmine.recommend` and `Baskets.holding`: rules put to work on baskets."""

from collections.abc import Collection, Iterable, Mapping

import pyarrow as pa

from sqlmine.api.call import Call, Loader, Target
from sqlmine.api.given_rules import check_groups, lay, rules_table
from sqlmine.errors import UsageError
from sqlmine.itemsets.counting import match_sets
from sqlmine.model import Resources, Table
from sqlmine.questions import Taxonomy
from sqlmine.results import Result
from sqlmine.rules.given import SIDES, Given, group_column, numbered, sides_of
from sqlmine.rules.measures import LOW_IS_BEST
from sqlmine.sources import Source
from sqlmine.sources.reading import folded, is_expression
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
        baskets = Loader(Source([_items("A cart", carts).to_pylist()]), None, Resources(), None)
        if group := group_column(ranked):
            raise UsageError(
                f"The rules were mined for each {group!r}, but a single cart has no group. "
                "Mine them without group_by=, and choose the cart's group with where=."
            )
    check_groups(baskets, ranked)
    columns = [name for name in ranked.column_names if name != group_column(ranked)]
    with baskets._call({"k": k, "by": by}, Target.of(into, replace, append)) as call:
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
            ["item", *SIDES],
            picks=call.work.summarise("copy", table=picks) if local is not call.work else picks,
            offers=offers,
            rules=local.upload(numbered(ranked, "sqlmine_position")),
            columns=[local.backend.quote(name) for name in columns],
            keys=_keys(call, baskets, ["rank", "item", *columns]) if baskets is carts else [],
            grouped=bool(baskets.source.group_by),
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
    """The keys of the baskets that hold all of `items`, but not all of `lacking`."""
    held, wanted = _items("items", items), _items("lacking=", lacking)
    if both := set(held.to_pylist()) & set(wanted.to_pylist()):
        raise UsageError(f"{min(both)!r} cannot be both held and lacking. Name it once.")
    rule = pa.table(
        {
            side: pa.ListArray.from_arrays([0, len(values)], values)
            for side, values in zip(SIDES, (held, wanted), strict=True)
        }
    )
    tree = Taxonomy.of(taxonomy, parents, level)
    settings = {"items": held.to_pylist(), "lacking": wanted.to_pylist() or None}
    with self._call(settings, Target.of(into, replace, append)) as call:
        work, given = call.work, lay(call, self, rule, tree)
        call.notes.extend(given.notes)
        sets = work.local.table("recommend/conditions", rules=given.rules, whole=True)
        with work.phase("mine"):
            holders = match_sets(work, given.data, given.items, sets).holders
            found = work.summarise("recommend/holders", holders=holders)
        return call.deliver(
            Holders,
            "recommend/listed",
            [],
            baskets=found,
            keys=_keys(call, self, ["weight"]),
            grouped=bool(self.source.group_by),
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


def _items(what: str, items: object) -> pa.Array:
    many = "For many carts, use sqlmine.baskets(...)."
    # Iterating over a frame or a mapping would give its column names or keys.
    if isinstance(items, Mapping) or hasattr(type(items), "columns"):
        raise UsageError(f"{what} must be a list of items, not a {type(items).__name__}. {many}")
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise UsageError(f"{what} must be a list of items, as in ['tea'].")
    given = list(items)
    nested = UsageError(f"{what} must be a list of single items. {many}")
    if any(isinstance(item, Collection) and not isinstance(item, str | bytes) for item in given):
        raise nested
    try:
        values = pa.array(given)
    except (pa.ArrowException, OverflowError) as error:
        raise UsageError(f"{what} must be a list of items of one type: {error}") from error
    if pa.types.is_nested(values.type) or values.null_count:
        raise nested
    return values


def _keys(call: Call, baskets: Loader, taken: Collection[str]) -> list[str]:
    """The key's columns, quoted: named as in the source where that is a name, and free."""
    source, names = baskets.source, []
    used = set(map(folded, taken))
    parts = [(key, "basket") for key in source.keys or ["basket"]]
    if source.keys and source.group_by:
        parts.append((source.group_by, "group"))
    for text, plain in parts:
        name = plain if is_expression(text) else text
        while folded(name) in used:
            name += "_"
        used.add(folded(name))
        names.append(call.work.local.backend.quote(name))
    return names
