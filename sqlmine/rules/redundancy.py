"""Compares each rule with the more general ones: same consequent, part of the antecedent."""

from sqlmine.model import Table
from sqlmine.thresholds import MAX_RESULTS, check_size
from sqlmine.workspace import Workspace

SUBSET_COST = 10  # finding a subset by its key costs about this many tests of two lists


def improvements(local: Workspace, rules: Table, group: str | None = None) -> Table:
    """`(id, improvement)`: a rule's rowid, and its lead in confidence over more general ones."""
    ranked = local.table("measures/general/ranked", rules=rules, group=group)
    shape = local.row("measures/general/shape", ranked=ranked)
    if shape["pairs"] <= SUBSET_COST * shape["subsets"]:
        bests = [local.table("measures/general/pairwise", ranked=ranked)]
    else:
        bests = _through_subsets(local, ranked, shape["shortest"], shape["longest"])
    found = local.table("measures/general/improvements", ranked=ranked, bests=bests)
    local.drop(ranked, *bests)
    return found


def _through_subsets(local: Workspace, ranked: Table, shortest: int, longest: int) -> list[Table]:
    """Fill in the antecedents that lie between rules, then pass the best confidence upwards."""
    levels: list[Table] = []
    for length in range(longest, shortest - 1, -1):
        longer = levels[-1] if levels else None
        levels.append(
            local.table("measures/general/level", ranked=ranked, longer=longer, length=length)
        )
        check_size(
            sum(level.rows for level in levels) - ranked.rows,
            MAX_RESULTS,
            "more general rules to look for",
            "Set max_length=",
        )
    bests: list[Table] = []
    for level in reversed(levels):
        shorter = bests[-1] if bests else None
        bests.append(local.table("measures/general/best", level=level, shorter=shorter))
        local.drop(level)
    return bests
