"""Every kind of itemset, from the closed ones."""

from sqlmine.bases.order import Order
from sqlmine.engines.workspace import Workspace
from sqlmine.mine import subsets
from sqlmine.mine.search import Search
from sqlmine.model import Table

COUNTED_EXACTLY = 2**53  # counts are doubles, which grow without overflow


def itemsets(local: Workspace, closed: Table, baskets: int, search: Search) -> Table:
    """What a miner would give as `Found.sets`. `closed` holds the search's frequent closed sets."""
    if search.kind in ("closed", "maximal"):
        sets = closed if search.kind == "closed" else subsets.maximal(local, closed)
        search.limit.check(sets.rows)
        return sets
    order = Order(local, closed, baskets)
    if search.kind == "generators":
        template, depth = "bases/order/generators", search.max_length and search.max_length + 1
    else:
        template, depth = "bases/order/frequent", search.max_length
        if depth is None:
            frequent = local.row("bases/order/totals", tally=order.tally)["sets"]
            search.limit.check(int(min(frequent, COUNTED_EXACTLY)) - 1)
    empty = search.kind == "generators"  # their first level is the empty set
    sets = order.unfold(template, moves=order.moves, depth=depth, limit=search.limit, leading=empty)
    return local.table("bases/order/itemsets", sets=sets, closed=order.closed, codes=order.codes)
