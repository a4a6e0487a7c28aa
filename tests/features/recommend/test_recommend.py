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


@pytest.mark.slow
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
    assert bool(found.run.notes) == (not len(found) or "unheard of" in cart)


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


NUMBERED = [[1, 2, 3], [1, 2], [2, 10, 9], [1, 9, 10], [2, 9, 10], [3]]


@pytest.mark.parametrize(
    ("labels", "cart", "ids"),
    [
        (None, [2], [2]),
        (None, ["2", "9", "x"], [2, 9]),
        ({1: "tea", 2: "jam", 3: "bun", 9: "egg", 10: "egg"}, ["jam", 1], [2, 1]),
        ({1: "tea", 2: "jam", 3: "bun", 9: "egg", 10: "egg"}, ["egg (9)"], [9]),
    ],
)
def test_one_cart_needs_no_statement_and_equals_a_source_of_it(labels, cart, ids):
    rules = sqlmine.baskets(NUMBERED, labels=labels).rules(min_count=1, min_confidence=0)
    alone = sqlmine.recommend(rules, cart, k=3, by="lift")
    many = sqlmine.recommend(rules, sqlmine.baskets([ids]), k=3, by="lift")
    assert alone.to_arrow().equals(many.to_arrow().drop_columns("basket"))
    assert len(alone) and not alone.run.steps


def test_rules_listed_for_each_antecedent_still_offer_the_best_first():
    baskets, options = sqlmine.baskets(NUMBERED), {"min_count": 1, "by": "cosine", "max_length": 2}
    listed = baskets.rules(per="antecedent", top=9, **options)
    ranked = baskets.rules(min_confidence=0, **options)
    for carts in ([1, 9], sqlmine.baskets([[1, 9]])):
        assert rows(sqlmine.recommend(listed, carts)) == rows(sqlmine.recommend(ranked, carts))


def test_the_recommender_mines_short_rules_that_serve_every_cart():
    baskets = sqlmine.baskets(BASKETS)
    rules = baskets.recommender()
    every = oracle.rules(BASKETS, 2, 0, empty_antecedent=True)
    assert oracle.rules_of(rules) == {rule: own for rule, own in every.items() if len(rule[1]) == 1}
    scores = [row["damped_confidence"] for row in rows(rules)]
    assert scores == sorted(scores, reverse=True)
    found = sqlmine.recommend(baskets, ["unheard of"], k=2)
    assert picks(rows(found)) == [("a", [], ["a"]), ("b", [], ["b"])]
    assert rows(baskets.recommender(min_count=2)) == rows(baskets.rules(min_count=2))


def test_the_recommender_keeps_to_pairs_in_long_baskets_and_bounds_their_number():
    lines = pa.table({"key": [0] * 40 + [1] * 2, "item": [*range(40), 0, 1]})
    baskets = sqlmine.baskets(lines, basket="key", item="item", weight="100 * 100")
    run = baskets.recommender(min_confidence=0.9).run
    assert (run.min_count, run.settings["max_length"]) == (8, 2)  # there are 7,810,000 pairs
    assert run.settings["min_confidence"] == 0.9
