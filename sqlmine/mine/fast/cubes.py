"""Collects what the search finds, guards its size, and lists the kind that was asked for.

A cube is an itemset `chosen` and its perfect extensions: later items that all its baskets hold.
It stands for `chosen` with any subset of them, so 2^40 itemsets can be one row.
"""

from dataclasses import dataclass, replace
from itertools import count

from sqlmine.engines.workspace import Workspace
from sqlmine.mine import subsets
from sqlmine.mine.search import Search, subsets_up_to
from sqlmine.model import Table

FEW_CUBES = 50_000  # from here on, the itemsets are added up each time that the cubes have doubled


@dataclass(frozen=True)
class Branch:
    """A place in the search: below the cubes of one turn, or at the root."""

    parents: str  # those cubes, as a subquery
    depth: int = 0  # how many items each has chosen
    one_in: int = 1  # the first of several like parts is a sample of them all (Knuth, 1975)

    def part(self, number: int, parts: int) -> "Branch":
        return replace(self, one_in=1 if number else self.one_in * parts)


class Cubes:
    def __init__(self, local: Workspace, search: Search) -> None:
        self.search = search
        self.closing = search.closing
        self._local = local
        self._table = local.table("mine/fast/cubes:no_cubes", root=False)
        self.root = Branch(f"({local.render('mine/fast/cubes:no_cubes', root=True)})")
        self._turns = count(1)
        self._next_sum = FEW_CUBES

    def room(self, depth: int) -> int | None:
        """How many more items the search may choose after `depth`, if there is a limit."""
        if self.search.max_length is None or self.search.kind == "maximal":
            return None
        # Whether a set is closed shows only in the sets that are one item longer.
        return self.search.max_length + self.closing - depth

    def add(self, branch: Branch, template: str, /, **parameters: object) -> Branch:
        """Add the cubes of a template, and give the place below them."""
        before, turn = self._table.rows, next(self._turns)
        self._table = self._local.append(
            self._table,
            template,
            parents=branch.parents,
            depth=branch.depth,
            turn=turn,
            kind=self.search.kind,
            closing=self.closing,
            **parameters,
        )
        if self._table.rows >= self._next_sum:
            self._check_itemsets()
        self.search.limit.check(self._table.rows)
        if branch.one_in > 1:
            self.search.limit.check_estimate((self._table.rows - before) * branch.one_in)
        parents = f"(FROM {self._table} WHERE turn = {turn})"
        return replace(branch, parents=parents, depth=branch.depth + 1)

    def itemsets(self, baskets: int, *, all_folded: bool) -> Table:
        """A fold of all the baskets gives its sets in order, and only closed ones if `closing`."""
        local, cubes, kind = self._local, self._table, self.search.kind
        self._check_itemsets()
        if kind == "frequent":
            return local.table("mine/fast/expand", cubes=cubes, max_length=self.search.max_length)
        if kind == "closed" and not all_folded:
            return local.table("mine/fast/closed", cubes=cubes)
        corners = local.table(
            "mine/fast/cubes:corners", cubes=cubes, largest=self.closing, was_split=not all_folded
        )
        if kind == "generators":
            return subsets.generators(local, corners, baskets)
        return subsets.maximal(local, corners) if kind == "maximal" else corners

    def _check_itemsets(self) -> None:
        self._next_sum = 2 * self._table.rows
        if self.search.kind == "frequent":
            shapes = self._local.fetch("mine/fast/cubes:shapes", cubes=self._table).to_pylist()
            self.search.limit.check(
                sum(
                    s["cubes"] * subsets_up_to(s["perfect"], self.room(s["chosen"])) for s in shapes
                )
            )
