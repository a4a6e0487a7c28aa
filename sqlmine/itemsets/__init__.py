"""The mining algorithms, by name."""

from sqlmine.itemsets import fast
from sqlmine.itemsets.papers import PAPERS
from sqlmine.itemsets.search import Algorithm

ALGORITHMS: dict[str, Algorithm] = {"auto": fast.mine, **PAPERS}
