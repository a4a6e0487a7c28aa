"""Repeats the founding papers' experiments, and writes the figures into the docs.

python benchmarks/papers.py            a selection that takes a few minutes
python benchmarks/papers.py --full     every size and support of Cristofor et al.
python benchmarks/papers.py --scale 0.01 --docs /some/copy     a quick trial
"""

import argparse
import gc
import sys
import time
from functools import partial
from itertools import groupby
from pathlib import Path

import duckdb
import efficient_apriori
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from mlxtend.frequent_patterns import apriori
from pages import DOCS, PAGE, measured, publish, table

import sqlmine

ALGORITHMS = ["apriori", "closure", "max-closure", "alt-max-closure", "auto"]
SUPPORTS = [0.2, 0.15, 0.1, 0.05, 0.03, 0.02, 0.01]

# (mean length, baskets, supports)
SELECTION = [
    (10, 50_000, [0.05, 0.02]),
    (10, 100_000, SUPPORTS),
    (10, 1_000_000, [0.05, 0.02]),
    (25, 100_000, [0.25, 0.2, 0.15]),
    (50, 100_000, [0.7]),
]
FULL = [
    *((10, baskets, SUPPORTS) for baskets in (50_000, 100_000, 1_000_000)),
    (25, 100_000, [0.25, 0.2, 0.15, 0.1, 0.05]),
    (50, 100_000, [0.7, 0.6, 0.5]),
]


def quest(con, length, baskets):
    """The table `quest`, over 100 items. An item drawn twice counts once, so more are drawn."""
    drawn = length
    while len(sqlmine.generate(2_000, items=100, mean_length=drawn).read_all()) < length * 2_000:
        drawn *= 1.01
    con.register("lines", sqlmine.generate(baskets, items=100, mean_length=drawn))
    con.execute("CREATE OR REPLACE TABLE quest AS FROM lines")
    return partial(sqlmine.baskets, "quest", con=con, basket="basket", item="item")


def by_support(comparison):
    """Each support with its rows by algorithm."""
    rows = comparison.to_arrow().to_pylist()
    for support, group in groupby(rows, lambda row: row["min_support"]):
        yield support, {row["algorithm"]: row for row in group}


def cell(row):
    if row["status"] != "ok":
        return f"stopped at {row['seconds'] + row['load_seconds']:.0f}"
    return f"{row['seconds']:.2f} ({row['passes']})"


def cristofor(con, grid, scale, limit):
    """(mean length, baskets, support, rows by algorithm) for each point of the grid."""
    for length, baskets, supports in grid:
        source = quest(con, length, int(baskets * scale))(timeout=limit)
        comparison = source.compare(min_support=supports, algorithms=ALGORITHMS)
        print(f"mean length {length}:", comparison.to_pandas().to_string(), file=sys.stderr)
        for support, rows in by_support(comparison):
            yield length, comparison.run.baskets, support, rows


def cristofor_table(points):
    """Each set of baskets at its lowest support."""
    lowest = {(length, baskets): (support, rows) for length, baskets, support, rows in points}
    return table(
        ["Mean length", "Baskets", "Support", *ALGORITHMS],
        [
            [length, f"{baskets:,}", f"{support:.0%}", *(cell(rows[name]) for name in ALGORITHMS)]
            for (length, baskets), (support, rows) in lowest.items()
        ],
    )


def best(work, runs=3):
    """What the work returns, and its shortest time."""
    times = []
    while len(times) < runs and sum(times) < 10:
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return result, min(times)


def with_mlxtend(con, baskets, support):
    columns = con.table("quest").fetchnumpy()
    onehot = np.zeros((baskets, 100), bool)
    onehot[columns["basket"], columns["item"]] = True
    # On this job low_memory is also much the faster of its two modes.
    return len(apriori(pd.DataFrame(onehot), support, use_colnames=True, low_memory=True))


def with_efficient_apriori(con, support):
    lists = con.sql("SELECT list(item) AS items FROM quest GROUP BY basket").to_arrow_table()
    levels, _ = efficient_apriori.itemsets_from_transactions(lists["items"].to_pylist(), support)
    return sum(map(len, levels.values()))


def beside_peers(con, baskets):
    """From the same table to labelled itemsets: the best of three runs, or of ten seconds."""
    source = quest(con, 10, baskets)()
    result, ours = best(partial(source.itemsets, min_support=0.01, algorithm="apriori"))
    support = (result.run.min_count - 0.5) / baskets
    peers = {
        "mlxtend": partial(with_mlxtend, con, baskets, support),
        "efficient-apriori": partial(with_efficient_apriori, con, support),
    }
    yield (
        f"From a table of {baskets:,} baskets of mean length 10, at 1%, "
        f"Apriori takes {ours:.2f} s at best."
    )
    gc.disable()  # the collector would only slow the peers down
    for name, peer in peers.items():
        itemsets, theirs = best(peer)
        if itemsets != len(result):
            raise SystemExit(f"{name} found {itemsets} itemsets, and we found {len(result)}")
        yield f"{name}'s takes {theirs:.2f} s."
    gc.enable()


def plot(points, baskets, path):
    """Time and passes against support, for the short baskets. A stopped run has no point."""
    points = [(support, rows) for *data, support, rows in points if data == [10, baskets]]
    supports = [100 * support for support, _ in points]
    figure, panels = plt.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
    for panel, measure, names in zip(
        panels, ["seconds", "passes"], [ALGORITHMS, ALGORITHMS[:-1]], strict=True
    ):
        for name, marker in zip(names, "os^vx", strict=False):
            rows = [rows[name] for _, rows in points]
            values = [row[measure] if row["status"] == "ok" else np.nan for row in rows]
            panel.plot(supports, values, marker=marker, fillstyle="none", label=name)
        panel.set(xscale="log", xlabel="minimum support, %", ylabel=measure)
        panel.set_xticks(supports, [f"{support:g}" for support in supports])
        panel.minorticks_off()
    panels[0].set_yscale("log")
    panels[0].yaxis.set_major_formatter("{x:g}")
    figure.legend(handles=panels[0].lines, loc="outside lower center", ncols=5, frameon=False)
    panels[1].yaxis.get_major_locator().set_params(integer=True)
    figure.suptitle(f"{baskets:,} baskets of mean length 10, over 100 items")
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--full", action="store_true")
    parser.add_argument("--limit", type=float, help="seconds for one run (20, or 300 with --full)")
    parser.add_argument("--scale", type=float, default=1, help="of the generated baskets")
    parser.add_argument("--docs", type=Path, default=DOCS)
    options = parser.parse_args()
    limit = options.limit or (300 if options.full else 20)
    middle = int(100_000 * options.scale)

    con = duckdb.connect()
    quest(con, 10, 1_000)().compare(min_support=0.05)  # warms up imports and templates
    points = list(cristofor(con, FULL if options.full else SELECTION, options.scale, limit))
    plot(points, middle, options.docs / "images" / "algorithms.png")
    parts = [
        "![Seconds and passes against support](images/algorithms.png)",
        cristofor_table(points),
        f"{' '.join(beside_peers(con, middle))}\n{measured()}",
    ]
    publish(options.docs / PAGE.name, "\n\n".join(parts), "papers")


if __name__ == "__main__":
    main()
