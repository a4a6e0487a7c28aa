"""The fold: decides item after item for all itemsets at once, on baskets packed in words.

Baskets that agree on the undecided items merge, so the work follows the size of the result and
not the number of baskets.
"""

from math import ceil

from sqlmine.itemsets.fast.cubes import Branch, Cubes
from sqlmine.model import Table
from sqlmine.workspace import Workspace

OPEN_ROWS, GROWTH = 1_000_000, 2  # a state past this size and this factor is folded in slices
SLICES = 4  # for each OPEN_ROWS


def fold(work: Workspace, cubes: Cubes, branch: Branch, slots: Table, baskets: Table) -> None:
    """Solve problems from their `baskets (problem, members, weight)`, and drop those.

    `slots (parent, position, item, min_count)` says what each bit of `members` stands for.
    """
    search, thresholds = cubes.search, None
    if search.thresholds:
        thresholds = work.ship(work.local.table("itemsets/fast/thresholds", slots=slots))

    def run(state: Table, branch: Branch, level: int) -> None:
        folded = work.basket_table(
            "itemsets/fast/fold",
            state=state,
            thresholds=thresholds,
            several=branch.depth > 0,
            most=max(OPEN_ROWS, GROWTH * state.rows),
            kind=search.kind,
            closing=cubes.closing,
            min_count=search.min_count,
            room=cubes.room(branch.depth),
        )
        work.drop(state)
        with work.scope(), work.phase("derive"):
            found = work.summarise("itemsets/fast/fold_found", state=folded)
            cubes.add(branch, "itemsets/fast/fold_cubes", found=found, slots=slots)
        slices = min(ceil(SLICES * (folded.rows - found.rows) / OPEN_ROWS), SLICES**2)
        for part in range(slices):
            with work.phase("derive"):
                state = work.basket_table(
                    "itemsets/fast/fold_open", state=folded, level=level, slices=slices, slice=part
                )
            if state.rows:
                run(state, branch.part(part, slices), level + 1)
        work.drop(folded)

    with work.phase("load"):
        state = work.basket_table("itemsets/fast/state", baskets=baskets)
    work.drop(baskets)
    run(state, branch, level=0)
