"""Tests the border's dependencies on the table, and moves it on, until all of them hold.

An *agreement*, or agree set, is the set of columns on which some rows are equal.
"""

import math
from collections import Counter, defaultdict

import numpy as np

from sqlmine.features.dependencies.border import Border
from sqlmine.features.dependencies.encoding import KEY, EncodedTable, columns_of

DESCENT = 2  # how many times fewer the long determinants must be, to be tried first
SLICE = 4  # a slice has this many rows for each that may be removed

Candidate = tuple[int, int]  # a determinant's mask, and a dependent


def exact(table: EncodedTable, border: Border) -> set[int]:
    """Leave the exact dependencies in the border. Returns the agreements that refuted the others.

    Most are refuted by a few rows, so the search starts with a few and takes ever more.
    """
    agreements: set[int] = set()
    size = table.work.tuning.first_rows
    while size * 2 < table.rows:
        with table.work.scope():
            _refute(table.first(size), border, agreements)
        size *= table.work.tuning.row_growth
    _refute(table, border, agreements)
    return agreements


def _refute(table: EncodedTable, border: Border, agreements: set[int]) -> None:
    tested = np.zeros(0, np.int64)
    while len(masks := np.setdiff1d(border.determinants, tested)):
        # A determinant's groups refute all that it does not determine, so one test is enough.
        tested = np.append(tested, masks)
        found: set[int] = set()
        for batch, grouping in table.batches(masks):
            some = masks[batch].tolist()
            rows = table.work.fetch("features/dependencies/agreements", masks=some, **grouping)
            found.update(rows["agreement"].to_pylist())
        for agreement in sorted(found - agreements, key=int.bit_count, reverse=True):
            table.work.engine.deadline.check()
            border.refute(agreement, ~agreement)
        agreements |= found


def approximate(table: EncodedTable, border: Border, allowed: int) -> dict[Candidate, int]:
    """The minimal dependencies that hold without `allowed` rows, and how many rows each needs.

    A determinant that fails refutes all its subsets, so the search also comes down from the
    longest ones, whenever those are the fewer.
    """
    share = SLICE * (allowed + table.work.tuning.first_rows) / table.rows
    table, everything = table.merged(), 2 ** len(table.distinct) - 1
    removed: dict[Candidate, int] = {}
    upper = [(everything & ~(1 << dependent), dependent) for dependent in columns_of(border.wanted)]
    while lower := [candidate for candidate in border.pairs() if candidate not in removed]:
        descends = 0 < DESCENT * len(upper) < len(lower)
        candidates = (
            [candidate for candidate in upper if candidate not in removed] if descends else lower
        )
        removed |= _lower_bounds(table, candidates, share)
        removed |= _removals(
            table, [candidate for candidate in candidates if removed.get(candidate, 0) <= allowed]
        )
        failed: dict[int, int] = defaultdict(int)
        for mask, dependent in candidates:
            if removed[mask, dependent] > allowed:
                failed[mask] |= 1 << dependent
        for mask, dependents in failed.items():
            table.work.engine.deadline.check()
            border.refute(mask, dependents)
        for (mask, dependent), rows in removed.items():
            if not rows:
                border.discard(mask | 1 << dependent)
        if descends:
            upper = _shorter(
                [candidate for candidate in upper if removed[candidate] <= allowed], everything
            )
    return {candidate: removed[candidate] for candidate in border.pairs()}


def _shorter(holding: list[Candidate], everything: int) -> list[Candidate]:
    """The candidates with one column fewer, of which every one-column extension holds."""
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


def _removals(table: EncodedTable, candidates: list[Candidate]) -> dict[Candidate, int]:
    removed = dict.fromkeys(candidates, 0)
    for batch, grouping in table.batches(np.array([mask for mask, _ in candidates], np.int64)):
        removed |= _count(table, [candidates[place] for place in batch], None, grouping)
    return removed


def _lower_bounds(
    table: EncodedTable, candidates: list[Candidate], share: float
) -> dict[Candidate, int]:
    """The removals in a slice of whole groups, which refute what is far from holding."""
    if share > 1 / SLICE or table.rows < table.work.tuning.many_rows:
        return {}
    by_mask: dict[int, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        by_mask[candidate[0]].append(candidate)
    bounds: dict[Candidate, int] = {}
    for mask, some in by_mask.items():
        if mask:
            column = max(columns_of(mask), key=table.distinct.__getitem__)
            cut = {"column": column, "top": math.ceil(share * table.distinct[column])}
            bounds |= _count(table, some, cut, table.grouping(table.table, [mask]))
    return bounds


def _count(
    table: EncodedTable,
    candidates: list[Candidate],
    cut: dict[str, int] | None,
    grouping: dict[str, object],
) -> dict[Candidate, int]:
    rows = table.work.fetch(
        "features/dependencies/removals", candidates=candidates, slice=cut, key=KEY, **grouping
    )
    return {(row["mask"], row["dependent"]): row["removed"] for row in rows.to_pylist()}
