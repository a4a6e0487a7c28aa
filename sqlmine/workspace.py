"""One run's scratch tables. Every statement goes through here, to be rendered, timed and logged."""

import itertools
import logging
import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import pyarrow as pa

from sqlmine.backends import Backend, DuckDB
from sqlmine.model import Phase, Progress, Resources, Step, Table
from sqlmine.templates import render

logger = logging.getLogger("sqlmine")


@dataclass
class Journal:
    """What a workspace shares with its local twin."""

    progress: Progress | None = None
    phase: Phase = "load"
    steps: list[Step] = field(default_factory=list)
    scratch: dict[str, Backend] = field(default_factory=dict)


class Workspace:
    """Runs templates on one back end, which it closes at the end.

    Baskets are counted here. Counts and results are worked on in `local`, which is always
    DuckDB: this same workspace if the baskets are in DuckDB, otherwise one on the client.
    """

    def __init__(
        self, backend: Backend, resources: Resources | None = None, journal: Journal | None = None
    ) -> None:
        self.backend = backend
        self.journal = journal or Journal()
        self._resources = resources or Resources()
        self._prefix = f"sqlmine_{secrets.token_hex(4)}"
        self._serial = itertools.count()
        self._cleanup = ExitStack()
        self._cleanup.callback(backend.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._cleanup:
            self.drop_all_but(set())

    @cached_property
    def local(self) -> "Workspace":
        if isinstance(self.backend, DuckDB):
            return self
        client = DuckDB(None, self._resources)
        client.deadline = self.backend.deadline
        self._cleanup.callback(client.close)
        return Workspace(client, self._resources, self.journal)

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Drop, on the way out, the tables made within."""
        older = set(self.journal.scratch)
        try:
            yield
        finally:
            self.drop_all_but(older)

    @contextmanager
    def phase(self, phase: Phase) -> Iterator[None]:
        """Log the statements within as loading, mining or deriving."""
        outer, self.journal.phase = self.journal.phase, phase
        try:
            yield
        finally:
            self.journal.phase = outer

    def render(self, template: str, /, **parameters: object) -> str:
        return render(self.backend.dialect, template, **parameters)

    def table(self, template: str, /, **parameters: object) -> Table:
        """Store a template's rows as scratch."""
        name, sql = self._reserve(template), self.render(template, **parameters)
        started = time.perf_counter()
        rows = self.backend.create(name, sql)
        self.record(template, sql, rows, started, parameters)
        return Table(name, rows)

    def basket_table(self, template: str, /, **parameters: object) -> Table:
        """Like `table`, for a per-basket copy of the data: reading it while mining is a pass."""
        return replace(self.table(template, **parameters), holds_baskets=True)

    def append(self, table: Table, template: str, /, **parameters: object) -> Table:
        sql = self.render(template, **parameters)
        started = time.perf_counter()
        rows = self.backend.append(table.name, sql)
        self.record(template, sql, rows, started, parameters)
        return replace(table, rows=table.rows + rows)

    def fetch(self, template: str, /, **parameters: object) -> pa.Table:
        sql = self.render(template, **parameters)
        started = time.perf_counter()
        rows = self.backend.fetch(sql)
        self.record(template, sql, rows.num_rows, started, parameters)
        return rows

    def row(self, template: str, /, **parameters: object) -> dict[str, Any]:
        """The only row of a template."""
        row: dict[str, Any]
        (row,) = self.fetch(template, **parameters).to_pylist()
        return row

    def upload(self, rows: pa.Table, label: str = "upload") -> Table:
        name = self._reserve(label)
        self.backend.upload(name, rows)
        return Table(name, rows.num_rows)

    def summarise(self, template: str, /, **parameters: object) -> Table:
        """Run a template here and store its rows in `local`. They must not be baskets."""
        if self.local is self:
            return self.table(template, **parameters)
        return self.local.upload(self.fetch(template, **parameters), template)

    def ship(self, table: Table) -> Table:
        """A table of `local`, where this workspace can read it."""
        if self.local is self:
            return table
        return self.upload(self.local.fetch("copy", table=table))

    def drop(self, *tables: Table) -> None:
        for table in tables:
            self._drop(table.name)

    def record(
        self, name: str, sql: str, rows: int, started: float, parameters: dict[str, object]
    ) -> None:
        """Log a statement that has just run."""
        given = (getattr(parameter, "table", parameter) for parameter in parameters.values())
        read = [table.rows for table in given if isinstance(table, Table) and table.holds_baskets]
        seconds = time.perf_counter() - started
        step = Step(name, self.journal.phase, sql, rows, seconds, sum(read) if read else None)
        self.journal.steps.append(step)
        logger.debug("%s: %d rows in %.3f s", name, rows, seconds)
        if self.journal.progress:
            self.journal.progress(step)

    def _reserve(self, template: str) -> str:
        # Noted before the table exists, so that an interrupt cannot leave it behind.
        name = f"{self._prefix}_{next(self._serial)}_{template.rpartition('/')[2]}"
        self.journal.scratch[name] = self.backend
        return name

    def _drop(self, name: str) -> None:
        if name in self.journal.scratch:
            self.journal.scratch[name].drop(name)
            del self.journal.scratch[name]

    def drop_all_but(self, kept: set[str]) -> None:
        with ExitStack() as drops:  # one failure must not spare the other tables
            for name in self.journal.scratch.keys() - kept:
                drops.callback(self._drop, name)
