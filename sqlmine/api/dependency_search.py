"""`sqlmine.dependencies` and `sqlmine.violations`: questions about an ordinary table."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, TypeVar

import pyarrow as pa

from sqlmine import backends, sources
from sqlmine.api.basket_data import baskets
from sqlmine.api.call import check_not_empty, inputs_of
from sqlmine.errors import DataError, LimitError, UsageError
from sqlmine.functional import search
from sqlmine.functional.border import Border
from sqlmine.functional.columns import KEY, MAX_COLUMNS, Cells
from sqlmine.model import Run
from sqlmine.results import Origin, Result
from sqlmine.sources.reading import kind as family_of
from sqlmine.thresholds import FORGIVEN, check_choice, check_share, check_whole, number
from sqlmine.workspace import Journal, Workspace

KINDS = ("minimal", "keys", "cover")
MAX_CANDIDATES = 1_000_000
FOR_BASKETS = (
    *("layout", "basket", "item", "separator", "exclude", "max_basket_size", "keep_empty_lines"),
    *("weight", "labels", "label_columns", "bins", "group_by", "value"),
)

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
    source: object = None,
    *,
    kind: str = "minimal",
    max_error: float = 0,
    columns: Columns | None = None,
    max_length: int | None = None,
    max_results: int = MAX_CANDIDATES,
    **options: Any,
) -> Result:
    """The functional dependencies of a table. NULL equals NULL, and no other value.

    `kind` is `minimal` (a row per determinant and dependent), `keys`, or `cover` (the fewest that
    imply all exact ones). `max_error` is the share of rows that may be removed to make one hold,
    and `max_length` the most columns in a determinant. `source` and `options` (`con`, `query`,
    `where`, `ignore_columns`, `header`, ...) are those of `sqlmine.baskets`.
    """
    check_choice("kind", kind, KINDS)
    check_share("max_error", number("max_error", max_error))
    check_whole("max_length", max_length, least=0)
    check_whole("max_results", max_results)
    if kind == "cover" and (max_error or max_length is not None):
        raise UsageError("A cover is of all exact dependencies: drop max_error= and max_length=.")

    with _opened(source, options) as table:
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
            rows = local.fetch("dependencies/cover", rules=rules, names=labels)
        else:
            rows = local.fetch(
                "dependencies/listed",
                found=local.upload(search.as_table(found)),
                names=labels,
                keys=kind == "keys",
                rows=cells.rows,
            )
        notes = _remarks(kind, cells.rows, len(rows), len(found), max_length)
        settings = {"kind": kind, "max_error": max_error, "max_length": max_length}
        result = Keys if kind == "keys" else Dependencies
        return table.result(result, rows, cells.rows, settings | {"columns": names}, notes)


def violations(
    source: object = None, *, determinant: Columns = (), dependent: Columns, **options: Any
) -> Violations:
    """The rows that agree with another on `determinant` but not on `dependent`.

    A last column, `remove`, marks the fewest rows without which the dependency holds.
    """
    if not dependent:
        raise UsageError("Give dependent=, the column that should be determined.")
    with _opened(source, options) as table:
        left, right, shown = table.named(determinant), table.named(dependent), table.chosen(None)
        quote, flag = table.work.backend.quote, "remove"
        while flag in map(str.lower, [*shown, *left, *right]):
            flag += "_"
        shown = [name for name in table.relation.columns if name in (*shown, *left, *right)]
        rows = table.work.fetch(
            "dependencies/violations",
            source=table.relation,
            columns=[quote(name) for name in shown],
            determinant=[table.cell(name) for name in left],
            dependent=[table.cell(name) for name in right],
            others=[table.cell(name) for name in shown if name not in (*left, *right)],
            flag=quote(flag),
        )
        size = table.work.row("dependencies/count", source=table.relation)["size"]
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
    relation: sources.Relation
    source: sources.Source
    origin: Origin
    started: float = field(repr=False)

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
        quoted, dialect = self.work.backend.quote(name), self.work.backend.dialect
        if dialect == "duckdb" or family_of(self.relation.columns[name]) not in ("other", "list"):
            return quoted
        return self.work.render("sources/spell", dialect=dialect, macro="text", given=[quoted])

    def result(
        self, kind: type[R], rows: pa.Table, size: int, settings: dict[str, Any], notes: list[str]
    ) -> R:
        check_not_empty(size, "rows", self.relation.dropped)
        given = {name: value for name, value in settings.items() if value is not None}
        run = Run(
            baskets=size,
            min_count=0,
            seconds=time.perf_counter() - self.started,
            # What a cover mines are agreements, so none of its steps is a pass over the table.
            steps=tuple(replace(step, basket_rows=None) for step in self.work.journal.steps),
            settings={"source": self.source.describe(), **given},
            dropped=self.relation.dropped,
            notes=tuple(notes),
        )
        return kind(rows, run, replace(self.origin, inputs=inputs_of(self.work)))


@contextmanager
def _opened(source: object, options: dict[str, Any]) -> Iterator[_Table]:
    started = time.perf_counter()
    for name in options.keys() & FOR_BASKETS:
        raise UsageError(f"{name}= describes baskets, and dependencies are those of plain columns.")
    given = baskets(source, **options)
    backend = backends.connect(given.con, given.resources)
    with (
        Workspace(backend, given.resources, Journal(given.progress)) as work,
        sources.relation(work, given.source) as relation,
    ):
        origin = Origin(given.con, given.resources)
        yield _Table(relation.work or work, relation, given.source, origin, started)
