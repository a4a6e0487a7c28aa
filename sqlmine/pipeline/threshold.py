"""Step 2: settle each group's minimum count, and run steps 3 to 5 at it.

It is given, or else it is lowered step by step until there are enough rows: for the `top` rows by
count, and for `min_support="auto"`.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sqlmine.errors import LimitError, TooManyResultsError
from sqlmine.pipeline.prepare import Counts, Prepared, PreparedBaskets
from sqlmine.pipeline.question import BY_COUNT, Question, RuleQuestion
from sqlmine.pipeline.search import longest_rule_in_top, upload_counts
from sqlmine.pipeline.select import ResultQuery
from sqlmine.read.reading import shortened
from sqlmine.session import Session

READABLE = 100  # rows that the automatic threshold aims at
READABLE_PER_GROUP = 10
AUTO_DEPTH = 500  # it stays above this part of the commonest item's count, where chance begins
AUTO_BUDGET = 2_000_000
BUDGET_GROWTH = 4

RowsAt = Callable[[Question, Counts], ResultQuery]
Attempt = Callable[[Counts, int], ResultQuery]  # the rows at some counts, within a budget


def settle_threshold(
    session: Session, question: Question, prepared: Prepared, rows_at: RowsAt
) -> ResultQuery:
    """The rows at the question's threshold, which is recorded in the session."""

    def attempt(counts: Counts, budget: int) -> ResultQuery:
        if budget < question.max_results:
            most = max(budget, question.top or 1)
            return rows_at(replace(question, max_results=most, is_trial=True), counts)
        try:
            return _whole_attempt(question, prepared, rows_at, counts)
        except LimitError as error:
            if not prepared.labels.groups:
                raise
            raise LimitError(f"{error} {_lowest_groups(prepared, counts)}") from error

    counts, support = prepared.floor, question.support
    if question.top and question.wants_commonest:
        high, limit = _ceiling(prepared, question), question.max_results
        query, reached = _lower(prepared, attempt, question.top, high, counts, limit, settle=False)
        counts = counts if support else reached
    elif support:
        query = attempt(counts, question.max_results)
    else:
        query, counts = _automatic(question, prepared, attempt)
        session.notes.append(_chosen(prepared, counts))
    if support and not support.min_count and len(counts) > 1 and (counts == 1).any():
        session.notes.append(_lowest_groups(prepared, counts))
    session.min_count = int(counts.min())
    return query


def _whole_attempt(
    question: Question, prepared: Prepared, rows_at: RowsAt, counts: Counts
) -> ResultQuery:
    """Where the commonest rules are too many, leave out those too long to be among the top."""
    try:
        return rows_at(question, counts)
    except TooManyResultsError:
        if not isinstance(question, RuleQuestion) or not question.wants_commonest:
            raise
        if question.anchors or question.scoring.adjusts:  # then shorter rules need not lead
            raise
    longest = longest_rule_in_top(prepared, question, counts)
    return rows_at(replace(question, max_length=longest), counts)


def _automatic(
    question: Question, prepared: Prepared, attempt: Attempt
) -> tuple[ResultQuery, Counts]:
    """The highest counts that give a readable number of rows, or fewer where ties would flood."""
    ceiling = _ceiling(prepared, question)
    enough = max(READABLE // len(ceiling), READABLE_PER_GROUP)
    if question.top and question.by not in BY_COUNT:  # the best are picked from many more
        enough = max(enough, 10 * question.top)
    floor = np.maximum.reduce(
        [prepared.floor, ceiling // AUTO_DEPTH, np.clip(prepared.sizes, 1, 2)]
    )
    budget = min(question.max_results, max(AUTO_BUDGET, 100 * enough * len(ceiling)))
    query, reached = _lower(prepared, attempt, enough, ceiling, floor, budget, settle=True)
    rows, cut = _tally(prepared, query, enough)
    counts = np.where(rows < enough, reached, cut)
    if question.depends_on_threshold:
        return attempt(counts, question.max_results), counts
    local = prepared.work.local
    kept = local.table(
        "pipeline/threshold:reaching", query=query, counts=upload_counts(local, counts)
    )
    return replace(query, rows=kept), counts


def _lower(
    prepared: Prepared,
    attempt: Attempt,
    enough: int,
    ceiling: Counts,
    floor: Counts,
    limit: int,
    *,
    settle: bool,
) -> tuple[ResultQuery, Counts]:
    """Go down from the `ceiling` until each group has `enough` rows, or is at its `floor`.

    Results can grow by orders of magnitude in one step, so each try has a budget, and one that
    passes it is taken again with a shorter step. At the `limit`, `settle` for the last that worked.
    """
    sizes, too_high = prepared.sizes, ceiling + 1
    counts, unsettled = too_high, np.ones(len(sizes), bool)
    budget = min(limit, max(prepared.work.tuning.first_budget, 20 * enough * len(sizes)))
    pace, reached = 1.0, None
    # The rows may be enough before the kept counts end, so no step leaps over that point.
    # A search that may settle takes the same steps as without them, since those decide its rows.
    kept = prepared.kept if isinstance(prepared, PreparedBaskets) and not settle else None
    pause = floor if kept is None or kept.floor is None else kept.floor
    while True:
        # Halving suits sparse baskets. In dense ones, it is the baskets left out that may double.
        step = np.minimum(too_high / 2, np.maximum(sizes - too_high, sizes / 20))
        lower = np.maximum(floor, too_high - np.maximum(1, pace * step).astype(np.int64))
        counts = np.where(
            unsettled, np.where(too_high > pause, np.maximum(lower, pause), lower), counts
        )
        try:
            reached = attempt(counts, budget), counts
        except LimitError:
            if budget == limit and settle and reached:
                return reached
            if budget == limit and (too_high - counts)[unsettled].max() <= 1:
                raise
            budget, pace = min(limit, BUDGET_GROWTH * budget), pace / 2
            continue
        unsettled &= (_tally(prepared, reached[0], enough)[0] < enough) & (counts > floor)
        if not unsettled.any():
            return reached
        too_high = counts


def _ceiling(prepared: Prepared, question: Question) -> Counts:
    """For each group, a count that no row passes."""
    labels, anchors = prepared.labels.table, question.anchors
    (lines,) = _by_group(prepared, "pipeline/threshold:ceiling", labels=labels, anchors=anchors)
    return np.minimum(lines, prepared.sizes)


def _tally(prepared: Prepared, query: ResultQuery, enough: int) -> list[Counts]:
    """For each group, how many rows it has, and the count at which it has `enough`."""
    return _by_group(prepared, "pipeline/threshold:tally", query=query, enough=enough)


def _by_group(prepared: Prepared, template: str, /, **parameters: object) -> list[Counts]:
    """The columns that follow a template's `group_id`, with 0 for a group that has no row."""
    ids, *columns = prepared.work.local.fetch(template, **parameters).columns
    counts = np.zeros((len(columns), len(prepared.sizes)), np.int64)
    counts[:, ids.to_numpy()] = [column.to_numpy() for column in columns]
    return list(counts)


def _chosen(prepared: Prepared, counts: Counts) -> str:
    if len(counts) > 1:
        choice = f"a count for each group, from {counts.min():,} to {counts.max():,},"
    else:
        choice = (
            f"min_count={counts[0]} ({100 * counts[0] / prepared.sizes[0]:.3g}% of the baskets)"
        )
    return f"Chose {choice} for a readable result. Give min_support= or min_count= to change it."


def _lowest_groups(prepared: Prepared, counts: Counts) -> str:
    local, groups = prepared.work.local, prepared.labels.groups
    rows = local.fetch(
        "pipeline/threshold:lowest_groups", groups=groups, counts=upload_counts(local, counts)
    ).to_pylist()
    named = ", ".join(f"{shortened(row['group_value'])} ({row['baskets']:,})" for row in rows)
    more = int((counts == counts.min()).sum()) - len(rows)
    return (
        f"A count of {counts.min():,} is enough in the groups with the fewest baskets: {named}"
        f"{f' and {more:,} more' if more else ''}. Raise min_count=, which holds in every group, "
        "or leave them out with where=."
    )
