"""The closed sets as a graph, which is built without comparing them in pairs.

A *move* leads from a closed set, by an item, to the closure of the two. The closure of any itemset
is the end of the walk along its items. Covers, generators and counts are found by such walks too.
docs/how-it-works/beyond-the-search.md explains it.
"""

from functools import cached_property

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Table
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.thresholds import Limit, forgiving


class ClosureGraph:
    """Frequent closed sets. Set 0 is the least; each table is built when first needed.

    `sets` is `(items, count)`, without the empty set. With `empty_is_closed`, that counts as
    closed even if an item is in every basket, as rules without empty antecedents need.
    """

    def __init__(
        self, local: Workspace, sets: Table, baskets: int, *, empty_is_closed: bool = False
    ) -> None:
        self.local = local
        self.codes = local.table("bases/graph/codes", sets=sets)
        self.closed = local.table(
            "bases/graph/closed",
            sets=sets,
            codes=self.codes,
            baskets=baskets,
            empty_is_closed=empty_is_closed,
        )

    def table(self, template: str, /, **parameters: object) -> Table:
        """Store the rows of a query that may also read the graph's `closed` and `codes`."""
        return self.local.table(template, closed=self.closed, codes=self.codes, **parameters)

    @cached_property
    def moves(self) -> Table:
        """The moves that a walk needs which takes its items in falling order."""
        return self.local.table("tables:union", tables=self._levels)

    @cached_property
    def steps(self) -> Table:
        """The moves by every item that is not in the set already."""
        later: list[Table] = []
        for level in self._levels:
            known = {"level": level, "later": later[-1] if later else None, "moves": self.moves}
            later.append(self.table("bases/graph/later_steps", **known))
        steps = self.local.table("bases/graph/edges:steps", moves=self.moves, later=later)
        self.local.drop(*later, *self._levels)
        return steps

    @cached_property
    def covers(self) -> Table:
        """The pairs of closed sets with none between them."""
        return self.local.table("bases/graph/edges:covers", steps=self.steps)

    @cached_property
    def tally(self) -> Table:
        """How many itemsets and exact rules each closed set stands for."""
        return self.all_levels("bases/graph/tally", moves=self.moves)

    def total(self, table: Table, expression: str) -> float:
        """The sum of an expression over a tally. It is a double, which grows without overflow."""
        found = self.local.row("bases/graph/edges:total", tally=table, expression=expression)
        return float(found["total"])

    def closures(self, sets: Table, column: str) -> Table:
        """`(set, closure)` for each frequent list of codes in a column; `set` is its rowid."""
        return self.table("bases/graph/closures", sets=sets, column=column, moves=self.moves)

    def confident(self, edges: Table, wanted: RuleFilter) -> Table:
        """The steps or covers that hold as rules."""
        return self.local.table(
            "bases/graph/edges:confident",
            edges=edges,
            min_confidence=forgiving(wanted.min_confidence),
            empty_antecedent=wanted.empty_antecedent,
        )

    def all_levels(
        self,
        template: str,
        /,
        *,
        limit: Limit | None = None,
        leading: int = 0,
        depth: int | None = None,
        **parameters: object,
    ) -> Table:
        """All the levels of a template that makes each one from the last, its `previous`.

        The `leading` rows do not count towards the limit.
        """
        levels: list[Table] = []
        while not levels or (levels[-1].rows and len(levels) != depth):
            previous = levels[-1] if levels else None
            levels.append(self.table(template, previous=previous, **parameters))
            if limit:
                sizes = [level.rows for level in levels]
                limit.check(sum(sizes) - leading)
                large = max(self.local.tuning.estimated_level_rows, 10 * self.closed.rows)
                if len(sizes) > 1 and sizes[-1] > large:
                    limit.check_estimate(_extrapolated(sizes, depth or len(self._levels) - 1))
        whole = self.local.table("tables:union", tables=levels)
        self.local.drop(*levels)
        return whole

    @cached_property
    def _levels(self) -> list[Table]:
        """The moves, by the depth at which a search from the least set meets their source."""
        local, paths = self.local, self.table("bases/graph/paths")
        nodes = local.table("bases/graph/edges:tree_nodes", paths=paths)
        prefixes = local.table("bases/graph/prefixes", paths=paths, prefixes=None)
        levels = []
        while True:
            moves = local.table("bases/graph/edges:moves", prefixes=prefixes, closed=self.closed)
            levels.append(moves)
            if not prefixes.rows:
                local.drop(paths, nodes, prefixes)
                return levels
            spent = prefixes
            prefixes = local.table("bases/graph/prefixes", nodes=nodes, prefixes=spent, moves=moves)
            local.drop(spent)


def _extrapolated(sizes: list[int], height: int) -> float:
    """The sum of all levels, if their growth fades as that of the subsets of `height` things."""
    last, total, size = len(sizes) - 1, float(sum(sizes)), float(sizes[-1])
    pace = sizes[-1] / sizes[-2] * last / max(1, height - last + 1)
    for level in range(last, min(height, last + 20)):
        size *= pace * (height - level) / (level + 1)
        total += size
    return total
