"""PostgreSQL, through psycopg. It needs no extension, function or superuser."""

import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any, TypeVar

import psycopg
import pyarrow as pa
from psycopg.pq import ExecStatus, TransactionStatus
from psycopg.rows import tuple_row

from sqlmine.engines import limits, names
from sqlmine.engines.base import Capabilities, Engine, ItemTypes
from sqlmine.engines.cancelling import NEVER, CancellableThread, Deadline
from sqlmine.engines.column_fit import ColumnFit
from sqlmine.engines.inputs import ANY_TABLE, Inputs
from sqlmine.engines.names import Catalog, Name
from sqlmine.engines.postgres import copy, streaming
from sqlmine.engines.postgres.connection import cancel, in_utf8, opened, translated
from sqlmine.engines.postgres.rights import Rights
from sqlmine.engines.templates import render
from sqlmine.errors import DatabaseError, OutputError
from sqlmine.model import NO_HINTS, Hints, Resources, WriteMode

T = TypeVar("T")
Cursor = psycopg.Cursor[tuple[Any, ...]]
Staged = tuple[pa.Table, dict[str, str]]  # rows, still on the client, and their SQL types

LONGEST_NAME = 63  # bytes; PostgreSQL silently cuts what is longer
MARK = "sqlmine scratch of run"
OR_PULL = "Or give pull=True to count on the client, which needs SELECT alone."
LOCK_CLASS = 0x73716C6D  # "sqlm"
SPELLING = {"datestyle": "ISO", "extra_float_digits": "1"}
SETTINGS = {
    "work_mem": "128MB",
    "jit": "off",  # compiling long bit expressions costs more than it saves
    "enable_nestloop": "off",  # the planner takes the rows of `unnest` for a handful
    "enable_mergejoin": "off",  # and would sort them all to join on a computed key
    "default_statistics_target": "20",
    **SPELLING,
}


class Postgres(Engine):
    dialect = "postgres"
    can = Capabilities(run_cheap_statements=True, leave_scratch=True)

    def __init__(self, con: object, resources: Resources) -> None:
        super().__init__(con, resources)
        self._settings = dict(SPELLING if resources.pull else SETTINGS)
        self._block_bytes = resources.tuning.pulled_bytes
        if (
            resources.memory_limit and not resources.pull
        ):  # a plan has several sorts and hashes, each allowed work_mem
            kilobytes = limits.to_bytes(resources.memory_limit) // 4096
            self._settings["work_mem"] = f"{min(max(kilobytes, 64), 2**20)}kB"
        if resources.threads and not resources.pull:
            self._settings["max_parallel_workers_per_gather"] = str(min(resources.threads, 64) - 1)
        self.connection = self._cleanup.enter_context(opened(con, resources.pull))
        self._thread = CancellableThread(partial(cancel, self.connection))
        self._cleanup.callback(self._thread.close)
        self._wanted_schema = resources.scratch
        self._run_id = secrets.randbits(31)
        self._is_tracking = False
        self._scratch: dict[str, str] = {}

    @contextmanager
    def tracking_inputs(self, select: str) -> Iterator[None]:
        """Observe the statements themselves: no plan shows what a function reads."""
        outer, self._is_tracking = self._is_tracking, True
        try:
            yield
        finally:
            self._is_tracking = outer

    def changed_with(self, name: Name) -> Inputs:
        family = self._rows(self.render("engines/postgres/family"), self.quote(*name))
        return Inputs(frozenset(family))

    def may_alter(self, name: Name) -> bool:
        return bool(self._rights(*name).is_owner)

    def columns(self, select: str) -> dict[str, str]:
        return self._transact(select, lambda cursor: _describe(cursor, select))

    def create(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        return self._store(name, f"AS {select}", None)

    def append(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        def work(cursor: Cursor) -> int:
            rows = cursor.execute(f"INSERT INTO {name} {select}").rowcount
            cursor.execute(f"ANALYZE {name}")
            return rows

        return self._transact(select, work)

    def upload(self, name: str, rows: pa.Table) -> None:
        self._store(name, self._definition(copy.sql_types(rows, {})), rows)

    def fetch(self, select: str, hints: Hints = NO_HINTS) -> pa.Table:
        blocks: list[pa.Table] = []
        self._receive(select, sys.maxsize, blocks.append)
        return blocks[0]

    def stream(self, select: str, take: Callable[[pa.Table], object]) -> None:
        self._receive(select, self._block_bytes, take)

    def _receive(self, select: str, block_bytes: int, take: Callable[[pa.Table], object]) -> None:
        def work(cursor: Cursor) -> None:
            types = _describe(cursor, select)
            listed = ", ".join(copy.outgoing(self.quote(name), types[name]) for name in types)
            query = f"SELECT {listed} FROM ({select}\n) AS fetched"
            streaming.receive(cursor, query, block_bytes, lambda b: take(copy.decode(b, types)))

        self._transact(select, self._tracked(work))

    def drop(self, name: str) -> None:
        if name in self._scratch:
            self._clean_up(f"DROP TABLE IF EXISTS {self._scratch[name]}")
            del self._scratch[name]

    def leftovers(self, older_than: float, remove: bool) -> list[str]:
        """They are looked for in the scratch schema, or else in any."""
        ask = self.render("engines/postgres/leftovers", mark=MARK, lock_class=LOCK_CLASS)
        schema = self._named_schema()
        found = [name for name in self._rows(ask) if schema in (None, name[0])]
        if remove and found:
            statement = f"DROP TABLE IF EXISTS {', '.join(self.quote(*name) for name in found)}"
            self._transact(statement, lambda cursor: cursor.execute(statement))
        return list(map(names.show, found))

    @cached_property
    def _scratch_schema(self) -> str | None:
        """Where scratch goes, once the role is known to be allowed. `None` is temporary tables."""
        schema = self._named_schema()
        rights = self._rights(schema, None)
        if obstacle := rights.against_scratch(schema):
            raise DatabaseError(f"Cannot make scratch tables: {obstacle} {OR_PULL}")
        if schema is not None:
            path = [rights.search_path, self.quote(schema)]
            self._settings["search_path"] = ", ".join(filter(None, path))
            # The lock dies with the session, which tells a dead run's scratch from a live one's.
            key = f"{LOCK_CLASS}, {self._run_id}"
            self._cleanup.callback(self._clean_up, f"SELECT pg_advisory_unlock({key})")
            self._rows(f"SELECT pg_advisory_lock({key})")
        return schema

    def _named_schema(self) -> str | None:
        if self._wanted_schema is None:
            return None
        return names.scratch_schema(self._wanted_schema, self._catalog()[1])[0]

    def _store(self, name: str, definition: str, rows: pa.Table | None) -> int:
        schema = self._scratch_schema
        table = self._scratch[name] = f"{self.quote(schema or 'pg_temp')}.{name}"
        statement = f"CREATE {'UNLOGGED' if schema else 'TEMP'} TABLE {table} {definition}"

        def work(cursor: Cursor) -> int:
            count = cursor.execute(statement).rowcount
            if rows is not None:
                self._load(cursor, table, rows)
            if schema:
                cursor.execute(f"COMMENT ON TABLE {table} IS '{MARK} {self._run_id}'")
            cursor.execute(f"ANALYZE {table}")
            return count

        return self._transact(statement, self._tracked(work))

    def _definition(self, types: dict[str, str]) -> str:
        return f"({', '.join(f'{self.quote(name)} {kind}' for name, kind in types.items())})"

    @contextmanager
    def _staged(self, name: Name, rows: pa.Table, types: ItemTypes) -> Iterator[Staged]:
        yield rows, copy.sql_types(rows, types)  # a role may write a table and have no scratch

    def _fit(self, name: Name, staged: Staged) -> ColumnFit:
        rows, result = staged

        def changes(column: str, stored: str) -> bool:
            asked = {"column": "value", "own": result[column], "stored": stored, "cast": "CAST"}
            given = "(SELECT unnest(CAST($1 AS TEXT[])) AS value)"
            sql = self.render("engines/changed", **asked, rows=given)
            values = copy.as_text(rows[column].combine_chunks()).unique().to_pylist()
            return bool(self._transact(sql, lambda cursor: _with_arrays(cursor, sql, [values])))

        return ColumnFit(result, self.columns(f"SELECT * FROM {self.quote(*name)}"), changes)

    def _write(self, name: Name, staged: Staged, mode: WriteMode, fit: ColumnFit | None) -> None:
        target, (rows, types) = self.quote(*name), staged
        statements = [f"CREATE TABLE {target} {self._definition(types)}"]
        if fit:
            statements = self._emptying(target, fit) if mode == "replace" else []
            statements += fit.additions(target, self.quote)
            rows = rows.rename_columns([fit.places.get(column, column) for column in types])
        # COPY is refused where a policy has to judge each row.
        load = self._insert if fit and self._rights(*name).has_row_security else self._load

        def work(cursor: Cursor) -> None:
            for statement in statements:
                cursor.execute(statement)
            load(cursor, target, rows)

        self._transact(None, work)

    def _emptying(self, target: str, fit: ColumnFit) -> list[str]:
        """Statements that leave a table with no rows and with the result's columns."""
        defaults = self._rows(self.render("engines/postgres/engine:defaults"), target)
        changes = [f"DROP {self.quote(name)}" for name in fit.surplus(n for (n,) in defaults)]
        for name in fit.retyped():
            alter = f"ALTER {self.quote(fit.places[name])}"
            changes += [f"{alter} DROP DEFAULT", f"{alter} TYPE {fit.result[name]} USING NULL"]
        changes += [f"ADD {self.quote(name)} {fit.result[name]}" for name in fit.missing]
        return [f"TRUNCATE {target}", *(f"ALTER TABLE {target} {change}" for change in changes)]

    def _insert(self, cursor: Cursor, table: str, rows: pa.Table) -> None:
        listed = ", ".join(map(self.quote, rows.column_names))
        types = _describe(cursor, f"SELECT {listed} FROM {table}").values()
        select = self.render("engines/postgres/engine:unnested", types=types)
        for batch in rows.to_batches(copy.ROWS_PER_WRITE):
            arrays = [copy.as_text(column).to_pylist() for column in batch.columns]
            _with_arrays(cursor, f"INSERT INTO {table} ({listed}) {select}", arrays)

    def _load(self, cursor: Cursor, table: str, rows: pa.Table) -> None:
        listed = ", ".join(map(self.quote, rows.column_names))
        with cursor.copy(f"COPY {table} ({listed}) FROM STDIN {copy.OPTIONS}") as stream:
            for block in copy.encode(rows):
                stream.write(block)

    def _output(self, table: str, mode: WriteMode) -> tuple[Name, bool]:
        # Quotes make a name case-exact here, so "Rules" must not replace rules.
        name, exists = names.output(table, mode, *self._catalog(), fold='"' not in table)
        if len(name[1].encode()) > LONGEST_NAME:
            raise OutputError(f"{name[1]!r} is over {LONGEST_NAME} bytes. Use a shorter name.")
        if obstacle := self._rights(name[0], name[1]).against_output(name, exists, mode):
            raise OutputError(f"Cannot write the table {table!r}: {obstacle}")
        return name, exists

    def _rights(self, schema: str | None, table: str | None) -> Rights:
        (row,) = self._rows(self.render("engines/postgres/rights"), schema, table)
        return Rights(*row)

    def _catalog(self) -> tuple[Catalog, Catalog]:
        tables: dict[Name, Name] = {}
        schemas: dict[Name, Name] = {}
        listing = self._rows(self.render("engines/postgres/catalog"))
        for schema, members, visible, is_default in listing:
            schemas |= dict.fromkeys([(schema,), ()] if is_default else [(schema,)], (schema,))
            tables |= {(schema, member): (schema, member) for member in members or ()}
            tables |= {(member,): (schema, member) for member in visible or ()}
        return tables, schemas

    def _rows(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self._transact(sql, lambda c: c.execute(sql, parameters or None).fetchall())

    def _clean_up(self, statement: str) -> None:
        """On a lost connection or in an aborted transaction, the first error is the one to tell."""
        usable = (TransactionStatus.IDLE, TransactionStatus.INTRANS)
        if self.connection.info.transaction_status in usable:
            try:
                self._transact(statement, lambda cursor: cursor.execute(statement), NEVER)
            except DatabaseError:
                if not self.connection.closed:
                    raise

    def _tracked(self, work: Callable[[Cursor], T]) -> Callable[[Cursor], T]:
        """The same work, which adds to `inputs` each table that it locks, or scans once more."""
        if not self._is_tracking:
            return work
        ask = self.render("engines/postgres/in_use")
        is_callers = self.connection.info.transaction_status == TransactionStatus.INTRANS

        def tracked(cursor: Cursor) -> T:
            earlier = cursor.execute(ask).fetchall() if is_callers else []
            outcome = work(cursor)
            used = set(cursor.execute(ask)) - {row for row in earlier if row[-1] is not None}
            for *name, file, _ in used:
                table = Inputs(frozenset({tuple(name)})) + Inputs.of_files(file)
                self.inputs += table if all(name) else Inputs.suspecting(ANY_TABLE)
            return outcome

        return tracked

    def _transact(
        self, sql: str | None, work: Callable[[Cursor], T], deadline: Deadline | None = None
    ) -> T:
        """Do the work in a transaction of its own, or under a savepoint of the caller's.

        Our settings hold only within it, and a failure leaves the caller's transaction usable.
        """
        configure = self.render("engines/postgres/engine:configure")
        keys, values = list(self._settings), list(self._settings.values())

        def whole() -> T:
            with (
                self.connection.transaction(),
                in_utf8(self.connection),
                Cursor(self.connection, row_factory=tuple_row) as c,
            ):
                before = [row[1] for row in c.execute(configure, (keys, values))]
                outcome = work(c)
                c.execute(configure, (keys, before))
                return outcome

        with translated(self.connection, sql):
            if self.connection.info.transaction_status == TransactionStatus.INERROR:
                raise DatabaseError("The connection's transaction has failed. Roll it back first.")
            return self._thread.run(whole, deadline or self.deadline)


def _with_arrays(cursor: Cursor, sql: str, arrays: list[list[str | None]]) -> int:
    """The rows of a statement with $1, $2 and so on, which lets its names hold a percent sign."""
    with psycopg.RawCursor(cursor.connection) as raw:
        return raw.execute(sql, arrays).rowcount


def _describe(cursor: Cursor, select: str) -> dict[str, str]:
    """Only parses the query, so that `SELECT *` needs no right to columns that are never read."""
    wire, encoding = cursor.connection.pgconn, cursor.connection.info.encoding
    result = wire.prepare(b"", select.encode(encoding))
    if result.status == ExecStatus.COMMAND_OK:
        result = wire.describe_prepared(b"")
    if result.status != ExecStatus.COMMAND_OK:
        raise psycopg.errors.error_from_result(result, encoding)
    fields = range(result.nfields)
    types = cursor.execute(
        render("postgres", "engines/postgres/engine:type_names"),
        ([result.ftype(i) for i in fields], [result.fmod(i) for i in fields]),
    )
    return {
        (result.fname(i) or b"").decode(encoding): kind if '"' in kind else kind.upper()
        for i, (kind,) in enumerate(types)
    }
