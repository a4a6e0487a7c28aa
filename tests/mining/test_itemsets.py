"""The fast engine against brute force, on each of its plans."""

import random

import duckdb
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sqlmine
from sqlmine.itemsets import fast
from sqlmine.itemsets.fast import folding, intersecting, spans, splitting

PLANS = {
    "fold": {},
    "split": {(folding, "WORD_BITS"): 0},
    "split if sparse": {(fast, "FEW_MASKS"): 0},
    "split, then fold": {(folding, "WORD_BITS"): 3},
    "batches and slices": {
        (folding, "WORD_BITS"): 5,
        (folding, "OPEN_ROWS"): 0,
        (folding, "GROWTH"): 1,
        (splitting, "BATCH_SIZE"): 8,
        (splitting, "CROWD"): 6,
        (spans, "LEAST_SPAN"): 1,
        (spans, "ROW_GROUP"): 2,
        (spans, "PIECE"): 1,
    },
    "intersect": {(folding, "WORD_BITS"): 0, (intersecting, "HIT_COST"): 10**15},
}


@pytest.fixture(params=PLANS)
def plan(request, monkeypatch):
    for (module, name), value in PLANS[request.param].items():
        monkeypatch.setattr(module, name, value)


@pytest.mark.parametrize("kind", oracle.KINDS)
@given(
    baskets=oracle.small_baskets, min_count=st.integers(1, 4), longest=st.none() | st.integers(1, 4)
)
def test_equals_the_oracle(plan, kind, baskets, min_count, longest):
    result = sqlmine.baskets(baskets).itemsets(min_count=min_count, kind=kind, max_length=longest)
    expected = oracle.itemsets(baskets, min_count, kind)
    assert oracle.itemsets_of(result) == {
        items: count for items, count in expected.items() if len(items) <= (longest or 99)
    }


def catalogue(seed, items):
    """Short baskets over many items, with twins, hubs and repeated baskets."""
    draw = random.Random(seed)
    baskets = []
    for _ in range(items * 5):
        basket = draw.sample(range(items), draw.randint(0, 4))
        basket += [item + items for item in basket if item % 7 == 0]
        basket += [hub for hub in (-1, -2) if draw.random() < 0.6]
        baskets += [basket] * draw.randint(1, 2)
    return baskets


@pytest.mark.parametrize("kind", oracle.KINDS)
@pytest.mark.parametrize("items", [53, 54, 70, 140])
def test_more_items_than_fit_a_word(kind, items):
    baskets = catalogue(items, items)
    result = sqlmine.baskets(baskets).itemsets(min_count=2, kind=kind)
    assert oracle.itemsets_of(result) == oracle.itemsets(baskets, 2, kind)


@pytest.mark.parametrize("kind", oracle.KINDS)
def test_a_rare_item_with_more_partners_than_fit_a_word(kind):
    hub = [["hub", f"{i:03}", f"{(i + 1) % 80:03}"] for i in range(80)]
    baskets = hub + [[f"{i:03}"] for i in range(80)] * 90
    result = sqlmine.baskets(baskets).itemsets(min_count=1, kind=kind)
    assert oracle.itemsets_of(result) == oracle.itemsets(baskets, 1, kind)


@pytest.mark.parametrize("kind", oracle.KINDS)
def test_the_intersection_may_give_up_at_any_level(monkeypatch, kind):
    baskets = catalogue(1, 8)
    monkeypatch.setattr(folding, "WORD_BITS", 2)
    monkeypatch.setattr(intersecting, "LEVELS_AHEAD", 0)
    outcomes = set()
    for cost in (0, 5e4, 1e5, 2e5, 4e5, 1e9):
        monkeypatch.setattr(intersecting, "HIT_COST", cost)
        result = sqlmine.baskets(baskets).itemsets(min_count=2, kind=kind)
        assert oracle.itemsets_of(result) == oracle.itemsets(baskets, 2, kind)
        names = {step.name for step in result.run.steps}
        outcomes.add(("counting/counts" in names, "itemsets/fast/project" in names))
    assert outcomes == {(False, True), (True, True), (True, False)}


def test_the_intersection_leaves_large_results_to_the_other_plans(monkeypatch):
    monkeypatch.setattr(folding, "WORD_BITS", 11)
    monkeypatch.setattr(intersecting, "HIT_COST", 10**15)
    baskets = [list(range(12)), *([item] for item in range(12))]
    result = sqlmine.baskets(baskets).itemsets(min_count=1, kind="maximal", max_results=1000)
    assert oracle.itemsets_of(result) == {tuple(range(12)): 1}


def test_spans_cover_the_rows_of_an_open_transaction(monkeypatch):
    monkeypatch.setattr(spans, "LEAST_SPAN", 1)
    monkeypatch.setattr(spans, "ROW_GROUP", 20)
    monkeypatch.setattr(folding, "WORD_BITS", 2)
    baskets = catalogue(0, 70)
    con = duckdb.connect(config={"threads": 2})
    con.execute("BEGIN")
    result = sqlmine.baskets(baskets, con=con).itemsets(min_count=2)
    assert oracle.itemsets_of(result) == oracle.itemsets(baskets, 2)
    assert "itemsets/fast/piece" in {step.name for step in result.run.steps}


def test_rows_come_by_count_then_length_then_items(plan):
    baskets = catalogue(0, 6)
    rows = sqlmine.baskets(baskets).itemsets(min_count=2).to_arrow().to_pylist()
    assert rows == sorted(rows, key=lambda row: (-row["count"], len(row["items"]), row["items"]))
    assert all(row["support"] == row["count"] / len(baskets) for row in rows)
