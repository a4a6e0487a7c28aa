"""A bitmap for each item, with a bit for each basket, so that one AND tests 63 of them."""

from dataclasses import dataclass
from typing import Self

from sqlmine.engines.workspace import Workspace
from sqlmine.mine.encoding import WORD_BITS
from sqlmine.model import Table
from sqlmine.tuning import Tuning


def words_in_block(baskets: int, tuning: Tuning) -> int:
    return min(tuning.block_words, 1 + baskets // WORD_BITS)


def blocks(baskets: int, weights: int, tuning: Tuning) -> int:
    """At most how many there are: each weight starts one of its own."""
    return baskets // (WORD_BITS * words_in_block(baskets, tuning)) + weights


@dataclass(frozen=True)
class Bitmaps:
    table: Table  # (code, block, family, weight, w0, w1, ...)
    words: int  # in a block
    blocks: int  # about how many one code has; 1 only where that is certain
    weighted: bool
    by: str | None = None  # a further column, whose values never share a block

    @classmethod
    def of(
        cls,
        work: Workspace,
        baskets: Table,
        weighted: bool,
        wanted: Table | None,
        weights: int = 1,
        by: str | None = None,
    ) -> Self:
        """`baskets (members, weight if weighted)`, for the codes in `wanted (code)` or for all."""
        words = words_in_block(baskets.rows, work.tuning)
        with work.phase("load"):
            table = work.basket_table(
                "mine/bitmaps",
                baskets=baskets,
                weighted=weighted,
                words=words,
                wanted=wanted,
                by=by,
            )
        # Row ids need not start at 0, so even a few baskets may lie in two blocks.
        return cls(table, words, blocks(baskets.rows, weights, work.tuning) + 1, weighted, by)
