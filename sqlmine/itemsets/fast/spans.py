"""Cuts DuckDB's scratch into spans of rows for `db.numbered`. None is a whole table."""

from collections.abc import Sequence
from itertools import chain

from sqlmine.model import Table
from sqlmine.workspace import Workspace

ROW_GROUP = 122_880  # what one thread scans
LEAST_SPAN = 5_000
PARTS = 4  # of a small table

Spans = Sequence[range | None]


def for_threads(work: Workspace, table: Table) -> Spans:
    """So that several threads share a table of few row groups."""
    return [None] if table.rows >= PARTS * ROW_GROUP else [*chain(*in_rounds(work, table))]


def in_rounds(work: Workspace, table: Table) -> Sequence[Spans]:
    """Spans so short that a GROUP BY on each fits the cache, and a few for each statement."""
    if work.local is not work or table.rows < PARTS * LEAST_SPAN:
        return [[None]]
    found = work.row("itemsets/fast/row_numbers", table=table.name)
    size = min(ROW_GROUP // 2, table.rows // PARTS + 1)
    spans = [range(start, start + size) for start in range(found["first"], found["last"] + 1, size)]
    rounds = max(1, len(spans) // max(PARTS, 2 * found["threads"]))
    return [spans[first::rounds] for first in range(rounds)]
