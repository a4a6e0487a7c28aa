"""`Baskets.rescore` and `Baskets.contrast`: the same rules, counted in other baskets."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace as changed
from typing import Any

import pyarrow as pa

from sqlmine.api import mining
from sqlmine.api.call import Call, Loader, Target
from sqlmine.api.given_rules import check_groups, lay, rules_table, valued
from sqlmine.errors import DataError, UsageError
from sqlmine.model import Run, Table
from sqlmine.questions import Taxonomy
from sqlmine.questions.asking import VALUES
from sqlmine.results import Result, Rules
from sqlmine.rules import significance
from sqlmine.rules.given import SIDES, Given, count_rules, group_column, numbered, sides_of
from sqlmine.rules.measures import COUNTS, MEASURES, USUAL, Scoring, score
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
    if self.source.group_by and not group:
        raise UsageError("These rules belong to no group. Leave out group_by=, or mine with it.")
    measures = _measures_in(saved) if measures is None else measures
    scoring = Scoring(measures, at_least, at_most, by, non_redundant, correction)
    tree = Taxonomy.of(taxonomy, parents, level)
    with self._call(scoring.settings, Target.of(into, replace, append)) as call:
        given = lay(call, self, sides_of(saved), tree)
        call.notes.extend(given.notes)
        return call.deliver(
            Rules,
            "contrast/rescored",
            SIDES,
            shown=given.shown,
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
        for side in (self, after):
            with suppress(UsageError):  # it is open already
                stack.enter_context(side)
        with self._call({}, target) as loading:  # a bad target is refused before any mining
            loaded = _loaded(loading, "first")
        with after._call({}) as loading:
            loaded_after, read_after = _loaded(loading, "second"), loading.inputs
        mined = [mining.rules(side, correction=correction, **options) for side in (self, after)]
        rules = [result.to_arrow() for result in mined]
        group, scoring = (
            group_column(rules[0]),
            Scoring(_measures_in(rules[0]), correction=correction),
        )

        with after._call({}) as call:
            candidates = _candidates(call, *rules)
            sides = candidates.drop_columns(["in_before", "in_after"])
            scored = _scored(call, after, lay(call, after, sides, tree), scoring)
            later = call.work.local.fetch("copy", table=scored)
            recounted = call.run()
        settings = {**mined[0].run.settings, "on": on, "max_p": max_p, "correction": correction}
        settings |= {"top": top, "after": after.source.describe()}
        settings |= {"baskets_after": recounted.baskets}
        with self._call({**settings, "baskets_before": loaded.baskets}, target) as call:
            call.inputs += read_after
            local = call.work.local
            scored = _scored(call, self, lay(call, self, sides, tree), scoring)
            both = {"before": local.table("copy", table=scored), "after": local.upload(later)}
            cells = local.table("contrast/cells", **both, base=BASES[on])
            tails = local.table("contrast/two_sided", tested=significance.fisher(local, cells))
            result = call.deliver(
                Contrast,
                "contrast/changes",
                SIDES,
                **both,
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
            for run in (loaded, loaded_after, mined[0].run, mined[1].run, recounted, result.run)
            for step in run.steps
        ),
        seconds=time.perf_counter() - started,
    )
    return result


def _loaded(call: Call, side: str) -> Run:
    if not call.data.baskets:
        raise DataError(
            f"The {side} side of the contrast has no baskets. Check its source and its condition."
        )
    return call.run()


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


def _candidates(call: Call, before: pa.Table, after: pa.Table) -> pa.Table:
    local = call.work.local
    return local.fetch(
        "contrast/candidates",
        before=local.upload(sides_of(before)),
        after=local.upload(sides_of(after)),
        grouped=group_column(before) is not None,
    )


def _of_both_sides(run: Run, **sides: Run) -> Run:
    notes: list[str] = []
    for name, side in sides.items():
        said = (f"{side.baskets:,} baskets, min count {side.min_count:,}.", *side.notes)
        notes.extend(f"{name.title()}: {note}" for note in said)
    return changed(
        run,
        baskets=sum(side.baskets for side in sides.values()),
        dropped=dict(sum((Counter(side.dropped) for side in sides.values()), Counter())),
        notes=tuple(notes),
    )
