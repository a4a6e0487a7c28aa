"""Looks for cliffs: mines tables of random shapes beside pyfim.

A shape is a catalogue, a law of popularity, a basket length with its tail, and perhaps families of
items that sell together. Its threshold is lowered until pyfim's result reaches a random size.
"""

import multiprocessing
from dataclasses import replace
from math import ceil

import duckdb
import numpy as np
import pyarrow as pa
from jobs import Job
from peers import pyfim

KINDS = ("frequent", "closed", "maximal", "generators", "rules")
MOST_LINES = 2_000_000
SEARCH_SECONDS = 3  # for pyfim at one threshold


def draw(seed):
    """A table with a few words on its shape, a kind, and a size of result."""
    random = np.random.default_rng(seed)

    def between(low, high):
        return round(np.exp(random.uniform(np.log(low), np.log(high))))

    items = between(30, 30_000)
    length = between(2, min(80, items // 2))
    baskets = between(200, MOST_LINES // length)
    tail, skew = random.choice([0.2, 0.7, 1.3]), random.choice([0, 0.6, 1.1])
    family = random.choice([1, 1, 3, 8])
    lengths = random.lognormal(np.log(length) - tail**2 / 2, tail, baskets).clip(
        1, min(items, 2000)
    )
    picks = np.ceil(lengths / (1 + 0.6 * (family - 1))).astype(int)
    shares = (np.arange(ceil(items / family)) + 3.0) ** -skew
    firsts = family * random.choice(len(shares), picks.sum(), p=shares / shares.sum())
    basket = np.repeat(np.arange(baskets), picks * family)
    item = (firsts[:, None] + np.arange(family)).ravel()
    kept = (item % family == 0) | (random.random(len(item)) < 0.6)
    lines = pa.table({"basket": basket[kept], "item": item[kept].astype(np.int32)})
    shape = (
        f"{baskets:,} baskets of {length} from {items:,} items, "
        f"tail {tail}, skew {skew}, families of {family}"
    )
    return lines, shape, str(random.choice(KINDS)), between(100, 1_000_000)


def lower(database, job, size, pipe):
    """Send each threshold that pyfim has answered, until its result has this size."""
    with duckdb.connect(database, read_only=True) as con:
        while job.min_count >= 2:
            rows = sum(1 for _ in pyfim("fpgrowth", con, job)())
            if rows > 3 * max(size, 500_000):
                break
            pipe.send(job)
            if rows >= size:
                break
            job = replace(job, min_count=int(job.min_count * (0.5 if rows < size / 30 else 0.8)))


def job_of(database, seed):
    """Build a random table, and give its shape and its job."""
    lines, shape, kind, size = draw(seed)
    with duckdb.connect(database) as con:
        table = f"shape_{seed}"
        con.register("lines", lines).execute(f"CREATE OR REPLACE TABLE {table} AS FROM lines")
        ((commonest,),) = con.sql(
            f"SELECT max(n) FROM (SELECT count(DISTINCT basket) AS n FROM {table} GROUP BY item)"
        ).fetchall()
    job = Job(table, max(2, commonest), kind)
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=lower, args=(database, job, size, theirs))
    process.start()
    theirs.close()
    try:
        while ours.poll(SEARCH_SECONDS):
            job = ours.recv()
    except EOFError:
        pass
    finally:
        process.kill()
        process.join()
    return shape, job
