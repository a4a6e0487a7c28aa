"""`sqlmine.dependencies` and `sqlmine.violations`: functional dependencies of a table."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypeVar, get_args

import pyarrow as pa

from sqlmine import read
from sqlmine.choices import DependencyKind
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError, LimitError, UsageError
from sqlmine.features.dependencies import search
from sqlmine.features.dependencies.border import Border
from sqlmine.features.dependencies.columns import KEY, MAX_COLUMNS, Cells
from sqlmine.output import Result, ResultOrigin
from sqlmine.read.reading import kind as family_of
from sqlmine.session import Loader, Session, check_not_empty
from sqlmine.thresholds import FORGIVEN, check_choice, check_share, check_whole, number

MAX_CANDIDATES = 1_000_000

Columns = str | Sequence[str]
R = TypeVar("R", bound=Result)


class Dependencies(Result):
    noun = "dependency"
    unit = "row"


class Keys(Result):
    noun = "key"
    unit = "row"


class Violations(Result):
    noun = "violating row"
    unit = "row"


def dependencies(
    loader: Loader,
    kind: str,
    max_error: float,
    columns: Columns | None,
    max_length: int | None,
    max_results: int,
) -> Result:
    check_choice("kind", kind, get_args(DependencyKind))
    check_share("max_error", number("max_error", max_error))
    check_whole("max_length", max_length, least=0)
    check_whole("max_results", max_results)
    if kind == "cover" and (max_error or max_length is not None):
        raise UsageError("A cover is of all exact dependencies: drop max_error= and max_length=.")

    with _opened(loader) as table:
        names = table.chosen(columns)
        if len(names) > MAX_COLUMNS:
            raise LimitError(
                f"There are {len(names):,} columns, over the limit of {MAX_COLUMNS}. "
                "Choose some with columns= or ignore_columns=."
            )
        cells = Cells.of(table.work, table.relation, [table.cell(name) for name in names])
        wanted = 1 << KEY if kind == "keys" else 2 ** len(names) - 1
        border = Border(len(names), wanted, max_length, max_results)
        allowed = math.floor(Fraction(float(max_error)) / FORGIVEN * cells.rows)
        with table.work.phase("mine"):
            if allowed:
                agreements, found = set(), search.approximate(cells, border, allowed)
            else:
                agreements, found = search.exact(cells, border), dict.fromkeys(border.pairs(), 0)

        local = table.work.local
        labels = local.upload(pa.table({"id": range(1, len(names) + 1), "item": names}))
        if kind == "cover":
            rules = search.cover(local, agreements, len(names))
            rows = local.fetch("features/dependencies/cover", rules=rules, names=labels)
        else:
            rows = local.fetch(
                "features/dependencies/listed",
                found=local.upload(search.as_table(found)),
                names=labels,
                keys=kind == "keys",
                rows=cells.rows,
            )
        notes = _remarks(kind, cells.rows, len(rows), len(found), max_length)
        settings = {"kind": kind, "max_error": max_error, "max_length": max_length}
        result = Keys if kind == "keys" else Dependencies
        return table.result(result, rows, cells.rows, settings | {"columns": names}, notes)


def violations(loader: Loader, determinant: Columns, dependent: Columns) -> Violations:
    if not dependent:
        raise UsageError("Give dependent=, the column that should be determined.")
    with _opened(loader) as table:
        left, right, shown = table.named(determinant), table.named(dependent), table.chosen(None)
        quote, flag = table.work.engine.quote, "remove"
        while flag in map(str.lower, [*shown, *left, *right]):
            flag += "_"
        shown = [name for name in table.relation.columns if name in (*shown, *left, *right)]
        rows = table.work.fetch(
            "features/dependencies/violations",
            source=table.relation,
            columns=[quote(name) for name in shown],
            determinant=[table.cell(name) for name in left],
            dependent=[table.cell(name) for name in right],
            others=[table.cell(name) for name in shown if name not in (*left, *right)],
            flag=quote(flag),
        )
        size = table.work.row("tables:count", table=table.relation)["total"]
        removed = rows[flag].to_numpy().sum()
        note = (
            f"The dependency holds without {removed:,} of them: an error of {removed / size:.4g}."
            if removed
            else "The dependency holds."
        )
        settings = {"determinant": left, "dependent": right}
        return table.result(Violations, rows, size, settings, [note])


def _remarks(kind: str, rows: int, listed: int, minimal: int, max_length: int | None) -> list[str]:
    if rows < 2:
        return ["With a single row, every dependency holds."]
    if listed:
        saving = f"They imply all {minimal:,} minimal dependencies."
        return [saving] if kind == "cover" and listed < minimal else []
    if max_length is not None:
        return ["None holds. Raise max_length= or max_error=."]
    if kind == "keys":
        return ["There is no key, as some rows are equal in every column. Raise max_error=."]
    return ["No dependency holds." + " Raise max_error=." * (kind == "minimal")]


@dataclass
class _Table:
    """An open source, with the workspace that can read it."""

    work: Workspace
    relation: read.Relation
    source: read.Source
    session: Session

    def named(self, columns: Columns) -> list[str]:
        given = [columns] if isinstance(columns, str) else columns
        return list(dict.fromkeys(self.relation.column(str(name)) for name in given))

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
def _opened(loader: Loader) -> Iterator[_Table]:
    source, origin = loader.source, ResultOrigin(loader.con, loader.resources)
    with Workspace.open(loader.con, loader.resources, loader.progress) as work:
        session = Session(work=work, origin=origin, settings={"source": source.describe()})
        with read.relation(work, source) as relation:
            yield _Table(relation.work or work, relation, source, session)
