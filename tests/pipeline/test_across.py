"""`across=` leaves out the rows with two items of one category, and prunes the search."""

import random
from datetime import date

import oracle
import pyarrow as pa
import pytest
from forced_plans import PLANS, forcing
from hypothesis import given, settings
from hypothesis import strategies as st
from questions_oracle import grouped, rows, rule_fits, set_fits, terms

import sqlmine
from sqlmine.tuning import Tuning

# The item c is in two categories, g in none, and z in no basket.
PRODUCTS = pa.table({"item": list("abccdefz"), "kind": list("xxxyyzzx"), "aisle": list("ppppqqqq")})
ACROSS = {"taxonomy": PRODUCTS, "across": "kind"}
small_baskets = oracle.small_baskets.map(lambda baskets: [*baskets, ["a"]])


def is_apart(items, products=PRODUCTS):
    kinds = [row["kind"] for row in products.to_pylist() if row["item"] in items]
    return len(kinds) == len(set(kinds))


def sets_apart(baskets, min_count, kind="frequent"):
    found = oracle.itemsets(baskets, min_count, kind)
    return {items: count for items, count in found.items() if is_apart(items)}


def rules_apart(baskets, min_count, min_confidence):
    found = oracle.rules(baskets, min_count, min_confidence)
    return {rule: counts for rule, counts in found.items() if is_apart(sum(rule, ()))}


def crowded():
    """Baskets in which the items of one category, and of several, are perfect extensions."""
    draw = random.Random(5)
    drawn = [draw.sample("abcdefg", draw.randint(1, 6)) for _ in range(60)]
    led = [[*basket, *"abef"] if "g" in basket else basket for basket in drawn]
    return [[*basket, "f"] if "e" in basket else basket for basket in led]


@pytest.mark.slow
@settings(max_examples=12)
@given(
    baskets=small_baskets,
    kind=st.sampled_from(["frequent", "generators"]),
    containing=terms,
    min_count=st.integers(1, 3),
)
def test_itemsets_equal_the_oracle(baskets, kind, containing, min_count):
    found = sqlmine.baskets(baskets).itemsets(
        min_count=min_count, kind=kind, containing=containing, **ACROSS
    )
    expected = sets_apart(baskets, min_count, kind)
    assert oracle.itemsets_of(found) == {
        s: n for s, n in expected.items() if set_fits(s, containing)
    }


@pytest.mark.slow
@settings(max_examples=12)
@given(baskets=small_baskets, side=st.sampled_from(["antecedent", "consequent"]), chosen=terms)
def test_rules_equal_the_oracle(baskets, side, chosen):
    found = sqlmine.baskets(baskets).rules(min_count=1, **{side: chosen}, **ACROSS)
    expected = rules_apart(baskets, 1, 0.5)
    assert oracle.rules_of(found) == {
        rule: counts for rule, counts in expected.items() if rule_fits(rule, **{side: chosen})
    }


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["frequent", "generators"])
@pytest.mark.parametrize("plan", PLANS)
def test_every_plan_prunes_exactly(plan, kind):
    data = sqlmine.baskets(crowded(), tuning=forcing(plan, open_rows=2))
    found = data.itemsets(min_count=2, kind=kind, **ACROSS)
    assert oracle.itemsets_of(found) == sets_apart(crowded(), 2, kind)
    assert PLANS[plan].was_taken(found.run)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["frequent", "generators"])
@pytest.mark.parametrize("algorithm", ["apriori", "apriori-close", "closure"])
def test_the_papers_algorithms_agree(algorithm, kind):
    found = sqlmine.baskets(crowded()).itemsets(
        min_count=2, kind=kind, algorithm=algorithm, **ACROSS
    )
    assert oracle.itemsets_of(found) == sets_apart(crowded(), 2, kind)


@pytest.mark.parametrize(
    ("tuning", "algorithm"),
    [
        (Tuning(), "auto"),
        (Tuning(fold_width=0, plan="broad bitmaps"), "auto"),
        (Tuning(), "apriori"),
    ],
)
def test_the_search_never_meets_the_sets_within_a_category(tuning, algorithm):
    items = list(range(40))  # without pruning there would be 2^40 sets
    products = pa.table({"item": items, "kind": [item % 2 for item in items]})
    found = sqlmine.baskets([items] * 2, tuning=tuning).itemsets(
        min_count=2, taxonomy=products, across="kind", algorithm=algorithm, max_results=440
    )
    pairs = {(a, b): 2 for b in items for a in range(b) if (a + b) % 2}
    assert oracle.itemsets_of(found) == {(item,): 2 for item in items} | pairs


@pytest.mark.slow
def test_groups_have_their_own_thresholds():
    groups = {"north": crowded(), "south": oracle.parse("abd*2 ef ae*3")}
    found = rows(grouped(groups).itemsets(min_support=0.25, **ACROSS))
    for store, least in (("north", 15), ("south", 2)):
        own = {tuple(row["items"]): row["count"] for row in found if row["store"] == store}
        assert own == sets_apart(groups[store], least)


def test_labels_ids_and_categories_as_terms():
    data = sqlmine.baskets([[1, 2, 3], [1, 3], [2, 3]], labels={1: "tea", 2: "mate", 3: "jam"})
    parents = {1: "drinks", "mate": "drinks", 3: "spreads"}
    found = data.rules(min_count=1, parents=parents, across=1, consequent="category=drinks")
    assert [(row["antecedent_ids"], row["consequent"]) for row in rows(found)] == [
        ([3], ["mate"]),
        ([3], ["tea"]),
    ]
    assert found.run.settings["across"] == 1


@pytest.mark.slow
def test_an_evaluation_takes_a_category_for_its_items():
    data, options = sqlmine.baskets(crowded()), {"min_count": 2, "k": 1, **ACROSS}
    by_category = rows(data.evaluate(consequent="kind=z", **options))
    assert by_category == rows(data.evaluate(consequent=["e", "f"], **options))


@pytest.mark.slow
def test_kept_counts_serve_a_run_with_and_without(tmp_path):
    lines = [
        {"basket": n, "item": item, "day": date(2025, 1, 1 + n % 3)}
        for n, basket in enumerate(crowded())
        for item in basket
    ]
    columns = {"basket": "basket", "item": "item", "time": "day"}
    data = sqlmine.baskets(pa.Table.from_pylist(lines), state=tmp_path / "counts", **columns)
    assert oracle.itemsets_of(data.itemsets(min_count=9, **ACROSS)) == sets_apart(crowded(), 9)
    assert oracle.itemsets_of(data.itemsets(min_count=9)) == oracle.itemsets(crowded(), 9)


@pytest.mark.slow
def test_the_commonest_rows_need_no_threshold():
    found = rows(sqlmine.baskets(crowded()).itemsets(top=5, min_length=2, **ACROSS))
    counts = [count for items, count in sets_apart(crowded(), 1).items() if len(items) > 1]
    assert [row["count"] for row in found] == sorted(counts, reverse=True)[:5]


def test_a_taxonomy_may_know_only_rare_items():
    found = sqlmine.baskets(oracle.parse("gh*2 a")).itemsets(min_count=2, **ACROSS)
    assert set(oracle.itemsets_of(found)) == {("g",), ("h",), ("g", "h")}
    assert "no category for 2 of 3 items" in found.run.notes[0]


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("itemsets", {"kind": "closed"}, "no meaning with kind"),
        ("itemsets", {"kind": "maximal"}, "no meaning with kind"),
        ("rules", {"basis": "min-max"}, "no meaning with a basis"),
        ("rules", {"level": "aisle"}, "Leave out level="),
        ("rules", {"taxonomy": None}, "needs taxonomy="),
        ("rules", {"across": ["kind", "aisle"]}, "takes one column"),
        ("rules", {"across": "item"}, "level of the items themselves"),
        ("rules", {"across": "colour"}, "colour"),
    ],
)
def test_refusals(method, options, message):
    with pytest.raises(sqlmine.SqlmineError, match=message):
        getattr(sqlmine.baskets([["a", "b"]]), method)(min_count=1, **ACROSS | options)


def test_on_each_engine(engine):
    lines, tuning = engine.lines(crowded()), PLANS["head folds"].tuning
    data = sqlmine.baskets(lines, con=engine.con, basket="basket", item="item", tuning=tuning)
    found = data.rules(min_count=20, taxonomy=engine.table(PRODUCTS), across="kind")
    assert oracle.rules_of(found) == rules_apart(crowded(), 20, 0.5) != {}
