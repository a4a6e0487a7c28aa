"""Step 5: keep the rows that were asked for, add their measures, and say how to rank them.

The items that a user chose, as with `containing=`, are the matter of `selection.py`.
"""

from dataclasses import dataclass

from sqlmine.engines.workspace import Workspace
from sqlmine.model import ID_COLUMNS, SIDES, Table
from sqlmine.output.keys import KEY_COLUMNS
from sqlmine.pipeline.derive import Derived
from sqlmine.pipeline.labels import ItemLabels
from sqlmine.pipeline.question import BY_COUNT, Question, RuleQuestion
from sqlmine.rules.measures import COUNTS, DEFAULT_MEASURES, ITEMSET_MEASURES, RULE_ORDER, score
from sqlmine.thresholds import forgiving


@dataclass(frozen=True)
class ResultQuery:
    """A result just before its rows are ranked and labelled."""

    rows: Table
    labels: ItemLabels
    sides: tuple[str, ...]  # the columns that are lists of ids
    columns: tuple[str, ...]
    order: str
    top: int | None
    notes: tuple[str, ...] = ()
    per: str | None = None  # the side for each value of which the rules are ranked
    one_per_itemset: bool = False

    @property
    def rankings(self) -> list[str]:
        """The columns for whose values the rows are ranked apart."""
        return [name for name in (self.labels.groups and "group_id", self.per) if name]

    @property
    def id_columns(self) -> dict[str, str]:
        """For each side, the column of its ids in the source, if the result has those."""
        return {side: ID_COLUMNS[side] for side in self.sides if self.labels.source_ids}

    @property
    def group_column(self) -> str:
        """The grouping column's own name, quoted; `group` for an expression or a name in use."""
        name = self.labels.group_by or ""
        plain = name.replace(" ", "_").isidentifier()
        own = (*self.sides, *self.columns, *self.id_columns.values(), "baskets")
        taken = name.lower() in (*own, *KEY_COLUMNS.values(), "change")  # or may gain later
        return f'"{name}"' if plain and not taken else '"group"'


def select(
    local: Workspace, question: Question, derived: Derived, labels: ItemLabels
) -> ResultQuery:
    scoring = question.scoring
    order = [scoring.order] if scoring.by or scoring.worst_first else []
    if isinstance(question, RuleQuestion):
        return ResultQuery(
            _rules(local, question, derived.rows, labels),
            labels,
            SIDES,
            (*COUNTS, *DEFAULT_MEASURES, *scoring.columns, *(["rank"] if question.per else [])),
            ", ".join([*order, RULE_ORDER]),
            question.top,
            derived.notes,
            question.per,
            question.one_per_itemset,
        )
    order += ["count DESC", _by_length_and_items(local, derived.rows, labels)]
    rows = _itemsets(local, question, derived, labels)
    columns = (*BY_COUNT, *scoring.columns)
    return ResultQuery(rows, labels, ("items",), columns, ", ".join(order), question.top)


def _itemsets(local: Workspace, question: Question, derived: Derived, labels: ItemLabels) -> Table:
    sets = local.subquery(
        "pipeline/select:itemsets",
        derived.rows,
        sets=derived.rows,
        labels=labels,
        question=question,
    )
    if question.scoring.columns:
        sets = local.table(
            "rules/itemset_measures",
            sets=sets,
            singles=derived.singles,
            labels=labels,
            measures={name: ITEMSET_MEASURES[name] for name in question.scoring.columns},
        )
    if conditions := question.scoring.conditions:
        return local.subquery("pipeline/select:passing", sets, rows=sets, conditions=conditions)
    return sets


def _rules(local: Workspace, question: RuleQuestion, rules: Table, labels: ItemLabels) -> Table:
    has_lengths = question.basis != "all" and (question.max_length or question.max_consequent)
    if has_lengths or question.selection or labels.groups:
        rules = local.table(
            "pipeline/select:fitting_rules", rules=rules, labels=labels, question=question
        )
    conditions = ["selected"] if question.selection else []
    if question.min_lift:
        conditions.append(f"lift >= {forgiving(question.min_lift)}")
    baskets, groups = ("baskets", labels.groups.rows) if labels.groups else (labels.baskets, 1)
    return score(
        local,
        rules,
        question.scoring,
        *conditions,
        baskets=baskets,
        items=labels.items,
        groups=groups,
    )


def _by_length_and_items(local: Workspace, sets: Table, labels: ItemLabels) -> str:
    """The terms of an ORDER BY. A few numbers are twice as quick to sort as a list."""
    if sets.rows < local.tuning.packed_sort_rows:
        return "len(items), items"
    longest = local.row("mine/counting/sets:shape", sets=sets)["depth"]
    bits = labels.table.rows.bit_length()
    return local.render("pipeline/select:packed_order", longest=longest, bits=bits)
