import re

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from questions_oracle import rows

import sqlmine
from sqlmine.tuning import Tuning


@given(
    baskets=oracle.small_baskets,
    top=st.integers(1, 20),
    kind=st.sampled_from(["frequent", "closed", "generators"]),
    shortest=st.none() | st.integers(2, 3),
    containing=st.sampled_from([[], ["a"], ["a", "b"]]),
    min_count=st.none() | st.just(2),
)
def test_top_itemsets_are_the_first_of_all(baskets, top, kind, shortest, containing, min_count):
    result = sqlmine.baskets(baskets).itemsets(
        top=top, kind=kind, min_length=shortest, containing=containing, min_count=min_count
    )
    fitting = [
        (items, count)
        for items, count in oracle.itemsets(baskets, min_count or 1, kind).items()
        if len(items) >= (shortest or 1) and set(containing) <= set(items)
    ]
    best = sorted(fitting, key=lambda row: (-row[1], len(row[0]), row[0]))[:top]
    assert list(oracle.itemsets_of(result).items()) == best


@given(
    baskets=oracle.small_baskets,
    top=st.integers(1, 12),
    by=st.sampled_from(["count", "confidence", "lift", "leverage"]),
    confidence=st.none() | st.just(0.7),
)
def test_top_rules_are_the_best_of_all(baskets, top, by, confidence):
    n, least = len(baskets), 1 if by == "count" else 2
    result = sqlmine.baskets(baskets).rules(
        top=top, by=by, min_confidence=confidence, min_count=None if by == "count" else least
    )
    measure = {
        "count": lambda both, left, right: both,
        "confidence": lambda both, left, right: both / left,
        "lift": lambda both, left, right: both * n / (left * right),
        "leverage": lambda both, left, right: (both * n - left * right) / n**2,
    }[by]
    every = oracle.rules(baskets, least, confidence or 0)
    assert oracle.rules_of(result).items() <= every.items()
    best = sorted((measure(*counts) for counts in every.values()), reverse=True)[:top]
    assert [row[by] for row in rows(result)] == pytest.approx(best)


def test_a_step_too_far_is_taken_again():
    baskets = [["a", "b"]] * 21 + [["c", "d"]] * 12 + [list(range(100, 140))] * 11 + [["z"]] * 40
    result = sqlmine.baskets(
        [list(map(str, basket)) for basket in baskets], tuning=Tuning(first_budget=1)
    ).rules(top=4)
    assert [row["count"] for row in rows(result)] == [21, 21, 12, 12]


def test_the_top_of_a_trillion_tied_itemsets():
    result = sqlmine.baskets([list(range(40))] * 2).itemsets(top=3)
    assert oracle.itemsets_of(result) == {(0,): 2, (1,): 2, (2,): 2}


def test_by_sorts_without_top():
    data = sqlmine.baskets(oracle.parse("ab*3 cd a*2 bc"))
    lifts = [row["lift"] for row in rows(data.rules(min_count=1, by="lift"))]
    assert lifts == sorted(lifts, reverse=True) != sorted(lifts)


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("rules", {}),
        ("rules", {"top": 5, "by": "lift"}),
        ("rules", {"top": 5, "basis": "proper"}),
        ("itemsets", {"top": 5, "kind": "maximal"}),
    ],
)
def test_some_questions_need_a_threshold(method, options):
    with pytest.raises(sqlmine.UsageError, match="min_count="):
        getattr(sqlmine.baskets([["a"]]), method)(**options)


@pytest.mark.parametrize(
    "options",
    [
        {"top": 0},
        {"top": 1.5},
        {"top": 10**30},
        {"top": 1, "by": "lift"},
        {"min_count": 1, "by": "item_value"},
    ],
)
def test_wrong_rankings_are_refused(options):
    with pytest.raises(sqlmine.UsageError):
        sqlmine.baskets([["a"]]).itemsets(**options)


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("itemsets", {}),
        ("itemsets", {"kind": "maximal"}),
        ("rules", {}),
        ("rules", {"basis": "min-max"}),
    ],
)
def test_the_automatic_threshold_is_readable_and_can_be_repeated(method, options):
    lines = sqlmine.generate(2000, items=100, mean_length=6, patterns=50)
    with sqlmine.baskets(lines, basket="basket", item="item") as data:
        result = getattr(data, method)(min_support="auto", **options)
        (count,) = re.findall(r"Chose min_count=(\d+)", " ".join(result.run.notes))
        assert 50 <= len(result) <= 1000
        assert result.run.min_count == int(count)
        assert rows(result) == rows(getattr(data, method)(min_count=int(count), **options))


@pytest.mark.parametrize("baskets", [[[]], [["a"]]])
def test_next_to_no_data(baskets):
    data = sqlmine.baskets(baskets)
    assert len(data.rules(min_support="auto")) == len(data.rules(top=3)) == 0
    assert len(data.itemsets(top=3)) == sum(map(len, baskets))
