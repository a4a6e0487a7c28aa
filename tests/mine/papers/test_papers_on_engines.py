"""The papers' algorithms give the same answers on every engine."""

import oracle
import pytest

import sqlmine
from sqlmine.tuning import Tuning

FIVE = oracle.parse("acd bce abce be abce")


@pytest.mark.parametrize("by_block", [False, True])
def test_counts_and_matrices(engine, by_block):
    lines = [(number, item) for number, basket in enumerate(FIVE) for item in basket]
    baskets, items = zip(*lines, strict=True)
    table = engine.table({"basket": baskets, "item": items, "times": [1 + n % 2 for n in baskets]})
    options = {"con": engine.con, "basket": "basket", "item": "item"}
    options["tuning"] = Tuning(pass_by_block=by_block)

    with sqlmine.baskets(table, **options) as source:
        for name, passes_taken in ("apriori", 2), ("closure", 1):
            result = source.itemsets(min_count=4, algorithm=name)
            assert oracle.itemsets_of(result) == oracle.itemsets(FIVE, 4)
            assert result.run.passes == passes_taken
    weighted = sqlmine.baskets(table, weight="times", **options)
    closed = weighted.itemsets(min_count=5, kind="closed", algorithm="max-closure")
    assert oracle.itemsets_of(closed) == oracle.itemsets(FIVE + FIVE[1::2], 5, "closed")
