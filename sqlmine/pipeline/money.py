"""Adds to each row the value of its items, and of the whole baskets that hold them.

On request a rule also gets the value of its consequent, and its opportunity.
"""

from collections.abc import Sequence
from dataclasses import replace

from sqlmine.engines.workspace import Workspace
from sqlmine.mine import counting
from sqlmine.model import Table
from sqlmine.pipeline.prepare import PreparedBaskets, Rewritten
from sqlmine.pipeline.select import ResultQuery
from sqlmine.rules.measures import VALUES, Scoring


def with_values(prepared: PreparedBaskets, query: ResultQuery, scoring: Scoring) -> ResultQuery:
    local, rows = prepared.work.local, query.rows
    if not scoring.chooses_by_value:  # rows that are not listed need no value
        rows = local.subquery("pipeline/select:best", rows, query=query)
    rows = valued(prepared.work, prepared.baskets, rows, query.sides, scoring.value_columns)
    if conditions := scoring.value_conditions:
        rows = local.subquery("pipeline/select:passing", rows, rows=rows, conditions=conditions)
    return replace(query, rows=rows, columns=(*query.columns, *scoring.value_columns))


def valued(
    work: Workspace,
    baskets: Rewritten,
    rows: Table,
    sides: Sequence[str],
    columns: Sequence[str] = VALUES,
) -> Table:
    """Local `rows` with these `columns` of values, for the itemset that their `sides` make up."""
    local, items = work.local, baskets.items
    rows = local.table("pipeline/money:with_items", rows=rows, sides=sides)
    with work.phase("mine"):
        trie = counting.Trie.of(work, rows, items, column="all_items")
        known = {"labels": items.labels, "paths": baskets.paths}
        atoms = local.table("pipeline/money:atoms", sets=trie.sets, **known)
        id_atoms = local.table("pipeline/money:id_atoms", atoms=atoms, **known)
        members = local.table("pipeline/money:members", sets=trie.sets, id_atoms=id_atoms)
        packed = None
        if items.codes != baskets.source_codes:
            packed = counting.pack(work, baskets.data, items, trie, every_item=False)
        with work.phase("load"):
            worth = work.basket_table(
                "pipeline/money:worth",
                baskets=packed,
                lines=baskets.source.lines,
                codes=baskets.source_codes,
                atoms=work.to_engine(atoms),
            )
        holders = counting.holders(work, worth, trie, "atoms", "worths", "total")
        sums = work.local_table(
            "pipeline/money:sums", holders=holders, members=work.to_engine(members)
        )
    rows = local.table("pipeline/money:valued", rows=rows, sets=trie.sets, sums=sums)
    if set(columns) <= set(VALUES):
        return rows
    return local.table("pipeline/money:opportunities", rules=rows, id_atoms=id_atoms, sums=sums)
