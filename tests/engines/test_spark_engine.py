"""Spark: where scratch goes, Spark Connect, and workers in processes of their own."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import oracle
import pytest

import sqlmine
from sqlmine.engines import connect
from sqlmine.model import Resources

DATA = oracle.parse("ab*3 bc*2 a")
LONG = {"basket": "basket", "item": "item"}
ONE_ROW = "(SELECT 1 AS n) AS t"


@pytest.fixture
def url(spark, connect_port):
    pytest.importorskip("grpc")
    return f"sc://127.0.0.1:{connect_port}"


def test_scratch_goes_to_a_location_or_a_schema(spark, tmp_path):
    with spark.workspace(scratch=str(tmp_path)) as work:
        work.table("tables:copy", table=ONE_ROW)
        assert list(tmp_path.rglob("*.parquet"))
    assert not list(tmp_path.iterdir())

    with spark.workspace(temp_directory=str(tmp_path)) as work:
        work.table("tables:copy", table=ONE_ROW)
        assert [folder.stat().st_mode & 0o077 for folder in tmp_path.iterdir()] == [0]
    assert not list(tmp_path.iterdir())

    spark.sql("CREATE SCHEMA spare")
    with spark.workspace(scratch="SPARE") as work:
        work.table("tables:copy", table=ONE_ROW)
        assert [row for row in spark.sql("SHOW TABLES IN spare") if row[0] == "spare"]
    spark.sql("DROP SCHEMA spare")  # which fails unless it is empty


def test_an_unwritable_location_is_named_at_once(spark, tmp_path):
    (tmp_path / "file").touch()
    with (
        pytest.raises(sqlmine.DatabaseError, match="Set scratch= to"),
        spark.workspace(scratch=str(tmp_path / "file")) as work,
    ):
        work.table("tables:copy", table=ONE_ROW)


def test_leftovers_are_found_by_name_and_age(spark, tmp_path):
    abandoned = connect(spark.con, Resources(scratch=str(tmp_path)))
    abandoned.create("abandoned", "SELECT 1 AS n")
    for name in ("sqlmine_scratch_1000000000_0123abcd", "sqlmine_scratch_of_mine"):
        (tmp_path / name).mkdir()  # the first as a killed local session leaves it
        (tmp_path / name / "part.parquet").write_text("rows")

    def remove(**options):
        return sqlmine.leftover_scratch(spark.con, scratch=str(tmp_path), remove=True, **options)

    assert remove() == ["sqlmine_scratch_1000000000_0123abcd"]
    assert len(remove(older_than=0)) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["sqlmine_scratch_of_mine"]
    abandoned.drop("abandoned")
    abandoned.close()


def test_the_sessions_settings_are_restored(spark):
    session = spark.con.newSession()
    session.conf.set("spark.sql.shuffle.partitions", 200)
    database = connect(session, Resources())
    database.create("some", "SELECT 1 AS n")
    assert session.conf.get("spark.sql.shuffle.partitions") != "200"
    database.close()
    assert session.conf.get("spark.sql.shuffle.partitions") == "200"


def test_lost_scratch_is_an_error_whatever_the_session_ignores(spark, tmp_path):
    session = spark.con.newSession()
    session.conf.set("spark.sql.files.ignoreMissingFiles", "true")
    with connect(session, Resources(scratch=str(tmp_path))) as database:
        database.create("lost", "SELECT 1 AS n")
        shutil.rmtree(next(tmp_path.rglob("*.parquet")).parent)
        with pytest.raises(sqlmine.DatabaseError, match="FILE_NOT_EXIST"):
            database.fetch("SELECT * FROM lost")
        database.drop("lost")


def test_a_windows_path_is_a_location():
    from sqlmine.engines.spark.scratch import _creation, _is_location

    assert _is_location(r"C:\Temp")
    assert _creation("s", r"C:\Users\me\Temp").endswith("LOCATION 'C:/Users/me/Temp/s'")


def test_through_spark_connect(spark, url):
    into = spark.fresh_name()
    baskets = sqlmine.baskets(spark.lines(DATA), con=url, **LONG)
    result = baskets.rules(min_count=2, into=into)
    assert oracle.rules_of(result) == oracle.rules(DATA, 2, 0.5)
    result.to_table(into, replace=True)
    assert spark.sql(f"SELECT count(*) FROM {into}") == [(len(result),)]

    endless = f"SELECT n AS basket, n AS item FROM ({spark.endless})"
    with pytest.raises(sqlmine.LimitError, match="timeout"):
        sqlmine.baskets(query=endless, con=url, timeout=3, **LONG).itemsets(min_count=1)
    assert spark.scratch() == []


def test_a_bad_url_does_not_show_its_token(url):
    with pytest.raises(sqlmine.UsageError, match="malformed") as caught:
        sqlmine.baskets("lines", con=f"{url}/path;token=hunter2", **LONG).itemsets(min_count=1)
    assert "hunter2" not in str(caught.value)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        nobody = f"sc://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(sqlmine.DatabaseError, match="Spark"):
            sqlmine.baskets("lines", con=nobody, **LONG).itemsets(min_count=1)


def test_workers_in_separate_processes_and_a_session_stopped_mid_run(spark, tmp_path):
    script = """
import servers, sqlmine
settings = {f"spark.{role}.extraJavaOptions": servers.QUICK_JVM for role in ("driver", "executor")}
spark = servers.start_spark(".", "local-cluster[2,1,1024]", settings)
query = "SELECT id DIV 3 AS basket, id % 4 AS item FROM range(0, 1200, 1, 4)"
baskets = sqlmine.baskets(query=query, con=spark, basket="basket", item="item")
print(baskets.itemsets(min_count=1, kind="maximal").to_arrow()["count"].to_pylist())
baskets.loader.progress = lambda step: spark.stop()
try:
    baskets.itemsets(min_count=1)
except sqlmine.DatabaseError as error:
    print(error)
"""
    # Workers keep their folders under SPARK_HOME, so give them one that is ours to write.
    import pyspark

    for part in ("bin", "jars", "python"):
        (tmp_path / part).symlink_to(Path(pyspark.__file__).parent / part)
    home = {"SPARK_HOME": str(tmp_path), "SPARK_SCALA_VERSION": "2.13"}
    done = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | home | {"PYTHONPATH": str(Path(__file__).parents[1] / "support")},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=300,
    )
    expected = "[100, 100, 100, 100]\nThe Spark session has stopped"
    assert done.stdout.startswith(expected), done.stderr[-2000:]
