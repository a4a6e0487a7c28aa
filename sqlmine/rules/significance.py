"""Tests of independence in 2 x 2 tables, and corrections for making many of them.

P-values travel as logarithms, which do not underflow at any number of baskets.
"""

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Table

TESTS = ("chi_square", "fisher")
MEASURES = {f"{test}_{form}": test for test in TESTS for form in ("p", "log10_p", "adjusted_p")}
OVER_THE_RULES = ("bonferroni", "holm", "benjamini-hochberg")
CORRECTIONS = ("search-space", *OVER_THE_RULES)


def test_rules(
    local: Workspace,
    rules: Table,
    test: str,
    correction: str,
    *,
    baskets: int | str,
    chi_square: str,
    items: int,
    groups: int,
) -> Table:
    """`(id, p, log10_p, adjusted_p)`, where `id` is a rule's rowid."""
    if test == "fisher":
        tested = fisher(local, local.table("rules/measures/cells", rules=rules, baskets=baskets))
    else:
        tested = local.table("rules/measures/chi_square", rules=rules, chi_square=chi_square)
    if correction == "search-space":
        return local.table(
            "rules/measures/layered", tested=tested, rules=rules, items=items, groups=groups
        )
    return adjust(local, tested, correction)


def fisher(local: Workspace, cells: Table) -> Table:
    """From `(id, a, b, c, d)` to `(id, log_p)`: the chance of so large an `a`."""
    return local.table("rules/measures/fisher", cells=cells)


def adjust(local: Workspace, tested: Table, correction: str) -> Table:
    """From `(id, log_p)` to `(id, p, log10_p, adjusted_p)`, by one of `OVER_THE_RULES`."""
    return local.table("rules/measures/adjusted", tested=tested, correction=correction)
