"""Finds, in the database, the baskets that hold given itemsets.

The sets form a trie, rarest item first, and every basket walks down it in one statement. A basket
leaves a branch at the first item that it lacks, so the work follows the matches. Dense baskets
match so much that they are counted as bitmaps, which walk a block of baskets at a time.
"""

from dataclasses import dataclass
from typing import Self

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import LimitError
from sqlmine.mine.bitmaps import Bitmaps
from sqlmine.mine.encoding import Dataset, Dictionary
from sqlmine.model import Table

MAX_LENGTH = 300  # each item nests the statement deeper, and the engines have their limits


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
    def of(cls, work: Workspace, sets: Table, items: Dictionary, column: str = "items") -> Self:
        local = work.local
        numbered = local.table("mine/counting/sets:numbered", sets=sets, column=column)
        shape = local.row("mine/counting/sets:shape", sets=numbered)
        if shape["depth"] > MAX_LENGTH:
            raise LimitError(
                f"A set of {shape['depth']:,} items cannot be looked up in the baskets: the limit "
                f"is {MAX_LENGTH}. Give shorter sets or rules, or set max_length=."
            )
        trie = local.table(
            "mine/counting/trie",
            sets=numbered,
            labels=items.labels,
            codes=items.codes.rows,
            depth=shape["depth"],
        )
        return cls(numbered, work.to_engine(trie), **shape)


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
        size = work.row("mine/counting/sets:density", baskets=baskets, trie=trie.table)
    if size["members"] <= work.tuning.dense_share * size["codes"] * baskets.rows:
        return _counted(work, trie, holders(work, baskets, trie))
    bitmaps = Bitmaps.of(work, baskets, data.lines.weighted, trie.table)
    by_block = work.subquery(
        "mine/counting/holders_by_block",
        bitmaps.table,
        trie=trie.table,
        depth=trie.depth,
        columns=None,
        packed=bitmaps.table,
        words=bitmaps.words,
        codes=items.codes.rows,
    )
    return _counted(work, trie, by_block)


def pack(work: Workspace, data: Dataset, items: Dictionary, trie: Trie, every_item: bool) -> Table:
    """A row `(basket, members, weight)` for each basket that can hold a set of the trie."""
    with work.phase("load"):
        return work.basket_table(
            "mine/counting/baskets",
            lines=data.lines.table,
            weighted=data.lines.weighted,
            codes=items.codes,
            trie=trie.table,
            every_item=every_item,
            every_basket=trie.has_empty,
        )


def holders(work: Workspace, baskets: Table, trie: Trie, *carried: str) -> Table:
    """The subquery of `Matches.holders`, with any other columns of the baskets."""
    return work.subquery(
        "mine/counting/walk",
        baskets,
        baskets=baskets,
        trie=trie.table,
        depth=trie.depth,
        carried=list(carried),
    )


def _counted(work: Workspace, trie: Trie, holders: Table) -> Table:
    counts = work.local_table("mine/counting/sets:counts", holders=holders)
    return work.local.table("mine/counting/sets:counted", sets=trie.sets, counts=counts)
