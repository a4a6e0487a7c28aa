"""Says, for an empty result, what thresholds would give something."""

from decimal import ROUND_DOWN, Context

from sqlmine.api.call import Call
from sqlmine.questions import RuleQuestion
from sqlmine.questions.inquiry import Inquiry
from sqlmine.rules.all_rules import RuleFilter

NO_ITEMS = "The result is empty: no basket holds an item. Check the source and its filter."


def for_empty(call: Call, inquiry: Inquiry) -> str:
    question = inquiry.question
    rules = question if isinstance(question, RuleQuestion) else None
    if not call.data.catalogue.rows:
        return NO_ITEMS
    if question.selection:
        return "Nothing with the chosen items passes. Lower the thresholds, or choose more items."
    if rules and (rules.basis != "all" or rules.scoring.conditions):
        return "No rule passes. Lower the thresholds, or loosen the other options."
    if inquiry.taxonomy or inquiry.source.group_by:
        return "Nothing passes. Lower the thresholds."
    return no_rules(call, rules.wanted) if rules else no_itemsets(call)


def no_itemsets(call: Call) -> str:
    best = max(_best_counts(call).values(), default=0)
    if not best:
        return NO_ITEMS
    if best < call.min_count:
        return (
            f"No itemset is frequent. The best support is that of one item: {_support(call, best)}."
        )
    return (
        "No itemset of this kind and length is frequent. Widen the lengths or lower the support; "
        f"the best support of one item is {_support(call, best)}."
    )


def no_rules(call: Call, wanted: RuleFilter) -> str:
    counts = _best_counts(call)
    if not counts:
        return NO_ITEMS
    pairs = [
        (count, count / counts[left, left], counts[right, right] / call.data.baskets)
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
        return f"No rule holds. There are some at {_support(call, max(fitting))}."
    count, confidence, _ = max(pairs, key=lambda pair: (min(pair[0], call.min_count), pair[1]))
    return (
        f"No rule holds. There are some at {_support(call, min(count, call.min_count))} with "
        f"min_confidence={_rounded_down(confidence)}"
        f"{' and a lower min_lift=' if wanted.min_lift else ''}."
    )


def _best_counts(call: Call) -> dict[tuple[int, int], int]:
    lines = call.data.lines
    rows = call.work.fetch(
        "results/best_counts",
        lines=lines.table,
        weighted=lines.weighted,
        catalogue=call.data.catalogue,
    )
    return {(row["first_item"], row["second_item"]): row["count"] for row in rows.to_pylist()}


def _support(call: Call, count: int) -> str:
    return f"min_support={_rounded_down(count / call.data.baskets)} (a count of {count:,})"


def _rounded_down(share: float) -> str:
    return f"{Context(prec=3, rounding=ROUND_DOWN).create_decimal(repr(share)):f}"
