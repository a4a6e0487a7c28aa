"""The fold: decides item after item for all itemsets at once, on baskets packed in words.

Baskets that agree on the undecided items merge, so the work follows the size of the result and
not the number of baskets.
"""

from math import ceil

from sqlmine.engines.workspace import Workspace
from sqlmine.mine.fast.cubes import Branch, Cubes
from sqlmine.model import Table

SLICES = 4  # for each `Tuning.open_rows`


def fold(work: Workspace, cubes: Cubes, branch: Branch, slots: Table, baskets: Table) -> None:
    """Solve problems from their `baskets (problem, members, weight)`, and drop those.

    `slots (parent, position, item, min_count)` says what each bit of `members` stands for.
    """
    search, tuning, thresholds, rivals = cubes.search, work.tuning, None, None
    if search.by_group:
        thresholds = work.to_engine(work.local.table("mine/fast/folding:thresholds", slots=slots))
    if search.apart:
        rivals = work.to_engine(
            work.local.table("mine/fast/folding:rivals", slots=slots, search=search)
        )

    def run(state: Table, branch: Branch, level: int) -> None:
        folded = work.basket_table(
            "mine/fast/fold",
            state=state,
            thresholds=thresholds,
            rivals=rivals,
            several=branch.depth > 0,
            most=max(tuning.open_rows, tuning.fold_growth * state.rows),
            kind=search.kind,
            closing=cubes.closing,
            min_count=search.min_count,
            room=cubes.room(branch.depth),
        )
        work.drop(state)
        with work.scope(), work.phase("derive"):
            found = work.local_table("mine/fast/folding:found", state=folded)
            cubes.add(branch, "mine/fast/fold_cubes", found=found, slots=slots)
        slices = min(ceil(SLICES * (folded.rows - found.rows) / tuning.open_rows), SLICES**2)
        for part in range(slices):
            with work.phase("derive"):
                state = work.basket_table(
                    "mine/fast/folding:undecided",
                    state=folded,
                    level=level,
                    slices=slices,
                    slice=part,
                )
            if state.rows:
                run(state, branch.part(part, slices), level + 1)
        work.drop(folded)

    with work.phase("load"):
        state = work.basket_table("mine/fast/folding:state", baskets=baskets)
    work.drop(baskets)
    run(state, branch, level=0)
