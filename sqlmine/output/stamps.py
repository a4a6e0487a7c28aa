"""The columns by which a table tells its runs apart."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.errors import DataError
from sqlmine.model import Stamp
from sqlmine.output.keys import Identity, with_keys

STAMP_COLUMNS = ("run_id", "run_at", "run_row")
RUN_AT = pa.timestamp("us", "UTC")


def stamped(rows: pa.Table, stamp: Stamp) -> pa.Table:
    """The rows with any key, their run, its time, and their place from 1.

    A run with no rows leaves one row of NULLs, at the place 0. Without it, the run before would
    pass for the latest. It needs no second table, so it is written in the same step as any run.
    """
    first = 1 if len(rows) else 0
    rows = with_keys(rows) if Identity.find(rows) else rows
    if not len(rows):
        rows = pa.table({field.name: pa.nulls(1, field.type) for field in rows.schema})
    values = [
        pa.repeat(stamp.id, len(rows)),
        pa.repeat(pa.scalar(stamp.at, RUN_AT), len(rows)),
        pa.arange(first, first + len(rows)),
    ]
    return pa.table([*rows.columns, *values], [*rows.column_names, *STAMP_COLUMNS])


def has_stamps(columns: Iterable[str]) -> bool:
    return set(STAMP_COLUMNS) <= set(columns)


def without_stamps(rows: pa.Table) -> pa.Table:
    """Undoes `stamped`. The rows may be a copy of a table, but they must be of one run."""
    if not has_stamps(rows.column_names):
        return rows
    if (runs := pc.count_distinct(rows["run_id"], mode="all").as_py()) > 1:
        raise DataError(
            f"These rows are of {runs:,} runs. Keep those of one run_id, or name their table, "
            "of which the latest run is then read."
        )
    placed = rows.filter(pc.not_equal(rows["run_row"], 0).fill_null(True))
    return placed.sort_by("run_row").drop_columns(list(STAMP_COLUMNS))
