import oracle
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from questions_oracle import (
    PRODUCTS,
    ancestors,
    extended,
    itemsets_across,
    shop_baskets,
    stripped,
)

import sqlmine

BASKETS = oracle.parse("abc ab acx bd cde ad x -")
PAIRS = {"a": "x", "b": "x", "c": "y", "x": "p", "y": "p"}


def singles(result):
    return {items[0]: n for items, n in oracle.itemsets_of(result).items() if len(items) == 1}


@given(
    baskets=shop_baskets,
    kind=st.sampled_from(oracle.KINDS),
    min_count=st.integers(1, 2),
    longest=st.none() | st.just(2),
    containing=st.sampled_from([None, None, "a", "kind=y"]),
)
def test_itemsets_across_levels(baskets, kind, min_count, longest, containing):
    result = sqlmine.baskets(baskets).itemsets(
        min_count=min_count, kind=kind, max_length=longest, containing=containing, taxonomy=PRODUCTS
    )
    assert oracle.itemsets_of(result) == {
        items: count
        for items, count in itemsets_across(baskets, min_count, kind).items()
        if len(items) <= (longest or 99) and containing in (None, *items, *ancestors(items))
    }


@pytest.mark.parametrize("empty", [False, True])
def test_no_rule_has_an_item_and_its_ancestor(empty):
    result = sqlmine.baskets(BASKETS).rules(min_count=1, taxonomy=PRODUCTS, empty_antecedent=empty)
    assert oracle.rules_of(result) == {
        (left, right): counts
        for (left, right), counts in oracle.rules(extended(BASKETS), 1, 0.5, empty).items()
        if stripped(left + right) == left + right
    }


@pytest.mark.parametrize("basis", ["duquenne-guigues", "proper", "non-transitive", "min-max"])
def test_a_basis_is_closed_with_ancestors_and_shown_without(basis):
    options = {"min_count": 1, "min_confidence": 0.3, "basis": basis}
    whole = oracle.rules_of(sqlmine.baskets(extended(BASKETS)).rules(**options))
    counts = oracle.counts(extended(BASKETS))
    assert oracle.rules_of(sqlmine.baskets(BASKETS).rules(taxonomy=PRODUCTS, **options)) == {
        (stripped(left), rest): (both, left_count, counts[rest])
        for (left, right), (both, left_count, _) in whole.items()
        if (rest := stripped(right, left))
    }


def test_one_level_keeps_and_reports_the_items_that_it_lacks():
    result = sqlmine.baskets(BASKETS).itemsets(min_count=1, taxonomy=PRODUCTS, level="KIND")
    kinds = dict(zip("abcdxe", "xxyzye", strict=True))
    assert oracle.itemsets_of(result) == oracle.itemsets([map(kinds.get, b) for b in BASKETS], 1)
    assert any("1 of 6 items" in note and "'e'" in note for note in result.run.notes)


def test_a_lacking_item_stays_apart_from_the_category_of_its_name():
    result = sqlmine.baskets([["c", "y"], ["y"]]).itemsets(
        min_count=1, taxonomy=PRODUCTS, level="kind"
    )
    assert oracle.itemsets_of(result) == {("item=y",): 2, ("y",): 1, ("item=y", "y"): 1}


def test_chosen_levels():
    result = sqlmine.baskets([["a", "d"]]).itemsets(
        min_count=1, taxonomy=PRODUCTS, level=["item", "aisle"]
    )
    assert set(singles(result)) == {"a", "d", "aisle=p", "aisle=q"}
    assert len(result) == 8


def test_a_category_selects_its_items_and_a_pattern_does_not():
    data, options = sqlmine.baskets(BASKETS), {"min_count": 1, "taxonomy": PRODUCTS}
    assert set(singles(data.itemsets(level="item", containing="kind=y", **options))) == {"c", "x"}
    assert set(singles(data.itemsets(containing="aisle=*", **options))) == {"aisle=p", "aisle=q"}


@pytest.mark.parametrize("form", ["mapping", "list", "file", "headed file", "table"])
def test_pairs(form, tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text(
        "sku,up\n" * (form == "headed file") + "".join(f"{c},{p}\n" for c, p in PAIRS.items())
    )
    given = {
        "mapping": {"parents": PAIRS},
        "list": {"parents": list(PAIRS.items())},
        "table": {"taxonomy": pa.table({"child": list(PAIRS), "parent": list(PAIRS.values())})},
    }.get(form, {"parents": path})
    data = sqlmine.baskets(oracle.parse("ab ac x"))
    assert singles(data.itemsets(min_count=1, level=1, **given)) == {"x": 3, "y": 1}
    assert singles(data.itemsets(min_count=1, level="2", **given)) == {"p": 3}
    assert oracle.itemsets_of(data.itemsets(min_count=2, **given)) == {
        ("category=p",): 3,
        ("category=x",): 3,
        ("a",): 2,
    }


def test_whole_numbers_match_the_text_of_a_file(tmp_path):
    (tmp_path / "products.csv").write_text("aisle,sku\nfruit,1\nfruit,2\n")
    lines = pa.table({"cart": [1, 2], "sku": [1, 2]})
    data = sqlmine.baskets(lines, basket="cart", item="sku")
    result = data.itemsets(min_count=2, taxonomy=tmp_path / "products.csv")
    assert oracle.itemsets_of(result) == {("aisle=fruit",): 2}


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"level": "kind"}, sqlmine.UsageError, "needs taxonomy="),
        ({"taxonomy": PRODUCTS, "parents": PAIRS}, sqlmine.UsageError, "not both"),
        ({"taxonomy": PRODUCTS, "level": "shelf"}, sqlmine.DataError, "'kind', 'aisle'"),
        ({"taxonomy": PRODUCTS.select([0])}, sqlmine.DataError, "an item and its categories"),
        ({"taxonomy": PAIRS}, sqlmine.UsageError, "as parents="),
        ({"parents": PRODUCTS}, sqlmine.DataError, "a child and its parent"),
        ({"parents": PAIRS, "level": "kind"}, sqlmine.UsageError, "whole number"),
        ({"parents": ["ab"]}, sqlmine.UsageError, "pairs"),
        ({"parents": {**PAIRS, "p": "x"}}, sqlmine.DataError, "cycle through 'p', 'x'"),
    ],
)
def test_wrong_taxonomies_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        sqlmine.baskets(BASKETS).itemsets(min_count=1, **options)


NAMED = sqlmine.baskets([[1, 2], [1, 3], [3]], labels={1: "tea", 2: "jam", 3: "1"})


@pytest.mark.parametrize("keys", [[1, 2, 3], ["tea", "jam", "1"]])
def test_a_taxonomy_knows_items_by_id_or_by_name(keys):
    table = pa.table({"sku": keys, "kind": ["drink", "food", "food"]})
    for options in ({"taxonomy": table, "level": "kind"}, {"parents": table, "level": 1}):
        assert singles(NAMED.itemsets(min_count=1, **options)) == {"drink": 2, "food": 3}


@pytest.mark.parametrize("options", [{}, {"parents": {2: "food"}, "level": 0}])
def test_a_term_is_a_name_or_else_an_id(options):
    for term, expected in [(2, {"jam": 1}), ("jam", {"jam": 1}), (1, {"1": 2}), (3, {"1": 2})]:
        assert singles(NAMED.itemsets(min_count=1, containing=term, **options)) == expected
    rules = NAMED.rules(min_count=1, antecedent=2, consequent="tea", **options)
    assert list(oracle.rules_of(rules)) == [(("jam",), ("tea",))]


@pytest.mark.parametrize("options", [{"taxonomy": PRODUCTS}, {"parents": PAIRS}])
def test_a_taxonomy_that_matches_no_item_is_refused(options):
    with pytest.raises(sqlmine.DataError, match="none of the items, such as '1'"):
        NAMED.itemsets(min_count=1, **options)
