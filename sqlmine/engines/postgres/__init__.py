"""PostgreSQL, through psycopg. It needs no extension, function or superuser."""

import json
import secrets
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from typing import Any, TypeVar

import psycopg
import pyarrow as pa
from psycopg.pq import ExecStatus, TransactionStatus
from psycopg.rows import tuple_row
from psycopg.types.json import set_json_loads

from sqlmine.engines import limits, names
from sqlmine.engines.base import Capabilities, Engine, ItemTypes
from sqlmine.engines.cancelling import NEVER, CancellableThread, Deadline
from sqlmine.engines.column_fit import ColumnFit
from sqlmine.engines.inputs import ANY_TABLE, Inputs
from sqlmine.engines.names import Catalog, Name
from sqlmine.engines.postgres import copy, parallel, streaming
from sqlmine.engines.postgres.connection import cancel, in_utf8, opened, translated
from sqlmine.engines.postgres.rights import Rights
from sqlmine.engines.templates import render
from sqlmine.errors import DatabaseError, OutputError
from sqlmine.model import NO_HINTS, Hints, Resources, WriteMode
from sqlmine.tuning import ON_POSTGRES

T = TypeVar("T")
Cursor = psycopg.Cursor[tuple[Any, ...]]
Settings = Mapping[str, str] | None  # for one statement, beside the usual ones
Staged = tuple[pa.Table, dict[str, str]]  # rows, still on the client, and their SQL types

LONGEST_NAME = 63  # bytes; PostgreSQL silently cuts what is longer
MARK = "sqlmine scratch of run"
OR_PULL = "Or give pull=True to count on the client, which needs SELECT alone."
TEMPORARY = "pg_temp"
LOCK_CLASS = 0x73716C6D  # "sqlm"
SPELLING = {"datestyle": "ISO", "extra_float_digits": "1"}
SETTINGS = {
    "work_mem": str(128 * 1024),  # kilobytes
    "jit": "off",  # compiling long bit expressions costs more than it saves
    "enable_nestloop": "off",  # the planner takes the rows of `unnest` for a handful
    "enable_mergejoin": "off",  # and would sort them all to join on a computed key
    "default_statistics_target": "20",
    **SPELLING,
}


class Postgres(Engine):
    dialect = "postgres"
    can = Capabilities(run_cheap_statements=True, leave_scratch=True)
    tuning = ON_POSTGRES

    def __init__(self, con: object, resources: Resources) -> None:
        super().__init__(con, resources)
        self._settings = dict(SPELLING if resources.pull else SETTINGS)
        self._block_bytes = resources.tuning.pulled_bytes
        if resources.memory_limit and not resources.pull:
            # A plan has several sorts and hashes, each allowed work_mem.
            kilobytes = limits.to_bytes(resources.memory_limit) // 4096
            self._settings["work_mem"] = str(min(max(kilobytes, parallel.LEAST_MEMORY), 2**20))
        if resources.threads and not resources.pull:
            self._settings["max_parallel_workers_per_gather"] = str(min(resources.threads, 64) - 1)
        self.connection = self._cleanup.enter_context(opened(con, resources.pull))
        self._thread = CancellableThread(partial(cancel, self.connection))
        self._cleanup.callback(self._thread.close)
        self._wanted_schema = resources.scratch
        self._schema: str | None = None  # once scratch has gone there
        self._parallel_rows, self._is_large = resources.tuning.parallel_rows, False
        self._run_id = secrets.randbits(31)
        self._is_tracking = False
        self._scratch: dict[str, str] = {}

    @property
    def shares(self) -> int:
        if not (self._is_large and self._schema):
            return 1
        return min(self._scratch_rights[1].workers + 1, parallel.MOST_SHARES)

    @contextmanager
    def tracking_inputs(self, select: str) -> Iterator[None]:
        """Observe the statements themselves: no plan shows what a function reads."""
        outer, self._is_tracking = self._is_tracking, True
        try:
            with suppress(DatabaseError):  # if the SQL is wrong, reading the source will say so
                plan = self._plan(select)
                self._is_large |= plan["Plan Rows"] >= self._parallel_rows
                if '"Function Name": "dblink' in json.dumps(plan):  # it reads in another session
                    self.inputs += Inputs.suspecting(ANY_TABLE)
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
        return self._store(name, f"AS {select}", None, hints)

    def append(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        def work(cursor: Cursor) -> int:
            rows = cursor.execute(f"INSERT INTO {name} {select}").rowcount
            cursor.execute(f"ANALYZE {name}")
            return rows

        return self._transact(select, work)

    def upload(self, name: str, rows: pa.Table) -> None:
        self._store(name, self._definition(copy.sql_types(rows, {})), rows, NO_HINTS)

    def fetch(self, select: str, hints: Hints = NO_HINTS) -> pa.Table:
        blocks: list[pa.Table] = []
        self._receive(select, sys.maxsize, blocks.append, hints)
        return blocks[0]

    def stream(self, select: str, take: Callable[[pa.Table], object]) -> None:
        self._receive(select, self._block_bytes, take, NO_HINTS)

    def _receive(
        self, select: str, block_bytes: int, take: Callable[[pa.Table], object], hints: Hints
    ) -> None:
        def work(cursor: Cursor) -> None:
            types = _describe(cursor, select)
            listed = ", ".join(copy.outgoing(self.quote(name), types[name]) for name in types)
            query = f"SELECT {listed} FROM ({select}\n) AS fetched"
            streaming.receive(cursor, query, block_bytes, lambda b: take(copy.decode(b, types)))

        self._transact(select, self._tracked(work), settings=self._parallel(hints))

    def drop(self, name: str) -> None:
        if name in self._scratch:
            self._clean_up(f"DROP TABLE IF EXISTS {self._scratch[name]}")
            del self._scratch[name]

    def leftovers(self, older_than: float, remove: bool) -> list[str]:
        """They are looked for in the scratch schema, or else in any."""
        found = self._dead_scratch(self._named_schema())
        if remove:
            self._drop_all(found)
        return list(map(names.show, found))

    @cached_property
    def _scratch_rights(self) -> tuple[str | None, Rights]:
        """The schema that the caller named, and the role's rights there."""
        schema = self._named_schema()
        return schema, self._rights(schema, None)

    def _scratch_schema(self) -> str | None:
        """Where the next table goes. `None` is temporary tables, which no worker can read."""
        schema, rights = self._scratch_rights
        if self._wanted_schema is None and self._is_large and rights.workers:
            schema = rights.writable_schema
        if self._schema is None:
            if obstacle := rights.against_scratch(schema):
                raise DatabaseError(f"Cannot make scratch tables: {obstacle} {OR_PULL}")
            if schema is not None:
                self._move_to(schema, rights.search_path)
        return self._schema

    def _move_to(self, schema: str, search_path: str) -> None:
        self._settings["search_path"] = ", ".join(filter(None, [search_path, self.quote(schema)]))
        # The lock dies with the session, which tells a dead run's scratch from a live one's.
        key = f"{LOCK_CLASS}, {self._run_id}"
        self._cleanup.callback(self._clean_up, f"SELECT pg_advisory_unlock({key})")
        self._rows(f"SELECT pg_advisory_lock({key})")
        self._schema = schema
        # In a caller's transaction, the locks of a DROP would hold up other runs.
        if self.connection.info.transaction_status == TransactionStatus.IDLE:
            with suppress(DatabaseError):  # what is in use stays for `leftovers`
                self._drop_all(self._dead_scratch(schema), {"lock_timeout": "100ms"})

    def _dead_scratch(self, schema: str | None) -> list[Name]:
        ask = self.render("engines/postgres/leftovers", mark=MARK, lock_class=LOCK_CLASS)
        return [name for name in self._rows(ask) if schema in (None, name[0])]

    def _drop_all(self, tables: list[Name], settings: Settings = None) -> None:
        if tables:
            statement = f"DROP TABLE IF EXISTS {', '.join(self.quote(*name) for name in tables)}"
            self._transact(statement, lambda cursor: cursor.execute(statement), settings=settings)

    def _named_schema(self) -> str | None:
        if self._wanted_schema is None or self._wanted_schema == TEMPORARY:
            return None
        return names.scratch_schema(self._wanted_schema, self._catalog()[1])[0]

    def _store(self, name: str, definition: str, rows: pa.Table | None, hints: Hints) -> int:
        schema = self._scratch_schema()
        table = self._scratch[name] = f"{self.quote(schema or TEMPORARY)}.{name}"
        statement = f"CREATE {'UNLOGGED' if schema else 'TEMP'} TABLE {table} {definition}"

        def work(cursor: Cursor) -> int:
            count = cursor.execute(statement).rowcount
            if rows is not None:
                self._load(cursor, table, rows)
            if schema:
                self._claim(cursor, table)
            cursor.execute(f"ANALYZE {table}")
            return count

        count = self._transact(statement, self._tracked(work), settings=self._parallel(hints))
        self._is_large |= count >= self._parallel_rows
        return count

    def _claim(self, cursor: Cursor, table: str) -> None:
        """Mark a new table as this run's, and take back what default privileges have granted."""
        cursor.execute(f"COMMENT ON TABLE {table} IS '{MARK} {self._run_id}'")
        cursor.execute(f"ALTER TABLE {table} SET (autovacuum_enabled = false)")
        ask = self.render("engines/postgres/engine:grantees")
        for (role,) in cursor.execute(ask, [table]).fetchall():
            cursor.execute(f"REVOKE ALL ON {table} FROM {role}")

    def _parallel(self, hints: Hints) -> Settings:
        """The source is read as the server would read it: `_tracked` sees nothing of a worker."""
        if self.shares == 1 or self._is_tracking:
            return None
        return parallel.settings(self._settings, hints)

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

    def _plan(self, select: str) -> dict[str, Any]:
        explain = f"EXPLAIN (FORMAT json) {select}"  # in binary, it must be one statement

        def work(cursor: Cursor) -> dict[str, Any]:
            set_json_loads(json.loads, cursor)  # a caller's connection may have its own
            ((explained,),) = cursor.execute(explain, binary=True)
            return dict(explained[0]["Plan"])

        return self._transact(select, work)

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
        self,
        sql: str | None,
        work: Callable[[Cursor], T],
        deadline: Deadline | None = None,
        settings: Settings = None,
    ) -> T:
        """Do the work in a transaction of its own, or under a savepoint of the caller's.

        Our settings hold only within it, and a failure leaves the caller's transaction usable.
        """
        configure = self.render("engines/postgres/engine:configure")
        wanted = {**self._settings, **(settings or {})}
        keys, values = list(wanted), list(wanted.values())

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
