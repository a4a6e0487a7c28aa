import pytest
from questions_oracle import rows

import sqlmine


@pytest.fixture(scope="module")
def groceries(shared):
    with sqlmine.baskets(shared / "data/analyst/groceries.csv", layout="baskets") as data:
        yield data


def retail(shared, **options):
    files = shared / "data/analyst/online_retail_by_day/*.csv"
    return sqlmine.baskets(
        files, basket="InvoiceNo", item="StockCode", where="Quantity > 0", **options
    )


def test_rules_for_whole_milk(groceries):
    found = rows(groceries.rules(min_support=0.001, min_confidence=0.8, consequent="whole milk"))
    assert [(row["consequent"], row["consequent_count"]) for row in found] == [
        (["whole milk"], 2513)
    ] * 252


def test_non_redundant_rules(groceries):
    options = {"max_consequent": 1, "non_redundant": True}
    assert len(groceries.rules(min_support=0.001, min_confidence=0.8, **options)) == 392


def test_the_highest_lift(groceries):
    (best,) = rows(
        groceries.rules(min_support=0.001, min_confidence=0.8, max_consequent=1, top=1, by="lift")
    )
    assert (best["antecedent"], best["consequent"]) == (
        ["liquor", "red/blush wine"],
        ["bottled beer"],
    )


def test_a_level_of_the_taxonomy(groceries, shared):
    taxonomy = shared / "data/analyst/groceries_taxonomy.csv"
    assert len(groceries.itemsets(min_count=99, taxonomy=taxonomy, level="level2")) == 625
    across = rows(groceries.itemsets(min_count=900, max_length=1, taxonomy=taxonomy))
    counts = {row["items"][0]: row["count"] for row in across}
    assert counts["level2=sausage"] > counts["sausage"] == 924


def test_countries(shared):
    with retail(shared, group_by="Country") as data:
        found = rows(data.itemsets(min_support=0.05, min_count=20))
        with pytest.raises(sqlmine.LimitError, match=r"'Brazil'.*min_count="):
            data.itemsets(min_support=0.05)
    assert [row["baskets"] for row in found if row["Country"] == "France"] == [392] * 203


def test_the_value_of_two_teacups(shared):
    data = retail(shared, value="Quantity * UnitPrice")
    (row,) = rows(data.itemsets(top=1, containing=[22697, 22699]))
    assert (row["items"], row["count"], row["item_value"]) == (["22697", "22699"], 768, 38860.25)


def test_pairs_across_departments(groceries, shared):
    pairs = {"min_count": 99, "min_length": 2, "max_length": 2}
    across = {"taxonomy": shared / "data/analyst/groceries_taxonomy.csv", "across": "level1"}
    assert len(groceries.itemsets(**pairs)) == 213
    assert len(groceries.itemsets(**pairs, **across)) == 161
    once = {"min_confidence": 0, "max_length": 2, "one_per_itemset": True}
    assert len(groceries.rules(min_count=99, **once, **across)) == 161


def test_substitutes(shared):
    found = retail(shared).substitutes(min_item_count=200, max_p=1)
    assert "Compared 333,336 pairs of 817 items." in found.run.notes
    assert found.to_arrow()["count"].to_pylist().count(0) == 1048
