"""The default algorithm against brute force, on each of its plans."""

import random

import duckdb
import oracle
import pyarrow as pa
import pytest
from forced_plans import PLANS, forcing
from hypothesis import given, settings
from hypothesis import strategies as st

import sqlmine
from sqlmine.tuning import Tuning


@pytest.fixture(params=PLANS)
def tuning(request):
    return forcing(request.param)


@pytest.mark.parametrize("kind", oracle.KINDS)
@settings(max_examples=settings().max_examples // 2)  # for each plan and kind
@given(
    baskets=oracle.small_baskets, min_count=st.integers(1, 4), longest=st.none() | st.integers(1, 4)
)
def test_equals_the_oracle(tuning, kind, baskets, min_count, longest):
    result = sqlmine.baskets(baskets, tuning=tuning).itemsets(
        min_count=min_count, kind=kind, max_length=longest
    )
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
@pytest.mark.slow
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


def with_twins(seed):
    """Dense baskets in which some items nearly always come together."""
    draw = random.Random(seed)
    baskets = [
        [item for item in range(7) if draw.random() < 0.6] for _ in range(draw.choice([9, 150]))
    ]
    return [
        basket + [item + 20 for item in basket if item % 3 == 0 and draw.random() < 0.95]
        for basket in baskets
    ]


@pytest.mark.parametrize("kind", oracle.KINDS)
@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.slow
def test_weights_groups_and_twins(tuning, kind, seed):
    groups = {"north": with_twins(seed), "south": with_twins(seed + 10)}
    rows = [
        {"items": basket, "copies": 1 + number * 7 % 13, "shop": shop}
        for shop, baskets in groups.items()
        for number, basket in enumerate(baskets)
    ]
    data = sqlmine.baskets(
        pa.Table.from_pylist(rows), item="items", weight="copies", group_by="shop", tuning=tuning
    )
    found = data.itemsets(min_support=0.125, kind=kind).to_arrow().to_pylist()
    for shop in groups:
        copies = [r["items"] for r in rows if r["shop"] == shop for _ in range(r["copies"])]
        assert {tuple(r["items"]): r["count"] for r in found if r["shop"] == shop} == (
            oracle.itemsets(copies, -(-len(copies) // 8), kind)
        )


@pytest.mark.parametrize("plan", PLANS)
@pytest.mark.slow
def test_each_plan_is_really_forced(plan):
    result = sqlmine.baskets(with_twins(0), tuning=forcing(plan)).itemsets(min_count=1)
    assert PLANS[plan].was_taken(result.run)


def test_twins_are_searched_once():
    baskets = [
        [(item, twin) for item in range(8) if item != out for twin in range(9)] for out in range(8)
    ]
    result = sqlmine.baskets(
        [[9 * a + b for a, b in basket] for basket in baskets], tuning=forcing("bitmaps")
    ).itemsets(min_count=1, kind="closed", max_results=2**8 - 2)
    assert len(result) == 2**8 - 2


def test_in_an_open_transaction(tuning):
    """Its row ids start far from 0, so 60 baskets of one length lie in two words of a bitmap."""
    baskets = [random.Random(seed).sample(range(7), 4) for seed in range(60)]
    con = duckdb.connect(config={"threads": 2})
    con.execute("BEGIN")
    result = sqlmine.baskets(baskets, con=con, tuning=tuning).itemsets(min_count=2)
    assert oracle.itemsets_of(result) == oracle.itemsets(baskets, 2)


def test_rows_come_by_count_then_length_then_items(tuning):
    baskets = catalogue(0, 6)
    rows = sqlmine.baskets(baskets, tuning=tuning).itemsets(min_count=2).to_arrow().to_pylist()
    assert rows == sorted(rows, key=lambda row: (-row["count"], len(row["items"]), row["items"]))
    assert all(row["support"] == row["count"] / len(baskets) for row in rows)


@pytest.mark.parametrize("items", [6, 14])
def test_many_rows_come_in_the_same_order(items):
    """Their lists are then sorted as one number, or two."""
    baskets = [list(range(items)), [0, 2, 5], [1, 5], *([n] for n in range(20, 60))]
    plain, packed = (
        sqlmine.baskets(baskets, tuning=Tuning(packed_sort_rows=rows)).itemsets(min_count=1)
        for rows in (10**9, 0)
    )
    assert packed.to_arrow() == plain.to_arrow()


def test_a_search_too_deep_for_the_stack_is_refused():
    baskets = [[item for item in range(8) if item != out] for out in range(8)]
    with pytest.raises(sqlmine.LimitError, match="3 items deep"):
        sqlmine.baskets(baskets, tuning=forcing("bitmaps", deepest=3)).itemsets(
            min_count=1, kind="closed"
        )
