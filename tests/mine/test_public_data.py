"""Reference counts on public data. SQLMINE_LEVELS=easy,medium,large,hard checks them all,
and SQLMINE_PLAN, such as "lists", leaves the problems no other plan that they fit."""

import json
import os

import pyarrow.compute as pc
import pytest
from forced_plans import only
from oracle import KINDS

import sqlmine
from sqlmine.tuning import Tuning

DATASETS = [
    "BMS-WebView-1",
    "T10I4D100K",
    "c20d10k",
    "chess",
    "connect",
    "covtype",
    "mushroom",
    "mushrooms8416",
    "retail",
]


@pytest.mark.parametrize("level", os.environ.get("SQLMINE_LEVELS", "easy").split(","))
@pytest.mark.parametrize("name", DATASETS)
@pytest.mark.slow
def test_every_kind_matches(shared, name, level):
    tuning = only(plan) if (plan := os.environ.get("SQLMINE_PLAN")) else Tuning()
    folder = shared / "data" / "benchmarks"
    dataset = json.loads((folder / "expected.json").read_text())["datasets"][name]
    (case,) = (case for case in dataset["cases"] if case["level"] == level)
    with sqlmine.baskets(folder / dataset["file"], tuning=tuning) as baskets:
        for kind in KINDS:
            found = baskets.itemsets(min_count=case["min_count"], kind=kind).to_arrow()
            assert {
                "count": found.num_rows,
                "support_sum": pc.sum(found["count"]).as_py(),
                "size_sum": pc.sum(pc.list_value_length(found["items"])).as_py(),
            } == {figure: case[kind][figure] for figure in ("count", "support_sum", "size_sum")}
