"""Lowers the threshold until there are enough rows, for `top=` and the automatic threshold."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sqlmine.errors import LimitError
from sqlmine.questions.listing import Listing
from sqlmine.questions.scene import Counts, Scene

FIRST_BUDGET = 100_000  # itemsets or rules that a try may make, before it backs off
GROWTH = 4

Ask = Callable[[Counts, int], Listing]  # from each group's least count, and a budget


@dataclass(frozen=True)
class Reached:
    listing: Listing
    counts: Counts


def ceiling(scene: Scene, anchors: list[int]) -> Counts:
    """For each group, a count that no row passes."""
    tops = scene.work.local.fetch("questions/ceiling", labels=scene.legend.labels, bits=anchors)
    lines = np.zeros_like(scene.sizes)
    lines[tops["part"].to_numpy()] = tops["lines"].to_numpy()
    return np.minimum(lines, scene.sizes)


def descend(
    scene: Scene, ask: Ask, enough: int, top: Counts, floor: Counts, limit: int, *, settle: bool
) -> Reached:
    """Go down from `top` until each group has `enough` rows, or is at its `floor`.

    Results can grow by orders of magnitude in one step, so each try has a budget, and one that
    passes it is taken again with a shorter step. At the `limit`, `settle` for the last that worked.
    """
    sizes, short = scene.sizes, top + 1  # `short` is known to give too few rows
    counts, open_ = short, np.ones(len(sizes), bool)
    budget, pace = min(limit, max(FIRST_BUDGET, 20 * enough * len(sizes))), 1.0
    reached = None
    while True:
        # Halving suits sparse baskets. In dense ones, it is the baskets left out that may double.
        step = np.minimum(short / 2, np.maximum(sizes - short, sizes / 20))
        lower = np.maximum(floor, short - np.maximum(1, pace * step).astype(np.int64))
        counts = np.where(open_, lower, counts)
        try:
            reached = Reached(ask(counts, budget), counts)
        except LimitError:
            if budget == limit and settle and reached:
                return reached
            if budget == limit and (short - counts)[open_].max(initial=0) <= 1:
                raise
            budget, pace = min(limit, GROWTH * budget), pace / 2
            continue
        open_ &= (_tally(scene, reached, enough)[0] < enough) & (counts > floor)
        if not open_.any():
            return reached
        short = counts


def trimmed(scene: Scene, reached: Reached, enough: int) -> Counts:
    """The highest counts that still give `enough` rows, or fewer where ties would give a flood."""
    rows, cut = _tally(scene, reached, enough)
    return np.where(rows < enough, reached.counts, cut)


def _tally(scene: Scene, reached: Reached, enough: int) -> tuple[Counts, Counts]:
    found = scene.work.local.fetch("questions/tally", listing=reached.listing, enough=enough)
    tally = np.zeros((2, len(scene.sizes)), np.int64)
    tally[:, found["part"].to_numpy()] = found["total"].to_numpy(), found["cut"].to_numpy()
    return tally[0], tally[1]
