"""Step 4: from the itemsets that were found to the candidate rows: itemsets, rules or a basis."""

from typing import NamedTuple

from sqlmine.bases import basis, graph_for, savings
from sqlmine.engines.workspace import Workspace
from sqlmine.model import Table
from sqlmine.pipeline.labels import ItemLabels
from sqlmine.pipeline.prepare import Prepared, PreparedBaskets
from sqlmine.pipeline.question import ItemsetQuestion, Question, RuleQuestion
from sqlmine.pipeline.search import FoundSets, count_in_all_baskets
from sqlmine.rules.all_rules import AllowedSides, all_rules

LOSSY = "The structural basis alone is a lossy summary: some rules cannot be derived from it."


class Derived(NamedTuple):
    rows: Table  # (items, count), or rules as `all_rules` gives them
    notes: tuple[str, ...] = ()
    singles: Table | None = None  # (items, count) of each item in the sets, if a measure needs it


def derive(prepared: Prepared, question: Question, found: FoundSets) -> Derived:
    local, labels, sets = prepared.work.local, prepared.labels, found.sets
    if isinstance(question, ItemsetQuestion):
        if labels.has_ancestors and question.kind in ("closed", "maximal"):
            sets = local.table(
                "pipeline/derive:sets_less_ancestors", sets=sets, labels=labels.table
            )
        return Derived(sets, singles=_singles(prepared, question, sets))

    assert isinstance(question, RuleQuestion)
    if question.basis == "all":
        required = 0 if question.needs_general_rules else question.selection.required
        sides = AllowedSides(labels.table, required) if question.selection else None
        baskets = labels.table if labels.groups else labels.baskets
        rules, notes = all_rules(local, sets, baskets, question, sides), tuple[str, ...]()
    else:
        rules, notes = _basis(local, question, sets, labels)
    if found.partial_consequents or (labels.has_ancestors and question.basis != "all"):
        assert isinstance(prepared, PreparedBaskets)
        counted = count_in_all_baskets(prepared, rules, "consequent")
        rules = local.table("pipeline/derive:recounted", rules=rules, counted=counted)
    return Derived(rules, notes)


def _singles(prepared: Prepared, question: ItemsetQuestion, sets: Table) -> Table | None:
    local, labels = prepared.work.local, prepared.labels.table
    if not question.scoring.columns:
        return None
    if not isinstance(prepared, PreparedBaskets):
        return local.table("pipeline/derive:lattice_singles", labels=labels)
    if question.kind == "frequent" and not question.anchors:
        return sets
    return count_in_all_baskets(prepared, local.table("pipeline/derive:singles", sets=sets))


def _basis(
    local: Workspace, question: RuleQuestion, closed: Table, labels: ItemLabels
) -> tuple[Table, tuple[str, ...]]:
    name = question.basis
    notes: tuple[str, ...] = (LOSSY,) if name == "structural" else ()
    if labels.groups:
        rules = _basis_by_group(local, question, closed, labels)
    else:
        graph = graph_for(question, local, closed, labels.baskets)
        rules = basis(graph, name, question)
        if not labels.has_ancestors:  # what a basis saves is known only for a whole one
            notes = (savings.note(graph, name, rules.rows, question), *notes)
    if labels.has_ancestors:
        rules = local.table(
            "pipeline/derive:rules_less_ancestors", rules=rules, labels=labels.table
        )
    scoring = question.scoring
    bounds = question.min_lift, question.max_length, question.max_consequent, question.top
    filters = scoring.at_least, scoring.at_most, scoring.non_redundant, question.one_per_itemset
    if any((*bounds, *filters, question.selection)):
        notes += ("This is a selection from the basis: it no longer yields all rules.",)
    return rules, notes


def _basis_by_group(
    local: Workspace, question: RuleQuestion, closed: Table, labels: ItemLabels
) -> Table:
    grouped = local.table("pipeline/derive:with_groups", sets=closed, labels=labels.table)
    rules = local.table("pipeline/derive:no_rules")
    for group in local.fetch("pipeline/derive:groups", sets=grouped).to_pylist():
        with local.scope():
            own = local.table("pipeline/derive:of_group", sets=grouped, group_id=group["group_id"])
            graph = graph_for(question, local, own, group["baskets"])
            rules = local.append(rules, "tables:copy", table=basis(graph, question.basis, question))
        question.limit.check(rules.rows)
    return rules
