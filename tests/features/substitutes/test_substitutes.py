"""Substitutes against their definition, in exact fractions."""

import random
from datetime import datetime
from fractions import Fraction
from itertools import combinations
from math import comb

import oracle
import pyarrow as pa
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from questions_oracle import set_fits, terms
from reference import rows

import sqlmine
from sqlmine.cli import main

PRODUCTS = pa.table({"item": list("abccde"), "kind": list("xxxyyz")})
SCHEMA = pa.schema(
    {
        "basket": pa.int64(),
        "item": pa.string(),
        "sold": pa.timestamp("us"),
        "store": pa.string(),
        "copies": pa.int64(),
    }
)
MONTHS = [datetime(2024, 1, 31, 23), datetime(2024, 2, 1), datetime(2025, 1, 5), None]
# Each is the items, the time, the store and the weight.
sales = st.lists(
    st.tuples(
        st.lists(st.sampled_from("abcdef"), max_size=3),
        st.sampled_from(MONTHS),
        st.sampled_from(["north", None]),
        st.integers(1, 9),
    ),
    min_size=6,
    max_size=20,
).map(lambda drawn: [*drawn, (["a"], MONTHS[0], "north", 1)])


def lines_of(baskets):
    lines = [
        (n, item, *rest) for n, (items, *rest) in enumerate(baskets) for item in items or [None]
    ]
    return pa.Table.from_pylist([dict(zip(SCHEMA.names, ln, strict=True)) for ln in lines], SCHEMA)


def of(lines, **options):
    return sqlmine.baskets(lines, basket="basket", item="item", weight="copies", **options)


def count(baskets, *items):
    return sum(copies for held, *_, copies in baskets if set(items) <= set(held))


def chance(k, x, y, n):
    return Fraction(comb(x, k) * comb(n - x, y - k), comb(n, y)) if k <= y else 0


def margins(baskets, pair):
    return count(baskets, pair[0]), count(baskets, pair[1]), count(baskets)


def months(baskets):
    return [[basket for basket in baskets if basket[1] == m] for m in {b[1] for b in baskets}]


def defined(baskets, pair, by_month):
    """The pair's row, or None if it meets as often as expected."""
    met, (x, y, n) = count(baskets, *pair), margins(baskets, pair)
    parts = [margins(part, pair) for part in (months(baskets) if by_month else [baskets])]
    expected = sum(Fraction(x * y, n) for x, y, n in parts)
    if met >= expected:
        return None
    trials = min(x, y)
    share = expected / trials
    p = sum(
        comb(trials, k) * share**k * (1 - share) ** (trials - k) if by_month else chance(k, x, y, n)
        for k in range(met + 1)
    )
    counts = {"count": met, "first_count": x, "second_count": y}
    return counts | {"expected": float(expected), "lift": float(met / expected), "p": float(p)}


def kinds(item):
    return {row["kind"] for row in PRODUCTS.to_pylist() if row["item"] == item}


def check(result, baskets, least, by_month, by_store, fits=lambda pair: True):
    stores = {store: [b for b in baskets if b[2] == store] for store in ("north", None)}
    compared = {
        (store, pair): defined(own, pair, by_month)
        for store, own in (stores if by_store else {None: baskets}).items()
        for pair in combinations([item for item in "abcdef" if count(own, item) >= least], 2)
        if fits(pair)
    }
    found = {(row.pop("store", None), tuple(row.pop("items"))): row for row in rows(result)}
    assert len(found) == len(result)
    assert found.keys() == {key for key, row in compared.items() if row}
    for key, row in found.items():
        size = {"baskets": count(stores[key[0]])} if by_store else {}
        adjusted = {"adjusted_p": min(1, len(compared) * compared[key]["p"])}
        assert row == pytest.approx(compared[key] | adjusted | size, rel=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("by_month", [False, True])
@settings(max_examples=15)
@given(
    baskets=sales,
    least=st.integers(1, 9),
    by_store=st.booleans(),
    same=st.booleans(),
    containing=terms,
)
def test_every_pair_that_falls_short(by_month, baskets, least, by_store, same, containing):
    data = of(
        lines_of(baskets), time="sold" if by_month else None, group_by="store" if by_store else None
    )
    categories = {"taxonomy": PRODUCTS, "same": "kind"} if same else {}
    found = data.substitutes(min_item_count=least, max_p=1, containing=containing, **categories)

    def fits(pair):
        return set_fits(pair, containing) and (not same or kinds(pair[0]) & kinds(pair[1]))

    check(found, baskets, least, by_month, by_store, fits)


def drawn_sales(most_copies=9):
    draw = random.Random(3)
    return [
        (
            draw.choices("abcdef", k=draw.randint(0, 3)),
            draw.choice(MONTHS),
            draw.choice(["north", None]),
            draw.randint(1, most_copies),
        )
        for _ in range(80)
    ]


def test_on_each_engine(engine):
    baskets = drawn_sales()
    data = of(engine.table(lines_of(baskets)), con=engine.con, time="sold", group_by="store")
    name = engine.fresh_name()
    found = data.substitutes(min_item_count=20, max_p=1, not_containing="f", into=name)
    check(found, baskets, 20, by_month=True, by_store=True, fits=lambda pair: "f" not in pair)
    assert engine.sql(f"SELECT count(*) FROM {name}") == [(len(found),)] != [(0,)]


@pytest.mark.slow
@pytest.mark.parametrize("by_month", [False, True])
def test_long_tails(by_month):
    baskets = [
        (list(items), MONTHS[0], None, n)
        for items, n in {"ab": 170, "a": 230, "b": 230, "": 170}.items()
    ]
    found = of(lines_of(baskets), time="sold" if by_month else None).substitutes()
    check(found, baskets, 1, by_month, by_store=False)


@pytest.mark.slow
def test_the_test_by_month_errs_on_the_safe_side():
    baskets = drawn_sales()
    found = rows(of(lines_of(baskets), time="sold").substitutes(max_p=1))
    clear = [row for row in found if row["count"] <= row["expected"] - 1]
    assert len(clear) >= 5
    for row in clear:
        sums = [1] + [0] * row["count"]  # the exact chance of each total, month by month
        for month in months(baskets):
            own = [chance(k, *margins(month, row["items"])) for k in range(len(sums))]
            sums = [sum(sums[k - j] * own[j] for j in range(k + 1)) for k in range(len(sums))]
        assert sum(sums) <= row["p"]


@pytest.mark.slow
@pytest.mark.parametrize("correction", ["bonferroni", "holm", "benjamini-hochberg"])
def test_corrections_count_every_pair_compared(correction):
    with of(lines_of(drawn_sales(30))) as data:
        every = rows(data.substitutes(max_p=1, correction=correction))
        passing = rows(data.substitutes(max_p=1e-4, correction=correction))
    p, tests = [row["p"] for row in every], comb(6, 2)
    adjusted = {
        "bonferroni": [tests * own for own in p],
        "holm": [max((tests - j) * p[j] for j in range(i + 1)) for i in range(len(p))],
        "benjamini-hochberg": [
            min(tests * p[j] / (j + 1) for j in range(i, len(p))) for i in range(len(p))
        ],
    }[correction]
    assert p == sorted(p)
    assert [row["adjusted_p"] for row in every] == pytest.approx(
        [min(1, a) for a in adjusted], rel=1e-9, abs=0
    )
    assert [] != passing == [row for row in every if row["adjusted_p"] <= 1e-4] != every


def test_a_summer_and_a_winter_product_are_no_substitutes():
    summer, winter = datetime(2025, 7, 1), datetime(2025, 12, 1)
    seasons = {"ice": summer, "soup": winter}
    lines = lines_of(
        [
            ([dish, drink], day, None, 50)
            for dish, day in seasons.items()
            for drink in ("tea", "coffee")
        ]
    )
    assert [row["items"] for row in rows(of(lines).substitutes())] == [
        ["coffee", "tea"],
        ["ice", "soup"],
    ]
    assert [row["items"] for row in rows(of(lines, time="sold").substitutes())] == [
        ["coffee", "tea"]
    ]


def test_a_basket_is_in_the_month_of_its_first_line():
    lines = {
        "basket": [1, 1, 2, 3],
        "item": list("acba"),
        "sold": [MONTHS[0], MONTHS[1], MONTHS[0], None],
    }
    data = sqlmine.baskets(pa.table(lines), basket="basket", item="item", time="sold")
    found = data.substitutes(max_p=1)
    assert {"".join(row["items"]): row["expected"] for row in rows(found)} == {"ab": 0.5, "bc": 0.5}
    assert "Took 1 basket with no time as one more month." in found.run.notes


@pytest.mark.slow
def test_ids_names_order_and_files(tmp_path):
    baskets = [[1]] * 30 + [[2]] * 30 + [[1, 2]] * 5 + [[3]] * 3
    data = sqlmine.baskets(baskets, labels={1: "tea", 2: "coffee", 3: "mate"})
    (surest,), (lowest,) = (rows(data.substitutes(max_p=1, top=1, by=by)) for by in ("p", "lift"))
    assert (surest["items"], surest["item_ids"]) == (["coffee", "tea"], [2, 1])
    assert (lowest["items"], lowest["first_count"], lowest["second_count"]) == (
        ["coffee", "mate"],
        35,
        3,
    )
    found = data.substitutes(max_p=1)
    for name in ("pairs.csv", "pairs.parquet", "pairs.jsonl"):
        found.write(tmp_path / name)
        assert rows(sqlmine.load(tmp_path / name)) == rows(found)


@pytest.mark.parametrize(
    ("options", "note"),
    [
        ({"min_item_count": 9}, "no pair to compare"),
        ({"min_item_support": 0.5}, "no pair to compare"),
        ({}, "With max_p=1"),
        ({"max_p": 1, "not_containing": "c"}, "No pair meets less often"),
    ],
)
def test_an_empty_result_says_why(options, note):
    found = sqlmine.baskets(oracle.parse("aab a c -")).substitutes(**options)
    assert len(found) == 0
    assert note in found.run.notes[-1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_p": 0}, "max_p= must be above 0"),
        ({"min_item_support": 5}, "min_item_support= must be above 0"),
        ({"min_item_count": 0.5}, "min_item_count= must be a whole"),
        ({"correction": "search-space"}, "correction= cannot be"),
        ({"by": "count"}, "by= cannot be"),
        ({"taxonomy": PRODUCTS}, "Say with same="),
        ({"same": "kind"}, "same= needs taxonomy="),
        ({"min_count": 2}, "min_item_count="),
        ({"max_results": 2}, "3 pairs to compare"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(sqlmine.SqlmineError, match=message):
        sqlmine.baskets(oracle.parse("a b c")).substitutes(**options)


def test_the_command(tmp_path):
    path = tmp_path / "baskets.csv"
    path.write_text("tea,jam\ncoffee,jam\n" * 20)
    words = ["substitutes", str(path), "--layout", "baskets", "--min-item-count", "20", "-q"]
    heading, row = CliRunner().invoke(main, words).stdout.splitlines()
    assert heading == "items,count,first_count,second_count,expected,lift,p,adjusted_p"
    assert row.startswith('"[""coffee"",""tea""]",0,20,20,10.0,0.0,')
