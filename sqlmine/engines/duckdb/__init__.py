"""DuckDB: the embedded default, and the place where results are derived for every engine."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import duckdb
import pyarrow as pa

from sqlmine.engines import limits, names
from sqlmine.engines.base import Capabilities, Engine, ItemTypes
from sqlmine.engines.cancelling import NEVER, CancellableThread
from sqlmine.engines.column_fit import ColumnFit
from sqlmine.engines.duckdb import instance, settings, writing
from sqlmine.engines.duckdb.reads import Reads, of_relation
from sqlmine.engines.inputs import Inputs
from sqlmine.engines.names import Catalog, Name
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
# Arrow's own allocator reserves a gigabyte of addresses, which count against such a cap.
CAPPED = " The process has a ulimit: raise it, or start it with ARROW_DEFAULT_MEMORY_POOL=system."
LONGEST_MESSAGE = 600
DBT = "dbt.adapters.duckdb."


class DuckDB(Engine):
    dialect = "duckdb"
    can = Capabilities(
        run_on_client=True,
        run_cheap_statements=True,
        publish_queries=True,
        read_in_place=True,
        keep_row_order=True,
    )

    def __init__(self, con: object, resources: Resources) -> None:
        super().__init__(con, resources)
        while type(con).__module__.startswith(DBT):  # a model's session wraps a connection
            con = vars(con).get("_cursor")
        self._has_timeout = resources.timeout is not None
        self._path: Path | None = None
        self._is_throwaway = con is None or con == ":memory:"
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
            elif self._is_throwaway:
                own = stack.enter_context(closing(instance.Instance(resources)))
                self.connection = own.connection
            elif isinstance(con, str | os.PathLike):
                self._path = Path(con).expanduser().absolute()
                self.connection = stack.enter_context(instance.on_file(self._path, resources))
            else:
                raise UsageError(
                    f"con= cannot be a {type(con).__name__}. Pass a DuckDB connection or path, "
                    "a psycopg connection or postgresql:// URL, or a Spark session or sc:// URL. "
                    "With pull=True, any DB-API, ADBC or SQLAlchemy connection will do."
                )
            with self._using(None):
                # A second cursor can restore the settings even if the caller's transaction aborts.
                self._cursor = stack.enter_context(self.connection.cursor())
                stack.enter_context(settings.of_database(self._cursor, wanted))
                quiet = {"enable_progress_bar": False}
                stack.enter_context(settings.of_connection(self.connection, quiet))
                files = self._cursor.execute(self.render("engines/duckdb/engine:files")).fetchall()
            self.inputs = Inputs.of_files(*(file for (file,) in files))
            self._thread = CancellableThread(self._interrupt)
            stack.callback(self._thread.close)
            self._cleanup = stack.pop_all()

    @contextmanager
    def tracking_inputs(self, select: str) -> Iterator[None]:
        self.inputs += self._cancellable(select, lambda: self._reads().of_query(select))
        yield

    @staticmethod
    def inputs_of(frame: Any) -> Inputs:
        return of_relation(frame) if isinstance(frame, duckdb.DuckDBPyRelation) else Inputs()

    def changed_with(self, name: Name) -> Inputs:
        # Not its file, which holds other tables too.
        return Inputs(self._cancellable(None, lambda: self._reads().of_table(name)).tables)

    def in_transaction(self) -> bool:
        ask = self.render("engines/duckdb/engine:transaction")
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
        ask = partial(self.render, "engines/duckdb/engine:check_filter", source=source, where=where)
        try:
            self.columns(ask(trying=True))
        except DatabaseError:  # TRY takes no subquery
            return

        def outside() -> None:
            with suppress(duckdb.ProgrammingError):  # it needs what only the transaction sees
                self._cursor.execute(ask(trying=False)).fetchall()

        if self._run(ask(trying=True))[0][0]:
            self._cancellable(ask(trying=False), outside)

    def keep_unchanged(self, table: str) -> bool:
        with ExitStack() as stack:
            stack.enter_context(instance.reading(self._path))
            ask = self.render("engines/duckdb/engine:read_only_tables")
            if frozen := any(self.quote(*name) == table for name in self._run(ask)):
                self._cleanup.push(stack.pop_all())
        return frozen

    def columns(self, select: str) -> dict[str, str]:
        if self._borrowed:
            with self._using(select):  # a syntax error would abort the caller's transaction
                self._cursor.extract_statements(select)
        # Unlike `execute`, `sql` can fail to bind and leave the caller's transaction alive.
        rows = self._cancellable(
            select, lambda: self.connection.sql(f"DESCRIBE {select}").fetchall()
        )
        return {name: kind for name, kind, *_ in rows}

    def create(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        made = self._run(f"CREATE TEMP TABLE {name} AS {select}", hints=hints)
        # There is no count if it has a PIVOT.
        return int((made or self._run(f"SELECT count(*) FROM {name}"))[0][0])

    def append(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        return int(self._run(f"INSERT INTO {name} {select}", hints=hints)[0][0])

    def thin(self, name: str, condition: str, columns: Mapping[str, str]) -> int:
        gone = self._run(f"DELETE FROM {name} AS source WHERE if(({condition}\n), false, true)")
        unwanted = set(map(self.quote, self.columns(f"FROM {name}"))) - set(columns.values())
        changes = [f"DROP {old}" for old in unwanted]
        # In two steps, since one column's new name may be another's old one.
        changes += [f"RENAME {old} TO sqlmine_{new}" for new, old in columns.items()]
        changes += [f"RENAME sqlmine_{new} TO {new}" for new in columns]
        self._run("; ".join(f"ALTER TABLE {name} {change}" for change in changes))
        return int(gone[0][0])

    def upload(self, name: str, rows: pa.Table) -> None:
        with self.registered(f"{name}_in", rows):
            self.create(name, f"FROM {name}_in")

    def fetch(self, select: str, hints: Hints = NO_HINTS) -> pa.Table:
        return self._cancellable(
            select, lambda: self.connection.sql(select).to_arrow_table(), hints=hints
        )

    def drop(self, name: str) -> None:
        statement = f"DROP TABLE IF EXISTS temp.main.{name}"
        with self._using(statement), _unless_unusable():
            self._thread.run(lambda: self.connection.execute(statement).fetchall(), NEVER)

    @contextmanager
    def registered(self, name: str, rows: object) -> Iterator[None]:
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

    def _staged(
        self, name: Name, rows: pa.Table | str, types: ItemTypes
    ) -> AbstractContextManager[str]:
        return writing.staged(self, rows, types)

    def _write(self, name: Name, staged: str, mode: WriteMode, fit: ColumnFit | None) -> int:
        return writing.TableWriter(self, self._run, self._atomic).write(name, staged, mode, fit)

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
        if self._is_throwaway:
            raise UsageError(f"There is no database to hold {table!r}. Name one with con=.")
        if self._path:
            instance.make_writable(self._path, self.deadline)
        name, exists = names.output(table, mode, *self._catalog())
        ask = self.render("engines/duckdb/engine:obstacles")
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
        return Reads(lambda sql: self.connection.sql(sql).fetchall(), self._is_throwaway)

    def _catalog(self) -> tuple[Catalog, Catalog]:
        tables: dict[Name, Name] = {}
        schemas: dict[Name, Name] = {}
        listing = self._run(self.render("engines/duckdb/catalog"))
        for database, schema, members, is_current, is_searched in listing:
            prefixes: list[Name] = [(database, schema)]
            prefixes += [(schema,)] * is_current + [(database,)] * (schema == "main")
            for prefix in prefixes + [()] * is_searched:
                if database != "temp" or prefix[:1] == ("temp",):
                    schemas.setdefault(prefix, (database, schema))
                for member in members or ():
                    tables.setdefault((*prefix, member), (database, schema, member))
        return tables, schemas

    def _run(self, sql: str, *parameters: object, hints: Hints = NO_HINTS) -> list[tuple[Any, ...]]:
        return self._cancellable(
            sql, lambda: self.connection.execute(sql, parameters).fetchall(), hints=hints
        )

    @contextmanager
    def _using(self, sql: str | None) -> Iterator[None]:
        """Around each use of the connection."""
        with instance.reading(self._path), _translated(sql):
            yield

    def _cancellable(self, sql: str | None, work: Callable[[], T], *, hints: Hints = NO_HINTS) -> T:
        may_abort = self._borrowed and self._has_timeout and self.in_transaction()
        try:
            with self._using(sql), settings.of_connection(self.connection, self._hinted(hints)):
                return self._thread.run(work, self.deadline, GRACE_SECONDS if may_abort else 0)
        except (DatabaseError, LimitError) as error:
            if self._is_aborted():
                raise TransactionAbortedError(f"{str(error).rstrip('.')}. {ABORTED}") from error
            raise
        except KeyboardInterrupt as interrupt:
            if self._is_aborted():
                interrupt.add_note(ABORTED)
            raise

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
        slots = max(min(hints.group_slots, MOST_SLOTS, room), 2)
        return {"perfect_ht_threshold": slots.bit_length() - 1}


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
        cap = CAPPED if limits.memory_under_cap() else ""
        raise LimitError(
            "DuckDB ran out of memory. Raise memory_limit=, lower threads=, "
            f"or ask for less with a higher min_support= or a max_length=.{cap}"
        ) from error
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # Ctrl-C, in a call too short for a thread of its own
            raise KeyboardInterrupt from error
        raise
    except duckdb.Error as error:
        if "transaction is aborted" in str(error):
            raise TransactionAbortedError(ABORTED) from error
        # What follows the cause is an excerpt of our SQL, or advice on DuckDB's own options.
        cause = re.split(r"\n\s*\n|\nLINE \d|\nPossible ", str(error))[0]
        raise DatabaseError(" ".join(cause.split())[:LONGEST_MESSAGE], sql) from error
