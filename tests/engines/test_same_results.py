"""Every engine mines the same rows, in the same order, as brute force and as each other."""

import random
import uuid
from datetime import date
from decimal import Decimal

import oracle
import pytest
from forced_plans import PLANS, forcing

import sqlmine
from sqlmine.errors import UsageError
from sqlmine.mine import ALGORITHMS

LONG = {"basket": "basket", "item": "item"}


def random_baskets(seed, items, size, count):
    """With repeats, an empty basket, and an item that always comes with another."""
    rng = random.Random(seed)
    baskets = [rng.choices(range(items), k=rng.randint(1, size)) for _ in range(count)]
    return [[], *(basket + [-1] * (0 in basket) for basket in baskets)]


NARROW = random_baskets(1, items=6, size=5, count=24)
WIDE = random_baskets(2, items=140, size=7, count=150) * 2


def mined(engine, baskets, **options):
    return sqlmine.baskets(engine.lines(baskets), con=engine.con, **LONG, **options)


def assert_same(result, expected):
    assert result.to_arrow().to_pylist() == expected.to_arrow().to_pylist()
    assert result.run.baskets == expected.run.baskets


def test_every_kind(engine):
    with mined(engine, NARROW) as baskets:
        for kind in oracle.KINDS:
            result = baskets.itemsets(min_count=3, kind=kind)
            assert oracle.itemsets_of(result) == oracle.itemsets(NARROW, 3, kind)
            assert_same(result, sqlmine.baskets(NARROW).itemsets(min_count=3, kind=kind))


def test_more_items_than_fit_a_word(engine):
    # Spark's plan is the same for any number of items, and for any kind.
    kinds = ["closed"] if engine.name == "spark" else oracle.KINDS
    with mined(engine, WIDE) as baskets:
        for kind in kinds:
            result = baskets.itemsets(min_count=2, kind=kind)
            assert oracle.itemsets_of(result) == oracle.itemsets(WIDE, 2, kind)


@pytest.mark.parametrize(
    ("plan", "weighted"),
    [("lists", True), ("bitmaps", False), ("shared bitmaps", False), ("shared bitmaps", True)],
)
def test_each_plan(engine, plan, weighted):
    data = random_baskets(3, items=6, size=4, count=150)
    times = [1 + weighted * (number % 3) for number in range(len(data))]
    rows = [(n, item, times[n]) for n, basket in enumerate(data) for item in basket or [None]]
    source = engine.table(
        dict(zip(["basket", "item", "times"], zip(*rows, strict=True), strict=True))
    )
    baskets = sqlmine.baskets(
        source, con=engine.con, weight="times" if weighted else None, tuning=forcing(plan), **LONG
    )
    result = baskets.itemsets(min_count=3, max_length=3)
    copies = [basket for basket, copies in zip(data, times, strict=True) for _ in range(copies)]
    assert_same(
        result, sqlmine.baskets(copies).itemsets(min_count=3, max_length=3, algorithm="apriori")
    )
    assert PLANS[plan].was_taken(result.run)


def test_a_fold_in_slices(engine):
    result = mined(engine, NARROW, tuning=forcing("folds in parts")).itemsets(min_count=2)
    assert oracle.itemsets_of(result) == oracle.itemsets(NARROW, 2)


def test_siblings_that_are_frequent_together(engine):
    data = [[item for item in range(5) if item != out] for out in range(5)]
    result = mined(engine, data, tuning=forcing("bitmaps")).itemsets(min_count=1, kind="maximal")
    assert oracle.itemsets_of(result) == oracle.itemsets(data, 1, "maximal")


@pytest.mark.parametrize("algorithm", [name for name in ALGORITHMS if name != "auto"])
@pytest.mark.slow
def test_every_algorithm(engine, algorithm):
    data = oracle.parse("abc*2 ab*2 cd*2 a bd -")
    answered = 0
    with mined(engine, data) as baskets:
        for kind in oracle.KINDS:
            try:
                result = baskets.itemsets(min_count=2, kind=kind, algorithm=algorithm)
            except UsageError:  # not a kind that it can give
                continue
            assert oracle.itemsets_of(result) == oracle.itemsets(data, 2, kind)
            answered += 1
            if engine.name == "spark":
                break
    assert answered


def test_rules_are_written_where_the_baskets_are(engine):
    into = engine.fresh_name()
    result = mined(engine, NARROW).rules(min_count=4, min_confidence=0.4, into=into)
    expected = oracle.rules(NARROW, 4, 0.4)
    stored = engine.sql(
        f"SELECT antecedent, consequent, count, antecedent_count, consequent_count FROM {into}"
    )
    assert {(tuple(a), tuple(c)): tuple(counts) for a, c, *counts in stored} == expected
    assert len(stored) == len(result) == len(expected)
    assert_same(result, sqlmine.baskets(NARROW).rules(min_count=4, min_confidence=0.4))


def test_an_empty_result_keeps_its_columns(engine):
    into = engine.fresh_name()
    result = mined(engine, oracle.parse("a b")).rules(min_support=0.9, into=into)
    assert len(result) == 0
    assert engine.sql(f"SELECT antecedent, lift FROM {into}") == []


ITEMS = {
    "BIGINT": [-1, 2, 10, 2**53 + 1],
    "TEXT": ["", "B", "NULL", 'a,"b"', "it's \\ {x}\n%s", "é", "茶", "🍵"],
    "DECIMAL(9,2)": [Decimal("-0.50"), Decimal("2.00"), Decimal("10.10")],
    "DATE": [date(1969, 12, 31), date(2024, 2, 29)],
    "UUID": [str(uuid.UUID(int=n << 124 | 7)) for n in (0, 7, 8, 15)],
}


@pytest.mark.parametrize("kind", ITEMS)
def test_items_keep_their_type_and_order(engine, kind):
    items, into = ITEMS[kind], engine.fresh_name()
    if engine.name == "spark" and kind in ("TEXT", "UUID"):
        kind = "STRING"  # Spark has no UUID type
    source = engine.table({"basket": [1] * len(items), "item": items[::-1]}, item=kind)
    baskets = sqlmine.baskets(source, con=engine.con, **LONG)
    result = baskets.itemsets(min_count=1, kind="closed")
    assert result.to_arrow()["items"].to_pylist() == [items]
    result.to_table(into)
    native = [item for (item,) in engine.sql(f"SELECT item FROM {source}")]
    ((stored,),) = engine.sql(f"SELECT items FROM {into}")
    assert sorted(map(repr, stored)) == sorted(map(repr, native))


def test_odd_column_names_and_a_filter(engine):
    rows = {"Order": [1, 1, 2, 2, 3, None], "the item": list("ababba"), "qty": [1, 1, 1, 0, 0, 1]}
    source = engine.table(rows)
    baskets = sqlmine.baskets(
        source, con=engine.con, basket="order", item="The Item", where="qty > 0 AND 'x' LIKE '%'"
    )
    result = baskets.itemsets(min_count=1)
    assert oracle.itemsets_of(result) == {("a",): 2, ("b",): 1, ("a", "b"): 1}
    assert result.run.baskets == 2


def test_a_list_column_with_weights(engine):
    source = engine.table({"goods": [["a", "b", "a"], ["a"], []], "copies": [3, 2, 5]})
    baskets = sqlmine.baskets(source, con=engine.con, item="goods", weight="copies")
    result = baskets.itemsets(min_count=3)
    assert oracle.itemsets_of(result) == {("a",): 5, ("b",): 3, ("a", "b"): 3}
    assert result.run.baskets == 10


def test_groceries_rules_are_identical(engine, shared):
    path = shared / "data/analyst/groceries.csv"
    data = [[item.strip() for item in line.split(",")] for line in path.read_text().splitlines()]
    thresholds = {"min_support": 0.001, "min_confidence": 0.8}
    result = mined(engine, data).rules(**thresholds)
    assert len(result) == 413
    assert_same(result, sqlmine.baskets(path, layout="baskets").rules(**thresholds))


def test_mushroom_bases_are_identical(engine, shared):
    path = shared / "data/benchmarks/mushrooms8416.dat"
    data = [list(map(int, line.split())) for line in path.read_text().splitlines()]
    lattice = mined(engine, data).lattice(min_support=0.3)
    expected = sqlmine.baskets(path).lattice(min_support=0.3)
    sizes = {"duquenne-guigues": 52, "proper": 2454, "non-transitive": 968, "structural": 384}
    for basis, size in sizes.items():
        options = {"basis": basis, "min_confidence": 0.7, "empty_antecedent": True}
        result = lattice.rules(**options)
        assert len(result) == size
        assert_same(result, expected.rules(**options))


def test_the_long_table_joins_to_the_source(engine):
    source = engine.lines(oracle.parse("ab*2"))
    rules = sqlmine.baskets(source, con=engine.con, **LONG).rules(min_count=2)
    wide, long = engine.fresh_name(), engine.fresh_name()
    for _ in range(2):
        rules.to_table(wide, long=long, append=True)
    joined = engine.sql(f"""
        SELECT rule_id, count(*) FROM {wide} JOIN {long} USING (rule_id) JOIN {source} USING (item)
        GROUP BY rule_id ORDER BY rule_id
    """)
    assert joined == [(1, 4), (2, 4), (3, 4), (4, 4)]
