"""What a sample suggests about the lines may be wrong. The result may not."""

import random

import duckdb
import oracle
import pyarrow as pa
import pytest
from forced_plans import force

import sqlmine
from sqlmine.itemsets import fast, packing

DRAW = random.Random(3)
BASKETS = [DRAW.sample(range(12), DRAW.randint(1, 6)) for _ in range(400)]
EXPECTED = oracle.itemsets(BASKETS, 12)


@pytest.fixture(autouse=True)
def large_table_plans(monkeypatch):
    monkeypatch.setattr(fast, "FOLD_WIDTH", 0)
    monkeypatch.setattr(packing, "SURVEYED_LINES", 0)
    monkeypatch.setattr(packing, "ORDERED_PORTIONS", (100, 5))
    monkeypatch.setattr(packing, "OTHER_PORTIONS", (100, 3))


def lines(key=int, *, repeats=0, shuffled=False):
    rows = [(key(number), item) for number, basket in enumerate(BASKETS) for item in basket]
    draw = random.Random(1)
    rows = sorted(rows + draw.choices(rows, k=repeats))
    if shuffled:
        draw.shuffle(rows)
    return pa.table(list(zip(*rows, strict=True)), names=["basket", "item"])


def packings(result):
    return [step.sql for step in result.run.steps if step.name == "prepare/lists"]


@pytest.mark.parametrize("algorithm", ["auto", "apriori"])
@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize("repeats", [0, 300])
@pytest.mark.parametrize("key", [int, "order '{}'".format])
@pytest.mark.parametrize("keeps_order", [True, False])
def test_portions_hold_each_basket_once(keeps_order, key, repeats, shuffled, algorithm):
    con = duckdb.connect(config={"preserve_insertion_order": keeps_order})
    table = lines(key, repeats=repeats, shuffled=shuffled)
    data = sqlmine.baskets(table, con=con, basket="basket", item="item")
    result = data.itemsets(min_count=12, algorithm=algorithm)
    assert oracle.itemsets_of(result) == EXPECTED
    assert len(packings(result)) == (3 if shuffled else 5)


@pytest.mark.parametrize("longest", [1, 2, None])
@pytest.mark.parametrize("repeats", [1, 5000])
@pytest.mark.parametrize("plan", ["bitmaps", "shared bitmaps"])
def test_repeats_that_the_sample_misses_are_found(monkeypatch, plan, repeats, longest):
    force(monkeypatch, plan)
    monkeypatch.setattr(packing, "_survey", lambda *_: packing.Survey(repeats=False))
    data = sqlmine.baskets(lines(repeats=repeats), basket="basket", item="item")
    result = data.itemsets(min_count=12, max_length=longest)
    assert oracle.itemsets_of(result) == {
        items: count for items, count in EXPECTED.items() if len(items) <= (longest or 99)
    }


def test_clean_lines_are_not_searched_for_repeats():
    result = sqlmine.baskets(lines(), basket="basket", item="item").itemsets(min_count=12)
    assert not any("distinct" in sql for sql in packings(result))


def test_an_empty_sample(monkeypatch):
    monkeypatch.setattr(packing, "SAMPLE_LINES", 1)
    one_basket = pa.table({"basket": [7] * 600, "item": list(range(6)) * 100})
    result = sqlmine.baskets(one_basket, basket="basket", item="item").itemsets(min_count=1)
    assert oracle.itemsets_of(result) == oracle.itemsets([range(6)], 1)
