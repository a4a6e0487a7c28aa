"""Checks the numbers in a call, and turns a support into a count."""

import math
import operator
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any

from sqlmine.errors import TooManyResultsError, UsageError

MAX_RESULTS = 100_000_000
FAR = 10  # an estimate refuses only what passes the limit by this factor

# Thresholds are inclusive, and 0.07 of 100 baskets is 7 although the float 0.07 is a bit more.
FORGIVEN = 1 - Fraction(1, 10**12)


@dataclass(frozen=True)
class Support:
    """How often an itemset must occur. Where both are given, both must be met."""

    min_support: float | None = None
    min_count: int | None = None

    def __post_init__(self) -> None:
        if self.min_support is None and self.min_count is None:
            raise UsageError("Give min_support= (a share of the baskets) or min_count=.")
        if self.min_support is not None and not 0 < number("min_support", self.min_support) <= 1:
            raise UsageError(
                f"min_support= must be above 0 and at most 1, not {self.min_support}. "
                "For a number of baskets, use min_count=."
            )
        check_whole("min_count", self.min_count)

    @staticmethod
    def is_given(min_support: object, min_count: object) -> bool:
        """Whether a call states a threshold, and does not leave it to be searched for."""
        is_automatic = isinstance(min_support, str) and min_support == "auto"
        return not is_automatic and (min_support is not None or min_count is not None)

    def count(self, baskets: int) -> int:
        """The smallest count that passes among this many baskets."""
        by_share = math.ceil(Fraction(float(self.min_support or 0)) * FORGIVEN * baskets)
        return max(1, by_share, int(self.min_count or 0))


def forgiving(threshold: float) -> str:
    """An SQL literal that a ratio passes, by `>=`, if it reaches the threshold."""
    return f"{float(threshold) * float(FORGIVEN):.17e}"


def number(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise UsageError(f"{name}= must be a finite number, not {value!r}.")
    return float(value)


def check_share(name: str, value: float | None) -> None:
    if value is not None and not 0 <= number(name, value) <= 1:
        raise UsageError(f"{name}= must be from 0 to 1, not {value}.")


def check_whole(name: str, value: Any, least: int = 1) -> None:
    if value is None:
        return
    if isinstance(value, bool) or not hasattr(value, "__index__") or operator.index(value) < least:
        raise UsageError(f"{name}= must be a whole number of at least {least}, not {value!r}.")


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise UsageError(f"{name}= cannot be {value!r}. Choose from {', '.join(choices)}.")


@dataclass(frozen=True)
class Limit:
    """`max_results`, with what it counts and the ways to fewer of them."""

    most: int
    what: str
    ways_out: str

    def check(self, at_least: int) -> None:
        """Refuse a result that is known to pass the limit."""
        if at_least > self.most:
            size = f"{at_least:,}" if at_least < 10**15 else f"2^{at_least.bit_length() - 1}"
            raise TooManyResultsError(
                f"There are at least {size} {self.what}, over the limit of {self.most:,}. "
                f"{self.ways_out}, or raise max_results=."
            )

    def check_estimate(self, about: float) -> None:
        """Refuse a result that a part of the work suggests to be far above the limit."""
        if about > FAR * self.most:
            raise TooManyResultsError(
                f"By an estimate there are {float(f'{about:.1g}'):,.0f} {self.what} or more, far "
                f"over the limit of {self.most:,}. {self.ways_out}, or insist by raising "
                "max_results= well above the estimate."
            )
