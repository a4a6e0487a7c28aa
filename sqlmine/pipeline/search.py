"""Step 3: find the itemsets that the question needs, in the baskets or among the closed sets.

A selection spares work through an *anchor*: a class of items of which every wanted row has one.
With `containing="tea*"`, only the baskets that hold some tea are mined, as a set with a tea has the
same count there. The other sets that a rule or a generator depends on are counted afterwards.
"""

from dataclasses import dataclass, replace
from math import comb

import numpy as np
import pyarrow as pa

from sqlmine.bases.itemsets import itemsets
from sqlmine.engines.workspace import Workspace
from sqlmine.mine import ALGORITHMS, encoding, subsets
from sqlmine.mine.counting import count_sets
from sqlmine.mine.search import Search
from sqlmine.model import Table
from sqlmine.pipeline.prepare import Counts, Prepared, PreparedBaskets, PreparedLattice
from sqlmine.pipeline.question import ItemsetQuestion, Question, RuleQuestion
from sqlmine.pipeline.selection import LEFT
from sqlmine.rules.all_rules import AllowedSides, check_projected_size
from sqlmine.thresholds import MAX_RESULTS

GENERATOR_ANCHORS = 16  # the candidates for generators grow with the items in the anchor


@dataclass(frozen=True)
class FoundSets:
    sets: Table  # local (items, count), in the ids of the prepared labels
    partial_consequents: bool = False  # whether those were counted in the anchor's baskets only


def search(prepared: Prepared, question: Question, min_counts: Counts) -> FoundSets:
    wanted = _sets_needed(question, int(min_counts.min()))
    if isinstance(prepared, PreparedLattice):
        local, closed = prepared.work.local, prepared.closed
        if wanted.min_count > prepared.floor[0]:
            closed = local.table("pipeline/search:at_least", sets=closed, count=wanted.min_count)
        return FoundSets(itemsets(local, closed, prepared.labels.baskets, wanted))
    assert isinstance(prepared, PreparedBaskets)
    return _in_baskets(prepared, question, wanted, min_counts)


def longest_rule_in_top(prepared: Prepared, question: RuleQuestion, min_counts: Counts) -> int:
    """The length beyond which a rule has too many equal, shorter ones before it.

    Each side holds a minimal generator, and may lose any of its other items with no change in a
    count. So n such items make 2^n rules that tie, and the longest of them comes last.
    """
    generators = ItemsetQuestion(
        kind="generators",
        min_count=int(min_counts.min()),
        selection=question.selection,
        max_results=question.max_results,
    )
    sets = search(prepared, generators, min_counts).sets
    side: int = prepared.work.local.row("mine/counting/sets:shape", sets=sets)["depth"]
    longest = 2 * side + (question.top or 1).bit_length() - 1
    return min(longest, question.max_length or longest)


def count_in_all_baskets(prepared: PreparedBaskets, sets: Table, column: str = "items") -> Table:
    """Local `(items, count)` for the itemsets in a column of a local table."""
    work, baskets = prepared.work, prepared.baskets
    if not sets.rows:
        return work.local.table("pipeline/search:no_sets")
    with work.phase("mine"):
        return count_sets(work, baskets.data, baskets.items, sets, column)


def chosen_items(
    prepared: PreparedBaskets,
    wanted: Table,
    min_count: int | None = None,
    anchor: int | None = None,
) -> Table:
    """The `wanted` labels, or those with this threshold, as the items of the baskets."""
    work = prepared.work
    codes = work.local.table(
        "pipeline/search:chosen_codes", wanted=wanted, min_count=min_count, anchor=anchor
    )
    with work.phase("load"):
        return work.table(
            "pipeline/search:chosen_items",
            codes=prepared.baskets.items.codes,
            chosen=work.to_engine(codes),
        )


def upload_counts(local: Workspace, counts: Counts) -> Table:
    rows = pa.table({"group_id": np.arange(len(counts)), "min_count": counts})
    return local.upload(rows, "counts")


def _sets_needed(question: Question, min_count: int) -> Search:
    longest, limit = question.max_length, question.max_results
    if isinstance(question, ItemsetQuestion):
        if (
            question.wants_commonest
            and question.kind != "closed"
            and not question.scoring.conditions
        ):
            longest = _longest_itemset_in_top(question)
        return Search(question.kind, min_count, longest, limit)
    if isinstance(question, RuleQuestion) and question.basis != "all":
        # The closed sets are a means, so a low limit on the rules does not hold for them.
        limit = limit if question.is_trial else max(limit, MAX_RESULTS)
        return Search("closed", min_count, None, limit)
    return Search("frequent", min_count, longest, limit)


def _longest_itemset_in_top(question: ItemsetQuestion) -> int:
    """A set ranks behind its subsets, so a long one has too many rows before it."""
    fixed = len(question.selection.containing or ())  # the subsets must keep these
    length = shortest = max(question.min_length or 1, fixed)

    def subsets_of(length: int) -> int:
        return sum(comb(length - fixed, size - fixed) for size in range(shortest, length))

    while subsets_of(length + 1) < (question.top or 0):
        length += 1
    return min(length, question.max_length or length)


def _in_baskets(
    prepared: PreparedBaskets, question: Question, search: Search, min_counts: Counts
) -> FoundSets:
    work, local, labels = prepared.work, prepared.work.local, prepared.labels
    if labels.has_categories:
        search = replace(search, apart=labels.table)
    if labels.has_sides and search.kind == "frequent":
        search = replace(search, sides=labels.table)
    if labels.has_ancestors and search.closing:  # a length counts only once the ancestors are gone
        search = replace(search, max_length=None)
    wanted = anchor = None
    if prepared.kept:
        # Only a set with one more item shows that a set is not closed.
        longest = search.max_length and search.max_length + search.closing
        frequent = prepared.kept.frequent(min_counts, longest)
        sets = subsets.of_kind(local, frequent, labels.baskets, search.kind)
    elif question.selection or min_counts.max() > prepared.floor.min():
        wanted = local.table(
            "pipeline/search:wanted",
            labels=labels.table,
            counts=upload_counts(local, min_counts),
            # Without some items, other sets would seem closed or maximal.
            allowed_only=bool(question.selection) and not search.closing,
        )
        anchor = _best_anchor(prepared, question, search, wanted)
        sets = _mine_wanted(prepared, question, search, min_counts, wanted, anchor)
    else:
        baskets = prepared.baskets
        sets = ALGORITHMS[question.algorithm](work, baskets.data, baskets.items, search)
    sets = _apart(local, sets, search)
    if prepared.kept and not question.selection:  # which may leave few enough
        search.limit.check(sets.rows)
    if labels.has_ancestors and search.kind == "frequent":
        sets = local.table("pipeline/search:unrelated", sets=sets, labels=labels.table)

    if anchor and isinstance(question, RuleQuestion):
        if anchor == LEFT and not question.empty_antecedent:
            return FoundSets(sets, partial_consequents=True)  # only confident rules need more
        masks = {"labels": labels.table, "anchor": anchor}
        sets = local.table("pipeline/search:with_anchor", sets=sets, **masks)
        sides = AllowedSides(labels.table, question.selection.required)
        check_projected_size(local, sets, question, sides)
        rest = local.table("pipeline/search:without_anchor", sets=sets, **masks)
        sets = local.append(sets, "tables:copy", table=count_in_all_baskets(prepared, rest))
    elif search.kind == "generators":
        if anchor:
            candidates = local.table(
                "pipeline/search:generator_candidates", sets=sets, wanted=wanted, anchor=anchor
            )
            counted = count_in_all_baskets(prepared, _apart(local, candidates, search))
            sets = local.table("pipeline/search:frequent", sets=counted, wanted=wanted)
            sets = subsets.generators(local, sets, labels.baskets)
        if labels.groups:
            sets = local.table("pipeline/search:not_universal", sets=sets, labels=labels.table)
    return FoundSets(sets)


def _apart(local: Workspace, sets: Table, search: Search) -> Table:
    """An algorithm prunes by one category of each item, and an item may have several."""
    if not search.apart:
        return sets
    return local.table("mine/apart:sets_apart", sets=sets, apart=search.apart)


def _best_anchor(
    prepared: PreparedBaskets, question: Question, search: Search, wanted: Table
) -> int | None:
    """The bit of the anchor on the fewest lines, if it spares any baskets."""
    if not question.anchors:
        return None
    sizes = prepared.work.local.fetch(
        "pipeline/search:anchors", wanted=wanted, bits=question.anchors
    )
    useful = (
        int(row["bit"])
        for row in sizes.to_pylist()
        if row["lines"] < prepared.labels.baskets
        and (search.kind != "generators" or row["nodes"] <= GENERATOR_ANCHORS)
    )
    return next(useful, None)


def _mine_wanted(
    prepared: PreparedBaskets,
    question: Question,
    search: Search,
    min_counts: Counts,
    wanted: Table,
    anchor: int | None,
) -> Table:
    """Mine only the `wanted` items, each at its group's threshold, in the anchor's baskets."""
    work, local, baskets = prepared.work, prepared.work.local, prepared.baskets
    algorithm, thresholds = ALGORITHMS[question.algorithm], np.unique(min_counts).tolist()

    def narrowed(items: Table) -> encoding.Dataset:
        with work.phase("load"):
            lines = work.basket_table(
                "pipeline/search:narrow", lines=baskets.data.lines, items=items, anchored=anchor
            )
            return encoding.with_lines(work, baskets.data, lines)

    found = []
    # Only the default algorithm takes a threshold for each item. The others run once for each.
    for min_count in [None] if question.algorithm == "auto" else thresholds:
        with work.scope() as kept:
            items = chosen_items(prepared, wanted, min_count, anchor)
            data = narrowed(items) if anchor or min_count else baskets.data
            if min_count:
                own, dictionary = replace(search, min_count=min_count), baskets.items
            else:
                own = replace(search, by_group=len(thresholds) > 1)
                dictionary = encoding.encode_chosen(work, data, items)
            found.append(algorithm(work, data, dictionary, own))
            kept.append(found[-1])
        search.limit.check(sum(sets.rows for sets in found))
    return found[0] if len(found) == 1 else local.table("tables:union", tables=found)
