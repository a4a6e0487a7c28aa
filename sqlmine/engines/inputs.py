"""Keeps a result from being written over a table or a file that it was made from."""

import os
from dataclasses import dataclass
from pathlib import Path

from sqlmine.engines.names import Name
from sqlmine.errors import OutputError

PathLike = str | os.PathLike[str]

ANY_TABLE, ANY_FILE = "any table", "any file"
SCRATCH = "sqlmine_"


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
        """Refuse a file that was read, under whatever name."""
        for path in filter(None, paths):
            if os.path.exists(real := _real(path)):  # noqa: PTH110
                self.refuse_change(f"The file {os.fspath(path)!r}", Inputs.of_files(real))

    def refuse_change(self, output: str, changed: "Inputs") -> None:
        """Refuse an output if anything that writing it would change was read."""
        shares_files = any(_overlap(one, other) for one in changed.files for other in self.files)
        if self.tables & changed.tables or shares_files:
            raise OutputError(f"{output} is an input of this run. Name another.")
        kinds = {ANY_TABLE: changed.tables, ANY_FILE: changed.files}
        if any(map(kinds.get, self.suspects)):
            raise OutputError(
                f"{output} may be an input of this run: the source does not show all that it "
                "reads, as with an Arrow stream or a function. Name another, or remove it first."
            )
        if self.suspects & {*changed.names, *(name[-1] for name in changed.tables)}:
            raise OutputError(f"{output} has the name of an input of this lattice. Name another.")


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
