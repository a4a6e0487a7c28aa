"""A job checks its whole file, reads once, and replaces nothing unless all of it holds."""

import inspect
import json
from datetime import date, timedelta
from pathlib import Path

import duckdb as driver
import pytest
import servers
from click.testing import CliRunner

import sqlmine
from sqlmine.cli import main
from sqlmine.features.job.signatures import faults, keys_of

LINES = "basket,item\n1,a\n1,b\n2,a\n2,b\n3,a\n3,c\n"
BASKETS = '[baskets]\nsource = "lines.csv"\nbasket = "basket"\nitem = "item"\ncon = "shop.duckdb"\n'
FIRST = """
[answers.first]
call = "rules"
min_count = 2
write = "first.csv"
into = "first"
replace = true
"""
SECOND = '[answers.second]\ncall = "itemsets"\nmin_count = 1\n'
EMPTY = {"job.toml", "lines.csv", "shop.duckdb", "job.summary.json"}


@pytest.fixture
def job(tmp_path):
    """Writes a job beside its source and its database, in a folder that is not the working one."""
    (tmp_path / "lines.csv").write_text(LINES)
    driver.connect(tmp_path / "shop.duckdb").close()

    def written(*parts):
        (tmp_path / "job.toml").write_text("\n".join(parts))
        return tmp_path / "job.toml"

    return written


def summary(folder):
    return json.loads((folder / "job.summary.json").read_text())


def sql(folder, query):
    with driver.connect(folder / "shop.duckdb") as con:
        return con.sql(query).fetchall()


def written(folder):
    return {path.name for path in folder.iterdir()} - EMPTY, sql(folder, "SHOW TABLES")


def test_the_answers_are_those_of_the_library_from_one_reading(job, tmp_path):
    more = """
with_keys = true
write = ["second.parquet", { path = "second.out", format = "csv" }]
to_table = { name = "second", append = true, long = "members" }
[answers.picks]
call = "recommend"
rules = { answer = "first" }
[answers.news]
call = "changes"
result = { answer = "first" }
since = "first"
[answers.closed]
call = "lattice"
min_count = 1
write = "closed.lattice"
"""
    steps, here = [], Path.cwd()
    done = sqlmine.run(job(BASKETS, FIRST, SECOND, more), progress=steps.append)
    assert Path.cwd() == here
    assert list(done.results) == ["first", "second", "picks", "news", "closed"]
    assert sum("lines.csv" in step.sql for step in steps) == 1
    with sqlmine.baskets(tmp_path / "lines.csv", basket="basket", item="item") as data:
        rules, sets = data.rules(min_count=2), data.itemsets(min_count=1).with_keys()
        assert done.results["picks"].to_arrow() == sqlmine.recommend(rules, data).to_arrow()
    assert sqlmine.load(tmp_path / "first.csv").to_arrow() == rules.to_arrow()
    assert sqlmine.load(tmp_path / "second.parquet").to_arrow() == sets.to_arrow()
    assert sqlmine.load(tmp_path / "closed.lattice").count("a") == 3
    assert sql(tmp_path, "SELECT DISTINCT run_id FROM members") == [(summary(tmp_path)["run_id"],)]
    told = summary(tmp_path)["answers"]
    assert told["second"]["written"] == ["second", "members", "second.parquet", "second.out"]
    assert (done.summary["status"], told["news"]["rows"]) == ("ok", 2)

    (tmp_path / "lines.csv").write_text(LINES + "4,a\n4,c\n")
    news = sqlmine.run(tmp_path / "job.toml").results["news"].to_arrow()
    assert news["consequent"].to_pylist() == [["a"], ["c"]]


def test_every_fault_is_listed_before_any_work(job, tmp_path):
    wrong = {
        "min_suport = 0.1": "Did you mean min_support",
        'top = "5"': "top must be a whole number.",
        "max_length = true": "max_length must be a whole number.",
        'kind = "closd"': 'kind must be "frequent" or "closed"',
        "min_support = 2": "min_support= must be above 0",
        "min_rows = -1": "min_rows= must be a whole number",
        "min_lift = 1": "min_lift is for rules",
        'where = "true"': "where belongs in [baskets]",
        "baskets.wher = 1": "Did you mean where",
        'write = "x.doc"': "format of 'x.doc' is unknown",
        'to_table = { name = "t", apend = true }': "Did you mean append?",
        "append = true": "need a table",
        'taxonomy = { answer = "frist" }': "Did you mean first?",
        'into = "${SQLMINE_UNSET}"': "SQLMINE_UNSET is not set",
    }
    answers = [SECOND.replace("second", f"a{n}") + line for n, line in enumerate(wrong)]
    answers.append('[answers.picks]\ncall = "recommend"\nrules.answer = "first"\nk = 0')
    answers.append('[answers.last]\ncall = "ruels"')
    steps = []
    with pytest.raises(sqlmine.UsageError) as raised:
        sqlmine.run(job('sumary = "s.json"', BASKETS, FIRST, *answers), progress=steps.append)
    lines = str(raised.value).splitlines()[1:]
    causes = ["Did you mean summary?", *wrong.values(), "k= must be", "Did you mean rules?"]
    assert [(c, line) for c, line in zip(causes, lines, strict=True) if c not in line] == []
    assert (steps, written(tmp_path)) == ([], (set(), []))
    assert summary(tmp_path)["error"]["message"] == str(raised.value)


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ('write = "./first.csv"', "Two outputs"),
        ('write = "job.summary.json"', "Two outputs"),
        ('to_table = { name = "main.FIRST", con = "./shop.duckdb" }', "Two outputs"),
        ('to_table = { name = "other", long = "first" }', "Two outputs"),
        ('write = "lines.csv"', "is an input"),
        ('write = { path = "shop.duckdb", format = "csv" }', "is an input"),
        ('taxonomy = "first.csv"', "is an input"),
        ('taxonomy = "first"', "is an input"),
        ('write = { path = "job.toml", format = "csv" }', "the job itself"),
        ('write = "absent/second.csv"', "no folder"),
        ('into = "absent.second"', "no schema"),
    ],
)
def test_a_wrong_output_is_refused_before_any_work(job, tmp_path, output, cause):
    steps = []
    with pytest.raises(sqlmine.SqlmineError, match=cause):
        sqlmine.run(job(BASKETS, FIRST, SECOND, output), progress=steps.append)
    assert (steps, written(tmp_path)) == ([], (set(), []))


@pytest.mark.parametrize("path", ["other.duckdb", "other.duckdb.wal"])
def test_no_file_replaces_the_database_of_a_table(job, tmp_path, path):
    driver.connect(tmp_path / "other.duckdb").close()
    table = 'to_table = { name = "second", con = "other.duckdb" }'
    with pytest.raises(sqlmine.OutputError, match="is a database of this job"):
        sqlmine.run(job(BASKETS, SECOND, table, f'write = {{ path = "{path}", format = "csv" }}'))


def test_an_output_may_not_lie_in_the_folder_that_is_read(job, tmp_path):
    (tmp_path / "sales").mkdir()
    output = 'write = "sales/second.parquet"'
    with pytest.raises(sqlmine.OutputError, match="is an input"):
        sqlmine.run(job(BASKETS.replace("lines.csv", "sales/"), SECOND, output), check=True)
    table = BASKETS.replace("lines.csv", "sales")
    assert sqlmine.run(job(table, SECOND, output), check=True).summary["status"] == "ok"


@pytest.mark.parametrize("source", ["*.csv", "**/*.csv"])
def test_an_output_may_not_become_tomorrows_input(job, source):
    with pytest.raises(sqlmine.OutputError, match="is an input"):
        sqlmine.run(job(BASKETS.replace("lines.csv", source), FIRST), check=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "second", "cause"),
    [
        ("min_baskets = 4", "", "under min_baskets=4"),
        ("", "min_rows = 6", "In the answer 'second'.*under min_rows=6"),
        ("", 'write = "second.pmml"', "PMML"),
        ("", 'into = "kept"\nappend = true', "has no column"),
        ("where = \"item NOT IN (FROM 'first.csv')\"", "", "is an input"),
    ],
)
def test_a_late_failure_replaces_nothing(job, tmp_path, source, second, cause):
    path = job(BASKETS, source, 'group_by = "1 + 1"' * ("pmml" in second), FIRST, SECOND, second)
    (tmp_path / "first.csv").write_text("old\nz\n")
    with driver.connect(tmp_path / "shop.duckdb") as con:
        con.execute("CREATE TABLE first AS SELECT 1 AS old; CREATE TABLE kept (old INT)")
    with pytest.raises(sqlmine.SqlmineError, match=cause):
        sqlmine.run(path)
    assert (tmp_path / "first.csv").read_text() == "old\nz\n"
    assert (written(tmp_path)[0], sql(tmp_path, "FROM first")) == ({"first.csv"}, [(1,)])
    assert summary(tmp_path)["status"] == "failed"


def test_a_summary_replaces_only_a_summary_and_tells_of_an_interrupt(job, tmp_path):
    def interrupt(step):
        raise KeyboardInterrupt

    for text in ('summary = "lines.csv"', "not TOML"):
        with pytest.raises(sqlmine.SqlmineError):
            sqlmine.run(job(text), summary=tmp_path / "lines.csv")
    assert (tmp_path / "lines.csv").read_text() == LINES
    with pytest.raises(sqlmine.OutputError, match="part of the source"):
        sqlmine.run(job(BASKETS.replace("lines.csv", "*.json"), FIRST))
    assert not (tmp_path / "job.summary.json").exists()
    with pytest.raises(KeyboardInterrupt):
        sqlmine.run(job(BASKETS, FIRST), progress=interrupt)
    assert summary(tmp_path)["status"] == "interrupted"


@pytest.mark.slow
@pytest.mark.parametrize(("where", "status"), [("item <> '${WORD}'", 0), ("${WORD} > 1", 1)])
def test_a_variable_is_neither_printed_nor_saved(job, tmp_path, monkeypatch, where, status):
    monkeypatch.setenv("WORD", "hunter2")
    lattice = '[answers.closed]\ncall = "lattice"\nmin_count = 1\nwrite = "closed.lattice"'
    path = job(BASKETS, f'where = "{where}"', SECOND, 'write = "second.parquet"', lattice)
    done = CliRunner().invoke(main, ["run", str(path), "--show-sql"])
    assert done.exit_code == status
    assert "${WORD}" in done.stderr
    assert "hunter2" not in done.output
    assert [file for file in tmp_path.iterdir() if b"hunter2" in file.read_bytes()] == []


def test_the_exit_status_tells_a_failed_guard_from_a_wrong_file(job, tmp_path):
    def run(line, *options):
        return CliRunner().invoke(main, ["run", str(job(BASKETS, SECOND, line)), *options])

    assert run("min_rows = 9", "--check").exit_code == 0
    assert not (tmp_path / "job.summary.json").exists()
    assert run("min_rowz = 9").exit_code == 2
    failed = run("min_rows = 9")
    assert (failed.exit_code, "5 itemsets from 3 baskets" in failed.stderr) == (1, True)


def test_every_keyword_of_the_library_is_a_key():
    for call in (sqlmine.baskets, *filter(inspect.isfunction, vars(sqlmine.Baskets).values())):
        if hasattr(call, "reasons"):  # it is public
            keys, keywords = keys_of(call), inspect.signature(call).parameters
            assert keywords.keys() - keys.keys() <= {"self", "progress", "tuning"}
            defaults = {n: keywords[n].default for n in keys}
            plain = {n: d for n, d in defaults.items() if isinstance(d, str | int | float)}
            assert list(faults(plain, {n: keys[n] for n in plain}, {})) == []


@pytest.mark.parametrize("engine", ["postgres", "spark"], indirect=True)
def test_a_job_on_a_server(engine, request, job, tmp_path, monkeypatch):
    if engine.name == "postgres":
        url = request.getfixturevalue("cluster").url()
    else:
        url = f"sc://127.0.0.1:{request.getfixturevalue('connect_port')}"
    monkeypatch.setenv("SHOP", url)
    source, table = engine.lines([["a", "b"], ["a"]]), engine.fresh_name()
    text = BASKETS.replace("lines.csv", source).replace("shop.duckdb", "${SHOP}")
    news = f'[answers.news]\ncall = "changes"\nresult.answer = "second"\nsince = "{table}"'
    done = sqlmine.run(job(text, SECOND, f'into = "{table}"\nappend = true', news))
    assert len(done.results["news"]) == 3
    expected = sqlmine.baskets([["a", "b"], ["a"]]).itemsets(min_count=1).with_keys()
    loaded = sqlmine.load(table, con=url, run=done.summary["run_id"])
    assert loaded.to_arrow().to_pylist() == expected.to_arrow().to_pylist()
    assert servers.PASSWORD not in (tmp_path / "job.summary.json").read_text()


@pytest.mark.slow
def test_kept_counts_and_guards_work_together(job, tmp_path):
    def night(*days_ago):
        sold = [date.today() - timedelta(days) for days in days_ago]
        lines = [f"{day},{item},{day}" for day in sold for item in "ab"]
        (tmp_path / "lines.csv").write_text("\n".join(["basket,item,sold", *lines]))
        source = 'time = "sold"\nstate = "counts.state"\nmax_age = 3.5'
        return sqlmine.run(job(BASKETS, source, FIRST, SECOND)).results["first"]

    night(3, 2)
    assert night(3, 2, 1).to_arrow()["count"].to_pylist() == [3, 3]
    assert (tmp_path / "counts.state").exists()
    with pytest.raises(sqlmine.GuardError, match="max_age"):
        night(9, 8)
    assert sql(tmp_path, "SELECT count FROM first") == [(3,), (3,)]


@pytest.mark.slow
def test_an_answer_may_change_some_keys_of_the_baskets(job, tmp_path):
    lines = ["1,a,7,2025-01-01", "2,b,7,2025-01-02", "3,a,8,2025-01-01", "4,b,8,2025-01-09"]
    (tmp_path / "lines.csv").write_text("\n".join(["basket,item,customer,sold", *lines]))
    answers = """
time = "sold"
[answers.next]
call = "next_purchase"
baskets.basket = "customer"
within = 3
min_count = 1
[answers.shift]
call = "contrast"
baskets.basket = "customer"
after = { basket = "customer", where = "customer = 7" }
min_count = 1
"""
    steps = []
    done = sqlmine.run(job(BASKETS, answers), progress=steps.append)
    assert sum("lines.csv" in step.sql for step in steps) == 2
    source = {"basket": "customer", "item": "item", "time": "sold"}
    every = sqlmine.baskets(tmp_path / "lines.csv", **source)
    one = sqlmine.baskets(tmp_path / "lines.csv", **source, where="customer = 7")
    expected = every.next_purchase(within=3, min_count=1), every.contrast(one, min_count=1)
    assert all(map(len, expected))
    assert [r.to_arrow() for r in done.results.values()] == [r.to_arrow() for r in expected]
