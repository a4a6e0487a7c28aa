"""The five algorithms of the founding papers. docs/algorithms.md explains them."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlmine.encoding import Dataset
from sqlmine.errors import UsageError
from sqlmine.itemsets.papers.levelwise import apriori, apriori_close, closure
from sqlmine.itemsets.papers.maximal import alt_max_closure, max_closure
from sqlmine.itemsets.papers.passes import Counter, Tally
from sqlmine.itemsets.search import KINDS, Found, Search
from sqlmine.model import Table
from sqlmine.workspace import Workspace


@dataclass(frozen=True)
class Paper:
    name: str
    loop: Callable[[Counter, Search], Table]
    aim: str  # the kind that it was designed to find
    kinds: tuple[str, ...] = KINDS

    def check(self, kind: str) -> None:
        if kind not in self.kinds:
            raise UsageError(
                f'algorithm="{self.name}" finds only {" and ".join(self.kinds)} itemsets, '
                f"and this needs the kind {kind}. Choose another algorithm, such as closure."
            )

    def __call__(
        self, work: Workspace, data: Dataset, search: Search, tallies: list[Tally] | None = None
    ) -> Found:
        """Mine, and add to `tallies` what each pass was given and what it kept."""
        self.check(search.kind)
        if search.thresholds:
            raise UsageError(
                f'algorithm="{self.name}" takes one threshold for all baskets, not one for each '
                "group. Leave the algorithm out."
            )
        counter = Counter(work, data, search.min_count, [] if tallies is None else tallies)
        with work.phase("mine"):
            return Found(self.loop(counter, search), counter.labels)


PAPERS = {
    paper.name: paper
    for paper in (
        Paper("apriori", apriori, "frequent"),
        Paper("apriori-close", apriori_close, "closed"),
        Paper("closure", closure, "frequent"),
        Paper("max-closure", max_closure, "maximal", ("closed", "maximal")),
        Paper("alt-max-closure", alt_max_closure, "maximal", ("maximal",)),
    )
}
