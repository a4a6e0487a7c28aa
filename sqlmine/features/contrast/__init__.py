"""`Baskets.contrast`: mine two sides, count the rules of either on both, and test the change."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any, get_args

import pyarrow as pa

from sqlmine import pipeline
from sqlmine.choices import Contrasted
from sqlmine.errors import EmptySourceError, UsageError
from sqlmine.features.binding import bind_rules
from sqlmine.features.binding.saved_rules import SavedRules, numbered
from sqlmine.features.contrast.merging import check_labelled, merged
from sqlmine.features.rescore import measures_in, scored, scored_columns
from sqlmine.model import SIDES, Run
from sqlmine.output import Result, Target
from sqlmine.pipeline.question import RuleQuestion
from sqlmine.read.layouts import ranges
from sqlmine.read.reading import FILTERED
from sqlmine.rules.measures import LISTED_CORRECTIONS, VALUES, Scoring
from sqlmine.session import BasketSession, Loader
from sqlmine.thresholds import check_choice, check_share, check_whole

DENOMINATORS = {"confidence": "antecedent_count", "support": "baskets"}
# Each side would rank its own rules, and others would then seem to appear and vanish.
RANKINGS = ("worst_first", "per", "one_per_itemset")
# A single item is mined as a rule with no antecedent, whose confidence is the item's support.
AS_RULES = {"empty_antecedent": True, "max_length": 1, "min_confidence": 0}
FOR_RULES = (
    *AS_RULES,
    "min_lift",
    "max_consequent",
    "antecedent",
    "not_antecedent",
    "consequent",
    "not_consequent",
    "measures",
    "at_least",
    "at_most",
    "non_redundant",
    "across",
    "by",
)


class Contrast(Result):
    """Rules on two sides, with the change in each."""

    noun = "rule"

    def to_shown(self) -> pa.Table:
        """What is compared, its share on both sides, and how sure the change is."""
        rows, on = self.to_arrow(), self.run.settings["on"]
        shares = [f"{on}_before", f"{on}_after", "difference", "adjusted_p"]
        return rows.select([*rows.column_names[: rows.column_names.index("change") + 1], *shares])


class ItemContrast(Contrast):
    """Single items on two sides."""

    noun = "item"


@dataclass(frozen=True)
class ChangeTest:
    """How the two sides are compared. `Baskets.contrast` explains the fields."""

    of: str
    on: str
    correction: str
    max_p: float | None
    top: int | None

    def __post_init__(self) -> None:
        check_choice("of", self.of, get_args(Contrasted))
        check_choice("on", self.on, DENOMINATORS)
        check_choice("correction", self.correction, LISTED_CORRECTIONS)
        check_share("max_p", self.max_p)
        check_whole("top", self.top)
        if self.of == "items":
            object.__setattr__(self, "on", "support")

    def question(self, keywords: Mapping[str, Any]) -> RuleQuestion:
        """What to mine on each side, by the keywords of the call."""
        for name in filter(keywords.get, RANKINGS):
            raise UsageError(f"A contrast ranks the changes itself. Leave out {name}=.")
        keywords = {**keywords, "top": None}
        if self.of == "rules":
            return RuleQuestion.of(keywords)
        if keywords["basis"] != "all":
            raise UsageError('basis= is for rules, not for of="items".')
        for name in filter(keywords.get, FOR_RULES):
            raise UsageError(f'{name}= is for rules, not for of="items".')
        if keywords["min_support"] is None and keywords["min_count"] is None:
            keywords["min_count"] = 1
        return RuleQuestion.of(keywords | AS_RULES)


def contrast(
    before: Loader, after: Loader, question: RuleQuestion, test: ChangeTest, target: Target | None
) -> Contrast:
    for name in ("group_by", "value"):
        if bool(getattr(before.source, name)) != bool(getattr(after.source, name)):
            raise UsageError(f"Give {name}= to both sides or to neither.")
    if test.top and question.by:
        raise UsageError("In a contrast, top= keeps the largest differences. Leave out by=.")
    question.check_source(before.source)

    with _both_sides(before, after, target) as (first, second):
        mined = [_mine(side, question) for side in (first, second)]
        rules, local = [SavedRules.of(result) for result in mined], first.work.local
        candidates, group = merged(first.work, first.data, *rules), rules[0].group
        scoring = Scoring(measures_in(rules[0]), correction=test.correction)
        earlier = scored(first, bind_rules(first, candidates, question.taxonomy), scoring)
        later = scored(second, bind_rules(second, candidates, question.taxonomy), scoring)
        both = {
            "before": local.table("tables:copy", table=earlier),
            "after": local.upload(second.work.read(later)),
        }
        cells = local.table("features/contrast/cells", **both, base=DENOMINATORS[test.on])
        tails = local.table("rules/significance/fisher", cells=cells, two_sided=True)
        tested = local.table(
            "rules/significance/adjusted", tested=tails, correction=test.correction
        )
        _record_both(first, second, [result.run for result in mined], test)
        columns, of_items = scored_columns(first, scoring), test.of == "items"
        if of_items:
            columns = tuple(name for name in columns if name in ("count", "support", *VALUES))
        return first.deliver(
            ItemContrast if of_items else Contrast,
            "features/contrast/changes",
            candidates.item_columns(question.taxonomy, ["items"] if of_items else SIDES),
            **both,
            of_items=of_items,
            with_ids=candidates.has_ids,
            candidates=local.upload(numbered(candidates.rows)),
            cells=cells,
            tested=tested,
            group=group and local.engine.quote(_free_name(group)),
            columns=(*columns, *(["baskets"] if group else [])),
            max_p=None if test.max_p is None else f"{float(test.max_p):.17e}",
            top=test.top and min(test.top, len(candidates.rows) or 1),
        )


@contextmanager
def _both_sides(
    before: Loader, after: Loader, target: Target | None
) -> Iterator[tuple[BasketSession, BasketSession]]:
    """Both sides, loaded, and with their numeric attributes cut into the same ranges."""
    with ExitStack() as stack:

        def opened(place: str, loader: Loader, target: Target | None) -> BasketSession:
            try:
                return stack.enter_context(loader.session(target=target))
            except EmptySourceError as error:
                raise EmptySourceError(
                    f"The {place} side of the contrast is empty. {error}"
                ) from None

        first = opened("first", before, target)
        second = first if after is before else opened("second", after, None)
        check_labelled(first.work, first.data, second.work, second.data)
        check_labelled(second.work, second.data, first.work, first.data)
        if columns := ranges.cut_differently(first.data.lines, second.data.lines):
            local = first.work.local
            tallies = [
                ranges.tally(side.work, side.data.lines, columns) for side in (first, second)
            ]
            pooled = local.upload(pa.concat_tables(tallies, promote_options="permissive"))
            placed = [replace(column, position=n) for n, column in enumerate(columns)]
            edges = ranges.edges(local, pooled, placed)
            steps, started = first.work.journal.steps + second.work.journal.steps, first.started
            stack.close()
            before, after = (replace(s, source=s.source.cut_at(edges)) for s in (before, after))
            first, second = opened("first", before, target), opened("second", after, None)
            first.work.journal.steps[:0], first.started = steps, started
        yield first, second


def _free_name(group: str) -> str:
    """The name of the group's column, unless a contrast has such a column of its own."""
    name = group.lower()
    is_taken = name in ("difference", "p", "adjusted_p") or name.endswith(("_before", "_after"))
    return "group" if is_taken else group


def _mine(side: BasketSession, question: RuleQuestion) -> Result:
    with side.subtask() as subtask:
        subtask.notes += side.notes
        return pipeline.mine(subtask, question)


def _record_both(
    first: BasketSession, second: BasketSession, runs: Sequence[Run], test: ChangeTest
) -> None:
    """Make the first side's session the record of the whole contrast."""
    first.add_inputs(second.origin_of().inputs)
    if second is not first:
        first.work.journal.steps += second.work.journal.steps
    first.settings = {**runs[0].settings, **vars(test), "after": second.source.describe()}
    first.settings |= {"where": None, "where_before": first.source.where}
    first.settings |= {"where_after": second.source.where}
    first.baskets, first.notes, dropped = sum(run.baskets for run in runs), [], dict[str, int]()
    for name, run in zip(("before", "after"), runs, strict=True):
        first.settings[f"baskets_{name}"] = run.baskets
        said = (f"{run.baskets:,} baskets, min count {run.min_count:,}.", *run.notes)
        first.notes += [f"{name.title()}: {note}" for note in said]
        # A side's filter is what defines it: the rows that fail it may be the other side's.
        dropped |= {f"{why} ({name})": n for why, n in run.dropped.items() if why != FILTERED}
    first.dropped = dropped
    if runs[0].groups is not None and runs[0].groups.schema == runs[1].groups.schema:
        groups = pa.concat_tables([run.groups for run in runs])
        totals = groups.group_by("group_value", use_threads=False).aggregate([("baskets", "sum")])
        first.groups = totals.rename_columns(groups.column_names)
