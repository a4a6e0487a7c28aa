import oracle
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from questions_oracle import PRODUCTS, grouped, rows, rows_by_group, shop_baskets

import sqlmine

stores = st.dictionaries(st.sampled_from(["north", "south", None]), shop_baskets, min_size=1)
STORES = {
    "north": oracle.parse("abcx*2 abx*2 acx bdx cex x*3"),
    "south": oracle.parse("ab*2 abd cd -"),
    None: oracle.parse("ae ae bc"),
}


def separately(groups, method, **options):
    found = {
        store: rows(getattr(sqlmine.baskets(baskets), method)(**options))
        for store, baskets in groups.items()
    }
    return {store: own for store, own in found.items() if own}


@given(groups=stores, kind=st.sampled_from(oracle.KINDS), containing=st.none() | st.just("a"))
def test_itemsets_of_each_group(groups, kind, containing):
    result = grouped(groups).itemsets(min_support=0.25, kind=kind, containing=containing)
    assert {
        (row["store"], tuple(row["items"])): (row["count"], row["baskets"], row["support"])
        for row in rows(result)
    } == {
        (store, items): (count, len(baskets), count / len(baskets))
        for store, baskets in groups.items()
        for items, count in oracle.itemsets(baskets, -(-len(baskets) // 4), kind).items()
        if containing in (None, *items)
    }


@given(groups=stores, empty=st.booleans())
def test_rules_of_each_group(groups, empty):
    result = grouped(groups).rules(min_support=0.25, empty_antecedent=empty)
    assert {
        (row["store"], tuple(row["antecedent"]), tuple(row["consequent"])): (
            row["count"],
            row["antecedent_count"],
            row["consequent_count"],
        )
        for row in rows(result)
    } == {
        (store, *rule): counts
        for store, baskets in groups.items()
        for rule, counts in oracle.rules(baskets, -(-len(baskets) // 4), 0.5, empty).items()
    }


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("itemsets", {"top": 4}),
        ("itemsets", {"min_support": 0.3, "kind": "maximal", "algorithm": "alt-max-closure"}),
        ("itemsets", {"min_support": 0.2, "kind": "closed", "algorithm": "apriori-close"}),
        ("itemsets", {"min_support": 0.2, "kind": "generators", "containing": "c"}),
        ("itemsets", {"min_support": 0.2, "kind": "closed", "taxonomy": PRODUCTS}),
        ("rules", {"top": 3, "consequent": "b"}),
        ("rules", {"min_count": 1, "top": 3, "by": "phi", "antecedent": "a"}),
        ("rules", {"min_support": 0.2, "non_redundant": True, "measures": ["fisher_p"]}),
        ("rules", {"min_support": 0.2, "basis": "duquenne-guigues", "empty_antecedent": True}),
        ("rules", {"min_support": 0.2, "basis": "min-max", "taxonomy": PRODUCTS}),
        ("rules", {"min_support": 0.2, "taxonomy": PRODUCTS, "level": "kind"}),
    ],
)
@pytest.mark.slow
def test_groups_give_what_each_gives_alone(method, options):
    result = getattr(grouped(STORES), method)(**options)
    assert rows_by_group(result) == separately(STORES, method, **options) != {}


def test_groups_come_first_and_in_order():
    result = grouped(STORES).itemsets(min_support="auto")
    assert result.to_arrow().column_names == ["store", "items", "count", "support", "baskets"]
    assert list(rows_by_group(result)) == ["north", "south", None]
    assert result.run.baskets == 18


def test_all_groups_share_their_statements():
    few, many = ({str(n): oracle.parse("abc ab c") for n in range(size)} for size in (30, 60))
    steps = [len(grouped(groups).rules(min_support=0.3).run.steps) for groups in (few, many)]
    assert steps[0] == steps[1]


def test_weights_count_in_each_group():
    lines = pa.table(
        {"count": [1, 1, 1, 2], "b": [1, 1, 2, 1], "i": list("abaa"), "w": [3, 3, 2, 7]}
    )
    data = sqlmine.baskets(lines, basket="b", item="i", weight="w", group_by="count")
    found = [
        (r["group"], r["items"], r["count"], r["baskets"])
        for r in rows(data.itemsets(min_support=0.7))
    ]
    assert found == [(1, ["a"], 5, 5), (2, ["a"], 7, 7)]


def test_a_tiny_group_is_named_with_the_remedy():
    data = grouped({"big": oracle.parse("ab*30"), "kiosk": [list(map(str, range(40)))]})
    with pytest.raises(sqlmine.LimitError, match=r"'kiosk' \(1\).*min_count="):
        data.itemsets(min_support=0.1)
    assert "'kiosk'" in data.itemsets(min_support=0.1, max_length=1).run.notes[-1]
    assert list(rows_by_group(data.itemsets(min_support=0.1, min_count=2))) == ["big"]


@pytest.mark.parametrize("options", [{"min_support": 0.5}, {"top": 2}, {"min_support": "auto"}])
def test_no_groups(options):
    with pytest.raises(sqlmine.EmptySourceError):
        grouped({}).rules(**options)
