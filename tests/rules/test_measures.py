"""Measures as options of `rules`."""

import math

import duckdb
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import rows

import sqlmine
from sqlmine.rules.measures import LOW_IS_BEST, MEASURES
from sqlmine.tuning import Tuning


def rule(text, left, right, **options):
    found = sqlmine.baskets(oracle.parse(text)).rules(min_count=1, measures=MEASURES, **options)
    (row,) = (r for r in rows(found) if (r["antecedent"], r["consequent"]) == ([left], [right]))
    return row


def test_a_worked_example():
    row = rule("xy*6 x*2 y*4 -*8", "x", "y")
    expected = {"conviction": 2, "zhang": 5 / 9, "kappa": 0.4, "chi_square": 10 / 3}
    expected |= {"chi_square_p": 0.067889, "fisher_p": 0.084901, "relative_risk": 2.25}
    assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-6)


def test_a_rule_without_exception_has_infinite_conviction():
    row = rule("ab c", "a", "b")
    assert [row[name] for name in ("lift", "conviction", "certainty", "phi")] == [2, math.inf, 1, 1]


def test_undefined_measures_are_null_and_pass_no_filter():
    row = rule("ua ua ub u", "a", "u")
    assert (row["lift"], row["fisher_p"]) == (1, 1)
    for name in ("conviction", "certainty", "phi", "odds_ratio", "chi_square_adjusted_p"):
        assert row[name] is None
    baskets = sqlmine.baskets(oracle.parse("ua ua ub u"))
    assert not len(baskets.rules(min_count=2, min_confidence=1, at_least={"conviction": 1.2}))


@pytest.mark.parametrize("copies", [100_000, 10**9, 4 * 10**11])
def test_large_counts_do_not_overflow(copies):
    query = f"SELECT *, {copies} AS n FROM (VALUES (1, 'a'), (1, 'b'), (2, 'c')) AS t (k, item)"
    baskets = sqlmine.baskets(query=query, basket="k", item="item", weight="n")
    row = rows(baskets.rules(min_count=1, measures=MEASURES))[0]
    assert [row["lift"], row["phi"], row["chi_square"]] == pytest.approx([2, 1, 2 * copies])
    assert row["fisher_log10_p"] == pytest.approx(-2 * copies * math.log10(2), rel=1e-4)


@pytest.mark.parametrize(("empty", "kept"), [(False, "ac ba bc ca"), (True, "a ac c ca")])
def test_a_tie_with_a_more_general_rule_is_redundant(empty, kept):
    found = sqlmine.baskets(oracle.parse("abc abc ac ac b d")).rules(
        min_count=2,
        min_confidence=0.6,
        max_consequent=1,
        non_redundant=True,
        empty_antecedent=empty,
    )
    assert sorted("".join(left + right) for left, right in oracle.rules_of(found)) == kept.split()


@pytest.mark.slow
@settings(max_examples=12)
@given(oracle.small_baskets, st.sampled_from([0, 0.6]), st.booleans())
def test_non_redundant_equals_the_definition(baskets, confidence, empty):
    every = oracle.rules(baskets, 1, 0, empty)
    expected = {
        (left, right): (both, held, other)
        for (left, right), (both, held, other) in oracle.rules(
            baskets, 1, confidence, empty
        ).items()
        if not any(
            every[part, right][0] * held >= both * every[part, right][1]
            for part in oracle.subsets(left)
            if part != left and (part or empty)
        )
    }
    found = sqlmine.baskets(baskets).rules(
        min_count=1, min_confidence=confidence, empty_antecedent=empty, non_redundant=True
    )
    assert oracle.rules_of(found) == expected


@pytest.mark.parametrize("first_salt", [0, "-item"], ids=["distinct keys", "all keys equal"])
def test_looking_up_subsets_agrees_with_testing_pairs(first_salt):
    baskets = oracle.parse("abcde*2 abcd abc bcde cde ace bd")
    options = {"min_count": 1, "min_confidence": 0.7, "non_redundant": True}
    by_pairs, by_subsets = (
        rows(sqlmine.baskets(baskets, tuning=tuning).rules(**options))
        for tuning in (Tuning(subset_cost=10**9), Tuning(subset_cost=0, salts=[first_salt, 1]))
    )
    assert by_subsets == by_pairs != []


def test_non_redundant_inside_a_transaction():
    baskets = oracle.parse("abcdefg*2 abcdef abcde abcd bcdefg cdefg aceg bdf")
    options = {"min_count": 1, "min_confidence": 0.7, "non_redundant": True}
    with duckdb.connect() as con:
        con.execute("BEGIN")
        inside = rows(sqlmine.baskets(baskets, con=con).rules(**options))
    assert inside == rows(sqlmine.baskets(baskets).rules(**options)) != []


@pytest.mark.slow
def test_filter_and_sort_by_every_measure():
    with sqlmine.baskets(oracle.parse("abc*4 ab*3 ac bc*2 a b*2 c*3 cd*2 -")) as baskets:
        every = rows(baskets.rules(min_count=1, min_confidence=0, measures=MEASURES))
        for name in MEASURES:
            values = sorted((row[name] for row in every), reverse=name not in LOW_IS_BEST)
            bound = values[len(values) // 2]
            side = "at_most" if name in LOW_IS_BEST else "at_least"
            found = baskets.rules(min_count=1, min_confidence=0, by=name, **{side: {name: bound}})
            kept = [
                v for n, v in enumerate(values) if 2 * n < len(values) or math.isclose(v, bound)
            ]
            assert [row[name] for row in rows(found)] == pytest.approx(kept), name


@pytest.mark.parametrize(
    "options",
    [
        {"measures": ["lift; DROP TABLE t"]},
        {"measures": 3},
        {"at_least": {"phi": math.nan}},
        {"at_least": {"phi": "0.2"}},
        {"at_most": ["phi"]},
        {"at_most": {"fisher": 0.1}},
        {"correction": "none"},
    ],
)
def test_wrong_calls(options):
    with pytest.raises(sqlmine.UsageError, match=next(iter(options))):
        sqlmine.baskets([["a"]]).rules(min_count=1, **options)


@pytest.mark.parametrize(("confidence", "kept"), [(0.8, 392), (0.5, 5096)])
def test_groceries(shared, confidence, kept):
    baskets = sqlmine.baskets(shared / "data/analyst/groceries.csv", layout="baskets")
    found = baskets.rules(
        min_support=0.001, min_confidence=confidence, max_consequent=1, non_redundant=True
    )
    assert len(found) == kept
