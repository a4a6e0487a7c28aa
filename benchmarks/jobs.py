"""The tables and the jobs of the benchmark."""

import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

import sqlmine

SHARED = Path(os.environ.get("SQLMINE_SHARED", Path(__file__).parents[2] / "shared"))


@dataclass(frozen=True)
class Job:
    table: str
    min_count: int
    kind: str = "frequent"  # or closed, maximal, generators, pairs, rules
    min_confidence: float = 0.8  # for rules, which have one item on the right, as pyfim's do

    @property
    def name(self):
        return f"{self.table} {self.min_count} {self.kind}"


WAREHOUSE = [
    Job("quest_1m", 10_000),
    Job("quest_1m", 2_500, "rules"),
    Job("quest_1m", 1_000),
    Job("quest_1m_untidy", 2_500, "closed"),
    Job("quest_100_items", 10_000),
    Job("quest_t25", 4_000, "maximal"),
    Job("zipf_untidy", 500, "pairs"),
    Job("zipf_untidy", 2_000),
    Job("covtype", 10_000),
    Job("covtype", 1_000, "closed"),
    Job("quest_10m", 100_000),
    Job("quest_10m", 25_000),
    Job("quest_10m", 10_000),
]
BESIDE_MLXTEND = [Job("T10I4D100K", 100), Job("T10I4D100K", 100, "rules")]


def quest(baskets, **shape):
    return sqlmine.generate(baskets, seed=1, **shape)


def zipf(baskets=1_000_000, catalogue=50_000):
    """Text SKUs with Zipf's law for popularity, and 20 wholesale orders of 2,000 lines."""
    random = np.random.default_rng(1)
    lengths = random.geometric(1 / 10, baskets)
    lengths[random.choice(baskets, 20)] = 2_000
    shares = 1 / (np.arange(catalogue) + 10)
    skus = pa.array([f"SKU-{number:06}" for number in random.permutation(catalogue)])
    items = skus.take(random.choice(catalogue, lengths.sum(), p=shares / shares.sum()))
    return pa.table({"basket": np.repeat(np.arange(baskets), lengths), "item": items})


def public(name):
    lines = (SHARED / "data" / "benchmarks" / f"{name}.dat").read_text().splitlines()
    baskets = [line.split() for line in lines]
    return pa.table(
        {
            "basket": np.repeat(np.arange(len(baskets)), [len(basket) for basket in baskets]),
            "item": np.array([int(item) for basket in baskets for item in basket], np.int32),
        }
    )


GENERATED = {
    "quest_1m": partial(quest, 1_000_000),
    "quest_10m": partial(quest, 10_000_000),
    "quest_100_items": partial(quest, 1_000_000, items=100),
    "quest_t25": partial(quest, 400_000, mean_length=25),
    "zipf": zipf,
}

# One line in 50 twice, and all of them shuffled.
UNTIDY = """
SELECT basket, item
FROM (SELECT *, unnest(range(1 + (hash(basket, item) % 50 = 0)::INTEGER)) AS copy FROM lines)
ORDER BY hash(item, basket, copy)
"""


def build(con, table):
    """Make a table `(basket, item)`, unless it is there."""
    if (table,) in con.sql("SHOW TABLES").fetchall():
        return
    name = table.removesuffix("_untidy")
    con.register("lines", GENERATED[name]() if name in GENERATED else public(name))
    con.execute(f'CREATE TABLE "{table}" AS {"FROM lines" if name == table else UNTIDY}')
    con.unregister("lines")
