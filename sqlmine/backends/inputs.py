"""Keeps a result from being written over a table that it was made from."""

import re
from dataclasses import dataclass

from sqlmine.backends import names
from sqlmine.backends.protocol import Backend
from sqlmine.errors import OutputError


@dataclass(frozen=True)
class Inputs:
    """What a run has read."""

    statements: tuple[str, ...] = ()  # ours, which spell a table as `Backend.resolve` does
    queries: tuple[str, ...] = ()  # the caller's, where any word may be a table

    def __add__(self, other: "Inputs") -> "Inputs":
        return Inputs(self.statements + other.statements, self.queries + other.queries)

    def spare(self, backend: Backend, table: str) -> None:
        """Refuse an existing table that was read, itself or through views."""
        statements, queries = "\n".join(self.statements).casefold(), "\n".join(self.queries)
        resolved = backend.resolve(table)
        for name in (names.split(resolved), *backend.views_over(resolved)):
            spelled = ".".join(map(backend.quote, name)).casefold()
            word = rf"(?<!\w){re.escape(name[-1])}(?!\w)"
            if spelled in statements or re.search(word, queries, re.I):
                raise OutputError(f"The table {table!r} is an input of this run. Name another.")
