"""The measures of rules and itemsets, each defined once, and the means to filter and sort by them.

A new measure that follows from a rule's counts is one more line of `RATIOS`. Every call, and the
command line, then offers it. A new statistical test goes in `TESTS` and `sql/rules/significance/`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import ClassVar, get_args

from sqlmine.choices import Correction, ListedCorrection
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import UsageError
from sqlmine.model import Table
from sqlmine.rules import redundancy
from sqlmine.thresholds import FORGIVEN, check_choice, number

# Numerator and denominator. Of n baskets, x hold the antecedent and y the consequent; a hold both,
# b only the antecedent, c only the consequent and d neither. The excess is a * d - b * c.
RATIOS = {
    "support": ("{a}", "{n}"),
    "confidence": ("{a}", "{x}"),
    "lift": ("{a} * {n}", "{x} * {y}"),
    "coverage": ("{x}", "{n}"),
    "consequent_support": ("{y}", "{n}"),
    "reverse_confidence": ("{a}", "{y}"),
    "leverage": ("{excess}", "{n} * {n}"),
    "added_value": ("{excess}", "{n} * {x}"),
    "conviction": ("{x} * ({n} - {y})", "{n} * {b}"),
    "certainty": ("{excess}", "{x} * ({n} - {y})"),
    "zhang": ("{excess}", "greatest({a} * ({n} - {x}), {x} * {c})"),
    "jaccard": ("{a}", "{x} + {c}"),
    "cosine": ("{a}", "sqrt({x} * {y})"),
    "kulczynski": ("{a} * ({x} + {y})", "2 * {x} * {y}"),
    "max_confidence": ("{a}", "least({x}, {y})"),
    "all_confidence": ("{a}", "greatest({x}, {y})"),
    "imbalance": ("abs({x} - {y})", "{x} + {c}"),
    "odds_ratio": ("{a} * {d}", "{b} * {c}"),
    "yule_q": ("{excess}", "{a} * {d} + {b} * {c}"),
    "relative_risk": ("{a} * ({n} - {x})", "{x} * {c}"),
    "phi": ("{excess}", "sqrt({x} * ({n} - {x}) * {y} * ({n} - {y}))"),
    "kappa": ("2 * {excess}", "{x} * ({n} - {y}) + {y} * ({n} - {x})"),
    "laplace": ("{a} + 1", "{x} + 2"),
    "damped_confidence": ("{a}", "{x} + 2 * sqrt({y})"),
    "chi_square": ("{n} * {excess} * {excess}", "{x} * ({n} - {x}) * {y} * ({n} - {y})"),
}
TESTS = ("chi_square", "fisher")  # of independence; each gives three measures
P_VALUES = {f"{test}_{form}": test for test in TESTS for form in ("p", "log10_p", "adjusted_p")}
# These count as tests the rows of a list, and not every rule that the items allow.
LISTED_CORRECTIONS: tuple[str, ...] = get_args(ListedCorrection)
COUNTS = ("count", "antecedent_count", "consequent_count")
DEFAULT_MEASURES = ("support", "confidence", "lift")
BOUNDS = ("confidence_low", "confidence_high", "lift_low", "lift_high")  # sql/rules/intervals.sql
MEASURES = (*COUNTS, "missed", *RATIOS, *BOUNDS, "improvement", *P_VALUES)
LOW_IS_BEST = ("imbalance", *P_VALUES)
# Ties fall by ids, which are in the order of the items.
RULE_ORDER = (
    "confidence DESC, lift DESC, count DESC, "
    "len(antecedent), antecedent, len(consequent), consequent"
)

# Of n baskets, `count` hold the itemset. `counts` are those of its items, in ascending order.
ITEMSET_MEASURES = {
    "all_confidence": "count / counts[-1]",
    "cross_support": "counts[1] / counts[-1]",
    "lift": "list_reduce(counts[2:], lambda lift, own: lift * n / own, count / counts[1])",
}

# These are sums of `value=` over the baskets, which sqlmine/pipeline/money.py adds.
VALUES = ("item_value", "basket_value")
RULE_VALUES = (*VALUES, "consequent_value", "opportunity")


def formula(name: str, baskets: int | str, counts: Sequence[str] = COUNTS) -> str:
    """One of `RATIOS` as SQL over three columns of counts: NULL for 0/0, and infinite for 1/0."""
    n, (a, x, y) = baskets, counts
    cells = {"n": n, "x": x, "y": y, "a": a, "b": f"{x} - {a}", "c": f"{y} - {a}"}
    cells["d"] = f"{n} - {x} - {y} + {a}"
    cells["excess"] = f"({n})::HUGEINT * {a} - {x}::HUGEINT * {y}"  # doubles would cancel
    doubles = {cell: f"({value})::DOUBLE" for cell, value in cells.items()}
    above, below = (part.format_map(doubles) for part in RATIOS[name])
    return (
        f"CASE WHEN {below} <> 0 THEN ({above}) / ({below}) WHEN {above} > 0 THEN 'inf'::DOUBLE END"
    )


@dataclass(frozen=True)
class Scoring:
    """Which measures to add to rules, to filter them on and to sort them by."""

    offered: ClassVar[tuple[str, ...]] = (*MEASURES, *RULE_VALUES)
    always: ClassVar[tuple[str, ...]] = (*COUNTS, *DEFAULT_MEASURES)
    usual_order: ClassVar[str] = "confidence"

    measures: str | Sequence[str] | None = None
    at_least: Mapping[str, float] | None = None
    at_most: Mapping[str, float] | None = None
    by: str | None = None
    worst_first: bool = False
    non_redundant: bool = False
    correction: str = "search-space"

    def __post_init__(self) -> None:
        if not isinstance(self.measures, Sequence | None):
            raise UsageError("measures= must be a list of names, as in ['conviction', 'phi'].")
        for name in self._asked:
            check_choice("measures", name, self.offered)
        for option, bounds in (("at_least", self.at_least), ("at_most", self.at_most)):
            if not isinstance(bounds, Mapping | None):
                raise UsageError(f"{option}= must map measures to numbers, as in {{'phi': 0.2}}.")
            for name, bound in (bounds or {}).items():
                check_choice(option, name, self.offered)
                number(option, bound)
        if self.by is not None:
            check_choice("by", self.by, self.offered)
        check_choice("correction", self.correction, get_args(Correction))

    def check_value(self, value: str | None) -> None:
        if self.named_values and not value:
            raise UsageError(f'{self.named_values[0]} needs value=, as in value="qty * price".')

    @property
    def columns(self) -> tuple[str, ...]:
        """The measures that a result gains from its counts: all that the call names."""
        return tuple(name for name in self._named if name not in (*self.always, *RULE_VALUES))

    @property
    def named_values(self) -> list[str]:
        return [name for name in self._named if name in RULE_VALUES]

    @property
    def value_columns(self) -> tuple[str, ...]:
        """The columns that a result gains from `value=`."""
        return tuple(dict.fromkeys((*VALUES, *self.named_values)))

    @property
    def chooses_by_value(self) -> bool:
        return self.by in RULE_VALUES or bool(self.value_conditions)

    @property
    def order(self) -> str:
        """The terms of an ORDER BY that puts the best rows first, or else the worst."""
        ascends = (self.by in LOW_IS_BEST) != bool(self.worst_first)
        return ", ".join(
            f"{name} {'ASC' if ascends else 'DESC'} NULLS LAST" for name in self._sorted_by
        )

    @property
    def conditions(self) -> list[str]:
        return self._conditions(on_values=False)

    @property
    def value_conditions(self) -> list[str]:
        return self._conditions(on_values=True)

    @property
    def needs_every_rule(self) -> bool:
        """Whether a rule's measures depend on rules that are weaker than it."""
        return "improvement" in self.columns or (self.adjusts and self.correction != "search-space")

    @property
    def settings(self) -> dict[str, object]:
        """What a run's record should say."""
        stated = {name: value for name, value in asdict(self).items() if value}
        return {**stated, "correction": self.correction if self.adjusts else None}

    @property
    def adjusts(self) -> bool:
        return any(name.endswith("adjusted_p") for name in self.columns)

    def _conditions(self, *, on_values: bool) -> list[str]:
        """The bounds as SQL. Like every threshold they are inclusive, and forgive rounding."""
        slack = float(1 - FORGIVEN)
        return [
            f"{name} {operator} {float(bound) + sign * slack * abs(float(bound)):.17e}"
            for bounds, operator, sign in ((self.at_least, ">=", -1), (self.at_most, "<=", 1))
            for name, bound in (bounds or {}).items()
            if (name in RULE_VALUES) == on_values
        ]

    @property
    def _named(self) -> list[str]:
        named = [*self._asked, *(self.at_least or ()), *(self.at_most or ()), *self._sorted_by]
        if "opportunity" in named:  # it is the worth of these baskets
            named.append("missed")
        return list(dict.fromkeys(named))

    @property
    def _asked(self) -> Sequence[str]:
        return [self.measures] if isinstance(self.measures, str) else self.measures or ()

    @property
    def _sorted_by(self) -> tuple[str, ...]:
        by = self.by or self.usual_order
        if by in P_VALUES:  # many p-values round to 0, but not their logarithms
            return by, f"{P_VALUES[by]}_log10_p"
        return (by,)


class ItemsetScoring(Scoring):
    always = ("count", "support")
    offered = (*always, *ITEMSET_MEASURES, *VALUES)
    usual_order = "count"


def score(
    local: Workspace,
    rules: Table,
    scoring: Scoring,
    *conditions: str,
    baskets: int | str,
    items: int,
    group: str | None = None,
    groups: int = 1,
) -> Table:
    """A subquery of the rules that pass, also any `conditions`: their columns, then measures.

    `rules` is stored, with `antecedent` and `consequent` as lists of ids and the `COUNTS`.
    `baskets` is their number or a column, `items` the size of the catalogue, `group` a column.
    """
    wanted = (*DEFAULT_MEASURES, *scoring.columns)
    values = {name: formula(name, baskets) for name in wanted if name in RATIOS}
    values["missed"] = "antecedent_count - count"
    for name in set(wanted) & set(BOUNDS):
        values[name] = local.render("rules/intervals:bound", name=name, baskets=baskets)
    joined: dict[str, Table] = {}
    if scoring.non_redundant or "improvement" in wanted:
        joined["general"] = redundancy.improvements(local, rules, group)
        values["improvement"] = "general.improvement"
    for test in TESTS:
        if asked := [name for name in wanted if P_VALUES.get(name) == test]:
            if test == "fisher":
                cells = local.table("rules/significance/cells", rules=rules, baskets=baskets)
                tested = local.table("rules/significance/fisher", cells=cells, two_sided=False)
            else:
                statistic = formula("chi_square", baskets)
                tested = local.table(
                    "rules/significance/chi_square", rules=rules, statistic=statistic
                )
            joined[test] = local.table(
                "rules/significance/adjusted",
                tested=tested,
                correction=scoring.correction,
                space={"rules": rules, "items": items, "groups": groups},
            )
            values |= {name: f"{test}.{name.removeprefix(f'{test}_')}" for name in asked}
    return local.subquery(
        "rules/measures",
        rules,
        rules=rules,
        values={name: values[name] for name in wanted},
        joined=joined,
        non_redundant=scoring.non_redundant,
        conditions=[*scoring.conditions, *conditions],
    )
