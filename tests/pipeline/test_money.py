import pyarrow as pa
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from questions_oracle import PRODUCTS, ancestors, rows

import sqlmine

SCHEMA = pa.schema({"basket": pa.int64(), "item": pa.string(), "cents": pa.int64()})
line = st.tuples(
    st.integers(0, 5), st.sampled_from([*"abcde", None]), st.integers(-50, 999) | st.none()
)


def priced(lines, **options):
    table = pa.Table.from_pylist([dict(zip(SCHEMA.names, ln, strict=True)) for ln in lines], SCHEMA)
    return sqlmine.baskets(table, basket="basket", item="item", value="cents / 100", **options)


def values(lines, items):
    def meets(item):
        return {item, *ancestors([item])} & set(items)

    held = {}
    for basket, item, _ in lines:
        held.setdefault(basket, set()).update(meets(item))
    own = [(item, cents or 0) for basket, item, cents in lines if held[basket] == set(items)]
    return sum(c for item, c in own if meets(item)) / 100, sum(c for _, c in own) / 100


@given(
    lines=st.lists(line, min_size=1, max_size=16),
    method=st.sampled_from(["itemsets", "rules"]),
    taxonomy=st.none() | st.just(PRODUCTS),
    group_by=st.none() | st.just("basket % 2"),
)
def test_values_of_items_and_of_baskets(lines, method, taxonomy, group_by):
    assume(taxonomy is None or {item for _, item, _ in lines} - {None} != {"e"})  # else refused
    result = getattr(priced(lines, group_by=group_by), method)(
        min_count=1, max_length=3, taxonomy=taxonomy
    )
    for row in rows(result):
        own = [ln for ln in lines if not group_by or ln[0] % 2 == row["group"]]
        items = row.get("items") or row["antecedent"] + row["consequent"]
        assert (row["item_value"], row["basket_value"]) == values(own, items)


LINES = [(1, "a", 100), (1, "b", 10), (2, "a", 100), (2, "a", 50), (3, "c", 900)]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"min_count": 1, "top": 2, "by": "item_value"}, [(["c"], 9, 9), (["a"], 2.5, 2.6)]),
        ({"top": 1}, [(["a"], 2.5, 2.6)]),
        ({"min_count": 1, "containing": "b"}, [(["b"], 0.1, 1.1), (["a", "b"], 1.1, 1.1)]),
        ({"min_count": 9}, []),
    ],
)
def test_values_with_other_options(options, expected):
    found = rows(priced(LINES).itemsets(**options))
    assert [(row["items"], row["item_value"], row["basket_value"]) for row in found] == expected


def test_a_weight_multiplies_the_values():
    (row,) = rows(
        priced(LINES, weight="basket").itemsets(min_count=1, containing="a", max_length=1)
    )
    assert (row["count"], row["item_value"], row["basket_value"]) == (3, 4, 4.1)


def test_a_line_in_two_categories_is_valued_once():
    products = pa.table({"item": list("abc"), "aisle": list("ppq"), "brand": list("uvu")})
    found = rows(priced(LINES).itemsets(min_count=2, taxonomy=products, level=["aisle", "brand"]))
    assert {tuple(row["items"]): row["item_value"] for row in found}["aisle=p", "brand=u"] == 2.6
