"""The fold: a statement per item decides it for all itemsets at once, on baskets packed in words.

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

SPENT_ROWS = 2_000_000  # a state is tidied once it has doubled and gained this many rows
OPEN_ROWS = 8_000_000  # a state that has grown past this is folded in slices
SLICES = 4


@dataclass(frozen=True)
class Problems:
    table: Table  # (problem, chosen, perfect, items), local
    slots: Table | None  # (problem, position, partners, min_count), where pair counts are known
    width: int  # the most items in one problem
    depth: int  # how many items each has chosen already


def fold_width(work: Workspace) -> int:
    """The widest problem to fold. Where statements are dear, splitting needs fewer."""
    return WORD_BITS if work.backend.cheap_statements else 0


def fold(work: Workspace, cubes: Cubes, problems: Problems, state: Table, start: int = 0) -> None:
    """Decide the items from position `start` on, and drop the state."""
    search, first_rows = cubes.search, state.rows
    tidy_rows = first_rows
    for position in range(start, problems.width):
        if state.rows > 2 * tidy_rows + SPENT_ROWS:
            _harvest(work, cubes, problems, state)
            spent, state = state, _open_rows(work, state, position)
            work.drop(spent)
            tidy_rows = state.rows
            if search.kind == "frequent":
                cubes.foresee(_sure_to_come(work, cubes, problems, state))
            if state.rows > max(OPEN_ROWS, 2 * first_rows):
                for part in range(SLICES):
                    fold(work, cubes, problems, _open_rows(work, state, position, part), position)
                break
        state = work.append(
            state,
            "itemsets/fast/fold_step",
            state=state,
            slots=problems.slots,
            position=position,
            kind=search.kind,
            closing=cubes.closing,
            min_count=search.min_count,
            room=cubes.room(problems.depth),
        )
    else:
        _harvest(work, cubes, problems, state)
    work.drop(state)


def _open_rows(work: Workspace, state: Table, position: int, part: int | None = None) -> Table:
    with work.phase("derive"):
        return work.basket_table(
            "itemsets/fast/fold_open", state=state, position=position, slices=SLICES, slice=part
        )


def _harvest(work: Workspace, cubes: Cubes, problems: Problems, state: Table) -> None:
    with work.scope(), work.phase("derive"):
        cubes.add(
            "itemsets/fast/fold_cubes",
            found=work.summarise("itemsets/fast/fold_found", state=state),
            problems=problems.table,
            depth=problems.depth,
            kind=cubes.search.kind,
            closing=cubes.closing,
        )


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
