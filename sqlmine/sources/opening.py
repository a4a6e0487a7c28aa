"""Opens any source as a relation."""

from collections.abc import Iterable
from pathlib import Path

from sqlmine.errors import DataError
from sqlmine.sources import files
from sqlmine.sources.delimited import open_delimited
from sqlmine.sources.fimi import open_fimi
from sqlmine.sources.frames import open_frame, open_lists
from sqlmine.sources.reading import Reading, Relation


def open_source(reading: Reading, content: object, *, as_baskets: bool) -> Relation:
    """`content` is files as a tuple of paths, a table's name, a frame or lists; None is a query."""
    match content:
        case None:
            query = str(reading.options.query).strip().rstrip("; \t\r\n")
            return reading.relation(f"(\n{query}\n)")
        case str():
            return reading.relation(reading.work.backend.resolve(content))
        case (Path(), *_):
            return _open_files(reading, tuple(content), as_baskets)
        case _ if hasattr(content, "__arrow_c_stream__"):
            return open_frame(reading, content)
    assert isinstance(content, Iterable)
    return open_lists(reading, content)


def _open_files(reading: Reading, paths: tuple[Path, ...], as_baskets: bool) -> Relation:
    match reading.options.input_format or files.format_of(paths):
        case "parquet":
            return reading.relation(reading.view("sources/parquet", files=files.literal(paths)))
        case "dat":
            return open_fimi(reading, paths)
        case "tsv":
            return open_delimited(reading, paths, "\t", as_baskets=as_baskets)
        case "csv":
            return open_delimited(reading, paths, None, as_baskets=as_baskets)
    raise DataError("This format cannot be read.")
