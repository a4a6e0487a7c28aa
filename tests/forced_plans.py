"""Makes the fast engine take one of its plans, whatever the cost model would choose."""

from typing import NamedTuple

from sqlmine.itemsets import bitmaps, fast
from sqlmine.itemsets.fast import costs, folding, levels, plans, tree


class Forced(NamedTuple):
    step: str  # a statement that shows it
    constants: dict


def only(plan):
    return {(fast, "FOLD_WIDTH"): 0, (plans, "PLANS"): (plan,)}


def in_stripes(buckets):
    def counting(shape, cut, nodes, width, min_count):
        stripes = [range(start, min(start + 4, nodes)) for start in range(0, nodes, 4)]
        return plans.Counting(stripes, True, buckets if nodes == width > 4 else None)

    return {(plans, "counting"): counting}


IN_PARTS = {
    (costs, "BATCH"): 2_000,
    (costs, "STATEMENTS"): 0,
    (bitmaps, "BLOCK_WORDS"): 1,
    (levels, "SPAN_LINES"): 150,
    (levels, "SPANS"): 2,
    (tree, "SLICE_NODES"): 40,
    (tree, "CROWD"): 2,
    (folding, "OPEN_ROWS"): 30,
    (folding, "GROWTH"): 1,
}
LONG_FROM_4 = {(plans, "cut"): lambda shape, _: 4 if shape.longest >= 4 else None}
PLANS = {
    "one fold": Forced("itemsets/fast/fold", {}),
    "head folds": Forced("itemsets/fast/project_heads", only("head fold")),
    "folds in parts": Forced("itemsets/fast/fold_open", only("fold") | IN_PARTS),
    "lists": Forced("itemsets/fast/project", only("lists") | in_stripes(None)),
    "bitmaps": Forced("itemsets/fast/project_bitmaps", only("broad bitmaps")),
    "bitmaps in parts": Forced("itemsets/fast/intersect", only("bitmaps in blocks") | IN_PARTS),
    "shared bitmaps": Forced("counting/bitmaps", only("shared bitmaps") | LONG_FROM_4),
    "buckets": Forced("itemsets/fast/count_pairs", only("lists") | in_stripes(4) | LONG_FROM_4),
}


def force(monkeypatch, plan):
    for (module, name), value in PLANS[plan].constants.items():
        monkeypatch.setattr(module, name, value)


def prefer(monkeypatch, plan):
    """For data of any size: the plan is free for each problem that it fits, and others are dear."""
    offers = plans._offers

    def biased(*arguments):
        return {
            name: cost._replace(later=cost.later * 0 if name == plan else cost.later + 1e20)
            for name, cost in offers(*arguments).items()
        }

    monkeypatch.setattr(fast, "FOLD_WIDTH", 0)
    monkeypatch.setattr(plans, "_offers", biased)
