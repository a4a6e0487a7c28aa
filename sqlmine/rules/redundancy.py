"""Compares each rule with the more general ones: same consequent, part of the antecedent."""

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Table
from sqlmine.thresholds import MAX_RESULTS, Limit

LIMIT = Limit(MAX_RESULTS, "more general rules to look for", "Set max_length=")


def improvements(local: Workspace, rules: Table, group: str | None = None) -> Table:
    """`(id, improvement)`: a rule's rowid, and its lead in confidence over more general ones."""
    ranked = local.table("rules/redundancy/rivals:ranked", rules=rules, group=group)
    costs = local.row("rules/redundancy/costs", ranked=ranked)
    if costs["pairs"] <= local.tuning.subset_cost * costs["subsets"]:
        bests = [local.table("rules/redundancy/rivals:pairwise", ranked=ranked)]
    else:
        lengths = range(costs["longest"], costs["shortest"] - 1, -1)
        attempts = (_through_subsets(local, ranked, lengths, salt) for salt in local.tuning.salts)
        bests = next(filter(None, attempts))
    found = local.table("rules/redundancy/rivals:improvements", ranked=ranked, bests=bests)
    local.drop(ranked, *bests)
    return found


def _through_subsets(local: Workspace, ranked: Table, lengths: range, salt: int) -> list[Table]:
    """Fill in the antecedents that lie between rules, then pass the best confidence upwards.

    Gives no table if two sets turn out to share a key.
    """
    levels: list[Table] = []
    for length in lengths:
        longer = levels[-1] if levels else None
        level = local.table(
            "rules/redundancy/level", ranked=ranked, longer=longer, length=length, salt=salt
        )
        levels.append(level)
        LIMIT.check(sum(level.rows for level in levels) - ranked.rows)
    bests: list[Table] = []
    for level in reversed(levels):
        shorter = bests[-1] if bests else None
        bests.append(local.table("rules/redundancy/best", level=level, shorter=shorter, salt=salt))
        local.drop(level)
    if any(local.row("rules/redundancy/rivals:collision", best=best)["found"] for best in bests):
        local.drop(*bests)
        return []
    return bests
