"""The default algorithm, `algorithm="auto"`. docs/how-it-works/search.md explains it."""

from sqlmine.engines.workspace import Workspace
from sqlmine.mine.encoding import WORD_BITS, Dataset, Dictionary
from sqlmine.mine.fast.costs import Problems
from sqlmine.mine.fast.cubes import Cubes
from sqlmine.mine.fast.folding import fold
from sqlmine.mine.fast.levels import ListLevel
from sqlmine.mine.fast.tree import Tree
from sqlmine.mine.packing import LONGEST_BASKET, Lists, pack_lists, pack_masks
from sqlmine.mine.search import Search
from sqlmine.model import Table

# Baskets that do not merge at once are still folded if they are few, and dense or quickly searched.
FEW_MASKS, DENSE, FEW_SETS = 20_000, 0.5, 100_000


def mine(work: Workspace, data: Dataset, items: Dictionary, search: Search) -> Table:
    cubes = Cubes(work.local, search)
    with work.scope(), work.phase("mine"):
        if masks := _foldable(work, data, items, search):
            nodes = work.local.table("mine/fast/tree:first_nodes", pairs=None, labels=items.labels)
            fold(work, cubes, cubes.root, nodes, masks)
        elif items.labels.rows:
            level, pairs = _first_level(work, cubes, data, items)
            nodes = work.local.table("mine/fast/tree:first_nodes", pairs=pairs, labels=items.labels)
            Tree(work, cubes).on_lists(cubes.root, level, nodes, pairs)
    with work.phase("derive"):
        return cubes.itemsets(data.baskets, all_folded=bool(masks))


def count_pairs(work: Workspace, data: Dataset, items: Dictionary) -> Table:
    """Local `(node, partner, count)`, in ascending codes: the pairs that meet, and each item."""
    with work.phase("mine"):
        return _first_level(work, Cubes(work.local, Search("frequent", 1, 2)), data, items)[1]


def may_fold(work: Workspace, items: int) -> bool:
    """Whether so many items fit a word, on an engine that can afford a fold's many rounds."""
    return work.engine.can.run_cheap_statements and 0 < items <= work.tuning.fold_width


def _foldable(work: Workspace, data: Dataset, items: Dictionary, search: Search) -> Table | None:
    """The baskets as words, if they fit and merge into few."""
    width = items.labels.rows
    if search.by_group or search.sides or not may_fold(work, width):
        return None
    masks = pack_masks(work, data, items)
    if masks.rows <= data.lines.table.rows // width:
        return masks
    if masks.rows > FEW_MASKS:
        return None
    problem = Problems.of(
        work.local.fetch("mine/fast/tree:first_problem", labels=items.labels, baskets=data.baskets)
    )
    return (
        masks if problem.density[0] >= DENSE or problem.frequent_sets().sum() < FEW_SETS else None
    )


def _first_level(
    work: Workspace, cubes: Cubes, data: Dataset, items: Dictionary
) -> tuple[ListLevel, Table]:
    """The packed baskets and their pair counts, which expose any repeats that were left in."""
    width, pairing = items.labels.rows, cubes.room(0) != 1
    head = max(0, width - WORD_BITS)  # the commonest items fit a word

    def counted(lists: Lists) -> tuple[ListLevel, Table]:
        if pairing:
            lists.check_longest()
        level = ListLevel.of(work, lists, width, head, pairing=pairing)
        return level, level.count_pairs(work, cubes.search.min_count, singles_only=not pairing)

    lists = pack_lists(work, data, items, trusting=pairing, head=head)
    if lists.distinct:
        return counted(lists)
    if lists.shape.longest <= min(width, LONGEST_BASKET):
        level, pairs = counted(lists)
        check = work.row("mine/fast/levels:repeats", level=level, pairs=pairs, labels=items.labels)
        if not check["found"]:
            return level, pairs
    work.drop(lists.table)
    return counted(pack_lists(work, data, items, head=head))
