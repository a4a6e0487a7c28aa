"""The five algorithms of the founding papers. docs/how-it-works/algorithms.md explains them."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import UsageError
from sqlmine.mine.encoding import Dataset, Dictionary
from sqlmine.mine.papers.levelwise import apriori, apriori_close, closure
from sqlmine.mine.papers.maximal import alt_max_closure, max_closure
from sqlmine.mine.papers.passes import Counter, Tally
from sqlmine.mine.search import KINDS, Search
from sqlmine.model import Table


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
        self,
        work: Workspace,
        data: Dataset,
        items: Dictionary,
        search: Search,
        tallies: list[Tally] | None = None,
    ) -> Table:
        """Mine, and add to `tallies` what each pass was given and what it kept."""
        self.check(search.kind)
        counter = Counter(work, data, items, search.min_count, [] if tallies is None else tallies)
        with work.phase("mine"):
            return self.loop(counter, search)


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
