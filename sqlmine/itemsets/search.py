"""What every algorithm is asked, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass
from math import comb

from sqlmine.encoding import Dataset
from sqlmine.model import Table
from sqlmine.thresholds import MAX_RESULTS, Limit
from sqlmine.workspace import Workspace

KINDS = ("frequent", "closed", "maximal", "generators")


@dataclass(frozen=True)
class Search:
    kind: str
    min_count: int
    max_length: int | None = None
    max_results: int = MAX_RESULTS
    # (item, min_count) beside the baskets, where groups that share no item have their own
    # thresholds. `min_count` is then the lowest.
    thresholds: Table | None = None

    @property
    def limit(self) -> Limit:
        if self.kind != "frequent":
            return Limit(self.max_results, f"candidates for kind={self.kind}", "Raise min_support=")
        ways_out = "Raise min_support=, set max_length=, ask for closed or maximal sets or a basis"
        return Limit(self.max_results, "frequent itemsets", ways_out)


@dataclass(frozen=True)
class Found:
    """Two tables of the local workspace.

    `sets` has every non-empty set of the kind up to `max_length`, and may have longer ones.
    """

    sets: Table  # (items: ascending ids, count)
    labels: Table  # (id, item): ids run from 1 in the order of the items


Algorithm = Callable[[Workspace, Dataset, Search], Found]


def subsets_up_to(items: int, size: int | None) -> int:
    """How many subsets of at most this size there are, the empty one included."""
    if size is None or size >= items:
        return 1 << items
    return sum(comb(items, length) for length in range(size + 1))
