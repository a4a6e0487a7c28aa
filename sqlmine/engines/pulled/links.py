"""The three kinds of connection behind one face. SQLAlchemy spells names and types for each."""

import socket
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import sqlalchemy as sa
from sqlalchemy.schema import CreateColumn, CreateTable

from sqlmine.engines.cancelling import NEVER, CancellableThread
from sqlmine.engines.names import Name
from sqlmine.engines.pulled import values
from sqlmine.errors import DatabaseError, SqlmineError

Batches = Generator[pa.Table, None, None]

LONGEST_MESSAGE = 600


@dataclass(repr=False)
class Link:
    """A DB-API connection. A user's SQL goes with no parameters, so `%` and `:name` stay text."""

    connection: Any
    dialect: sa.Dialect
    is_own: bool = False  # whether sqlmine opened it
    password: str | None = None

    @property
    def driver(self) -> Any:
        return self.connection

    @property
    def has_arrays(self) -> bool:
        return hasattr(self.dialect.type_compiler_instance, "visit_ARRAY")

    @property
    def autocommits(self) -> bool:
        with suppress(NotImplementedError, AttributeError):
            return self.dialect.detect_autocommit_setting(self.driver)
        return False

    @property
    def survives_errors(self) -> bool:
        """Whether a failed statement can be undone without the caller's other work."""
        return True

    def may_exist(self, name: Name) -> bool:
        """False if it is known that there is no such table to write to."""
        return True

    def in_transaction(self) -> bool | None:
        """Whether the caller has begun one, or None where the driver does not say."""
        return False if self.is_own else None

    def quote(self, name: str) -> str:
        """A name in lower case stays bare, for a database that folds names to upper case."""
        return self._plain(self.dialect.identifier_preparer.quote(name))

    def normal(self, name: str) -> str:
        """A column's name in lower case, if it is in upper case only by such folding."""
        return self.dialect.normalize_name(name) if self.dialect.requires_name_normalize else name

    def run(self, sql: str, rows: Sequence[Any] | None = None) -> None:
        with self.translated(sql), closing(self.connection.cursor()) as cursor:
            cursor.execute(sql) if rows is None else cursor.executemany(sql, rows)

    def batches(self, sql: str, size: int) -> Batches:
        """At least one, so that there are columns even if there is no row."""
        with self.translated(sql), self._cursor(sql) as (cursor, columns):
            while True:
                yield values.from_rows(rows := cursor.fetchmany(size), columns)
                if not rows:
                    return

    def cancel(self) -> None:
        """Stop the running statement from another thread, if the driver can."""
        if stop := getattr(self.driver, "interrupt", None) or getattr(self.driver, "cancel", None):
            stop()
        elif self.is_own:  # PyMySQL cannot, but its statement fails with its socket
            self.driver._sock.shutdown(socket.SHUT_RDWR)

    def definition(self, column: pa.Field) -> str:
        return self._compiled(CreateColumn(sa.Column(column.name, values.sql_type(column.type))))

    def create(self, name: Name, schema: pa.Schema) -> None:
        self.run(self._compiled(CreateTable(_table(name, schema))))

    def insert(self, name: Name, rows: pa.Table, size: int) -> None:
        table = _table(name, rows.schema)
        insert = table.insert().compile(dialect=self.dialect)
        adapters = [c.type.dialect_impl(self.dialect).bind_processor(self.dialect) for c in table.c]
        for batch in rows.to_batches(size):
            columns = [
                map(adapt, column.to_pylist()) if adapt else column.to_pylist()
                for adapt, column in zip(adapters, batch.columns, strict=True)
            ]
            cells: list[Any] = list(zip(*columns, strict=True))
            if not self.dialect.positional:
                cells = [dict(zip(table.c.keys(), row, strict=True)) for row in cells]
            if cells:
                self.run(str(insert), cells)

    @contextmanager
    def translated(self, sql: str | None) -> Iterator[None]:
        """Drivers share no class of error. Theirs are not chained, as they may hold secrets."""
        try:
            yield
        except SqlmineError:
            raise
        except Exception as error:
            message = f"The database failed: {cause_of(error, self.password)}."
            raise DatabaseError(message, sql) from None

    @contextmanager
    def _cursor(self, sql: str) -> Iterator[tuple[Any, list[str]]]:
        cursor = self.connection.cursor()
        try:
            cursor.execute(sql)
            yield cursor, [column[0] for column in cursor.description]
        finally:
            with suppress(Exception):  # on a lost connection, the first error is the one to tell
                cursor.close()

    def _compiled(self, statement: sa.ClauseElement) -> str:
        return self._plain(str(statement.compile(dialect=self.dialect)))

    def _plain(self, sql: str) -> str:
        """SQLAlchemy doubles a percent sign, which only a statement with parameters needs."""
        return sql.replace("%%", "%") if "format" in self.dialect.paramstyle else sql


class AlchemyLink(Link):
    """A SQLAlchemy connection, which knows how to make each driver stream."""

    @property
    def driver(self) -> Any:
        return self.connection.connection.dbapi_connection

    def in_transaction(self) -> bool:
        return bool(self.connection.in_transaction())

    def run(self, sql: str, rows: Sequence[Any] | None = None) -> None:
        with self.translated(sql):
            self.connection.exec_driver_sql(sql, rows, {"no_parameters": rows is None})

    @contextmanager
    def _cursor(self, sql: str) -> Iterator[tuple[Any, list[str]]]:
        # PostgreSQL's streaming cursors need a transaction.
        options = {"no_parameters": True, "stream_results": not self.autocommits}
        with self.connection.exec_driver_sql(sql, None, options) as result:
            try:
                yield result, list(result.keys())
            except (KeyboardInterrupt, GeneratorExit):
                # Closing the cursor could first fetch all the remaining rows.
                if self.is_own and self.dialect.supports_server_side_cursors:
                    self.connection.invalidate()
                raise


class AdbcLink(Link):
    """An ADBC connection, whose rows come and go as Arrow batches."""

    _running: Any = None

    @property
    def autocommits(self) -> bool:
        return not self.connection._commit_supported  # ADBC's drivers need not report the option

    @property
    def survives_errors(self) -> bool:
        """PostgreSQL's driver refuses to roll back to a savepoint."""
        return self.is_own or self.autocommits or self.dialect.name != "postgresql"

    def may_exist(self, name: Name) -> bool:
        if self.survives_errors:  # so that trying it is the surer way
            return True
        with self.translated(None):
            schema = _schema_of(name) or self.connection.adbc_current_db_schema
            asked = {"db_schema_filter": schema, "table_name_filter": name[-1]}
            catalogs = self.connection.adbc_get_objects(depth="tables", **asked).read_all()
        return any(
            (listed["db_schema_name"], table["table_name"]) == (schema, name[-1])
            for schemas in catalogs["catalog_db_schemas"].to_pylist()
            for listed in schemas or ()
            for table in listed["db_schema_tables"] or ()
        )

    def batches(self, sql: str, size: int) -> Batches:
        with (
            self.translated(sql),
            self.connection.cursor() as self._running,
            # On the main thread, ADBC would turn Ctrl-C into an error of the database's.
            closing(CancellableThread(self.cancel)) as thread,
        ):
            reader = thread.run(lambda: self._running.execute(sql).fetch_record_batch(), NEVER)
            while True:
                rows = thread.run(lambda: _at_least(size, reader), NEVER)
                yield values.from_adbc(rows)
                if len(rows) < size:
                    return

    def cancel(self) -> None:
        with suppress(Exception):  # not every driver can
            self._running.adbc_cancel()

    def create(self, name: Name, schema: pa.Schema) -> None:
        self._ingest(name, schema.empty_table(), "create")

    def insert(self, name: Name, rows: pa.Table, size: int) -> None:
        self._ingest(name, rows, "append")

    def _ingest(self, name: Name, rows: pa.Table, mode: str) -> None:
        with self.translated(None), self.connection.cursor() as cursor:
            cursor.adbc_ingest(name[-1], rows, mode, db_schema_name=_schema_of(name))


def cause_of(error: Exception, password: str | None) -> str:
    """A driver's own words, on one line."""
    text = str(getattr(error, "orig", None) or error) or type(error).__name__
    text = text.replace(password, "***") if password else text
    return " ".join(text.split())[:LONGEST_MESSAGE].rstrip(".")


def _at_least(size: int, reader: pa.RecordBatchReader) -> pa.Table:
    """So many rows, or else all that are left. A driver's own batches may be tiny."""
    batches = []
    while size > 0 and (batch := next(reader, None)) is not None:
        batches.append(batch)
        size -= len(batch)
    return pa.Table.from_batches(batches, reader.schema)


def _schema_of(name: Name) -> str | None:
    return name[0] if len(name) > 1 else None


def _table(name: Name, schema: pa.Schema) -> sa.Table:
    columns = (
        sa.Column(column.name, values.sql_type(column.type), key=f"c{n}")
        for n, column in enumerate(schema)
    )
    return sa.Table(name[-1], sa.MetaData(), *columns, schema=_schema_of(name))
