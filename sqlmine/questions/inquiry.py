"""Answers a question: settle the threshold, mine, derive, and add the values."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from sqlmine.encoding import Dataset
from sqlmine.errors import LimitError, TooManyResultsError, UsageError
from sqlmine.itemsets import ALGORITHMS
from sqlmine.questions import descent, money, search
from sqlmine.questions.asking import BY_COUNT, VALUES, ItemsetQuestion, Question, RuleQuestion
from sqlmine.questions.listing import Legend, Listing, source_ids
from sqlmine.questions.scene import Counts, Scene, lowest, stage
from sqlmine.questions.taxonomy import Taxonomy
from sqlmine.sources import Source
from sqlmine.sources.reading import shortened
from sqlmine.thresholds import Support
from sqlmine.workspace import Workspace

AUTO = "auto"
READABLE = 100  # rows that the automatic threshold aims at
READABLE_PER_GROUP = 10
AUTO_DEPTH = 500  # it stays above this part of the commonest item's count, where chance begins
AUTO_BUDGET = 2_000_000


@dataclass(frozen=True)
class Answer:
    listing: Listing
    min_count: int  # the lowest, if there are groups
    notes: list[str]


@dataclass(frozen=True)
class Inquiry:
    source: Source
    question: Question
    support: Support | None  # None leaves the threshold to a descent
    taxonomy: Taxonomy | None = None

    @classmethod
    def of(
        cls,
        source: Source,
        question: Question,
        min_support: Any,
        min_count: int | None,
        taxonomy: Taxonomy | None,
    ) -> Self:
        if question.by in VALUES and not source.value:
            raise UsageError(f'by="{question.by}" needs value=, as in value="qty * price".')
        automatic = isinstance(min_support, str) and min_support == AUTO
        if automatic and min_count is not None:
            raise UsageError('min_support="auto" picks the count: leave out min_count=.')
        if not automatic and (min_support is not None or min_count is not None):
            return cls(source, question, Support(min_support, min_count), taxonomy)
        if question.top and question.by is None:
            question = replace(question, by="count")
        if not automatic and not question.descends:
            cause = question.hangs_on_threshold or f'by="{question.by}"'
            lead = f"With {cause}, top= needs a threshold. " if question.top else ""
            raise UsageError(
                f'{lead}Give min_support= (a share of the baskets, or "auto") or min_count=.'
            )
        return cls(source, question, None, taxonomy)

    @property
    def settings(self) -> dict[str, object]:
        return {
            **(vars(self.support) if self.support else {}),
            **self.question.settings,
            **(self.taxonomy.settings if self.taxonomy else {}),
            "group_by": self.source.group_by,
        }

    @property
    def is_plain(self) -> bool:
        """Whether the baskets are mined as they were loaded, at a known threshold."""
        question, source = self.question, self.source
        rewritten = self.taxonomy or source.group_by or source.value
        return bool(self.support) and not (rewritten or question.selection or question.descends)

    def answer(self, work: Workspace, data: Dataset) -> Answer:
        question, notes = self.question, list[str]()
        if self.is_plain and self.support:
            least = self.support.count(data.baskets)
            found = ALGORITHMS[question.algorithm](work, data, question.search(least))
            ids = source_ids(work.local, found.labels, data.lines.names)
            legend = Legend(found.labels, data.baskets, data.catalogue.rows, ids=ids)
            rows = question.derive(work.local, found.sets, legend, notes)
            return Answer(question.listing(work.local, rows, legend), least, notes)

        scene = stage(
            work, data, self.source, self.taxonomy, question.selection, self.support, notes
        )
        attempts = Attempts(scene, question, scene.floor)
        try:
            listing, counts = self._settle(attempts, notes)
        except LimitError as error:
            if not scene.groups or not scene.groups.rows:
                raise
            raise LimitError(f"{error} {_lowest_groups(scene, attempts.counts)}") from error
        if self.support and not self.support.min_count and (counts == 1).any() and len(counts) > 1:
            notes.append(_lowest_groups(scene, counts))
        if self.source.value:
            listing = money.with_values(scene, listing, question.by)
        return Answer(listing, lowest(counts), notes + attempts.notes)

    def _settle(self, ask: "Attempts", notes: list[str]) -> tuple[Listing, Counts]:
        """The listing, and each group's least count."""
        scene, question = ask.scene, self.question
        limit, floor = question.max_results, scene.floor
        if self.support and not question.descends:
            return ask(floor, limit), floor
        top = descent.ceiling(scene, question.anchors)
        if question.descends and question.top:
            reached = descent.descend(scene, ask, question.top, top, floor, limit, settle=False)
            return reached.listing, floor if self.support else reached.counts

        enough = max(READABLE // max(1, len(top)), READABLE_PER_GROUP)
        if question.top and question.by not in BY_COUNT:  # the best are picked from many more
            enough = max(enough, 10 * question.top)
        floor = np.maximum(top // AUTO_DEPTH, np.clip(scene.sizes, 1, 2))
        budget = min(limit, max(AUTO_BUDGET, 100 * enough * len(top)))
        reached = descent.descend(scene, ask, enough, top, floor, budget, settle=True)
        counts = descent.trimmed(scene, reached, enough)
        notes.append(_chosen(scene, counts))
        if question.hangs_on_threshold:
            return ask(counts, limit), counts
        listing = reached.listing
        rows = scene.work.local.table(
            "questions/reaching", listing=listing, counts=scene.table(counts)
        )
        return replace(listing, rows=rows), counts


@dataclass
class Attempts:
    """Mines a scene at given counts. `counts` and `notes` are those of the latest attempt."""

    scene: Scene
    question: Question
    counts: Counts
    notes: list[str] = field(default_factory=list)

    def __call__(self, counts: Counts, budget: int) -> Listing:
        self.counts, question = counts, self.question
        try:
            return self._listing(question, budget)
        except TooManyResultsError:
            if budget < question.max_results or not question.prefers_short_rules:
                raise
        return self._listing(replace(question, max_length=self._longest_in_top()), budget)

    def _longest_in_top(self) -> int:
        """The length beyond which a rule has too many equal, shorter ones before it.

        Each side holds a minimal generator, and may lose any of its other items with no change
        in a count. So n such items make 2^n rules that tie, and the longest of them comes last.
        """
        scene, question = self.scene, self.question
        asked = ItemsetQuestion(
            kind="generators", selection=question.selection, max_results=question.max_results
        )
        sets = search.mine(scene, asked, asked.search(lowest(self.counts)), self.counts).sets
        side = max(1, scene.work.local.row("counting/shape", sets=sets)["depth"])
        longest: int = 2 * side + (question.top or 1).bit_length() - 1
        return min(longest, question.max_length or longest)

    def _listing(self, question: Question, budget: int) -> Listing:
        counts, self.notes = self.counts, []
        scene, local, legend = self.scene, self.scene.work.local, self.scene.legend
        question = replace(question, max_results=max(budget, question.top or 1))
        wanted = question.search(lowest(counts))
        if budget < self.question.max_results:
            wanted = replace(wanted, max_results=budget)
        mined = search.mine(scene, question, wanted, counts)
        rows = question.derive(local, mined.sets, legend, self.notes)
        stripped = legend.nested and isinstance(question, RuleQuestion) and question.basis != "all"
        if mined.partial_consequents or stripped:
            rows = search.recount_consequents(scene, rows)
        return question.listing(local, rows, legend)


def _chosen(scene: Scene, counts: Counts) -> str:
    if len(counts) > 1:
        choice = f"a count for each group, from {counts.min():,} to {counts.max():,},"
    else:
        share = lowest(counts) / max(1, scene.data.baskets)
        choice = f"min_count={lowest(counts)} ({100 * share:.3g}% of the baskets)"
    return f"Chose {choice} for a readable result. Give min_support= or min_count= to change it."


def _lowest_groups(scene: Scene, counts: Counts) -> str:
    local, least = scene.work.local, scene.table(counts)
    rows = local.fetch("questions/lowest_groups", groups=scene.groups, counts=least).to_pylist()
    named = ", ".join(f"{shortened(row['segment'])} ({row['baskets']:,})" for row in rows)
    more = int((counts == counts.min()).sum()) - len(rows)
    return (
        f"A count of {counts.min():,} is enough in the groups with the fewest baskets: {named}"
        f"{f' and {more:,} more' if more else ''}. Raise min_count=, which holds in every group, "
        "or leave them out with where=."
    )
