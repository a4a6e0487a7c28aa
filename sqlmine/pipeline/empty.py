"""Says, for an empty result, what thresholds would give something."""

from decimal import ROUND_DOWN, Context

from sqlmine.pipeline.question import Question, RuleQuestion
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.session import BasketSession, Session

NO_ITEMS = "The result is empty: no basket holds an item. Check the source and its filter."


def why_empty(session: Session, question: Question) -> str:
    rules = question if isinstance(question, RuleQuestion) else None
    if not isinstance(session, BasketSession):
        return f"No {'rule' if rules else 'itemset'} of the lattice meets these conditions."
    if not session.data.catalogue.rows:
        return NO_ITEMS
    if question.selection:
        return "Nothing with the chosen items passes. Lower the thresholds, or choose more items."
    if (rules and rules.basis != "all") or question.scoring.at_least or question.scoring.at_most:
        noun = "rule" if rules else "itemset"
        return f"No {noun} passes. Lower the thresholds, or loosen the other options."
    if question.taxonomy or question.across or session.source.group_by:
        return "Nothing passes. Lower the thresholds."
    return _no_rules(session, rules) if rules else _no_itemsets(session)


def _no_itemsets(session: BasketSession) -> str:
    best = max(_best_counts(session).values())
    support = _support(session, best)
    if best < session.min_count:
        return f"No itemset is frequent. The best support is that of one item: {support}."
    return (
        "No itemset of this kind and length is frequent. Widen the lengths or lower the support; "
        f"the best support of one item is {support}."
    )


def _no_rules(session: BasketSession, wanted: RuleFilter) -> str:
    counts = _best_counts(session)
    pairs = [
        (count, count / counts[left, left], counts[right, right] / session.data.baskets)
        for (left, right), count in counts.items()
        if left != right
    ]
    if wanted.max_length == 1:
        return "No rule holds: a rule needs two items, so raise max_length=."
    if not pairs:
        return "No rule holds: the commonest items never share a basket. Check the basket column."
    fitting = [
        count
        for count, confidence, usual in pairs
        if confidence >= max(wanted.min_confidence, (wanted.min_lift or 0) * usual)
    ]
    if fitting:
        return f"No rule holds. There are some at {_support(session, max(fitting))}."
    count, confidence, _ = max(pairs, key=lambda pair: (min(pair[0], session.min_count), pair[1]))
    return (
        f"No rule holds. There are some at {_support(session, min(count, session.min_count))} with "
        f"min_confidence={_rounded_down(confidence)}"
        f"{' and a lower min_lift=' if wanted.min_lift else ''}."
    )


def _best_counts(session: BasketSession) -> dict[tuple[int, int], int]:
    data = session.data
    rows = session.work.fetch("pipeline/empty", lines=data.lines, catalogue=data.catalogue)
    return {(row["first_item"], row["second_item"]): row["count"] for row in rows.to_pylist()}


def _support(session: BasketSession, count: int) -> str:
    return f"min_support={_rounded_down(count / session.data.baskets)} (a count of {count:,})"


def _rounded_down(share: float) -> str:
    return f"{Context(prec=3, rounding=ROUND_DOWN).create_decimal(repr(share)):f}"
