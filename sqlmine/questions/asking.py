"""The options of `itemsets` and `rules`, and the way from sets to a listing, without baskets."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass, field, replace
from math import comb

from sqlmine.errors import UsageError
from sqlmine.itemsets import ALGORITHMS
from sqlmine.itemsets.search import KINDS, Search
from sqlmine.lattice.bases import BASES
from sqlmine.model import Table
from sqlmine.questions import bases
from sqlmine.questions.listing import Legend, Listing
from sqlmine.questions.selection import Selection
from sqlmine.rules.all_rules import RuleFilter, Sides, all_rules
from sqlmine.rules.measures import COUNTS, USUAL, Scoring, score
from sqlmine.thresholds import MAX_RESULTS, check_choice, check_whole, forgiving
from sqlmine.workspace import Workspace

VALUES = ("item_value", "basket_value")
BY_COUNT = ("count", "support")

# Ties fall by ids, which are in the order of the items.
MANY_ROWS = 100_000
RULE_ORDER = (
    "confidence DESC, lift DESC, count DESC, "
    "len(antecedent), antecedent, len(consequent), consequent"
)


@dataclass(frozen=True, kw_only=True)
class Question(ABC):
    selection: Selection = field(default_factory=Selection)
    top: int | None = None
    by: str | None = None
    max_length: int | None = None
    algorithm: str = "auto"
    max_results: int = MAX_RESULTS

    def __post_init__(self) -> None:
        check_choice("algorithm", self.algorithm, ALGORITHMS)
        for name in ("top", "max_length", "max_results"):
            check_whole(name, getattr(self, name))
        if self.top and self.top > self.max_results:
            raise UsageError(
                f"top= is above the limit of {self.max_results:,}. Raise max_results=."
            )

    @property
    def settings(self) -> dict[str, object]:
        """What the run's record should say."""
        own = {name: value for name, value in vars(self).items() if name != "scoring"}
        return {**asdict(own.pop("selection")), **own}

    @property
    def anchors(self) -> list[int]:
        """The selection's anchors, if the search may be narrowed to one of them."""
        return self.selection.anchors

    @property
    def descends(self) -> bool:
        """Whether the top rows can be had from a higher threshold than was asked for."""
        return bool(self.top) and self.by in BY_COUNT and not self.hangs_on_threshold

    @property
    def prefers_short_rules(self) -> bool:
        """Whether only the top rules are wanted, and of two with equal counts the shorter."""
        return False

    @property
    @abstractmethod
    def hangs_on_threshold(self) -> str | None:
        """The option, if any, by which a lower threshold changes rows as well as adding some."""

    @abstractmethod
    def search(self, min_count: int) -> Search:
        """The sets to mine."""

    @abstractmethod
    def derive(self, local: Workspace, sets: Table, legend: Legend, notes: list[str]) -> Table:
        """The candidate rows, from the sets of `search`."""

    @abstractmethod
    def listing(self, local: Workspace, rows: Table, legend: Legend) -> Listing:
        """Those of the rows of `derive` that were asked for, with their measures."""

    @property
    def _by_value(self) -> str:
        return f"{self.by} DESC, " if self.by in VALUES else ""


@dataclass(frozen=True, kw_only=True)
class ItemsetQuestion(Question):
    kind: str = "frequent"
    min_length: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("kind", self.kind, KINDS)
        check_whole("min_length", self.min_length)
        if self.min_length and self.max_length and self.min_length > self.max_length:
            raise UsageError(
                f"min_length= ({self.min_length}) is above max_length= ({self.max_length})."
            )
        if self.by is not None:
            check_choice("by", self.by, (*BY_COUNT, *VALUES))
        elif self.top:
            object.__setattr__(self, "by", "count")

    @property
    def hangs_on_threshold(self) -> str | None:
        return 'kind="maximal"' if self.kind == "maximal" else None

    def search(self, min_count: int) -> Search:
        longest = self.max_length
        if self.descends and self.kind != "closed":
            reach = self._longest_in_top()
            longest = min(longest or reach, reach)
        return Search(self.kind, min_count, longest, self.max_results)

    def _longest_in_top(self) -> int:
        """A set ranks behind its subsets, so a long one has too many rows before it."""
        fixed = len(self.selection.containing or ())  # the subsets must keep these
        length = shortest = max(self.min_length or 1, fixed)
        while sum(
            comb(length + 1 - fixed, size - fixed) for size in range(shortest, length + 1)
        ) < (self.top or 0):
            length += 1
        return length

    def derive(self, local: Workspace, sets: Table, legend: Legend, notes: list[str]) -> Table:
        if legend.nested and self.kind in ("closed", "maximal"):
            return local.table("questions/strip_itemsets", sets=sets, labels=legend.labels)
        return sets

    def listing(self, local: Workspace, rows: Table, legend: Legend) -> Listing:
        select = local.render("results/itemsets", sets=rows, legend=legend, question=self)
        order = f"{self._by_value}count DESC, {_by_length_and_items(local, rows, legend)}"
        return Listing(
            Table(f"({select})", rows.rows), legend, ("items",), BY_COUNT, order, self.top
        )


@dataclass(frozen=True, kw_only=True)
class RuleQuestion(Question):
    """`scoring.by` is set from `by`."""

    min_confidence: float | None = None
    min_lift: float | None = None
    max_consequent: int | None = None
    empty_antecedent: bool = False
    basis: str = "all"
    scoring: Scoring = field(default_factory=Scoring)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("basis", self.basis, ("all", *BASES))
        if self.min_confidence is None:
            object.__setattr__(self, "min_confidence", 0 if self.top else 0.5)
        if self.by not in VALUES:
            object.__setattr__(self, "scoring", replace(self.scoring, by=self.by))
        self.wanted  # noqa: B018 - making it checks the numbers

    @property
    def wanted(self) -> RuleFilter:
        assert self.min_confidence is not None
        return RuleFilter(
            self.min_confidence,
            self.min_lift,
            self.max_length,
            self.max_consequent,
            self.empty_antecedent,
            self.max_results,
        )

    @property
    def settings(self) -> dict[str, object]:
        return {**super().settings, **self.scoring.settings}

    @property
    def anchors(self) -> list[int]:
        return self.selection.anchors if self.basis == "all" else []  # a basis needs every set

    @property
    def hangs_on_threshold(self) -> str | None:
        if self.basis != "all":
            return "basis="
        return "a measure that compares rules" if self.scoring.needs_every_rule else None

    @property
    def prefers_short_rules(self) -> bool:
        by_length = any(name.endswith("adjusted_p") for name in self.scoring.columns)
        return self.descends and not (self.anchors or by_length)

    @property
    def selects(self) -> bool:
        """Whether anything but support and confidence leaves rules out."""
        bounds = self.min_lift, self.max_length, self.max_consequent, self.scoring.conditions
        return any((*bounds, self.selection, self.scoring.non_redundant, self.top))

    def search(self, min_count: int) -> Search:
        if self.basis != "all":
            return Search("closed", min_count, None, max(self.max_results, MAX_RESULTS))
        return Search("frequent", min_count, self.max_length, self.max_results)

    def derive(self, local: Workspace, sets: Table, legend: Legend, notes: list[str]) -> Table:
        if self.basis != "all":
            rules = bases.derive(local, sets, legend, self.basis, self.wanted, notes)
            if self.selects:
                notes.append("This is a selection from the basis: it no longer yields all rules.")
            return rules
        required = 0 if self._needs_general else self.selection.required
        return all_rules(
            local,
            sets,
            legend.labels if legend.group else legend.baskets,
            self.wanted,
            Sides(legend.labels, required) if self.selection else None,
        )

    def listing(self, local: Workspace, rows: Table, legend: Legend) -> Listing:
        sifts = self.basis != "all" and (self.max_length or self.max_consequent)
        if sifts or self.selection or legend.group:
            rows = local.table(
                "questions/sift",
                rules=rows,
                legend=legend,
                question=self,
                general=self._needs_general,
            )
        scored = score(
            local,
            rows,
            self.scoring,
            baskets="baskets" if legend.group else legend.baskets,
            items=legend.items,
            groups=legend.groups,
        )
        select = local.render(
            "results/rules",
            rules=scored,
            min_lift=self.min_lift and forgiving(self.min_lift),
            selected=bool(self.selection),
        )
        by_measure = f"{self.scoring.order}, " if self.scoring.by else ""
        return Listing(
            Table(f"({select})", rows.rows),
            legend,
            ("antecedent", "consequent"),
            (*COUNTS, *USUAL, *self.scoring.columns),
            self._by_value + by_measure + RULE_ORDER,
            self.top,
        )

    @property
    def _needs_general(self) -> bool:
        """Whether rules are judged against more general ones, which may lack the chosen items."""
        return self.scoring.non_redundant or "improvement" in self.scoring.columns


def _by_length_and_items(local: Workspace, sets: Table, legend: Legend) -> str:
    """The terms of an ORDER BY. A few numbers are twice as quick to sort as a list."""
    if sets.rows < MANY_ROWS:
        return "len(items), items"
    longest = local.row("counting/shape", sets=sets)["depth"]
    return local.render("results/packed", longest=longest, bits=legend.labels.rows.bit_length())
