"""Rules as an argument: a result, a file of one, or a frame with the two sides as lists."""

import os
from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sqlmine import backends
from sqlmine.api.call import Call, Loader
from sqlmine.backends.inputs import Inputs
from sqlmine.errors import DataError, UsageError
from sqlmine.model import ID_COLUMNS, Resources, Run, Table
from sqlmine.questions import Legend, Listing, Taxonomy
from sqlmine.questions.money import with_values
from sqlmine.questions.scene import Scene
from sqlmine.results import Origin, Result, Rules, load
from sqlmine.rules.given import SIDES, Given, bind, group_column, has_ids
from sqlmine.sources import lookup
from sqlmine.sources.reading import listed
from sqlmine.workspace import Workspace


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
    return rules.origin.inputs if isinstance(rules, Result) else backends.read_by(rules)


def stored_rules(table: str, con: object, resources: Resources) -> Rules:
    """The rules that `into=` wrote to a table."""
    with Workspace(backends.connect(con, resources)) as work:
        if not isinstance(work.backend, backends.DuckDB):
            raise UsageError(
                f"There is no file {table!r}, and only a DuckDB table keeps rules in their order. "
                "Save the rules to a file, and name that."
            )
        resolved = work.backend.resolve(table)
        with work.backend.noting(work.render("copy", table=resolved)):
            rows = work.fetch("recommend/stored", table=resolved)
        return Rules(rows, Run(0, 0, 0, ()), Origin(inputs=work.backend.inputs))


def check_groups(baskets: Loader, rules: pa.Table) -> None:
    if (group := group_column(rules)) and not baskets.source.group_by:
        raise UsageError(
            f"The rules were mined for each {group!r}. Give the baskets a group_by= too."
        )


def lay(
    call: Call,
    baskets: Loader,
    sides: pa.Table,
    taxonomy: Taxonomy | None,
    taken: lookup.Taken = "either",
) -> Given:
    """Rules against the baskets of a call. With a taxonomy, an item stands for its categories."""
    terms = partial(terms_of, call, baskets, taxonomy) if taxonomy else None
    return bind(call.work, call.data, sides, terms, taken)


def terms_of(call: Call, baskets: Loader, taxonomy: Taxonomy, known: lookup.Items) -> Table:
    """The local `(code, item, is_item)` of what the baskets' items are mined as."""
    nodes = taxonomy.nodes(known, baskets.source.item, call.notes)
    return call.work.local.table(
        "counting/given/terms", labels=nodes.labels, paths=nodes.paths, items=nodes.items
    )


def of_source_type(rules: pa.Table, taxonomy: Taxonomy | None, columns: Sequence[str]) -> list[str]:
    """These item columns of a result about rules, unless they hold names or categories."""
    return [] if taxonomy or has_ids(rules) else list(columns)


def valued(call: Call, given: Given, rules: Table) -> Table:
    """`rules`, which has the columns of `given.rules`, with their values in the call's baskets."""
    legend = Legend(given.items.labels, call.data.baskets, given.vocabulary.rows)
    scene = Scene(
        work=call.work,
        source=call.data,
        source_codes=given.codes,
        paths=call.work.local.table("counting/given/paths", links=given.links),
        data=given.data,
        items=given.items,
        legend=legend,
        groups=None,  # a rule's scope keeps it to its group
        sizes=np.array([call.data.baskets]),
        floor=np.array([0]),
    )
    return with_values(scene, Listing(rules, legend, ("scope", *SIDES), (), "position"), None).rows
