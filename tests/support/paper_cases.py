"""Shared by the tests of the papers' algorithms."""

import json

import oracle
import pyarrow as pa
from hypothesis import settings

import sqlmine

FIVE = oracle.parse("acd bce abce be abce")
KINDS = {
    "apriori": oracle.KINDS,
    "apriori-close": oracle.KINDS,
    "closure": oracle.KINDS,
    "max-closure": ["closed", "maximal"],
    "alt-max-closure": ["maximal"],
}

# For properties whose every example runs many calls.
few = settings(max_examples=max(1, settings().max_examples // 3))


def examples(shared):
    return json.loads((shared / "spec" / "examples.json").read_text())


def weighted(baskets, weights, **options):
    """The baskets as a source with a weight each."""
    rows = [
        {"basket": number, "item": item, "times": weight}
        for number, (basket, weight) in enumerate(zip(baskets, weights, strict=False))
        for item in basket or [None]
    ]
    schema = pa.schema({"basket": pa.int64(), "item": pa.string(), "times": pa.int64()})
    table = pa.Table.from_pylist(rows, schema)
    return sqlmine.baskets(table, basket="basket", item="item", weight="times", **options)


def column(result, name):
    return result.to_arrow()[name].to_pylist()
