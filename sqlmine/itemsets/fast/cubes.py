"""Collects what the search finds, guards its size, and lists the kind that was asked for.

A cube is an itemset `chosen` and its perfect extensions: later items that all its baskets hold.
It stands for `chosen` with any subset of them, so 2^40 itemsets can be one row.
"""

from sqlmine.itemsets import subsets
from sqlmine.itemsets.search import Search, subsets_up_to
from sqlmine.model import Table
from sqlmine.workspace import Workspace


class Cubes:
    def __init__(self, local: Workspace, search: Search) -> None:
        self.search = search
        self.closing = search.kind in ("closed", "maximal")
        self.was_split = False
        self._local = local
        self._table = local.table("itemsets/fast/no_cubes")
        self._itemsets = 0

    def room(self, depth: int) -> int | None:
        """How many more items the search may choose after `depth`, if there is a limit."""
        if self.search.max_length is None or self.search.kind == "maximal":
            return None
        # Whether a set is closed shows only in the sets that are one item longer.
        return self.search.max_length + self.closing - depth

    def add(self, template: str, /, **parameters: object) -> None:
        new = self._local.table(template, **parameters)
        self._itemsets += self._count(new)
        self.foresee(0)
        self._table = self._local.append(self._table, "copy", table=new)
        self._local.drop(new)

    def foresee(self, more: int) -> None:
        """Refuse now if this many more itemsets would be too many."""
        self.search.check_size(self._itemsets + more)

    def itemsets(self, baskets: int) -> Table:
        local, cubes, kind = self._local, self._table, self.search.kind
        if kind == "frequent":
            return local.table(
                "itemsets/fast/expand", cubes=cubes, max_length=self.search.max_length
            )
        if kind == "closed" and self.was_split:
            return local.table("itemsets/fast/closed", cubes=cubes)
        corners = local.table(
            "itemsets/fast/corners", cubes=cubes, largest=self.closing, was_split=self.was_split
        )
        if kind == "generators":
            return subsets.generators(local, corners, baskets)
        return subsets.maximal(local, corners) if kind == "maximal" else corners

    def _count(self, cubes: Table) -> int:
        if self.search.kind != "frequent":
            return cubes.rows
        shapes = self._local.fetch("itemsets/fast/cube_shapes", cubes=cubes).to_pylist()
        return sum(
            shape["cubes"] * subsets_up_to(shape["perfect"], self.room(shape["chosen"]))
            for shape in shapes
        )
