"""Spells rows as text, a page at a time, with the queries in `sql/output/`."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Literal

import pyarrow as pa

from sqlmine.engines import DuckDB
from sqlmine.engines.templates import render
from sqlmine.model import Resources

PAGE_ROWS = 2**18  # bounds the memory that a writer needs
THREAD_ROWS = 2**14  # DuckDB gives each Arrow batch to one thread


@dataclass(frozen=True)
class Type:
    """As much of an Arrow type as decides how a value is spelled."""

    kind: Literal["list", "integer", "float", "decimal", "text"]
    element: "Type | None" = None

    @classmethod
    def of(cls, arrow: pa.DataType) -> "Type":
        if pa.types.is_list(arrow) or pa.types.is_large_list(arrow):
            return cls("list", cls.of(arrow.value_type))
        if pa.types.is_integer(arrow):
            return cls("integer")
        if pa.types.is_floating(arrow):
            return cls("float")
        return cls("decimal" if pa.types.is_decimal(arrow) else "text")

    @property
    def is_number(self) -> bool:
        return self.kind not in ("list", "text")


@dataclass(frozen=True)
class Column:
    """In a template it renders by position, so that a user's column name is never SQL."""

    position: int
    name: str
    type: Type

    def __str__(self) -> str:
        return f"c{self.position}"


def columns_of(schema: pa.Schema) -> list[Column]:
    return [Column(i, field.name, Type.of(field.type)) for i, field in enumerate(schema)]


def heading(schema: pa.Schema) -> pa.Table:
    """The column names as one row, to be spelled like any other."""
    return pa.table([[name] for name in schema.names], names=schema.names)


def pages(batches: pa.RecordBatchReader) -> Iterator[pa.Table]:
    """The rows in pages of one size, however they were batched."""
    waiting = batches.schema.empty_table()
    for batch in batches:
        waiting = pa.concat_tables([waiting, pa.Table.from_batches([batch])])
        while len(waiting) >= PAGE_ROWS:
            yield waiting.slice(0, PAGE_ROWS)
            waiting = waiting.slice(PAGE_ROWS)
    if len(waiting):
        yield waiting


class Speller:
    """Runs a query of `sql/output/`, which sees a table as `rows` and its `columns`."""

    def __init__(self, database: DuckDB) -> None:
        self._database = database

    def query(self, template: str, rows: pa.Table, /, **parameters: object) -> pa.Table:
        columns = columns_of(rows.schema)
        sql = render("duckdb", f"output/{template}", rows="rows_in", columns=columns, **parameters)
        rows = rows.rename_columns([str(column) for column in columns])
        batched = pa.Table.from_batches(rows.to_batches(THREAD_ROWS), rows.schema)
        with self._database.registered("rows_in", batched):
            return self._database.fetch(sql)

    def lines(
        self, template: str, tables: Iterable[pa.Table], /, **parameters: object
    ) -> Iterator[memoryview]:
        """The bytes of a query's column `line`, for each table in turn."""
        for rows in tables:
            yield from joined(self.query(template, rows, **parameters)["line"])


@contextmanager
def speller(run: Resources | None = None) -> Iterator[Speller]:
    """One that keeps to the threads and the spill folder of a run."""
    kept = Resources(threads=run.threads, temp_directory=run.temp_directory) if run else Resources()
    with closing(DuckDB(None, kept)) as database:
        yield Speller(database)


def joined(lines: pa.ChunkedArray) -> Iterator[memoryview]:
    """Strings end to end, which is how Arrow holds them already."""
    for chunk in lines.cast(pa.large_string()).chunks:
        if len(chunk):
            _, offsets, text = chunk.buffers()
            starts = memoryview(offsets).cast("q")
            yield memoryview(text)[starts[chunk.offset] : starts[chunk.offset + len(chunk)]]
