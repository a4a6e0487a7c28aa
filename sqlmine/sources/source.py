"""A source of baskets, and the two ways to read it: as lines, or as a plain relation."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from sqlmine.errors import UsageError
from sqlmine.model import Lines
from sqlmine.sources import files
from sqlmine.sources.layouts import to_lines
from sqlmine.sources.opening import open_source
from sqlmine.sources.options import Options
from sqlmine.sources.reading import Reading, Relation
from sqlmine.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Source(Options):
    """A description of the data. Making one checks the call and reads nothing."""

    def __post_init__(self) -> None:
        super().__post_init__()
        known = isinstance(self.source, os.PathLike | Iterable | None)
        if isinstance(self.source, bytes | Mapping) or not (
            known or hasattr(self.source, "__arrow_c_stream__")
        ):
            raise UsageError(
                f"A source cannot be a {type(self.source).__name__}. Give a table's name, a path,"
                " a data frame or a list of lists."
            )

    def describe(self) -> str:
        """A few words for a run's record. They never include the text of a query."""
        if isinstance(self.source, str | os.PathLike):
            return "standard input" if self.source == "-" else str(os.fspath(self.source))
        return "a query" if self.query else f"a {type(self.source).__name__}"

    @property
    def paths(self) -> tuple[Path, ...]:
        """The files that it reads."""
        named = (s for s in (self.source, self.labels) if isinstance(s, str | os.PathLike))
        return tuple(path for name in named for path in files.matching(name))

    @property
    def in_database(self) -> bool:
        """Whether it is a table or a query. Anything else is read by DuckDB on the client."""
        if isinstance(self.source, str):
            return self.source != "-" and not files.names_files(self.source)
        return self.source is None

    def read(self, work: Workspace) -> Lines:
        """Copy the source, once, into scratch lines."""
        older = set(work.journal.scratch)
        with self._reading(work) as reading:
            opened = open_source(reading, self._content(), as_baskets=True)
            table = to_lines(reading, opened).table
        if reading.work is not work:
            table = replace(work.ship(table), holds_baskets=True)
        work.drop(
            *(
                replace(table, name=name)
                for name in work.journal.scratch.keys() - older - {table.name}
            )
        )
        return Lines(table, self.weight is not None, dict(+reading.dropped), tuple(reading.notes))

    @contextmanager
    def _reading(self, work: Workspace) -> Iterator[Reading]:
        with ExitStack() as cleanup:
            yield Reading(work if self.in_database else work.local, self, cleanup)

    def _content(self) -> object:
        if files.names_files(self.source):
            return files.existing(self.source)
        return (
            self._kept if isinstance(self.source, Iterator | pa.RecordBatchReader) else self.source
        )

    @cached_property
    def _kept(self) -> object:
        """A stream can be read only once, and a second call must not find it empty."""
        return (
            pa.table(self.source)
            if hasattr(self.source, "__arrow_c_stream__")
            else list(self.source)
        )


@contextmanager
def relation(work: Workspace, source: object) -> Iterator[Relation]:
    """Any source as rows and columns, with its `where` applied. Scratch made within is kept.

    A table or query can be read in `work`, and anything else in `work.local`: see
    `Relation.work`. The cells of a text file are text, and NULL where empty.
    """
    described = source if isinstance(source, Source) else Source(source)
    with described._reading(work) as reading:
        opened = open_source(reading, described._content(), as_baskets=False)
        yield replace(opened, work=reading.work)
