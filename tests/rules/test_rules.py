import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sqlmine


@given(
    baskets=oracle.small_baskets,
    min_count=st.integers(1, 3),
    confidence=st.sampled_from([0, 1 / 3, 0.5, 0.8, 1]),
    empty=st.booleans(),
    longest=st.none() | st.integers(1, 4),
    widest=st.none() | st.integers(1, 2),
)
def test_equals_the_oracle(baskets, min_count, confidence, empty, longest, widest):
    result = sqlmine.baskets(baskets).rules(
        min_count=min_count,
        min_confidence=confidence,
        empty_antecedent=empty,
        max_length=longest,
        max_consequent=widest,
    )
    assert oracle.rules_of(result) == {
        (left, right): counts
        for (left, right), counts in oracle.rules(baskets, min_count, confidence, empty).items()
        if len(left + right) <= (longest or 99) and len(right) <= (widest or 99)
    }


@given(baskets=oracle.small_baskets, lift=st.sampled_from([0.5, 1, 1.5]))
def test_measures_order_and_lift_filter(baskets, lift):
    result = sqlmine.baskets(baskets).rules(min_count=1, min_confidence=0.3, min_lift=lift)
    rows, n = result.to_arrow().to_pylist(), len(baskets)
    assert oracle.rules_of(result) == {
        rule: (both, left, right)
        for rule, (both, left, right) in oracle.rules(baskets, 1, 0.3).items()
        if both * n >= lift * left * right
    }
    assert rows == sorted(rows, key=lambda row: (-row["confidence"], -row["lift"]))
    for row in rows:
        assert row["support"] == row["count"] / n
        assert row["confidence"] == row["count"] / row["antecedent_count"]
        assert row["lift"] == pytest.approx(row["confidence"] * n / row["consequent_count"])
