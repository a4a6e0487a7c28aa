"""Keeps a result from being written over a table or a file that it was made from."""

import os
from dataclasses import dataclass
from pathlib import Path

from sqlmine.engines.names import Name
from sqlmine.errors import OutputError

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Inputs:
    """What a run has read, as its engines tell it. Every writer asks here before it writes."""

    # Each is led by what tells its database from others. That alone stands for any of its tables.
    tables: frozenset[Name] = frozenset()
    files: frozenset[str] = frozenset()  # files and folders, as absolute paths or URLs
    is_partial: bool = False  # whether it read more, which the engine would not name

    @classmethod
    def of_files(cls, *paths: PathLike | None) -> "Inputs":
        return cls(files=frozenset(str(Path(p).expanduser().absolute()) for p in paths if p))

    def __add__(self, other: "Inputs") -> "Inputs":
        is_partial = self.is_partial or other.is_partial
        return Inputs(self.tables | other.tables, self.files | other.files, is_partial)

    def refuse_overwrite(self, *paths: PathLike | None) -> None:
        """Refuse a file that was read, under whatever name."""
        for path in filter(None, paths):
            if os.path.exists(os.path.expanduser(path)):  # noqa: PTH110, PTH111
                self.refuse_change(f"The file {os.fspath(path)!r}", Inputs.of_files(path))

    def refuse_change(self, output: str, changed: "Inputs") -> None:
        """Refuse an output if anything that writing it would change was read."""
        shares_files = any(_overlap(one, other) for one in changed.files for other in self.files)
        holders = {name[:1] for name in changed.tables}
        if self.tables & (changed.tables | holders) or shares_files:
            raise OutputError(f"{output} is an input of this run. Name another.")
        if self.is_partial:
            raise OutputError(
                f"{output} may be an input of this run: the database does not show all that the "
                "source reads, such as a macro's default argument or a relation within a relation. "
                "Spell that out, or name another."
            )


def same_file(one: PathLike, other: PathLike) -> bool:
    one, other = Path(one).expanduser(), Path(other).expanduser()
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def _overlap(one: str, other: str) -> bool:
    """Whether two places are the same, or one lies in the other."""
    outer, inner = sorted(
        (Path(os.path.realpath(place)) for place in (one, other)), key=lambda p: len(p.parts)
    )
    return inner.is_relative_to(outer) or same_file(one, other)
