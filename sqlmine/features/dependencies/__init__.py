"""`sqlmine.dependencies`: which columns of a table determine which others."""

import math
from fractions import Fraction
from typing import get_args

import pyarrow as pa

from sqlmine import bases
from sqlmine.bases.graph import ClosureGraph
from sqlmine.choices import DependencyKind
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import LimitError, UsageError
from sqlmine.features.dependencies import search
from sqlmine.features.dependencies.border import Border
from sqlmine.features.dependencies.encoding import KEY, MAX_COLUMNS, EncodedTable, columns_of
from sqlmine.features.dependencies.search import Candidate
from sqlmine.features.dependencies.table import Columns, open_table
from sqlmine.mine import find_sets
from sqlmine.mine.encoding import load
from sqlmine.mine.search import Search
from sqlmine.model import Lines
from sqlmine.output import Result
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.session import Loader
from sqlmine.thresholds import FORGIVEN, check_choice, check_share, check_whole, number

MAX_CANDIDATES = 1_000_000


class Dependencies(Result):
    noun = "dependency"
    unit = "row"


class Keys(Result):
    noun = "key"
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

    with open_table(loader) as table:
        names = table.chosen(columns)
        if len(names) > MAX_COLUMNS:
            raise LimitError(
                f"There are {len(names):,} columns, over the limit of {MAX_COLUMNS}. "
                "Choose some with columns= or ignore_columns=."
            )
        encoded = EncodedTable.of(table.work, table.relation, list(map(table.cell, names)))
        wanted = 1 << KEY if kind == "keys" else 2 ** len(names) - 1
        border = Border(len(names), wanted, max_length, max_results)
        allowed = math.floor(Fraction(float(max_error)) / FORGIVEN * encoded.rows)
        with table.work.phase("mine"):
            if allowed:
                agreements, found = set(), search.approximate(encoded, border, allowed)
            else:
                agreements, found = search.exact(encoded, border), dict.fromkeys(border.pairs(), 0)

        if kind == "cover":
            rows = _cover(table.work.local, agreements, names)
        else:
            rows = _minimal(found, names, encoded.rows, kind)
        notes = _notes(kind, encoded.rows, len(rows), len(found), max_length)
        settings = {"kind": kind, "max_error": max_error, "max_length": max_length}
        result = Keys if kind == "keys" else Dependencies
        return table.result(result, rows, encoded.rows, settings | {"columns": names}, notes)


def _minimal(removed: dict[Candidate, int], names: list[str], size: int, kind: str) -> pa.Table:
    """The dependencies or keys, by size of determinant and then in the table's order."""
    found = sorted((m.bit_count(), columns_of(m), right, n) for (m, right), n in removed.items())
    determinants = pa.array(([names[c] for c in row[1]] for row in found), pa.list_(pa.string()))
    errors = pa.array((row[3] / max(size, 1) for row in found), pa.float64())
    if kind == "keys":
        return pa.table({"key": determinants, "error": errors})
    dependents = pa.array((names[row[2]] for row in found), pa.string())
    return pa.table({"determinant": determinants, "dependent": dependents, "error": errors})


def _cover(local: Workspace, agreements: set[int], names: list[str]) -> pa.Table:
    """The Duquenne-Guigues basis of the exact dependencies.

    With agreements as baskets and columns as items, a dependency is an exact rule.
    """
    masks = local.upload(pa.table({"agreement": pa.array(agreements, pa.int64())}))
    lines = local.table("features/dependencies/cover:lines", agreements=masks, width=len(names))
    data = load(local, Lines(lines))
    graph = ClosureGraph(local, find_sets(local, data, Search("closed", 1)).sets, data.baskets)
    rules = bases.with_counts(graph, bases.duquenne_guigues(graph, RuleFilter()))
    labels = local.upload(pa.table({"id": range(1, len(names) + 1), "item": names}))
    return local.fetch("features/dependencies/cover:listed", rules=rules, names=labels)


def _notes(kind: str, rows: int, listed: int, minimal: int, max_length: int | None) -> list[str]:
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
