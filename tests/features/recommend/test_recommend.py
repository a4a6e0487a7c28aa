import random

import oracle
import pyarrow as pa
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import rows

import sqlmine

BASKETS = oracle.parse("abc*3 ab*2 ad*2 bd a cd -")
RULES = pa.table({"antecedent": [["a"], ["a"]], "consequent": [["b"], ["c"]], "lift": [1.0, 2.0]})


def picks(found):
    return [(row["item"], row["antecedent"], row["consequent"]) for row in found]


def long(baskets, **options):
    """Baskets from {key: items}."""
    lines = [{"key": key, "item": item} for key, items in baskets.items() for item in items]
    return sqlmine.baskets(pa.Table.from_pylist(lines), basket="key", item="item", **options)


def random_baskets(seed):
    draw = random.Random(seed)
    kinds = ["abcd", "cdef", "aagh", "bij"]
    return {key: draw.choices(draw.choice(kinds), k=draw.randint(1, 5)) for key in range(120)}


@settings(max_examples=15)
@given(oracle.small_baskets, oracle.small_baskets, st.integers(1, 4), st.booleans())
def test_carts_equal_the_definition(baskets, carts, k, empty):
    rules = sqlmine.baskets(baskets).rules(min_count=1, min_confidence=0.3, empty_antecedent=empty)
    found = rows(sqlmine.recommend(rules, sqlmine.baskets(carts), k=k))
    expected = [reference.recommended(rows(rules), cart, k) for cart in carts]
    assert picks(found) == [pick for cart in expected for pick in cart]
    assert [(row["basket"], row["rank"]) for row in found] == [
        (n, rank) for n, cart in enumerate(expected, 1) for rank in range(1, len(cart) + 1)
    ]


@pytest.mark.parametrize("cart", [[], ["a"], ["b", "a", "a"], ["unheard of", "d"], set("abcd")])
def test_one_cart(cart):
    rules = sqlmine.baskets(BASKETS).rules(min_count=1, min_confidence=0.3, empty_antecedent=True)
    found = sqlmine.recommend(rules, cart, k=2)
    assert found.to_arrow().column_names == ["rank", "item", *rules.to_arrow().column_names]
    assert picks(rows(found)) == reference.recommended(rows(rules), cart, 2)
    assert bool(found.run.notes) == (not len(found))


def test_offers_that_the_cart_holds_use_up_no_place():
    rules = pa.table({"antecedent": [[]] * 6, "consequent": [[item] for item in "abcdef"]})
    assert [row["item"] for row in rows(sqlmine.recommend(rules, list("abc"), k=2))] == ["d", "e"]


def test_by_ranks_on_a_column_and_text_meets_numbers():
    assert [row["item"] for row in rows(sqlmine.recommend(RULES, ["a"]))] == ["b", "c"]
    assert [row["item"] for row in rows(sqlmine.recommend(RULES, ["a"], by="lift"))] == ["c", "b"]
    numbered = sqlmine.baskets([[7, 2**53 + 1]]).rules(min_count=1)
    assert picks(rows(sqlmine.recommend(numbered, ["7"]))) == [(2**53 + 1, [7], [2**53 + 1])]


def test_keys_of_several_columns_come_apart():
    keys = [("1", "23"), ("12", "3"), ("a:1:", ":é"), ("茶" * 12, "=")]
    lines = pa.Table.from_pylist(
        [{"day": d, "rank": r, "item": "a", "shop": None} for d, r in keys]
    )
    carts = sqlmine.baskets(lines, basket=["day", "rank"], item="item")
    found = rows(sqlmine.recommend(RULES, carts, k=1))
    assert [(row["day"], row["rank_"], row["rank"]) for row in found] == [(*k, 1) for k in keys]
    shops = sqlmine.baskets(lines, basket=["day", "rank"], item="item", group_by="shop")
    assert rows(shops.holding(["a"])) == [{"day": d, "rank": r, "shop": None} for d, r in keys]


def test_a_cart_gets_the_rules_of_its_own_group():
    def shops(*baskets):
        return long(dict(enumerate(baskets)), group_by="key % 2")

    rules = shops("ab", "ac", "ab", "ac").rules(min_count=2)
    found = rows(sqlmine.recommend(rules, shops("a", "a", "c", "c")))
    assert [(row["key"], row["group"], row["item"]) for row in found] == [
        (0, 0, "b"),
        (1, 1, "c"),
        (3, 1, "a"),
    ]


def test_categories_in_a_cart():
    tree = {"parents": {"a": "tea", "b": "tea", "c": "cake", "d": "cake"}, "level": 1}
    baskets = sqlmine.baskets(oracle.parse("ac bd a"))
    rules = baskets.rules(min_count=2, **tree)
    assert [row["basket"] for row in rows(sqlmine.recommend(rules, baskets, **tree))] == [3]
    (row,) = rows(sqlmine.recommend(rules, ["b"], **tree))
    assert "cake" in row["item"]
    assert rows(baskets.holding(row["antecedent"], lacking=[row["item"]], **tree)) == [
        {"basket": 3}
    ]


@settings(max_examples=15)
@given(oracle.small_baskets, st.sets(st.sampled_from("abc")), st.sets(st.sampled_from("dez")))
def test_holding_equals_the_definition(baskets, items, lacking):
    baskets = [*baskets, list("dez")]  # lacking= takes only items that some basket holds
    assert rows(sqlmine.baskets(baskets).holding(items, lacking=lacking)) == [
        {"basket": n}
        for n, basket in enumerate(map(set, baskets), 1)
        if items <= basket and not lacking & basket
    ]


def test_the_longest_set():
    baskets = sqlmine.baskets([list(range(301)), list(range(1, 301))])
    assert rows(baskets.holding(range(300))) == [{"basket": 1}]
    with pytest.raises(sqlmine.LimitError, match="limit is 300"):
        baskets.holding(range(301))


def expected_evaluation(
    baskets, k, seed, group_of=lambda key: 0, may_offer=lambda item: True, **options
):
    ours, theirs = [], []
    for group in set(map(group_of, baskets)):
        own = {key: items for key, items in baskets.items() if group_of(key) == group}
        training, trials = reference.split(own, 0.25, seed, may_offer)
        rules = rows(sqlmine.baskets(training).rules(**options))
        stock = [list(filter(may_offer, basket)) for basket in training]
        for cart, hidden in trials.values():
            ours.append(([pick[0] for pick in reference.recommended(rules, cart, k)], hidden))
            theirs.append((reference.best_sellers(stock, cart, k), hidden))
    outcomes = reference.outcome("rules", ours), reference.outcome("best sellers", theirs)
    return list(map(pytest.approx, outcomes))


@pytest.mark.parametrize(("k", "seed"), [(1, 0), (3, 1), (50, 2)])
def test_evaluation_equals_the_definition(k, seed):
    baskets, options = random_baskets(seed), {"min_count": 3, "min_confidence": 0.4}
    found = long(baskets).evaluate(k=k, holdout=0.25, seed=seed, **options)
    assert rows(found) == expected_evaluation(baskets, k, seed, **options)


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
    ours, commonest = rows(people.evaluate(k=1, holdout=0.5, min_count=2, consequent="saved=*"))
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


def test_wrong_calls():
    baskets = sqlmine.baskets(BASKETS)
    for call, message in (
        (lambda: sqlmine.recommend(RULES, "a"), "list of items"),
        (lambda: sqlmine.recommend(RULES, [["a"], ["b"]]), "many carts"),
        (lambda: sqlmine.recommend(RULES, [b"a", 1]), "one type"),
        (lambda: sqlmine.recommend(RULES, ["a"], k=0), "k="),
        (lambda: sqlmine.recommend(RULES, ["a"], by="phi"), "Choose from lift"),
        (lambda: sqlmine.recommend(RULES, ["a"], into="t"), "database"),
        (lambda: baskets.holding(["a"], lacking=["a"]), "both held and lacking"),
        (lambda: baskets.holding(["a"], lacking=["b", "c*"]), r"No basket holds 'c\*'"),
        (lambda: baskets.evaluate(min_count=1, holdout=1), "holdout="),
        (lambda: baskets.evaluate(min_count=1, holdout=1e-9), "too few"),
        (lambda: baskets.evaluate(min_count=1, parents={"a": "x"}), "one level="),
    ):
        with pytest.raises(sqlmine.SqlmineError, match=message):
            call()


def test_many_carts_are_not_taken_for_one():
    lines = {"a": [1], "b": [2]}
    frames = pytest.importorskip("pandas").DataFrame(lines), pa.table(lines)
    for carts in (*frames, lines, [["a"], ["b"]], [frozenset("a")], ["a", ["b"]]):
        with pytest.raises(sqlmine.UsageError, match=r"sqlmine\.baskets"):
            sqlmine.recommend(RULES, carts)
