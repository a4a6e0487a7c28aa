"""The baskets behind the saved files. They are read from the repository's root."""

import csv
from functools import partial
from pathlib import Path

import sqlmine

SHOP = "datasets/shop.csv"


def labelled():
    """Products by number, with names. Two of them share one."""
    with Path(SHOP).open() as file:
        lines = list(csv.DictReader(file))
    ids = {name: n for n, name in enumerate(sorted({line["product"] for line in lines}), 1)}
    orders = {}
    for line in lines:
        orders.setdefault(line["order_id"], []).append(ids[line["product"]])
    names = {n: "pasta" if name in ("spaghetti", "parmesan") else name for name, n in ids.items()}
    return sqlmine.baskets(list(orders.values()), labels=names)


SOURCES = {
    "plain": partial(sqlmine.baskets, SHOP, basket="order_id", item="product"),
    "groups": partial(sqlmine.baskets, SHOP, basket="order_id", item="product", group_by="store"),
    "labels": labelled,
    "ranges": partial(
        sqlmine.baskets, SHOP, layout="attributes", ignore_columns=["order_id", "date", "customer"]
    ),
}
THRESHOLDS = {
    "plain": {"min_support": 0.05},
    "groups": {"min_support": 0.07},
    "labels": {"min_support": 0.05},
    "ranges": {"min_support": 0.03},
}
