"""`Baskets.itemsets` and `Baskets.rules`."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeVar

from sqlmine.api import hints
from sqlmine.api.call import Loader, Target
from sqlmine.questions import ItemsetQuestion, RuleQuestion, Selection, Taxonomy
from sqlmine.questions.inquiry import Inquiry
from sqlmine.results import Itemsets, Result, Rules
from sqlmine.rules.measures import Scoring
from sqlmine.thresholds import MAX_RESULTS

R = TypeVar("R", bound=Result)

Level = str | int | Sequence[str | int]


def itemsets(
    self: Loader,
    *,
    min_support: float | Literal["auto"] | None = None,
    min_count: int | None = None,
    kind: str = "frequent",
    min_length: int | None = None,
    max_length: int | None = None,
    top: int | None = None,
    by: str | None = None,
    containing: Any = None,
    not_containing: Any = None,
    taxonomy: Any = None,
    parents: Any = None,
    level: Level | None = None,
    algorithm: str = "auto",
    max_results: int = MAX_RESULTS,
    into: str | None = None,
    replace: bool = False,
    append: bool = False,
) -> Itemsets:
    """The frequent, closed or maximal itemsets, or the minimal generators, commonest first.

    `top` keeps the best rows `by` a column. `containing` and `not_containing` take items or
    patterns. With a `taxonomy` (a product table) or `parents` (child-parent pairs), categories are
    mined at one `level` or across several.
    """
    question = ItemsetQuestion(
        kind=kind,
        min_length=min_length,
        max_length=max_length,
        selection=Selection(containing, not_containing),
        top=top,
        by=by,
        algorithm=algorithm,
        max_results=max_results,
    )
    tree = Taxonomy.of(taxonomy, parents, level)
    inquiry = Inquiry.of(self.source, question, min_support, min_count, tree)
    return _answer(self, Itemsets, inquiry, Target.of(into, replace, append))


def rules(
    self: Loader,
    *,
    min_support: float | Literal["auto"] | None = None,
    min_count: int | None = None,
    min_confidence: float | None = None,
    min_lift: float | None = None,
    max_length: int | None = None,
    max_consequent: int | None = None,
    empty_antecedent: bool = False,
    basis: str = "all",
    top: int | None = None,
    by: str | None = None,
    containing: Any = None,
    not_containing: Any = None,
    antecedent: Any = None,
    not_antecedent: Any = None,
    consequent: Any = None,
    not_consequent: Any = None,
    measures: str | Sequence[str] | None = None,
    at_least: Mapping[str, float] | None = None,
    at_most: Mapping[str, float] | None = None,
    non_redundant: bool = False,
    correction: str = "search-space",
    taxonomy: Any = None,
    parents: Any = None,
    level: Level | None = None,
    algorithm: str = "auto",
    max_results: int = MAX_RESULTS,
    into: str | None = None,
    replace: bool = False,
    append: bool = False,
) -> Rules:
    """The association rules that meet the thresholds, or a basis of them, by confidence and lift.

    `min_confidence` is 0.5 unless there is a `top`. `antecedent` and `consequent` name the only
    items that a side may have. The options of `itemsets` mean the same here.
    """
    question = RuleQuestion(
        min_confidence=min_confidence,
        min_lift=min_lift,
        max_length=max_length,
        max_consequent=max_consequent,
        empty_antecedent=empty_antecedent,
        basis=basis,
        selection=Selection(
            containing, not_containing, antecedent, not_antecedent, consequent, not_consequent
        ),
        scoring=Scoring(measures, at_least, at_most, None, non_redundant, correction),
        top=top,
        by=by,
        algorithm=algorithm,
        max_results=max_results,
    )
    tree = Taxonomy.of(taxonomy, parents, level)
    inquiry = Inquiry.of(self.source, question, min_support, min_count, tree)
    return _answer(self, Rules, inquiry, Target.of(into, replace, append))


def _answer(loader: Loader, kind: type[R], inquiry: Inquiry, target: Target | None) -> R:
    with loader._call(inquiry.settings, target) as call:
        answer = inquiry.answer(call.work, call.data)
        call.min_count = answer.min_count
        call.notes.extend(answer.notes)
        of_source_type = () if inquiry.taxonomy else answer.listing.sides  # categories are text
        result = call.deliver(kind, "results/listing", of_source_type, listing=answer.listing)
        if not len(result):
            call.notes.append(hints.for_empty(call, inquiry))
            result.run = call.run()
        return result
