"""What entered and left equals the difference of the oracle's answers, night after night."""

import random

import oracle
import pyarrow as pa
import pytest

import sqlmine


def listed(changes):
    found = {"entered": set(), "left": set()}
    for row in changes.to_arrow().to_pylist():
        found[row["change"]].add(frozenset(row.get("item_ids") or row["items"]))
    return found["entered"], found["left"]


@pytest.mark.parametrize("engine", ["duckdb", "postgres"], indirect=True)
@pytest.mark.slow
def test_each_night_lists_the_difference_from_the_last(engine):
    draw, table, before = random.Random(3), engine.fresh_name(), set()
    for night, min_count in enumerate([3, 3, 99, 3]):  # the third night finds nothing
        baskets = [draw.sample(range(6), 3) for _ in range(10)]
        names = {item: f"name {(item + night) % 6}" for item in range(6)}
        found = sqlmine.baskets(baskets, labels=names).itemsets(min_count=min_count)
        today = set(map(frozenset, oracle.itemsets(baskets, min_count)))
        expected = (today - before, before - today)
        assert any(expected)
        assert listed(sqlmine.changes(found, table, con=engine.con)) == expected
        found.to_table(table, engine.con, append=True)
        assert listed(sqlmine.changes(found, table, con=engine.con)) == expected
        before = today
    assert listed(sqlmine.changes(table, con=engine.con)) == expected


@pytest.mark.slow
def test_a_rule_is_followed_in_each_group_and_from_a_file(tmp_path):
    def mined(*stores, **question):
        lines = [{"id": s, "store": s, "item": item} for s in stores for item in (1, 2)]
        source = {"basket": "id", "item": "item", "group_by": "store"}
        return sqlmine.baskets(pa.Table.from_pylist(lines), **source).rules(min_count=1, **question)

    path = tmp_path / "last.csv"
    first = sqlmine.changes(mined("east"), path)
    assert (len(first), "no earlier run" in first.run.notes[0]) == (2, True)
    mined("east", "west").write(path)
    found = sqlmine.changes(mined("east", "north", consequent=2, measures="coverage"), path)
    shown = found.to_arrow().select(["store", "consequent", "change", "coverage"]).to_pylist()
    assert [tuple(row.values()) for row in shown] == [
        ("north", [2], "entered", 1),
        ("east", [1], "left", None),
        ("west", [2], "left", None),
        ("west", [1], "left", None),
    ]
    with pytest.raises(sqlmine.OutputError, match="is an input"):
        found.write(path)


@pytest.mark.parametrize("earlier", [[[1], [2]], [["tea"], ["mug"]]])
@pytest.mark.slow
def test_an_earlier_run_with_no_ids_may_hold_the_ids_or_the_names(earlier):
    later = sqlmine.baskets([[1], [3]], labels={1: "tea", 3: "jam"}).itemsets(min_count=1)
    found = sqlmine.changes(later, sqlmine.baskets(earlier).itemsets(min_count=1)).to_arrow()
    assert found["items"].to_pylist() == [["jam"], [str(earlier[1][0])]]


def test_results_of_different_kinds_are_not_compared():
    data = sqlmine.baskets([["a", "b"]])
    rules = data.rules(min_count=1)
    with pytest.raises(sqlmine.DataError, match="another kind"):
        sqlmine.changes(rules, data.itemsets(min_count=1))
    with pytest.raises(sqlmine.UsageError, match="Give since="):
        sqlmine.changes(rules)
