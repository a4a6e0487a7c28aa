"""MaxClosure and AltMaxClosure: from closure to closure, up to the maximal sets."""

from sqlmine.engines.workspace import Workspace
from sqlmine.mine.papers.families import extend, gather, unabsorbed
from sqlmine.mine.papers.passes import Counter, Matrix
from sqlmine.mine.search import Search
from sqlmine.model import Table


def max_closure(counter: Counter, search: Search) -> Table:
    """Each pass counts the extended closures of the pass before."""
    local, met = counter.local, Closures(counter.local, search)
    batch = counter.singles()
    while batch.rows:
        closures = met.read(counter.matrix(batch, "all"))
        batch = extend(local, closures, 1, search.max_length)
    return gather(local, [met.all if search.kind == "closed" else met.maximal()], search.max_length)


def alt_max_closure(counter: Counter, search: Search) -> Table:
    """The extended closures wait, uncounted, while a pass tries the sets one item beyond them."""
    local, met = counter.local, Closures(counter.local, search)
    longest = search.max_length
    batch, pending, settled = counter.singles(), met.all, []
    while batch.rows:
        matrix = counter.matrix(batch, "all")
        settled.append(unabsorbed(local, pending, matrix.survivors, same_count=False))
        closures = met.read(matrix)
        batch = extend(local, closures, 2, longest and longest + 1)
        pending = extend(local, closures, 1, longest)
    found = gather(local, [met.maximal(), *settled, pending], longest, overlapping=True)
    search.limit.check(found.rows)
    return found


class Closures:
    """The closed sets met so far. Those with no extension item are maximal."""

    def __init__(self, local: Workspace, search: Search) -> None:
        self._local, self._search = local, search
        self.all = local.table("mine/papers/maximal:no_sets")

    def read(self, matrix: Matrix) -> Table:
        """Note and return the closures in a matrix, with their extension items."""
        local = self._local
        closures = local.table("mine/papers/maximal:closures", matrix=matrix, met=self.all)
        local.drop(*matrix)
        self.all = local.append(self.all, "mine/papers/maximal:newly_met", closures=closures)
        self._search.limit.check(self.all.rows)
        return closures

    def maximal(self) -> Table:
        return self._local.table("mine/papers/maximal:only_maximal", met=self.all)
