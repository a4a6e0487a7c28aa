"""A source opened as a plain table of columns, with no baskets made of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import pyarrow as pa

from sqlmine import read
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError
from sqlmine.model import as_list
from sqlmine.output import ResultOrigin
from sqlmine.read.reading import kind as family_of
from sqlmine.session import Loader, R, Session, check_not_empty

Columns = str | Sequence[str]


@dataclass
class OpenTable:
    """An open source, with the workspace that can read it."""

    work: Workspace
    relation: read.Relation
    source: read.Source
    session: Session

    def named(self, columns: Columns) -> list[str]:
        return list(dict.fromkeys(self.relation.column(str(name)) for name in as_list(columns)))

    def chosen(self, columns: Columns | None) -> list[str]:
        """These columns or else all, less those to ignore, in the table's order."""
        wanted = self.relation.own_columns if columns is None else self.named(columns)
        kept = set(wanted).difference(self.named(self.source.ignored))
        if not kept:
            raise DataError("No column is left. Check columns= and ignore_columns=.")
        return [name for name in self.relation.columns if name in kept]

    def cell(self, name: str) -> str:
        """A column as SQL. JSON, maps and the like cannot be compared everywhere, but text can."""
        quoted = self.work.engine.quote(name)
        if self.work.is_local or family_of(self.relation.columns[name]) not in ("other", "list"):
            return quoted
        return self.work.spell("text", quoted)

    def result(
        self, kind: type[R], rows: pa.Table, size: int, settings: dict[str, Any], notes: list[str]
    ) -> R:
        check_not_empty(size, "rows", self.relation.dropped)
        session = self.session
        session.baskets, session.dropped, session.notes = size, self.relation.dropped, notes
        session.settings |= settings
        # What a cover mines are agreements, so none of its steps is a pass over the table.
        steps = self.work.journal.steps
        steps[:] = [replace(step, basket_rows=None) for step in steps]
        return session.result(kind, rows)


@contextmanager
def open_table(loader: Loader) -> Iterator[OpenTable]:
    source, origin = loader.source, ResultOrigin(loader.con, loader.resources)
    with Workspace.counting(loader.con, loader.resources, loader.progress) as work:
        settings = {"source": source.describe(), **work.whereabouts}
        session = Session(work=work, origin=origin, settings=settings)
        with read.relation(work, source, own_options=True) as relation:
            yield OpenTable(relation.work or work, relation, source, session)
