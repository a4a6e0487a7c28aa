"""Every kind of answer for the example shop, with ids and with long names that begin alike."""

from functools import cache
from pathlib import Path

import duckdb
import pyarrow as pa

import sqlmine

DATASETS = Path(__file__).parents[2] / "datasets"
HALVES = "date < '2025-07-01'", "date >= '2025-07-01'"
KIOSK = "CASE WHEN order_id % 400 = 0 THEN 'Kiosk' ELSE store END"  # too small to give a rule


def name(product):
    return f"FINEST PANTRY RANGE {product.upper()}"


@cache
def lines():
    numbered = "dense_rank() OVER (ORDER BY product) + 7000 AS sku"
    query = f"SELECT * REPLACE ({KIOSK} AS store), {numbered} FROM read_csv($path)"
    return duckdb.connect().sql(query, params={"path": str(DATASETS / "shop.csv")}).to_arrow_table()


@cache
def ids():
    """By name."""
    return {name(row["product"]): row["sku"] for row in lines().to_pylist()}


def shop(**options):
    labels = {sku: label for label, sku in ids().items()}
    return sqlmine.baskets(
        lines(), **{"basket": "order_id", "item": "sku", "labels": labels, **options}
    )


@cache
def answers():
    before, after = (shop(where=half) for half in HALVES)
    categories = {sku: f"aisle {sku % 5}" for sku in ids().values()}
    taxonomy = pa.table({"sku": list(categories), "aisle": list(categories.values())})
    return {
        "Rules": shop().rules(min_support=0.01),
        "By store": shop(group_by="store").rules(min_support=0.03, min_count=12),
        "What changed": before.contrast(after, min_support=0.02),
        "Support": before.contrast(after, min_support=0.02, on="support", top=8),
        "Itemsets": shop().itemsets(min_support=0.02),
        "Cross-sell": shop(value="qty * price").rules(
            min_support=0.02, taxonomy=taxonomy, across="aisle", by="opportunity"
        ),
        "Substitutes": shop().substitutes(min_item_count=200, max_p=1),
        "Next": shop(basket="customer", time="date").next_purchase(
            within=30, min_count=40, min_confidence=0.2, max_length=2
        ),
        "Items": before.contrast(after, of="items", min_support=0.02),
    }


def rows(answer):
    return answers()[answer].to_arrow().to_pylist()
