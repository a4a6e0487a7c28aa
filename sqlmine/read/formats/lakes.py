"""Arrow datasets, and Delta and Iceberg tables, whose libraries say which rows are current.

Each becomes an Arrow dataset of one snapshot, into which DuckDB pushes the filter and the columns.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.dataset as ds
from pyarrow import fs

from sqlmine.engines.inputs import ANY_FILE, Inputs
from sqlmine.errors import DataError, SqlmineError, UsageError
from sqlmine.read.formats.lake_marks import METADATA, iceberg_versions, lake_format
from sqlmine.read.formats.paced import paced
from sqlmine.read.reading import Reading, Relation
from sqlmine.read.spooling import Batches


def open_lake(reading: Reading, source: Any) -> Relation:
    reading.live = False  # its name in SQL goes when the reading ends
    if (extra := lake_format(source)) in ("delta", "iceberg"):
        with _explained(extra):
            return (_delta if extra == "delta" else _iceberg)(reading, source)
    reading.work.engine.inputs += _files_of(source)
    return _scanned(reading, source)


def _scanned(reading: Reading, dataset: ds.Dataset) -> Relation:
    dataset = paced(dataset, reading.work.tuning.lake_files)
    return reading.relation(reading.cleanup.enter_context(reading.registered(dataset)))


def _delta(reading: Reading, table: Any) -> Relation:
    import deltalake

    if isinstance(table, str | os.PathLike):
        table = deltalake.DeltaTable(Path(table).expanduser())
    folder = _on_disk(table.table_uri)
    reading.work.engine.inputs += Inputs.of_files(folder, *map(_on_disk, table.file_uris()))
    reading.notes.append(f"Read version {table.version()} of the Delta table.")
    try:
        # Arrow's own file system is quicker than the library's, which goes through Python.
        disk = fs.SubTreeFileSystem(folder, fs.LocalFileSystem()) if folder else None
        return _scanned(reading, table.to_pyarrow_dataset(filesystem=disk))
    except deltalake.exceptions.DeltaProtocolError:  # its files alone do not give its rows
        names = [column.name for column in table.schema().fields]
        rows = table.scan(columns=_mentioned(reading, names))
        return _spooled(reading, pa.RecordBatchReader.from_stream(rows))


def _iceberg(reading: Reading, source: Any) -> Relation:
    from pyiceberg.expressions import AlwaysTrue
    from pyiceberg.io.pyarrow import PyArrowFileIO
    from pyiceberg.table import DataScan, StaticTable

    if isinstance(source, str | os.PathLike):
        source = StaticTable.from_metadata(str(_metadata_of(Path(source).expanduser().absolute())))
    if not isinstance(source, DataScan):
        reading.work.engine.inputs += Inputs.of_files(_on_disk(source.metadata_location))
    scan: Any = source if isinstance(source, DataScan) else source.scan()
    metadata, snapshot, schema = scan.table_metadata, scan.snapshot(), scan.projection()
    reading.work.engine.inputs += Inputs.of_files(_on_disk(metadata.location))
    if snapshot:
        reading.notes.append(f"Read snapshot {snapshot.snapshot_id} of the Iceberg table.")
    tasks = list(scan.plan_files())
    # Imported files stay where they were, outside the table's folder.
    read = [file.file_path for task in tasks for file in (task.file, *task.delete_files)]
    reading.work.engine.inputs += Inputs.of_files(*map(_on_disk, read))
    are_files_enough = (
        isinstance(scan.io, PyArrowFileIO)
        and (scan.row_filter, scan.limit) == (AlwaysTrue(), None)
        and len(metadata.schemas) == 1  # or a column's name may have changed
        and metadata.name_mapping() is None  # or the files were written by another program
        and all(task.file.file_format.name == "PARQUET" and not task.delete_files for task in tasks)
    )
    if not (tasks and are_files_enough):
        chosen = scan.select(*_mentioned(reading, [column.name for column in schema.fields]))
        return _spooled(reading, chosen.to_arrow_batch_reader())
    parquet, columns, fragments = ds.ParquetFileFormat(), schema.as_arrow(), []
    for task in tasks:
        scheme, host, path = scan.io.parse_location(task.file.file_path, scan.io.properties)
        known = _partition_of(task.file, metadata, columns)
        fragments.append(parquet.make_fragment(path, scan.io.fs_by_scheme(scheme, host), known))
    return _scanned(reading, ds.FileSystemDataset(fragments, columns, parquet))


def _partition_of(file: Any, metadata: Any, columns: pa.Schema) -> ds.Expression:
    """What holds for all rows of a file, so that a filter can pass it over unopened."""
    known, types = ds.scalar(True), dict(zip(columns.names, columns.types, strict=True))
    for place, part in enumerate(metadata.specs()[file.spec_id].fields):
        name, value = metadata.schema().find_column_name(part.source_id), file.partition[place]
        if str(part.transform) == "identity" and name in types and isinstance(value, int | str):
            known &= ds.field(name) == pa.scalar(value, types[name])
    return known


def _metadata_of(path: Path) -> Path:
    """Only a catalog knows for sure which version is current. Without one, it is the newest."""
    if not path.is_dir() or (path / "metadata" / "version-hint.text").exists():
        return path
    versions = iceberg_versions(path)
    newest = [file for file in versions if versions[file] == max(versions.values())]
    if len(newest) > 1:
        raise DataError(
            f"The Iceberg table {str(path)!r} has several newest versions. Give the current "
            f"{METADATA} file, or the table as its catalog loads it."
        )
    return newest[0]


def _mentioned(reading: Reading, columns: list[str]) -> list[str]:
    """At least the columns that the options need: those whose names occur in them at all."""
    options = reading.options
    said = [options.item, options.where, *options.roles, *options.ignored]
    text = " ".join(filter(None, said)).casefold().replace('""', '"')
    if "columns" in text or "#" in text:  # DuckDB also picks columns by a pattern or a place
        return columns
    mentioned = [name for name in columns if name.casefold() in text]
    return mentioned if options.item and mentioned else columns


def _spooled(reading: Reading, reader: pa.RecordBatchReader) -> Relation:
    batches = Batches(reading)
    batches.add(reader.schema.empty_table())
    for batch in reader:
        batches.add(pa.table(batch))
    return replace(batches.relation(), rows=None)


def _on_disk(location: str) -> str | None:
    """The path of a file or folder, if it is on this machine."""
    if location.startswith("file:"):
        return str(fs.FileSystem.from_uri(location)[1])
    return None if "://" in location else location


def _files_of(dataset: ds.Dataset) -> Inputs:
    if isinstance(dataset, ds.UnionDataset):
        return sum(map(_files_of, dataset.children), Inputs())
    if not isinstance(dataset, ds.FileSystemDataset):
        return Inputs()
    disk, base = dataset.filesystem, Path()
    while isinstance(disk, fs.SubTreeFileSystem):
        disk, base = disk.base_fs, disk.base_path / base
    files = Inputs.of_files(*(base / file for file in dataset.files))
    is_hidden = disk is None or isinstance(disk, fs.PyFileSystem)  # its paths may start anywhere
    return files + Inputs.suspecting(ANY_FILE) if is_hidden else files


@contextmanager
def _explained(extra: str) -> Iterator[None]:
    """These libraries have no one class of error."""
    try:
        yield
    except ImportError as error:
        raise UsageError(f"A library is missing ({error}). Install 'sqlmine[{extra}]'.") from error
    except SqlmineError:
        raise
    except Exception as error:
        raise DataError(f"Cannot read the {extra.title()} table: {error}") from error
