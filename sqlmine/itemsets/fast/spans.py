"""Cuts DuckDB's scratch into spans of rows for `db.numbered`. None is a whole table."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sqlmine.model import Table
from sqlmine.workspace import Workspace

ROW_GROUP = 122_880  # what one thread scans
LEAST_SPAN = 5_000
FEWEST = 4  # spans in a statement
PIECE = 4  # row groups for each thread; DuckDB reads the spans of a larger table one at a time

Spans = Sequence[range | None]


def for_threads(work: Workspace, table: Table) -> Spans:
    """So that several threads share a table of few row groups."""
    if _is_whole(work, table) or table.rows >= FEWEST * ROW_GROUP:
        return [None]
    return _cut(work, table, min(ROW_GROUP, table.rows // FEWEST + 1))[0]


def in_rounds(work: Workspace, table: Table) -> Iterator[tuple[Table, Spans]]:
    """Spans so short that a GROUP BY on each fits the cache, and a few for each statement."""
    if _is_whole(work, table):
        yield table, [None]
        return
    spans, threads = _cut(work, table, min(ROW_GROUP // 2, table.rows // FEWEST + 1))
    size = PIECE * threads * ROW_GROUP
    if table.rows < 2 * size:
        rounds = max(1, len(spans) // max(FEWEST, 2 * threads))
        yield from ((table, spans[first::rounds]) for first in range(rounds))
        return
    for start in range(spans[0].start, spans[-1].stop, size):
        with work.phase("load"):
            piece = work.basket_table(
                "itemsets/fast/piece", baskets=table, span=range(start, start + size)
            )
        yield from in_rounds(work, piece)
        work.drop(piece)


def _is_whole(work: Workspace, table: Table) -> bool:
    return work.local is not work or table.rows < FEWEST * LEAST_SPAN


def _cut(work: Workspace, table: Table, size: int) -> tuple[list[range], int]:
    """The spans, and how many threads there are.

    A span within one row group is left to one thread, which then has no groups to merge.
    """
    found = work.row("itemsets/fast/row_numbers", table=table.name)
    inner = (end for end in found["group_ends"] if found["first"] < end < found["stop"])
    spans = [
        range(start, min(start + size, stop))
        for first, stop in pairwise([found["first"], *sorted(inner), found["stop"]])
        for start in range(first, stop, size)
    ]
    return spans, found["threads"]
