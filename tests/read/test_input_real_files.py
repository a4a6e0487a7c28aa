"""Public files, mined as they are."""

import pytest
from oracle import rules_of

import sqlmine


@pytest.fixture
def analyst(shared):
    return shared / "data" / "analyst"


@pytest.mark.parametrize(
    ("name", "options", "baskets", "min_count", "itemsets"),
    [
        ("groceries.csv", {}, 9835, 10, 13492),
        ("groceries_padded.csv", {"layout": "baskets"}, 9835, 10, 13492),
        (
            "groceries_padded.csv",
            {"layout": "baskets", "ignore_columns": "item(s)"},
            9835,
            10,
            13492,
        ),
        ("Market_Basket_Optimisation.csv", {"layout": "baskets"}, 7501, 76, 257),
        (
            "BreadBasket_DMS.csv",
            {"basket": "Transaction", "item": "Item"},
            9531,
            96,
            63,
        ),
        ("basket_analysis.csv", {}, 999, 100, 169),
        ("mushrooms.csv", {"layout": "attributes"}, 8124, 2438, 2735),
        ("supermarket.arff", {}, 4627, 695, 2066),
        ("fruithut_original.txt", {}, 181970, 182, 2763),
    ],
)
def test_frequent_itemsets(analyst, name, options, baskets, min_count, itemsets):
    result = sqlmine.baskets(analyst / name, **options).itemsets(min_count=min_count)
    assert (result.run.baskets, len(result)) == (baskets, itemsets)


def test_supermarket_rules(analyst):
    rules = sqlmine.baskets(analyst / "supermarket.arff").rules(min_count=695, min_confidence=0.9)
    assert len(rules) == 16


def test_daily_files_with_a_filter(analyst):
    options = {"basket": "InvoiceNo", "item": "StockCode", "where": "Quantity > 0"}
    sales = sqlmine.baskets(analyst / "online_retail_by_day" / "*.csv", **options)
    rules = sales.rules(min_support=0.005, min_confidence=0.5)
    assert (rules.run.baskets, len(rules)) == (20728, 23772)


def test_titanic(analyst):
    passengers = sqlmine.baskets(analyst / "titanic.csv", layout="attributes")
    rules = rules_of(passengers.rules(min_support=0.1, min_confidence=0.8))
    assert rules[("Pclass=1", "Sex=female"), ("Survived=1",)] == (91, 94, 342)
    columns = {item.partition("=")[0] for left, right in rules for item in left + right}
    assert {"Age", "Fare"} <= columns
    assert "PassengerId" not in columns


@pytest.mark.parametrize(
    ("name", "objects", "concepts"),
    [("livingbeings_en", 8, 19), ("planets_en", 9, 12), ("tealady", 18, 65)],
)
def test_contexts(analyst, name, objects, concepts):
    closed = sqlmine.baskets(analyst / "cxt" / f"{name}.cxt").itemsets(min_count=1, kind="closed")
    has_empty_top = closed.to_arrow()["count"][0].as_py() < objects
    assert (closed.run.baskets, len(closed) + has_empty_top + 1) == (objects, concepts)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("BreadBasket_DMS.csv", {"basket": "Transaction", "item": "Item"}),
        ("online_retail_by_day/2010-12-01.csv", {"basket": "InvoiceNo", "item": "Description"}),
        ("mushrooms.csv", {"layout": "attributes"}),
        ("titanic.csv", {"layout": "attributes"}),
    ],
)
def test_the_first_proposal(analyst, name, advice):
    with pytest.raises(sqlmine.DataError) as asked:
        sqlmine.baskets(analyst / name).profile()
    assert asked.value.advice[0] == advice
