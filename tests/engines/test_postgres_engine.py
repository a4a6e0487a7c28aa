"""PostgreSQL: rights, passwords, a caller's transaction, and clients and servers that die."""

import logging
import os
import signal
import subprocess
import sys
import time
import traceback

import oracle
import pytest
import servers
from click.testing import CliRunner

import sqlmine
from sqlmine.cli import main

psycopg = pytest.importorskip("psycopg")

DATA = oracle.parse("ab*3 bc*2 a")
EXPECTED = oracle.itemsets(DATA, 2)
LONG = {"basket": "basket", "item": "item"}
ACTIVE = "SELECT query FROM pg_stat_activity WHERE application_name = 'sqlmine'"


def mine(source, con, into=None, **options):
    baskets = sqlmine.baskets(source, con=con, **LONG, **options)
    return oracle.itemsets_of(baskets.itemsets(min_count=2, into=into, replace=bool(into)))


def eventually(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


@pytest.fixture
def source(postgres):
    return postgres.lines(DATA)


@pytest.fixture
def reader(postgres, source):
    """A role that may only read the source."""
    role = f"reader_{source}"
    postgres.sql(f"CREATE ROLE {role} LOGIN PASSWORD '{servers.PASSWORD}'")
    postgres.sql(f"GRANT SELECT ON {source} TO {role}; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    return role


def test_a_role_that_may_only_read(cluster, source, reader):
    assert mine(source, cluster.url(reader)) == EXPECTED
    with pytest.raises(sqlmine.OutputError, match="GRANT USAGE, CREATE ON SCHEMA"):
        mine(source, cluster.url(reader), into="found")
    with pytest.raises(sqlmine.OutputError, match="only its owner"):
        mine(source, cluster.url(reader), into=source)


def test_a_role_that_may_not_read(cluster, postgres, reader):
    with pytest.raises(sqlmine.SqlmineError, match=r"permission denied.*SELECT on the source"):
        mine(postgres.lines(DATA), cluster.url(reader))


def test_without_temporary_tables_a_scratch_schema_serves(cluster, postgres, source, reader):
    url = cluster.url(reader)
    postgres.sql('REVOKE TEMP ON DATABASE postgres FROM PUBLIC; CREATE SCHEMA "Work, Area"')
    try:
        with pytest.raises(sqlmine.DatabaseError, match=r"GRANT TEMP .* or name a writable schema"):
            mine(source, url)
        with pytest.raises(sqlmine.DatabaseError, match="GRANT USAGE, CREATE"):
            mine(source, url, scratch="work, area")
        with pytest.raises(sqlmine.DataError, match=r"no schema 'work'.*Work, Area"):
            mine(source, url, scratch="work")
        postgres.sql(f'GRANT USAGE, CREATE ON SCHEMA "Work, Area" TO {reader}')
        assert mine(source, url, scratch="work, area") == EXPECTED
    finally:
        postgres.sql('GRANT TEMP ON DATABASE postgres TO PUBLIC; DROP SCHEMA "Work, Area"')


def test_a_read_only_session_and_a_replica_are_named(cluster, postgres, source, reader):
    postgres.sql(f"ALTER ROLE {reader} SET default_transaction_read_only = on")
    with pytest.raises(sqlmine.DatabaseError, match="session is read-only"):
        mine(source, cluster.url(reader))
    with (
        servers.Cluster(primary=cluster) as replica,
        pytest.raises(sqlmine.DatabaseError, match="Connect to the primary"),
    ):
        mine(source, replica.url())


def test_the_callers_transaction_and_settings_are_kept(cluster, source):
    with psycopg.connect(cluster.url(), row_factory=psycopg.rows.dict_row) as con:
        assert mine(source, con) == EXPECTED
        assert con.info.transaction_status.name == "IDLE"

        con.execute(f"DELETE FROM {source} WHERE item = 'c'")
        before = con.execute("SHOW ALL").fetchall()
        with pytest.raises(sqlmine.SqlmineError, match="invalid input"):
            mine(source, con, where="CAST(item AS INTEGER) > 0")
        assert ("c",) not in mine(source, con, into="uncommitted", scratch="public", threads=3)
        assert con.execute("SHOW ALL").fetchall() == before
        con.rollback()
        assert con.execute("SELECT to_regclass('uncommitted') AS t").fetchone() == {"t": None}
    assert mine(source, cluster.url()) == EXPECTED


def test_text_items_sort_by_code_point_whatever_the_collation(postgres):
    source = postgres.lines([["a", "B", "é", "z"]])
    postgres.sql(f'ALTER TABLE {source} ALTER item TYPE TEXT COLLATE "en-x-icu"')
    baskets = sqlmine.baskets(source, con=postgres.con, **LONG)
    assert oracle.itemsets_of(baskets.itemsets(min_count=1, kind="closed")) == {tuple("Bazé"): 1}


def test_a_quoted_or_overlong_name_never_replaces_another_table(postgres, source):
    mine(source, postgres.con, into=f'"{source.upper()}"')
    with pytest.raises(sqlmine.OutputError, match="63 bytes"):
        mine(source, postgres.con, into="x" * 64)
    assert mine(source, postgres.con) == EXPECTED


@pytest.mark.parametrize("password", ["hunter2", "a@hunter2", "hunter2/b", "hunter2%zz"])
def test_a_wrong_password_is_not_shown(cluster, password):
    url = cluster.url().replace(servers.PASSWORD, password)
    with pytest.raises(sqlmine.SqlmineError, match=r"authentication failed|malformed") as caught:
        mine("lines", url)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_the_right_password_is_not_shown(cluster, source, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    baskets = sqlmine.baskets(source, con=cluster.url(), **LONG)
    result = baskets.itemsets(min_count=2)
    result.write(tmp_path / "found.parquet")
    shown = [baskets, result, result.run, result.run.steps, result.origin, caplog.text]
    assert servers.PASSWORD not in repr([*shown, (tmp_path / "found.parquet").read_bytes()])


def test_a_url_without_its_host_does_not_show_the_password():
    with pytest.raises(sqlmine.UsageError, match="malformed") as caught:
        mine("lines", "postgresql://127.0.0.1:hunter2/shop")
    assert "hunter2" not in str(caught.value)


def test_a_session_pooler_lends_a_connection_that_has_used_temporary_tables(cluster, source):
    assert servers.pooler_program(), "PgBouncer is not installed"
    with cluster.pooled() as url:
        assert [mine(source, url) for _ in range(2)] == [EXPECTED] * 2


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "UTF8"])
def test_a_connection_in_sql_ascii(cluster, postgres, encoding):
    database = f"in_{encoding.lower()}"
    postgres.sql(f"CREATE DATABASE {database} TEMPLATE template0 ENCODING {encoding}")
    url = cluster.url(database=database)
    with psycopg.connect(url) as con:
        con.execute("CREATE TABLE thé AS SELECT generate_series(1, 2) basket, '茶' item".encode())
    with psycopg.connect(url, client_encoding="SQL_ASCII") as con:
        con.execute("SELECT 1")  # which begins a transaction
        assert mine("thé", con, into="found") == mine("thé", url) == {("茶",): 2}
        assert con.info.parameter_status("client_encoding") == "SQL_ASCII"


@pytest.mark.parametrize("kind", ["NUMERIC", "NUMERIC(5, 1)"])
def test_a_numeric_nan_is_a_missing_value(postgres, kind):
    query = f"""
        SELECT basket, CAST(item AS {kind}) AS item, CAST(price AS {kind}) AS price
        FROM (VALUES (1, '1.5', '2'), (1, 'NaN', '3'), (2, '1.5', 'NaN'), (2, 'NaN', '3'))
        AS lines (basket, item, price)"""
    baskets = sqlmine.baskets(query=query, con=postgres.con, value="price", **LONG)
    (found,) = baskets.itemsets(min_count=1).to_arrow().to_pylist()
    assert (found["items"], found["count"], found["item_value"]) == ([1.5], 2, 2)


def test_an_old_server_is_named(cluster, postgres, source, monkeypatch):
    version = postgres.con.info.server_version // 10_000
    monkeypatch.setattr("sqlmine.engines.postgres.connection.OLDEST_VERSION", version + 1)
    with pytest.raises(sqlmine.DatabaseError, match=f"is PostgreSQL {version}, .* Upgrade it"):
        mine(source, cluster.url())


def test_a_timeout_ends_a_wait_for_a_lock(cluster, postgres, source):
    with postgres.con.transaction():
        postgres.sql(f"LOCK TABLE {source}")
        with pytest.raises(sqlmine.LimitError, match="timeout"):
            mine(source, cluster.url(), timeout=0.5)
    eventually(lambda: not postgres.sql(ACTIVE))


def test_a_timeout_ends_a_wait_for_a_silent_server(cluster, postgres, source, monkeypatch):
    monkeypatch.setattr("sqlmine.engines.postgres.connection.CANCEL_SECONDS", 0.5)
    frozen = [cluster.pid, postgres.con.info.backend_pid]
    try:
        for pid in frozen:
            os.kill(pid, signal.SIGSTOP)
        with pytest.raises(sqlmine.LimitError, match="timeout"):
            mine(source, postgres.con, timeout=0.5)
    finally:
        for pid in frozen:
            os.kill(pid, signal.SIGCONT)


def test_a_killed_clients_scratch_is_recognised_and_removed(cluster, postgres, source):
    script = f"""
import sqlmine, sys
def hang(step):
    print(flush=True)
    input()
baskets = sqlmine.baskets("{source}", con=sys.argv[1], scratch="public", progress=hang, **{LONG})
baskets.itemsets(min_count=2)
"""
    postgres.sql("CREATE TABLE sqlmine_0123abcd_0_my_own (n INTEGER)")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, cluster.url()], **pipes) as client:
        client.stdout.readline()
        assert len(postgres.scratch()) == 2
        assert sqlmine.leftover_scratch(cluster.url(), remove=True) == []  # its run is alive
        client.kill()
    eventually(lambda: sqlmine.leftover_scratch(cluster.url()))
    listed = CliRunner().invoke(main, ["scratch", "--db", cluster.url()])
    removed = CliRunner().invoke(main, ["scratch", "--db", cluster.url(), "--remove"])
    assert listed.stdout == removed.stdout
    assert listed.stdout.startswith("public.sqlmine_")
    assert postgres.scratch() == ["sqlmine_0123abcd_0_my_own"]
    postgres.sql("DROP TABLE sqlmine_0123abcd_0_my_own")


def test_a_server_stopped_mid_run(cluster, postgres, source):
    into = postgres.table({"kept": [7]})

    def stop(step):
        if step.phase == "mine":
            cluster.stop()

    try:
        with pytest.raises(sqlmine.DatabaseError, match="connection to PostgreSQL is lost"):
            mine(source, cluster.url(), into=into, scratch="public", progress=stop)
        with pytest.raises(sqlmine.DatabaseError, match="that the server is up"):
            mine(source, cluster.url())
    finally:
        cluster.start()
    assert sqlmine.leftover_scratch(cluster.url(), remove=True)
    assert sqlmine.leftover_scratch(cluster.url()) == []
    assert mine(source, cluster.url()) == EXPECTED
    with psycopg.connect(cluster.url()) as con:
        assert con.execute(f"SELECT * FROM {into}").fetchall() == [(7,)]
