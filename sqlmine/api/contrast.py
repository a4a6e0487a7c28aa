"""`Baskets.rescore` and `Baskets.contrast`: the same rules, counted in other baskets."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace as changed
from typing import Any

import pyarrow as pa

from sqlmine.api import mining
from sqlmine.api.call import Call, Loader, Target
from sqlmine.api.given_rules import check_groups, lay, of_source_type, read_for, rules_table, valued
from sqlmine.backends.inputs import Inputs
from sqlmine.errors import EmptySourceError, UsageError
from sqlmine.model import Run, Table
from sqlmine.questions import Taxonomy
from sqlmine.questions.asking import VALUES
from sqlmine.results import Result, Rules
from sqlmine.rules import significance
from sqlmine.rules.given import SIDES, Given, count_rules, group_column, has_ids, numbered, sides_of
from sqlmine.rules.measures import COUNTS, MEASURES, USUAL, Scoring, score
from sqlmine.rules.merging import check_labelled, merged
from sqlmine.sources import ranges
from sqlmine.sources.reading import FILTERED
from sqlmine.thresholds import check_choice, check_share, check_whole

BASES = {"confidence": "antecedent_count", "support": "baskets"}  # what each is a share of


class Contrast(Result):
    noun = "rule"


def rescore(
    self: Loader,
    rules: object,
    *,
    measures: Sequence[str] | None = None,
    at_least: Mapping[str, float] | None = None,
    at_most: Mapping[str, float] | None = None,
    by: str | None = None,
    non_redundant: bool = False,
    correction: str = "holm",
    taxonomy: object = None,
    parents: object = None,
    level: object = None,
    into: str | None = None,
    replace: bool = False,
    append: bool = False,
) -> Rules:
    """Given rules, in their order, with their counts and measures in these baskets."""
    saved = rules_table(rules)
    check_groups(self, saved)
    group = group_column(saved)
    if self.source.group_by and not group and len(saved):
        raise UsageError("These rules belong to no group. Leave out group_by=, or mine with it.")
    measures = _measures_in(saved) if measures is None else measures
    scoring = Scoring(measures, at_least, at_most, by, non_redundant, correction)
    tree = Taxonomy.of(taxonomy, parents, level)
    with self._call(scoring.settings, Target.of(into, replace, append)) as call:
        call.inputs += read_for(rules)
        given = lay(call, self, sides_of(saved), tree)
        call.notes.extend(given.notes)
        return call.deliver(
            Rules,
            "contrast/rescored",
            of_source_type(saved, tree, SIDES),
            shown=given.shown,
            with_ids=has_ids(saved),
            scored=_scored(call, self, given, scoring),
            group=group and call.work.local.backend.quote(group),
            columns=_columns(self, scoring),
            order=by and scoring.order,
        )


def contrast(
    self: Loader,
    after: Loader,
    *,
    on: str = "confidence",
    max_p: float | None = None,
    top: int | None = None,
    correction: str = "holm",
    into: str | None = None,
    replace: bool = False,
    append: bool = False,
    **options: Any,
) -> Contrast:
    """How the rules of these baskets differ in the baskets `after`, the surest change first.

    Both sides are mined with `options`, which are those of `rules`, and each rule of either side
    is counted on both. `on` is the share that is compared and tested. `top` keeps the
    largest changes in it, the largest first.
    """
    started, target = time.perf_counter(), Target.of(into, replace, append)
    if not isinstance(after, Loader):
        raise UsageError("Give contrast() the other side as sqlmine.baskets(...).")
    for name in ("group_by", "value"):
        if bool(getattr(self.source, name)) != bool(getattr(after.source, name)):
            raise UsageError(f"Give {name}= to both sides or to neither.")
    check_choice("on", on, BASES)
    check_share("max_p", max_p)
    check_whole("top", top)
    if top and options.get("by"):
        raise UsageError("In a contrast, top= keeps the largest differences. Leave out by=.")
    check_choice("correction", correction, significance.OVER_THE_RULES)
    tree = Taxonomy.of(*map(options.get, ("taxonomy", "parents", "level")))

    with ExitStack() as stack:
        self, after, loaded, read_after = _opened(stack, self, after, target)
        mined = [mining.rules(side, correction=correction, **options) for side in (self, after)]
        rules = [result.to_arrow() for result in mined]
        group, scoring = (
            group_column(rules[0]),
            Scoring(_measures_in(rules[0]), correction=correction),
        )

        with self._call({}) as call:
            candidates = merged(call.work, call.data, *rules)
            sides = candidates.drop_columns(["in_before", "in_after"])
        with after._call({}) as call:
            scored = _scored(call, after, lay(call, after, sides, tree), scoring)
            later = call.work.local.fetch("copy", table=scored)
            recounted = call.run()
        settings = {**mined[0].run.settings, "on": on, "max_p": max_p, "correction": correction}
        settings |= {"top": top, "after": after.source.describe()}
        settings |= {"baskets_after": recounted.baskets, "baskets_before": mined[0].run.baskets}
        settings |= {"where": None, "where_before": self.source.where}
        settings |= {"where_after": after.source.where}
        with self._call(settings, target) as call:
            call.inputs += read_after
            local = call.work.local
            scored = _scored(call, self, lay(call, self, sides, tree), scoring)
            both = {"before": local.table("copy", table=scored), "after": local.upload(later)}
            cells = local.table("contrast/cells", **both, base=BASES[on])
            tails = local.table("contrast/two_sided", tested=significance.fisher(local, cells))
            result = call.deliver(
                Contrast,
                "contrast/changes",
                of_source_type(sides, tree, SIDES),
                **both,
                with_ids=has_ids(sides),
                candidates=local.upload(numbered(candidates)),
                cells=cells,
                tested=significance.adjust(local, tails, correction),
                group=group and local.backend.quote(group),
                columns=(*_columns(self, scoring), *(["baskets"] if group else [])),
                max_p=None if max_p is None else f"{float(max_p):.17e}",
                top=top and min(top, candidates.num_rows or 1),
            )
    result.run = changed(
        _of_both_sides(result.run, before=mined[0].run, after=mined[1].run),
        steps=tuple(
            step
            for run in (*loaded, mined[0].run, mined[1].run, recounted, result.run)
            for step in run.steps
        ),
        seconds=time.perf_counter() - started,
    )
    return result


def _opened(
    stack: ExitStack, before: Loader, after: Loader, target: Target | None
) -> tuple[Loader, Loader, list[Run], Inputs]:
    """Both sides, loaded and with the same ranges; the runs that took; what the second read."""
    runs = []
    for side in (before, after):
        with suppress(UsageError):  # it is open already
            stack.enter_context(side)
    with (
        _loading("first"),
        before._call({}, target) as first,
    ):  # a bad target is refused before any mining
        runs.append(first.run())
    with _loading("second"), after._call({}) as second:
        runs.append(second.run())
    for one, other in ((first, after), (second, before)):
        with other._call({}) as call:
            check_labelled(one.work, one.data, call.work, call.data)
    columns = ranges.cut_differently(first.data.lines, second.data.lines)
    if not columns:
        return before, after, runs, second.inputs

    with before._call({}) as call:
        tallies = [ranges.tally(side.work, side.data.lines, columns) for side in (first, second)]
        pooled = call.work.local.upload(pa.concat_tables(tallies, promote_options="permissive"))
        placed = [changed(column, position=n) for n, column in enumerate(columns)]
        edges = ranges.edges(call.work.local, pooled, placed, tallied=True)
    before, after = (
        stack.enter_context(Loader(s.source.cut_at(edges), s.con, s.resources, s.progress))
        for s in (before, after)
    )
    return before, after, runs, second.inputs


@contextmanager
def _loading(side: str) -> Iterator[None]:
    try:
        yield
    except EmptySourceError as error:
        raise EmptySourceError(f"The {side} side of the contrast is empty. {error}") from None


def _measures_in(rules: pa.Table) -> list[str]:
    return [name for name in rules.column_names if name in MEASURES]


def _scored(call: Call, baskets: Loader, given: Given, scoring: Scoring) -> Table:
    counted = count_rules(call.work, given)
    return score(
        call.work.local,
        valued(call, given, counted) if baskets.source.value else counted,
        scoring,
        baskets="baskets",
        items=call.data.catalogue.rows,
        group="scope",
        groups=given.groups,
    )


def _columns(baskets: Loader, scoring: Scoring) -> tuple[str, ...]:
    return (*COUNTS, *USUAL, *scoring.columns, *(VALUES if baskets.source.value else ()))


def _of_both_sides(run: Run, **sides: Run) -> Run:
    notes: list[str] = []
    for name, side in sides.items():
        said = (f"{side.baskets:,} baskets, min count {side.min_count:,}.", *side.notes)
        notes.extend(f"{name.title()}: {note}" for note in said)
    return changed(
        run,
        baskets=sum(side.baskets for side in sides.values()),
        # A side's filter is what defines it: the rows that fail it may be the other side's.
        dropped={
            f"{reason} ({name})": count
            for name, side in sides.items()
            for reason, count in side.dropped.items()
            if reason != FILTERED
        },
        notes=tuple(notes),
    )
