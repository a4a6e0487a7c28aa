"""The rules of two sets of baskets as one list, in which an item or a group has one spelling."""

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import UsageError
from sqlmine.features.rescore.bound_rules import (
    SIDE_IDS,
    equal_groups,
    group_column,
    has_ids,
    sides_of,
)
from sqlmine.mine import encoding
from sqlmine.mine.encoding import Dataset
from sqlmine.read import lookup


def check_labelled(work: Workspace, data: Dataset, other: Workspace, theirs: Dataset) -> None:
    """Refuse labels on `data` alone if `theirs` holds its ids: no rule would meet its twin."""
    if not data.lines.names or theirs.lines.names:
        return
    hidden = work.local.fetch("features/contrast/hidden_ids", names=data.lines.names.labels)
    codes = encoding.encode(other, theirs, 1).codes
    if lookup.equal_values(other, other.local.upload(hidden), codes).rows:
        raise UsageError(
            "One side shows its items by name, and the other by id. Give labels= to both sides."
        )


def merged(work: Workspace, data: Dataset, before: pa.Table, after: pa.Table) -> pa.Table:
    """`sides_of` each rule once, with `in_before` and `in_after`.

    `data` has the baskets of `before`, whose columns say which items and groups are equal.
    """
    local, grouped = work.local, group_column(before) is not None
    with_ids = has_ids(before) and has_ids(after)
    sides = (sides_of(rules) for rules in (before, after))
    first, second = (
        local.upload(rules.drop_columns(SIDE_IDS if has_ids(rules) and not with_ids else []))
        for rules in sides
    )
    shape = {"grouped": grouped, "with_ids": with_ids}
    either = local.table("features/contrast/either", before=first, after=second)

    named = local.table("features/rescore/named", rules=either, with_ids=with_ids)
    names = data.lines.names
    values = names.ids if names and with_ids else encoding.encode(work, data, 1).codes
    equal = lookup.equal_items(
        work, lookup.words_of(local, named, "word"), values, data.lines.cells
    )
    items = local.table("features/contrast/items", named=named, equal=equal, with_ids=with_ids)

    scopes = local.table("features/rescore/scopes", rules=either, grouped=grouped)
    if grouped:
        scopes = local.table(
            "features/contrast/groups", scopes=scopes, equal=equal_groups(work, data, scopes)[1]
        )
    rules = local.table(
        "features/rescore/rules", rules=either, vocabulary=items, scopes=scopes, **shape
    )
    return local.fetch(
        "features/contrast/candidates",
        rules=rules,
        either=either,
        items=items,
        scopes=scopes,
        **shape,
    )
