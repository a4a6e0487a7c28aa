"""What every algorithm is asked, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass
from math import comb
from typing import get_args

from sqlmine.choices import Kind
from sqlmine.engines.workspace import Workspace
from sqlmine.mine.encoding import Dataset, Dictionary
from sqlmine.model import Table
from sqlmine.thresholds import MAX_RESULTS, Limit

KINDS: tuple[str, ...] = get_args(Kind)


@dataclass(frozen=True)
class Search:
    kind: str
    min_count: int
    max_length: int | None = None
    max_results: int = MAX_RESULTS
    by_group: bool = False  # whether items have their group's threshold; `min_count` is the lowest
    # Local (id, categories). The search may then leave out any set in which two items share a
    # category. This is for frequent sets and generators only.
    apart: Table | None = None
    # Local (id, is_right). The search may then leave out any set of several items that are all on
    # one side. This is for frequent sets only.
    sides: Table | None = None

    @property
    def closing(self) -> bool:
        """Whether only closed sets are wanted, as maximal ones are too."""
        return self.kind in ("closed", "maximal")

    @property
    def limit(self) -> Limit:
        if self.kind != "frequent":
            return Limit(self.max_results, f"candidates for kind={self.kind}", "Raise min_support=")
        ways_out = "Raise min_support=, set max_length="
        if not (self.apart or self.sides):
            ways_out += ", ask for closed or maximal sets or a basis"
        return Limit(self.max_results, "frequent itemsets", ways_out)


# The contract of an algorithm. It mines the dictionary's items, and gives a local table
# `(items: ascending ids, count)` of every non-empty set of the kind up to `max_length`. That may
# have longer sets too.
Algorithm = Callable[[Workspace, Dataset, Dictionary, Search], Table]


def subsets_up_to(items: int, size: int | None) -> int:
    """How many subsets of at most this size there are, the empty one included."""
    if size is None or size >= items:
        return 1 << items
    return sum(comb(items, length) for length in range(size + 1))
