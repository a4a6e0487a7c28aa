"""`Baskets.rescore`: existing rules, counted and measured in other baskets."""

from collections.abc import Mapping
from typing import Any

from sqlmine.errors import UsageError
from sqlmine.features.binding import BoundRules, bind_rules
from sqlmine.features.binding.saved_rules import SavedRules
from sqlmine.mine.counting import count_sets
from sqlmine.model import SIDES, Table, from_keywords
from sqlmine.output import Rules, Target
from sqlmine.pipeline import money
from sqlmine.pipeline.taxonomy import Taxonomy
from sqlmine.rules.measures import COUNTS, DEFAULT_MEASURES, MEASURES, RULE_VALUES, Scoring, score
from sqlmine.session import BasketSession, Loader


def rescore(
    loader: Loader,
    rules: object,
    keywords: Mapping[str, Any],
    taxonomy: Taxonomy | None,
    target: Target | None,
) -> Rules:
    """`keywords` has those of `Scoring`."""
    saved = SavedRules.of(rules, loader)
    if "median_days" in saved.rows.column_names:
        raise UsageError(
            "These rules are of next purchases, and rescore counts both sides within one basket. "
            "To check them on other customers, call next_purchase there."
        )
    saved.check_groups(loader.source)
    if loader.source.group_by and not saved.group and len(saved.rows):
        raise UsageError("These rules belong to no group. Leave out group_by=, or mine with it.")
    measures = keywords["measures"]
    if measures is None:
        measures = measures_in(saved, with_values=bool(loader.source.value))
    scoring = from_keywords(Scoring, keywords, measures=measures)
    scoring.check_value(loader.source.value)
    with loader.session(scoring.settings, target) as session:
        session.add_inputs(saved.inputs)
        bound = bind_rules(session, saved, taxonomy)
        session.notes += [*saved.notes, *bound.notes]
        return session.deliver(
            Rules,
            "features/rescore/rescored",
            saved.item_columns(taxonomy),
            original=bound.original,
            with_ids=saved.has_ids,
            scored=scored(session, bound, scoring),
            group=saved.group and session.work.local.engine.quote(saved.group),
            columns=scored_columns(session, scoring),
            order=(scoring.by or scoring.worst_first) and scoring.order,
        )


def scored(session: BasketSession, bound: BoundRules, scoring: Scoring) -> Table:
    """A local subquery: `bound.rules` with the `scored_columns`, and their group's `baskets`."""
    work, local, baskets = session.work, session.work.local, bound.baskets
    sets = bound.itemsets(local, *COUNTS, "baskets")
    with work.phase("mine"):
        counts = count_sets(work, baskets.data, baskets.items, sets)
    rules = local.table("features/rescore/counted", rules=bound.rules, counts=counts)
    if session.source.value:
        rules = money.valued(work, baskets, rules, ("group_ids", *SIDES), scoring.value_columns)
    items = session.data.catalogue.rows
    return score(
        local,
        rules,
        scoring,
        *scoring.value_conditions,
        baskets="baskets",
        items=items,
        group="group_ids",
        groups=bound.groups,
    )


def scored_columns(session: BasketSession, scoring: Scoring) -> tuple[str, ...]:
    values = scoring.value_columns if session.source.value else ()
    return (*COUNTS, *DEFAULT_MEASURES, *scoring.columns, *values)


def measures_in(saved: SavedRules, *, with_values: bool = True) -> list[str]:
    known = MEASURES + RULE_VALUES * with_values
    return [name for name in saved.rows.column_names if name in known]
