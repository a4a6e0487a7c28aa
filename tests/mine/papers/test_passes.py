"""Passes: their bounds, the known figures, and what the database itself saw."""

import json

import duckdb
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from paper_cases import FIVE, KINDS, column, examples

import sqlmine
from sqlmine.tuning import Tuning

PUBLISHED = {
    "apriori": "apriori",
    "apriori-close": "apriori",
    "closure": "closure",
    "max-closure": "maxclosure",
    "alt-max-closure": "altmaxclosure",
}


def passes_of(comparison):
    return dict(zip(column(comparison, "algorithm"), column(comparison, "passes"), strict=True))


def batches(comparison, name):
    rows = comparison.detail().to_arrow().to_pylist()
    return [row["candidates"] for row in rows if row["algorithm"] == name]


def test_the_five_baskets():
    comparison = sqlmine.baskets(FIVE).compare(min_count=2, algorithms=KINDS)
    assert {name: batches(comparison, name) for name in KINDS} == {
        "apriori": [5, 6, 4, 1],
        "apriori-close": [5, 6, 4, 1],
        "closure": [5, 4],
        "max-closure": [5, 7, 3],
        "alt-max-closure": [5, 4],
    }
    assert column(comparison, "passes") == [4, 4, 2, 3, 2]


@pytest.mark.slow
@given(baskets=oracle.small_baskets.filter(any), min_count=st.integers(1, 4))
def test_bounds(baskets, min_count):
    n = max(map(len, oracle.itemsets(baskets, min_count)), default=0)
    passes = passes_of(sqlmine.baskets(baskets).compare(min_count=min_count, algorithms=KINDS))
    assert max(n, 1) <= passes["apriori"] == passes["apriori-close"] <= n + 1
    assert passes["closure"] == (passes["apriori"] + 1) // 2
    assert 1 <= passes["max-closure"] <= max(n, 1)
    assert 1 <= passes["alt-max-closure"] <= n // 2 + 1


@pytest.mark.slow
def test_the_worked_examples(shared):
    for case in examples(shared)["cases"]:
        expected, min_count = case["expected"], case["min_count"]
        with sqlmine.baskets([list(row) for row in case["rows"]]) as source:
            comparison = source.compare(min_count=min_count, algorithms=KINDS)
            for name, published in PUBLISHED.items():
                assert passes_of(comparison)[name] == expected["passes"][published]
                assert batches(comparison, name) == [*map(len, expected["candidates"][published])]
            # The comparison has checked the others against Apriori.
            for kind in oracle.KINDS:
                result = source.itemsets(min_count=min_count, kind=kind, algorithm="apriori")
                assert oracle.itemsets_of(result) == {
                    tuple(items): count for items, count in expected[kind].items() if items
                }


@pytest.mark.parametrize(
    ("file", "support", "passes", "itemsets"),
    [
        ("mushrooms8416.dat", 0.3, [9, 9, 5, 9, 5], [2587, 425, 2587, 78, 78]),
        ("c20d10k.dat", 0.5, [10, 10, 5, 9, 5], [1823, 456, 1823, 6, 6]),
        ("T10I4D100K.dat", 0.005, [6, 6, 3, 5, 3], [1073, 1073, 1073, 585, 585]),
    ],
)
@pytest.mark.slow
def test_the_papers_data(shared, file, support, passes, itemsets):
    source = sqlmine.baskets(shared / "data" / "benchmarks" / file)
    comparison = source.compare(min_support=support)
    assert column(comparison, "passes")[1:] == passes
    assert column(comparison, "itemsets")[1:] == itemsets


def scanned(operators):
    """The tables that a profile's operators read."""
    for operator in operators:
        if operator["type"] == "TABLE_SCAN":
            yield operator["extra_info"].get("Table", "")
        yield from scanned(operator.get("children", []))


@pytest.mark.parametrize("by_block", [False, True])
@pytest.mark.parametrize("name", KINDS)
@pytest.mark.slow
def test_duckdbs_own_profile_shows_the_same_passes(name, by_block):
    """Counts the scans of per-basket tables, whatever the steps claim to have read."""
    con = duckdb.connect()
    con.register("quest", sqlmine.generate(400, items=14, mean_length=5).read_all())
    con.execute("CREATE TABLE shop AS FROM quest; SET enable_profiling = 'no_output'")
    readers = []

    def watch(step):
        tables = scanned(json.loads(con.get_profiling_information()).get("operator", []))
        readers.extend(step.name for table in tables if table.strip('"').endswith(per_basket))

    per_basket = ("shop", "_select", "_keyed", "_lists", "_bitmaps")
    source = sqlmine.baskets(
        "shop",
        con=con,
        basket="basket",
        item="item",
        progress=watch,
        tuning=Tuning(pass_by_block=by_block),
    )
    run = source.itemsets(min_count=20, kind="maximal", algorithm=name).run

    first = readers.index("mine/papers/pass")
    assert run.passes > 1
    assert readers[first:] == ["mine/papers/pass"] * run.passes
