"""Decides whether the columns of an existing table can take a result."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlmine.errors import DatabaseError, OutputError

FAMILIES = {
    "text": {"VARCHAR", "TEXT", "STRING", "CHARACTER", "CHAR", "CITEXT", "ENUM"},
    "integer": {"TINYINT", "SMALLINT", "INT", "INTEGER", "BIGINT"},
    "fraction": {"REAL", "FLOAT", "DOUBLE", "DECIMAL", "NUMERIC"},
}


@dataclass(frozen=True)
class ColumnFit:
    """A result's columns beside a table's. Each mapping is from a name to an SQL type."""

    result: Mapping[str, str]
    table: Mapping[str, str]
    changes: Callable[[str, str], bool]  # whether storing a column as a type would alter a value
    added: tuple[str, ...] = ()  # those of `table` that it must gain first

    def adding(self, columns: Sequence[str]) -> "ColumnFit":
        """The fit once the table has gained these columns of the result."""
        gained = {name: self.result[name] for name in columns}
        return replace(self, table={**self.table, **gained}, added=tuple(columns))

    def additions(self, table: str, quote: Callable[[str], str]) -> list[str]:
        """The statements that give a table, named in SQL, its `added` columns."""
        return [f"ALTER TABLE {table} ADD COLUMN {quote(n)} {self.table[n]}" for n in self.added]

    @property
    def places(self) -> dict[str, str]:
        """The table's column for each of the result's that has one, in any letter case."""
        folded = {name.casefold(): name for name in self.table}
        found = {n: n if n in self.table else folded.get(n.casefold()) for n in self.result}
        return {name: place for name, place in found.items() if place is not None}

    @property
    def missing(self) -> list[str]:
        return [name for name in self.result if name not in self.places]

    def surplus(self, self_filling: Iterable[str] = ()) -> list[str]:
        """The table's columns that would stay empty."""
        filled = {*self.places.values(), *self_filling}
        return [name for name in self.table if name not in filled]

    def retyped(self) -> list[str]:
        """The result's columns for which a replaced table needs another type."""
        return [
            name
            for name, place in self.places.items()
            if _family(self.result[name]) != _family(self.table[place]) or not self._holds(name)
        ]

    def is_whole(self, self_filling: Iterable[str] = ()) -> bool:
        """Whether the table can be replaced by changing its rows alone."""
        return not (self.missing or self.surplus(self_filling) or self.retyped())

    def check_append(self, table: str) -> None:
        """A table may have more columns than the rows appended, such as a date with a default."""
        remedy = "Use replace=True, or another name."
        if self.missing:
            absent = ", ".join(self.missing)
            raise OutputError(f"Cannot append to {table!r}: it has no column {absent}. {remedy}")
        for name, place in self.places.items():
            if not self._holds(name):
                raise OutputError(
                    f"Cannot append to {table!r}: its column {place} is {self.table[place]}, which "
                    f"would change some of the result's {self.result[name]} values. {remedy}"
                )

    def _holds(self, name: str) -> bool:
        stored = self.table[self.places[name]]
        try:
            return stored == self.result[name] or not self.changes(name, stored)
        except DatabaseError:  # the engine has no such cast, or a value fails it
            return False


def _family(kind: str) -> tuple[bool, str]:
    """Whether a type is a list, and what its values are: `VARCHAR(9)[]` is a list of text."""
    element = kind.removesuffix("[]").removeprefix("ARRAY<").removesuffix(">")
    word = element.replace("(", " ").split()[0]
    return element != kind, next((name for name in FAMILIES if word in FAMILIES[name]), element)
