"""Measures the default recommender on public data, and writes the figures into the docs.

python benchmarks/hits.py [TABLE ...] [--page FILE]
"""

import argparse
from pathlib import Path

import duckdb
import tables
from pages import PAGE, measured, publish, table

import sqlmine

TUNED_ON = ("online_retail", "groceries", "fruithut", "BMS-WebView-1", "T10I4D100K")
HELD_OUT = ("retail", "online_retail_customers")
HEADING = ["Table", "Carts", "Rules", "95% interval", "Best sellers", "Cosine neighbours"]


def hit_rates(con, name):
    tables.build(con, name)
    baskets = sqlmine.baskets(name, con=con, basket="basket", item="item")
    ours, *baselines = baskets.evaluate(k=5).to_arrow().to_pylist()
    return [
        name + " (held out)" * (name not in TUNED_ON),
        f"{ours['carts']:,}",
        f"{ours['hit_rate']:.1%}",
        f"{ours['hit_rate_low']:.1%} to {ours['hit_rate_high']:.1%}",
        *(f"{row['hit_rate']:.1%}" for row in baselines),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TUNED_ON + HELD_OUT)
    parser.add_argument("--page", type=Path, default=PAGE)
    options = parser.parse_args()
    with duckdb.connect() as con:
        text = table(HEADING, [hit_rates(con, name) for name in options.tables])
    print(text)
    publish(options.page, f"{text}\n\n{measured()}", "hits")


if __name__ == "__main__":
    main()
