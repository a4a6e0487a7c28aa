"""DuckDB: the embedded default, and the place where results are derived for every engine."""

import os
import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import duckdb
import pyarrow as pa

from sqlmine.backends import duckdb_instance as instance
from sqlmine.backends import limits, names
from sqlmine.backends.names import Catalog, Name
from sqlmine.backends.watch import NEVER, Deadline, Watch
from sqlmine.errors import DatabaseError, LimitError, OutputError, UsageError
from sqlmine.model import Resources, WriteMode
from sqlmine.templates import render

T = TypeVar("T")

# Grouping in a plain array. Most statements lose by it, so a template asks for so many slots.
DENSE_HINT = re.compile(r"/\* dense groups: (\d+) \*/")
MOST_SLOTS, SLOT_BYTES = 2**24, 128  # each thread has an array, and leaves room for the rest
NO_CHECKPOINT = "1.0 TiB"  # one would compress scratch that is about to be dropped
LONGEST_MESSAGE = 600


class DuckDB:
    dialect = "duckdb"
    cheap_statements = True

    def __init__(self, con: object, resources: Resources, *, writable: bool = False) -> None:
        limits.check(resources)
        self.deadline = Deadline(resources.timeout)
        self._path: Path | None = None
        self._fleeting = con is None or con == ":memory:"
        wanted: dict[str, object] = {"checkpoint_threshold": NO_CHECKPOINT}
        if resources.memory_limit:
            wanted["memory_limit"] = f"{limits.to_bytes(resources.memory_limit)}B"
        if resources.threads:
            wanted["threads"] = resources.threads
        with ExitStack() as stack, _translated(None):
            if isinstance(con, duckdb.DuckDBPyConnection):
                self.connection = con
                instance.check_usual(con)
                if resources.temp_directory:
                    wanted["temp_directory"] = resources.temp_directory
            elif self._fleeting:
                self.connection = stack.enter_context(instance.in_memory(resources))
            elif isinstance(con, str | os.PathLike):
                self._path = Path(con).expanduser().absolute()
                opened = instance.on_file(self._path, resources, writable=writable)
                self.connection = stack.enter_context(opened)
            else:
                raise UsageError(
                    f"con= cannot be a {type(con).__name__}. Pass a DuckDB connection or path, "
                    "a psycopg connection or postgresql:// URL, or a Spark session or sc:// URL."
                )
            with self._using(None):
                # A second cursor can restore the settings even if the caller's transaction aborts.
                self._cursor = stack.enter_context(self.connection.cursor())
                stack.enter_context(instance.settings(self._cursor, "GLOBAL", wanted))
                quiet = {"enable_progress_bar": False}
                stack.enter_context(instance.settings(self.connection, "SESSION", quiet))
            self._watch = Watch(self.connection.interrupt)
            stack.callback(self._watch.close)
            self._cleanup = stack.pop_all()

    def quote(self, identifier: str) -> str:
        return names.double_quote(identifier)

    def resolve(self, table: str) -> str:
        return self._sql_name(names.source(table, self._catalog()[0]))

    def views_over(self, table: str) -> list[Name]:
        return self._run(render(self.dialect, "backends/duckdb/views_over"), names.split(table)[-1])

    def in_transaction(self) -> bool:
        """Whether the caller has begun one."""
        ask = render(self.dialect, "backends/duckdb/transaction")
        return self._run(ask) == self._run(ask)

    def hold_still(self, table: str) -> bool:
        """Whether a table, as `resolve` gave it, is sure not to change until this run ends."""
        with ExitStack() as stack:
            stack.enter_context(instance.kept_as_it_is(self._path))
            ask = render(self.dialect, "backends/duckdb/frozen")
            if frozen := table in map(self._sql_name, self._run(ask)):
                self._cleanup.push(stack.pop_all())
        return frozen

    def columns(self, select: str) -> dict[str, str]:
        # Unlike `execute`, `sql` can fail to bind and leave the caller's transaction alive.
        rows = self._watched(select, lambda: self.connection.sql(f"DESCRIBE {select}").fetchall())
        return {name: kind for name, kind, *_ in rows}

    def create(self, name: str, select: str) -> int:
        return int(self._run(f"CREATE TEMP TABLE {name} AS {select}")[0][0])

    def append(self, name: str, select: str) -> int:
        return int(self._run(f"INSERT INTO {name} {select}")[0][0])

    def upload(self, name: str, rows: pa.Table) -> None:
        with self.registered(f"{name}_in", rows):
            self.create(name, f"FROM {name}_in")

    def fetch(self, select: str) -> pa.Table:
        return self._watched(select, lambda: self.connection.sql(select).to_arrow_table())

    def drop(self, name: str) -> None:
        statement = f"DROP TABLE IF EXISTS temp.main.{name}"
        with self._using(statement), _unless_unusable():
            self._watch.run(lambda: self.connection.execute(statement).fetchall(), NEVER)

    def check_output(self, table: str, mode: WriteMode) -> bool:
        return self._output(table, mode)[1]

    def publish(self, table: str, rows: pa.Table, mode: WriteMode, types: dict[str, str]) -> None:
        name = f"sqlmine_{secrets.token_hex(4)}_result"
        with self.registered(name, rows):
            self.publish_query(table, f"FROM {name}", mode, types)

    def publish_query(
        self, table: str, select: str, mode: WriteMode, types: Mapping[str, str] | None = None
    ) -> int:
        """Write a user's table from a query, so that its rows never leave the database."""
        target, exists = self._output(table, mode)
        columns = self.columns(select)
        casts = [
            f"CAST({self.quote(column)} AS {kind}{'[]' * columns[column].endswith('[]')}) "
            f"AS {self.quote(column)}"
            for column, kind in (types or {}).items()
            if column in columns
        ]
        if casts:
            select = f"SELECT * REPLACE ({', '.join(casts)}) FROM ({select})"
        if exists and mode == "append":
            names.check_append(table, self.columns(f"FROM {target}"), columns)
            statement = f"INSERT INTO {target} BY NAME {select}"
        else:
            statement = f"CREATE {'OR REPLACE ' * (mode == 'replace')}TABLE {target} AS {select}"
        try:
            return int(self._run(statement)[0][0])
        except DatabaseError as error:
            raise OutputError(f"Cannot write the table {table!r}: {error}") from error

    @contextmanager
    def registered(self, name: str, rows: object) -> Iterator[None]:
        """Let SQL read a frame or an Arrow object under this name."""
        with self._using(None):
            self.connection.register(name, rows)
        try:
            yield
        finally:
            with self._using(None), _unless_unusable():
                self.connection.unregister(name)

    def close(self) -> None:
        with self._using(None):
            self._cleanup.close()

    def _output(self, table: str, mode: WriteMode) -> tuple[str, bool]:
        if self._fleeting:
            raise UsageError(f"There is no database to hold {table!r}. Name one with con=.")
        if self._path:
            instance.make_writable(self._path, self.deadline)
        name, exists = names.output(table, mode, *self._catalog())
        ask = render(self.dialect, "backends/duckdb/obstacles")
        ((read_only, view),) = self._run(ask, *name)
        if read_only:
            raise OutputError(
                f"Cannot write {table!r}: the database is open read-only. "
                "Connect without read_only, or write the result to a file."
            )
        if view:
            raise OutputError(f"{table!r} is a view, not a table. Use another name.")
        return self._sql_name(name), exists

    def _catalog(self) -> tuple[Catalog, Catalog]:
        """The tables and the schemas, under each name that DuckDB takes for them."""
        tables: dict[Name, Name] = {}
        schemas: dict[Name, Name] = {}
        listing = self._run(render(self.dialect, "backends/duckdb/catalog"))
        for database, schema, members, is_current, is_searched in listing:
            prefixes: list[Name] = [(database, schema)]
            prefixes += [(schema,)] * is_current + [(database,)] * (schema == "main")
            for prefix in prefixes + [()] * is_searched:
                if database != "temp" or prefix[:1] == ("temp",):
                    schemas.setdefault(prefix, (database, schema))
                for member in members or ():
                    tables.setdefault((*prefix, member), (database, schema, member))
        return tables, schemas

    def _sql_name(self, name: Name) -> str:
        return ".".join(map(self.quote, name))

    def _run(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self._watched(sql, lambda: self.connection.execute(sql, parameters).fetchall())

    @contextmanager
    def _using(self, sql: str | None) -> Iterator[None]:
        """Around each use of the connection."""
        with instance.kept_as_it_is(self._path), _translated(sql):
            yield

    def _watched(self, sql: str, work: Callable[[], T]) -> T:
        with self._using(sql), instance.settings(self.connection, "SESSION", self._hinted(sql)):
            return self._watch.run(work, self.deadline)

    def _hinted(self, sql: str) -> dict[str, int]:
        # A transaction that aborts could not be given its setting back.
        if not (hint := DENSE_HINT.search(sql)) or self.in_transaction():
            return {}
        room = instance.memory_per_thread(self._cursor) // SLOT_BYTES
        return {
            "perfect_ht_threshold": max(min(int(hint[1]), MOST_SLOTS, room), 2).bit_length() - 1
        }


def _unless_unusable() -> suppress:
    """Clean-up cannot run on a closed connection or in an aborted transaction, nor need it:
    the scratch goes with the connection, or with the caller's rollback."""
    return suppress(duckdb.TransactionException, duckdb.ConnectionException, duckdb.FatalException)


@contextmanager
def _translated(sql: str | None) -> Iterator[None]:
    try:
        yield
    except (duckdb.OutOfMemoryException, MemoryError) as error:
        if "max_temp_directory_size" in str(error):
            raise LimitError(
                "The disk for spilled work is full. Set temp_directory= to a larger one, "
                "or raise min_support=."
            ) from error
        raise LimitError(
            "DuckDB ran out of memory. Raise memory_limit=, lower threads=, "
            "or ask for less with a higher min_support= or a max_length=."
        ) from error
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # Ctrl-C, in a call too short to be watched
            raise KeyboardInterrupt from error
        raise
    except duckdb.Error as error:
        # What follows the cause is an excerpt of our SQL, or advice on DuckDB's own options.
        cause = re.split(r"\n\s*\n|\nLINE \d|\nPossible ", str(error))[0]
        raise DatabaseError(" ".join(cause.split())[:LONGEST_MESSAGE], sql) from error
