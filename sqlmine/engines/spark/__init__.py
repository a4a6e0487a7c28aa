"""Spark SQL, on a caller's session or through Spark Connect.

Scratch is Parquet behind a temporary view. That cuts the lineage between statements and, unlike a
checkpoint, keeps Spark's size estimates true.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.types import StructField

from sqlmine.engines import names
from sqlmine.engines.base import Capabilities, Engine, ItemTypes
from sqlmine.engines.cancelling import NEVER
from sqlmine.engines.column_fit import ColumnFit
from sqlmine.engines.inputs import ANY_FILE, ANY_TABLE, Inputs
from sqlmine.engines.names import Catalog, Name
from sqlmine.engines.spark import reads, replacing, scratch
from sqlmine.engines.spark.connection import Connection, sql_name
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
        super().__init__(con, resources)
        self._resources = resources
        self._connection = Connection(con, self.deadline)
        self.spark, self._run = self._connection.spark, self._connection.run
        self._cleanup.callback(self._connection.close)
        self._stored: dict[str, str] = {}

    def quote(self, *parts: str) -> str:
        return sql_name(parts)

    def resolve(self, table: str) -> str:
        # Asking first avoids the listing, which is slow in a large metastore.
        with suppress(DatabaseError):
            return sql_name(self._full_name(names.split(table)))
        return super().resolve(table)

    @contextmanager
    def tracking_inputs(self, select: str) -> Iterator[None]:
        try:
            self.inputs += self._run(select, lambda: reads.of_query(self.spark, select))
        except DatabaseError:  # if the SQL is wrong, reading the source will say so better
            self.inputs += Inputs.suspecting(ANY_TABLE, ANY_FILE)
        yield

    @staticmethod
    def inputs_of(frame: Any) -> Inputs:
        return reads.of_frame(frame) if hasattr(type(frame), "sparkSession") else Inputs()

    def changed_with(self, name: Name) -> Inputs:
        full = self._full_name(name)
        return self._run(None, lambda: reads.of_table(self.spark, full))

    def columns(self, select: str) -> dict[str, str]:
        query = f"SELECT * FROM ({select}\n) AS described"  # Spark runs a bare command at once
        schema = self._run(select, lambda: self.spark.sql(query).schema)
        return {field.name: _type_name(field).upper() for field in schema}

    def create(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        self._store(name, select, lambda: self.spark.sql(select))
        return self._run(select, lambda: self.spark.table(name).count())

    def upload(self, name: str, rows: pa.Table) -> None:
        if rows.num_rows > INLINE_ROWS:
            self._store(name, None, lambda: self._frame(rows))
        else:
            self._run(None, lambda: self._frame(rows).createTempView(name))

    def fetch(self, select: str, hints: Hints = NO_HINTS) -> pa.Table:
        return self._run(select, lambda: self.spark.sql(select).toArrow())

    def drop(self, name: str) -> None:
        self._connection.clean_up(lambda: self.spark.catalog.dropTempView(name))
        if name in self._stored:
            self._discard(self._stored.pop(name))

    def check_output(self, table: str, mode: WriteMode) -> tuple[Name, bool]:
        name, exists = self._output(table, mode)
        if not exists or mode != "append":
            # Spark's catalogues have no common way to ask about rights, so try.
            with self._writing(table), self._table_beside(name) as trial:
                self._connection.sql(f"CREATE TABLE {sql_name(trial)} (trial INT)")
        return name, exists

    def leftovers(self, older_than: float, remove: bool) -> list[str]:
        return scratch.leftovers(self._connection, self._resources.scratch, older_than, remove)

    def _catalog(self) -> tuple[Catalog, Catalog]:
        schemas = self._connection.schemas()
        tables = (name for schema in schemas for name in self._connection.tables(schema))
        return {name: name for name in tables if not name[-1].startswith("sqlmine_")}, schemas

    @cached_property
    def _scratch_schema(self) -> Name:
        place, folder = self._resources.scratch, self._resources.temp_directory
        schema = self._cleanup.enter_context(scratch.schema(self._connection, place, folder))
        self._run(None, self._fit_partitions)
        return schema

    def _full_name(self, name: Name) -> Name:
        found = self._run(None, lambda: self.spark.catalog.getTable(sql_name(name)))
        return (*filter(None, (found.catalog, *(found.namespace or ()))), found.name)

    def _fit_partitions(self) -> None:
        """The default suits a cluster. On one machine, each shuffle would write 200 small files."""
        settings = self.spark.conf
        if self._connection.is_local and settings.get(PARTITIONS) == DEFAULT_PARTITIONS:
            self._cleanup.callback(self._connection.clean_up, lambda: settings.unset(PARTITIONS))
            settings.set(PARTITIONS, 4 * self.spark.sparkContext.defaultParallelism)

    def _store(self, name: str, sql: str | None, frame: Callable[[], DataFrame]) -> None:
        table = self._stored[name] = sql_name((*self._scratch_schema, scratch.fresh_name()))

        def work() -> None:
            frame().write.options(**STRICT).saveAsTable(table, format="parquet")
            self.spark.table(table).createTempView(name)

        self._run(sql, work)

    @contextmanager
    def _table_beside(self, name: Name) -> Iterator[Name]:
        """A name for a table in the same schema, which is dropped afterwards."""
        beside = (*name[:-1], scratch.fresh_name())
        try:
            yield beside
        finally:
            self._discard(sql_name(beside))

    @contextmanager
    def _staged(self, name: Name, rows: pa.Table, types: ItemTypes) -> Iterator[Name]:
        def save() -> None:
            frame = self._frame(rows).coalesce(1)  # one file keeps the order of the rows
            for column, kind in frame.dtypes:
                if item := types.get(column):
                    wanted = f"ARRAY<{item}>" if kind.startswith("array") else item
                    frame = frame.withColumn(column, frame[column].cast(wanted))
            frame.write.saveAsTable(sql_name(staged))

        with self._table_beside(name) as staged:
            self._run(None, save)
            yield staged

    def _fit(self, name: Name, staged: Name) -> ColumnFit:
        fit = super()._fit(name, f"SELECT * FROM {sql_name(staged)}")

        def changes(column: str, stored: str) -> bool:
            if sized := re.fullmatch(r"(ARRAY<)?(VAR)?CHAR\((\d+)\)>?", stored):
                given = {"rows": sql_name(staged), "column": self.quote(column)}
                size = {"is_list": sized[1], "is_padded": not sized[2], "length": sized[3]}
                if self.fetch(self.render("engines/spark/resized", **given, **size)):
                    return True
            return fit.changes(column, stored)

        # A query would show CHAR(n) and VARCHAR(n) as STRING.
        declared = {row[0]: row[1] for row in self._connection.sql(f"DESCRIBE {sql_name(name)}")}
        return ColumnFit(fit.result, {n: declared[n].upper() for n in fit.table}, changes)

    def _write(self, name: Name, staged: Name, mode: WriteMode, fit: ColumnFit | None) -> None:
        if fit is None:
            self._finish(lambda: replacing.rename(self.spark, staged, name))
        elif mode == "append":
            for statement in fit.additions(sql_name(name), self.quote):
                self._connection.sql(statement)
            self._connection.sql(f"INSERT INTO {sql_name(name)} BY NAME {self._cast(staged, fit)}")
        elif fit.is_whole():
            select = self._cast(staged, fit)
            self._finish(lambda: replacing.refill(self.spark, name, self.spark.sql(select)))
        else:
            self._finish(lambda: replacing.remake(self.spark, name, staged))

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
        self._run(None, change, NEVER, cancellable=False)

    def _discard(self, table: str) -> None:
        self._connection.clean_up(lambda: self.spark.sql(f"DROP TABLE IF EXISTS {table} PURGE"))

    def _frame(self, rows: pa.Table) -> DataFrame:
        schema = pa.schema((field.name, _signed(field.type)) for field in rows.schema)
        # Spark needs at least one chunk, and silently stops reading at an empty one.
        whole = rows.cast(schema).combine_chunks() if len(rows) else schema.empty_table()
        return self.spark.createDataFrame(whole)

    def _output(self, table: str, mode: WriteMode) -> tuple[Name, bool]:
        *parent, last = names.split(table)
        if not re.fullmatch(r"\w+", last, re.ASCII):
            raise OutputError(f"Spark cannot name a table {last!r}. Use letters, digits and _.")
        schemas = self._connection.schemas(tuple(parent[:-1]))
        schemas[()] = (self._run(None, self.spark.catalog.currentDatabase),)
        schema = names.find(tuple(parent), schemas)
        tables = self._connection.tables(schema) if schema else {}
        name, exists = names.output(table, mode, tables, schemas)
        if exists:
            found = self._run(None, lambda: self.spark.catalog.getTable(sql_name(name)))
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
