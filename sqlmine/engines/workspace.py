"""Runs a call's statements: each is rendered, timed and logged here, and its scratch dropped."""

import itertools
import logging
import re
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import pyarrow as pa

from sqlmine.engines import check_counting, connect
from sqlmine.engines.base import Engine
from sqlmine.engines.duckdb import DuckDB
from sqlmine.engines.inputs import Inputs
from sqlmine.model import NO_HINTS, Hints, Phase, Progress, Resources, Step, Table

logger = logging.getLogger("sqlmine")


@dataclass
class Journal:
    """What a workspace shares with its local one."""

    progress: Progress | None = None
    phase: Phase = "load"
    steps: list[Step] = field(default_factory=list)
    scratch: dict[str, Engine] = field(default_factory=dict)


class Workspace:
    """Runs templates on one engine, which it closes at the end.

    Baskets are counted here. Counts and results are worked on in `local`, which is always
    DuckDB: this same workspace if the baskets are in DuckDB, otherwise one on the client.
    """

    def __init__(self, engine: Engine, resources: Resources, journal: Journal) -> None:
        self.engine, self.journal = engine, journal
        self.tuning = resources.tuning.suited(engine.tuning)
        self.is_local = engine.can.run_on_client
        self.home = self  # on the database of `con`, which is another if the baskets are pulled
        self._resources, self.temp_directory = resources, resources.temp_directory
        self._prefix = f"sqlmine_{secrets.token_hex(4)}"
        self._serial = itertools.count()
        self._cleanup = ExitStack()
        self._cleanup.callback(engine.close)

    @classmethod
    def open(cls, con: object, resources: Resources, progress: Progress | None = None) -> Self:
        return cls(connect(con, resources), resources, Journal(progress))

    @classmethod
    @contextmanager
    def counting(
        cls, con: object, resources: Resources, progress: Progress | None = None
    ) -> Iterator["Workspace"]:
        """The workspace that counts a database's baskets: there, or with `pull` on the client."""
        check_counting(con, resources)
        with cls.open(con, resources, progress) as home:
            work = home.local if resources.pull else home
            work.home = home
            yield work

    @classmethod
    def private(cls, resources: Resources | None = None, progress: Progress | None = None) -> Self:
        """A workspace in a DuckDB of its own, for work on results."""
        resources = resources or Resources()
        return cls(DuckDB(None, resources), resources, Journal(progress, "derive"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._cleanup:
            self._drop(self.journal.scratch)

    @cached_property
    def local(self) -> "Workspace":
        if self.is_local:
            return self
        client = self._cleanup.enter_context(DuckDB(None, self._resources))
        client.deadline = self.engine.deadline
        return Workspace(client, self._resources, self.journal)

    @property
    def is_pulling(self) -> bool:
        return self.home is not self

    @property
    def whereabouts(self) -> dict[str, object]:
        """Where the counting is done, for a run's record."""
        return {"counted_in": self.engine.dialect, "pull": self.is_pulling or None}

    @property
    def inputs(self) -> Inputs:
        """The user's tables and files that were read, here or locally."""
        return self.engine.inputs + self.local.engine.inputs

    def restart(self) -> None:
        """Begin another call: with the whole timeout, no steps and no inputs."""
        self.engine.deadline.restart()
        self.journal.steps.clear()
        self.engine.inputs = self.local.engine.inputs = Inputs()

    @contextmanager
    def scope(self) -> Iterator[list[Table]]:
        """Drop, on the way out, the tables made within, except those added to the list."""
        older, kept = set(self.journal.scratch), list[Table]()
        try:
            yield kept
        finally:
            self._drop(self.journal.scratch.keys() - older - {table.name for table in kept})

    @contextmanager
    def phase(self, phase: Phase) -> Iterator[None]:
        """Log the statements within as loading, mining or deriving."""
        outer, self.journal.phase = self.journal.phase, phase
        try:
            yield
        finally:
            self.journal.phase = outer

    def render(self, template: str, /, *arguments: object, **parameters: object) -> str:
        return self.engine.render(template, *arguments, **parameters)

    def spell(self, macro: str, *arguments: object) -> str:
        """An expression, by a macro of this engine's dialect."""
        return self.render(f"engines/{self.engine.dialect}/dialect:{macro}", *arguments)

    def subquery(self, template: str, like: Table, /, **parameters: object) -> Table:
        """A template's rows, not stored. They are about as many as those of `like`."""
        sql = f"({self.render(template, **parameters)})"
        return replace(like, name=sql, is_local=self.is_local, is_stored=False)

    def table(self, template: str, hints: Hints = NO_HINTS, /, **parameters: object) -> Table:
        """Store a template's rows as scratch."""
        name, sql = self._reserve(template), self.render(template, **parameters)
        started = time.perf_counter()
        rows = self.engine.create(name, sql, hints)
        self.record(template, sql, rows, started, parameters)
        return Table(name, rows, self.is_local)

    def basket_table(
        self, template: str, hints: Hints = NO_HINTS, /, **parameters: object
    ) -> Table:
        """Like `table`, for a per-basket copy of the data: reading it while mining is a pass."""
        return replace(self.table(template, hints, **parameters), holds_baskets=True)

    def local_table(self, template: str, hints: Hints = NO_HINTS, /, **parameters: object) -> Table:
        """Run a template here and store its rows in `local`. They must not be baskets."""
        if self.is_local:
            return self.table(template, hints, **parameters)
        return self.local.upload(self.fetch(template, hints, **parameters), template)

    def append(
        self, table: Table, template: str, hints: Hints = NO_HINTS, /, **parameters: object
    ) -> Table:
        sql = self.render(template, **parameters)
        started = time.perf_counter()
        rows = self.engine.append(table.name, sql, hints)
        self.record(template, sql, rows, started, parameters)
        return replace(table, rows=table.rows + rows)

    def fetch(self, template: str, hints: Hints = NO_HINTS, /, **parameters: object) -> pa.Table:
        sql = self.render(template, **parameters)
        started = time.perf_counter()
        rows = self.engine.fetch(sql, hints)
        self.record(template, sql, rows.num_rows, started, parameters)
        return rows

    def row(
        self, template: str, hints: Hints = NO_HINTS, /, **parameters: object
    ) -> dict[str, Any]:
        """The only row of a template."""
        row: dict[str, Any]
        (row,) = self.fetch(template, hints, **parameters).to_pylist()
        return row

    def read(self, table: Table) -> pa.Table:
        """The rows of a table, from wherever it lives."""
        return self.holder_of(table).fetch("tables:copy", table=table)

    def types(self, table: Table) -> dict[str, str]:
        """The SQL type of each column of a table."""
        holder = self.holder_of(table)
        return holder.engine.columns(holder.render("tables:copy", table=table))

    def holder_of(self, table: Table) -> "Workspace":
        return self.local if table.is_local else self

    def upload(self, rows: pa.Table, label: str = "upload") -> Table:
        name = self._reserve(label)
        self.engine.upload(name, rows)
        return Table(name, rows.num_rows, self.is_local)

    def to_local(self, table: Table) -> Table:
        """A table that `local` can read: this one, or a copy. It must not hold baskets."""
        return table if table.is_local else self.local.upload(self.read(table))

    def to_engine(self, table: Table) -> Table:
        """A table that this workspace can read: this one, or a copy."""
        return table if table.is_local == self.is_local else self.upload(self.read(table))

    def drop(self, *tables: Table) -> None:
        self._drop(table.name for table in tables)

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
        name = f"{self._prefix}_{next(self._serial)}_{re.split('[/:]', template)[-1]}"
        self.journal.scratch[name] = self.engine
        return name

    def _drop(self, names: Iterable[str]) -> None:
        def drop(name: str) -> None:
            self.journal.scratch[name].drop(name)
            del self.journal.scratch[name]

        with ExitStack() as drops:  # one failure must not leave the other tables behind
            for name in self.journal.scratch.keys() & set(names):
                drops.callback(drop, name)
