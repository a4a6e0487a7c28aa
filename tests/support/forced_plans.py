"""Tunings that make the default algorithm take each of its plans, on data of any size."""

from dataclasses import replace
from typing import NamedTuple

from sqlmine.tuning import Tuning


class Forced(NamedTuple):
    sign: str  # the name of a step, or a piece of its SQL, that shows the plan
    tuning: Tuning

    def was_taken(self, run):
        return any(self.sign == step.name or f" {self.sign} " in step.sql for step in run.steps)


def only(plan, **more):
    return Tuning(fold_width=0, plan=plan, **more)


IN_PARTS = {
    "batch_cost": 2_000,
    "batch_overhead": 0,
    "block_words": 1,
    "span_lines": 150,
    "spans": 2,
    "slice_nodes": 40,
    "crowd": 2,
    "open_rows": 30,
    "fold_growth": 1,
}
PLANS = {
    "one fold": Forced("mine/fast/fold", Tuning()),
    "head folds": Forced("mine/fast/project_heads", only("head fold")),
    "folds in parts": Forced("mine/fast/folding:undecided", only("fold", **IN_PARTS)),
    "lists": Forced("mine/fast/project", only("lists", pair_count="arrays", array_cells=64)),
    "bitmaps": Forced("mine/fast/project_bitmaps", only("broad bitmaps")),
    "bitmaps in parts": Forced("mine/fast/intersect", only("bitmaps in blocks", **IN_PARTS)),
    "shared bitmaps": Forced("mine/bitmaps", only("shared bitmaps", long_basket=4)),
    "buckets": Forced("bucket", only("lists", pair_count="buckets", array_cells=32, long_basket=4)),
}


def forcing(plan, **more):
    return replace(PLANS[plan].tuning, **more)
