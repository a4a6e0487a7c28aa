"""The split: one count of all pairs settles two lengths, and leaves each item a smaller problem."""

from dataclasses import dataclass

from sqlmine.itemsets.fast.cubes import Cubes
from sqlmine.itemsets.fast.folding import Problems, fold, fold_width
from sqlmine.model import Table
from sqlmine.workspace import Workspace

BATCH_SIZE = 50_000_000  # projected items at a time, which bounds the scratch


@dataclass(frozen=True)
class Level:
    """Problems of one depth. Each item of each problem is a member with a number of its own."""

    baskets: Table  # (members, weight if weighted)
    weighted: bool
    members: Table  # (member, item, chosen, perfect), local
    width: int  # the most members in one problem
    depth: int  # how many items each problem has chosen already

    @property
    def shape(self) -> dict[str, object]:
        return {"members": self.members.rows, "width": self.width, "weighted": self.weighted}


def split(work: Workspace, cubes: Cubes, level: Level) -> None:
    local, room = work.local, cubes.room(level.depth)
    cubes.was_split = True
    pairs = work.summarise(
        "itemsets/fast/count_pairs",
        baskets=level.baskets,
        min_count=cubes.search.min_count,
        singles_only=room == 1,
        **level.shape,
    )
    nodes = local.table("itemsets/fast/nodes", pairs=pairs, members=level.members)
    links = local.table("itemsets/fast/links", pairs=pairs, nodes=nodes, members=level.members)
    slots = None
    if links.rows > 1 and (room is None or room > 2):
        slots = local.table(
            "itemsets/fast/slots",
            links=links,
            pairs=pairs,
            fold_width=fold_width(work),
            batch_size=BATCH_SIZE,
        )
    cubes.add("itemsets/fast/split_cubes", nodes=nodes, links=links, slots=slots, depth=level.depth)
    if slots and slots.rows:
        for batch in local.fetch("itemsets/fast/batches", slots=slots).to_pylist():
            with work.scope():
                own = local.table(
                    "itemsets/fast/batch_slots", slots=slots, batch=batch["batch"], **level.shape
                )
                _descend(work, cubes, level, nodes, own, batch["wide"], batch["width"])


def _descend(
    work: Workspace, cubes: Cubes, level: Level, nodes: Table, slots: Table, wide: bool, width: int
) -> None:
    """Project the baskets on a batch of problems, and solve those."""
    shipped, depth = work.ship(slots), level.depth + 1
    baskets = work.basket_table(
        "itemsets/fast/project", baskets=level.baskets, slots=shipped, wide=wide, **level.shape
    )
    if wide:
        members = work.local.table("itemsets/fast/members", slots=slots, nodes=nodes)
        split(work, cubes, Level(baskets, True, members, width, depth))
    else:
        problems = work.local.table("itemsets/fast/problems", slots=slots, nodes=nodes)
        fold(work, cubes, Problems(problems, shipped, width, depth), baskets)
