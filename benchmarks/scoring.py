"""Times recommending, rescoring and comparing rules, and writes the figures into the docs.

python benchmarks/scoring.py [--carts N] [--rules N] [--width N] [--page FILE]
"""

import argparse
import time
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
from pages import PAGE, measured, publish

import sqlmine

MINED = 100_000  # carts that the rules come from


def timed(ask):
    started = time.perf_counter()
    result = ask()
    return len(result), time.perf_counter() - started


def cart_jobs(con, carts, rules):
    """The commonest rules are taken, since they match the most carts."""
    con.register("generated", sqlmine.generate(carts))
    con.execute("CREATE TABLE carts AS FROM generated")
    columns = {"con": con, "basket": "basket", "item": "item"}
    sample = sqlmine.baskets("carts", where=f"basket < {MINED}", **columns)
    saved = sample.rules(top=rules, by="count", min_confidence=0.05, max_consequent=1)
    baskets = sqlmine.baskets("carts", **columns)
    size = f"{carts:,} carts, {len(saved):,} rules"
    yield "`recommend`, k = 5", size, *timed(lambda: sqlmine.recommend(saved, baskets, by="lift"))
    cart = [item for (item,) in con.sql("SELECT item FROM carts WHERE basket = 1").fetchall()]
    sqlmine.recommend(saved, cart)
    yield (
        "`recommend`, k = 5",
        f"1,000 calls for one cart, {len(saved):,} rules",
        *timed(
            lambda: pa.concat_tables(sqlmine.recommend(saved, cart).to_arrow() for _ in range(1000))
        ),
    )
    yield "`rescore`", size, *timed(lambda: baskets.rescore(saved))


def rule_jobs(con, width):
    """Dense baskets, in which nearly every set of the items is frequent."""
    basket, item = np.nonzero(np.random.default_rng(0).random((5_000, width)) < 0.8)
    con.register("dense", pa.table({"basket": basket, "item": item}))
    baskets = sqlmine.baskets("dense", con=con, basket="basket", item="item")
    options = {"min_count": 10, "min_confidence": 0.78, "max_consequent": 1}
    rules, seconds = timed(lambda: baskets.rules(**options))
    yield "`rules`", f"5,000 baskets of {width} items", rules, seconds
    for name, more in {
        "`rules`, non-redundant": {"non_redundant": True},
        "`rules`, with Fisher's test": {"measures": ["fisher_adjusted_p"]},
    }.items():
        yield name, f"{rules:,} rules", *timed(lambda more=more: baskets.rules(**options, **more))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--carts", type=int, default=1_000_000)
    parser.add_argument("--rules", type=int, default=10_000)
    parser.add_argument("--width", type=int, default=19, help="items in the dense baskets")
    parser.add_argument("--page", type=Path, default=PAGE)
    options = parser.parse_args()
    lines = ["| Job | Input | Rows | Seconds |", "|---|---|--:|--:|"]
    with duckdb.connect() as con:
        for jobs in (cart_jobs(con, options.carts, options.rules), rule_jobs(con, options.width)):
            for name, size, rows, seconds in jobs:
                lines.append(f"| {name} | {size} | {rows:,} | {seconds:.1f} |")
                print(lines[-1], flush=True)
    publish(options.page, "\n".join([*lines, "", measured()]), "scoring")


if __name__ == "__main__":
    main()
