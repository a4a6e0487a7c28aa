"""A lattice answers a call as its baskets do."""

import duckdb
import pytest

import sqlmine


@pytest.fixture(scope="module")
def both():
    con = duckdb.connect()
    con.sql("CREATE TABLE shop AS FROM 'datasets/shop.csv'")
    with sqlmine.baskets("shop", con=con, basket="order_id", item="product") as baskets:
        yield baskets, baskets.lattice(min_count=20)


@pytest.mark.parametrize(
    ("call", "keywords"),
    [
        ("rules", {"top": 3}),
        ("rules", {"top": 3, "min_count": 30}),
        ("rules", {"min_support": 0.02, "consequent": "bri*", "not_antecedent": "nope"}),
        ("itemsets", {"top": 3}),
        ("itemsets", {"min_support": "auto", "kind": "maximal"}),
        ("itemsets", {"min_count": 50, "min_length": 2, "into": "found", "replace": True}),
    ],
)
def test_the_rows_and_the_record_are_the_same(both, call, keywords):
    expected, found = (getattr(data, call)(**keywords) for data in both)
    assert len(expected) > 0
    assert found.to_arrow() == expected.to_arrow()
    assert (found.run.min_count, found.run.notes) == (expected.run.min_count, expected.run.notes)
    assert found.run.settings == {
        **expected.run.settings,
        "distinct_items": both[1].run.settings["distinct_items"],
        "items_ignore": [],
    }


def test_a_top_stays_within_the_lattice(both):
    assert len(both[1].at(min_count=1000).itemsets(top=5)) == 2
    assert len(both[1].at(min_count=4000).rules(top=5)) == 0


def test_a_top_that_needs_a_threshold_takes_that_of_the_lattice(both):
    baskets, lattice = both
    for keywords in ({"by": "lift"}, {"basis": "min-max"}):
        expected = baskets.rules(min_count=20, top=3, **keywords)
        assert lattice.rules(top=3, **keywords).to_arrow() == expected.to_arrow()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda data: data.itemsets(min_confidence=0.5), "is for rules, not for itemsets"),
        (lambda data: data.count(None), "None cannot be one of the items"),
        (lambda data: data.count([["brie"]]), "of type string"),
        (lambda data: data.itemsets(min_count=50, into="shop", replace=True), "is an input"),
        (lambda data: data.rules(min_support="auto", min_count=50), "leave out min_count="),
    ],
)
def test_the_same_calls_are_refused(both, call, message):
    for data in both:
        with pytest.raises(sqlmine.SqlmineError, match=message):
            call(data)
