"""Work on the subset relation between itemsets, in the local workspace. No basket is read."""

from dataclasses import dataclass

from sqlmine.model import Table
from sqlmine.workspace import Workspace

SALTS = range(0, 2**62, 2**31)  # each gives the sets other keys


@dataclass(frozen=True)
class Keyed:
    """Itemsets and the empty set as `(key, items, count)`. No two share a key."""

    table: Table
    salt: int


def index(local: Workspace, sets: Table, baskets: int) -> Keyed:
    """Key a family that holds the subsets of its sets, so that a subset is an integer join away."""
    for salt in SALTS:
        table = local.table("itemsets/keyed", sets=sets, baskets=baskets, salt=salt)
        if local.row("itemsets/distinct_keys", keyed=table)["keys"] == table.rows:
            break
        local.drop(table)
    return Keyed(table, salt)


def generators(local: Workspace, sets: Table, baskets: int) -> Table:
    """The minimal generators in a family that holds the subsets of its sets."""
    keyed = index(local, sets, baskets)
    return local.table("itemsets/generators", keyed=keyed.table, salt=keyed.salt)


def maximal(local: Workspace, sets: Table) -> Table:
    """The sets that lie in no other."""
    return local.table("itemsets/maximal", sets=local.table("itemsets/unextended", sets=sets))
