"""Keeps a result from being written over a table or a file that it was made from."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakSet

from sqlmine.engines.names import Name
from sqlmine.engines.own_outputs import is_database, is_output
from sqlmine.errors import OutputError

PathLike = str | os.PathLike[str]

ANY_TABLE, ANY_FILE = "any table", "any file"
SCRATCH = "sqlmine_"
LOGS = (".wal", "-wal", "-shm", "-journal")  # what DuckDB and SQLite keep beside a database
GENERATED = WeakSet[object]()  # the streams that are known to read nothing


@dataclass(frozen=True)
class Inputs:
    """What a run has read, as its engines tell it. Every writer asks here before it writes."""

    tables: frozenset[Name] = frozenset()  # each is led by what tells its database from others
    files: frozenset[str] = frozenset()  # files and folders, as absolute paths or URLs
    suspects: frozenset[str] = frozenset()  # what else it may have read: `names`, or ANY_...

    @classmethod
    def of_files(cls, *paths: PathLike | None) -> "Inputs":
        return cls(files=frozenset(str(Path(p).expanduser().absolute()) for p in paths if p))

    @classmethod
    def suspecting(cls, *names: str) -> "Inputs":
        return cls(suspects=frozenset(names))

    @classmethod
    def of_saved(cls, file: Path, record: Mapping[str, Any]) -> "Inputs":
        """A saved result, and the names that it gives of its own inputs."""
        source = Path(record.get("settings", {}).get("source", "")).name
        return cls.of_files(file) + cls.suspecting(*filter(None, record.get("inputs", [source])))

    def __add__(self, other: "Inputs") -> "Inputs":
        suspects = self.suspects | other.suspects
        return Inputs(self.tables | other.tables, self.files | other.files, suspects)

    @property
    def names(self) -> set[str]:
        """The inputs without their database, folder or URL, as a saved file may hold them."""
        files = [file.name for file in map(_real, self.files) if os.path.exists(file)]  # noqa: PTH110
        tables = [".".join(name[1:]) for name in self.tables if not name[-1].startswith(SCRATCH)]
        return {*files, *tables, *self.suspects}

    def refuse_overwrite(self, *paths: PathLike | None) -> None:
        """Refuse a file that was read, under whatever name, or the log of such a database."""
        for path in filter(None, paths):
            real = _real(path)
            spellings = [str(real).removesuffix(log) for log in ("", *LOGS)]
            files = [file for file in spellings if os.path.exists(file)]  # noqa: PTH110
            output = f"The file {os.fspath(path)!r}"
            self.refuse_change(output, Inputs.of_files(*files), partial(is_output, real))
            if any(
                real.is_relative_to(_real(place)) for place in filter(os.path.isdir, self.files)
            ):
                raise OutputError(f"{output} lies within an input of this run. Name another.")
            if is_database(real):  # such as a catalogue, which a library has read for the run
                raise OutputError(f"{output} is a database, and may be an input. Name another.")

    def refuse_change(self, output: str, changed: "Inputs", is_ours: Callable[[], bool]) -> None:
        """Refuse an output that would change what was read. An earlier result is no suspect."""
        shares_files = any(_overlap(one, other) for one in changed.files for other in self.files)
        if self.tables & changed.tables or shares_files:
            raise OutputError(f"{output} is an input of this run. Name another.")
        kinds = {ANY_TABLE: changed.tables, ANY_FILE: changed.files}
        if self.suspects & {*changed.names, *(name[-1] for name in changed.tables)}:
            cause = "it has the name of an input of the result that was loaded"
        elif any(map(kinds.get, self.suspects)):
            cause = "the source does not show all that it reads, as with a stream or a function"
        else:
            return
        if not is_ours():
            raise OutputError(
                f"{output} may be an input of this run: {cause}. Name another, or remove it first."
            )


def same_file(one: PathLike, other: PathLike) -> bool:
    try:
        return _real(one).samefile(_real(other))
    except OSError:
        return _real(one) == _real(other)


def _real(path: PathLike) -> Path:
    return Path(os.path.realpath(Path(path).expanduser()))


def _overlap(one: str, other: str) -> bool:
    """Whether two places are the same, or one lies in the other."""
    outer, inner = sorted(map(_real, (one, other)), key=lambda path: len(path.parts))
    return inner.is_relative_to(outer) or same_file(one, other)
