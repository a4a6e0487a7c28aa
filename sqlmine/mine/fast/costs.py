"""The cost model: what each plan would take for each problem.

Costs are nanoseconds of one DuckDB thread. Only their ratios matter, and no count rests on them.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sqlmine.mine.encoding import WORD_BITS
from sqlmine.mine.packing import Shape
from sqlmine.tuning import Tuning

Numbers = NDArray[np.float64]

LINE, PAIR = 5, 14  # to look at an item of a basket, and at two
BIT, PLACE = 25, 100  # to make a line a bit of all baskets, and to number it within a problem
HIT = {"fold": 40, "lists": 80, "bitmaps": 20}  # to keep a pair for a problem
CELL, GROUP = 15, 170  # to set up and read a count in an array, and in a hash table
BLOCK, BLOCKS = 12, 180  # to join two blocks, and to add several up
NEW_WORD, STORED_WORD = 80, 12  # to make a word from bits, and from two other words
FOLDED_ROW, FOLDED_SET = 200, 1_500  # to decide an item for a row, and to list a set
STATEMENT = 10e6
NEVER = 1e30

ONE_BLOCK = {"narrow bitmaps": 4, "middling bitmaps": 12, "broad bitmaps": 32}  # the most words
LONGEST_GUESS, LIFT = 5, 1.3  # how far to look ahead, and how much more than by chance items meet


class Problems(NamedTuple):
    """The columns of `problems` in sql/mine/fast/tree.sql."""

    id: NDArray[np.int32]
    baskets: Numbers
    min_count: Numbers
    slots: Numbers
    rarest_partner: Numbers
    density: Numbers
    log_share: Numbers
    log_spread: Numbers
    entropy: Numbers

    @classmethod
    def of(cls, rows: pa.Table) -> "Problems":
        return cls(*(column.to_numpy() for column in rows.columns))

    def frequent_sets(self) -> Numbers:
        """A guess at how many sets of one slot, of two and so on are frequent: a row for each.

        The share of a set is about the product of its slots', so its logarithm is about normal.
        The tail of that law is too heavy, and so the growth from size to size is made to fall.
        """
        sets, subsets, growth = [self.slots], self.slots, self.slots
        needed, spread = np.log(self.min_count / self.baskets), self.log_spread + 0.2
        for size in range(2, LONGEST_GUESS + 1):
            subsets = subsets * np.maximum(0, self.slots - size + 1) / size
            mean = size * self.log_share + (size - 1) * np.log(LIFT)
            lead = (mean - needed) / spread / sqrt(size)
            chance = (1 + np.tanh(0.85 * lead + 0.15 * lead * abs(lead))) / 2  # near the normal law
            growth = np.clip(subsets * chance / sets[-1], 1e-9, growth * (size - 1) / size)
            sets.append(sets[-1] * growth)
        return np.array(sets)


class Cost(NamedTuple):
    first: Numbers  # to project a problem and count its pairs
    later: Numbers  # a guess at the levels below

    @property
    def total(self) -> Numbers:
        return self.first + self.later

    def only(self, fits: NDArray[np.bool_]) -> "Cost":
        return Cost(np.where(fits, self.first, NEVER), self.later)


class Costs:
    """Of some problems that are cut from baskets of one shape."""

    def __init__(self, problems: Problems, shape: Shape, tuning: Tuning) -> None:
        self._tuning = tuning
        self._problems, self._shape, self._sets = problems, shape, problems.frequent_sets()
        self._rows = problems.baskets * shape.rows / shape.baskets
        self._hits = self._rows * problems.slots * problems.density
        self.words: Numbers = np.ceil(self._rows / WORD_BITS)

    def fold(self, *, from_heads: bool) -> Cost:
        problems, later = self._problems, self._sets[0] * 0
        for size, sets in enumerate(self._sets, 1):
            share = np.maximum(problems.min_count / problems.baskets, problems.density**size)
            # The longer a set, the fewer slots are left to tell its baskets apart.
            distinct = 2 ** np.minimum((problems.entropy + 2) / size, 60) / 2
            later += sets * (FOLDED_ROW * np.minimum(self._rows * share, distinct) + FOLDED_SET)
        if from_heads:
            return Cost(HIT["fold"] * self._rows, later)
        return Cost(self._walking(self._shape) + HIT["fold"] * self._hits, later)

    def lists(self) -> Cost:
        """They are projected once more, for bitmaps over fewer baskets."""
        problems, shape, hits, grown = self._problems, self._shape, self._hits, self._sets[1]
        pairs = hits**2 / self._rows * shape.cells * shape.rows / shape.lines**2 / 2
        again = (PLACE * hits + PAIR * pairs) * np.minimum(1, grown / problems.slots)
        again += NEW_WORD * grown * problems.min_count * self._rows / problems.baskets
        below = self._searching(np.maximum(8, 3 * problems.density * self.words), blocks=False)
        first = self._walking(shape) + HIT["lists"] * hits + 4 * PAIR * pairs
        return Cost(first, again + below.later)

    def bitmaps(self, walked: Shape, own: Numbers | int, shared: int = 0, *, blocks: bool) -> Cost:
        """With words of their `own` for the `walked` baskets, and `shared` ones for the others."""
        shape, slots = self._shape, self._problems.slots
        hits = self._hits * walked.cells / shape.cells
        search = self._searching(own + shared, blocks=blocks)
        first = self._walking(walked) + PLACE * self._rows * walked.lines / shape.lines
        first += HIT["bitmaps"] * hits + NEW_WORD * np.minimum(hits, slots * own)
        first += STORED_WORD * slots * shared + search.first
        return Cost(first, search.later + first / self._tuning.batch_cost * rereading(shape))

    def _walking(self, walked: Shape) -> Numbers:
        return np.multiply(self._rows, PAIR * walked.cells / self._shape.lines / 2)

    def _searching(self, words: Numbers | int, *, blocks: bool) -> Cost:
        slots, sets = self._problems.slots, self._sets
        each = self._tuning.word_cost * words + (
            BLOCKS + BLOCK * words / self._tuning.block_words if blocks else BLOCK
        )
        # A set is compared with its later siblings, and large families have most of the sets.
        compared = 0.75 * sets[1:] * np.minimum(slots, sets[1:] / sets[:-1])
        later = compared * each + STORED_WORD * words * sets[1:]
        return Cost(slots**2 / 2 * each, later.sum(axis=0))


def rereading(shape: Shape) -> float:
    """What each batch pays to find its lines."""
    return 2 * LINE * shape.lines
