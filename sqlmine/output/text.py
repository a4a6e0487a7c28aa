"""Turns rows into text, a page at a time, by queries in a DuckDB of their own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Resources
from sqlmine.tuning import Tuning


@dataclass(frozen=True)
class Column:
    """A column, with as much of its Arrow type as decides how a value is spelled."""

    name: str
    sql: str  # made from its position, so that a user's column name is never SQL
    kind: Literal["list", "integer", "float", "decimal", "text"]
    element: "Column | None" = None  # of a list, as a lambda calls it

    @classmethod
    def of(cls, name: str, sql: str, arrow: pa.DataType) -> "Column":
        if pa.types.is_list(arrow) or pa.types.is_large_list(arrow):
            return cls(name, sql, "list", cls.of(name, "element", arrow.value_type))
        if pa.types.is_integer(arrow):
            return cls(name, sql, "integer")
        if pa.types.is_floating(arrow):
            return cls(name, sql, "float")
        return cls(name, sql, "decimal" if pa.types.is_decimal(arrow) else "text")

    @property
    def is_number(self) -> bool:
        return self.kind not in ("list", "text")

    def __str__(self) -> str:
        return self.sql


def columns_of(schema: pa.Schema) -> list[Column]:
    return [Column.of(field.name, f"c{i}", field.type) for i, field in enumerate(schema)]


def heading(schema: pa.Schema) -> pa.RecordBatchReader:
    """The column names as one row, to be spelled like any other."""
    return pa.table([[name] for name in schema.names], names=schema.names).to_reader()


def pages(batches: pa.RecordBatchReader, tuning: Tuning) -> Iterator[pa.Table]:
    """The rows in pages of one size, however they were batched."""
    waiting = batches.schema.empty_table()
    for batch in batches:
        waiting = pa.concat_tables([waiting, pa.Table.from_batches([batch])])
        while len(waiting) >= tuning.page_rows:
            yield waiting.slice(0, tuning.page_rows)
            waiting = waiting.slice(tuning.page_rows)
    if len(waiting):
        yield waiting


def query(work: Workspace, template: str, rows: pa.Table, /, **parameters: object) -> pa.Table:
    """Run a template that sees a table as `rows`, and its `Column`s as `columns`."""
    columns = columns_of(rows.schema)
    rows = rows.rename_columns([str(column) for column in columns])
    batched = pa.Table.from_batches(rows.to_batches(work.tuning.thread_rows), rows.schema)
    with work.engine.registered("rows_in", batched):
        return work.fetch(template, rows="rows_in", columns=columns, **parameters)


def lines(
    work: Workspace, template: str, batches: pa.RecordBatchReader, /, **parameters: object
) -> Iterator[memoryview]:
    """The bytes of a template's column `line`, page by page."""
    for page in pages(batches, work.tuning):
        yield from joined(query(work, template, page, **parameters)["line"])


def workspace(run: Resources) -> Workspace:
    """One that keeps to the threads and the spill folder of a run, which is over."""
    return Workspace.private(replace(run, memory_limit=None, timeout=None))


def joined(lines: pa.ChunkedArray) -> Iterator[memoryview]:
    """Strings end to end, which is how Arrow holds them already."""
    for chunk in lines.cast(pa.large_string()).chunks:
        if len(chunk):
            _, offsets, text = chunk.buffers()
            starts = memoryview(offsets).cast("q")
            yield memoryview(text)[starts[chunk.offset] : starts[chunk.offset + len(chunk)]]
