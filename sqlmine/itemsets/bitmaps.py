"""Baskets turned on their side: a bit per basket, so that one AND tests 63 of them."""

from dataclasses import dataclass
from typing import Self

from sqlmine.encoding import WORD_BITS
from sqlmine.model import Table
from sqlmine.workspace import Workspace

BLOCK_WORDS = 16  # the most words in a row; they share the cost of its joins


def words_in_block(baskets: int) -> int:
    return min(BLOCK_WORDS, 1 + baskets // WORD_BITS)


def blocks(baskets: int, weights: int) -> int:
    """At most how many there are: each weight starts one of its own."""
    return baskets // (WORD_BITS * words_in_block(baskets)) + weights


@dataclass(frozen=True)
class Bitmaps:
    table: Table  # (code, block, family, weight, w0, w1, ...)
    words: int  # in a block
    blocks: int  # about how many one code has; 1 only where that is certain
    weighted: bool

    @classmethod
    def of(
        cls, work: Workspace, baskets: Table, weighted: bool, wanted: Table | None, weights: int = 1
    ) -> Self:
        """`baskets (members, weight if weighted)`, for the codes in `wanted (code)` or for all."""
        words = words_in_block(baskets.rows)
        with work.phase("load"):
            table = work.basket_table(
                "counting/bitmaps", baskets=baskets, weighted=weighted, words=words, wanted=wanted
            )
        # Row ids need not start at 0, so even a few baskets may lie in two blocks.
        return cls(table, words, blocks(baskets.rows, weights) + 1, weighted)
