"""Baskets before and after a change, and ways to read the rules that are counted in both."""

import oracle
import pyarrow as pa
from reference import rows

import sqlmine

COUNTS = ("count", "antecedent_count", "consequent_count")
BEFORE, AFTER = oracle.parse("ab*9 a b*2 cd*4 c -"), oracle.parse("ab*5 a*5 ae*4 e c*3")


def of(baskets):
    return sqlmine.baskets(baskets)


def by_rule(result):
    return {("".join(row["antecedent"]), "".join(row["consequent"])): row for row in rows(result)}


def counts(row, suffix=""):
    return tuple(row[name + suffix] for name in COUNTS)


def grouped(groups):
    lines = [
        {"shop": shop, "key": n, "item": item}
        for shop, baskets in groups.items()
        for n, basket in enumerate(baskets)
        for item in basket or [None]
    ]
    return sqlmine.baskets(pa.Table.from_pylist(lines), basket="key", item="item", group_by="shop")
