"""Tables of every layout give the same lines on each engine."""

from collections import defaultdict

import pytest

from sqlmine.sources import Source

ODD = "it's \\ 100% ${x} é"
SALES = {
    "o": [1, 1, 2, 3, None],
    "shop": ["n", "n", None, "s", "s"],
    "sku": [10, 20, 10, 30, 10],
    "x": [1.5, float("nan"), 2.5, 2.5, 1.5],
    "w": [2, 2, 1, 0, 1],
}
LONG = {"basket": "O", "item": "sku"}

CASES = {
    "filter": (SALES, {**LONG, "where": "sku < 30"}, [[10], [10, 20]]),
    "nan": (SALES, {"basket": "o", "item": "x"}, [[1.5], [2.5], [2.5]]),
    "composite": (SALES, {"basket": ["shop", "o % 2"], "item": "sku"}, [[10, 20], [30]]),
    "segments": (SALES, {**LONG, "group_by": "shop", "value": "w"}, [[10], [10, 20], [30]]),
    "weights": (SALES, {**LONG, "weight": "w", "max_basket_size": 1}, [[10]]),
    "names": (SALES, {**LONG, "labels": {10: ODD}, "exclude": 30}, [[], ["20", ODD], [ODD]]),
    "lists": ({"i": [["a", ODD], [], None]}, {"missing": ODD}, [[], [], ["a"]]),
    "text": ({"i": ["a | b", "", None]}, {"item": "i", "separator": "|"}, [[], [], ["a", "b"]]),
    "padded": ({"a": ["x", None], "b": ["y", ""]}, {"layout": "baskets"}, [[], ["x", "y"]]),
    "onehot": (
        {"id": [7, 8], "a": [True, False], "b": [1, 0], "c": ["No", None]},
        {},
        [[], ["a", "b"]],
    ),
    "attributes": (
        {"n": [1.0, 2.5, 3.0, None], "c": [ODD, "", "y", None]},
        {"bins": 2},
        [[], [f"c={ODD}", "n=[1,3)"], ["c=y", "n=3"], ["n=[1,3)"]],
    ),
}


@pytest.mark.parametrize(("rows", "options", "expected"), CASES.values(), ids=CASES)
def test_layout(engine, rows, options, expected):
    source = Source(engine.table(rows), **options)
    with engine.workspace() as work:
        lines = work.fetch("copy", table=source.read(work).table).to_pylist()
    baskets = defaultdict(set)
    for line in lines:
        baskets[line["basket"]] |= {line["item"]} - {None}
    assert sorted(map(sorted, baskets.values())) == expected
