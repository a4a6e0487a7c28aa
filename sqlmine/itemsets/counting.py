"""Finds, in the database, the baskets that hold given itemsets.

The sets form a trie, rarest item first, and every basket walks down it in one statement. A basket
leaves a branch at the first item that it lacks, so the work follows the matches. Dense baskets
match so much that they are counted as bitmaps, which walk a word of baskets at a time.
"""

from dataclasses import dataclass
from typing import TypedDict

from sqlmine.encoding import WORD_BITS, Dataset, Dictionary
from sqlmine.errors import LimitError
from sqlmine.model import Table
from sqlmine.workspace import Workspace

MAX_LENGTH = 300  # each item nests the statement deeper, and the engines have their limits
DENSE = 1 / 8  # the share of the trie's items in a mean basket, from which bitmaps pay


@dataclass(frozen=True)
class Matches:
    """`holders` is a subquery, not stored: give it an alias, and read it once in a statement."""

    sets: Table  # (set_id, items), each set once, in the local workspace
    holders: Table  # (set_id, basket, weight), beside the baskets; the weight is 1 if there is none


class Walk(TypedDict):
    baskets: Table
    trie: Table
    depth: int


def match_sets(
    work: Workspace, data: Dataset, items: Dictionary, sets: Table, *, every_item: bool = False
) -> Matches:
    """Each of the local `sets (items)`, lists of ascending ids, with each basket that holds it.

    With `every_item`, the holders' column `members` has all the codes of a basket.
    """
    numbered, walk = _prepare(work, data, items, sets, every_item)
    return Matches(numbered, _holders(work, walk))


def count_sets(work: Workspace, data: Dataset, items: Dictionary, sets: Table) -> Table:
    """Local `(items, count)`: each of the local `sets (items)` once, also where its count is 0."""
    numbered, walk = _prepare(work, data, items, sets, every_item=False)
    if bitmaps := _bitmaps(work, walk):
        counts = work.summarise(
            "counting/bitmap_counts", bitmaps=bitmaps, trie=walk["trie"], depth=walk["depth"]
        )
    else:
        counts = work.summarise("counting/counts", holders=_holders(work, walk))
    return work.local.table("counting/counted", sets=numbered, counts=counts)


def _prepare(
    work: Workspace, data: Dataset, items: Dictionary, sets: Table, every_item: bool
) -> tuple[Table, Walk]:
    numbered = work.local.table("counting/numbered", sets=sets)
    shape = work.local.row("counting/shape", sets=numbered)
    if shape["depth"] > MAX_LENGTH:
        raise LimitError(
            f"A set of {shape['depth']:,} items cannot be looked up in the baskets: the limit is "
            f"{MAX_LENGTH}. Give shorter sets or rules, or set max_length=."
        )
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
            every_item=every_item,
            every_basket=shape["has_empty"],
        )
    return numbered, Walk(baskets=baskets, trie=trie, depth=shape["depth"])


def _holders(work: Workspace, walk: Walk) -> Table:
    select = work.render("counting/walk", **walk)
    return Table(f"({select})", walk["baskets"].rows, holds_baskets=True)


def _bitmaps(work: Workspace, walk: Walk) -> Table | None:
    """The baskets as bitmaps, if they are dense."""
    with work.phase("load"):
        size = work.row("counting/density", **walk)
        if size["members"] <= DENSE * size["codes"] * walk["baskets"].rows:
            return None
        return work.basket_table("counting/bitmaps", baskets=walk["baskets"], word=WORD_BITS)
