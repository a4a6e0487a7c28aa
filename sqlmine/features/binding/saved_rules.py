"""Rules as an argument: a result, a file of one, or a frame with the two sides as lists."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine import engines
from sqlmine.engines.inputs import Inputs
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError, UsageError
from sqlmine.model import ID_COLUMNS, SIDES, Resources, Run
from sqlmine.output import ResultOrigin, Rules, load
from sqlmine.pipeline.taxonomy import Taxonomy
from sqlmine.read import Source
from sqlmine.read.reading import listed

SIDE_IDS = tuple(ID_COLUMNS[side] for side in SIDES)
LISTS = pa.ListType | pa.LargeListType


@dataclass(frozen=True)
class SavedRules:
    rows: pa.Table
    group: str | None = None  # the column of the group that each rule was mined in
    inputs: Inputs = field(default_factory=Inputs)  # where they are, or what they were mined from

    @classmethod
    def of(cls, rules: object) -> Self:
        if isinstance(rules, str | os.PathLike):
            rules = load(rules)
        rows, inputs = _checked(rules), engines.read_by(rules)
        names = rows.column_names  # a group comes first, and its number of `baskets` later
        return cls(rows, names[0] if names[0] not in SIDES and "baskets" in names else None, inputs)

    @property
    def has_ids(self) -> bool:
        return set(SIDE_IDS) <= set(self.rows.column_names)

    def sides(self, with_ids: bool) -> pa.Table:
        """Any `group_value`, the antecedent and the consequent, and perhaps their ids."""
        group = {"group_value": self.rows[self.group]} if self.group else {}
        return pa.table(group | {name: self.rows[name] for name in SIDES + SIDE_IDS * with_ids})

    def check_groups(self, source: Source) -> None:
        if self.group and not source.group_by:
            raise UsageError(
                f"The rules were mined for each {self.group!r}. Give the baskets a group_by= too."
            )

    def item_columns(self, taxonomy: Taxonomy | None, columns: Sequence[str] = SIDES) -> list[str]:
        """These columns have the source's type, unless they hold names or categories."""
        return [] if taxonomy or self.has_ids else list(columns)


def numbered(rows: pa.Table, column: str = "position") -> pa.Table:
    return rows.add_column(0, column, pa.arange(0, len(rows)))


def _checked(rules: object) -> pa.Table:
    if not hasattr(rules, "__arrow_c_stream__"):
        raise UsageError(
            f"Rules cannot be a {type(rules).__name__}. "
            "Give a result of rules(), the path of a saved one, or a data frame."
        )
    try:
        table = pa.table(rules)
    except pa.ArrowException as error:
        raise UsageError(
            "This frame cannot be read as rules. Give the result of rules() itself, not its "
            "to_mlxtend(), or a frame whose columns 'antecedent' and 'consequent' hold lists."
        ) from error
    for side in SIDES:
        is_list = side in table.column_names and isinstance(table[side].type, LISTS)
        if not is_list or table[side].null_count:
            raise DataError(
                f"These are no rules: each needs a list of items in the column {side!r}. "
                f"The columns are {listed(table.column_names)}."
            )
    for side in SIDES if SavedRules(table).has_ids else ():
        ids = table[ID_COLUMNS[side]]
        lengths = map(pc.list_value_length, (ids, table[side]))
        if not isinstance(ids.type, LISTS) or pc.any(pc.not_equal(*lengths)).as_py():
            raise DataError(
                f"The column {ID_COLUMNS[side]!r} must hold an id for each item of {side!r}. "
                "Mend it, or drop it to match the items by their names."
            )
    return table


def stored_rules(table: str, con: object, resources: Resources) -> Rules:
    """The rules that `into=` wrote to a table."""
    with Workspace.open(con, resources) as work:
        if not work.engine.can.keep_row_order:
            raise UsageError(
                f"There is no file {table!r}, and only a DuckDB table keeps rules in their order. "
                "Save the rules to a file, and name that."
            )
        resolved = work.engine.resolve(table)
        with work.engine.tracking_inputs(work.render("tables:copy", table=resolved)):
            rows = work.fetch("features/binding/items:stored_rules", table=resolved)
        return Rules(rows, Run(0, 0, 0, ()), ResultOrigin(inputs=work.engine.inputs))
