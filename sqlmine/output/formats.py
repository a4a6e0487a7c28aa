"""The formats that a result can be written in. A writer fills a binary stream."""

import json
import os
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import IO

from sqlmine.engines.inputs import PathLike
from sqlmine.errors import UsageError
from sqlmine.output import text
from sqlmine.output.charts import vega
from sqlmine.output.display import write_aligned
from sqlmine.output.files import replacing
from sqlmine.output.pmml import write_pmml
from sqlmine.output.record import RecordedRows
from sqlmine.output.report import write_html
from sqlmine.output.xlsx import write_xlsx

Writer = Callable[[RecordedRows, IO[bytes]], None]

RECORD_KEY = b"sqlmine.run"
# Times and steps stay out of a file, so that the same result is the same bytes.
RECORDED = ("baskets", "min_count", "settings", "dropped", "notes")


def write_parquet(result: RecordedRows, stream: IO[bytes]) -> None:
    import pyarrow.parquet as pq

    batches = result.to_reader()
    record = {name: getattr(result.run, name) for name in RECORDED}
    saved = json.dumps(record | {"inputs": sorted(result.origin.inputs.names)}, default=str)
    schema = batches.schema.with_metadata({RECORD_KEY: saved})
    with pq.ParquetWriter(stream, schema, compression="zstd") as writer:
        for page in text.pages(batches, result.origin.resources.tuning):
            writer.write_table(page.combine_chunks())


def write_csv(result: RecordedRows, stream: IO[bytes]) -> None:
    batches = result.to_reader()
    with text.workspace(result.origin.resources) as work:
        for rows in (text.heading(batches.schema), batches):
            stream.writelines(text.lines(work, "output/csv", rows))


def write_jsonl(result: RecordedRows, stream: IO[bytes]) -> None:
    with text.workspace(result.origin.resources) as work:
        stream.writelines(text.lines(work, "output/json", result.to_reader(), as_array=False))


def write_json(result: RecordedRows, stream: IO[bytes]) -> None:
    with text.workspace(result.origin.resources) as work:
        rows = text.lines(work, "output/json", result.to_reader(), as_array=True)
        first = next(rows, b",")[1:]  # no comma comes before the first row
        stream.writelines(chain([b"[", first], rows, [b"\n]\n"]))


WRITERS: dict[str, Writer] = {
    "parquet": write_parquet,
    "csv": write_csv,
    "json": write_json,
    "jsonl": write_jsonl,
    "xlsx": write_xlsx,
    "pmml": write_pmml,
    "html": write_html,
    "table": write_aligned,
}
SYNONYMS = {"htm": "html", "ndjson": "jsonl", "txt": "table"}


def write(result: RecordedRows, path: PathLike, format: str | None) -> None:
    writer = writer_for(path, format)
    with replacing(path, result.origin.inputs) as stream:
        writer(result, stream)


def format_of(path: PathLike) -> str:
    extension = Path(path).suffix[1:].lower()
    return SYNONYMS.get(extension, extension)


def writer_for(path: PathLike, format: str | None = None) -> Writer:
    """The writer of `format`, or else of the path's extension."""
    writer = WRITERS.get(format or format_of(path))
    if writer is write_html:
        vega()  # a missing extra shows before the work
    if writer:
        return writer
    if format:
        raise UsageError(f"There is no format {format!r}. Choose from {', '.join(WRITERS)}.")
    extensions = ", ".join(f".{name}" for name in WRITERS if name != "table")
    raise UsageError(f"The format of {os.fspath(path)!r} is unknown. End it in {extensions}.")
