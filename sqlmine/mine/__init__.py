"""Finds frequent itemsets in baskets: the algorithms, by name."""

from typing import NamedTuple

from sqlmine.engines.workspace import Workspace
from sqlmine.mine import fast
from sqlmine.mine.encoding import Dataset, encode
from sqlmine.mine.papers import PAPERS
from sqlmine.mine.search import Algorithm, Search
from sqlmine.model import Table

ALGORITHMS: dict[str, Algorithm] = {"auto": fast.mine, **PAPERS}


class Found(NamedTuple):
    """Two local tables."""

    sets: Table  # (items: ascending ids, count)
    labels: Table  # (id, item): ids run from 1 in the order of the items


def find_sets(work: Workspace, data: Dataset, search: Search, algorithm: str = "auto") -> Found:
    """Number the items, and mine the baskets as they are."""
    items = encode(work, data, search.min_count)
    return Found(ALGORITHMS[algorithm](work, data, items, search), items.labels)
