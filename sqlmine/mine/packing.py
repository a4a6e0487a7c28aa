"""Packs the lines into a row per basket: a word if the items fit one, or else an array."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import LimitError
from sqlmine.mine.encoding import Dataset, Dictionary, dense_keys
from sqlmine.model import Table

LONGEST_BASKET = 10_000  # where its pairs are counted, which are the square of this


class Shape:
    """The sizes of packed baskets, from a tally with the columns of the query `shape`."""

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
    """A row `(members, weight if weighted)` per basket: its codes, in the order of `db.tail`."""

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


def pack_masks(work: Workspace, data: Dataset, items: Dictionary) -> Table:
    """Equal baskets merged into `(members, weight)`, a bit per code, for items that fit a word."""
    with work.phase("load"):
        return work.basket_table(
            "mine/packing/masks", dense_keys(data.lines), lines=data.lines, codes=items.codes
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
    lines = data.lines
    with work.phase("load"):
        repeats, starts = _survey(work, lines.table, trusting)
        given = {"codes": items.codes, "starts": starts, "head": head, "repeats": repeats}
        table = work.basket_table("mine/packing/lists", lines=lines, portion=0, **given)
        for portion in range(1, starts.rows if starts else 0):
            table = work.append(table, "mine/packing/lists", lines=lines, portion=portion, **given)
    return measured(work, table, lines.weighted, distinct=repeats != "kept")


def measured(work: Workspace, table: Table, weighted: bool, *, distinct: bool = True) -> Lists:
    with work.phase("load"):
        tally = work.fetch("mine/packing/survey:shape", baskets=table, weighted=weighted)
    return Lists(table, weighted, distinct, Shape(np.array([c.to_numpy() for c in tally.columns])))


def _survey(work: Workspace, lines: Table, trusting: bool) -> tuple[str, Table | None]:
    """The `repeats` and `starts` of lists.sql, as a sample suggests. No count rests on them."""
    tuning = work.tuning
    if not work.is_local or lines.rows < tuning.surveyed_lines:
        return "searched", None
    sample = work.table(
        "mine/packing/survey:sample", lines=lines, one_in=2 + lines.rows // tuning.survey_sample
    )
    found = work.row("mine/packing/survey:survey", sample=sample)
    size, most = tuning.ordered_portions if found["ordered"] else tuning.other_portions
    portions = min(lines.rows // size, most)
    starts = None
    if portions > 1:
        starts = work.table("mine/packing/survey:portions", sample=sample, portions=portions)
    if found["scattered"]:  # a basket's lines lie far apart, so sorting pays
        return "sorted", starts
    return "kept" if trusting and not found["repeats"] else "searched", starts
