"""`sqlmine.recommend`: for each cart, the best items that rules offer and that it lacks."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import UsageError
from sqlmine.features.binding import BoundRules, bind_rules
from sqlmine.features.binding.carts import item_array, item_list, key_names, with_keys
from sqlmine.features.binding.saved_rules import SIDE_IDS, SavedRules, numbered
from sqlmine.mine.counting import match_sets
from sqlmine.model import SIDES, Table
from sqlmine.output import Result, Target
from sqlmine.pipeline.taxonomy import Taxonomy
from sqlmine.read import Source
from sqlmine.read.lookup import refuse_lookalikes, shared_name
from sqlmine.read.reading import listed
from sqlmine.rules.measures import LOW_IS_BEST
from sqlmine.session import Loader
from sqlmine.thresholds import check_choice, check_whole


class Recommendations(Result):
    noun = "recommendation"
    unit = "cart"


def recommend(
    rules: object,
    carts: object,
    k: int,
    by: str | None,
    taxonomy: Taxonomy | None,
    target: Target | None,
) -> Recommendations:
    """`carts` is a `Loader`, or the items of one cart."""
    check_whole("k", 0 if k is None else k)
    loader = carts if isinstance(carts, Loader) else None
    saved, unknown = _ranked(SavedRules.of(rules, loader), by), list[object]()
    if loader is None:
        cart, unknown = _cart(carts, saved)
        loader = Loader(Source([cart]))
        if saved.group:
            raise UsageError(
                f"The rules were mined for each {saved.group!r}, but a single cart has no group. "
                "Mine them without group_by=, and choose the cart's group with where=."
            )
    saved.check_groups(loader.source)
    columns = [name for name in saved.rows.column_names if name not in (saved.group, "rank")]
    taken = ["rank", "item", *columns, *(["item_id"] if saved.has_ids else [])]
    with loader.session({"k": k, "by": by}, target) as session:
        session.add_inputs(saved.inputs)
        session.notes += saved.notes
        local, bound = session.work.local, bind_rules(session, saved, taxonomy)
        offers, picks = pick(session.work, bound, k)
        if unknown:
            session.notes.append(f"No rule has an item that is spelt {listed(unknown, 10)}.")
        if not picks.rows:
            session.notes.append(
                "No rule has its antecedent in a cart and something new to offer. "
                "Check the items' spelling, or mine with lower thresholds."
            )
        return session.deliver(
            Recommendations,
            "features/recommend/recommended",
            saved.item_columns(taxonomy, ["item", *SIDES]),
            picks=with_keys(session, picks, "offer", "place"),
            offers=offers,
            vocabulary=bound.vocabulary,
            rules=local.upload(numbered(saved.rows, "sqlmine_position")),
            columns=[local.engine.quote(name) for name in columns],
            keys=key_names(session, taken) if loader is carts else {},
            with_ids=saved.has_ids,
        )


def pick(work: Workspace, bound: BoundRules, k: int) -> tuple[Table, Table]:
    """The local offers, and beside the carts their picks: `(basket, code, offer, place)`."""
    baskets, antecedents = bound.baskets, bound.itemsets(work.local, "antecedent_count")
    sets, holders = match_sets(work, baskets.data, baskets.items, antecedents, every_item=True)
    offers = work.local.table(
        "features/recommend/offers", rules=bound.rules, sets=sets, vocabulary=bound.vocabulary
    )
    sent, k = work.to_engine(offers), min(k, offers.rows)
    with work.phase("mine"):
        picks = work.table("features/recommend/picks", holders=holders, offers=sent, k=k)
    return offers, picks


def _ranked(saved: SavedRules, by: str | None) -> SavedRules:
    if by is None:
        return saved
    rows, numeric = saved.rows, (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)
    check_choice("by", by, [f.name for f in rows.schema if any(test(f.type) for test in numeric)])
    order = "ascending" if by in LOW_IS_BEST else "descending"
    return replace(saved, rows=rows.sort_by([(by, order)]))


def _cart(items: object, saved: SavedRules) -> tuple[list[object], list[object]]:
    """One cart, with the rules' ids in place of their names, and its texts that no rule has."""
    cart, sides = item_list("A cart", items), saved.rows.select(SIDES + SIDE_IDS * saved.has_ids)
    known = {str(item) for side in sides for item in pc.list_flatten(side).unique().to_pylist()}
    refuse_lookalikes(cart, known)
    unknown: list[object] = [item for item in cart if isinstance(item, str) and item not in known]
    if saved.has_ids:
        ids: dict[object, object] = {}
        for columns in zip(SIDES, SIDE_IDS, strict=True):
            pairs = pa.table([pc.list_flatten(saved.rows[c]) for c in columns], ["name", "id"])
            distinct = pairs.drop_null().group_by(["name", "id"]).aggregate([])
            ids |= {row["name"]: row["id"] for row in distinct.to_pylist()}
        for item in cart:
            shared = [name for name, id in ids.items() if name == f"{item} ({id})"]
            if shared and item not in ids:
                raise shared_name(item, sorted(shared, key=str))
        cart = [ids.get(item, item) for item in cart]
    return list(item_array("A cart", cart).to_pylist()), unknown
