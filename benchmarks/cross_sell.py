"""Times cross-sell, substitutes and intervals, and writes the figures into the docs.

python benchmarks/cross_sell.py [--baskets N] [--page FILE]

Each answer is compared with plain rules, at the threshold that gives about as many.
Substitutes are also timed on the files of Online Retail.
"""

import argparse
from pathlib import Path

import duckdb
import pyarrow as pa
from pages import PAGE, measured, publish, table
from questions import timed
from tables import ANALYST

import sqlmine

ITEMS, CATEGORIES = 1_000, 20
SUPPORT = 0.001
LINES = """
CREATE TABLE lines AS
SELECT
    basket,
    item,
    DATE '2025-01-01' + CAST(basket * 365 // {baskets} AS INTEGER) AS sold,
    CAST(1 + hash(item) % 900 / 100 AS DECIMAL(9, 2)) AS price
FROM generated
"""
PRODUCTS = pa.table({"item": range(ITEMS), "category": [n % CATEGORIES for n in range(ITEMS)]})
ACROSS = {"min_support": SUPPORT, "taxonomy": PRODUCTS, "across": "category"}
PAIRS = ACROSS | {"max_length": 2, "min_confidence": 0}
INTERVALS = ["confidence_low", "confidence_high", "lift_low", "lift_high"]
# By name: the options of the source, the call and its options.
QUESTIONS = {
    "rules `across=`": ({}, "rules", ACROSS),
    "one row per pair": ({}, "rules", PAIRS | {"one_per_itemset": True}),
    "three add-ons per item": ({}, "rules", PAIRS | {"per": "antecedent", "top": 3}),
    "pairs by opportunity": ({"value": "price"}, "rules", PAIRS | {"by": "opportunity"}),
    "rules with intervals": ({}, "rules", {"min_support": SUPPORT, "measures": INTERVALS}),
    "itemsets by lift": ({}, "itemsets", {"min_support": SUPPORT, "by": "lift"}),
    "substitutes": ({}, "substitutes", {"min_item_support": SUPPORT}),
    "substitutes by month": ({"time": "sold"}, "substitutes", {"min_item_support": SUPPORT}),
    "every pair that falls short": ({}, "substitutes", {"min_item_support": SUPPORT, "max_p": 1}),
}


def beside_plain_rules(con):
    def data(**options):
        return sqlmine.baskets("lines", con=con, basket="basket", item="item", **options)

    counts = data().rules(min_support=SUPPORT, by="count").to_arrow()["count"]
    for name, (source, method, options) in QUESTIONS.items():
        found, seconds = timed(getattr(data(**source), method), **options)
        last = counts[min(len(found), len(counts)) - 1].as_py()
        plain, usual = timed(data().rules, min_count=last)
        times = f"{seconds:.2f}", f"{len(plain):,}", f"{usual:.2f}", f"{seconds / usual:.2f}"
        yield [name, f"{len(found):,}", *times]


def on_retail():
    files = ANALYST / "online_retail_by_day" / "*.csv"
    source = {"basket": "InvoiceNo", "item": "StockCode", "where": "Quantity > 0"}
    for name, time in (("substitutes", None), ("substitutes by month", "InvoiceDate")):
        data = sqlmine.baskets(files, time=time, **source)
        found, seconds = timed(data.substitutes, min_item_count=200, max_p=1)
        yield [f"{name}, with `max_p=1`", f"{len(found):,}", f"{seconds:.2f}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baskets", type=int, default=1_000_000)
    parser.add_argument("--page", type=Path, default=PAGE)
    options = parser.parse_args()
    with duckdb.connect() as con:
        con.register("generated", sqlmine.generate(options.baskets, items=ITEMS))
        con.execute(LINES.format(baskets=options.baskets))
        ((lines,),) = con.execute("SELECT count(*) FROM lines").fetchall()
        heading = ["Question", "Rows", "Seconds", "Plain rules", "Seconds", "Ratio of times"]
        parts = [
            table(heading, beside_plain_rules(con)),
            f"The table has {lines:,} lines in {options.baskets:,} generated baskets.",
        ]
    parts.append(table(["Online Retail", "Rows", "Seconds"], on_retail()))
    print(text := "\n\n".join([*parts, measured()]))
    publish(options.page, text, "cross-sell")


if __name__ == "__main__":
    main()
