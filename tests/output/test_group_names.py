"""A group may have the name of a column that a result gains later."""

import duckdb
import pyarrow as pa
import pytest

import sqlmine


def shop(group):
    lines = pa.table({"basket": [1, 1], "item": ["a", "b"], group: ["north"] * 2})
    return sqlmine.baskets(lines, basket="basket", item="item", group_by=group)


@pytest.mark.parametrize("group", ["rule_key", "change"])
def test_it_is_not_taken_for_a_key_or_a_change(group):
    every, first = (shop(group).rules(min_count=1, top=top) for top in (2, 1))
    (row,) = sqlmine.changes(every, since=first).to_arrow().to_pylist()
    assert (row["group"], row["antecedent"], row["change"]) == ("north", ["b"], "entered")


def test_a_contrast_has_no_column_twice():
    rows = shop("difference").contrast(shop("difference"), of="items").to_arrow().to_pylist()
    assert [(row["group"], row["difference"]) for row in rows] == [("north", 0)] * 2


def test_it_cannot_join_a_long_table():
    with pytest.raises(sqlmine.UsageError, match="its own column rule_id"):
        shop("rule_id").rules(min_count=1).to_table("rules", duckdb.connect(), long="items")


def test_an_append_says_that_it_has_no_stamp():
    rules = shop("run_id").rules(min_count=1)
    rules.to_table("rules", duckdb.connect(), append=True)
    assert "its own column run_id, so it was not stamped" in rules.run.notes[-1]
