"""`Baskets.substitutes`: the pairs of items that meet less often than chance would have it.

The pipeline prepares the items, and the search's first level counts their pairs. A pair that it
does not find has a count of 0.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from math import log
from typing import Any, Self, get_args

from sqlmine.choices import SubstituteOrder
from sqlmine.errors import UsageError
from sqlmine.features.substitutes.months import with_months
from sqlmine.mine import encoding, fast
from sqlmine.model import Table, from_keywords
from sqlmine.output import Result, Target
from sqlmine.output.record import counted
from sqlmine.pipeline.prepare import PreparedBaskets, prepare_baskets
from sqlmine.pipeline.question import ItemsetQuestion
from sqlmine.pipeline.search import chosen_items, upload_counts
from sqlmine.pipeline.select import ResultQuery
from sqlmine.pipeline.selection import Selection
from sqlmine.pipeline.taxonomy import Categories
from sqlmine.rules.measures import LISTED_CORRECTIONS
from sqlmine.session import BasketSession, Loader
from sqlmine.thresholds import FORGIVEN, Limit, check_choice, check_whole, number

USUAL_SUPPORT = 0.01
COLUMNS = ("count", "first_count", "second_count", "expected", "lift", "p", "adjusted_p")
# Rounding keeps the last digits of a sum from deciding a tie.
SUREST = "round(log10_p, 9), round(expected, 9) DESC, items"
ORDERS = {"p": SUREST, "lift": f"round(lift, 12), {SUREST}"}


class Substitutes(Result):
    """Pairs of items that meet less often than expected."""

    noun = "pair"


@dataclass(frozen=True)
class SubstituteQuestion:
    """`Baskets.substitutes` explains the fields."""

    min_item_support: float | None
    min_item_count: int | None
    max_p: float
    correction: str
    top: int | None
    by: str
    max_results: int
    selection: Selection
    same: Categories | None

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Self:
        same, support = Categories.of("same", keywords), keywords["min_item_support"]
        if not same and any(keywords[name] is not None for name in ("taxonomy", "parents")):
            raise UsageError("Say with same= which column of the taxonomy a pair must share.")
        if support is None and keywords["min_item_count"] is None:
            support = USUAL_SUPPORT
        selection = from_keywords(Selection, keywords)
        return from_keywords(
            cls, keywords, min_item_support=support, selection=selection, same=same
        )

    def __post_init__(self) -> None:
        for name in ("min_item_count", "top", "max_results"):
            check_whole(name, getattr(self, name))
        for name, share in (("min_item_support", self.min_item_support), ("max_p", self.max_p)):
            if (share is not None or name == "max_p") and not 0 < number(name, share) <= 1:
                raise UsageError(f"{name}= must be above 0 and at most 1, not {share}.")
        check_choice("correction", self.correction, LISTED_CORRECTIONS)
        check_choice("by", self.by, get_args(SubstituteOrder))

    @property
    def items(self) -> ItemsetQuestion:
        """The question for which the pipeline prepares the right items, with their categories."""
        return ItemsetQuestion(
            min_support=self.min_item_support,
            min_count=self.min_item_count,
            selection=self.selection,
            across=self.same,
        )

    @property
    def settings(self) -> dict[str, object]:
        own = {name: value for name, value in vars(self).items() if name != "selection"}
        return own | asdict(self.selection) | (self.same.settings("same") if self.same else {})

    def log_needed(self, tests: int) -> float:
        """The logarithm of a p-value above which no pair passes, once it is adjusted."""
        if self.max_p == 1:
            return 0
        return log(self.max_p) - (log(max(tests, 1)) if self.correction == "bonferroni" else 0)


def substitutes(loader: Loader, question: SubstituteQuestion, target: Target | None) -> Substitutes:
    source = loader.source
    settings = {**question.settings, "group_by": source.group_by, "time": source.time}
    with loader.session(settings, target) as session:
        prepared = prepare_baskets(session, question.items)
        session.min_count = int(prepared.floor.min())
        rows = _tested(session, question, *_counted(session, question, prepared))
        order = ORDERS[question.by]
        query = ResultQuery(rows, prepared.labels, ("items",), COLUMNS, order, question.top)
        return session.deliver(Substitutes, "pipeline/select:labelled_rows", ["items"], query=query)


def _counted(
    session: BasketSession, question: SubstituteQuestion, prepared: PreparedBaskets
) -> tuple[Table, Table]:
    """The items that are common enough, and the counts of the pairs that meet."""
    work, local, labels = session.work, session.work.local, prepared.labels
    wanted = local.table(
        "pipeline/search:wanted",
        labels=labels.table,
        counts=upload_counts(local, prepared.floor),
        allowed_only=bool(question.selection),
    )
    dictionary = encoding.encode_chosen(work, prepared.baskets.data, chosen_items(prepared, wanted))
    if wanted.rows:
        met = fast.count_pairs(work, prepared.baskets.data, dictionary)
    else:
        met = local.table("features/substitutes/pairs:none_met")
    items = local.table(
        "features/substitutes/pairs:common_items",
        wanted=wanted,
        codes=dictionary.labels,
        met=met,
        baskets=None if labels.groups else labels.baskets,
    )
    if session.source.time:
        items = with_months(session, prepared.baskets.data, dictionary, items)
    return items, met


def _tested(
    session: BasketSession, question: SubstituteQuestion, items: Table, met: Table
) -> Table:
    """The pairs that fall short of their expected count, and pass the test."""
    local, by_month = session.work.local, bool(session.source.time)
    pairs = local.subquery(
        "features/substitutes/pairs:compared",
        met,
        items=items,
        same=bool(question.same),
        required=question.selection.required,
    )
    tests = local.row("tables:count", table=pairs)["total"]
    ways_out = "Raise min_item_count=, choose items with containing= or same="
    Limit(question.max_results, "pairs to compare", ways_out).check(tests)
    session.notes.append(_compared(session, items.rows, tests))

    short = local.table(
        "features/substitutes/short",
        pairs=pairs,
        items=items,
        met=met,
        by_month=by_month,
        forgiven=float(FORGIVEN),
        log_needed=question.log_needed(tests),
    )
    if by_month:
        tails = local.table("features/substitutes/tails:binomial", pairs=short)
    else:
        cells = local.table("features/substitutes/tails:cells", pairs=short)
        tails = local.table("rules/significance/fisher", cells=cells, two_sided=False)
    tested = local.table(
        "rules/significance/adjusted", tested=tails, correction=question.correction, tests=tests
    )
    rows = local.table(
        "features/substitutes/pairs:passing",
        pairs=short,
        tested=tested,
        max_p=f"{question.max_p / float(FORGIVEN):.17e}",
    )
    if tests and not rows.rows:
        session.notes.append(
            "No pair meets significantly less often than expected. With max_p=1, every pair that "
            "meets less often is listed."
            if question.max_p < 1
            else "No pair meets less often than expected."
        )
    return rows


def _compared(session: BasketSession, items: int, pairs: int) -> str:
    if not pairs:
        return "There is no pair to compare. Lower min_item_count=, or choose more items."
    among = "within the groups" if session.source.group_by else f"of {items:,} items"
    return f"Compared {counted(pairs, 'pair')} {among}."
