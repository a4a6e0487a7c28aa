"""The lattice: the frequent closed sets, kept to answer questions without the baskets."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

import pyarrow as pa

from sqlmine.bases.graph import ClosureGraph
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import UsageError
from sqlmine.features.lattice.closed_sets import ClosedSets
from sqlmine.model import Progress, Run, Table
from sqlmine.output import ResultOrigin, Target
from sqlmine.session import Session
from sqlmine.thresholds import Support


@dataclass(eq=False)
class MinedLattice:
    """Closed sets, with the record of the run that found them."""

    closed: ClosedSets
    run: Run
    origin: ResultOrigin
    progress: Progress | None = None
    implications: dict[bool, pa.Table] = field(default_factory=dict, init=False)  # for `explain`

    def __post_init__(self) -> None:
        ignored = cast(Iterable[str], self.run.settings.get("items_ignore", ["unknown"]))
        self.closed = replace(self.closed, ignored=tuple(ignored))

    @cached_property
    def rows(self) -> pa.Table:
        return self.closed.listed(self.closed.sets)

    @cached_property
    def nodes(self) -> pa.Table:
        listed = self.closed.listed(self.closed.nodes)
        return listed.add_column(0, "id", pa.arange(0, len(listed)).cast(pa.int32()))

    @cached_property
    def edges(self) -> pa.Table:
        with self.session({}) as (session, sets):
            covers = ClosureGraph(session.work, sets, self.run.baskets).covers
            return session.work.fetch("features/lattice/sets:edges", covers=covers)

    def node(self, items: Any) -> int | None:
        """The row in `nodes` of the closure of a user's items, if they are frequent."""
        return self.closed.node(self.closed.ids(self.closed.typed(items)))

    def count(self, items: Any) -> int | None:
        return None if (node := self.node(items)) is None else self.closed.count(node)

    def closure(self, items: Any) -> list[Any] | None:
        return None if (node := self.node(items)) is None else self.nodes["items"][node].as_py()

    def at(self, min_support: float | None, min_count: int | None) -> "MinedLattice":
        if min_support is None and min_count is None:
            return self
        support = Support(min_support, min_count)
        least = support.count(self.run.baskets)
        if least < self.run.min_count:
            raise UsageError(
                f"This lattice holds only itemsets with a count of at least {self.run.min_count:,},"
                f" not {least:,}. Raise the threshold, or mine the baskets again."
            )
        settings = {**self.run.settings, **vars(support)}
        settings = {name: value for name, value in settings.items() if value is not None}
        run = replace(self.run, min_count=least, settings=settings)
        return MinedLattice(self.closed.at(least), run, self.origin, self.progress)

    @contextmanager
    def session(
        self, settings: Mapping[str, object], target: Target | None = None
    ) -> Iterator[tuple[Session, Table]]:
        """A session in a DuckDB of its own, and the closed sets there."""
        run = self.run
        with Workspace.private(self.origin.resources, self.progress) as local:
            session = Session(
                work=local,
                origin=self.origin,
                settings={**settings, **run.settings},
                baskets=run.baskets,
                min_count=run.min_count,
                dropped=run.dropped,
                notes=[*run.notes],
                target=target,
                is_connected=False,
            )
            yield session, local.upload(self.closed.sets, "closed")
