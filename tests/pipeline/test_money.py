import pyarrow as pa
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from questions_oracle import PRODUCTS, ancestors, rows

import sqlmine

SCHEMA = pa.schema({"basket": pa.int64(), "item": pa.string(), "cents": pa.int64()})
OPPORTUNITY = ["consequent_value", "opportunity"]
line = st.tuples(
    st.integers(0, 5), st.sampled_from([*"abcde", None]), st.integers(-50, 999) | st.none()
)


def priced(lines, **options):
    table = pa.Table.from_pylist([dict(zip(SCHEMA.names, ln, strict=True)) for ln in lines], SCHEMA)
    return sqlmine.baskets(table, basket="basket", item="item", value="cents / 100", **options)


def values(lines, items, part=None):
    """The value of the items, or of a part of them, and of the baskets that hold them all."""

    def meets(item):
        return {item, *ancestors([item])} & set(items)

    held = {}
    for basket, item, _ in lines:
        held.setdefault(basket, set()).update(meets(item))
    own = [(item, cents or 0) for basket, item, cents in lines if held[basket] == set(items)]
    valued = [cents for item, cents in own if meets(item) & set(part or items)]
    return sum(valued) / 100, sum(c for _, c in own) / 100


@given(
    lines=st.lists(line, min_size=1, max_size=16),
    method=st.sampled_from(["itemsets", "rules"]),
    taxonomy=st.none() | st.just(PRODUCTS),
    group_by=st.none() | st.just("basket % 2"),
)
def test_values_of_items_and_of_baskets(lines, method, taxonomy, group_by):
    assume(taxonomy is None or {item for _, item, _ in lines} - {None} != {"e"})  # else refused
    result = getattr(priced(lines, group_by=group_by), method)(
        min_count=1, max_length=3, taxonomy=taxonomy, measures=OPPORTUNITY * (method == "rules")
    )
    for row in rows(result):
        own = [ln for ln in lines if not group_by or ln[0] % 2 == row["group"]]
        items = row.get("items") or row["antecedent"] + row["consequent"]
        assert (row["item_value"], row["basket_value"]) == values(own, items)
        if method == "rules":
            worth, missed = (
                values(own, items, row["consequent"])[0],
                row["antecedent_count"] - row["count"],
            )
            assert (row["consequent_value"], row["missed"]) == (worth, missed)
            assert row["opportunity"] == pytest.approx(
                missed * row["confidence"] * worth / row["count"]
            )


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


def test_opportunities_filter_rank_and_are_rescored(tmp_path):
    options = {"min_count": 1, "min_confidence": 0, "at_least": {"opportunity": 0.01}}
    found = priced(LINES).rules(**options, top=1)  # the more confident {b} -> {a} misses no basket
    (row,) = rows(found)
    assert (row["consequent"], row["missed"], row["opportunity"]) == (["b"], 1, 0.05)

    found.write(path := tmp_path / "rules.csv")
    later = priced([*LINES, (4, "a", 100)])
    assert [row["opportunity"] for row in rows(later.rescore(path))] == pytest.approx([2 * 0.1 / 3])
    assert len(later.rescore(path, at_most={"opportunity": 0.06})) == 0
    assert [row["opportunity"] for row in rows(priced(LINES[-1:]).rescore(path))] == [0]
    assert "opportunity" not in rows(sqlmine.baskets([["a", "b"]]).rescore(path))[0]


def test_a_measure_of_money_needs_the_values():
    data = sqlmine.baskets([["a", "b"]])
    with pytest.raises(sqlmine.UsageError, match="opportunity needs value="):
        data.rules(min_count=1, by="opportunity")
    with pytest.raises(sqlmine.UsageError, match="opportunity needs value="):
        data.rescore(data.rules(min_count=1), measures="opportunity")
    with pytest.raises(sqlmine.UsageError, match="opportunity needs the baskets"):
        data.lattice(min_count=1).rules(at_least={"opportunity": 1})
