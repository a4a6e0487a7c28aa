"""A table as small integers, and sets of its columns as bit masks."""

import math
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Table

Masks = NDArray[np.int64]

MAX_COLUMNS = 62  # a bit each in a BIGINT, beside the sign and `KEY`
KEY = 62  # as a dependent: a column that differs in every row, which only keys determine

BATCH_ROWS = 400_000  # rows times tests in one statement
BATCH_TESTS = 2_000
MANY_ROWS = 20_000  # below this, a statement that spares rows costs more than it saves
SPARSE = 16  # with this many combinations of values for each row, few rows share theirs


def columns_of(mask: int) -> list[int]:
    return [column for column in range(mask.bit_length()) if mask >> column & 1]


@dataclass(frozen=True)
class Cells:
    """Scratch `(c0, c1, ..., weight)`. Equal cells of a column hold the same number."""

    work: Workspace
    table: Table
    widths: tuple[int, ...]  # how many values each column has

    @classmethod
    def of(cls, work: Workspace, source: object, cells: Sequence[str]) -> "Cells":
        columns = range(len(cells))
        with work.phase("load"):
            copy = work.table("features/dependencies/copy", source=source, cells=cells)
            table = work.table("features/dependencies/encode", copy=copy, columns=columns)
            work.drop(copy)
            widths = work.row("features/dependencies/widths", rows=table, columns=columns)
        return cls(work, table, tuple(widths.values()))

    @property
    def rows(self) -> int:
        return self.table.rows

    def first(self, size: int) -> "Cells":
        table = self.work.table("features/dependencies/first_rows", rows=self.table, size=size)
        return replace(self, table=table)

    def merged(self) -> "Cells":
        columns = range(len(self.widths))
        with self.work.phase("load"):
            table = self.work.table(
                "features/dependencies/merged", rows=self.table, columns=columns
            )
        return replace(self, table=table)

    def batches(self, masks: Masks) -> Iterator[tuple[Masks, dict[str, object]]]:
        """Splits determinants among statements: which ones, and the parameters to group by them.

        Determinants with enough columns in common are tested only on the rows that share these.
        """
        pending = np.arange(len(masks))
        while len(pending):
            with self.work.scope():
                table, taken = self.table, np.ones(len(pending), bool)
                if table.rows >= MANY_ROWS and table.rows * len(pending) >= BATCH_ROWS // 2:
                    core = self._core(masks[pending])
                    taken = masks[pending] & core == core
                    if core and self._combinations(core) >= table.rows:
                        table = self.work.table(
                            "features/dependencies/crowded", rows=table, columns=columns_of(core)
                        )
                size = min(max(1, BATCH_ROWS // max(table.rows, 1)), BATCH_TESTS)
                members, pending = pending[taken], pending[~taken]
                for start in range(0, len(members) if table.rows else 0, size):
                    batch = members[start : start + size]
                    yield batch, self.grouping(table, masks[batch].tolist())

    def grouping(self, table: Table, masks: list[int]) -> dict[str, object]:
        always = reduce(operator.and_, masks)
        return {
            "rows": table,
            "columns": range(len(self.widths)),
            "always": columns_of(always),
            "sometimes": columns_of(reduce(operator.or_, masks) & ~always),
        }

    def _core(self, masks: Masks) -> int:
        """Just enough columns of the first determinant to tell most rows apart, the most shared."""
        core, left = 0, columns_of(int(masks[0]))
        while left and self._combinations(core) < SPARSE * self.rows:
            column = max(left, key=lambda c: (np.count_nonzero(masks >> c & 1), self.widths[c]))
            left.remove(column)
            core |= 1 << column
            masks = masks[masks & core == core]
        return core

    def _combinations(self, mask: int) -> int:
        return math.prod(self.widths[column] for column in columns_of(mask))
