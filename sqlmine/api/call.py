"""The life of one call: connect, load, do the work, deliver the result, clean up."""

import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Self, TypeVar

import pyarrow as pa

from sqlmine import backends, encoding
from sqlmine.backends import names
from sqlmine.encoding import Dataset
from sqlmine.errors import OutputError, UsageError
from sqlmine.model import Progress, Resources, Run, Table, WriteMode
from sqlmine.results.base import Result
from sqlmine.results.tables import Origin, write_mode
from sqlmine.sources import Source
from sqlmine.workspace import Journal, Workspace

R = TypeVar("R", bound=Result)

# The options of a source that a run's record repeats.
RECORDED = ("layout", "basket", "item", "where", "excluded", "ignored", "max_basket_size")


@dataclass(frozen=True)
class Target:
    """The table that `into=` names."""

    table: str
    mode: WriteMode

    @classmethod
    def of(cls, into: str | None, replace: bool, append: bool) -> Self | None:
        mode = write_mode(replace, append)
        if into is None and (replace or append):
            raise UsageError("replace= and append= need a table: give into=.")
        return None if into is None else cls(into, mode)

    def spare_inputs(self, work: Workspace, statements: Sequence[str], query: str | None) -> None:
        """Refuse a table that one of these statements read, or that the caller's query names."""
        if self.mode == "create" or not work.backend.check_output(self.table, self.mode):
            return
        resolved = work.backend.resolve(self.table)
        named = rf"(?<!\w){re.escape(names.split(self.table)[-1])}(?!\w)"
        if any(resolved in sql for sql in statements) or re.search(named, query or "", re.I):
            raise OutputError(f"The table {self.table!r} is an input of this run. Name another.")


@dataclass
class Call:
    """A call under way. What it puts in `settings` and `notes` goes into the run record."""

    work: Workspace
    data: Dataset
    con: object = field(repr=False)
    resources: Resources
    target: Target | None
    started: float
    settings: dict[str, object]
    notes: list[str] = field(default_factory=list)
    min_count: int = 0

    def run(self) -> Run:
        return Run(
            baskets=self.data.baskets,
            min_count=self.min_count,
            seconds=time.perf_counter() - self.started,
            steps=tuple(self.work.journal.steps),
            settings={name: value for name, value in self.settings.items() if value is not None},
            dropped=self.data.lines.dropped,
            notes=(*self.data.lines.notes, *self.notes),
        )

    def deliver(
        self, kind: type[R], template: str, item_columns: Sequence[str], /, **parameters: object
    ) -> R:
        """Run the last template in the local workspace, into Arrow or into the target table."""
        work, target = self.work, self.target
        types = dict.fromkeys(item_columns, self._item_type(self.data.catalogue))
        origin = Origin(self.con, self.resources, types)
        if target:  # the work may have read more tables, such as a taxonomy
            target.spare_inputs(work, [step.sql for step in work.journal.steps], None)
        if target and isinstance(work.backend, backends.DuckDB):
            sql, started = work.render(template, **parameters), time.perf_counter()
            written = work.backend.publish_query(target.table, sql, target.mode, types)
            work.record(template, sql, written, started, parameters)
            return kind(lambda: _read_back(origin, target, written), self.run(), origin, written)
        rows = work.local.fetch(template, **parameters)
        if target:
            work.backend.publish(target.table, rows, target.mode, types)
        return kind(rows, self.run(), origin)

    def _item_type(self, table: Table) -> str:
        return self.work.backend.columns(self.work.render("copy", table=table))["item"]


def _read_back(origin: Origin, target: Target, rows: int) -> pa.Table:
    """The rows that `into=` wrote, for a caller who wants them after all."""
    with Workspace(backends.connect(origin.con, origin.resources)) as work:
        return work.fetch("results/written", table=work.backend.resolve(target.table), rows=rows)


class Loader:
    """Reads a source for each call, or once for all the calls in a `with` block."""

    def __init__(
        self, source: Source, con: object, resources: Resources, progress: Progress | None
    ) -> None:
        self.source = source
        self.resources = resources
        self.progress = progress
        self.con = con
        self._held: ExitStack | None = None
        self._loaded: tuple[Workspace, Dataset] | None = None
        self._loading: list[str] = []  # the statements that read the source

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.source.describe()}>"

    def __enter__(self) -> Self:
        if self._held is not None:
            raise UsageError("These baskets are open already: use one `with` block at a time.")
        self._held = ExitStack()
        return self

    def __exit__(self, *_: object) -> None:
        held, self._held, self._loaded = self._held, None, None
        if held is not None:
            held.close()

    @contextmanager
    def call(self, settings: Mapping[str, object], target: Target | None = None) -> Iterator[Call]:
        """Load the baskets if need be, and drop afterwards whatever the call made."""
        started = time.perf_counter()
        if target and self.con is None:
            raise UsageError("into= needs a database to write to: give con=.")
        with ExitStack() as stack:
            if self._loaded:
                work, data = self._loaded
                work.backend.deadline.restart()
                work.journal.steps.clear()
            else:
                backend = backends.connect(self.con, self.resources)
                work = stack.enter_context(
                    Workspace(backend, self.resources, Journal(self.progress))
                )
            if target:
                work.backend.check_output(target.table, target.mode)
            if not self._loaded:
                data = encoding.load(work, self.source.read(work, brief=self._held is None))
                self._loading = [step.sql for step in work.journal.steps]
                if self._held is not None:
                    self._held.push(stack.pop_all())
                    self._loaded = work, data
            if target:
                target.spare_inputs(work, self._loading, self.source.query)
            reading = {name: getattr(self.source, name) or None for name in RECORDED}
            described = {"source": self.source.describe(), **reading, **settings}
            with work.scope(), work.phase("derive"):
                yield Call(work, data, self.con, self.resources, target, started, described)
