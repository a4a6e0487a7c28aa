"""Finds the files that a source names, and tells their format."""

import glob
import os
import re
import shutil
import sys
import tempfile
import weakref
from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext
from fnmatch import fnmatch
from pathlib import Path

from sqlmine.errors import DataError
from sqlmine.read.reading import listed

COMPRESSIONS = (".gz", ".bz2", ".zst", ".lz4")
SUFFIXES: dict[str, str | None] = {
    **dict.fromkeys((".txt", ".data", ".basket"), None),  # text that may be of any format
    ".csv": "csv",
    **dict.fromkeys((".tsv", ".tab"), "tsv"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "xlsx"),
    **dict.fromkeys((".dat", ".spmf"), "dat"),
    ".arff": "arff",
    ".cxt": "cxt",
}


class Spool:
    """A copy of standard input or of a pipe, in a file that lasts as long as this object."""

    def __init__(self, source: str | os.PathLike[str]) -> None:
        folder = tempfile.mkdtemp(prefix="sqlmine_")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        self.path = Path(folder, "standard input" if source == "-" else Path(source).name)
        with (
            nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as pipe,
            self.path.open("wb") as copy,
        ):
            shutil.copyfileobj(pipe, copy)


def is_stream(source: str | os.PathLike[str]) -> bool:
    return source == "-" or (os.path.exists(source) and Path(source).is_fifo())  # noqa: PTH110


def suffix(path: Path) -> str:
    """The extension, under any compression."""
    return (path.with_suffix("") if path.suffix in COMPRESSIONS else path).suffix.lower()


def names_files(source: object) -> bool:
    """Whether a source is certainly a path or a glob, and no table."""
    if not isinstance(source, str):
        return isinstance(source, os.PathLike)
    return bool(re.search(r"^-$|^[^\"`]*[/\\*]", source)) or suffix(Path(source)) in SUFFIXES


def matching(source: str | os.PathLike[str]) -> tuple[Path, ...]:
    """The file of that very name, or else the files that it matches as a glob."""
    name = os.path.expanduser(source)  # noqa: PTH111
    if os.path.exists(name):  # noqa: PTH110
        return (Path(name),)
    found = map(Path, sorted(glob.glob(name, recursive=True)))  # noqa: PTH207
    return tuple(path for path in found if path.is_file())


def would_match(
    source: str | os.PathLike[str], path: str | os.PathLike[str], *, has_database: bool
) -> bool:
    """Whether a file is among those of a source, or would be once it exists."""
    pattern, place = str(Path(source).expanduser().resolve()), Path(path).expanduser().resolve()
    may_be_folder = names_files(source) or not has_database
    if may_be_folder and place.is_relative_to(pattern):
        return True
    is_deep = "**" in pattern and fnmatch(str(place), pattern.replace(f"**{os.sep}", "*"))
    return is_deep or place.match(pattern) or place in map(Path.resolve, matching(source))


def existing(source: str | os.PathLike[str]) -> tuple[Path, ...]:
    paths, given = matching(source), Path(source)
    if not paths:
        near = [path.name for path in matching(given.parent / "*") if suffix(path) in SUFFIXES]
        hint = f" Its folder has {listed(near, 10)}." if near else " Check the path."
        raise DataError(f"There is no file {str(given)!r}.{hint}")
    _refuse_table_formats(paths)
    return _parquet_files(paths[0]) if paths[0].is_dir() else paths


def _parquet_files(folder: Path) -> tuple[Path, ...]:
    """Writers keep their marks and unfinished files under names that begin with _ or a dot."""
    inside = matching(Path(glob.escape(str(folder)), "**", "*"))
    parts = tuple(
        path
        for path in inside
        if not any(name[0] == "_" and "=" not in name for name in path.relative_to(folder).parts)
    )
    if {SUFFIXES.get(suffix(path)) for path in parts} != {"parquet"}:
        raise _folder_error(folder)
    _refuse_table_formats(parts)
    return parts


def _folder_error(folder: Path) -> DataError:
    """Advises a glob for the folder's commonest kind of file, unless that would be refused too."""
    inside = matching(Path(glob.escape(str(folder)), "**", "*"))
    readable = [path for path in inside if suffix(path) in SUFFIXES]
    if not readable:
        return DataError(
            f"{str(folder)!r} is a folder, with no file of a known format. Name a file."
        )
    near = [path for path in readable if path.parent == folder]
    _refuse_table_formats(near or readable)
    ending = Counter(path.suffix for path in near or readable).most_common(1)[0][0]
    advised = Path(glob.escape(str(folder)), "" if near else "**", f"*{ending}")
    return DataError(f"{str(folder)!r} is a folder. Name its files, as in '{advised}'.")


def _refuse_table_formats(paths: Iterable[Path]) -> None:
    """Only such a table's log knows which files and rows are current."""
    folders = {
        folder
        for path in paths
        for place in (path.absolute(), path.resolve())
        for folder in ((place, *place.parents) if path.is_dir() else place.parents)
    }
    for folder in sorted(folders):
        if (folder / "_delta_log").is_dir():
            table, remedy = "a Delta", "Give that folder as the source."
        elif (folder / ".hoodie").is_dir():
            table, remedy = "a Hudi", "Read its current rows with Spark, and give that table."
        elif any((folder / "metadata").glob("[v0-9]*.metadata.json*")):
            table, remedy = "an Iceberg", "Give that folder as the source."
        else:
            continue
        raise DataError(
            f"{str(folder)!r} is {table} table, whose files may hold deleted or replaced rows."
            f" {remedy}"
        )


def format_of(paths: tuple[Path, ...]) -> str | None:
    formats = {SUFFIXES.get(suffix(path)) for path in paths}
    if len(formats) > 1:
        suffixes = listed(sorted(set(map(suffix, paths))))
        raise DataError(f"The files are of several formats: {suffixes}. Narrow the glob.")
    return formats.pop()


def literal(paths: Iterable[Path]) -> str:
    """Files as a list for DuckDB, which would take a bracket in a name for a glob."""
    names = (glob.escape(str(path.absolute())).replace("'", "''") for path in paths)
    return "[" + ", ".join(f"'{name}'" for name in names) + "]"
