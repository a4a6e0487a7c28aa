"""The split: one count of all pairs settles two lengths, and leaves each item a smaller problem."""

from dataclasses import dataclass

from sqlmine.itemsets.fast import spans
from sqlmine.itemsets.fast.cubes import Cubes
from sqlmine.itemsets.fast.folding import Problems, fold, fold_width
from sqlmine.model import Table
from sqlmine.workspace import Workspace

CROWD = 100  # links of one member, from which all get a slot
FEW_HITS = 2_000_000  # projected items whose groups need no cutting up
BATCH_SIZE = 200_000_000  # projected items at a time, which bounds the scratch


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


@dataclass(frozen=True)
class Split:
    """What the pair counts of a level show. All are local tables, named after their templates."""

    level: Level
    pairs: Table
    nodes: Table
    links: Table
    slots: Table | None  # None where nothing can grow


def count_pairs(work: Workspace, cubes: Cubes, level: Level) -> Table:
    return work.summarise(
        "itemsets/fast/count_pairs",
        baskets=level.baskets,
        spans=spans.for_threads(work, level.baskets),
        min_count=cubes.search.min_count,
        singles_only=cubes.room(level.depth) == 1,
        **level.shape,
    )


def split(work: Workspace, cubes: Cubes, level: Level, pairs: Table) -> Split:
    local, room = work.local, cubes.room(level.depth)
    nodes = local.table("itemsets/fast/nodes", pairs=pairs, members=level.members)
    links = local.table("itemsets/fast/links", pairs=pairs, nodes=nodes, members=level.members)
    if links.rows < 2 or (room is not None and room <= 2):
        return Split(level, pairs, nodes, links, None)
    slots = local.table(
        "itemsets/fast/slots",
        links=links,
        pairs=pairs,
        fold_width=fold_width(work),
        crowd=max(CROWD, fold_width(work)),  # the fold needs its triangles
        batch_size=BATCH_SIZE,
    )
    return Split(level, pairs, nodes, links, slots if slots.rows else None)


def descend(work: Workspace, cubes: Cubes, parts: Split) -> None:
    """Keep what a split has settled, and solve the problems that it leaves, a batch at a time."""
    local, level = work.local, parts.level
    cubes.was_split = True
    cubes.add(
        "itemsets/fast/split_cubes",
        nodes=parts.nodes,
        links=parts.links,
        slots=parts.slots,
        depth=level.depth,
    )
    if not parts.slots:
        return
    for batch in local.fetch("itemsets/fast/batches", slots=parts.slots).to_pylist():
        with work.scope():
            slots = local.table(
                "itemsets/fast/batch_slots", slots=parts.slots, batch=batch["batch"], **level.shape
            )
            shipped, width, depth = work.ship(slots), batch["width"], level.depth + 1
            baskets = _project(work, level, shipped, batch["wide"], batch["hits"])
            if batch["wide"]:
                members = local.table("itemsets/fast/members", slots=slots, nodes=parts.nodes)
                below = Level(baskets, True, members, width, depth)
                descend(work, cubes, split(work, cubes, below, count_pairs(work, cubes, below)))
            else:
                problems = local.table("itemsets/fast/problems", slots=slots, nodes=parts.nodes)
                fold(work, cubes, Problems(problems, shipped, depth), baskets)


def _project(work: Workspace, level: Level, slots: Table, wide: bool, hits: int) -> Table:
    template, parameters = "itemsets/fast/project", {"slots": slots, "wide": wide, **level.shape}
    if hits < min(level.baskets.rows, FEW_HITS):
        some = spans.for_threads(work, level.baskets)
        return work.basket_table(template, baskets=level.baskets, spans=some, **parameters)
    rounds = spans.in_rounds(work, level.baskets)
    part, some = next(rounds)
    first = baskets = work.basket_table(template, baskets=part, spans=some, **parameters)
    for part, some in rounds:
        baskets = work.append(baskets, template, baskets=part, spans=some, **parameters)
    if baskets is first:
        return baskets
    with work.phase("load"):
        merged = work.basket_table("itemsets/fast/merge", baskets=baskets)
    work.drop(baskets)
    return merged
