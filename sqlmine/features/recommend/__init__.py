"""`sqlmine.recommend`: for each cart, the best items that rules offer and that it lacks."""

import time
from dataclasses import replace

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import UsageError
from sqlmine.features.binding import BoundRules, bind_rules
from sqlmine.features.binding.carts import key_names, with_keys
from sqlmine.features.binding.saved_rules import SavedRules, numbered
from sqlmine.features.recommend import one_cart
from sqlmine.mine.counting import match_sets
from sqlmine.model import SIDES, Run, Table
from sqlmine.output import Result, ResultOrigin, Target
from sqlmine.pipeline.taxonomy import Taxonomy
from sqlmine.read import Source
from sqlmine.read.reading import listed
from sqlmine.rules.measures import LOW_IS_BEST
from sqlmine.session import Loader
from sqlmine.thresholds import check_choice, check_whole

NO_PICKS = (
    "No rule has its antecedent in a cart and something new to offer. "
    "Check the items' spelling, or mine with lower thresholds."
)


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
    started, settings = time.perf_counter(), {"k": k, "by": by}
    loader = carts if isinstance(carts, Loader) else None
    saved = best_first(SavedRules.of(rules, loader), by)
    notes = saved.notes
    if loader is None:
        cart, unknown = one_cart.cart_of(carts, saved)
        if unknown:
            notes += (f"No rule has an item that is spelt {listed(unknown, 10)}.",)
        if saved.group:
            raise UsageError(
                f"The rules were mined for each {saved.group!r}, but a single cart has no group. "
                "Mine them without group_by=, and choose the cart's group with where=."
            )
        if not (taxonomy or target) and one_cart.is_plain(cart, saved):
            rows = one_cart.picks(saved, cart, k)
            notes += () if len(rows) else (NO_PICKS,)
            run = Run(1, 0, time.perf_counter() - started, (), settings, notes=notes)
            return Recommendations(rows, run, ResultOrigin(inputs=saved.inputs))
        loader = Loader(Source([cart.to_pylist()]))
    saved.check_groups(loader.source)
    columns = [name for name in saved.rows.column_names if name != saved.group]
    taken = ["rank", "item", *columns, *(["item_id"] if saved.has_ids else [])]
    with loader.session(settings, target) as session:
        session.add_inputs(saved.inputs)
        local, bound = session.work.local, bind_rules(session, saved, taxonomy)
        offers, picks = pick(session.work, bound, k)
        session.notes += notes if picks.rows else (*notes, NO_PICKS)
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


def match_offers(work: Workspace, bound: BoundRules) -> tuple[Table, Table]:
    """The local offers of each antecedent, and beside the carts its holders."""
    baskets, antecedents = bound.baskets, bound.itemsets(work.local, "antecedent_count")
    sets, holders = match_sets(work, baskets.data, baskets.items, antecedents, every_item=True)
    offers = work.local.table(
        "features/recommend/offers", rules=bound.rules, sets=sets, vocabulary=bound.vocabulary
    )
    return offers, holders


def pick(work: Workspace, bound: BoundRules, k: int) -> tuple[Table, Table]:
    """The local offers, and beside the carts their picks: `(basket, code, offer, place)`."""
    offers, holders = match_offers(work, bound)
    sent, k = work.to_engine(offers), min(k, offers.rows)
    with work.phase("mine"):
        picks = work.table("features/recommend/picks", holders=holders, offers=sent, k=k)
    return offers, picks


def best_first(saved: SavedRules, by: str | None = None) -> SavedRules:
    """The rules in the order in which they make their offers."""
    rows, numeric = saved.rows, (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)
    if "rank" in rows.column_names:  # with per=, their own order is that of one side's items
        rows, by = rows.drop_columns("rank"), by or saved.ranked_by
    if by is not None:
        names = [f.name for f in rows.schema if any(test(f.type) for test in numeric)]
        check_choice("by", by, names)
        rows = rows.sort_by([(by, "ascending" if by in LOW_IS_BEST else "descending")])
    return replace(saved, rows=rows)
