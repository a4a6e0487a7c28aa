"""The search tree, walked a level at a time, and depth-first by parts where a level is large.

A node is an itemset, and its siblings extend the same parent by other items. Counting the pairs of
siblings gives the children of all nodes at once. A problem is a node with those of its children
that may grow, its slots, which are the nodes of the next level.
"""

from dataclasses import dataclass, replace
from math import ceil

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import LimitError
from sqlmine.mine.bitmaps import Bitmaps
from sqlmine.mine.fast import costs, plans
from sqlmine.mine.fast.cubes import Branch, Cubes
from sqlmine.mine.fast.folding import fold
from sqlmine.mine.fast.levels import ListLevel
from sqlmine.mine.packing import measured
from sqlmine.model import Hints, Table

SLICE_BLOCKS = 20_000_000  # the pairs of blocks that one slice of a level may compare


@dataclass(frozen=True)
class Tree:
    work: Workspace
    cubes: Cubes

    def on_lists(self, branch: Branch, level: ListLevel, nodes: Table, pairs: Table) -> None:
        """Search below nodes that were counted in lists. Each problem gets its own baskets."""
        work, local = self.work, self.work.local
        branch, links = self._settle(branch, nodes, pairs, work.tuning.crowd)
        sizes = local.fetch("mine/fast/tree:problems", links=links, nodes=nodes)
        if not len(sizes):
            return
        problems = costs.Problems.of(sizes)
        may_fold = not self.cubes.search.sides or branch.depth > 1  # a fold knows no sides
        shape = level.lists.shape
        for batch in plans.batches(work, problems, shape, level.cut, level.head, may_fold):
            with work.scope():
                slots = local.table(
                    "mine/fast/tree:slots",
                    links=links,
                    listed=local.upload(pa.table({"problem": batch.problems}), "batch"),
                    head=level.head if batch.plan == "head fold" else None,
                )
                self._solve(branch.part(batch.number, batch.of), level, batch, slots)

    def on_bitmaps(self, branch: Branch, level: Bitmaps, nodes: Table) -> None:
        """Search below nodes that have bitmaps, and drop those. A child's is made by one AND."""
        work, local, search = self.work, self.work.local, self.cubes.search
        counting = {"bitmaps": level, "min_count": search.min_count}
        hints = Hints(shares=work.engine.shares)
        pairs = work.local_table(
            "mine/fast/count_on_bitmaps", hints, shares=hints.shares, **counting
        )
        if search.kind == "maximal":
            families = work.local_table("mine/fast/count_families", **counting)
            nodes = local.table("mine/fast/tree:merge_families", nodes=nodes, families=families)
        branch, links = self._settle(branch, nodes, pairs, crowd=None)
        slices = self._slices(level, nodes, links)
        sparse = level.blocks > 1 and search.min_count < 2 * level.blocks
        for number in range(slices):
            with work.scope():
                slots = local.table(
                    "mine/fast/tree:slots", links=links, listed=None, slices=slices, slice=number
                )
                below = work.basket_table(
                    "mine/fast/intersect", bitmaps=level, slots=work.to_engine(slots), sparse=sparse
                )
                if number == slices - 1:
                    work.drop(level.table, links)
                self.on_bitmaps(branch.part(number, slices), replace(level, table=below), slots)

    def _settle(
        self, branch: Branch, nodes: Table, pairs: Table, crowd: int | None
    ) -> tuple[Branch, Table]:
        """Keep what the pair counts settle. Gives the place below the nodes, and their links."""
        local, cubes = self.work.local, self.cubes
        if branch.depth > (deepest := local.tuning.deepest):
            raise LimitError(f"The search is over {deepest} items deep. Raise min_support=.")
        if cubes.closing:
            nodes = local.table("mine/fast/tree:merge_twins", nodes=nodes, pairs=pairs)
        room = cubes.room(branch.depth)
        grows = room is None or room > 2
        if (sides := cubes.search.sides) and branch.depth < 2:
            pairs = self._with_both_sides(branch, nodes, pairs, grows)
            crowd = None  # that test needs every frequent pair
        links = local.table(
            "mine/fast/links",
            pairs=pairs,
            nodes=nodes,
            kind=cubes.search.kind,
            closing=cubes.closing,
            apart=cubes.search.apart,
            sided=bool(sides) and not branch.depth,
            grows=grows,
            crowd=crowd,
            # Rare items first keep the tree small, but the test of generators needs every subset,
            # which only a fixed order of the items gives.
            order="partner" if cubes.search.kind == "generators" else "count, partner",
        )
        local.drop(pairs)
        return cubes.add(branch, "mine/fast/level_cubes", nodes=nodes, links=links), links

    def _with_both_sides(self, branch: Branch, nodes: Table, pairs: Table, grows: bool) -> Table:
        """Those pairs of the first or the second level that can lead to a set with both sides."""
        local, sides = self.work.local, self.cubes.search.sides
        if branch.depth:
            kept = local.table("mine/fast/sides:second_pairs", pairs=pairs, nodes=nodes)
        else:
            kept = local.table(
                "mine/fast/sides:first_pairs", pairs=pairs, nodes=nodes, sides=sides, grows=grows
            )
        local.drop(pairs)
        return kept

    def _solve(self, branch: Branch, level: ListLevel, batch: plans.Batch, slots: Table) -> None:
        work, shipped = self.work, self.work.to_engine(slots)
        match batch.plan:
            case "head fold":
                fold(work, self.cubes, branch, slots, level.project_heads(work, shipped))
            case "fold":
                fold(work, self.cubes, branch, slots, level.project(work, shipped, "masks"))
            case "lists":
                lists = measured(work, level.project(work, shipped, "lists"), level.lists.weighted)
                below = ListLevel(lists, slots.rows, batch.width)
                pairs = below.count_pairs(work, self.cubes.search.min_count)
                self.on_lists(branch, below, slots, pairs)
            case _:
                self.on_bitmaps(branch, level.project_bitmaps(work, shipped, batch), slots)

    def _slices(self, level: Bitmaps, nodes: Table, links: Table) -> int:
        """In how many parts to take the next level: none, if it has no pair of siblings."""
        if links.rows < 2:
            return 0
        size = self.work.local.row("mine/fast/tree:candidates", links=links)
        expected = min(size["candidates"], size["nodes"] * links.rows / nodes.rows)
        compared: float = size["candidates"] * level.blocks
        return ceil(max(compared / SLICE_BLOCKS, expected / self.work.tuning.slice_nodes))
