"""What the item ids in mined sets stand for."""

from dataclasses import dataclass

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Names, Table


@dataclass(frozen=True)
class ItemLabels:
    """`table` is local `(id, item, lines, group_id)`, with ids from 1. No id is in two groups.

    With a selection it also has `mask`; with groups, `group_value` and the group's `baskets`;
    if `has_ancestors`, the list `ancestors`; and if `has_categories`, the list `categories`.
    """

    table: Table
    baskets: int
    items: int  # how many there are, frequent or not
    source_ids: Table | None = None  # local (id, item), where names have replaced the source's ids
    group_by: str | None = None
    groups: Table | None = None  # local (group_id, group_value, baskets), with ids from 0
    has_ancestors: bool = False  # whether items are mined beside their categories
    has_categories: bool = False  # whether items are mined alone, and know their categories
    has_sides: bool = False  # whether only sets with items of both values of `is_right` are wanted


def source_ids(
    local: Workspace, labels: Table, names: Names | None, nodes: Table | None = None
) -> Table | None:
    """`ItemLabels.source_ids`. With a taxonomy, `nodes (id, name)` has the nodes that are items."""
    if names is None:
        return None
    return local.table("pipeline/labels:source_ids", labels=labels, nodes=nodes, names=names.labels)
