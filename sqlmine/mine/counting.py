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
            "mine/counting/trie", sets=numbered, labels=items.labels, depth=shape["depth"]
        )
        return cls(numbered, work.to_engine(trie), **shape)


def match_sets(
    work: Workspace, data: Dataset, items: Dictionary, sets: Table, *, every_item: bool = False
) -> tuple[Table, Table]:
    """The local `sets (items)`, lists of ascending ids, as `Trie.sets`; and their `holders`.

    With `every_item`, the holders' column `members` has all the codes of a basket.
    """
    trie = Trie.of(work, sets, items)
    return trie.sets, holders(work, pack(work, data, items, trie, every_item), trie)


def count_sets(
    work: Workspace, data: Dataset, items: Dictionary, sets: Table, column: str = "items"
) -> Table:
    """Local `(items, count)`: each itemset of a local column once, also where its count is 0."""
    trie = Trie.of(work, sets, items, column)
    holders = counted_holders(work, data, items, trie)
    counts = work.local_table("mine/counting/sets:counts", holders=holders)
    return work.local.table("mine/counting/sets:counted", sets=trie.sets, counts=counts)


def counted_holders(
    work: Workspace, data: Dataset, items: Dictionary, trie: Trie, by: str | None = None
) -> Table:
    """A subquery `(set_id, weight)` whose weights add up to each set's count.

    It keeps the baskets apart `by` a column of the lines, which is the same within a basket.
    """
    baskets = pack(work, data, items, trie, every_item=False, by=by)
    with work.phase("load"):
        size = work.row("mine/counting/sets:density", baskets=baskets, trie=trie.table)
    if size["members"] <= work.tuning.dense_share * size["codes"] * baskets.rows:
        return holders(work, baskets, trie, *filter(None, [by]))
    bitmaps = Bitmaps.of(work, baskets, data.lines.weighted, trie.table, by=by)
    walk = {"trie": trie.table, "depth": trie.depth, "codes": items.codes.rows, "columns": None}
    return work.subquery("mine/counting/holders_by_block", bitmaps.table, packed=bitmaps, **walk)


def pack(
    work: Workspace,
    data: Dataset,
    items: Dictionary,
    trie: Trie,
    every_item: bool,
    by: str | None = None,
) -> Table:
    """A row `(basket, members, weight)` for each basket that can hold a set of the trie."""
    with work.phase("load"):
        return work.basket_table(
            "mine/counting/baskets",
            lines=data.lines,
            codes=items.codes,
            trie=trie,
            every_item=every_item,
            by=by,
        )


def holders(work: Workspace, baskets: Table, trie: Trie, *carried: str) -> Table:
    """`(set_id, basket, weight)` and the `carried` columns, for each basket that holds a set.

    It is a subquery, not stored: give it an alias, and read it once in a statement.
    """
    walk = {"trie": trie.table, "depth": trie.depth, "carried": list(carried)}
    return work.subquery("mine/counting/walk", baskets, baskets=baskets, **walk)
