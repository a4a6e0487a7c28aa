"""Finds, in the database, the baskets that hold given itemsets.

The sets form a trie, rarest item first, and every basket walks down it in one statement. A basket
leaves a branch at the first item that it lacks, so the work follows the matches. Dense baskets
match so much that they are counted as bitmaps, which walk a block of baskets at a time.
"""

from dataclasses import dataclass, replace
from typing import Self

from sqlmine.encoding import Dataset, Dictionary
from sqlmine.errors import LimitError
from sqlmine.itemsets.bitmaps import Bitmaps
from sqlmine.model import Table
from sqlmine.workspace import Workspace

MAX_LENGTH = 300  # each item nests the statement deeper, and the engines have their limits
DENSE = 1 / 8  # the share of the trie's items in a mean basket, from which bitmaps pay


@dataclass(frozen=True)
class Matches:
    """`holders` is a subquery, not stored: give it an alias, and read it once in a statement."""

    sets: Table  # (set_id, items), each set once, in the local workspace
    holders: Table  # (set_id, basket, weight), beside the baskets; the weight is 1 if there is none


@dataclass(frozen=True)
class Trie:
    sets: Table  # (set_id, items), each set once, in the local workspace
    table: Table  # of counting/trie.sql, beside the baskets
    depth: int
    has_empty: bool

    @classmethod
    def of(cls, work: Workspace, sets: Table, items: Dictionary) -> Self:
        local = work.local
        numbered = local.table("counting/numbered", sets=sets)
        shape = local.row("counting/shape", sets=numbered)
        if shape["depth"] > MAX_LENGTH:
            raise LimitError(
                f"A set of {shape['depth']:,} items cannot be looked up in the baskets: the limit "
                f"is {MAX_LENGTH}. Give shorter sets or rules, or set max_length=."
            )
        trie = local.table(
            "counting/trie",
            sets=numbered,
            labels=items.labels,
            codes=items.codes.rows,
            depth=shape["depth"],
        )
        return cls(numbered, work.ship(trie), **shape)


def match_sets(
    work: Workspace, data: Dataset, items: Dictionary, sets: Table, *, every_item: bool = False
) -> Matches:
    """Each of the local `sets (items)`, lists of ascending ids, with each basket that holds it.

    With `every_item`, the holders' column `members` has all the codes of a basket.
    """
    trie = Trie.of(work, sets, items)
    return Matches(trie.sets, holders(work, pack(work, data, items, trie, every_item), trie))


def count_sets(work: Workspace, data: Dataset, items: Dictionary, sets: Table) -> Table:
    """Local `(items, count)`: each of the local `sets (items)` once, also where its count is 0."""
    trie = Trie.of(work, sets, items)
    baskets = pack(work, data, items, trie, every_item=False)
    with work.phase("load"):
        size = work.row("counting/density", baskets=baskets, trie=trie.table)
    if size["members"] <= DENSE * size["codes"] * baskets.rows:
        return _counted(work, trie, holders(work, baskets, trie))
    bitmaps = Bitmaps.of(work, baskets, data.lines.weighted, trie.table)
    select = work.render(
        "counting/holders_by_block",
        trie=trie.table,
        depth=trie.depth,
        columns=None,
        packed=bitmaps.table,
        words=bitmaps.words,
        codes=items.codes.rows,
    )
    return _counted(work, trie, replace(bitmaps.table, name=f"({select})"))


def pack(work: Workspace, data: Dataset, items: Dictionary, trie: Trie, every_item: bool) -> Table:
    """A row `(basket, members, weight)` for each basket that can hold a set of the trie."""
    with work.phase("load"):
        return work.basket_table(
            "counting/baskets",
            lines=data.lines.table,
            weighted=data.lines.weighted,
            codes=items.codes,
            trie=trie.table,
            every_item=every_item,
            every_basket=trie.has_empty,
        )


def holders(work: Workspace, baskets: Table, trie: Trie, *carried: str) -> Table:
    """The subquery of `Matches.holders`, with any other columns of the baskets."""
    select = work.render(
        "counting/walk", baskets=baskets, trie=trie.table, depth=trie.depth, carried=list(carried)
    )
    return replace(baskets, name=f"({select})")


def _counted(work: Workspace, trie: Trie, holders: Table) -> Table:
    counts = work.summarise("counting/counts", holders=holders)
    return work.local.table("counting/counted", sets=trie.sets, counts=counts)
