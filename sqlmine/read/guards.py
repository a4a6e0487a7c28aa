"""Refuses baskets that are too few or too old, which a failed load upstream leaves behind."""

from dataclasses import dataclass
from datetime import timedelta

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import GuardError, UsageError
from sqlmine.model import Lines
from sqlmine.thresholds import check_whole, number

LOADED = "Check that the source was loaded, and any where= on it."


@dataclass(frozen=True)
class Guards:
    """`sqlmine.baskets` explains the fields."""

    min_baskets: int | None = None
    max_age: float | None = None
    time: str | None = None

    def __post_init__(self) -> None:
        check_whole("min_baskets", self.min_baskets, 0)
        if self.max_age is not None and number("max_age", self.max_age) <= 0:
            raise UsageError(f"max_age= must be a number of days above 0, not {self.max_age}.")
        if self.max_age is not None and not self.time:
            raise UsageError("max_age= needs time=, the column that says when a line was sold.")

    def check(self, work: Workspace, lines: Lines, baskets: int) -> None:
        if self.min_baskets and baskets < self.min_baskets:
            raise GuardError(
                f"The number of baskets is {baskets:,}, which is under "
                f"min_baskets={self.min_baskets}. {LOADED}"
            )
        if self.max_age is None:
            return
        times = work.row("read/newest", lines=lines.table)
        if times["newest"] is None:
            raise GuardError(
                "No line has a time in the past, so max_age= cannot hold. Check time=."
            )
        age = (times["now"] - times["newest"]) / timedelta(days=1)
        if age > self.max_age:
            raise GuardError(
                f"The newest line is of {times['newest']:%Y-%m-%d %H:%M}, {age:,.2f} days ago, "
                f"which is over max_age={self.max_age}. {LOADED}"
            )
