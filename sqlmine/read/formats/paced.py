"""Keeps Arrow from reading a whole dataset into memory ahead of DuckDB, whatever its limit."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import pyarrow as pa
import pyarrow.dataset as ds


class PacedDataset(ds.FileSystemDataset):  # type: ignore[misc]
    files_at_once = 1

    def scanner(self, **pushed: Any) -> SimpleNamespace:
        """DuckDB calls this with the columns and the filter, and then asks for a reader."""
        fragments, step = list(self.get_fragments(pushed.get("filter"))), self.files_at_once

        def scan(some: list[ds.Fragment]) -> ds.Scanner:
            return ds.FileSystemDataset(some, self.schema, self.format).scanner(**pushed)

        def batches() -> Iterator[pa.RecordBatch]:
            for start in range(0, len(fragments), step):
                yield from scan(fragments[start : start + step]).to_batches()

        reader = pa.RecordBatchReader.from_batches(scan([]).projected_schema, batches())
        return SimpleNamespace(to_reader=lambda: reader)


def paced(dataset: ds.Dataset, files_at_once: int) -> ds.Dataset:
    if not isinstance(dataset, ds.FileSystemDataset):
        return dataset
    try:
        slower = PacedDataset(list(dataset.get_fragments()), dataset.schema, dataset.format)
    except ValueError:  # it has a filter of its own, and so does not list its files
        return dataset
    slower.files_at_once = files_at_once
    return slower
