"""Spark SQL, on a caller's session or through Spark Connect.

Scratch is Parquet behind a temporary view. That cuts the lineage between statements and, unlike a
checkpoint, keeps Spark's size estimates true.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.types import StructField

from sqlmine.engines import limits, names
from sqlmine.engines.base import Capabilities, Engine
from sqlmine.engines.cancelling import NEVER, Deadline
from sqlmine.engines.column_fit import ColumnFit
from sqlmine.engines.inputs import Inputs
from sqlmine.engines.names import Name
from sqlmine.engines.spark import reads, replacing, scratch
from sqlmine.engines.spark.session import Session, sql_name
from sqlmine.engines.templates import render
from sqlmine.errors import DatabaseError, OutputError
from sqlmine.model import NO_HINTS, Hints, Resources, WriteMode

INLINE_ROWS = 2_000  # a larger upload is stored, or it would travel inside every plan that reads it
# Whatever the session allows its sources, lost scratch must fail and not read as empty.
STRICT = {"ignoreMissingFiles": "false", "ignoreCorruptFiles": "false"}
PARTITIONS, DEFAULT_PARTITIONS = "spark.sql.shuffle.partitions", "200"


class Spark(Engine):
    dialect = "spark"
    can = Capabilities(leave_scratch=True)

    def __init__(self, con: object, resources: Resources) -> None:
        limits.check(resources)
        self.deadline = Deadline(resources.timeout)
        self._resources = resources
        self._session = Session(con, self.deadline)
        self.spark = self._session.spark
        self._cleanup = ExitStack()
        self._cleanup.callback(self._session.close)
        self.inputs = Inputs()
        self._stored: dict[str, str] = {}

    def quote(self, identifier: str) -> str:
        return sql_name((identifier,))

    def resolve(self, table: str) -> str:
        # Asking first spares the listing, which is slow in a large metastore.
        with suppress(DatabaseError):
            return sql_name(self._full_name(sql_name(names.split(table))))
        tables: dict[Name, Name] = {}
        for schema in self._session.schemas():
            tables |= self._session.tables(schema)
        own = {name: name for name in tables if not name[-1].startswith("sqlmine_")}
        return sql_name(names.source(table, own))

    @contextmanager
    def tracking_inputs(self, select: str) -> Iterator[None]:
        try:
            self.inputs += self._session.run(select, lambda: reads.of_query(self.spark, select))
        except DatabaseError:  # if the SQL is wrong, reading the source will say so better
            self.inputs += Inputs(is_partial=True)
        yield

    def output_name(self, table: str) -> Name:
        return self._output(table, "replace")[0]

    def changed_with(self, table: str) -> Inputs:
        name = self._full_name(sql_name(self.output_name(table)))
        return self._session.run(None, lambda: reads.of_table(self.spark, name))

    def columns(self, select: str) -> dict[str, str]:
        query = f"SELECT * FROM ({select}\n) AS described"  # Spark runs a bare command at once
        schema = self._session.run(select, lambda: self.spark.sql(query).schema)
        return {field.name: _type_name(field).upper() for field in schema}

    def create(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        self._store(name, select, lambda: self.spark.sql(select))
        return self._session.run(select, lambda: self.spark.table(name).count())

    def append(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        raise NotImplementedError("A plan for Spark never appends: see `cheap_statements`.")

    def upload(self, name: str, rows: pa.Table) -> None:
        if rows.num_rows > INLINE_ROWS:
            self._store(name, None, lambda: self._frame(rows))
        else:
            self._session.run(None, lambda: self._frame(rows).createTempView(name))

    def fetch(self, select: str, hints: Hints = NO_HINTS) -> pa.Table:
        return self._session.run(select, lambda: self.spark.sql(select).toArrow())

    def drop(self, name: str) -> None:
        self._session.clean_up(lambda: self.spark.catalog.dropTempView(name))
        if name in self._stored:
            self._discard(self._stored.pop(name))

    def check_output(self, table: str, mode: WriteMode) -> bool:
        name, exists = self._output(table, mode)
        if exists and mode == "append":
            return True
        # Spark's catalogues have no common way to ask about rights, so try.
        with self._staging(table, name) as trial:
            self._session.sql(f"CREATE TABLE {sql_name(trial)} (trial INT)")
        return exists

    def check_append(self, table: str, rows: pa.Table, types: dict[str, str]) -> None:
        name = self._output(table, "append")[0]
        with self._staged(table, name, rows, types) as staged:
            self._fit(sql_name(name), staged).check_append(table)

    def publish(self, table: str, rows: pa.Table, mode: WriteMode, types: dict[str, str]) -> None:
        name, exists = self._output(table, mode)
        with self._staged(table, name, rows, types) as staged:
            fit = self._fit(sql_name(name), staged) if exists else None
            if fit is None:
                self._finish(lambda: replacing.rename(self.spark, staged, name))
            elif mode == "append":
                fit.check_append(table)
                self._session.sql(f"INSERT INTO {sql_name(name)} BY NAME {self._cast(staged, fit)}")
            elif fit.is_whole():
                select = self._cast(staged, fit)
                self._finish(lambda: replacing.refill(self.spark, name, self.spark.sql(select)))
            else:
                self._finish(lambda: replacing.remake(self.spark, name, staged))

    def leftovers(self, older_than: float, *, remove: bool) -> list[str]:
        """Scratch that was made more than `older_than` seconds ago."""
        place = self._resources.scratch
        return scratch.leftovers(self._session, place, older_than, remove=remove)

    def close(self) -> None:
        self._cleanup.close()

    @cached_property
    def _scratch_schema(self) -> Name:
        place, folder = self._resources.scratch, self._resources.temp_directory
        schema = self._cleanup.enter_context(scratch.schema(self._session, place, folder))
        self._session.run(None, self._fit_partitions)
        return schema

    def _full_name(self, written: str) -> Name:
        found = self._session.run(None, lambda: self.spark.catalog.getTable(written))
        return (*filter(None, (found.catalog, *(found.namespace or ()))), found.name)

    def _fit_partitions(self) -> None:
        """The default suits a cluster. On one machine, each shuffle would write 200 small files."""
        settings = self.spark.conf
        if self._session.is_local and settings.get(PARTITIONS) == DEFAULT_PARTITIONS:
            self._cleanup.callback(self._session.clean_up, lambda: settings.unset(PARTITIONS))
            settings.set(PARTITIONS, 4 * self.spark.sparkContext.defaultParallelism)

    def _store(self, name: str, sql: str | None, frame: Callable[[], DataFrame]) -> None:
        table = self._stored[name] = sql_name((*self._scratch_schema, scratch.fresh_name()))

        def work() -> None:
            frame().write.options(**STRICT).saveAsTable(table, format="parquet")
            self.spark.table(table).createTempView(name)

        self._session.run(sql, work)

    @contextmanager
    def _staging(self, table: str, name: Name) -> Iterator[Name]:
        """A name beside the output table, gone afterwards. A failure is one to write the output."""
        staged = (*name[:-1], scratch.fresh_name())
        try:
            yield staged
        except DatabaseError as error:
            raise OutputError(f"Cannot write the table {table!r}. {error}") from error
        finally:
            self._discard(sql_name(staged))

    @contextmanager
    def _staged(
        self, table: str, name: Name, rows: pa.Table, types: dict[str, str]
    ) -> Iterator[Name]:
        """The result as a table beside the output table."""
        with self._staging(table, name) as staged:
            write = self._session.run(None, lambda: self._result(rows, types).write)
            self._session.run(None, lambda: write.saveAsTable(sql_name(staged)))
            yield staged

    def _fit(self, target: str, staged: Name) -> ColumnFit:
        result = self.columns(f"SELECT * FROM {sql_name(staged)}")

        def changes(column: str, stored: str) -> bool:
            given = {"rows": sql_name(staged), "column": self.quote(column)}
            types = {"own": result[column], "stored": stored, "cast": "TRY_CAST"}
            checks = [render(self.dialect, "engines/changed", **given, **types)]
            if sized := re.fullmatch(r"(ARRAY<)?(VAR)?CHAR\((\d+)\)>?", stored):
                size = {"is_list": sized[1], "is_padded": not sized[2], "length": sized[3]}
                checks.append(render(self.dialect, "engines/spark/resized", **given, **size))
            return any(map(self._session.sql, checks))

        # A query would show CHAR(n) and VARCHAR(n) as STRING.
        declared = {name: kind.upper() for name, kind, _ in self._session.sql(f"DESCRIBE {target}")}
        columns = self.columns(f"SELECT * FROM {target}")
        return ColumnFit(result, {name: declared[name] for name in columns}, changes)

    def _cast(self, staged: Name, fit: ColumnFit) -> str:
        """The result in a table's own types and order, as one file, which appears in one step."""
        sources = {place: self.quote(column) for column, place in fit.places.items()}
        casts = [
            f"CAST({sources[place]} AS {kind}) AS {self.quote(place)}"
            for place, kind in fit.table.items()
            if place in sources
        ]
        return f"SELECT /*+ COALESCE(1) */ {', '.join(casts)} FROM {sql_name(staged)}"

    def _finish(self, change: Callable[[], None]) -> None:
        """Once a table has begun to change, neither the timeout nor Ctrl-C may cancel its jobs."""
        self.deadline.check()
        self._session.run(None, change, NEVER, cancellable=False)

    def _discard(self, table: str) -> None:
        self._session.clean_up(lambda: self.spark.sql(f"DROP TABLE IF EXISTS {table} PURGE"))

    def _frame(self, rows: pa.Table) -> DataFrame:
        schema = pa.schema((field.name, _signed(field.type)) for field in rows.schema)
        # Spark needs at least one chunk, which a query's empty result does not have.
        return self.spark.createDataFrame(rows.cast(schema) if len(rows) else schema.empty_table())

    def _result(self, rows: pa.Table, item_types: dict[str, str]) -> DataFrame:
        frame = self._frame(rows).coalesce(1)  # one file keeps the order of the rows
        for column, kind in frame.dtypes:
            if item := item_types.get(column):
                wanted = f"ARRAY<{item}>" if kind.startswith("array") else item
                frame = frame.withColumn(column, frame[column].cast(wanted))
        return frame

    def _output(self, table: str, mode: WriteMode) -> tuple[Name, bool]:
        *parent, last = names.split(table)
        if not re.fullmatch(r"\w+", last, re.ASCII):
            raise OutputError(f"Spark cannot name a table {last!r}. Use letters, digits and _.")
        schemas = self._session.schemas(tuple(parent[:-1]))
        schemas[()] = (self._session.run(None, self.spark.catalog.currentDatabase),)
        schema = names.find(tuple(parent), schemas)
        tables = self._session.tables(schema) if schema else {}
        name, exists = names.output(table, mode, tables, schemas)
        if exists:
            found = self._session.run(None, lambda: self.spark.catalog.getTable(sql_name(name)))
            if found.tableType == "VIEW":
                raise OutputError(f"{table!r} is a view, not a table. Use another name.")
        return name, exists


def _signed(kind: pa.DataType) -> pa.DataType:
    """Spark has no unsigned integers."""
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        return pa.list_(_signed(kind.value_type))
    if pa.types.is_unsigned_integer(kind):
        return pa.int32() if kind.bit_width < 32 else pa.int64()
    return kind


def _type_name(field: StructField) -> str:
    """A padded column reads as a plain string, and only its metadata says otherwise."""
    declared = str(field.metadata.get("__CHAR_VARCHAR_TYPE_STRING", ""))
    return declared if declared.startswith("char(") else field.dataType.simpleString()
