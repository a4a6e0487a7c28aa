"""Finds, in the database, the baskets that hold given itemsets.

The sets form a trie, rarest item first, and every basket walks down it in one statement. A basket
leaves a branch at the first item that it lacks, so the work follows the matches.
"""

from dataclasses import dataclass

from sqlmine.encoding import Dataset, Dictionary
from sqlmine.model import Table
from sqlmine.workspace import Workspace


@dataclass(frozen=True)
class Matches:
    """`holders` is a subquery, not stored: give it an alias, and read it once in a statement."""

    sets: Table  # (set_id, items), each set once, in the local workspace
    holders: Table  # (set_id, basket, weight), beside the baskets; the weight is 1 if there is none


def match_sets(work: Workspace, data: Dataset, items: Dictionary, sets: Table) -> Matches:
    """Each of the local `sets (items)`, lists of ascending ids, with each basket that holds it."""
    numbered = work.local.table("counting/numbered", sets=sets)
    shape = work.local.row("counting/shape", sets=numbered)
    trie = work.ship(
        work.local.table("counting/trie", sets=numbered, labels=items.labels, depth=shape["depth"])
    )
    with work.phase("load"):
        baskets = work.basket_table(
            "counting/baskets",
            lines=data.lines.table,
            weighted=data.lines.weighted,
            codes=items.codes,
            trie=trie,
            every_basket=shape["has_empty"],
        )
    walk = work.render("counting/walk", baskets=baskets, trie=trie, depth=shape["depth"])
    return Matches(numbered, Table(f"({walk})", baskets.rows, holds_baskets=True))


def count_sets(work: Workspace, data: Dataset, items: Dictionary, sets: Table) -> Table:
    """Local `(items, count)`: each of the local `sets (items)` once, also where its count is 0."""
    matches = match_sets(work, data, items, sets)
    counts = work.summarise("counting/counts", holders=matches.holders)
    return work.local.table("counting/counted", sets=matches.sets, counts=counts)
