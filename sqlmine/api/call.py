"""The life of one call: connect, load, do the work, deliver the result, clean up."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

import pyarrow as pa

from sqlmine import backends, encoding
from sqlmine.backends.inputs import Inputs, PathLike
from sqlmine.encoding import Dataset
from sqlmine.errors import EmptySourceError, UsageError
from sqlmine.model import ID_COLUMNS, Progress, Resources, Run, WriteMode
from sqlmine.results.base import Result
from sqlmine.results.tables import Origin, for_table, ids_without_place, write_mode
from sqlmine.sources import Source
from sqlmine.sources.lookup import type_of
from sqlmine.workspace import Journal, Workspace

R = TypeVar("R", bound=Result)

# The options of a source that a run's record repeats.
RECORDED = ("layout", "basket", "item", "where", "excluded", "ignored", "max_basket_size")


@dataclass(frozen=True)
class Target:
    """The table that `into=` names."""

    table: str
    mode: WriteMode
    exists: bool = False  # known once a call has checked it

    @classmethod
    def of(cls, into: str | None, replace: bool, append: bool) -> Self | None:
        mode = write_mode(replace, append)
        if into is None and (replace or append):
            raise UsageError("replace= and append= need a table: give into=.")
        return None if into is None else cls(into, mode)


@dataclass
class Call:
    """A call under way. What it puts in `settings` and `notes` goes into the run record."""

    work: Workspace
    data: Dataset
    con: object = field(repr=False)
    resources: Resources
    target: Target | None
    inputs: Inputs = field(repr=False)  # beside those that the workspace notes
    started: float
    settings: dict[str, object]
    notes: list[str] = field(default_factory=list)
    min_count: int = 0
    outputs: Sequence[PathLike | None] = ()  # files that the caller will write too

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

    def origin(self, item_columns: Sequence[str] = ()) -> Origin:
        """For a result in which these columns hold items of the source's own type, as ids do."""
        work, names = self.work, self.data.lines.names
        types = dict.fromkeys(item_columns, type_of(work, self.data.catalogue, "item"))
        if names:
            types |= dict.fromkeys(ID_COLUMNS.values(), type_of(work, names.ids, "item"))
        return Origin(self.con, self.resources, types, self.inputs + inputs_of(work))

    def deliver(
        self, kind: type[R], template: str, item_columns: Sequence[str], /, **parameters: object
    ) -> R:
        """Run the last template in the local workspace, into Arrow or into the target table."""
        work, target = self.work, self.target
        origin = self.origin(item_columns)
        types = dict(origin.types)
        origin.inputs.spare_files(*self.outputs)
        if target and target.exists:  # the work may have read more tables, such as a taxonomy
            origin.inputs.spare(work.backend, target.table)
        if target and isinstance(work.backend, backends.DuckDB):
            sql, started = work.render(template, **parameters), time.perf_counter()
            columns = work.backend.columns(sql) if target.mode == "append" else {}
            if left_out := ids_without_place(work.backend, target.table, target.mode, columns):
                sql = work.render("results/without", select=sql, columns=left_out)
            written = work.backend.publish_query(target.table, sql, target.mode, types)
            work.record(template, sql, written, started, parameters)
            return kind(lambda: _read_back(origin, target, written), self.run(), origin, written)
        rows = work.local.fetch(template, **parameters)
        if target:
            stored = for_table(work.backend, target.table, target.mode, rows)
            work.backend.publish(target.table, stored, target.mode, types)
        return kind(rows, self.run(), origin)


def inputs_of(work: Workspace) -> Inputs:
    return work.backend.inputs + work.local.backend.inputs


def check_not_empty(size: int, unit: str, dropped: Mapping[str, int]) -> None:
    """A load that failed upstream must not pass for a result, and replace the last good one."""
    if not size:
        causes = "".join(f" Dropped {n:,}: {reason}." for reason, n in dropped.items() if n)
        raise EmptySourceError(
            f"The source has no {unit}.{causes} Check that it was loaded, and any where= on it."
        )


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
        self._inputs = Inputs()  # of the loading
        self._first_statement = ""
        self._outputs: Sequence[PathLike | None] = ()  # files to refuse before the mining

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
    def _call(self, settings: Mapping[str, object], target: Target | None = None) -> Iterator[Call]:
        """Load the baskets if need be, and drop afterwards whatever the call made."""
        started = time.perf_counter()
        with ExitStack() as stack:
            if self._loaded:
                work, data = self._loaded
                work.backend.deadline.restart()
                work.journal.steps.clear()
                work.backend.inputs = work.local.backend.inputs = Inputs()
            else:
                backend = backends.connect(self.con, self.resources)
                work = stack.enter_context(
                    Workspace(backend, self.resources, Journal(self.progress))
                )
            if target:
                exists = work.backend.check_output(target.table, target.mode)
                target = replace(target, exists=exists)
            if not self._loaded:
                data = encoding.load(work, self.source.read(work, brief=self._held is None))
                check_not_empty(data.baskets, "baskets", data.lines.dropped)
                self._inputs, self._first_statement = inputs_of(work), work.journal.steps[0].sql
                if self._held is not None:
                    self._held.push(stack.pop_all())
                    self._loaded = work, data
            self._inputs.spare_files(*self._outputs)
            if target and target.exists:
                self._inputs.spare(work.backend, target.table)
            reading = {name: getattr(self.source, name) or None for name in RECORDED}
            described = {"source": self.source.describe(), **reading, **settings}
            with work.scope(), work.phase("derive"):
                yield Call(
                    work,
                    data,
                    self.con,
                    self.resources,
                    target,
                    self._inputs,
                    started,
                    described,
                    outputs=self._outputs,
                )
