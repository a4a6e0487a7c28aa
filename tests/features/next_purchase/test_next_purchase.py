"""Next purchases against their definition, alone and with the other options."""

import random
import statistics
from collections import defaultdict
from datetime import date, datetime, timedelta
from fractions import Fraction

import duckdb
import oracle
import pyarrow as pa
import pytest
from click.testing import CliRunner
from forced_plans import only
from reference import recommended, rows

import sqlmine
from sqlmine.cli import main

COLUMNS = {"basket": "customer", "item": "item", "time": "sold"}
FIGURES = ("count", "antecedent_count", "consequent_count", "customers", "median_days")
PARENTS = dict(zip("abcdef", "PPQQRR", strict=True))
NAMES = {item: item.upper() for item in "abcdef"}


def sales(seed, customers=8, items=(*"aabbcdef", None)):
    """Lines that repeat, in no order, at any hour, and on both sides of 1970."""
    draw = random.Random(seed)
    lines = [
        {
            "customer": f"c{customer}",
            "item": item,
            "sold": datetime(1969, 12, 20) + timedelta(days=day, hours=draw.randrange(24)),
            "times": 1 + customer % 3,
            "shop": [None, "north"][customer % 2],
        }
        for customer in range(customers)
        for day in draw.sample(range(24), draw.randint(1, 9))
        for item in draw.choices(items, k=draw.randint(1, 4))
    ]
    return draw.sample(lines, len(lines))


def shop(lines, **options):
    return sqlmine.baskets(pa.Table.from_pylist(lines), **COLUMNS, **options)


def occasions(lines, within, repurchases=False, end=None, nodes=lambda item: [item]):
    """(customer, the items of the day, {a later item: the days until it was first bought})."""
    visits = defaultdict(set)
    for line in lines:
        visits[line["customer"], line["sold"].date()].update(
            nodes(line["item"]) if line["item"] else ()
        )
    end = end or max(day for _, day in visits)
    for (customer, day), items in visits.items():
        if (end - day).days >= within:
            later = {
                item: days
                for days in range(within, 0, -1)
                for item in visits.get((customer, day + timedelta(days)), ())
                if repurchases or item not in items
            }
            yield customer, items, later


def expected(occasions, min_count, min_confidence=0, empty_antecedent=False):
    """(antecedent, consequent) -> the `FIGURES`."""
    occasions, waits = list(occasions), defaultdict(list)
    for customer, items, later in occasions:
        for left in oracle.subsets(items):
            for right in filter(None, oracle.subsets(later)):
                waits[left, right].append((customer, max(map(later.get, right))))
    found = {}
    for (left, right), own in waits.items():
        if len(own) >= min_count and (left or empty_antecedent):
            holding = sum(items >= set(left) for _, items, _ in occasions)
            buying = sum(later.keys() >= set(right) for *_, later in occasions)
            customers, days = zip(*own, strict=True)
            if len(own) >= Fraction(str(min_confidence)) * holding:
                figures = len(own), holding, buying, len(set(customers)), statistics.median(days)
                found[left, right] = figures
    return found


def figures(listed, sides=("antecedent", "consequent")):
    found = {
        tuple(tuple(row[side]) for side in sides): tuple(map(row.get, FIGURES)) for row in listed
    }
    assert len(found) == len(listed) > 0
    return found


@pytest.mark.parametrize(
    ("seed", "within", "repurchases", "options"),
    [
        (0, 1, False, {"min_count": 1}),
        (1, 5, False, {"min_count": 2, "min_confidence": 0.3}),
        (2, 7, True, {"min_count": 2}),
        (3, 4, True, {"min_count": 3, "empty_antecedent": True}),
    ],
)
def test_rules_equal_the_definition(seed, within, repurchases, options):
    lines, options = sales(seed), {"min_confidence": 0, **options}
    found = shop(lines).next_purchase(within=within, repurchases=repurchases, **options)
    each = list(occasions(lines, within, repurchases))
    assert figures(rows(found)) == expected(each, **options)
    assert found.run.baskets == len(each)
    for row in rows(found):
        assert row["lift"] == pytest.approx(row["confidence"] * len(each) / row["consequent_count"])


def apart(left, right):
    return len({PARENTS[item] for item in left + right}) == len(left + right)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "passes"),
    [
        ({"max_length": 3}, lambda left, right: len(left + right) <= 3),
        ({"max_consequent": 1}, lambda left, right: len(right) == 1),
        ({"max_consequent": 2}, lambda left, right: len(right) <= 2),
        ({"containing": "c"}, lambda left, right: "c" in left + right),
        ({"antecedent": "c|d"}, lambda left, right: set(left) <= set("cd")),
        (
            {"consequent": ["a", "e"], "not_antecedent": "a"},
            lambda left, right: set(right) <= set("ae") and "a" not in left,
        ),
        ({"parents": PARENTS, "across": 1}, apart),
        (
            {"parents": PARENTS, "across": 1, "max_consequent": 1},
            lambda left, right: apart(left, right) and len(right) == 1,
        ),
        ({"algorithm": "apriori"}, lambda left, right: True),
    ],
)
def test_options_select_from_all_rules(options, passes):
    lines = sales(4)
    found = shop(lines).next_purchase(
        within=6, repurchases=True, min_count=3, min_confidence=0, **options
    )
    every = expected(occasions(lines, 6, repurchases=True), 3)
    assert figures(rows(found)) == {rule: own for rule, own in every.items() if passes(*rule)}


@pytest.mark.slow
@pytest.mark.parametrize("plan", ["lists", "fold", "bitmaps in blocks"])
def test_every_plan_gives_the_same_rules(plan):
    lines = sales(5, items="aaaaabbbcdef")
    found = shop(lines, tuning=only(plan)).next_purchase(
        within=8, repurchases=True, min_count=2, min_confidence=0
    )
    assert figures(rows(found)) == expected(occasions(lines, 8, repurchases=True), 2)


@pytest.mark.slow
def test_the_best_rules_and_the_non_redundant_ones():
    lines = sales(6)
    with shop(lines) as data:
        every = rows(data.next_purchase(within=6, min_count=1, min_confidence=0, by="count"))
        assert rows(data.next_purchase(within=6, top=7)) == every[:7]
        options = {"min_count": 2, "min_confidence": 0, "containing": "b", "non_redundant": True}
        found = figures(rows(data.next_purchase(within=6, **options)))
    known = expected(occasions(lines, 6), 2)
    confidence = {rule: Fraction(count, holding) for rule, (count, holding, *_) in known.items()}
    assert found == {
        (left, right): own
        for (left, right), own in known.items()
        if "b" in left + right
        and all(
            confidence[part, right] < confidence[left, right]
            for part in oracle.subsets(left)
            if part and part != left
        )
    }


def test_groups_weights_and_labels_together():
    lines = sales(7)
    data = shop(lines, group_by="shop", weight="times", labels=NAMES)
    found = rows(data.next_purchase(within=5, min_support=0.05, min_confidence=0.2))
    end = max(line["sold"] for line in lines).date()
    for group in (None, "north"):
        copies = [
            {**line, "customer": (line["customer"], copy)}
            for line in lines
            for copy in range(line["times"])
            if line["shop"] == group
        ]
        each, own = list(occasions(copies, 5, end=end)), [r for r in found if r["shop"] == group]
        by_id = figures(own, ("antecedent_ids", "consequent_ids"))
        assert by_id == expected(each, Fraction(len(each), 20), 0.2)
        assert {row["baskets"] for row in own} == {len(each)}
    assert all(row["consequent"] == [NAMES[id] for id in row["consequent_ids"]] for row in found)


@pytest.mark.slow
@pytest.mark.parametrize("repurchases", [False, True])
def test_items_beside_their_categories(repurchases):
    lines = sales(8)
    options = {"within": 4, "repurchases": repurchases}
    found = shop(lines).next_purchase(**options, min_count=2, min_confidence=0, parents=PARENTS)
    above = {item: f"category={parent}" for item, parent in PARENTS.items()}
    each = occasions(lines, **options, nodes=lambda item: [item, above[item]])
    assert figures(rows(found)) == {
        rule: own
        for rule, own in expected(each, 2).items()
        if not any(above.get(item) in side for side in rule for item in side)
    }


def test_the_search_skips_the_sets_of_one_side():
    """Each side has 2^40 frequent sets, and only two rules hold."""
    days = [
        *[([f"first{n}" for n in range(40)], [f"own{customer}"]) for customer in range(3)],
        *[([f"own{customer}"], [f"next{n}" for n in range(40)]) for customer in range(3)],
        *[(["first0", "first1"], ["next0"])] * 2,
        (["first0"], ["next0"]),
        (["first1"], ["next0"]),
    ]
    lines = [
        {"customer": customer, "item": item, "sold": date(2025, 1, day)}
        for customer, visits in enumerate(days)
        for day, items in enumerate(visits, 1)
        for item in items
    ]
    found = shop(lines).next_purchase(within=1, min_count=3, min_confidence=0, max_results=200)
    assert figures(rows(found)) == {
        ((item,), ("next0",)): (3, 6, 7, 3, 1) for item in ("first0", "first1")
    }


def test_one_item_on_the_right_is_all_that_is_searched():
    lines = [
        {"customer": customer, "item": item, "sold": date(2025, 1, 1 + (item > 0))}
        for customer in range(2)
        for item in range(41)
    ]
    found = shop(lines).next_purchase(within=1, min_count=2, max_consequent=1, max_results=200)
    assert figures(rows(found)) == {((0,), (item,)): (2, 2, 2, 2, 1) for item in range(1, 41)}


def test_the_rules_are_not_rescored_as_those_of_one_basket():
    lines = pa.Table.from_pylist(sales(9))
    customers = sqlmine.baskets(lines, basket="customer", item="item", time="sold")
    with pytest.raises(sqlmine.UsageError, match="of next purchases"):
        customers.rescore(customers.next_purchase(within=5, min_count=4, max_length=2))


@pytest.mark.slow
def test_the_command_and_recommending_from_its_file(tmp_path):
    lines, source, saved = sales(9), tmp_path / "sales.csv", tmp_path / "next.csv"
    duckdb.from_arrow(pa.Table.from_pylist(lines)).write_csv(str(source))
    words = "--basket customer --item item --time sold --within 5 --repurchases --min-count 4"
    done = CliRunner().invoke(main, ["next-purchase", str(source), *words.split(), "-o", saved])
    each = list(occasions(lines, 5, repurchases=True))
    assert f"from {len(each)} occasions" in done.stderr
    rules = rows(sqlmine.load(saved))
    assert figures(rules) == expected(each, 4, 0.5)
    for carts in (["d", "f"], sqlmine.baskets([["d", "f"]])):
        found = rows(sqlmine.recommend(saved, carts))
        picks = [(row["item"], row["antecedent"], row["consequent"]) for row in found]
        assert picks == recommended(rules, ["d", "f"], 5) != []


def test_lines_with_no_time_are_reported():
    lines = sales(0)
    found = shop([*lines, {**lines[0], "sold": None}]).next_purchase(within=3, min_count=99)
    assert found.run.dropped["lines with no time"] == 1
    assert found.run.baskets == len(list(occasions(lines, 3)))
    assert "No rule passes" in found.run.notes[-1]


def test_wrong_calls():
    lines = sales(0)
    undated = sqlmine.baskets(pa.Table.from_pylist(lines), basket="customer", item="item")
    for data, options, message in (
        (undated, {"within": 3}, "time="),
        (shop(lines), {"within": 0}, "at least 1"),
        (shop(lines), {"within": 1.5}, "whole number"),
        (shop(lines), {"within": 10**30}, "Lower within="),
        (shop(lines), {"within": 3, "basis": "min-max"}, "basis="),
        (shop(lines, value="times"), {"within": 3, "by": "item_value"}, "several times"),
        (
            shop([{**lines[0], "sold": None}, lines[1]], where="sold IS NULL"),
            {"within": 1},
            "every",
        ),
    ):
        with pytest.raises(sqlmine.SqlmineError, match=message):
            data.next_purchase(min_count=1, **options)


@pytest.mark.slow
def test_same_rows_on_every_engine(engine):
    lines, source = sales(7), {"group_by": "shop", "weight": "times"}
    options = {"within": 5, "min_count": 7, "min_confidence": 0.2, "max_length": 3}
    table = engine.table(pa.Table.from_pylist(lines))
    found = sqlmine.baskets(table, con=engine.con, **COLUMNS, **source).next_purchase(**options)
    assert rows(found) == rows(shop(lines, **source).next_purchase(**options)) != []


def test_online_retail(shared):
    files = shared / "data/analyst/online_retail_by_day/*.csv"
    columns = {"basket": "CustomerID", "item": "StockCode", "time": "InvoiceDate"}
    options = {"within": 30, "min_count": 30, "min_confidence": 0.1, "max_length": 2}
    with sqlmine.baskets(files, where="Quantity > 0", **columns) as retail:
        found = retail.next_purchase(**options)
        assert (found.run.baskets, len(found)) == (14346, 610)
        assert len(retail.next_purchase(repurchases=True, **options)) == 4628
        commonest = retail.next_purchase(**options | {"min_confidence": 0}, top=1, by="count")
    ((rule, own),) = figures(rows(commonest)).items()
    assert (rule, own[:3]) == ((("85099B",), ("20725",)), (124, 1403, 671))
