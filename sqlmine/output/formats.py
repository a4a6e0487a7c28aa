"""The formats that a result can be written in. A writer fills a binary stream."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING

from sqlmine.engines.inputs import PathLike
from sqlmine.errors import UsageError
from sqlmine.output.display import write_aligned
from sqlmine.output.pmml import write_pmml
from sqlmine.output.text import heading, pages, speller
from sqlmine.output.xlsx import write_xlsx

if TYPE_CHECKING:
    from sqlmine.output.result import Result

Writer = Callable[["Result", IO[bytes]], None]

RECORD_KEY = b"sqlmine.run"
# Times and steps stay out of a file, so that the same result is the same bytes.
RECORDED = ("baskets", "min_count", "settings", "dropped", "notes")


def write_parquet(result: Result, stream: IO[bytes]) -> None:
    import pyarrow.parquet as pq

    batches = result.to_reader()
    saved = json.dumps({name: getattr(result.run, name) for name in RECORDED}, default=str)
    schema = batches.schema.with_metadata({RECORD_KEY: saved})
    with pq.ParquetWriter(stream, schema, compression="zstd") as writer:
        for page in pages(batches):
            writer.write_table(page.combine_chunks())


def write_csv(result: Result, stream: IO[bytes]) -> None:
    batches = result.to_reader()
    with speller(result.origin.resources) as spell:
        stream.writelines(spell.lines("csv", chain([heading(batches.schema)], pages(batches))))


def write_jsonl(result: Result, stream: IO[bytes]) -> None:
    with speller(result.origin.resources) as spell:
        rows = spell.lines("json", pages(result.to_reader()), before="''", after="chr(10)")
        stream.writelines(rows)


def write_json(result: Result, stream: IO[bytes]) -> None:
    with speller(result.origin.resources) as spell:
        rows = spell.lines("json", pages(result.to_reader()), before="',' || chr(10)", after="''")
        first = next(rows, b",")[1:]  # no comma comes before the first row
        stream.writelines(chain([b"[", first], rows, [b"\n]\n"]))


def write_table(result: Result, stream: IO[bytes]) -> None:
    write_aligned(result.to_arrow(), stream)


def write_html(result: Result, stream: IO[bytes]) -> None:
    from sqlmine.output.report import write_html as write_page  # slow to import

    write_page(result, stream)


WRITERS: dict[str, Writer] = {
    "parquet": write_parquet,
    "csv": write_csv,
    "json": write_json,
    "jsonl": write_jsonl,
    "xlsx": write_xlsx,
    "pmml": write_pmml,
    "html": write_html,
    "table": write_table,
}
SYNONYMS = {"htm": "html", "ndjson": "jsonl", "txt": "table"}


def format_of(path: PathLike) -> str:
    extension = Path(path).suffix[1:].lower()
    return SYNONYMS.get(extension, extension)


def writer_for(path: PathLike, format: str | None = None) -> Writer:
    """The writer of `format`, or else of the path's extension."""
    writer = WRITERS.get(format or format_of(path))
    if writer is write_html:
        from sqlmine.output.charts import vega

        vega()  # a missing extra shows before the work
    if writer:
        return writer
    if format:
        raise UsageError(f"There is no format {format!r}. Choose from {', '.join(WRITERS)}.")
    extensions = ", ".join(f".{name}" for name in WRITERS if name != "table")
    raise UsageError(f"The format of {os.fspath(path)!r} is unknown. End it in {extensions}.")
