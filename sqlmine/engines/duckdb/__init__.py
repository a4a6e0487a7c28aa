"""DuckDB: the embedded default, and the place where results are derived for every engine."""

import os
import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import duckdb
import pyarrow as pa

from sqlmine.engines import limits, names
from sqlmine.engines.base import Capabilities, Engine
from sqlmine.engines.cancelling import NEVER, CancellableThread, Deadline
from sqlmine.engines.column_fit import ColumnFit
from sqlmine.engines.duckdb import instance, settings
from sqlmine.engines.duckdb.reads import Reads
from sqlmine.engines.inputs import Inputs
from sqlmine.engines.names import Catalog, Name
from sqlmine.engines.templates import render
from sqlmine.errors import (
    DatabaseError,
    LimitError,
    OutputError,
    SqlmineError,
    TransactionAbortedError,
    UsageError,
)
from sqlmine.model import NO_HINTS, Hints, Resources, WriteMode

T = TypeVar("T")

# Grouping in a plain array. Most statements lose by it, so a hint asks for so many slots.
FEW_SLOTS = 2**16
MOST_SLOTS, SLOT_BYTES = 2**24, 128  # each thread has an array, and leaves room for the rest
GRACE_SECONDS = 2.0  # cancelling a statement aborts the caller's transaction, so let it end
ABORTED = (
    "DuckDB has aborted the connection's transaction, and its changes are lost. "
    "Run ROLLBACK, and make them again."
)
LONGEST_MESSAGE = 600


class DuckDB(Engine):
    dialect = "duckdb"
    can = Capabilities(
        run_on_client=True,
        run_cheap_statements=True,
        publish_queries=True,
        read_in_place=True,
        keep_row_order=True,
    )

    def __init__(self, con: object, resources: Resources, *, writable: bool = False) -> None:
        limits.check(resources)
        self.deadline = Deadline(resources.timeout)
        self._has_timeout = resources.timeout is not None
        self._path: Path | None = None
        self._fleeting = con is None or con == ":memory:"
        self._borrowed = isinstance(con, duckdb.DuckDBPyConnection)
        wanted: dict[str, object] = {}
        if resources.memory_limit:
            wanted["memory_limit"] = f"{limits.to_bytes(resources.memory_limit)}B"
        if resources.threads:
            wanted["threads"] = resources.threads
        with ExitStack() as stack, _translated(None):
            if isinstance(con, duckdb.DuckDBPyConnection):
                self.connection = con
                settings.check_usual(con)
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
                stack.enter_context(settings.of_database(self._cursor, wanted))
                quiet = {"enable_progress_bar": False}
                stack.enter_context(settings.of_connection(self.connection, quiet))
            self.inputs = Inputs.of_files(self._path)
            self._thread = CancellableThread(self._interrupt)
            stack.callback(self._thread.close)
            self._cleanup = stack.pop_all()

    def quote(self, identifier: str) -> str:
        return names.double_quote(identifier)

    def resolve(self, table: str) -> str:
        return self._sql_name(names.source(table, self._catalog()[0]))

    @contextmanager
    def tracking_inputs(self, select: str) -> Iterator[None]:
        self.inputs += self._watched(select, lambda: self._reads().of_query(select))
        yield

    def output_name(self, table: str) -> Name:
        return self._output(table, "replace")[0]

    def changed_with(self, table: str) -> Inputs:
        name = self.output_name(table)
        # Not its file, which holds other tables too.
        return Inputs(self._watched(None, lambda: self._reads().of_table(name)).tables)

    def in_transaction(self) -> bool:
        """Whether the caller has begun one."""
        ask = render(self.dialect, "engines/duckdb/transaction")
        with self._using(ask):
            first, second = (self.connection.execute(ask).fetchall() for _ in range(2))
        return first == second

    def check_filter(self, source: str, where: str) -> None:
        """Raise what a filter would, without aborting the caller's transaction as it would.

        TRY finds a failing row there, but may try rows that the filter itself never meets. So the
        filter is then run outside the transaction, and only its own failure counts.
        """
        if not (self._borrowed and self.in_transaction()):
            return
        ask = partial(render, self.dialect, "engines/duckdb/rehearsal", source=source, where=where)
        try:
            self.columns(ask(trying=True))
        except DatabaseError:  # TRY takes no subquery
            return

        def outside() -> None:
            with suppress(duckdb.ProgrammingError):  # it needs what only the transaction sees
                self._cursor.execute(ask(trying=False)).fetchall()

        if self._run(ask(trying=True))[0][0]:
            self._watched(ask(trying=False), outside)

    def keep_unchanged(self, table: str) -> bool:
        """Whether a table, as `resolve` gave it, is sure not to change until this run ends."""
        with ExitStack() as stack:
            stack.enter_context(instance.kept_as_it_is(self._path))
            ask = render(self.dialect, "engines/duckdb/frozen")
            if frozen := table in map(self._sql_name, self._run(ask)):
                self._cleanup.push(stack.pop_all())
        return frozen

    def columns(self, select: str) -> dict[str, str]:
        if self._borrowed:
            with self._using(select):  # a syntax error would abort the caller's transaction
                self._cursor.extract_statements(select)
        # Unlike `execute`, `sql` can fail to bind and leave the caller's transaction alive.
        rows = self._watched(select, lambda: self.connection.sql(f"DESCRIBE {select}").fetchall())
        return {name: kind for name, kind, *_ in rows}

    def create(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        made = self._run(f"CREATE TEMP TABLE {name} AS {select}", hints=hints)
        # There is no count if it has a PIVOT.
        return int((made or self._run(f"SELECT count(*) FROM {name}"))[0][0])

    def append(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        return int(self._run(f"INSERT INTO {name} {select}", hints=hints)[0][0])

    def upload(self, name: str, rows: pa.Table) -> None:
        with self.registered(f"{name}_in", rows):
            self.create(name, f"FROM {name}_in")

    def fetch(self, select: str, hints: Hints = NO_HINTS) -> pa.Table:
        return self._watched(
            select, lambda: self.connection.sql(select).to_arrow_table(), hints=hints
        )

    def drop(self, name: str) -> None:
        statement = f"DROP TABLE IF EXISTS temp.main.{name}"
        with self._using(statement), _unless_unusable():
            self._thread.run(lambda: self.connection.execute(statement).fetchall(), NEVER)

    def check_output(self, table: str, mode: WriteMode) -> bool:
        return self._output(table, mode)[1]

    def check_append(self, table: str, rows: pa.Table, types: dict[str, str]) -> None:
        target = self._sql_name(self._output(table, "append")[0])
        with self._result(rows) as select:
            self._fit(target, self._typed(select, types)).check_append(table)

    def publish(self, table: str, rows: pa.Table, mode: WriteMode, types: dict[str, str]) -> None:
        with self._result(rows) as select:
            self.publish_query(table, select, mode, types)

    def publish_query(
        self, table: str, select: str, mode: WriteMode, types: Mapping[str, str] | None = None
    ) -> int:
        """Write a user's table from a query, so that its rows never leave the database."""
        name, exists = self._output(table, mode)
        target, select = self._sql_name(name), self._typed(select, types or {})
        try:
            if not exists:
                return int(self._run(f"CREATE TABLE {target} AS {select}")[0][0])
            if mode == "replace":
                return self._replace(name, select)
            self._fit(target, select).check_append(table)
            return self.append(f"{target} BY NAME", select)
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

    @contextmanager
    def _result(self, rows: pa.Table) -> Iterator[str]:
        name = f"sqlmine_{secrets.token_hex(4)}_result"
        with self.registered(name, rows):
            yield f"FROM {name}"

    def _typed(self, select: str, types: Mapping[str, str]) -> str:
        """A result with its items in the source's own type."""
        columns = self.columns(select)
        casts = [
            f"CAST({self.quote(column)} AS {kind}{'[]' * columns[column].endswith('[]')}) "
            f"AS {self.quote(column)}"
            for column, kind in types.items()
            if column in columns
        ]
        return f"SELECT * REPLACE ({', '.join(casts)}) FROM ({select})" if casts else select

    def _fit(self, target: str, select: str) -> ColumnFit:
        result = self.columns(select)

        def changes(column: str, stored: str) -> bool:
            asked = {"column": self.quote(column), "own": result[column], "stored": stored}
            rows = f"({select})"
            return bool(
                self.fetch(
                    render(self.dialect, "engines/changed", **asked, rows=rows, cast="TRY_CAST")
                )
            )

        return ColumnFit(result, self.columns(f"FROM {target}"), changes)

    def _replace(self, name: Name, select: str) -> int:
        """Change only the rows if the columns allow, and otherwise keep the indexes that can be."""
        target = self._sql_name(name)
        defaults = self._run(render(self.dialect, "engines/duckdb/defaults"), *name)
        if self._fit(target, select).is_whole(column for (column,) in defaults):
            with self._atomic():
                self._run(f"DELETE FROM {target}")
                return self.append(f"{target} BY NAME", select)
        indexes = []
        for index, unique, keys in self._run(render(self.dialect, "engines/duckdb/indexes"), *name):
            with suppress(DatabaseError):  # its columns are gone, or are lists, which have no index
                if not any(
                    "[" in t for t in self.columns(f"SELECT {keys} FROM ({select})").values()
                ):
                    indexes.append(
                        f"CREATE {'UNIQUE ' * unique}INDEX {self.quote(index)} ON {target} ({keys})"
                    )
        with self._atomic():
            self._run(f"DROP TABLE {target}")
            rows = int(self._run(f"CREATE TABLE {target} AS {select}")[0][0])
            for statement in indexes:
                self._run(statement)
        return rows

    @contextmanager
    def _atomic(self) -> Iterator[None]:
        """Make the statements within one change, unless the caller's transaction already does."""
        if self.in_transaction():
            yield
            return
        # While the transaction is ours, a failure costs the caller nothing.
        borrowed, self._borrowed = self._borrowed, False
        try:
            self._run("BEGIN")
            yield
            self._run("COMMIT")
        except BaseException:
            with self._using(None), _unless_unusable():
                self.connection.execute("ROLLBACK")
            raise
        finally:
            self._borrowed = borrowed

    def _output(self, table: str, mode: WriteMode) -> tuple[Name, bool]:
        if self._fleeting:
            raise UsageError(f"There is no database to hold {table!r}. Name one with con=.")
        if self._path:
            instance.make_writable(self._path, self.deadline)
        name, exists = names.output(table, mode, *self._catalog())
        ask = render(self.dialect, "engines/duckdb/obstacles")
        ((read_only, view),) = self._run(ask, *name)
        if read_only:
            raise OutputError(
                f"Cannot write {table!r}: the database is open read-only. "
                "Connect without read_only, or write the result to a file."
            )
        if view:
            raise OutputError(f"{table!r} is a view, not a table. Use another name.")
        return name, exists

    def _interrupt(self) -> None:
        self.connection.interrupt()
        self._cursor.interrupt()

    def _reads(self) -> Reads:
        return Reads(
            lambda sql: self.connection.sql(sql).fetchall(), has_catalogue=not self._fleeting
        )

    def _catalog(self) -> tuple[Catalog, Catalog]:
        """The tables and the schemas, under each name that DuckDB takes for them."""
        tables: dict[Name, Name] = {}
        schemas: dict[Name, Name] = {}
        listing = self._run(render(self.dialect, "engines/duckdb/catalog"))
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

    def _run(self, sql: str, *parameters: object, hints: Hints = NO_HINTS) -> list[tuple[Any, ...]]:
        return self._watched(
            sql, lambda: self.connection.execute(sql, parameters).fetchall(), hints=hints
        )

    @contextmanager
    def _using(self, sql: str | None) -> Iterator[None]:
        """Around each use of the connection."""
        with instance.kept_as_it_is(self._path), _translated(sql):
            yield

    def _watched(self, sql: str | None, work: Callable[[], T], *, hints: Hints = NO_HINTS) -> T:
        grace = GRACE_SECONDS if self._may_time_out_in_transaction() else 0
        try:
            with self._using(sql), settings.of_connection(self.connection, self._hinted(hints)):
                return self._thread.run(work, self.deadline, grace)
        except (DatabaseError, LimitError) as error:
            if self._is_aborted():
                raise TransactionAbortedError(f"{str(error).rstrip('.')}. {ABORTED}") from error
            raise
        except KeyboardInterrupt as interrupt:
            if self._is_aborted():
                interrupt.add_note(ABORTED)
            raise

    def _may_time_out_in_transaction(self) -> bool:
        return self._borrowed and self._has_timeout and self.in_transaction()

    def _is_aborted(self) -> bool:
        """Whether the caller has a transaction that can only be rolled back."""
        try:
            if self._borrowed:
                self.in_transaction()
        except SqlmineError as error:
            return isinstance(error, TransactionAbortedError)
        return False

    def _hinted(self, hints: Hints) -> dict[str, int]:
        # A transaction that aborts could not be given its setting back.
        if hints.group_slots <= FEW_SLOTS or self.in_transaction():
            return {}
        room = settings.memory_per_thread(self._cursor) // SLOT_BYTES
        return {
            "perfect_ht_threshold": max(min(hints.group_slots, MOST_SLOTS, room), 2).bit_length()
            - 1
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
        if "transaction is aborted" in str(error):
            raise TransactionAbortedError(ABORTED) from error
        # What follows the cause is an excerpt of our SQL, or advice on DuckDB's own options.
        cause = re.split(r"\n\s*\n|\nLINE \d|\nPossible ", str(error))[0]
        raise DatabaseError(" ".join(cause.split())[:LONGEST_MESSAGE], sql) from error
