"""Every kind of itemset, from the closed ones."""

from sqlmine.bases.graph import ClosureGraph
from sqlmine.engines.workspace import Workspace
from sqlmine.mine import subsets
from sqlmine.mine.search import Search
from sqlmine.model import Table

COUNTED_EXACTLY = 2**53  # a double holds every whole number below this


def itemsets(local: Workspace, closed: Table, baskets: int, search: Search) -> Table:
    """What a miner would give as `Found.sets`. `closed` holds the search's frequent closed sets."""
    if search.closing:
        sets = closed if search.kind == "closed" else subsets.maximal(local, closed)
        search.limit.check(sets.rows)
        return sets
    graph = ClosureGraph(local, closed, baskets)
    if search.kind == "generators":
        template, depth = "bases/graph/generators", search.max_length and search.max_length + 1
    else:
        template, depth = "bases/graph/frequent", search.max_length
        if depth is None:
            frequent = graph.total(graph.tally, "sets")
            search.limit.check(int(min(frequent, COUNTED_EXACTLY)) - 1)
    empty = search.kind == "generators"  # their first level is the empty set
    sets = graph.all_levels(
        template, moves=graph.moves, depth=depth, limit=search.limit, leading=empty
    )
    return graph.table("bases/itemsets", sets=sets)
