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

BATCH_TESTS = 2_000  # the most candidates in one statement
SPARSE = 16  # with this many combinations of values for each row, few rows share theirs


def columns_of(mask: int) -> list[int]:
    return [column for column in range(mask.bit_length()) if mask >> column & 1]


@dataclass(frozen=True)
class EncodedTable:
    """Scratch `(c0, c1, ..., weight)`. Equal cells of a column hold the same number."""

    work: Workspace
    table: Table
    distinct: tuple[int, ...]  # how many values each column has

    @classmethod
    def of(cls, work: Workspace, source: object, cells: Sequence[str]) -> "EncodedTable":
        columns = range(len(cells))
        with work.phase("load"):
            named = {f"c{column}": cell for column, cell in enumerate(cells)}
            copy = work.table("read/select", source=source, columns=named, where=None)  # one state
            table = work.table("features/dependencies/encode", copy=copy, columns=columns)
            work.drop(copy)
            distinct = work.row(
                "features/dependencies/encoding:distinct", rows=table, columns=columns
            )
        return cls(work, table, tuple(distinct.values()))

    @property
    def rows(self) -> int:
        return self.table.rows

    def first(self, size: int) -> "EncodedTable":
        table = self.work.table("features/dependencies/encoding:first", rows=self.table, size=size)
        return replace(self, table=table)

    def merged(self) -> "EncodedTable":
        with self.work.phase("load"):
            table = self.work.table(
                "features/dependencies/encoding:merged", rows=self.table, width=len(self.distinct)
            )
        return replace(self, table=table)

    def batches(self, masks: Masks) -> Iterator[tuple[Masks, dict[str, object]]]:
        """Splits determinants among statements: which ones, and the parameters to group by them.

        Determinants with enough columns in common are tested only on the rows that share these.
        """
        pending, tuning = np.arange(len(masks)), self.work.tuning
        while len(pending):
            with self.work.scope():
                table, taken = self.table, np.ones(len(pending), bool)
                if (
                    table.rows >= tuning.many_rows
                    and table.rows * len(pending) >= tuning.batch_rows // 2
                ):
                    common = self._common_columns(masks[pending])
                    taken = masks[pending] & common == common
                    if common and self._combinations(common) >= table.rows:
                        table = self.work.table(
                            "features/dependencies/agreeing_rows",
                            rows=table,
                            columns=columns_of(common),
                        )
                size = min(max(1, tuning.batch_rows // max(table.rows, 1)), BATCH_TESTS)
                members, pending = pending[taken], pending[~taken]
                for start in range(0, len(members) if table.rows else 0, size):
                    batch = members[start : start + size]
                    yield batch, self.grouping(table, masks[batch].tolist())

    def grouping(self, table: Table, masks: list[int]) -> dict[str, object]:
        always = reduce(operator.and_, masks)
        return {
            "rows": table,
            "columns": range(len(self.distinct)),
            "always": columns_of(always),
            "sometimes": columns_of(reduce(operator.or_, masks) & ~always),
        }

    def _common_columns(self, masks: Masks) -> int:
        """The most shared columns of the first determinant, until they tell most rows apart."""
        common, left = 0, columns_of(int(masks[0]))
        while left and self._combinations(common) < SPARSE * self.rows:
            column = max(left, key=lambda c: (np.count_nonzero(masks >> c & 1), self.distinct[c]))
            left.remove(column)
            common |= 1 << column
            masks = masks[masks & common == common]
        return common

    def _combinations(self, mask: int) -> int:
        return math.prod(self.distinct[column] for column in columns_of(mask))
