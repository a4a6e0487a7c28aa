"""Packs the lines into a row per basket: a word if the items fit one, or else an array."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sqlmine.encoding import Dataset, Dictionary
from sqlmine.errors import LimitError
from sqlmine.model import Table
from sqlmine.workspace import Workspace

LONGEST_BASKET = 10_000  # where its pairs are counted, which are the square of this
SURVEYED_LINES = 1_000_000  # below this, a survey costs more than it saves
SAMPLE_LINES = 50_000
# Lines to pack at a time, and the most portions. Each rescans the table unless it is in key order.
ORDERED_PORTIONS, OTHER_PORTIONS = (2_500_000, 64), (25_000_000, 8)


class Shape:
    """The sizes of packed baskets, from a tally with the columns of sql/prepare/shape.sql."""

    def __init__(self, tally: NDArray[np.int64]) -> None:
        length, weight, copies = self._tally = tally
        self.rows, self.baskets = int(copies.sum()), int(copies @ weight)
        self.lines, self.cells = int(copies @ length), int(copies @ length**2)
        self.longest, self.heaviest = int(length.max(initial=0)), int(weight.max(initial=1))
        self.weights = len(np.unique(weight))

    def split(self, cut: int | None) -> tuple["Shape", "Shape"]:
        """The rows of under `cut` items, or with no cut all, and the others."""
        is_short = self._tally[0] < (cut or self.longest + 1)
        return Shape(self._tally[:, is_short]), Shape(self._tally[:, ~is_short])


@dataclass(frozen=True)
class Lists:
    """A row `(members, weight if weighted)` per basket: its codes, in any order."""

    table: Table
    weighted: bool
    distinct: bool  # whether no code can be twice in a row
    shape: Shape

    def check_longest(self) -> None:
        """Refuse to count the pairs of a huge basket."""
        if self.shape.longest > LONGEST_BASKET:
            raise LimitError(
                f"A basket has {self.shape.longest:,} items to pair up, over the limit of "
                f"{LONGEST_BASKET:,}. Check the basket column, or leave such baskets out with "
                "max_basket_size=."
            )


@dataclass(frozen=True)
class Survey:
    """A guess from a sample. It chooses how to pack, and no count rests on it."""

    repeats: bool = True
    scattered: bool = False  # whether a basket's lines lie far apart, so that sorting pays
    starts: Table | None = None  # (portion, first): ranges of keys to pack one by one


def pack_masks(work: Workspace, data: Dataset, items: Dictionary) -> Table:
    """Equal baskets merged into `(members, weight)`, a bit per code, for items that fit a word."""
    with work.phase("load"):
        return work.basket_table(
            "prepare/masks", lines=data.lines.table, weighted=data.lines.weighted, codes=items.codes
        )


def pack_lists(
    work: Workspace,
    data: Dataset,
    items: Dictionary,
    *,
    trusting: bool = False,
    head: int | None = None,
) -> Lists:
    """If `trusting` and no repeated line is seen, none is looked for: the caller must check.

    From the code `head` up, the codes also get a bit each in a column of that name.
    """
    weighted = data.lines.weighted
    with work.phase("load"):
        survey = _survey(work, data.lines.table)
        unchecked = trusting and not (survey.repeats or survey.scattered)
        parameters = {
            "lines": data.lines.table,
            "weighted": weighted,
            "codes": items.codes,
            "starts": survey.starts,
            "head": head,
            "repeats": "kept" if unchecked else "sorted" if survey.scattered else "searched",
        }
        table = work.basket_table("prepare/lists", portion=0, **parameters)
        for portion in range(1, survey.starts.rows if survey.starts else 0):
            table = work.append(table, "prepare/lists", portion=portion, **parameters)
    return measured(work, table, weighted, distinct=not unchecked)


def measured(work: Workspace, table: Table, weighted: bool, *, distinct: bool = True) -> Lists:
    with work.phase("load"):
        tally = work.fetch("prepare/shape", baskets=table, weighted=weighted)
    return Lists(table, weighted, distinct, Shape(np.array([c.to_numpy() for c in tally.columns])))


def _survey(work: Workspace, lines: Table) -> Survey:
    if work.local is not work or lines.rows < SURVEYED_LINES:
        return Survey()
    sample = work.table("prepare/sample", lines=lines, one_in=2 + lines.rows // SAMPLE_LINES)
    found = work.row("prepare/survey", sample=sample)
    size, most = ORDERED_PORTIONS if found["ordered"] else OTHER_PORTIONS
    portions = min(lines.rows // size, most)
    starts = (
        work.table("prepare/portions", sample=sample, portions=portions) if portions > 1 else None
    )
    return Survey(found["repeats"], found["scattered"], starts)
