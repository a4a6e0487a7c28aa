"""The life of one public call: connect, load the baskets, keep the record, deliver the result."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

import pyarrow as pa

from sqlmine.engines import connect
from sqlmine.engines.inputs import Inputs, PathLike
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import EmptySourceError
from sqlmine.mine import encoding
from sqlmine.mine.encoding import Dataset
from sqlmine.model import ID_COLUMNS, Lines, Progress, Resources, Run, Stamp, from_keywords
from sqlmine.output import Result, ResultOrigin, Target, tables
from sqlmine.read import Source
from sqlmine.read.guards import Guards

R = TypeVar("R", bound=Result)
Load = Callable[[Workspace, Lines], Dataset]

# The options of a source that a run's record repeats.
RECORDED = ("layout", "basket", "item", "where", "excluded", "ignored", "max_basket_size")


class CallIsValid(Exception):
    """A call has checked its keywords, and was asked to do no more."""


class NeedsCopy(Exception):
    """The work must start again on a copy, as a source that is read in place could change."""


@dataclass(kw_only=True)
class Session:
    """A call under way. It owns the workspace, and gathers what goes into the run record."""

    work: Workspace
    origin: ResultOrigin  # its `types["items"]` is the SQL type of the source's items
    settings: dict[str, object]
    baskets: int = 0
    min_count: int = 0
    dropped: Mapping[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    groups: pa.Table | None = None
    target: Target | None = None
    stamps: tuple[Stamp, ...] = ()
    is_connected: bool = True  # whether the workspace is on the origin's database
    outputs: Sequence[PathLike | None] = ()  # files that the caller will write too
    started: float = field(default_factory=time.perf_counter)

    def add_inputs(self, inputs: Inputs) -> None:
        """Protect from the result what was read outside this session's workspace."""
        self.origin = replace(self.origin, inputs=self.origin.inputs + inputs)

    def run(self) -> Run:
        return Run(
            baskets=self.baskets,
            min_count=self.min_count,
            seconds=time.perf_counter() - self.started,
            steps=tuple(self.work.journal.steps),
            settings={name: value for name, value in self.settings.items() if value is not None},
            dropped=self.dropped,
            notes=tuple(self.notes),
            stamps=self.stamps,
            groups=self.groups,
        )

    def origin_of(self, item_columns: Sequence[str] = ()) -> ResultOrigin:
        """The origin of a result in which these columns hold items of the source's own type."""
        known = self.origin.types
        types = {name: known["items"] for name in item_columns if "items" in known}
        types |= {name: known[name] for name in ID_COLUMNS.values() if name in known}
        return replace(self.origin, types=types, inputs=self.origin.inputs + self.work.inputs)

    def result(self, kind: type[R], rows: pa.Table, item_columns: Sequence[str] = ()) -> R:
        return kind(rows, self.run(), self.origin_of(item_columns))

    def deliver(
        self, kind: type[R], template: str, item_columns: Sequence[str], /, **parameters: object
    ) -> R:
        """Run the last template in the local workspace, into Arrow or into the target table."""
        work, target, origin = self.work, self.target, self.origin_of(item_columns)
        origin.inputs.refuse_overwrite(*self.outputs)
        stays_inside = self.is_connected and work.home.engine.can.publish_queries
        if target and stays_inside and target.mode != "append":  # an append gets a stamp
            read_back, length = tables.write_query(work, origin, target, template, **parameters)
            return kind(read_back, self.run(), origin, length)
        rows = work.local.fetch(template, **parameters)
        if target:
            with ExitStack() as stack:
                engine = work.home.engine
                if not self.is_connected:
                    engine = stack.enter_context(connect(origin.con, origin.resources))
                draft = tables.write(engine, origin, target, rows, kind.noun)
            self.stamps += draft.stamps
            self.notes += draft.notes
        return kind(rows, self.run(), origin)


@dataclass(kw_only=True)
class BasketSession(Session):
    """A session with its baskets loaded."""

    source: Source
    data: Dataset
    first_statement: str  # the one that read the source

    @contextmanager
    def subtask(self, data: Dataset | None = None) -> Iterator[Self]:
        """A session for one part of this call, with its own notes, on these or other baskets."""
        data = data or self.data
        with self.work.scope():
            own = {**self.settings}
            yield replace(
                self, data=data, baskets=data.baskets, settings=own, notes=[], target=None
            )


@dataclass(eq=False, repr=False)
class Loader:
    """Opens sessions on a source. It reads the source for each, or once while it is `held`."""

    source: Source
    con: object = None
    resources: Resources = field(default_factory=Resources)
    progress: Progress | None = None
    outputs: Sequence[PathLike | None] = ()  # files to refuse before any mining
    guards: Guards = field(default_factory=Guards)
    only_checks: bool = False  # a call then ends with `CallIsValid`, where it would begin to read
    _held: ExitStack | None = field(default=None, init=False)
    _must_copy: bool = field(default=False, init=False)
    _loaded: BasketSession | None = field(default=None, init=False)

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Self:
        """From the keywords of `sqlmine.baskets`."""
        source, resources = from_keywords(Source, keywords), from_keywords(Resources, keywords)
        guards = from_keywords(Guards, keywords)
        return cls(source, keywords["con"], resources, keywords["progress"], guards=guards)

    @contextmanager
    def held(self, *, copy: bool = True) -> Iterator[None]:
        """Keep the baskets, once loaded, for all the sessions within.

        They need no `copy` if the caller writes nothing meanwhile, and catches `NeedsCopy`.
        """
        if self._held is not None:
            yield
            return
        try:
            self._must_copy = copy
            with ExitStack() as self._held:
                yield
        finally:
            self._held, self._loaded, self._must_copy = None, None, False

    @contextmanager
    def session(
        self,
        settings: Mapping[str, object] | None = None,
        target: Target | None = None,
        *,
        load: Load = encoding.load,
        live: bool = False,
    ) -> Iterator[BasketSession]:
        """Load the baskets if need be, and drop afterwards whatever the session made.

        With `live`, they may be left in a table that others write to: see `Table.may_change`.
        """
        if self.only_checks:
            raise CallIsValid
        started, loaded = time.perf_counter(), self._loaded
        if loaded and loaded.data.lines.table.may_change and not live:
            raise NeedsCopy
        with ExitStack() as stack:
            if loaded:
                work = loaded.work
                work.restart()
            else:
                work = stack.enter_context(
                    Workspace.counting(self.con, self.resources, self.progress)
                )
            if target:  # a bad one is refused before any work
                target = target.checked(work.home.engine)
            if not loaded:
                loaded = self._load(work, load, live and not self._must_copy)
                if self._held is not None:
                    self._held.push(stack.pop_all())
                    self._loaded = loaded
            loaded.origin.inputs.refuse_overwrite(*self.outputs)
            if target:
                target.refuse_overwrite(work.home.engine, loaded.origin.inputs)
            with work.scope(), work.phase("derive"):
                yield replace(
                    loaded,
                    settings={**loaded.settings, **(settings or {})},
                    notes=[*loaded.notes],
                    target=target,
                    outputs=self.outputs,
                    started=started,
                )

    def _load(self, work: Workspace, load: Load, live: bool) -> BasketSession:
        source = self.source
        lines = source.read(work, single_use=not self._must_copy, live=live)
        data = load(work, lines)
        check_not_empty(data.baskets, "baskets", lines.dropped)
        self.guards.check(work, lines, data.baskets)
        types = {"items": work.types(data.catalogue)["item"]}
        if lines.names:
            types |= dict.fromkeys(ID_COLUMNS.values(), work.types(lines.names.ids)["item"])
        if work.is_pulling:  # these are DuckDB's types, and results go to another database
            typed = ID_COLUMNS.values() if lines.names else ["items"]
            types = dict.fromkeys(typed, lines.item_type) if lines.item_type else {}
        reading = {name: getattr(source, name) or None for name in RECORDED}
        return BasketSession(
            work=work,
            origin=ResultOrigin(self.con, self.resources, types, work.inputs),
            settings={"source": source.describe(), **reading, **work.whereabouts},
            baskets=data.baskets,
            dropped=lines.dropped,
            notes=[*lines.notes],
            source=source,
            data=data,
            first_statement=work.journal.steps[0].sql,
        )


def check_not_empty(size: int, unit: str, dropped: Mapping[str, int]) -> None:
    """A load that failed upstream must not pass for a result, and replace the last good one."""
    if not size:
        causes = "".join(f" Dropped {n:,}: {reason}." for reason, n in dropped.items() if n)
        raise EmptySourceError(
            f"The source has no {unit}.{causes} Check that it was loaded, and any where= on it."
        )
