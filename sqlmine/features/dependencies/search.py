"""Tests the border's dependencies on the table, and moves it on, until all of them hold."""

import math
from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa

from sqlmine import bases
from sqlmine.bases.graph import ClosureGraph
from sqlmine.engines.workspace import Workspace
from sqlmine.features.dependencies.border import Border
from sqlmine.features.dependencies.columns import KEY, MANY_ROWS, Cells, columns_of
from sqlmine.mine import encoding, find_sets
from sqlmine.mine.search import Search
from sqlmine.model import Lines, Table
from sqlmine.rules.all_rules import RuleFilter

FIRST_ROWS = 256
GROWTH = 16
DESCENT = 2  # how many times fewer the long determinants must be, to be tried first
SLICE = 4  # a slice has this many rows for each that may be removed

Test = tuple[int, int]  # a determinant's mask, and a dependent


def exact(cells: Cells, border: Border) -> set[int]:
    """Leave the exact dependencies in the border. Returns the agreements that refuted the others.

    Most are refuted by a few rows, so the search starts with a few and takes ever more.
    """
    agreements: set[int] = set()
    size = FIRST_ROWS
    while size * 2 < cells.rows:
        with cells.work.scope():
            _settle(cells.first(size), border, agreements)
        size *= GROWTH
    _settle(cells, border, agreements)
    return agreements


def _settle(cells: Cells, border: Border, agreements: set[int]) -> None:
    tested = np.zeros(0, np.int64)
    while len(masks := np.setdiff1d(border.determinants, tested)):
        # A determinant's groups refute all that it does not determine, so one test is enough.
        tested = np.append(tested, masks)
        found: set[int] = set()
        for batch, grouping in cells.batches(masks):
            some = masks[batch].tolist()
            if len(some) == 1:  # on many rows: it mostly holds, which its dependents alone show
                wanted = border.dependents_of(some[0])
                narrow = grouping | {"columns": columns_of(wanted & ~(1 << KEY))}
                if all(seen & wanted == wanted for seen in _agreements(cells, some, narrow)):
                    continue
            found.update(_agreements(cells, some, grouping))
        for agreement in sorted(found - agreements, key=int.bit_count, reverse=True):
            cells.work.engine.deadline.check()
            border.refute(agreement, ~agreement)
        agreements |= found


def _agreements(cells: Cells, masks: list[int], grouping: dict[str, object]) -> list[int]:
    rows = cells.work.fetch("features/dependencies/agreements", masks=masks, **grouping)
    return list(rows["agreement"].to_pylist())


def approximate(cells: Cells, border: Border, allowed: int) -> dict[Test, int]:
    """The minimal dependencies that hold without `allowed` rows, and how many rows each needs.

    A determinant that fails refutes all its subsets, so the search also comes down from the
    longest ones, whenever those are the fewer.
    """
    share = SLICE * (allowed + FIRST_ROWS) / cells.rows
    cells, everything = cells.merged(), 2 ** len(cells.widths) - 1
    removed: dict[Test, int] = {}
    upper = [(everything & ~(1 << dependent), dependent) for dependent in columns_of(border.wanted)]
    while lower := [test for test in border.pairs() if test not in removed]:
        descends = 0 < DESCENT * len(upper) < len(lower)
        tests = [test for test in upper if test not in removed] if descends else lower
        removed |= _lower_bounds(cells, tests, share)
        removed |= _removals(cells, [test for test in tests if removed.get(test, 0) <= allowed])
        failed: dict[int, int] = defaultdict(int)
        for mask, dependent in tests:
            if removed[mask, dependent] > allowed:
                failed[mask] |= 1 << dependent
        for mask, dependents in failed.items():
            cells.work.engine.deadline.check()
            border.refute(mask, dependents)
        for (mask, dependent), rows in removed.items():
            if not rows:
                border.discard(mask | 1 << dependent)
        if descends:
            upper = _shorter([test for test in upper if removed[test] <= allowed], everything)
    return {test: removed[test] for test in border.pairs()}


def _shorter(holding: list[Test], everything: int) -> list[Test]:
    """The tests with one column fewer, of which every one-column extension holds."""
    parents = Counter(
        (mask & ~(1 << column), dependent)
        for mask, dependent in holding
        for column in columns_of(mask)
    )
    return [
        (mask, dependent)
        for (mask, dependent), held in parents.items()
        if held == (everything & ~mask & ~(1 << dependent)).bit_count()
    ]


def _removals(cells: Cells, tests: list[Test]) -> dict[Test, int]:
    removed = dict.fromkeys(tests, 0)
    for batch, grouping in cells.batches(np.array([mask for mask, _ in tests], np.int64)):
        removed |= _count(cells, [tests[place] for place in batch], None, grouping)
    return removed


def _lower_bounds(cells: Cells, tests: list[Test], share: float) -> dict[Test, int]:
    """The removals in a slice of whole groups, which refute what is far from holding."""
    if share > 1 / SLICE or cells.rows < MANY_ROWS:
        return {}
    by_mask: dict[int, list[Test]] = defaultdict(list)
    for test in tests:
        by_mask[test[0]].append(test)
    bounds: dict[Test, int] = {}
    for mask, some in by_mask.items():
        if mask:
            column = max(columns_of(mask), key=cells.widths.__getitem__)
            cut = {"column": column, "top": math.ceil(share * cells.widths[column])}
            bounds |= _count(cells, some, cut, cells.grouping(cells.table, [mask]))
    return bounds


def _count(
    cells: Cells, tests: list[Test], cut: dict[str, int] | None, grouping: dict[str, object]
) -> dict[Test, int]:
    rows = cells.work.fetch(
        "features/dependencies/removals", tests=tests, slice=cut, key=KEY, **grouping
    )
    return {(row["mask"], row["dependent"]): row["removed"] for row in rows.to_pylist()}


def cover(local: Workspace, agreements: set[int], width: int) -> Table:
    """The Duquenne-Guigues basis of the exact dependencies, as rules between columns from 1.

    With agreements as baskets and columns as items, a dependency is an exact rule.
    """
    masks = local.upload(pa.table({"agreement": pa.array(agreements, pa.int64())}))
    lines = local.table("features/dependencies/lines", agreements=masks, width=width)
    data = encoding.load(local, Lines(lines))
    closed = find_sets(local, data, Search("closed", min_count=1))
    graph = ClosureGraph(local, closed.sets, data.baskets)
    return bases.with_counts(graph, bases.duquenne_guigues(graph, RuleFilter()))


def as_table(removed: dict[Test, int]) -> pa.Table:
    """`(mask, dependent, removed)`."""
    tests = np.array(list(removed), np.int64).reshape(-1, 2)
    counts = pa.array(removed.values(), pa.int64())
    return pa.table({"mask": tests[:, 0], "dependent": tests[:, 1], "removed": counts})
