"""The rules of two sets of baskets as one list, in which an item or a group has one spelling."""

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import UsageError
from sqlmine.features.binding import equal_groups
from sqlmine.features.binding.saved_rules import SavedRules
from sqlmine.mine import encoding
from sqlmine.mine.encoding import Dataset
from sqlmine.read import lookup


def check_labelled(work: Workspace, data: Dataset, other: Workspace, theirs: Dataset) -> None:
    """Refuse labels on `data` alone if `theirs` holds its ids: no rule would meet its twin."""
    if not data.lines.names or theirs.lines.names:
        return
    hidden = work.local.fetch("features/contrast/merging:hidden_ids", names=data.lines.names.labels)
    codes = encoding.encode(other, theirs, 1).codes
    if lookup.equal_values(other, other.local.upload(hidden), codes).rows:
        raise UsageError(
            "One side shows its items by name, and the other by id. Give labels= to both sides."
        )


def merged(work: Workspace, data: Dataset, before: SavedRules, after: SavedRules) -> SavedRules:
    """The sides of each rule once, with the columns `in_before` and `in_after`.

    `data` has the baskets of `before`, whose columns say which items and groups are equal.
    """
    local, with_ids, names = work.local, before.has_ids and after.has_ids, data.lines.names
    first, second = (local.upload(saved.sides(with_ids)) for saved in (before, after))
    either = local.table("features/contrast/merging:either", before=first, after=second)

    words = local.table("features/binding/items:words", rules=either, with_ids=with_ids, by_id=True)
    values = names.ids if names and with_ids else encoding.encode(work, data, 1).codes
    distinct = lookup.words_of(local, words, "word")
    equal = lookup.equal_items(work, distinct, values, data.lines.cells)
    items = local.table("features/contrast/items", words=words, equal=equal, with_ids=with_ids)
    groups = None
    if before.group:
        groups = local.table("features/binding/items:groups", rules=either)
        _, paths = equal_groups(work, data, groups)
        groups = local.table("features/contrast/merging:groups", groups=groups, paths=paths)
    shared = {"vocabulary": items, "groups": groups, "with_ids": with_ids}
    rules = local.table("features/binding/rules", rules=either, **shared)
    rows = local.fetch("features/contrast/candidates", rules=rules, either=either, **shared)
    return SavedRules(rows, before.group and "group_value")
