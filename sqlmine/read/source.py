"""A source of baskets, and the two ways to read it: as lines, or as a plain relation."""

import copy
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError, UsageError
from sqlmine.model import Lines
from sqlmine.read import files
from sqlmine.read.formats.lake_marks import lake_format
from sqlmine.read.layouts import to_lines
from sqlmine.read.opening import open_source
from sqlmine.read.options import Edges, Options
from sqlmine.read.reading import Reading, Relation, name_table
from sqlmine.read.refine import refine
from sqlmine.read.stage import filtered


@dataclass(frozen=True, eq=False, repr=False)
class Source(Options):
    """A description of the data. Making one checks the call and reads nothing."""

    def __post_init__(self) -> None:
        super().__post_init__()
        known = isinstance(self.source, os.PathLike | Iterable | None) or self._is_frame
        if isinstance(self.source, bytes | Mapping) or not (known or lake_format(self.source)):
            raise UsageError(
                f"A source cannot be a {type(self.source).__name__}. Give a table's name, a path,"
                " a data frame or a list of lists."
            )
        if isinstance(self.source, str) and "://" in self.source:
            raise UsageError(
                "A source cannot be a URL. Give a database as con=, and download a file first."
            )

    def __repr__(self) -> str:
        return f"<Source: {self.describe()}>"

    def describe(self) -> str:
        """A few words for a run's record. They never include the text of a query."""
        if isinstance(self.source, str | os.PathLike):
            return "standard input" if self.source == "-" else str(os.fspath(self.source))
        return "a query" if self.query else f"a {type(self.source).__name__}"

    @property
    def in_database(self) -> bool:
        """Whether it names a table or is a query. Anything else is read by DuckDB on the client."""
        return isinstance(self.source, str | None) and not files.names_files(self.source)

    def cut_at(self, edges: Mapping[str, Edges]) -> "Source":
        """The same source, with these columns cut at these edges whatever they hold."""
        twin = copy.copy(self)  # unlike `replace`, this keeps what a stream gave
        object.__setattr__(twin, "edges", edges)
        return twin

    def read(self, work: Workspace, *, single_use: bool = False, live: bool = False) -> Lines:
        """One state of the source, as lines. With `single_use`, they serve one call only.

        With `live`, a table is not copied even if it can change.
        """
        with work.scope() as kept:
            lines = self._read(work, single_use, live)
            kept += lines.tables
        return lines

    def _read(self, work: Workspace, single_use: bool, live: bool) -> Lines:
        names = None if self.labels is None else self._names(work)
        with self._reading(work) as (reading, content):
            reading.single_use, reading.live = single_use, live
            opened = open_source(reading, content, as_baskets=True)
            lines = to_lines(reading, opened)
        lines, named = refine(reading, lines, opened.names if names is None else names)
        table, keys, cells = lines.table, lines.keys, lines.cells
        if reading.work is not work:
            table = replace(work.to_engine(table), holds_baskets=True)
            keys = keys and replace(keys, table=work.to_engine(keys.table))
            named = named and replace(named, ids=work.to_engine(named.ids))
        return Lines(
            table,
            self.weight is not None,
            dict(+reading.dropped),
            tuple(dict.fromkeys(reading.notes)),
            keys,
            named,
            lines.attributes,
            (*filter(opened.computes, self.roles), *opened.computed),
            cells,
            item_type=opened.item_type,
        )

    def _names(self, work: Workspace) -> pa.Table:
        """`labels` as a `name_table`."""
        if isinstance(self.labels, Mapping):
            return name_table(self.labels.items())
        described = (
            self.labels if isinstance(self.labels, Source) else Source(self.labels, header=True)
        )
        with relation(work, described) as table:
            chosen = [table.column(name) for name in self.label_columns or table.own_columns]
            if len(chosen) != 2:
                raise DataError(
                    f"The labels have the columns {table.listing()}. Say with label_columns="
                    " which has the item and which its name."
                )
            there = table.work or work
            key, name = map(there.engine.quote, chosen)
            return there.fetch(
                "read/names",
                source=table,
                key=key,
                name=name,
                instant=table.columns[chosen[0]].startswith("TIMESTAMP"),
            )

    @contextmanager
    def _reading(self, work: Workspace) -> Iterator[tuple[Reading, object]]:
        """A reading in the workspace that can do it, and what `open_source` is to open."""
        with ExitStack() as cleanup:
            if self.in_database and not self._is_only_a_file(work):
                if self.filled:
                    raise UsageError("fill_down= needs rows in an order: a file or a frame.")
                yield Reading(work, self, cleanup), self.source
            else:
                yield Reading(work.local, self, cleanup), self._content()

    def _is_only_a_file(self, work: Workspace) -> bool:
        """A bare name means a table if there is one, and otherwise a file if there is one."""
        if self.source is None or not files.matching(self.source):
            return False
        try:
            work.home.engine.resolve(self.source)
        except DataError:
            return True
        return False

    def _content(self) -> object:
        if lake_format(self.source):
            return Path(self.source) if isinstance(self.source, str) else self.source
        if not isinstance(self.source, str | os.PathLike):
            once = isinstance(self.source, Iterator | pa.RecordBatchReader)
            return self._kept if once else self.source
        return (self._spool.path,) if files.is_stream(self.source) else files.existing(self.source)

    @property
    def _is_frame(self) -> bool:
        return hasattr(self.source, "__arrow_c_stream__")

    # A stream can be read only once, and a second call must not find it empty.

    @cached_property
    def _kept(self) -> object:
        return pa.table(self.source) if self._is_frame else list(self.source)

    @cached_property
    def _spool(self) -> files.Spool:
        return files.Spool(self.source)


@contextmanager
def relation(work: Workspace, source: object, *, own_options: bool = False) -> Iterator[Relation]:
    """Any source as rows and columns, with its `where` and `missing` applied.

    A table or query can be read in `work`, and anything else in `work.local`: `Relation.work`
    says which. The cells of a text file are text, and NULL where empty. Scratch made within
    stays until the caller's scope ends. An error keeps its advice only if the call's keywords are
    the source's `own_options`, and not those of other baskets, as for labels or a taxonomy.
    """
    described = source if isinstance(source, Source) else Source(source)
    with described._reading(work) as (reading, content):
        try:
            opened = filtered(reading, open_source(reading, content, as_baskets=False))
        except DataError as error:
            if not own_options:
                error.advice = ()
            raise
        yield replace(opened, work=reading.work, dropped=dict(+reading.dropped))
