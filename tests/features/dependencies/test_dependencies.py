"""Functional dependencies against brute force."""

import json
import os
import random
from collections import Counter, defaultdict

import oracle
import pyarrow as pa
import pytest
from click.testing import CliRunner

import sqlmine
from sqlmine.cli import main
from sqlmine.tuning import Tuning

SEEDS = range(int(os.environ.get("SQLMINE_EXAMPLES", "6")))
PLACES = "zip,city,clerk\n1,Oslo,ann\n1,Oslo,bo\n1,Olso,cy\n2,Rome,ann\n3,,bo\n3,,cy\n"


def random_rows(seed, size=30):
    rng = random.Random(seed)
    widths = {name: rng.choice([1, 2, 3, 5, size]) for name in "abcde"}
    rows = [{name: rng.randrange(n) for name, n in widths.items()} for _ in range(size)]
    for row in rows:
        row["f"] = (row["a"] + row["b"] + (rng.random() < 0.03)) % 3 or None
    return rows


def removals(rows, determinant, dependent):
    """The dependent None differs in every row."""
    groups = defaultdict(Counter)
    for number, row in enumerate(rows):
        groups[tuple(row[name] for name in determinant)][row.get(dependent, number)] += 1
    return len(rows) - sum(max(values.values()) for values in groups.values())


def minimal(rows, dependents, max_error=0):
    found = {}
    for dependent in dependents:
        for left in oracle.subsets(rows[0].keys() - {dependent}):
            if not any((part, dependent) in found for part in oracle.subsets(left)):
                error = removals(rows, left, dependent) / len(rows)
                if error <= max_error:
                    found[left, dependent] = error
    return found


def listed(result):
    rows = result.to_arrow().to_pylist()
    found = {
        (tuple(r.get("key", r.get("determinant"))), r.get("dependent")): r["error"] for r in rows
    }
    assert len(found) == len(rows)
    return found


def check(rows, max_error, **keywords):
    table = pa.Table.from_pylist(rows)
    for kind, dependents in (("minimal", rows[0]), ("keys", [None])):
        found = sqlmine.dependencies(table, kind=kind, max_error=max_error, **keywords)
        assert listed(found) == minimal(rows, dependents, max_error)


@pytest.mark.parametrize("max_error", [0, 0.1])
@pytest.mark.parametrize("seed", SEEDS)
def test_dependencies_and_keys_equal_brute_force(seed, max_error):
    check(random_rows(seed), max_error)


@pytest.mark.slow
@pytest.mark.parametrize("max_error", [0, 0.02])
@pytest.mark.parametrize("seed", SEEDS[:3])
def test_the_shortcuts_for_large_tables_change_nothing(seed, max_error):
    tuning = Tuning(first_rows=4, many_rows=10, batch_rows=500)
    check(random_rows(seed, size=300), max_error, tuning=tuning)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_the_cover_is_the_pseudo_closed_sets_of_columns(seed):
    rows, expected = random_rows(seed, size=12), {}
    for left in oracle.subsets(rows[0]):
        right = tuple(c for c in rows[0] if c not in left and not removals(rows, left, c))
        if right and all(set(y) <= set(left) for x, y in expected.items() if set(x) < set(left)):
            expected[left] = right
    found = sqlmine.dependencies(pa.Table.from_pylist(rows), kind="cover").to_arrow().to_pylist()
    assert {tuple(row["determinant"]): tuple(row["dependent"]) for row in found} == expected


def test_columns_and_length_narrow_the_search():
    rows = random_rows(1)
    found = sqlmine.dependencies(
        pa.Table.from_pylist(rows), columns=list("FABCD"), ignore_columns="d", max_length=2
    )
    expected = minimal([{name: row[name] for name in "abcf"} for row in rows], "abcf")
    assert listed(found) == {test: 0 for test in expected if len(test[0]) <= 2} != {}


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_violations_are_the_rows_of_groups_that_disagree(seed):
    rows = [row | {"id": number} for number, row in enumerate(random_rows(seed))]
    for left in ([], ["a"], ["f", "b"]):
        result = sqlmine.violations(pa.Table.from_pylist(rows), determinant=left, dependent="c")
        found = result.to_arrow().to_pylist()
        assert {row["id"] for row in found} == {
            row["id"]
            for row in rows
            if any(
                all(row[n] == other[n] for n in left) and row["c"] != other["c"] for other in rows
            )
        }
        removed = {row["id"] for row in found if row["remove"]}
        assert len(removed) == removals(rows, left, "c")
        assert removals([row for row in rows if row["id"] not in removed], left, "c") == 0


def test_null_equals_null_and_names_stay_text():
    odd = "x\"'; -- {{ y }}"
    table = pa.table({odd: [None, None, ""], "remove": [1, 2, 3], "value": [None, None, 0]})
    assert listed(sqlmine.dependencies(table)).keys() == {
        ((odd,), "value"),
        (("value",), odd),
        (("remove",), odd),
        (("remove",), "value"),
    }
    found = sqlmine.violations(table, determinant=odd, dependent="remove").to_arrow()
    assert found.select(["remove", "remove_"]).to_pydict() == {
        "remove": [1, 2],
        "remove_": [False, True],
    }


def test_in_one_row_everything_is_constant_and_none_is_an_error():
    table = pa.table({"a": [1], "b": [2]})
    with pytest.raises(sqlmine.EmptySourceError, match="no rows"):
        sqlmine.dependencies(table[:0])
    assert listed(sqlmine.dependencies(table)) == {((), "a"): 0, ((), "b"): 0}
    assert sqlmine.dependencies(table, kind="cover").to_arrow()["dependent"].to_pylist() == [
        ["a", "b"]
    ]
    assert len(sqlmine.violations(table, dependent="a")) == 0


def test_limits_and_wrong_calls():
    wide = pa.table({f"c{n}": [0, 1, n % 2] for n in range(63)})
    assert len(sqlmine.dependencies(wide, ignore_columns="c0")) == 2 * 31 * 30
    with pytest.raises(sqlmine.LimitError, match="limit of 62"):
        sqlmine.dependencies(wide)
    with pytest.raises(sqlmine.LimitError, match="candidate dependencies"):
        sqlmine.dependencies(wide, ignore_columns="c0", max_results=5)
    with pytest.raises(sqlmine.DataError, match="no column 'z'"):
        sqlmine.violations(wide, dependent="z")
    for wrong in ({"max_error": 2}, {"kind": "cover", "max_error": 0.1}, {"layout": "onehot"}):
        with pytest.raises(sqlmine.UsageError):
            sqlmine.dependencies(wide, **wrong)


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "places.csv").write_text(PLACES)

    def run(options):
        result = CliRunner().invoke(
            main, f"dependencies places.csv --format json {options}".split()
        )
        return json.loads(result.stdout) if result.exit_code == 0 else result.exit_code

    assert run("--ignore-columns clerk") == [
        {"determinant": ["city"], "dependent": "zip", "error": 0}
    ]
    assert {"determinant": ["zip"], "dependent": "city", "error": 1 / 6} in run("--max-error 0.2")
    assert [row["key"] for row in run("--kind keys")] == [["zip", "clerk"], ["city", "clerk"]]
    broken = run("--determinant zip --dependent city")
    assert [(row["city"], row["remove"]) for row in broken] == [("Oslo", False)] * 2 + [
        ("Olso", True)
    ]
    assert run("--determinant zip") == 2
    assert run("-o places.csv") == 1
    assert (tmp_path / "places.csv").read_text() == PLACES


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("iris", 4),
        ("abalone", 137),
        ("bridges", 142),
        ("nursery", 1),
        ("breast-cancer-wisconsin", 46),
    ],
)
def test_published_tables(shared, name, count):
    assert len(sqlmine.dependencies(shared / f"data/analyst/fd/{name}.csv", header=False)) == count
