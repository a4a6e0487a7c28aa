"""Every rule that holds, from the frequent sets: a statement for each size of consequent."""

from dataclasses import dataclass

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import UsageError
from sqlmine.mine import subsets
from sqlmine.model import Table
from sqlmine.thresholds import MAX_RESULTS, Limit, check_share, check_whole, forgiving, number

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

    @property
    def limit(self) -> Limit:
        return Limit(self.max_results, "rules", WAYS_OUT)


@dataclass(frozen=True)
class AllowedSides:
    """Where items may stand, which spares the rules that a selection would drop."""

    labels: Table  # (id, mask), as in sql/rules/masks.sql
    required: int  # the bits that a rule's items must have between them


def all_rules(
    local: Workspace,
    frequent: Table,
    baskets: int | Table,
    wanted: RuleFilter,
    sides: AllowedSides | None = None,
) -> Table:
    """`(antecedent, consequent, count, antecedent_count, consequent_count)`, with lists of ids.

    With groups, `baskets` is a table `(id, baskets)`. With `sides`, the caller must still select.
    """
    min_confidence = forgiving(wanted.min_confidence)
    check_projected_size(local, frequent, wanted, sides)
    keyed = subsets.index(local, frequent, baskets if isinstance(baskets, int) else 0)
    common = {"keyed": keyed.table, "salt": keyed.salt, "min_confidence": min_confidence}
    seeds = [local.table("rules/seeds", **vars(sides), **common)] if sides else []

    def grow(one_in: int) -> list[Table]:
        """The rules of one set in so many, by the size of their consequents."""
        levels: list[Table] = []
        while not levels or (levels[-1].rows and len(levels) != wanted.max_consequent):
            shorter, share = [None, *seeds, *levels][-1], 1 if levels else one_in
            last = len(levels) + 1 == wanted.max_consequent
            levels.append(
                local.table("rules/level", shorter=shorter, one_in=share, last=last, **common)
            )
            made = sum(level.rows for level in levels)
            wanted.limit.check(made)
            wanted.limit.check_estimate(made * one_in)
        return levels

    if frequent.rows > local.tuning.sampled_rules_from and wanted.max_consequent != 1:
        local.drop(*grow(frequent.rows // local.tuning.sampled_rule_sets))
    levels = grow(1)
    rules = local.table(
        "rules/assemble",
        levels=seeds + levels,
        seeded=bool(seeds),
        baskets=baskets,
        wanted=wanted,
        **common,
    )
    wanted.limit.check(rules.rows)
    local.drop(keyed.table, *seeds, *levels)
    return rules


def check_projected_size(
    local: Workspace, sets: Table, wanted: RuleFilter, sides: AllowedSides | None
) -> None:
    """Refuse now if these sets, all or some of the frequent ones, give too many rules."""
    if wanted.max_consequent is None:
        projected = local.fetch(
            "rules/projected_size",
            sets=sets,
            sides=sides,
            min_confidence=forgiving(wanted.min_confidence),
        )
        wanted.limit.check(
            sum(
                row["itemsets"] * (2 ** row["length"] - 2 ** (row["length"] - row["strong"]) - 1)
                for row in projected.to_pylist()
            )
        )
