"""`compare`, in the library and on the command line."""

import csv
import io
import json
from types import SimpleNamespace

import duckdb
import pytest
from click.testing import CliRunner
from paper_cases import FIVE, KINDS, column

import sqlmine
from sqlmine.cli import main
from sqlmine.engines import cancelling
from sqlmine.mine import ALGORITHMS

FIRST_COLUMNS = ["algorithm", "kind", "passes", "candidates", "itemsets", "seconds"]


def test_runs_every_algorithm_for_its_own_kind():
    result = sqlmine.baskets(FIVE).compare(min_support=0.4)
    assert result.to_arrow().column_names[:6] == FIRST_COLUMNS
    assert column(result, "algorithm") == ["auto", *KINDS]
    assert column(result, "itemsets") == [15, 15, 5, 15, 1, 1]
    assert column(result, "candidates") == [None, 16, 16, 9, 15, 9]
    assert min(column(result, "seconds") + column(result, "load_seconds")) > 0
    assert sum(column(result, "passes")) == result.run.passes == len(result.detail())
    assert "The 6 results at a count of 2 agree." in repr(result)


def test_detail():
    rows = sqlmine.baskets(FIVE).compare(min_count=2, algorithms="apriori").detail()
    assert column(rows, "pass") == [1, 2, 3, 4]
    assert column(rows, "candidates") == [5, 6, 4, 1]
    assert column(rows, "survivors") == [4, 6, 4, 1]
    assert column(rows, "rows_read")[0] == 5
    assert all("GROUP BY" in sql for sql in column(rows, "sql"))


def test_several_supports():
    result = sqlmine.baskets(FIVE).compare(min_support=[0.8, 0.2], algorithms=["closure", "auto"])
    assert column(result, "min_support") == [0.8, 0.8, 0.2, 0.2]
    assert column(result, "min_count") == [4, 4, 1, 1]
    assert column(result, "itemsets") == [4, 4, 19, 19]


def test_one_kind_for_all_that_can_give_it():
    result = sqlmine.baskets(FIVE).compare(min_count=2, kind="closed")
    assert column(result, "itemsets") == [5] * 5
    assert "alt-max-closure" not in column(result, "algorithm")


def test_nothing_frequent():
    result = sqlmine.baskets(FIVE).compare(min_count=6)
    assert column(result, "itemsets") == [0] * 6
    assert column(result, "passes")[1:] == [1] * 5


def test_a_limit_stops_one_run_only():
    con = duckdb.connect()
    result = sqlmine.baskets(FIVE, con=con).compare(min_count=2, max_results=8)
    assert column(result, "status") == ["limit"] * 4 + ["ok"] * 2
    assert column(result, "itemsets") == [None] * 4 + [1, 1]
    assert any(note.startswith("closure stopped") for note in result.run.notes)
    assert con.sql("FROM duckdb_tables()").fetchall() == []


def test_the_timeout_is_for_each_run(monkeypatch):
    passes = []  # on this clock a pass takes a second, and nothing else takes any time
    monkeypatch.setattr(cancelling, "time", SimpleNamespace(monotonic=lambda: sum(passes)))
    source = sqlmine.baskets(FIVE, timeout=2.5, progress=lambda step: passes.append(step.is_pass))
    result = source.compare(min_count=2, algorithms=["apriori", "closure"])
    assert column(result, "passes") == [3, 2]
    assert column(result, "status") == ["limit", "ok"]


def test_a_disagreement_is_an_error(monkeypatch):
    honest = ALGORITHMS["auto"]

    def miscounting(work, data, items, search):
        found = honest(work, data, items, search)
        work.engine.connection.execute(f"UPDATE {found} SET count = 9 WHERE len(items) = 4")
        return found

    monkeypatch.setitem(ALGORITHMS, "auto", miscounting)
    with pytest.raises(sqlmine.SqlmineError, match="auto and max-closure disagree"):
        sqlmine.baskets(FIVE).compare(min_count=2, algorithms=["max-closure", "auto"])


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"min_support": []},
        {"min_support": [0.5, 2]},
        {"min_count": 2, "algorithms": []},
        {"min_count": 2, "algorithms": ["eclat"]},
        {"min_count": 2, "algorithms": ["max-closure"], "kind": "frequent"},
    ],
)
def test_wrong_calls(options):
    with pytest.raises(sqlmine.UsageError):
        sqlmine.baskets(FIVE).compare(**options)


def test_command(tmp_path):
    path = tmp_path / "five.dat"
    path.write_text("1 3 4\n2 3 5\n1 2 3 5\n2 5\n1 2 3 5\n")

    def run(options):
        done = CliRunner().invoke(main, ["compare", str(path), *options.split()])
        assert done.exit_code == 0, done.output
        return done

    done = run("--min-support 0.4 --min-support 0.8 --algorithm apriori --algorithm closure")
    assert [row["passes"] for row in csv.DictReader(io.StringIO(done.stdout))] == list("4221")
    assert "agree" in done.stderr
    rows = json.loads(run("--min-count 2 --algorithm closure --detail --format json").stdout)
    assert [(row["candidates"], "SELECT" in row["sql"]) for row in rows] == [(5, True), (4, True)]
