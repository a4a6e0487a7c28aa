"""Adds to each row the value of its items, and of the whole baskets that hold them."""

from collections.abc import Sequence
from dataclasses import replace

from sqlmine.engines.workspace import Workspace
from sqlmine.mine import counting
from sqlmine.model import Table
from sqlmine.pipeline.prepare import PreparedBaskets, Rewritten
from sqlmine.pipeline.question import VALUES
from sqlmine.pipeline.select import ResultQuery


def with_values(prepared: PreparedBaskets, query: ResultQuery, by: str | None) -> ResultQuery:
    work, rows = prepared.work, query.rows
    if query.top and by not in VALUES:  # rows outside the top need no value
        rows = work.local.subquery("pipeline/select:ranked", rows, query=query)
    rows = valued(work, prepared.baskets, rows, query.sides)
    return replace(query, rows=rows, columns=(*query.columns, *VALUES))


def valued(work: Workspace, baskets: Rewritten, rows: Table, sides: Sequence[str]) -> Table:
    """Local `rows` with the `VALUES` of the itemset that their `sides` make up."""
    local, items = work.local, baskets.items
    rows = local.table("pipeline/money:with_items", rows=rows, sides=sides)
    with work.phase("mine"):
        trie = counting.Trie.of(work, rows, items, column="all_items")
        known = {"sets": trie.sets, "labels": items.labels, "paths": baskets.paths}
        atoms = local.table("pipeline/money:atoms", **known)
        members = local.table("pipeline/money:members", atoms=atoms, **known)
        with work.phase("load"):
            worth = work.basket_table(
                "pipeline/money:worth",
                baskets=counting.pack(work, baskets.data, items, trie, every_item=False),
                lines=baskets.source.lines,
                codes=baskets.source_codes,
                atoms=work.to_engine(atoms),
            )
        holders = counting.holders(work, worth, trie, "atoms", "worths", "total")
        sums = work.local_table(
            "pipeline/money:sums", holders=holders, members=work.to_engine(members)
        )
    return local.table("pipeline/money:valued", rows=rows, sets=trie.sets, sums=sums)
