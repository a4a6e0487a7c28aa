"""The `(basket, item)` tables of the benchmarks.

A name is that of a source, with two optional endings:

_x20     twenty copies of each basket under new keys, each line kept with a chance of 85%,
         so that the table has the shape of real data and few long baskets are equal
_untidy  shuffled, and with one line in 50 twice
"""

import os
import re
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa

import sqlmine

SHARED = Path(os.environ.get("SQLMINE_SHARED", Path(__file__).parents[2] / "shared"))
ANALYST = SHARED / "data" / "analyst"

GROWN = """
SELECT copy * (SELECT count(DISTINCT basket) FROM ({lines})) + number AS basket, item
FROM (
    SELECT dense_rank() OVER (ORDER BY basket) - 1 AS number, item, row_number() OVER () AS line
    FROM ({lines})
), range({copies}) AS copies (copy)
WHERE md5_number_lower(concat(copy, ' ', line)) % 100 < 85
ORDER BY copy, number, line
"""
UNTIDY = """
SELECT basket, item
FROM (SELECT *, unnest(range(1 + (hash(basket, item) % 50 = 0)::INTEGER)) AS copy FROM ({lines}))
ORDER BY hash(item, basket, copy)
"""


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


def dense(baskets=9_000, items=500, density=0.25):
    """Each item is in each basket by chance alone."""
    basket, item = np.nonzero(np.random.default_rng(1).random((baskets, items)) < density)
    return pa.table({"basket": basket, "item": item.astype(np.int32)})


def online_retail(key):
    files = str(ANALYST / "online_retail_by_day" / "*.csv")
    lines = duckdb.connect().read_csv(files, all_varchar=True)
    sold = lines.filter(f"Quantity::INTEGER > 0 AND {key} IS NOT NULL")
    return sold.select(f"{key} AS basket, StockCode AS item").to_arrow_table()


def basket_per_line(path, separator=None):
    """Whole numbers between spaces, or else text between separators."""
    lines = (line for line in path.read_text().splitlines() if not line.startswith("@"))
    baskets = [line.split(separator) for line in lines]
    items = pa.array([item.strip() for basket in baskets for item in basket])
    return pa.table(
        {
            "basket": np.repeat(np.arange(len(baskets)), [len(basket) for basket in baskets]),
            "item": items if separator else items.cast(pa.int32()),
        }
    )


GENERATED = {
    "quest_1m": partial(quest, 1_000_000),
    "quest_10m": partial(quest, 10_000_000),
    "quest_120_items": partial(quest, 700_000, items=120),
    "quest_t25": partial(quest, 400_000, mean_length=25),
    "zipf": zipf,
    "dense": dense,
}
REAL = {
    "online_retail": partial(online_retail, "InvoiceNo"),
    "online_retail_customers": partial(online_retail, "CustomerID"),
    "fruithut": partial(basket_per_line, ANALYST / "fruithut_original.txt"),
    "groceries": partial(basket_per_line, ANALYST / "groceries.csv", ","),
}


def parts(table):
    """The source, the number of copies or None, and whether the table is untidy."""
    return re.fullmatch(r"(.+?)(?:_x(\d+))?(_untidy)?", table).groups()


def is_generated(table):
    return parts(table)[0] in GENERATED


def build(con, table):
    """Make a table, unless it is there. A source that is not listed above is a public FIMI file."""
    if (table,) in con.sql("SHOW TABLES").fetchall():
        return
    source, copies, untidy = parts(table)
    public = partial(basket_per_line, SHARED / "data" / "benchmarks" / f"{source}.dat")
    con.register("lines", (GENERATED | REAL).get(source, public)())
    select = GROWN.format(lines="FROM lines", copies=copies) if copies else "FROM lines"
    con.execute(f'CREATE TABLE "{table}" AS {UNTIDY.format(lines=select) if untidy else select}')
    con.unregister("lines")
