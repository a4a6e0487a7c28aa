"""The databases that are pulled from, each through every kind of connection that reaches it."""

import getpass
import itertools
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
import servers
from databases import require

SERIAL = itertools.count()


def mariadb_program():
    return shutil.which("mariadbd", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


class MariaDB:
    """A server in a temporary folder, whose user `admin` owns the database `shop`."""

    def __init__(self, folder):
        self.port, self._folder = servers.free_port(), Path(folder)

    def url(self, port=None, password=servers.PASSWORD):
        return f"mysql+pymysql://admin:{password}@127.0.0.1:{port or self.port}/shop"

    def connect(self, port=None, **options):
        import pymysql

        login = {"user": "admin", "password": servers.PASSWORD, "database": "shop"}
        return pymysql.connect(host="127.0.0.1", port=port or self.port, **login, **options)

    @contextmanager
    def running(self):
        shared = [
            "--no-defaults",
            f"--datadir={self._folder / 'data'}",
            f"--user={getpass.getuser()}",
            "--innodb-log-file-size=4M",
            "--innodb-flush-log-at-trx-commit=0",
            "--skip-name-resolve",
        ]
        subprocess.run(["mariadb-install-db", *shared, "--force"], check=True, capture_output=True)
        (start := self._folder / "start.sql").write_text(
            "CREATE DATABASE shop CHARACTER SET utf8mb4;\n"
            f"GRANT ALL ON *.* TO admin@'127.0.0.1' IDENTIFIED BY '{servers.PASSWORD}';\n"
        )
        address = ["--bind-address=127.0.0.1", f"--port={self.port}", f"--socket={self._folder}/s"]
        log, patience = self._folder / "log.err", time.monotonic() + 60
        command = [
            mariadb_program(),
            *shared,
            *address,
            f"--init-file={start}",
            f"--log-error={log}",
        ]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
            try:
                while not (log.exists() and "ready for connections" in log.read_text()):
                    assert server.poll() is None and time.monotonic() < patience, log.read_text()
                    time.sleep(0.05)
                yield self
            finally:
                server.kill()


@pytest.fixture(scope="session")
def mariadb(pytestconfig):
    require(pytestconfig, None if mariadb_program() else "MariaDB is not installed")
    with tempfile.TemporaryDirectory(prefix="sqlmine_") as name, MariaDB(name).running() as server:
        yield server


@dataclass(repr=False)
class Remote:
    """`con` is for sqlmine, and `admin` is a connection in autocommit that bypasses it."""

    database: str
    con: object
    admin: object
    commit: Callable[[], object]  # what the owner of `con` does after a write

    def sql(self, statement):
        with closing(self.admin.cursor()) as cursor:
            cursor.execute(statement)
            return list(cursor.fetchall()) if cursor.description else []

    def own_sql(self, statement):
        """On `con` itself, within its transaction."""
        if hasattr(self.con, "exec_driver_sql"):
            result = self.con.exec_driver_sql(statement)
            return list(map(tuple, result)) if result.returns_rows else []
        with closing(self.con.cursor()) as cursor:
            cursor.execute(statement)
            return list(cursor.fetchall()) if cursor.description else []

    def fresh_name(self):
        return f"pulled_{next(SERIAL)}"

    def table(self, columns, rows):
        name, mark = self.fresh_name(), "?" if self.database == "sqlite" else "%s"
        self.sql(f"CREATE TABLE {name} ({columns})")
        with closing(self.admin.cursor()) as cursor:
            cursor.execute("BEGIN")
            if rows:
                marks = ", ".join([mark] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {name} VALUES ({marks})", rows)
            cursor.execute("COMMIT")
        return name

    def exists(self, table):
        with suppress(Exception):
            return self.sql(f"SELECT * FROM {table} WHERE 1 = 0") == []
        return False


# database-way. The way is a URL, the driver's own connection, or one of SQLAlchemy's or ADBC's.
ROUTES = [
    *(f"sqlite-{way}" for way in ("url", "driver", "connection", "adbc")),
    *(f"mariadb-{way}" for way in ("url", "driver", "connection")),
    *(f"postgres-{way}" for way in ("url", "driver", "engine", "connection", "adbc", "adbcurl")),
]


def routes(*patterns):
    """Runs a test on each route that has one of these words, or on all."""
    chosen = [r for r in ROUTES if not patterns or {r, *r.split("-")} & set(patterns)]
    marked = [
        pytest.param(r, marks=() if r == "sqlite-driver" else pytest.mark.slow) for r in chosen
    ]
    return pytest.mark.parametrize("remote", marked, indirect=True)


@pytest.fixture
def remote(request, tmp_path):
    import sqlalchemy as sa

    database, way = request.param.split("-")
    if database == "sqlite":
        address = tmp_path / "shop.db"
        url = alchemy_url = f"sqlite:///{address}"
        admin, driver = sqlite3.connect(address), lambda: sqlite3.connect(address)
        admin.isolation_level = None
        admin.executescript("PRAGMA synchronous = OFF")
    elif database == "mariadb":
        server = request.getfixturevalue("mariadb")
        url = alchemy_url = server.url()
        admin, driver = server.connect(autocommit=True), server.connect
    else:
        import psycopg

        url = address = request.getfixturevalue("cluster").url()
        alchemy_url = url.replace("://", "+psycopg://")
        admin, driver = psycopg.connect(url, autocommit=True), lambda: psycopg.connect(url)

    def adbc():
        name = {"postgres": "postgresql"}.get(database, database)
        return pytest.importorskip(f"adbc_driver_{name}.dbapi").connect(str(address))

    engine = sa.create_engine(alchemy_url, poolclass=sa.NullPool)
    opened = {"driver": driver, "connection": engine.connect, "adbc": adbc}
    with closing(admin):
        if way in opened:
            with closing(opened[way]()) as con:
                yield Remote(database, con, admin, con.commit)
        else:
            con = {"url": url, "engine": engine, "adbcurl": url.replace("://", "+adbc://")}[way]
            yield Remote(database, con, admin, lambda: None)
