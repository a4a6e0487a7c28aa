import json
import random
from datetime import date, timedelta

import pyarrow as pa
import pytest
import reference
from click.testing import CliRunner
from reference import rows

import sqlmine
from sqlmine.cli import main


def long(baskets, **options):
    """Baskets from {key: items}."""
    lines = [{"key": key, "item": item} for key, items in baskets.items() for item in items]
    return sqlmine.baskets(pa.Table.from_pylist(lines), basket="key", item="item", **options)


def random_baskets(seed):
    draw = random.Random(seed)
    kinds = ["abcd", "cdef", "aagh", "bij"]
    return {key: draw.choices(draw.choice(kinds), k=draw.randint(1, 5)) for key in range(120)}


def expected_evaluation(
    baskets, k, seed, group_of=lambda key: 0, may_offer=lambda item: True, aside=None, **options
):
    ours, theirs, near = [], [], []
    for group in set(map(group_of, baskets)):
        own = {key: items for key, items in baskets.items() if group_of(key) == group}
        training, trials = reference.split(own, 0.25, seed, may_offer, aside)
        rules = rows(sqlmine.baskets(training).recommender(**options))
        stock = [list(filter(may_offer, basket)) for basket in training]
        for cart, hidden in trials.values():
            ours.append(([pick[0] for pick in reference.recommended(rules, cart, k)], hidden))
            theirs.append((reference.best_sellers(stock, cart, k), hidden))
            near.append((reference.neighbours(training, cart, k, may_offer), hidden))
    methods = {"rules": ours, "best sellers": theirs, "cosine neighbours": near}
    return [pytest.approx(reference.outcome(*method)) for method in methods.items()]


@pytest.mark.parametrize(("k", "seed"), [(1, 0), (3, 1), (50, 2)])
def test_evaluation_equals_the_definition(k, seed):
    baskets, options = random_baskets(seed), {"min_count": 3, "min_confidence": 0.4}
    found = long(baskets).evaluate(k=k, holdout=0.25, seed=seed, **options)
    assert rows(found) == expected_evaluation(baskets, k, seed, **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limit", "offered"),
    [
        ({"consequent": "b|c|d"}, "bcd"),
        ({"not_consequent": ["a", "b"]}, "cdefghij"),
        ({"consequent": ["a", "b", "c"], "not_containing": "a"}, "bc"),
    ],
)
def test_evaluation_hides_only_what_a_rule_may_offer(limit, offered):
    baskets, options = random_baskets(5), {"min_count": 2, "min_confidence": 0.2, **limit}
    found = long(baskets).evaluate(k=1, holdout=0.25, **options)
    assert rows(found) == expected_evaluation(baskets, 1, 0, may_offer=offered.count, **options)


def test_evaluation_of_rules_that_predict_a_column():
    table = pa.table({"sex": ["f", "m"] * 30, "saved": [1, 0] * 30, "deck": list("abc") * 20})
    people = sqlmine.baskets(table, layout="attributes")
    ours, commonest, _ = rows(people.evaluate(k=1, holdout=0.5, min_count=2, consequent="saved=*"))
    assert ours["hit_rate"] == 1
    assert 0.3 < commonest["hit_rate"] < 0.7
    with pytest.raises(sqlmine.DataError, match="may offer"):
        people.evaluate(min_count=2, consequent="Saved=*")


def test_evaluation_of_rules_that_offer_one_category():
    baskets, parents = random_baskets(4), dict(zip("abcdefghij", "PPQRRSTTUV", strict=True))
    options = {"min_count": 3, "min_confidence": 0.2, "consequent": "Q|R"}
    found = long(baskets).evaluate(k=1, holdout=0.25, parents=parents, level=1, **options)
    rolled = {key: [parents[item] for item in items] for key, items in baskets.items()}
    assert rows(found) == expected_evaluation(rolled, 1, 0, may_offer="QR".count, **options)


def test_evaluation_by_group():
    baskets = random_baskets(3)
    found = long(baskets, group_by="key % 2").evaluate(k=2, holdout=0.25, min_count=3)
    keyed = {f"{key}:{key % 2}": items for key, items in baskets.items()}
    assert rows(found) == expected_evaluation(keyed, 2, 0, lambda key: key[-1], min_count=3)


def test_evaluation_at_a_level_and_with_weights():
    baskets, parents = random_baskets(4), dict(zip("abcdefghij", "PPQRRSTTUV", strict=True))
    found = long(baskets).evaluate(k=2, holdout=0.25, min_count=3, parents=parents, level=1)
    labels = rows(long(baskets).itemsets(min_count=1, max_length=1, parents=parents, level=1))
    label = {row["items"][0][-1]: row["items"][0] for row in labels}
    rolled = {key: [label[parents[item]] for item in items] for key, items in baskets.items()}
    assert rows(found) == expected_evaluation(rolled, 2, 0, min_count=3)
    once = rows(long(baskets).evaluate(min_count=3))
    thrice = rows(long(baskets, weight="1 + 2").evaluate(min_count=9))
    assert [row["hits"] for row in thrice] == [3 * row["hits"] for row in once]
    assert [row["hit_rate_low"] for row in thrice] == pytest.approx(
        [row["hit_rate_low"] for row in once]
    )


@pytest.mark.slow
def test_with_no_threshold_and_more_items_than_neighbours():
    draw = random.Random(6)
    baskets = {key: [f"i{n}" for n in draw.sample(range(26), 4)] for key in range(200)}
    found = long(baskets).evaluate(k=22, holdout=0.25)
    assert rows(found) == expected_evaluation(baskets, 22, 0)


def dated(baskets, day_of):
    lines = [
        {"key": key, "item": item, "day": day_of(key)}
        for key, items in baskets.items()
        for item in items
    ]
    return pa.Table.from_pylist(lines)


@pytest.mark.parametrize("engine", ["duckdb", "postgres"], indirect=True)
def test_the_latest_baskets_are_tested_and_a_day_stays_whole(engine):
    baskets = random_baskets(7)
    table = engine.table(dated(baskets, lambda key: date(2025, 3, 1) - timedelta(key // 7)))
    data = sqlmine.baskets(table, con=engine.con, basket="key", item="item", time="day")
    found = data.evaluate(k=2, holdout=0.25)
    assert rows(found) == expected_evaluation(baskets, 2, 0, aside=set(range(28)))
    assert "from 2025-02-26" in found.run.notes[0]


def test_a_basket_with_no_time_cannot_be_placed():
    lines = dated(random_baskets(7), lambda key: date(2025, 1, 1) + timedelta(key) if key else None)
    with pytest.raises(sqlmine.DataError, match="missing for 1 basket"):
        sqlmine.baskets(lines, basket="key", item="item", time="day").evaluate()


@pytest.mark.parametrize(
    ("words", "least"),
    [
        ("online_retail_by_day/*.csv --basket InvoiceNo --item StockCode --where Quantity>0", 0.2),
        ("groceries.csv --layout baskets", 0),
        ("BreadBasket_DMS.csv --basket Transaction --item Item --exclude NONE", 0),
    ],
)
def test_the_defaults_match_both_baselines_on_public_data(shared, words, least):
    name, *options = words.split()
    source = str(shared / "data/analyst" / name)
    done = CliRunner().invoke(main, ["evaluate", source, *options, "-k", "5", "--format", "json"])
    ours, *baselines = json.loads(done.stdout)
    assert ours["served"] == ours["carts"]
    assert ours["hit_rate"] >= max(least, *(row["hit_rate"] for row in baselines))
