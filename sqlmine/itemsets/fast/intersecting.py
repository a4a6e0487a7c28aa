"""The intersection: counts longer sets level by level, on a bitmap for each item.

It beats projecting where baskets are long and the search is shallow. Depth shows only on the way,
so it may spend what projecting is thought to cost, and then gives up.
"""

import itertools

from sqlmine.encoding import Dictionary
from sqlmine.itemsets.bitmaps import Bitmaps, blocks, words_in_block
from sqlmine.itemsets.counting import Trie, count_on_bitmaps
from sqlmine.itemsets.fast.cubes import Cubes
from sqlmine.itemsets.fast.splitting import Split
from sqlmine.itemsets.packing import Lists
from sqlmine.workspace import Workspace

# Costs, in units of one AND of two words with its count. Only their ratios matter.
PAIR_COST = 1.5  # to walk past two items of a basket
HIT_COST = 30  # to project and fold a pair that has a slot
LINE_COST = 8  # to turn a line into a bit
WORD_COST = 16  # to store a word
READ_COST = 6  # to read a stored word, at each depth of a level
SET_COST = 3_000  # to make a candidate and place it in a trie
LEVEL_COST = 15_000_000  # the statements of one level
LEVELS_AHEAD = 2.5  # what is left to do, in units of a level that is larger than the last


def intersect(work: Workspace, cubes: Cubes, lists: Lists, items: Dictionary, parts: Split) -> bool:
    """Solve the first problem if that is cheap. If not, add nothing to the cubes."""
    local, search, labels = work.local, cubes.search, items.labels
    # Each perfect extension doubles the sets above it, which only the other plans spare.
    perfect = parts.pairs.rows - parts.nodes.rows - parts.links.rows
    if not parts.slots or search.thresholds or perfect > parts.nodes.rows // 4:
        return False
    load = local.row("itemsets/fast/slot_load", slots=parts.slots, labels=labels)
    words = blocks(lists.table, lists.weights) * words_in_block(lists.table)

    def cost(sets: int, length: int, codes: int) -> float:
        return LEVEL_COST + SET_COST * sets + (sets + READ_COST * length * codes) * words

    budget = PAIR_COST * lists.cells * load["lines"] / lists.lines + HIT_COST * load["hits"]
    budget -= LINE_COST * lists.lines + WORD_COST * load["items"] * words
    if LEVELS_AHEAD * cost(load["triangles"], 3, load["items"]) > budget:
        return False

    found = local.table("itemsets/fast/short_sets", pairs=parts.pairs, labels=labels)
    bitmaps = None
    for length in itertools.takewhile(lambda n: n <= (cubes.room(0) or n), itertools.count(3)):
        level = local.table("itemsets/fast/level", sets=found, length=length - 1)
        unions = local.row("itemsets/join_size", level=level)["unions"]
        if found.rows + unions > search.max_results or unions * SET_COST > 4 * budget:
            return False
        candidates = local.table("itemsets/join", level=level, size=length - 1)
        if not candidates.rows:
            break
        used = local.table("itemsets/fast/used_codes", sets=candidates, labels=labels)
        price = cost(candidates.rows, length, used.rows)
        if price * (LEVELS_AHEAD if candidates.rows > level.rows else 1) > budget:
            return False
        budget -= price
        bitmaps = bitmaps or Bitmaps.of(
            work, lists.table, lists.weighted, labels.rows, work.ship(used)
        )
        counted = count_on_bitmaps(work, bitmaps, Trie.of(work, candidates, items))
        found = local.append(found, "itemsets/fast/frequent", sets=counted, least=search.min_count)
    cubes.was_split = True
    cubes.add("itemsets/fast/plain_cubes", sets=found)
    return True
