"""What a sample suggests about the lines may be wrong. The result may not."""

import random
from dataclasses import replace

import duckdb
import oracle
import pyarrow as pa
import pytest
from forced_plans import forcing

import sqlmine
from sqlmine.tuning import Tuning

DRAW = random.Random(3)
BASKETS = [DRAW.sample(range(12), DRAW.randint(1, 6)) for _ in range(400)]
EXPECTED = oracle.itemsets(BASKETS, 12)

AS_IF_LARGE = {"surveyed_lines": 0, "ordered_portions": (100, 5), "other_portions": (100, 3)}
TUNING = Tuning(fold_width=0, **AS_IF_LARGE)


def lines(key=int, *, repeats=0, shuffled=False):
    rows = [(key(number), item) for number, basket in enumerate(BASKETS) for item in basket]
    draw = random.Random(1)
    rows = sorted(rows + draw.choices(rows, k=repeats))
    if shuffled:
        draw.shuffle(rows)
    return pa.table(list(zip(*rows, strict=True)), names=["basket", "item"])


def packings(result):
    return [step.sql for step in result.run.steps if step.name == "mine/packing/lists"]


@pytest.mark.parametrize("algorithm", ["auto", "apriori"])
@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize("repeats", [0, 300])
@pytest.mark.parametrize("key", [int, "order '{}'".format])
@pytest.mark.parametrize("keeps_order", [True, False])
@pytest.mark.slow
def test_portions_hold_each_basket_once(keeps_order, key, repeats, shuffled, algorithm):
    con = duckdb.connect(config={"preserve_insertion_order": keeps_order})
    table = lines(key, repeats=repeats, shuffled=shuffled)
    data = sqlmine.baskets(table, con=con, basket="basket", item="item", tuning=TUNING)
    result = data.itemsets(min_count=12, algorithm=algorithm)
    assert oracle.itemsets_of(result) == EXPECTED
    assert len(packings(result)) == (3 if shuffled else 5)


@pytest.mark.parametrize("longest", [1, 2, None])
@pytest.mark.parametrize("repeats", [1, 40])
@pytest.mark.parametrize("plan", ["bitmaps", "shared bitmaps"])
def test_repeats_that_the_sample_misses_are_found(plan, repeats, longest):
    tuning = forcing(plan, surveyed_lines=0, survey_sample=1)
    data = sqlmine.baskets(lines(repeats=repeats), basket="basket", item="item", tuning=tuning)
    result = data.itemsets(min_count=12, max_length=longest)
    assert len(packings(result)) == (1 if longest == 1 else 2)
    assert oracle.itemsets_of(result) == {
        items: count for items, count in EXPECTED.items() if len(items) <= (longest or 99)
    }


def test_clean_lines_are_not_searched_for_repeats():
    result = sqlmine.baskets(lines(), basket="basket", item="item", tuning=TUNING).itemsets(
        min_count=12
    )
    assert not any("distinct" in sql for sql in packings(result))


def test_an_empty_sample():
    tuning = replace(TUNING, survey_sample=1)
    one_basket = pa.table({"basket": [7] * 600, "item": list(range(6)) * 100})
    result = sqlmine.baskets(one_basket, basket="basket", item="item", tuning=tuning).itemsets(
        min_count=1
    )
    assert oracle.itemsets_of(result) == oracle.itemsets([range(6)], 1)
