"""A question for itemsets or rules, as plain data that is checked before any basket is read."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal, Self

from sqlmine.bases import BASES
from sqlmine.errors import UsageError
from sqlmine.mine import ALGORITHMS
from sqlmine.mine.search import KINDS
from sqlmine.model import SIDES, from_keywords
from sqlmine.pipeline.selection import Selection
from sqlmine.pipeline.taxonomy import Categories, Taxonomy
from sqlmine.read import Source
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.rules.measures import ItemsetScoring, Scoring
from sqlmine.thresholds import MAX_RESULTS, Support, check_choice, check_whole

BY_COUNT = ("count", "support")


@dataclass(frozen=True, kw_only=True)
class Question:
    """What itemsets and rules have in common. `Baskets.rules` explains the fields."""

    min_support: float | Literal["auto"] | None = None
    min_count: int | None = None
    max_length: int | None = None
    top: int | None = None
    by: str | None = None
    algorithm: str = "auto"
    max_results: int = MAX_RESULTS
    selection: Selection = field(default_factory=Selection)
    scoring: Scoring = field(default_factory=Scoring)
    taxonomy: Taxonomy | None = None  # whose categories are mined
    across: Categories | None = None
    is_trial: bool = False  # whether `max_results` is only the budget of a trial threshold

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Self:
        """The question in the keywords of a public call, which may have others beside them."""
        has_threshold = Support.is_given(keywords.get("min_support"), keywords.get("min_count"))
        by = keywords.get("by")
        if by is None and keywords.get("top") and (cls is ItemsetQuestion or not has_threshold):
            by = "count"
        across = Categories.of("across", keywords)
        taxonomy = Taxonomy.of(*map(keywords.get, ("taxonomy", "parents", "level")))
        scoring = ItemsetScoring if cls is ItemsetQuestion else Scoring
        parts = {
            "by": by,
            "selection": from_keywords(Selection, keywords),
            "scoring": from_keywords(scoring, keywords, by=by),
            "taxonomy": None if across else taxonomy,
            "across": across,
        }
        if keywords.get("min_confidence") is None:
            parts["min_confidence"] = 0 if keywords.get("top") else 0.5
        return from_keywords(cls, keywords, **parts)

    def __post_init__(self) -> None:
        check_choice("algorithm", self.algorithm, ALGORITHMS)
        for name in ("top", "max_length", "max_results"):
            check_whole(name, getattr(self, name))
        if self.top and self.top > self.max_results:
            raise UsageError(
                f"top= is above the limit of {self.max_results:,}. Raise max_results=."
            )
        is_automatic = isinstance(self.min_support, str) and self.min_support == "auto"
        if is_automatic and self.min_count is not None:
            raise UsageError('min_support="auto" picks the count: leave out min_count=.')
        if not (is_automatic or self.support or self.wants_commonest):
            cause = self.depends_on_threshold or f'by="{self.by}"'
            lead = f"With {cause}, top= needs a threshold. " if self.top else ""
            raise UsageError(
                f'{lead}Give min_support= (a share of the baskets, or "auto") or min_count=.'
            )

    def check_source(self, source: Source) -> None:
        self.scoring.check_value(source.value)

    @property
    def support(self) -> Support | None:
        """The threshold, or None if it is to be searched for."""
        given: Any = (self.min_support, self.min_count)
        return Support(*given) if Support.is_given(*given) else None

    @property
    def settings(self) -> dict[str, object]:
        """What the run's record should say."""
        parts = ("selection", "scoring", "taxonomy", "across", "is_trial")
        own = {f.name: getattr(self, f.name) for f in fields(self) if f.name not in parts}
        own["min_support"] = self.support and self.min_support
        own |= asdict(self.selection) | (self.taxonomy.settings if self.taxonomy else {})
        return own | (self.across.settings("across") if self.across else {}) | self.scoring.settings

    @property
    def anchors(self) -> list[int]:
        """The selection's anchors, if the search may be narrowed to one of them."""
        return self.selection.anchors

    @property
    def wants_commonest(self) -> bool:
        """Whether only the commonest rows are wanted, which a higher threshold finds as well."""
        return bool(self.top) and self.by in BY_COUNT and not self.depends_on_threshold

    @property
    def depends_on_threshold(self) -> str | None:
        """The option, if any, by which a lower threshold changes rows as well as adding some."""
        if self.scoring.worst_first:
            return "worst_first="
        return "a bound on a value" if self.scoring.value_conditions else None


@dataclass(frozen=True, kw_only=True)
class ItemsetQuestion(Question):
    kind: str = "frequent"
    min_length: int | None = None
    scoring: Scoring = field(default_factory=ItemsetScoring)

    def __post_init__(self) -> None:
        check_choice("kind", self.kind, KINDS)
        check_whole("min_length", self.min_length)
        if self.across and self.kind in ("closed", "maximal"):
            raise UsageError(
                f'across= has no meaning with kind="{self.kind}": such a set takes in all the items'
                " that go with it, of any category. Ask for the frequent sets or the generators."
            )
        super().__post_init__()
        if self.min_length and self.max_length and self.min_length > self.max_length:
            raise UsageError(
                f"min_length= ({self.min_length}) is above max_length= ({self.max_length})."
            )

    @property
    def depends_on_threshold(self) -> str | None:
        return 'kind="maximal"' if self.kind == "maximal" else super().depends_on_threshold


@dataclass(frozen=True, kw_only=True)
class RuleQuestion(RuleFilter, Question):
    basis: str = "all"
    per: str | None = None
    one_per_itemset: bool = False

    def __post_init__(self) -> None:
        check_choice("basis", self.basis, ("all", *BASES))
        if self.per is not None:
            check_choice("per", self.per, SIDES)
        if self.across and self.basis != "all":
            raise UsageError(
                "across= has no meaning with a basis: that is made of closed sets, which take in "
                "items of any category. For fewer rules, use non_redundant= or one_per_itemset=."
            )
        RuleFilter.__post_init__(self)
        Question.__post_init__(self)

    @property
    def anchors(self) -> list[int]:
        return self.selection.anchors if self.basis == "all" else []  # a basis needs every set

    @property
    def depends_on_threshold(self) -> str | None:
        if self.basis != "all":
            return "basis="
        if self.scoring.needs_every_rule:
            return "a measure that compares rules"
        return "per=" if self.per else super().depends_on_threshold

    @property
    def needs_general_rules(self) -> bool:
        """Whether rules are judged against more general ones, which may lack the chosen items."""
        return self.scoring.non_redundant or "improvement" in self.scoring.columns
