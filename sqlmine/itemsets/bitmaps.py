"""Baskets turned on their side: a bit per basket, so that one AND tests 63 of them."""

from dataclasses import dataclass
from typing import Self

from sqlmine.encoding import WORD_BITS
from sqlmine.model import Table
from sqlmine.workspace import Workspace

BLOCK_WORDS = 16  # the most words in a row; they share the cost of its joins


def words_in_block(baskets: Table) -> int:
    return min(BLOCK_WORDS, 1 + baskets.rows // WORD_BITS)


def blocks(baskets: Table, weights: int) -> int:
    """At most how many there are: each weight starts one of its own."""
    return baskets.rows // (WORD_BITS * words_in_block(baskets)) + weights


@dataclass(frozen=True)
class Bitmaps:
    table: Table  # (block, code, weight, w0, w1, ...)
    words: int
    codes: int  # a bound on them

    @classmethod
    def of(cls, work: Workspace, baskets: Table, weighted: bool, codes: int, wanted: Table) -> Self:
        """`baskets (members, weight if weighted)`, for the codes in `wanted (code)`."""
        words = words_in_block(baskets)
        with work.phase("load"):
            table = work.basket_table(
                "counting/bitmaps", baskets=baskets, weighted=weighted, words=words, wanted=wanted
            )
        return cls(table, words, codes)

    @property
    def parameters(self) -> dict[str, object]:
        """What `counting/holders_by_block.sql` needs beside a trie."""
        return {"packed": self.table, "words": self.words, "codes": self.codes}
