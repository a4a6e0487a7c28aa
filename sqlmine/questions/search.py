"""Mines a scene, and reads only the baskets and items that a selection can use.

An anchor is a class of items of which every wanted row has one. In the baskets that hold an anchor
item, a set that has one keeps its count, its closure and its supersets. Other sets that a rule or
a generator depends on are then counted in all the baskets.
"""

from dataclasses import dataclass, replace

import numpy as np

from sqlmine.encoding import Dataset
from sqlmine.itemsets import ALGORITHMS, subsets
from sqlmine.itemsets.counting import count_sets
from sqlmine.itemsets.search import Search
from sqlmine.model import Table
from sqlmine.questions.asking import Question, RuleQuestion
from sqlmine.questions.scene import Counts, Scene, with_lines
from sqlmine.questions.selection import LEFT
from sqlmine.rules.all_rules import Sides, foresee

GENERATOR_ANCHORS = 16  # the candidates for generators grow with the items in the anchor


@dataclass(frozen=True)
class Mined:
    sets: Table  # (items, count), in the ids of the scene's legend
    partial_consequents: bool = False  # whether those lack the baskets outside the anchor


def mine(scene: Scene, question: Question, search: Search, counts: Counts) -> Mined:
    """The sets that the question needs. `counts` is the least count in each group."""
    local, legend = scene.work.local, scene.legend
    closing = search.kind in ("closed", "maximal")
    if legend.nested and closing:  # a length counts only once the ancestors are gone
        search = replace(search, max_length=None)
    wanted = local.table(
        "questions/wanted",
        labels=legend.labels,
        counts=scene.table(counts),
        # Without some items, other sets would seem closed or maximal.
        allowed_only=bool(question.selection) and not closing,
    )
    anchor = _anchor(scene, question, search, wanted)
    sets = _search(scene, question, search, counts, wanted, anchor)
    if legend.nested and search.kind == "frequent":
        sets = local.table("questions/unrelated", sets=sets, labels=legend.labels)

    if anchor and isinstance(question, RuleQuestion):
        if anchor == LEFT and not question.empty_antecedent:
            return Mined(sets, partial_consequents=True)  # only confident rules need them
        marks = {"labels": legend.labels, "anchor": anchor}
        sets = local.table("questions/anchored", sets=sets, **marks)
        foresee(local, sets, question.wanted, Sides(legend.labels, question.selection.required))
        outside = _count(scene, local.table("questions/outside", sets=sets, **marks))
        sets = local.append(sets, "copy", table=outside)
    elif search.kind == "generators":
        if anchor:
            parts = {"sets": sets, "wanted": wanted, "anchor": anchor}
            counted = _count(scene, local.table("questions/beside_anchor", **parts))
            sets = local.table("questions/frequent", sets=counted, wanted=wanted)
            sets = subsets.generators(local, sets, legend.baskets)
        if legend.group:
            sets = local.table("questions/not_universal", sets=sets, labels=legend.labels)
    return Mined(sets)


def recount_consequents(scene: Scene, rules: Table) -> Table:
    local = scene.work.local
    counted = _count(scene, local.table("questions/consequents", rules=rules))
    return local.table("questions/recounted", rules=rules, counted=counted)


def _count(scene: Scene, sets: Table) -> Table:
    if not sets.rows:
        return scene.work.local.table("questions/no_sets")
    with scene.work.phase("mine"):
        return count_sets(scene.work, scene.data, scene.items, sets)


def _anchor(scene: Scene, question: Question, search: Search, wanted: Table) -> int | None:
    """The bit of the anchor on the fewest lines, if it spares any baskets."""
    if not question.anchors:
        return None
    classes = scene.work.local.fetch("questions/anchors", wanted=wanted, bits=question.anchors)
    useful = (
        int(row["bit"])
        for row in classes.to_pylist()
        if row["lines"] < scene.data.baskets
        and (search.kind != "generators" or row["nodes"] <= GENERATOR_ANCHORS)
    )
    return next(useful, None)


def _search(
    scene: Scene,
    question: Question,
    search: Search,
    counts: Counts,
    wanted: Table,
    anchor: int | None,
) -> Table:
    """Only the fast engine takes a threshold per item. The others run once for each threshold."""
    work, local, algorithm = scene.work, scene.work.local, ALGORITHMS[question.algorithm]
    distinct = np.unique(counts).tolist()
    rounds = distinct if len(distinct) == 1 or question.algorithm != "auto" else []
    found = []
    for least in rounds or [None]:
        data, own = scene.data, replace(search, min_count=least or search.min_count)
        if question.selection or len(distinct) != 1:
            with work.phase("load"):
                chosen = local.table("questions/round", wanted=wanted, least=least, anchor=anchor)
                items = work.table(
                    "questions/items", codes=scene.items.codes, chosen=work.ship(chosen)
                )
                if anchor or least:
                    data = _narrowed(scene, items, anchor)
            own = own if least else replace(own, thresholds=items)
        found.append(algorithm(work, data, own))
        if data is not scene.data:
            work.drop(data.lines.table)
        search.limit.check(sum(each.sets.rows for each in found))
    return local.table("questions/translated", found=found, labels=scene.legend.labels)


def _narrowed(scene: Scene, items: Table, anchor: int | None) -> Dataset:
    lines = scene.data.lines
    table = scene.work.basket_table(
        "questions/narrow",
        lines=lines.table,
        weighted=lines.weighted,
        items=items,
        anchored=bool(anchor),
    )
    return with_lines(scene.work, scene.data, table)
