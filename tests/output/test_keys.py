"""A key depends on the items and the group alone, by the formula that the guide gives."""

from datetime import UTC, date, datetime
from decimal import Decimal
from hashlib import md5

import pyarrow as pa
import pytest

import sqlmine
from sqlmine.model import Run


def digest(text):
    return md5(text.encode()).hexdigest()


def key(*sides, group=None):
    text = ">".join("".join(sorted(digest(str(item)) for item in side)) for side in sides)
    return digest(text if group is None else f"{digest(group)}:{text}")


def keys(**columns):
    return (
        sqlmine.Result(pa.table(columns), Run(0, 0, 0, ())).with_keys().to_arrow()[-1].to_pylist()
    )


def test_no_two_rules_share_a_key_whatever_their_items_hold():
    items = ["a", "b", "a>b", "é:", digest("a")]
    rules = sqlmine.baskets([items]).rules(min_count=1, empty_antecedent=True)
    rows = rules.with_keys().to_arrow().to_pylist()
    assert [row["rule_key"] for row in rows] == [
        key(r["antecedent"], r["consequent"]) for r in rows
    ]
    assert len({row["rule_key"] for row in rows}) == 3**5 - 2**5
    assert "rule_key" not in rules.to_arrow().column_names


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([7.0, 70.0, 0.5], ["7", "70", "0.5"]),
        ([Decimal("7.00"), Decimal("70.00"), Decimal("-0.50")], ["7", "70", "-0.5"]),
        (pa.array([Decimal("0.50"), Decimal("0.00")], pa.decimal128(2, 2)), ["0.5", "0"]),
        ([Decimal(70)], ["70"]),
        (["7.0", "007"], ["7.0", "007"]),
        ([date(2025, 1, 2)], ["2025-01-02"]),
        (
            pa.array([datetime(2025, 1, 2, 3, tzinfo=UTC)], pa.timestamp("us", "Asia/Tokyo")),
            ["2025-01-02 03:00:00"],
        ),
    ],
)
def test_a_value_has_one_text_whatever_its_type(values, texts):
    lists = pa.ListArray.from_arrays(range(len(texts) + 1), pa.array(values))
    assert keys(store=values, items=lists) == [key([text], group=text) for text in texts]


def test_the_group_of_nulls_is_neither_the_empty_text_nor_no_group():
    assert len({*keys(store=[None, ""], items=[["a"]] * 2), *keys(items=[["a"]])}) == 3


@pytest.mark.slow
def test_keys_follow_ids_and_categories_and_not_names(tmp_path):
    tree = pa.table({"item": [1, 2], "aisle": ["hot", "hot"]})

    def mined(**source):
        found = sqlmine.baskets([[1, 2, 10]], **source).itemsets(min_count=1, taxonomy=tree)
        return found.with_keys().to_arrow()["itemset_key"].to_pylist()

    plain = mined()
    assert key(["aisle=hot", 10]) in plain
    for names in ({1: "tea", 2: "mug"}, {1: "mug", 2: "mug", 10: "1"}):
        assert sorted(mined(labels=names)) == sorted(plain)


@pytest.mark.slow
def test_a_result_with_keys_can_be_written_and_used(tmp_path):
    data = sqlmine.baskets([["a", "b"], ["a"]])
    rules = data.rules(min_count=1).with_keys()
    for name in ("rules.csv", "rules.pmml", "rules.xlsx"):
        rules.write(tmp_path / name)
    assert sqlmine.load(tmp_path / "rules.csv").to_arrow() == rules.with_keys().to_arrow()
    assert sqlmine.recommend(rules, ["a"]).to_arrow()["rule_key"].to_pylist() == [key("a", "b")]
    with pytest.raises(sqlmine.UsageError, match="Only rules and itemsets"):
        data.cooccurrence().with_keys()
