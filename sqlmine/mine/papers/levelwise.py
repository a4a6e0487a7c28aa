"""Apriori, Apriori-Close and Closure: all the frequent sets, by increasing size."""

from collections.abc import Iterable, Iterator
from itertools import count, islice

from sqlmine.engines.workspace import Workspace
from sqlmine.mine.papers.families import from_frequent, gather, join, unabsorbed
from sqlmine.mine.papers.passes import Counter
from sqlmine.mine.search import Search, subsets_up_to
from sqlmine.model import Table


def apriori_levels(counter: Counter, search: Search) -> Iterator[Table]:
    """A pass settles one level."""
    batch, sizes = counter.singles(), count(1)
    while batch.rows:
        level = counter.count(batch)
        yield level
        batch = join(counter.local, level, next(sizes), search.apart)


def closure_levels(counter: Counter, search: Search) -> Iterator[Table]:
    """A pass settles two levels: the candidates, and what their matrix rows add to them."""
    batch, sizes = counter.singles(), count(2, step=2)
    while batch.rows:
        matrix = counter.matrix(batch, "later")
        yield matrix.survivors
        level = counter.local.table("mine/papers/levelwise:next_level", matrix=matrix)
        yield level
        batch = join(counter.local, level, next(sizes), search.apart)


def apriori(counter: Counter, search: Search) -> Table:
    return _derived(counter, search, apriori_levels(counter, search))


def closure(counter: Counter, search: Search) -> Table:
    return _derived(counter, search, closure_levels(counter, search))


def apriori_close(counter: Counter, search: Search) -> Table:
    """Apriori, in which each level disqualifies its subsets of equal count in the level before."""
    if search.kind != "closed":
        return apriori(counter, search)
    closed: list[Table] = []
    for level in _needed(counter.local, apriori_levels(counter, search), search):
        if closed:
            closed[-1] = unabsorbed(counter.local, closed[-1], level, same_count=True)
        closed.append(level)
    return gather(counter.local, closed, search.max_length)


def _derived(counter: Counter, search: Search, levels: Iterable[Table]) -> Table:
    frequent = gather(counter.local, list(_needed(counter.local, levels, search)), longest=None)
    return from_frequent(counter.local, frequent, search.kind, counter.baskets)


def _needed(local: Workspace, levels: Iterable[Table], search: Search) -> Iterator[Table]:
    """The levels up to `max_length`. Whether a set is closed or maximal shows one level later."""
    last = search.max_length and search.max_length + search.closing
    seen: list[Table] = []
    for level in islice(levels, last):
        seen.append(level)
        search.limit.check(sum(table.rows for table in seen))
        if len(seen) == 2 and level.rows and not search.apart:
            size = local.row(
                "mine/papers/levelwise:surely_frequent",
                singles=seen[0],
                pairs=level,
                min_count=search.min_count,
            )["size"]
            search.limit.check(subsets_up_to(size, last) - 1)
        yield level
