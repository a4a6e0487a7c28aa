"""Rules as an argument: a result, a file of one, or a frame with the two sides as lists."""

import os
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine import engines
from sqlmine.engines.inputs import Inputs
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError, UsageError
from sqlmine.features.rescore.bound_rules import group_column, has_ids
from sqlmine.model import ID_COLUMNS, SIDES, Resources, Run
from sqlmine.output import Result, ResultOrigin, Rules, load
from sqlmine.pipeline.taxonomy import Taxonomy
from sqlmine.read import Source
from sqlmine.read.reading import listed


def rules_table(rules: object) -> pa.Table:
    if isinstance(rules, str | os.PathLike):
        rules = load(rules)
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
        is_list = side in table.column_names and isinstance(
            table[side].type, pa.ListType | pa.LargeListType
        )
        if not is_list or table[side].null_count:
            raise DataError(
                f"These are no rules: each needs a list of items in the column {side!r}. "
                f"The columns are {listed(table.column_names)}."
            )
    for side in SIDES if has_ids(table) else ():
        ids = table[ID_COLUMNS[side]]
        is_list = isinstance(ids.type, pa.ListType | pa.LargeListType)
        if (
            not is_list
            or pc.any(pc.not_equal(*map(pc.list_value_length, (ids, table[side])))).as_py()
        ):
            raise DataError(
                f"The column {ID_COLUMNS[side]!r} must hold an id for each item of {side!r}. "
                "Mend it, or drop it to match the items by their names."
            )
    return table


def read_for(rules: object) -> Inputs:
    """The file or table that given rules are in, or all that they were mined from."""
    if isinstance(rules, str | os.PathLike):
        return Inputs.of_files(rules)
    return rules.origin.inputs if isinstance(rules, Result) else engines.read_by(rules)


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
            rows = work.fetch("features/rescore/stored", table=resolved)
        return Rules(rows, Run(0, 0, 0, ()), ResultOrigin(inputs=work.engine.inputs))


def check_groups(source: Source, rules: pa.Table) -> None:
    if (group := group_column(rules)) and not source.group_by:
        raise UsageError(
            f"The rules were mined for each {group!r}. Give the baskets a group_by= too."
        )


def of_source_type(rules: pa.Table, taxonomy: Taxonomy | None, columns: Sequence[str]) -> list[str]:
    """These item columns of a result about rules, unless they hold names or categories."""
    return [] if taxonomy or has_ids(rules) else list(columns)
