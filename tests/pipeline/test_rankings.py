"""Worst first, one rule for each itemset, and the top of each side, against the full list."""

import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from questions_oracle import grouped, rows, rows_by_group

import sqlmine

SHOP = oracle.parse("abc*4 ab*3 ac bc*2 a b*2 c*3 cd*2 abd -")


def once_each(rules):
    firsts = {}
    for rule in rules:
        firsts.setdefault(frozenset(rule["antecedent"] + rule["consequent"]), rule)
    return list(firsts.values())


def tops(rules, side, top):
    sides = sorted({tuple(rule[side]) for rule in rules}, key=lambda items: (len(items), items))
    lists = ([rule for rule in rules if tuple(rule[side]) == items][:top] for items in sides)
    return [rule | {"rank": rank} for own in lists for rank, rule in enumerate(own, 1)]


@pytest.mark.slow
@settings(max_examples=10)
@given(
    north=oracle.small_baskets,
    by=st.sampled_from([None, "lift", "item_value", "opportunity"]),
    per=st.sampled_from([None, "antecedent", "consequent"]),
    top=st.none() | st.integers(1, 3),
    once=st.booleans(),
    worst_first=st.booleans(),
)
def test_rankings_in_combination(north, by, per, top, once, worst_first):
    options = {"min_count": 1, "min_confidence": 0, "max_length": 3}
    options |= {"by": by, "worst_first": worst_first}
    with grouped({"north": north, "south": SHOP}, value="ascii(item) - 96") as data:
        every = rows_by_group(data.rules(**options))
        found = rows_by_group(data.rules(**options, per=per, top=top, one_per_itemset=once))
    for store, rules in every.items():
        measured = [rule[by or "confidence"] for rule in rules]
        assert measured == sorted(measured, reverse=not worst_first)
        kept = once_each(rules) if once else rules
        assert found[store] == (tops(kept, per, top) if per else kept[:top])


@pytest.fixture(scope="module", params=["baskets", "lattice"])
def data(request):
    baskets = sqlmine.baskets(SHOP)
    return baskets if request.param == "baskets" else baskets.lattice(min_count=1)


def test_the_best_of_each_antecedent(data):
    options = {"min_count": 1, "min_confidence": 0, "max_length": 2, "by": "lift"}
    found = data.rules(**options, per="antecedent", top=2)
    assert rows(found) == tops(rows(data.rules(**options)), "antecedent", 2)


@pytest.mark.slow
def test_the_commonest_itemsets_once_each_need_no_threshold(data):
    every = rows(data.rules(min_count=1, min_confidence=0, by="count"))
    assert rows(data.rules(top=4, one_per_itemset=True)) == once_each(every)[:4]


def test_the_rarest_itemsets(data):
    found = rows(data.itemsets(min_count=2, top=3, worst_first=True))
    assert [row["count"] for row in found] == sorted(oracle.itemsets(SHOP, 2).values())[:3]


def test_the_worst_p_value_is_the_highest_and_a_null_stays_last():
    data = sqlmine.baskets(oracle.parse("abz*3 acz bz cz*2"))
    found = data.rules(min_count=1, min_confidence=0, by="chi_square_p", worst_first=True)
    p = [row["chi_square_p"] for row in rows(found)]
    known = sorted(filter(None, p), reverse=True)
    assert p == known + [None] * (len(p) - len(known)) != known


@pytest.mark.slow
def test_ranked_rules_still_recommend_and_rescore():
    data = sqlmine.baskets(SHOP)
    table = data.rules(min_count=1, max_length=2, per="antecedent", top=2)
    picks = sqlmine.recommend(table, ["a"]).to_arrow()
    assert (picks["item"].to_pylist(), picks["rank"].to_pylist()) == (["b", "c"], [1, 2])
    again = [row["confidence"] for row in rows(data.rescore(table, worst_first=True))]
    assert again == sorted(row["confidence"] for row in rows(table))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top": 2, "per": "antecedent"}, "With per=, top= needs a threshold"),
        ({"top": 2, "worst_first": True}, "With worst_first=, top= needs a threshold"),
        ({"min_count": 1, "per": "item"}, "per= cannot be"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(sqlmine.UsageError, match=message):
        sqlmine.baskets(SHOP).rules(**options)
