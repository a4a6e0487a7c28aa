"""`Baskets.rescore`: given rules, counted and measured in other baskets.

Contrasts and recommendations build on this folder's binding of rules to baskets.
"""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from sqlmine.errors import UsageError
from sqlmine.features.rescore.bound_rules import (
    BoundRules,
    bind_rules,
    group_column,
    has_ids,
    sides_of,
)
from sqlmine.features.rescore.saved_rules import check_groups, of_source_type, read_for, rules_table
from sqlmine.mine.counting import count_sets
from sqlmine.model import SIDES, Table, from_keywords
from sqlmine.output import Rules, Target
from sqlmine.pipeline import money
from sqlmine.pipeline.question import VALUES
from sqlmine.pipeline.taxonomy import Taxonomy
from sqlmine.rules.measures import COUNTS, MEASURES, USUAL, Scoring, score
from sqlmine.session import BasketSession, Loader


def rescore(
    loader: Loader,
    rules: object,
    keywords: Mapping[str, Any],
    taxonomy: Taxonomy | None,
    target: Target | None,
) -> Rules:
    """`keywords` has those of `Scoring`."""
    saved = rules_table(rules)
    check_groups(loader.source, saved)
    group = group_column(saved)
    if loader.source.group_by and not group and len(saved):
        raise UsageError("These rules belong to no group. Leave out group_by=, or mine with it.")
    measures = measures_in(saved) if keywords["measures"] is None else keywords["measures"]
    scoring = from_keywords(Scoring, keywords, measures=measures)
    with loader.session(scoring.settings, target) as session:
        session.add_inputs(read_for(rules))
        bound = bind_rules(session, sides_of(saved), taxonomy)
        session.notes += bound.notes
        return session.deliver(
            Rules,
            "features/rescore/rescored",
            of_source_type(saved, taxonomy, SIDES),
            shown=bound.shown,
            with_ids=has_ids(saved),
            scored=scored(session, bound, scoring),
            group=group and session.work.local.engine.quote(group),
            columns=scored_columns(session, scoring),
            order=scoring.by and scoring.order,
        )


def scored(session: BasketSession, bound: BoundRules, scoring: Scoring) -> Table:
    """A local subquery: `bound.rules` with the `scored_columns`, and their group's `baskets`."""
    work, local, baskets = session.work, session.work.local, bound.baskets
    sets = local.table("features/rescore/sets", rules=bound.rules)
    with work.phase("mine"):
        counts = count_sets(work, baskets.data, baskets.items, sets)
    rules = local.table("features/rescore/counted", rules=bound.rules, counts=counts)
    if session.source.value:
        rules = money.valued(work, baskets, rules, ("scope", *SIDES))
    items = session.data.catalogue.rows
    return score(
        local, rules, scoring, baskets="baskets", items=items, group="scope", groups=bound.groups
    )


def scored_columns(session: BasketSession, scoring: Scoring) -> tuple[str, ...]:
    return (*COUNTS, *USUAL, *scoring.columns, *(VALUES if session.source.value else ()))


def measures_in(rules: pa.Table) -> list[str]:
    return [name for name in rules.column_names if name in MEASURES]
