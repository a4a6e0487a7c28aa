"""The result of `Baskets.compare`: a row for each run, and on request for each pass."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from sqlmine.model import Run
from sqlmine.output import Result, ResultOrigin

TRIALS = pa.schema(
    {
        "algorithm": pa.string(),
        "kind": pa.string(),
        "passes": pa.int64(),
        "candidates": pa.int64(),
        "itemsets": pa.int64(),
        "seconds": pa.float64(),
        "load_seconds": pa.float64(),
        "min_support": pa.float64(),
        "min_count": pa.int64(),
        "status": pa.string(),
    }
)
PASSES = pa.schema(
    {
        "algorithm": pa.string(),
        "min_count": pa.int64(),
        "pass": pa.int64(),
        "candidates": pa.int64(),
        "survivors": pa.int64(),
        "rows_read": pa.int64(),
        "seconds": pa.float64(),
        "sql": pa.string(),
    }
)


@dataclass(frozen=True)
class Trial:
    """One algorithm at one threshold: a row of `TRIALS`, and its rows of `PASSES`."""

    summary: dict[str, object]
    passes: list[dict[str, object]]


class Passes(Result):
    noun = "pass"


class Comparison(Result):
    """`status` is "ok", or "limit" for a run that was stopped; `run.notes` then says why."""

    noun = "run"

    def __init__(self, trials: Sequence[Trial], run: Run, origin: ResultOrigin) -> None:
        super().__init__(pa.Table.from_pylist([t.summary for t in trials], TRIALS), run, origin)
        self._trials = trials
        self.page_parts = {"passes": self.detail().to_arrow().to_pylist()}

    def detail(self, *, sql: bool = True) -> Passes:
        """A row for each pass: candidates in, survivors, basket rows read, time and statement."""
        rows = pa.Table.from_pylist([row for trial in self._trials for row in trial.passes], PASSES)
        return Passes(rows if sql else rows.drop_columns("sql"), self.run, self.origin)
