"""Compares each rule with the more general ones: same consequent, part of the antecedent."""

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Table
from sqlmine.thresholds import MAX_RESULTS, Limit

LIMIT = Limit(MAX_RESULTS, "more general rules to look for", "Set max_length=")


def improvements(local: Workspace, rules: Table, group: str | None = None) -> Table:
    """`(id, improvement)`: a rule's rowid, and its lead in confidence over more general ones."""
    ranked = local.table("rules/measures/general/ranked", rules=rules, group=group)
    shape = local.row("rules/measures/general/shape", ranked=ranked)
    if shape["pairs"] <= local.tuning.subset_cost * shape["subsets"]:
        bests = [local.table("rules/measures/general/pairwise", ranked=ranked)]
    else:
        lengths = range(shape["longest"], shape["shortest"] - 1, -1)
        attempts = (_through_subsets(local, ranked, lengths, salt) for salt in local.tuning.salts)
        bests = next(filter(None, attempts))
    found = local.table("rules/measures/general/improvements", ranked=ranked, bests=bests)
    local.drop(ranked, *bests)
    return found


def _through_subsets(local: Workspace, ranked: Table, lengths: range, salt: int) -> list[Table]:
    """Fill in the antecedents that lie between rules, then pass the best confidence upwards.

    Gives no table if two sets turn out to share a key.
    """
    levels: list[Table] = []
    for length in lengths:
        longer = levels[-1] if levels else None
        levels.append(
            local.table(
                "rules/measures/general/level",
                ranked=ranked,
                longer=longer,
                length=length,
                salt=salt,
            )
        )
        LIMIT.check(sum(level.rows for level in levels) - ranked.rows)
    bests: list[Table] = []
    for level in reversed(levels):
        shorter = bests[-1] if bests else None
        bests.append(
            local.table("rules/measures/general/best", level=level, shorter=shorter, salt=salt)
        )
        local.drop(level)
    if any(local.row("rules/measures/general/misled", best=best)["found"] for best in bests):
        local.drop(*bests)
        return []
    return bests
