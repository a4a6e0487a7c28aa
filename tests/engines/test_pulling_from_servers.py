"""Replicas, poolers, lost connections, Ctrl-C and passwords."""

import os
import signal
import threading
import traceback
from dataclasses import replace

import pytest
import servers
from cutting import cut_after
from other_databases import routes

import sqlmine
from sqlmine import DatabaseError, LimitError, OutputError, UsageError
from sqlmine.tuning import USUAL

LONG = {"basket": "basket", "item": "item"}
SMALL = replace(USUAL, pulled_rows=100, pulled_bytes=1000)
MANY = {
    "postgres": "SELECT n / 3 AS basket, n % 7 AS item FROM generate_series(1, 200000) AS n",
    "mariadb": "SELECT seq DIV 3 AS basket, seq % 7 AS item FROM seq_1_to_200000",
}
ENDLESS = {
    "postgres": "SELECT 1 AS basket, 1 AS item FROM pg_sleep(30)",
    "mariadb": "SELECT seq AS basket, sleep(30) AS item FROM seq_1_to_2",
    "sqlite": "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) "
    "SELECT n AS basket, 1 AS item FROM r WHERE n < 0",
}


def mined(con, source=None, into=None, **options):
    baskets = sqlmine.baskets(source, con=con, **{"pull": True, "tuning": SMALL, **LONG, **options})
    return baskets.itemsets(min_count=1, into=into)


def test_a_replica_is_pulled_from_by_a_role_that_may_read_two_columns(postgres, cluster):
    table = postgres.table({"basket": [1, 1, 2], "item": ["a", "b", "a"], "secret": [0, 0, 0]})
    postgres.sql(f"CREATE ROLE puller LOGIN PASSWORD '{servers.PASSWORD}'")
    postgres.sql(f"GRANT SELECT (basket, item) ON {table} TO puller")
    inside = mined(postgres.con, table, pull=False)
    assert inside.run.settings["counted_in"] == "postgres"
    estimate = sqlmine.baskets(table, con=postgres.con, **LONG).estimate(min_count=1)
    assert "pull=True" in str(estimate)
    with servers.Cluster(primary=cluster) as replica:
        url = replica.url("puller")
        with pytest.raises(DatabaseError, match=r"replica.*pull=True"):
            mined(url, table, pull=False)
        found = mined(url, table)
        assert found.to_arrow() == inside.to_arrow()
        with pytest.raises(OutputError, match="replica"):
            mined(url, table, into="from_replica")
    with pytest.raises(OutputError, match="an input of this run"):
        found.to_table(table, con=cluster.url(), replace=True)


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_a_pooler_keeps_nothing_of_a_run(postgres, cluster, mode):
    import psycopg

    table = postgres.lines([["a", "b"], ["a"]])
    expected = mined(postgres.con, table, pull=False).to_arrow()
    with cluster.pooled(mode) as url:
        for con in (url, url, url.replace("://", "+adbc://"), url.replace("://", "+psycopg://")):
            name = postgres.fresh_name()
            assert mined(con, table, into=name).to_arrow() == expected
            assert postgres.sql(f"SELECT count(*) FROM {name}") == [(3,)]
        with psycopg.connect(url) as lent:
            assert lent.execute("SELECT name FROM pg_prepared_statements").fetchall() == []
            changed = "SELECT name FROM pg_settings WHERE source = 'session'"
            assert {name for (name,) in lent.execute(changed)} <= {"application_name", "DateStyle"}


@pytest.mark.parametrize("driver", ["", "+adbc", "+psycopg"])
def test_postgres_lost_mid_stream_gives_no_answer(cluster, driver, tmp_path):
    with cut_after(300_000, cluster.port) as port:
        url = cluster.url().replace(f":{cluster.port}/", f":{port}/").replace("://", f"{driver}://")
        assert mined(url, query=MANY["postgres"], where="basket < 9").run.baskets == 9
        with pytest.raises(DatabaseError):
            mined(url, query=MANY["postgres"], temp_directory=str(tmp_path))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")  # PyMySQL's __del__
def test_mariadb_lost_mid_stream_gives_no_answer(mariadb):
    from pymysql.cursors import SSCursor

    with cut_after(300_000, mariadb.port) as port:
        assert mined(mariadb.url(port), query=MANY["mariadb"], where="basket < 9").run.baskets == 9
        for con in (mariadb.url(port), mariadb.connect(port, cursorclass=SSCursor)):
            with pytest.raises(DatabaseError, match="Lost connection"):
                mined(con, query=MANY["mariadb"])


@routes("postgres-url", "postgres-driver", "postgres-connection", "postgres-adbcurl")
def test_a_statement_that_fails_mid_stream_gives_no_answer(remote):
    with pytest.raises(DatabaseError, match="division by zero"):
        mined(remote.con, query=MANY["postgres"], where="1 / (basket - 9000) < 9")
    assert mined(remote.con, query=MANY["postgres"], where="basket < 9").run.baskets == 9


@routes(
    "sqlite-driver",
    "sqlite-url",
    "mariadb-url",
    "postgres-url",
    "postgres-engine",
    "postgres-adbcurl",
)
@pytest.mark.slow
def test_ctrl_c_stops_a_silent_statement(remote, tmp_path):
    (spool := tmp_path / "spool").mkdir()
    interrupt = threading.Timer(0.7, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        interrupt.start()
        mined(remote.con, query=ENDLESS[remote.database], temp_directory=str(spool))
    assert list(spool.iterdir()) == []
    assert mined(remote.con, query="SELECT 1 AS basket, 1 AS item").run.baskets == 1


@routes("sqlite-driver", "mariadb-url", "postgres-url", "postgres-engine", "postgres-adbcurl")
@pytest.mark.slow
def test_the_timeout_stops_a_silent_statement(remote):
    with pytest.raises(LimitError, match="timeout"):
        mined(remote.con, query=ENDLESS[remote.database], timeout=0.4)


@routes("mariadb-url", "postgres-url", "postgres-engine", "postgres-adbcurl")
def test_the_timeout_stops_a_stream_that_would_not_end(remote):
    rows = {"mariadb": "seq_1_to_9999999999", "postgres": "(SELECT generate_series(1, 1e10)) AS s"}
    with pytest.raises(LimitError, match="timeout"):
        query = f"SELECT 1 AS basket, 1 AS item FROM {rows[remote.database]}"
        mined(remote.con, query=query, timeout=0.6)


def test_no_error_shows_a_password(cluster, mariadb):
    closed, known = servers.free_port(), cluster.url().replace(servers.PASSWORD, "hunter2")
    for url in [
        mariadb.url(password="hunter2"),
        mariadb.url(closed, "hunter2"),
        mariadb.url(password="hun@ter2"),
        mariadb.url(password="hunter2").replace("pymysql", "absent"),
        mariadb.url(password="hunter2") + "?absent=1",
        "mysql+pymysql://admin:hunter2/shop",
        known.replace("://", "+adbc://"),
        known.replace("://", "+adbc://") + "?absent=1",
        known.replace("://", "+psycopg://"),
    ]:
        with pytest.raises((DatabaseError, UsageError)) as caught:
            mined(url, "lines")
        assert "ter2" not in "".join(traceback.format_exception(caught.value, limit=0))
    found = mined(mariadb.url(), query="SELECT 1 AS basket, 1 AS item")
    assert servers.PASSWORD not in repr((found.run, found.run.steps, found.origin))
