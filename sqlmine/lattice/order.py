"""The order of the closed sets, found without comparing them in pairs.

A move leads from a closed set and an item to the closure of both. Closures, cover edges,
generators and counts are all walks along the moves. docs/lattice.md explains it.
"""

from collections.abc import Callable
from functools import cached_property

from sqlmine.model import Table
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.thresholds import forgiving
from sqlmine.workspace import Workspace


class Order:
    """Frequent closed sets. Set 0 is the least; each table is built when first needed.

    `sets` is `(items, count)`, without the empty set. With `empty_is_closed`, that counts as
    closed even if an item is in every basket, as rules without empty antecedents need.
    """

    def __init__(
        self, local: Workspace, sets: Table, baskets: int, *, empty_is_closed: bool = False
    ) -> None:
        self.local = local
        self.codes = local.table("lattice/codes", sets=sets)
        self.closed = local.table(
            "lattice/closed",
            sets=sets,
            codes=self.codes,
            baskets=baskets,
            empty_is_closed=empty_is_closed,
        )

    @cached_property
    def moves(self) -> Table:
        """The moves that a walk needs which takes its items in falling order."""
        return self.local.table("lattice/union", tables=self._levels)

    @cached_property
    def steps(self) -> Table:
        """The moves by every item that is not in the set already."""
        later: list[Table] = []
        for level in self._levels:
            later.append(
                self.local.table(
                    "lattice/later_steps",
                    level=level,
                    later=later[-1] if later else None,
                    moves=self.moves,
                    closed=self.closed,
                )
            )
        steps = self.local.table("lattice/steps", moves=self.moves, later=later)
        self.local.drop(*later, *self._levels)
        return steps

    @cached_property
    def covers(self) -> Table:
        """The pairs of closed sets with none between them."""
        return self.local.table("lattice/covers", steps=self.steps)

    @cached_property
    def tally(self) -> Table:
        """How many itemsets and exact rules each closed set stands for."""
        return self.unfold("lattice/tally", moves=self.moves, closed=self.closed)

    def closures(self, sets: Table, column: str) -> Table:
        """`(set, closure)` for each frequent list of codes in a column; `set` is its rowid."""
        return self.local.table(
            "lattice/closures", sets=sets, column=column, moves=self.moves, closed=self.closed
        )

    def confident(self, edges: Table, wanted: RuleFilter) -> Table:
        """The steps or covers that hold as rules."""
        return self.local.table(
            "bases/confident",
            edges=edges,
            min_confidence=forgiving(wanted.min_confidence),
            empty_antecedent=wanted.empty_antecedent,
        )

    def unfold(
        self,
        template: str,
        /,
        *,
        check_size: Callable[[int], None] | None = None,
        depth: int | None = None,
        **parameters: object,
    ) -> Table:
        """All the levels of a template that makes each one from the last, its `previous`."""
        levels: list[Table] = []
        while not levels or (levels[-1].rows and len(levels) != depth):
            previous = levels[-1] if levels else None
            levels.append(self.local.table(template, previous=previous, **parameters))
            if check_size:
                check_size(sum(level.rows for level in levels))
        whole = self.local.table("lattice/union", tables=levels)
        self.local.drop(*levels)
        return whole

    @cached_property
    def _levels(self) -> list[Table]:
        """The moves, by the depth at which a search from the least set meets their source."""
        local = self.local
        paths = local.table("lattice/paths", closed=self.closed)
        nodes = local.table("lattice/nodes", paths=paths)
        reach = local.table("lattice/reach", paths=paths, reach=None)
        levels = [local.table("lattice/moves", reach=reach, closed=self.closed)]
        while reach.rows:
            spent = reach
            reach = local.table("lattice/reach", nodes=nodes, reach=spent, moves=levels[-1])
            local.drop(spent)
            levels.append(local.table("lattice/moves", reach=reach, closed=self.closed))
        local.drop(paths, nodes, reach)
        return levels
