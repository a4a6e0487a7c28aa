"""The file of a saved lattice: Parquet `(items, count, item_ids?)`, with a JSON header."""

import hashlib
import json
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sqlmine.engines.inputs import Inputs, PathLike
from sqlmine.errors import DataError
from sqlmine.keywords import public
from sqlmine.model import Run
from sqlmine.output.formats import RECORDED

KEY = b"sqlmine.lattice"
VERSION = 1
SUFFIX = ".lattice"


def write(stream: BinaryIO, sets: pa.Table, run: Run, inputs: Inputs) -> None:
    recorded = {field: getattr(run, field) for field in RECORDED}
    header = {"version": VERSION, **recorded, "digest": _digest(sets, run)}
    header["inputs"] = sorted(inputs.names)
    described = _stored(sets).replace_schema_metadata({KEY: json.dumps(header, default=str)})
    pq.write_table(described, stream, compression="zstd", write_page_checksum=True)


@public()
def is_lattice(path: PathLike) -> bool:
    """Whether a file is named as a lattice, or is Parquet that says it is one.

    Args:
        path: The file.
    """
    path = Path(path).expanduser()
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        return path.is_file() and KEY in (pq.read_schema(path).metadata or {})
    except (OSError, ValueError, pa.ArrowException):
        return False


def read(path: Path) -> tuple[pa.Table, Run, Inputs]:
    name = repr(str(path))
    if not path.is_file():
        raise DataError(f"There is no file {name}.")
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            header = json.loads(file.schema_arrow.metadata[KEY])
            if header["version"] > VERSION:
                raise DataError(
                    f"{name} is in version {header['version']} of the lattice format, and this "
                    f"sqlmine reads version {VERSION}. Upgrade sqlmine."
                )
            sets = _stored(file.read()).replace_schema_metadata()
        recorded = {field: header[field] for field in RECORDED}
        recorded["notes"] = tuple(header["notes"])
        run = Run(seconds=0, steps=(), **recorded)
        if header["digest"] != _digest(sets, run):
            raise ValueError("the digest differs")
        return sets, run, Inputs.of_saved(path, header)
    except (OSError, ValueError, KeyError, TypeError, pa.ArrowException) as error:
        raise DataError(
            f"{name} is damaged, or is no saved lattice. Mine the lattice and save it again."
        ) from error


def _stored(sets: pa.Table) -> pa.Table:
    return sets.select(["items", "count", *{"item_ids"}.intersection(sets.column_names)])


def _digest(sets: pa.Table, run: Run) -> str:
    """Parquet's own checksums cover its pages, but neither the header nor a missing row."""
    figures = [run.baskets, run.min_count, run.settings["distinct_items"]]
    digest = hashlib.sha256(json.dumps(figures).encode())
    for column in (sets["count"], pc.list_value_length(sets["items"])):
        digest.update(column.to_numpy().astype("<i8").tobytes())
    return digest.hexdigest()
