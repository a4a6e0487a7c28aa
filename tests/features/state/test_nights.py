"""Whatever is done to the table between runs, kept counts give the rows of fresh mining."""

import os
import random

import pyarrow as pa
import pytest
from nights import Shop

import sqlmine
from sqlmine.tuning import Tuning

SEEDS = range(int(os.environ.get("SQLMINE_EXAMPLES", 8)))
LONG = {"basket": "basket", "item": "item"}
PRODUCTS = [f"i{n}" for n in range(9)]
SOURCES = [
    {},
    {"where": "item IS NULL OR item <> 'i1'"},
    {"weight": "copies"},
    {"group_by": "store"},
    {"labels": {item: f"name {n // 2}" for n, item in enumerate(PRODUCTS)}, "exclude": "i3"},
    {"basket": ["basket", "copies"], "max_basket_size": 3, "weight": "copies"},
    {"group_by": "store", "weight": "copies", "value": "copies"},
    {},
]
QUESTIONS = [
    ("itemsets", {}),
    ("itemsets", {"kind": "closed", "max_length": 2}),
    ("itemsets", {"kind": "maximal"}),
    ("itemsets", {"kind": "generators"}),
    ("itemsets", {"containing": "i0", "top": 4}),
    ("rules", {"min_confidence": 0.3, "measures": "conviction"}),
    ("rules", {"min_confidence": 0.2, "basis": "min-max"}),
    ("rules", {"min_confidence": 0.1, "antecedent": ["i0", "i2"], "max_length": 3}),
]


def taxonomy(shift):
    return pa.table({"item": PRODUCTS, "aisle": [f"a{(n + shift) // 3}" for n in range(9)]})


def run_nights(engine, seed, nights, state):
    """How many days were reused in all."""
    draw, shop, reused = random.Random(seed), Shop(seed), 0
    source = LONG | SOURCES[seed % len(SOURCES)]
    threshold = draw.choice([{"min_support": 0.08}, {"min_support": 0.04}, {"min_count": 15}])
    tuning = Tuning(
        own_days=(1, 2), all_days_work=draw.choice([0, 10**9]), dense_share=draw.choice([0, 9])
    )
    level = draw.choice([False, False, "aisle", None])
    for night in range(nights):
        edits = shop.night() if night else []
        table = engine.table(shop.table())
        call, options = QUESTIONS[0] if night == 0 else draw.choice(QUESTIONS)
        if level is not False:
            options = options | {"taxonomy": taxonomy(night // 6), "level": level}
        kept = sqlmine.baskets(
            table, con=engine.con, time="sold", state=state, tuning=tuning, **source
        )
        fresh = sqlmine.baskets(table, con=engine.con, **source)
        found, wanted = (getattr(one, call)(**threshold, **options) for one in (kept, fresh))
        assert found.to_arrow().equals(wanted.to_arrow()), (night, edits, found.run.notes)
        assert found.run.baskets == wanted.run.baskets
        reused += found.run.settings["days_reused"]
    return reused


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.slow] * (n > 0)) for n in SEEDS]
)
def test_each_night_equals_fresh_mining(duckdb, tmp_path, seed):
    state = "kept" if seed % 2 else tmp_path / "night.state"
    assert run_nights(duckdb, seed, 10, state) > 0
    assert duckdb.scratch() == []


@pytest.mark.parametrize("seed", [0, 6])
def test_so_it_does_on_postgresql(postgres, seed):
    assert run_nights(postgres, seed, 6, postgres.fresh_name()) > 0
    assert postgres.scratch() == []


def test_so_it_does_on_spark(spark):
    assert run_nights(spark, 0, 3, spark.fresh_name()) > 0
    assert spark.scratch() == []
