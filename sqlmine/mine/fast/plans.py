"""Chooses, by the cost model, how to count a level's pairs and how to solve each problem."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from math import ceil, log2, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sqlmine.engines.workspace import Workspace
from sqlmine.mine import bitmaps
from sqlmine.mine.encoding import WORD_BITS
from sqlmine.mine.fast import costs
from sqlmine.mine.fast.costs import BIT, BLOCK, ONE_BLOCK, PAIR, STATEMENT, Cost, Problems
from sqlmine.mine.packing import Shape
from sqlmine.tuning import Tuning

PLANS = ("head fold", "fold", "lists", *ONE_BLOCK, "bitmaps in blocks", "shared bitmaps")


class Counting(NamedTuple):
    stripes: list[range]  # of nodes, each counted in an array of its own
    group_slots: int = 0  # the size of a stripe's array, or 0 to count in a hash table
    buckets: int | None = None


@dataclass(frozen=True)
class Batch:
    plan: str
    problems: NDArray[np.int32]
    number: int
    of: int  # how many batches have this plan
    rows: int  # the most baskets in one problem
    width: int  # the most slots in one


def cut(shape: Shape, items: int, tuning: Tuning) -> int | None:
    """The length from which baskets are quicker to pair up as bitmaps, if any are."""
    if tuning.long_basket:
        return tuning.long_basket if shape.longest >= tuning.long_basket else None
    per_basket = items**2 / 2 * (tuning.word_cost + 2 * BLOCK / tuning.block_words) / WORD_BITS
    length = ceil((BIT + sqrt(BIT**2 + 2 * PAIR * per_basket)) / PAIR)
    _, long = shape.split(length)
    per_pair = tuning.word_cost * _words(long, tuning) + 2 * BLOCK
    as_bitmaps = BIT * long.lines + items**2 / 2 * per_pair
    return length if as_bitmaps + 2 * STATEMENT < PAIR * long.cells / 2 else None


def counting(
    shape: Shape, cut: int | None, nodes: int, width: int, min_count: int, tuning: Tuning
) -> Counting:
    """Whether to count pairs in a hash table, in arrays, or first in buckets."""
    short, long = shape.split(cut)
    pairs = short.cells / 2 + bitmaps.blocks(long.rows, long.weights, tuning) * nodes**2 / 2
    partners = np.arange(nodes, 0, -1) if nodes == width else np.full(nodes, width)

    def in_arrays(cells: NDArray[np.int64], buckets: int | None) -> tuple[float, Counting]:
        room = max(tuning.array_cells - 3 * int(cells[0]) - 2 * nodes, tuning.array_cells // 2)
        starts = np.unique((cells.cumsum() - cells) // room, return_index=True)[1].tolist()
        stripes = [range(start, stop) for start, stop in pairwise([*starts, nodes])]
        once = PAIR * pairs + len(stripes) * (costs.LINE * shape.lines + STATEMENT)
        cost = costs.CELL * cells.sum() + once * (2 if buckets else 1)
        largest = int(np.add.reduceat(cells, starts).max())
        return cost, Counting(stripes, 2 * (largest + 2 * (buckets or nodes + 1)), buckets)

    hashed = 2 * PAIR * pairs + costs.GROUP * min(pairs, partners.sum()) / 3 + STATEMENT
    ways = [(hashed, Counting([range(nodes)])), in_arrays(partners, None)]
    # So many buckets that chance alone makes few of them frequent.
    needed = 6 * pairs * shape.baskets / max(1, shape.rows) / min_count / nodes
    buckets = 2 ** ceil(log2(max(256, needed)))
    if tuning.pair_count:
        in_buckets = tuning.pair_count == "buckets" and nodes == width > 4
        return (in_arrays(np.full(nodes, 4), 4) if in_buckets else ways[1])[1]
    if nodes == width > 4 * buckets and min_count > 3:
        ways.append(in_arrays(np.full(nodes, buckets), buckets))
    return min(ways, key=lambda way: way[0])[1]


def batches(
    work: Workspace,
    problems: Problems,
    shape: Shape,
    cut: int | None,
    head: int | None,
    may_fold: bool,
) -> Iterator[Batch]:
    """Each problem takes the cheapest of a few plans: those that are worth their batches."""
    tuning, offers = work.tuning, _offers(work, problems, shape, cut, head)
    totals = {
        plan: offers[plan].total
        for plan in PLANS
        if plan in offers and (may_fold or "fold" not in plan)
    }
    if tuning.plan in totals:
        totals[tuning.plan] = np.where(totals[tuning.plan] < costs.NEVER, -1e12, costs.NEVER)
    slowness = 1 if work.engine.can.run_cheap_statements else 100
    fixed = tuning.batch_overhead * slowness + costs.rereading(shape)
    used = min(
        (some for number in range(1, 5) for some in combinations(totals, number)),
        key=lambda some: fixed * len(some) + np.minimum.reduce([totals[p] for p in some]).sum(),
    )
    choices = np.argmin([totals[plan] for plan in used], axis=0)
    for choice, plan in enumerate(used):
        (chosen,) = np.nonzero(choices == choice)
        # The other plans can spill, so their batches may be larger.
        size = tuning.batch_cost if "bitmaps" in plan else max(tuning.batch_cost, 20 * fixed)
        parts = min(ceil(offers[plan].first[chosen].sum() / size), len(chosen))
        for part in range(parts):
            own = chosen[part::parts]
            rows, width = min(problems.baskets[own].max(), shape.rows), problems.slots[own].max()
            yield Batch(plan, problems.id[own], part, parts, int(rows), int(width))


def _offers(
    work: Workspace, problems: Problems, shape: Shape, cut: int | None, head: int | None
) -> dict[str, Cost]:
    """The cost of each plan that is open to some of the problems."""
    tuning, may_fold = work.tuning, work.engine.can.run_cheap_statements
    of, (short, long) = costs.Costs(problems, shape, tuning), shape.split(cut)
    in_blocks = of.bitmaps(shape, np.maximum(of.words, tuning.block_words), blocks=True)
    offers = {"lists": of.lists(), "bitmaps in blocks": in_blocks}
    for plan, words in ONE_BLOCK.items():
        fits = np.minimum(problems.baskets, shape.rows) <= words * WORD_BITS
        offers[plan] = of.bitmaps(shape, words, blocks=shape.heaviest > 1).only(fits)
    if cut:
        own = np.maximum(
            of.words * short.lines / shape.lines, bitmaps.words_in_block(long.rows, tuning)
        )
        offers["shared bitmaps"] = of.bitmaps(short, own, _words(long, tuning), blocks=True)
    if may_fold:
        offers["fold"] = of.fold(from_heads=False).only(problems.slots <= WORD_BITS)
    if may_fold and head is not None:
        offers["head fold"] = of.fold(from_heads=True).only(problems.rarest_partner >= head)
    return offers


def _words(shape: Shape, tuning: Tuning) -> int:
    """Of a bitmap over all these rows."""
    return bitmaps.blocks(shape.rows, shape.weights, tuning) * bitmaps.words_in_block(
        shape.rows, tuning
    )
