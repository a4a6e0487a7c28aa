"""The three engines behind one fixture. SQLMINE_REQUIRE_ENGINES=1 makes a missing one fail."""

import itertools
import os
import signal
from dataclasses import dataclass

import duckdb
import pyarrow as pa
import pytest
import servers
from sql_templates import queries

from sqlmine.engines import base, connect
from sqlmine.engines.workspace import Workspace
from sqlmine.model import Resources

ENGINES = ["duckdb", "postgres", "spark"]
SERIAL = itertools.count()

# Statements that would run for hours.
ENDLESS = {
    "duckdb": "SELECT sum(hash(a.range * b.range)) AS n FROM range(9999999) a, range(9999999) b",
    "postgres": "SELECT 1 AS n FROM pg_sleep(9999)",
    "spark": "SELECT bit_xor(xxhash64(id)) AS n FROM range(99999999999999)",
}
SCRATCH = {
    "duckdb": ["SELECT table_name FROM information_schema.tables"],
    "postgres": ["SELECT relname FROM pg_class WHERE relkind = 'r'"],
    "spark": ["SHOW TABLES", "SHOW SCHEMAS"],
}


@dataclass(repr=False)
class Engine:
    """A caller's own connection, and ways to look at the database that bypass sqlmine."""

    name: str
    con: object

    @property
    def endless(self):
        return ENDLESS[self.name]

    def sql(self, statement):
        if self.name == "spark":
            return [tuple(row) for row in self.con.sql(statement).collect()]
        cursor = self.con.execute(statement)
        return cursor.fetchall() if cursor.description else []

    def workspace(self, **resources):
        return Workspace.open(self.con, Resources(**resources))

    def fresh_name(self):
        return f"t{next(SERIAL)}"

    def table(self, rows, **types):
        name = self.fresh_name()
        with connect(self.con, Resources()) as database:
            database.publish(name, pa.table(rows), "create", types)
        return name

    def lines(self, baskets):
        """A table (basket, item). An empty basket is a line with no item."""
        lines = [(n, item) for n, basket in enumerate(baskets) for item in basket or [None]]
        return self.table(dict(zip(["basket", "item"], zip(*lines, strict=True), strict=True)))

    def scratch(self):
        rows = [row for listing in SCRATCH[self.name] for row in self.sql(listing)]
        return [value for row in rows for value in row if str(value).startswith("sqlmine_")]


def require(config, missing):
    assert config.getoption("slow"), "this test starts a server: mark it slow"
    if missing:
        (pytest.fail if os.environ.get("SQLMINE_REQUIRE_ENGINES") else pytest.skip)(missing)


@pytest.fixture(scope="session")
def only_portable_queries():
    """Fails a test that renders, for a server, a query whose header does not say `Portable.`"""
    portable = {query.name for query in queries() if query.header and query.header["portable"]}
    render = base.Engine.render

    def checked(self, template, /, *arguments, **parameters):
        is_own = template.startswith(f"engines/{self.dialect}/")
        if not (self.can.run_on_client or is_own or template in portable):
            pytest.fail(f"{template} runs on {self.dialect}, and is not marked Portable.")
        return render(self, template, *arguments, **parameters)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(base.Engine, "render", checked)
        yield


@pytest.fixture(scope="session")
def cluster(pytestconfig, only_portable_queries):
    require(pytestconfig, servers.missing_for_postgres())
    with servers.Cluster() as started:
        yield started


@pytest.fixture(scope="session")
def connect_port():
    return servers.free_port()


@pytest.fixture(scope="session")
def spark_session(pytestconfig, only_portable_queries, tmp_path_factory, connect_port):
    require(pytestconfig, servers.missing_for_spark())
    settings = {
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": connect_port,
        # Tiny data: start-up, compilation and scheduling are the whole cost. The test with workers
        # in separate processes keeps Spark's own settings.
        "spark.driver.memory": "2g",
        "spark.driver.extraJavaOptions": f"{servers.QUICK_JVM} -Xms2g",
        "spark.sql.shuffle.partitions": 1,
        "spark.sql.adaptive.enabled": False,
        "spark.sql.codegen.wholeStage": False,
        "spark.sql.codegen.factoryMode": "NO_CODEGEN",
        "spark.sql.artifact.isolation.enabled": False,
        "spark.shuffle.compress": False,
        "spark.broadcast.compress": False,
        "spark.buffer.pageSize": "256k",
        "spark.sql.ui.explainMode": "simple",
        "spark.sql.ui.retainedExecutions": 10,
        "spark.ui.retainedJobs": 10,
        "spark.ui.retainedStages": 10,
    }
    on_interrupt = signal.getsignal(signal.SIGINT)
    session = servers.start_spark(tmp_path_factory.mktemp("spark"), settings=settings)
    signal.signal(signal.SIGINT, on_interrupt)  # Spark's own handler would cancel the jobs for us
    yield session
    session.stop()


@pytest.fixture(name="duckdb")
def duckdb_engine():
    with duckdb.connect() as con:
        yield Engine("duckdb", con)


@pytest.fixture
def postgres(cluster):
    import psycopg

    with psycopg.connect(cluster.url(), autocommit=True) as con:
        yield Engine("postgres", con)


@pytest.fixture
def spark(spark_session):
    return Engine("spark", spark_session)


@pytest.fixture(params=ENGINES)
def engine(request):
    """Each engine in turn. No test may leave scratch on it."""
    chosen = request.getfixturevalue(request.param)
    yield chosen
    assert chosen.scratch() == []
