"""The fast engine, `algorithm="auto"`. docs/engine.md explains it.

A problem is an itemset, its baskets, and the items that may still extend it. Problems that fit
a word are folded; wider ones are split by their next item. Both yield cubes of itemsets.
"""

from sqlmine import encoding
from sqlmine.encoding import Dataset, Dictionary
from sqlmine.itemsets.fast.cubes import Cubes
from sqlmine.itemsets.fast.folding import Problems, fold, fold_width
from sqlmine.itemsets.fast.intersecting import intersect
from sqlmine.itemsets.fast.splitting import Level, count_pairs, descend, split
from sqlmine.itemsets.packing import LONGEST_BASKET, Lists, pack_lists, pack_masks
from sqlmine.itemsets.search import Found, Search
from sqlmine.model import Table
from sqlmine.workspace import Workspace

FEW_MASKS = 20_000
DENSE = 1 / 2  # the share of the frequent items in a mean basket


def mine(work: Workspace, data: Dataset, search: Search) -> Found:
    items = encoding.encode(work, data, search.min_count, search.thresholds)
    cubes = Cubes(work.local, search)
    with work.scope(), work.phase("mine"):
        if masks := _foldable(work, data, items, search):
            root = work.local.table("itemsets/fast/root", labels=items.labels)
            fold(work, cubes, Problems(root, slots=None, depth=0), masks)
        elif items.labels.rows:
            lists, level, pairs = _first_level(work, cubes, data, items)
            parts = split(work, cubes, level, pairs)
            if not intersect(work, cubes, lists, items, parts):
                descend(work, cubes, parts)
    with work.phase("derive"):
        return Found(cubes.itemsets(data.baskets), items.labels)


def _foldable(work: Workspace, data: Dataset, items: Dictionary, search: Search) -> Table | None:
    """The baskets as words, if they fit and will merge: at once, or soon because they are dense."""
    width = items.labels.rows
    if search.thresholds or not 0 < width <= fold_width(work):
        return None
    masks = pack_masks(work, data, items)
    if masks.rows <= max(FEW_MASKS, data.lines.table.rows // width):
        return masks
    lines = work.local.row("itemsets/fast/frequent_lines", labels=items.labels)["lines"]
    return masks if lines >= DENSE * width * data.baskets else None


def _first_level(
    work: Workspace, cubes: Cubes, data: Dataset, items: Dictionary
) -> tuple[Lists, Level, Table]:
    """The packed baskets and their pair counts, which expose any repeats that were left in."""
    local, width, pairing = work.local, items.labels.rows, cubes.room(0) != 1
    members = local.table("itemsets/fast/root_members", labels=items.labels)

    def counted(lists: Lists) -> tuple[Lists, Level, Table]:
        if pairing:
            lists.check_longest()
        level = Level(lists.table, lists.weighted, members, width, depth=0)
        return lists, level, count_pairs(work, cubes, level)

    lists = pack_lists(work, data, items, trusting=pairing)
    if lists.distinct:
        return counted(lists)
    if lists.longest <= min(width, LONGEST_BASKET):
        first = counted(lists)
        if not local.row("itemsets/fast/repeats", pairs=first[2], labels=items.labels)["found"]:
            return first
    work.drop(lists.table)
    return counted(pack_lists(work, data, items))
