"""Step 5: keep the rows that were asked for, add their measures, and say how to rank them.

The items that a user chose, as with `containing=`, are the matter of `selection.py`.
"""

from dataclasses import dataclass

from sqlmine.engines.workspace import Workspace
from sqlmine.model import ID_COLUMNS, SIDES, Table
from sqlmine.pipeline.derive import Derived
from sqlmine.pipeline.labels import ItemLabels
from sqlmine.pipeline.question import BY_COUNT, VALUES, Question, RuleQuestion
from sqlmine.rules.measures import COUNTS, DEFAULT_MEASURES, score
from sqlmine.thresholds import forgiving

# Ties fall by ids, which are in the order of the items.
RULE_ORDER = (
    "confidence DESC, lift DESC, count DESC, "
    "len(antecedent), antecedent, len(consequent), consequent"
)


@dataclass(frozen=True)
class ResultQuery:
    """A result just before its rows are ranked and labelled."""

    rows: Table
    labels: ItemLabels
    sides: tuple[str, ...]  # the columns that are lists of ids
    columns: tuple[str, ...]
    order: str
    top: int | None
    notes: tuple[str, ...]

    @property
    def id_columns(self) -> dict[str, str]:
        """For each side, the column of its ids in the source, if the result has those."""
        return {side: ID_COLUMNS[side] for side in self.sides if self.labels.source_ids}

    @property
    def group_column(self) -> str:
        """The grouping column's own name, quoted; `group` for an expression or a name in use."""
        name = self.labels.group_by or ""
        plain = name.replace(" ", "_").isidentifier()
        taken = name.lower() in (*self.sides, *self.columns, *self.id_columns.values(), "baskets")
        return f'"{name}"' if plain and not taken else '"group"'


def select(
    local: Workspace, question: Question, derived: Derived, labels: ItemLabels
) -> ResultQuery:
    rows, order = derived.rows, [f"{question.by} DESC"] if question.by in VALUES else []
    sides: tuple[str, ...] = ("items",)
    columns: tuple[str, ...] = BY_COUNT
    if isinstance(question, RuleQuestion):
        scoring, rows = question.scoring, _rules(local, question, rows, labels)
        sides, columns = SIDES, (*COUNTS, *DEFAULT_MEASURES, *scoring.columns)
        order += [scoring.order, RULE_ORDER] if scoring.by else [RULE_ORDER]
    else:
        order += ["count DESC", _by_length_and_items(local, rows, labels)]
        rows = local.subquery(
            "pipeline/select:itemsets", rows, sets=rows, labels=labels, question=question
        )
    return ResultQuery(rows, labels, sides, columns, ", ".join(order), question.top, derived.notes)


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
