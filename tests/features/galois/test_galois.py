"""The Galois toolkit: against the definitions, and the laws that follow from them."""

import datetime
from itertools import combinations

import oracle
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from paper_cases import FIVE, examples, few, weighted

import sqlmine

filled = oracle.small_baskets.filter(any)


def numbered(baskets):
    return weighted(baskets, [1] * len(baskets))


def universe(baskets):
    return sorted(set().union(*baskets))


def some(data, values):
    return data.draw(st.sets(st.sampled_from(values), max_size=3))


def extent(baskets, items):
    return [number for number, basket in enumerate(baskets) if set(items) <= set(basket)]


def intent(baskets, ids):
    return [item for item in universe(baskets) if all(item in baskets[n] for n in ids)]


@pytest.mark.slow
@given(filled, st.data())
def test_the_two_maps(baskets, data):
    items, ids = some(data, universe(baskets)), some(data, range(len(baskets)))
    with numbered(baskets) as b:
        holders, common = b.extent(items), b.intent(ids)
        assert (holders, common) == (extent(baskets, items), intent(baskets, ids))
        assert (ids <= set(holders)) == (items <= set(common))
        assert b.closure(items) == intent(baskets, holders)
        assert b.closure(ids, of="baskets") == extent(baskets, common)
        assert b.extent(b.closure(items)) == holders
        assert (b.count(items), b.count(ids, of="baskets")) == (len(holders), len(common))


@pytest.mark.slow
@pytest.mark.parametrize("of", ["items", "baskets"])
@few
@given(baskets=filled, data=st.data())
def test_laws(of, baskets, data):
    values = universe(baskets) if of == "items" else range(len(baskets))
    x, y, z = (some(data, values) for _ in range(3))
    with numbered(baskets) as b:

        def h(one):
            return set(b.closure(one, of=of))

        def w(one):
            return b.count(one, of=of)

        def d(one, other):
            return b.distance(one, other, of=of)

        def p(one, other):
            return b.proximity(one, other, of=of)

        hx, wx, wy, dxy, pxy = h(x), w(x), w(y), d(x, y), p(x, y)
        assert x <= hx == h(hx) <= h(x | y)
        assert (w(hx), d(hx, y), p(hx, y)) == (wx, dxy, pxy)
        assert dxy == d(y, x) == wx + wy - 2 * pxy <= d(x, z) + d(z, y)
        assert (dxy == 0) == (hx == h(y))
        assert d(x, x | y) + d(y, x | y) == dxy
        assert w(x | y) == p(x, x | y) == pxy == p(y, x) <= min(wx, wy)
        assert p(x, x) == wx
        assert max(wx, wy) <= dxy + pxy <= w(x & y)
        assert p(x, z) >= pxy + p(y, z) - wy


@given(filled, st.integers(0, 3), st.integers(1, 3), st.data())
def test_extended_closures(baskets, ell, min_count, data):
    items = data.draw(st.sets(st.sampled_from(universe(baskets)), max_size=2))
    closure = set(intent(baskets, extent(baskets, items)))
    result = sqlmine.baskets(baskets).extended_closures(items, ell, min_count=min_count)
    assert oracle.itemsets_of(result) == {
        found: count
        for found, count in oracle.itemsets(baskets, min_count).items()
        if closure <= set(found) and len(found) == len(closure) + ell
    }


@given(filled, st.integers(0, 3), st.integers(1, 2))
def test_cooccurrence(baskets, k, min_count):
    rows = sqlmine.baskets(baskets).cooccurrence(k, min_count=min_count).to_arrow().to_pylist()
    cells = [
        {"items": list(items), "item": item, "count": len(extent(baskets, [*items, item]))}
        for items in combinations(universe(baskets), k)
        for item in universe(baskets)
    ]
    assert rows == [cell for cell in cells if cell["count"] >= min_count]


def test_the_worked_example(shared):
    expected = examples(shared)["galois"]
    with numbered([[item.upper() for item in basket] for basket in FIVE]) as b:
        for items, facts in expected["itemsets"].items():
            assert b.extent(list(items)) == facts["extent"]
            assert b.count(list(items)) == facts["weight"]
            assert b.closure(list(items)) == list(facts["closure"])
            rows = b.cooccurrence(len(items)).to_arrow().to_pylist()
            assert {r["item"]: r["count"] for r in rows if r["items"] == list(items)} == {
                item: count for item, count in facts["matrix_row"].items() if count
            }
        for case in expected["intents"]:
            assert b.intent(case["row_ids"]) == list(case["intent"])
        for case in expected["pairs"]:
            assert b.distance(list(case["x"]), list(case["y"])) == case["semidistance"]
            assert b.proximity(list(case["x"]), list(case["y"])) == case["proximity"]
        for case in expected["extended_closures"]:
            found = b.extended_closures(
                [*case["itemset"]], case["ell"], min_count=case["min_count"]
            )
            assert oracle.itemsets_of(found) == {tuple(k): v for k, v in case["result"].items()}


def test_weights_count_on_the_side_of_the_baskets_only():
    with weighted(oracle.parse("ab abc c"), [5, 2, 3]) as b:
        assert (b.count(["a"]), b.distance(["a"], ["c"]), b.proximity(["a"], ["c"])) == (7, 8, 2)
        assert b.count([0, 1], of="baskets") == 2
        assert oracle.itemsets_of(b.extended_closures(["a"], min_count=2)) == {("a", "b", "c"): 2}


def test_ids_and_items_keep_their_types_and_text():
    day, odd = datetime.date(2024, 1, 2), "it's; --"
    table = pa.table({"day": [day, day, day.replace(day=1)], "sku": [odd, "007", odd]})
    with sqlmine.baskets(table, basket="day", item="sku") as b:
        assert b.extent([odd, odd, "007"]) == [day]
        assert b.intent([day]) == ["007", odd]
        assert b.count([7]) == b.count(["absent"]) == 0


def test_wrong_calls():
    with sqlmine.baskets([[1, 2], [2]]) as b:
        for items in "tea", [1.5], ["tea"], [None], [2**70]:
            with pytest.raises(sqlmine.UsageError):
                b.count(items)
        with pytest.raises(sqlmine.UsageError):
            b.count([1], of="rows")
        with pytest.raises(sqlmine.UsageError):
            b.extended_closures([1], -1, min_count=1)
        with pytest.raises(sqlmine.DataError, match="no basket 9"):
            b.intent([9])
        assert b.count([2]) == 2
