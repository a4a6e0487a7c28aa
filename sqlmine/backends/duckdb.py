"""DuckDB: the embedded default, and the place where results are derived for every engine."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pyarrow as pa

from sqlmine.errors import DatabaseError, DataError, UsageError
from sqlmine.model import Resources, WriteMode

SETTINGS = {"perfect_ht_threshold": 22}


class DuckDB:
    dialect = "duckdb"
    cheap_statements = True

    def __init__(self, con: object, resources: Resources, *, writable: bool = False) -> None:
        self._owned = not isinstance(con, duckdb.DuckDBPyConnection)
        if isinstance(con, duckdb.DuckDBPyConnection):
            self.connection = con
        elif con is None:
            self.connection = duckdb.connect()
        elif isinstance(con, str | os.PathLike):
            if not Path(con).is_file():
                raise DataError(f"There is no database file {os.fspath(con)!r}.")
            with _translated(None):
                self.connection = duckdb.connect(con, read_only=not writable)
        else:
            raise UsageError(f"con cannot be a {type(con).__name__}.")
        self._restore = {
            name: self._run(f"SELECT current_setting('{name}')")[0][0] for name in SETTINGS
        }
        for name, value in SETTINGS.items():
            self._run(f"SET {name} = {value}")

    def quote(self, identifier: str) -> str:
        return '"' + identifier.replace('"', '""') + '"'

    def resolve(self, table: str) -> str:
        return ".".join(map(self.quote, table.split(".")))

    def columns(self, select: str) -> dict[str, str]:
        return {str(row[0]): str(row[1]) for row in self._run(f"DESCRIBE {select}")}

    def create(self, name: str, select: str) -> int:
        return int(str(self._run(f"CREATE TEMP TABLE {name} AS {select}")[0][0]))

    def append(self, name: str, select: str) -> int:
        return int(str(self._run(f"INSERT INTO {name} {select}")[0][0]))

    def upload(self, name: str, rows: pa.Table) -> None:
        with self.registered(f"{name}_in", rows):
            self.create(name, f"FROM {name}_in")

    def fetch(self, select: str) -> pa.Table:
        with _translated(select):
            return self.connection.sql(select).to_arrow_table()

    def drop(self, name: str) -> None:
        self._run(f"DROP TABLE IF EXISTS temp.main.{name}")

    def publish(self, table: str, rows: pa.Table, mode: WriteMode, types: dict[str, str]) -> None:
        with self.registered("sqlmine_result", rows):
            self.publish_query(table, "FROM sqlmine_result", mode)

    def publish_query(self, table: str, select: str, mode: WriteMode) -> int:
        """Write a user's table from a query, so that its rows never leave the database."""
        verb = {"create": "CREATE TABLE {} AS", "replace": "CREATE OR REPLACE TABLE {} AS", "append": "INSERT INTO {} BY NAME"}[mode]
        return int(str(self._run(f"{verb.format(self.resolve(table))} {select}")[0][0]))

    @contextmanager
    def registered(self, name: str, rows: object) -> Iterator[None]:
        """Let SQL read a frame or an Arrow object under this name."""
        with _translated(None):
            self.connection.register(name, rows)
        try:
            yield
        finally:
            self.connection.unregister(name)

    def close(self) -> None:
        if self._owned:
            self.connection.close()
        else:
            for name, value in self._restore.items():
                self._run(f"SET {name} = {value}")

    def _run(self, sql: str) -> list[tuple[object, ...]]:
        with _translated(sql):
            return self.connection.execute(sql).fetchall()


@contextmanager
def _translated(sql: str | None) -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise DatabaseError(str(error), sql) from error
