"""Synthetic baskets in the manner of IBM's Quest generator (Agrawal and Srikant, 1994).

A pool of overlapping patterns is drawn once. Baskets are cut from a stream of those patterns,
each of which loses some of its items on the way.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sqlmine.engines.inputs import GENERATED
from sqlmine.errors import UsageError
from sqlmine.keywords import public

Integers = NDArray[np.int64]

SCHEMA = pa.schema([("basket", pa.int64()), ("item", pa.int32())])
BASKETS_PER_BATCH = 50_000
MEAN_OVERLAP = 0.5


@dataclass(frozen=True)
class Patterns:
    items: Integers  # all patterns, end to end
    sizes: Integers
    shares: NDArray[np.float64]
    corruption: NDArray[np.float64]  # the chance of losing one more item


@public()
def generate(
    baskets: int = 100_000,
    *,
    items: int = 1_000,
    mean_length: float = 10,
    pattern_length: float = 4,
    patterns: int = 2_000,
    seed: int = 0,
) -> pa.RecordBatchReader:
    """Synthetic baskets, as a stream of `(basket, item)` rows, sorted and without repeats.

    Args:
        baskets: How many baskets to make.
        items: How many different items there are.
        mean_length: The mean number of items in a basket.
        pattern_length: The mean number of items in a pattern: a set that is bought together.
        patterns: How many patterns there are.
        seed: The same seed gives the same rows.
    """
    for name, value in dict(locals()).items():
        if not value >= (least := 0 if name == "seed" else 1):
            raise UsageError(f"{name} must be at least {least}, not {value}.")

    def batches() -> Iterator[pa.RecordBatch]:
        random = np.random.default_rng(seed)
        pool = _draw_patterns(random, patterns, pattern_length, items)
        for first in range(0, baskets, BASKETS_PER_BATCH):
            lengths = 1 + random.poisson(mean_length - 1, min(BASKETS_PER_BATCH, baskets - first))
            basket, item = _fill_baskets(random, pool, lengths)
            lines = np.sort(basket * items + item)
            lines = lines[np.diff(lines, prepend=-1) > 0]
            yield pa.record_batch([first + lines // items, lines % items], schema=SCHEMA)

    stream = pa.RecordBatchReader.from_batches(SCHEMA, batches())
    GENERATED.add(stream)
    return stream


def _draw_patterns(random: np.random.Generator, count: int, length: float, items: int) -> Patterns:
    popularity = np.cumsum(random.exponential(size=items))
    drawn = [np.empty(0, np.int64)]
    for size in 1 + random.poisson(length - 1, count):
        shared = random.permutation(drawn[-1])[
            : round(size * min(1, random.exponential(MEAN_OVERLAP)))
        ]
        fresh = np.searchsorted(popularity, random.uniform(0, popularity[-1], size - len(shared)))
        drawn.append(np.union1d(shared, fresh))
    weights = random.exponential(size=count)
    return Patterns(
        items=np.concatenate(drawn),
        sizes=np.array([len(pattern) for pattern in drawn[1:]]),
        shares=weights / weights.sum(),
        corruption=random.normal(0.5, 0.1, count).clip(0, 0.99),
    )


def _fill_baskets(
    random: np.random.Generator, pool: Patterns, lengths: Integers
) -> tuple[Integers, Integers]:
    """The basket and item of each line, for baskets of about these lengths."""
    # Each pick keeps an item, so this many picks are always enough.
    picks = random.choice(len(pool.sizes), lengths.sum() + len(lengths), p=pool.shares)
    lost = random.geometric(1 - pool.corruption[picks]) - 1
    kept = np.maximum(1, pool.sizes[picks] - lost)

    # A pick goes to the basket in which its middle falls, but no basket goes without one.
    ends = np.searchsorted(np.cumsum(kept) - kept / 2, np.cumsum(lengths))
    steps = np.arange(1, len(lengths) + 1)
    ends = steps + np.maximum.accumulate(np.maximum(0, ends - steps))
    basket_of_pick = np.repeat(steps - 1, np.diff(ends, prepend=0))

    picks, sizes = picks[: ends[-1]], pool.sizes[picks[: ends[-1]]]
    pick = np.repeat(np.arange(len(picks)), sizes)
    position = np.arange(len(pick)) - (np.cumsum(sizes) - sizes)[pick]
    item = pool.items[(np.cumsum(pool.sizes) - pool.sizes)[picks][pick] + position]
    shuffled = item[np.argsort(pick + random.random(len(pick)), kind="stable")]
    survives = position < kept[pick]
    return basket_of_pick[pick[survives]], shuffled[survives]
