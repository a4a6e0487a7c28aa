"""Work on the subset relation between itemsets, in the local workspace. No basket is read."""

from dataclasses import dataclass

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Table


@dataclass(frozen=True)
class Keyed:
    """Itemsets and the empty set as `(key, items, count)`. No two share a key."""

    table: Table
    salt: int


def index(local: Workspace, sets: Table, baskets: int) -> Keyed:
    """Key a family that holds the subsets of its sets, so that a subset is an integer join away."""
    for salt in local.tuning.salts:
        table = local.table("mine/subsets/index:keyed", sets=sets, baskets=baskets, salt=salt)
        if local.row("mine/subsets/index:distinct_keys", keyed=table)["keys"] == table.rows:
            break
        local.drop(table)
    return Keyed(table, salt)


def of_kind(local: Workspace, frequent: Table, baskets: int, kind: str) -> Table:
    """Some of all the frequent sets. The longest may seem closed or maximal, and not be."""
    if kind == "frequent":
        return frequent
    if kind == "generators":
        return generators(local, frequent, baskets)
    keyed = index(local, frequent, baskets)
    given = {"keyed": keyed.table, "salt": keyed.salt, "closed": kind == "closed"}
    return local.table("mine/subsets/index:uncovered", **given)


def generators(local: Workspace, sets: Table, baskets: int) -> Table:
    """The minimal generators in a family that holds the subsets of its sets."""
    keyed = index(local, sets, baskets)
    return local.table("mine/subsets/index:generators", keyed=keyed.table, salt=keyed.salt)


def maximal(local: Workspace, sets: Table) -> Table:
    """The sets that lie in no other."""
    return local.table(
        "mine/subsets/maximal", sets=local.table("mine/subsets/unextended", sets=sets)
    )
