"""Every rule that holds, from the frequent sets: a statement for each size of consequent."""

from dataclasses import dataclass

from sqlmine.errors import UsageError
from sqlmine.itemsets import subsets
from sqlmine.model import Table
from sqlmine.thresholds import MAX_RESULTS, check_share, check_size, check_whole, forgiving, number
from sqlmine.workspace import Workspace

WAYS_OUT = (
    "Raise min_support= or min_confidence=, set max_length= or max_consequent=, ask for a basis"
)


@dataclass(frozen=True)
class RuleFilter:
    """Which rules are wanted, beside their support."""

    min_confidence: float = 0.5
    min_lift: float | None = None
    max_length: int | None = None
    max_consequent: int | None = None
    empty_antecedent: bool = False
    max_results: int = MAX_RESULTS

    def __post_init__(self) -> None:
        check_share("min_confidence", number("min_confidence", self.min_confidence))
        if self.min_lift is not None and number("min_lift", self.min_lift) < 0:
            raise UsageError(f"min_lift= must be at least 0, not {self.min_lift}.")
        for name in ("max_length", "max_consequent", "max_results"):
            check_whole(name, getattr(self, name))

    def check_size(self, at_least: int) -> None:
        check_size(at_least, self.max_results, "rules", WAYS_OUT)


@dataclass(frozen=True)
class Sides:
    """Where items may stand, which spares the rules that a selection would drop."""

    labels: Table  # (id, mask), as in sql/questions/marks.sql
    required: int  # the bits that a rule's items must have between them


def all_rules(
    local: Workspace,
    frequent: Table,
    baskets: int | Table,
    wanted: RuleFilter,
    sides: Sides | None = None,
) -> Table:
    """`(antecedent, consequent, count, antecedent_count, consequent_count)`, with lists of ids.

    With groups, `baskets` is a table `(id, baskets)`. With `sides`, the caller must still select.
    """
    min_confidence = forgiving(wanted.min_confidence)
    foresee(local, frequent, wanted, sides)
    keyed = subsets.index(local, frequent, baskets if isinstance(baskets, int) else 0)
    common = {"keyed": keyed.table, "salt": keyed.salt, "min_confidence": min_confidence}
    seeds = [local.table("rules/seeds", **vars(sides), **common)] if sides else []
    levels: list[Table] = []
    while not levels or (levels[-1].rows and len(levels) != wanted.max_consequent):
        shorter = [None, *seeds, *levels][-1]
        levels.append(local.table("rules/level", shorter=shorter, **common))
        wanted.check_size(sum(level.rows for level in levels))
    rules = local.table(
        "rules/assemble",
        levels=seeds + levels,
        seeded=bool(seeds),
        baskets=baskets,
        wanted=wanted,
        **common,
    )
    wanted.check_size(rules.rows)
    local.drop(keyed.table, *seeds, *levels)
    return rules


def foresee(local: Workspace, sets: Table, wanted: RuleFilter, sides: Sides | None) -> None:
    """Refuse now if these sets, all or some of the frequent ones, give too many rules."""
    if wanted.max_consequent is None:
        outlook = local.fetch(
            "rules/outlook", sets=sets, sides=sides, min_confidence=forgiving(wanted.min_confidence)
        )
        wanted.check_size(
            sum(
                row["itemsets"] * (2 ** row["length"] - 2 ** (row["length"] - row["strong"]) - 1)
                for row in outlook.to_pylist()
            )
        )
