"""Every kind of itemset, from the closed ones."""

from sqlmine.itemsets import subsets
from sqlmine.itemsets.search import Search
from sqlmine.lattice.order import Order
from sqlmine.model import Table
from sqlmine.workspace import Workspace

COUNTED_EXACTLY = 2**53  # counts are doubles, which grow without overflow


def itemsets(local: Workspace, closed: Table, baskets: int, search: Search) -> Table:
    """What a miner would give as `Found.sets`. `closed` holds the search's frequent closed sets."""
    if search.kind in ("closed", "maximal"):
        sets = closed if search.kind == "closed" else subsets.maximal(local, closed)
        search.limit.check(sets.rows)
        return sets
    order = Order(local, closed, baskets)
    if search.kind == "generators":
        template, depth = "lattice/generators", search.max_length and search.max_length + 1
    else:
        template, depth = "lattice/frequent", search.max_length
        if depth is None:
            frequent = local.row("lattice/totals", tally=order.tally)["sets"]
            search.limit.check(int(min(frequent, COUNTED_EXACTLY)) - 1)
    empty = search.kind == "generators"  # their first level is the empty set
    sets = order.unfold(template, moves=order.moves, depth=depth, limit=search.limit, leading=empty)
    return local.table("lattice/itemsets", sets=sets, closed=order.closed, codes=order.codes)
