"""Finds the files that a source names, and tells their format."""

import glob
import os
import re
from pathlib import Path

from sqlmine.errors import DataError
from sqlmine.sources.reading import listed

COMPRESSIONS = (".gz", ".bz2", ".zst", ".lz4")
SUFFIXES = {
    **dict.fromkeys((".csv", ".txt", ".data", ".basket"), "csv"),
    **dict.fromkeys((".tsv", ".tab"), "tsv"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "xlsx"),
    **dict.fromkeys((".dat", ".spmf"), "dat"),
    ".arff": "arff",
    ".cxt": "cxt",
}


def suffix(path: Path) -> str:
    """The extension, under any compression."""
    return (path.with_suffix("") if path.suffix in COMPRESSIONS else path).suffix.lower()


def names_files(source: object) -> bool:
    """Whether a source is certainly a path or a glob, and no table."""
    if not isinstance(source, str):
        return isinstance(source, os.PathLike)
    return bool(re.search(r"^[^\"`]*[/\\*]", source)) or suffix(Path(source)) in SUFFIXES


def matching(source: str | os.PathLike[str]) -> tuple[Path, ...]:
    """The file of that very name, or else the files that it matches as a glob."""
    name = os.path.expanduser(source)  # noqa: PTH111
    if os.path.exists(name):  # noqa: PTH110
        return (Path(name),)
    found = map(Path, sorted(glob.glob(name, recursive=True)))  # noqa: PTH207
    return tuple(path for path in found if path.is_file())


def existing(source: str | os.PathLike[str]) -> tuple[Path, ...]:
    paths, given = matching(source), Path(source)
    if not paths:
        near = [path.name for path in matching(given.parent / "*") if suffix(path) in SUFFIXES]
        hint = f" Its folder has {listed(near, 10)}." if near else " Check the path."
        raise DataError(f"There is no file {str(given)!r}.{hint}")
    if paths[0].is_dir():
        raise DataError(f"{str(given)!r} is a folder. Name its files, as in '{given}/*.csv'.")
    return paths


def format_of(paths: tuple[Path, ...]) -> str:
    formats = {SUFFIXES.get(suffix(path), "csv") for path in paths}
    if len(formats) > 1:
        raise DataError(f"The files are of several formats: {listed(formats)}. Narrow the glob.")
    return formats.pop()


def literal(paths: list[Path] | tuple[Path, ...]) -> str:
    """Files as a list for DuckDB, which would take a bracket in a name for a glob."""
    names = (glob.escape(str(path.absolute())).replace("'", "''") for path in paths)
    return "[" + ", ".join(f"'{name}'" for name in names) + "]"
