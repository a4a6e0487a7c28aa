"""The fold: decides item after item for all itemsets at once, on baskets packed in words.

Baskets that agree on the undecided items merge, so the work follows the size of the result and
not the number of baskets.
"""

from dataclasses import dataclass
from math import comb

from sqlmine.encoding import WORD_BITS
from sqlmine.itemsets.fast.cubes import Cubes
from sqlmine.itemsets.search import subsets_up_to
from sqlmine.model import Table
from sqlmine.workspace import Workspace

OPEN_ROWS, GROWTH = 2_000_000, 2  # a state past this size and this factor is folded in slices
SLICES = 4


@dataclass(frozen=True)
class Problems:
    table: Table  # (problem, chosen, perfect, items), local
    slots: Table | None  # (problem, position, partners, min_count), where pair counts are known
    depth: int  # how many items each has chosen already


def fold_width(work: Workspace) -> int:
    """The widest problem to fold. Where statements are dear, splitting needs fewer."""
    return WORD_BITS if work.backend.cheap_statements else 0


def fold(work: Workspace, cubes: Cubes, problems: Problems, baskets: Table) -> None:
    """Solve the problems from their `baskets (problem, members, weight)`, and drop those."""
    with work.phase("load"):
        state = work.basket_table("itemsets/fast/state", baskets=baskets)
    work.drop(baskets)
    _fold(work, cubes, problems, state, level=0)


def _fold(work: Workspace, cubes: Cubes, problems: Problems, state: Table, level: int) -> None:
    search = cubes.search
    folded = work.basket_table(
        "itemsets/fast/fold",
        state=state,
        slots=problems.slots,
        most=max(OPEN_ROWS, GROWTH * state.rows),
        kind=search.kind,
        closing=cubes.closing,
        min_count=search.min_count,
        room=cubes.room(problems.depth),
    )
    work.drop(state)
    if _harvest(work, cubes, problems, folded) < folded.rows:
        if search.kind == "frequent":
            cubes.foresee(_sure_to_come(work, cubes, problems, folded))
        for part in range(SLICES):
            with work.phase("derive"):
                state = work.basket_table(
                    "itemsets/fast/fold_open", state=folded, level=level, slices=SLICES, slice=part
                )
            _fold(work, cubes, problems, state, level + 1)
    work.drop(folded)


def _harvest(work: Workspace, cubes: Cubes, problems: Problems, state: Table) -> int:
    """Add a state's results to the cubes, and say how many there are."""
    with work.scope(), work.phase("derive"):
        found = work.summarise("itemsets/fast/fold_found", state=state)
        cubes.add(
            "itemsets/fast/fold_cubes",
            found=found,
            problems=problems.table,
            depth=problems.depth,
            kind=cubes.search.kind,
            closing=cubes.closing,
        )
    return found.rows


def _sure_to_come(work: Workspace, cubes: Cubes, problems: Problems, state: Table) -> int:
    """A lower bound of the frequent sets that the open rows will give."""
    outlook = work.fetch(
        "itemsets/fast/fold_outlook",
        state=state,
        slots=problems.slots,
        min_count=cubes.search.min_count,
    )
    total = 0
    for branch in outlook.to_pylist():
        room = cubes.room(problems.depth + branch["length"])
        likely = min(branch["likely"], branch["width"] // 2, WORD_BITS if room is None else room)
        sure = subsets_up_to(branch["sure"], room) - 1
        total += branch["itemsets"] * max(sure, comb(branch["width"], likely) // 2)
    return total
