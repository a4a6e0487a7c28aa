"""Keeps a stream of Arrow batches in temporary Parquet files, which DuckDB reads in parallel."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from sqlmine.engines.widening import MixedTypesError, widest
from sqlmine.errors import LimitError
from sqlmine.read import files
from sqlmine.read.reading import Reading, Relation

UNPACKED = {"compression": "none", "use_dictionary": False, "write_statistics": False}  # for speed


class Batches:
    """The files last as long as the reading."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self.rows = reading, 0
        self._schemas: dict[Path, pa.Schema] = {}
        with _with_room():
            folder = tempfile.TemporaryDirectory("", "sqlmine_", reading.work.temp_directory)
        self._folder = Path(reading.cleanup.enter_context(folder))

    def add(self, batch: pa.Table) -> None:
        self._reading.work.engine.deadline.check()
        self._write(self._folder / f"{len(self._schemas)}.parquet", batch)
        self.rows += len(batch)

    def relation(self) -> Relation:
        """All the rows, once the stream has ended, with each column in its widest type."""
        schema = widest(list(self._schemas.values()))
        # A column with no value at all may serve as anything, and so is given a number's type.
        schema = pa.schema(c.with_type(pa.int64()) if c.type == pa.null() else c for c in schema)
        for path in [path for path, seen in self._schemas.items() if seen != schema]:
            with pq.ParquetFile(path) as file:
                batch = file.read()
            self._write(path, pa.table(list(map(_cast, batch.columns, schema)), schema))
        view = self._reading.view("read/spooling:batches", files=files.literal(self._schemas))
        return self._reading.relation(view, rows=self.rows)

    def _write(self, path: Path, batch: pa.Table) -> None:
        with _with_room():
            pq.write_table(batch, path, **UNPACKED)
        self._schemas[path] = batch.schema


def _cast(values: pa.ChunkedArray, column: pa.Field) -> pa.ChunkedArray:
    try:
        return values.cast(column.type)
    except pa.ArrowException as error:
        raise MixedTypesError(column.name, str(error)) from None


@contextmanager
def _with_room() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LimitError(
            f"Cannot keep the source's rows on disk: {error}. Set temp_directory= to a larger one."
        ) from error
