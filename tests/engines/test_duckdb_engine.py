"""DuckDB: files, a caller's connection, and memory."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import oracle
import pytest
from click.testing import CliRunner

import sqlmine
from sqlmine.cli import main
from sqlmine.engines import connect
from sqlmine.model import Resources

LONG = {"basket": "basket", "item": "item"}
LINES = "CREATE TABLE lines AS FROM (VALUES (1, 'a'), (1, 'b'), (2, 'a')) AS t (basket, item)"
EXPECTED = {("a",): 2, ("b",): 1, ("a", "b"): 1}
SETTINGS = "SELECT name, value FROM duckdb_settings() ORDER BY name"


@pytest.fixture
def path(tmp_path):
    with duckdb.connect(tmp_path / "it's a shop.duckdb") as con:
        con.execute(LINES)
    return tmp_path / "it's a shop.duckdb"


def mine(con, **options):
    baskets = sqlmine.baskets("lines", con=con, **LONG, **options)
    return oracle.itemsets_of(baskets.itemsets(min_count=1))


def test_a_file_is_only_read(path):
    before = path.read_bytes()
    assert mine(path) == EXPECTED
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_missing_or_foreign_file_is_refused_and_not_created(tmp_path):
    with pytest.raises(sqlmine.DataError, match="no database file"):
        mine(tmp_path / "shop.duckdb")
    assert not list(tmp_path.iterdir())
    (tmp_path / "notes.db").write_text("not a database")
    with pytest.raises(sqlmine.DataError, match="not a valid DuckDB"):
        mine(tmp_path / "notes.db")


def test_a_file_locked_by_another_process(path):
    hold = "import duckdb, sys; con = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, path], **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(sqlmine.DatabaseError, match="Another process has locked"):
            mine(path)
        holder.communicate(b"\n")


@pytest.mark.parametrize("read_only", [False, True])
def test_a_file_that_the_caller_has_open(path, read_only):
    with duckdb.connect(path, read_only=read_only) as con:
        assert mine(path) == mine(con) == EXPECTED


def test_a_result_can_be_written_while_the_file_is_being_mined(path):
    with sqlmine.baskets("lines", con=path, **LONG) as baskets:
        baskets.itemsets(min_count=1).to_table("first")
        assert len(baskets.itemsets(min_count=2, into="second").to_arrow()) == 1
    with duckdb.connect(path) as con:
        assert con.sql("SHOW TABLES").fetchall() == [("first",), ("lines",), ("second",)]


@pytest.mark.parametrize("where", [None, "basket > 0"], ids=["in place", "copied"])
@pytest.mark.slow
def test_threads_read_and_write_one_file(path, where):
    def run(number):
        baskets = sqlmine.baskets("lines", con=path, where=where, **LONG)
        result = baskets.itemsets(min_count=1, into=f"into_{number}" if number % 4 == 3 else None)
        if number % 4 == 2:
            result.to_table(f"to_{number}")
        return oracle.itemsets_of(result)

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(run, range(18))) == [EXPECTED] * 18


def test_a_read_only_connection_cannot_take_the_result(path):
    with duckdb.connect(path, read_only=True) as con:
        baskets = sqlmine.baskets("lines", con=con, **LONG)
        with pytest.raises(sqlmine.OutputError, match="read-only"):
            baskets.itemsets(min_count=1, into="found")


def test_the_callers_transaction_and_settings_are_kept():
    con = duckdb.connect()
    con.execute("SET memory_limit = '777MB'; SET enable_progress_bar = true; BEGIN")
    con.execute(LINES)
    before = con.execute(SETTINGS).fetchall()
    assert mine(con, memory_limit="300MB", threads=1) == EXPECTED
    assert con.execute(SETTINGS).fetchall() == before
    con.execute("ROLLBACK")
    assert con.sql("SHOW TABLES").fetchall() == []


def test_clean_up_in_an_aborted_transaction_does_not_hide_the_error():
    con = duckdb.connect()
    con.execute(LINES)
    # On by default in interactive use, and no cursor but the aborted one could switch it back on.
    con.execute("SET enable_progress_bar = false")
    before = con.execute(SETTINGS).fetchall()
    con.execute("BEGIN; INSERT INTO lines VALUES (0, 'a')")
    with pytest.raises(sqlmine.TransactionAbortedError, match=r"Could not convert.*ROLLBACK"):
        mine(con, where="CAST(if(basket = 0, item, '1') AS INTEGER) > 0", threads=1)
    with pytest.raises(sqlmine.TransactionAbortedError):
        mine(con)
    con.execute("ROLLBACK")
    assert con.execute(SETTINGS).fetchall() == before
    assert con.sql("SHOW TABLES").fetchall() == [("lines",)]


@pytest.mark.parametrize("where", ["item = (", "nonesuch > 0", "item IN (FROM 'nonesuch.csv')"])
def test_wrong_sql_leaves_the_callers_transaction_alive(where):
    con = duckdb.connect()
    con.execute(f"BEGIN; {LINES}")
    with pytest.raises(sqlmine.DataError):
        mine(con, where=where)
    con.execute("COMMIT")
    assert mine(con) == EXPECTED


def test_a_filter_that_fails_on_committed_rows_leaves_the_callers_transaction_alive():
    con = duckdb.connect()
    con.execute(f"{LINES}; BEGIN; INSERT INTO lines VALUES (3, '7')")
    with pytest.raises(sqlmine.DatabaseError, match="Could not convert"):
        mine(con, where="CAST(item AS INTEGER) > 0")
    assert mine(con, where="CAST(item AS INTEGER) > 0 AND basket = 3") == {("7",): 1}
    con.execute("DELETE FROM lines WHERE basket < 3")
    assert mine(con, where="CAST(item AS INTEGER) > 0") == {("7",): 1}


def test_a_timeout_aborts_the_callers_transaction_only_if_the_statement_will_not_end(monkeypatch):
    con = duckdb.connect()
    con.execute(f"BEGIN; {LINES}")
    monkeypatch.setattr("sqlmine.engines.duckdb.GRACE_SECONDS", 600)
    with pytest.raises(sqlmine.LimitError, match="timeout"):
        mine(con, where="(SELECT sleep_ms(600)) IS NULL", timeout=0.3)
    assert mine(con) == EXPECTED
    monkeypatch.setattr("sqlmine.engines.duckdb.GRACE_SECONDS", 0)
    endless = "basket < (SELECT sum(hash(range)) FROM range(99999999999999))"
    with pytest.raises(sqlmine.TransactionAbortedError, match=r"timeout.*ROLLBACK"):
        mine(con, where=endless, timeout=1)


@pytest.mark.parametrize("second", [{}, {"memory_limit": "200MB"}, {"memory_limit": "300MB"}])
def test_runs_that_overlap_restore_the_settings(second):
    con, elsewhere = duckdb.connect(), duckdb.connect()
    con.execute("SET memory_limit = '777MB'; SET enable_progress_bar = true")
    before = [each.execute(SETTINGS).fetchall() for each in (con, elsewhere)]
    first = connect(con, Resources(memory_limit="200MB"))
    later = [connect(each, Resources(**second)) for each in (elsewhere, con.cursor(), con)]
    limit = "SELECT current_setting('memory_limit')"
    during = con.execute(limit).fetchall()
    first.close()
    assert (con.execute(limit).fetchall() == during) == bool(second)
    for run in later:
        run.close()
    assert [each.execute(SETTINGS).fetchall() for each in (con, elsewhere)] == before


def test_a_locked_configuration():
    con = duckdb.connect()
    con.execute(f"{LINES}; SET enable_progress_bar = true; SET lock_configuration = true")
    assert mine(con) == EXPECTED
    with pytest.raises(sqlmine.UsageError, match="locked, so it cannot take threads="):
        mine(con, threads=1)


def test_work_spills_to_a_private_folder_that_is_removed(tmp_path):
    database = connect(None, Resources(memory_limit="40MB", temp_directory=str(tmp_path)))
    assert database.create("large", "FROM range(8_000_000)") == 8_000_000
    (folder,) = tmp_path.iterdir()
    assert folder.stat().st_mode & 0o077 == 0
    assert list(folder.iterdir())
    with pytest.raises(sqlmine.LimitError, match="Raise memory_limit"):
        database.fetch("SELECT list(range::VARCHAR) FROM large")
    database.close()
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_the_default_memory_limit_respects_an_address_space_cap():
    script = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2**33, 2**33))
from sqlmine.engines import connect
from sqlmine.engines import limits
from sqlmine.model import Resources
limit = connect(None, Resources()).fetch("SELECT current_setting('memory_limit')")[0][0]
print(limits.to_bytes(limit.as_py()))
"""
    assert 0 < int(subprocess.check_output([sys.executable, "-c", script])) < 2**32


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.slow
def test_running_out_of_memory_under_a_cap_names_a_remedy_that_works():
    script = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
import sqlmine
from sqlmine.engines import connect
from sqlmine.model import Resources
print(len(sqlmine.baskets([list(range(12))]).itemsets(min_count=1)))
with connect(None, Resources(threads=2)) as database:
    database.fetch("SELECT len(list(range)) FROM range(1_000_000_000)")
"""
    remedy = os.environ | {"ARROW_DEFAULT_MEMORY_POOL": "system"}
    done = subprocess.run(
        [sys.executable, "-c", script], env=remedy, capture_output=True, text=True
    )
    assert done.stdout == "4095\n"
    assert re.search("LimitError: .*ulimit.*ARROW_DEFAULT_MEMORY_POOL=system", done.stderr)


@pytest.mark.parametrize("con", [42, "mysql://me:hunter2@127.0.0.1/shop"])
def test_an_unknown_kind_of_connection_lists_the_known_ones(con):
    with pytest.raises(sqlmine.UsageError, match="postgresql://") as caught:
        mine(con)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    "url",
    [
        " postgresql://me:hunter2@127.0.0.1/shop",
        "postgresql:/me:hunter2@127.0.0.1/shop",
        "postgresql//me:hunter2@127.0.0.1/shop",
        "me:hunter2@127.0.0.1/shop",
        "me:a@hunter2@127.0.0.1",
        "jdbc:postgresql://127.0.0.1/shop?pwd=hunter2",
        "sc:/127.0.0.1/;token=hunter2",
    ],
)
def test_a_mistyped_or_misplaced_url_does_not_show_its_password(url, path):
    rest = ["--basket", "basket", "--item", "item", "--min-count", "1"]
    for arguments in (
        ["lines", "--db", url],
        [url],
        ["lines", url],
        ["lines", "--db", str(path), "--into", f"{url}.x.y"],
        ["lines", "--db", str(path), "-o", f"{url}/rules.csv"],
    ):
        failed = CliRunner().invoke(main, ["rules", *arguments, *rest])
        assert failed.exit_code and "hunter2" not in failed.output
    for con in (url, Path(url)):
        with pytest.raises(sqlmine.UsageError, match="well-formed URL") as caught:
            mine(con)
        assert "hunter2" not in str(caught.value)
