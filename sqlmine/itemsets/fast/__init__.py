"""The fast engine, `algorithm="auto"`. docs/engine.md explains it.

A problem is an itemset, its baskets, and the items that may still extend it. Problems that fit
a word are folded; wider ones are split by their next item. Both yield cubes of itemsets.
"""

from sqlmine import encoding
from sqlmine.encoding import Dataset
from sqlmine.itemsets.fast.cubes import Cubes
from sqlmine.itemsets.fast.folding import Problems, fold, fold_width
from sqlmine.itemsets.fast.splitting import Level, split
from sqlmine.itemsets.search import Found, Search
from sqlmine.workspace import Workspace


def mine(work: Workspace, data: Dataset, search: Search) -> Found:
    items = encoding.encode(work, data, search.min_count, search.thresholds)
    width = items.labels.rows
    cubes = Cubes(work.local, search)
    with work.scope(), work.phase("mine"):
        if width > (0 if search.thresholds else fold_width(work)):
            baskets = encoding.pack_lists(work, data, items)
            if width > encoding.LONGEST_BASKET and cubes.room(0) != 1:
                with work.phase("load"):
                    shape = work.row("prepare/shape", baskets=baskets, weighted=False)
                encoding.check_longest(shape["longest"])
            members = work.local.table("itemsets/fast/root_members", labels=items.labels)
            split(work, cubes, Level(baskets, data.lines.weighted, members, width, depth=0))
        elif width:
            masks = encoding.pack_masks(work, data, items)
            with work.phase("load"):
                state = work.basket_table("itemsets/fast/root_state", masks=masks)
            root = work.local.table("itemsets/fast/root", labels=items.labels)
            fold(work, cubes, Problems(root, slots=None, width=width, depth=0), state)
    with work.phase("derive"):
        return Found(cubes.itemsets(data.baskets), items.labels)
