"""The measures of itemsets, against exact fractions."""

from fractions import Fraction
from math import prod

import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from questions_oracle import PRODUCTS, extended, grouped, rows, rows_by_group, terms

import sqlmine

MEASURES = ["all_confidence", "cross_support", "lift"]
SHOP = oracle.parse("abc*4 aab*3 ac bc*2 a b*2 c*3 cd*2 abd -")


def defined(baskets, items):
    def support(*part):
        return Fraction(sum(set(part) <= set(basket) for basket in baskets), len(baskets))

    whole, singles = support(*items), [support(item) for item in items]
    values = whole / max(singles), min(singles) / max(singles), whole / prod(singles)
    return dict(zip(MEASURES, map(float, values), strict=True))


def check(found, baskets):
    for row in found:
        assert {name: row[name] for name in MEASURES} == pytest.approx(
            defined(baskets, row["items"])
        )


@pytest.mark.slow
@settings(max_examples=10)
@given(north=oracle.small_baskets, kind=st.sampled_from(oracle.KINDS), containing=terms)
def test_each_kind_in_groups(north, kind, containing):
    groups = {"north": north, "south": SHOP}
    found = grouped(groups).itemsets(
        min_count=1, kind=kind, containing=containing, measures=MEASURES
    )
    for store, own in rows_by_group(found).items():
        check(own, groups[store])


@pytest.mark.parametrize("options", [{}, {"kind": "maximal"}, {"containing": "d"}])
def test_baskets_and_their_lattice(options):
    data, options = sqlmine.baskets(SHOP), {"min_count": 1, "measures": MEASURES, **options}
    found = rows(data.itemsets(**options))
    check(found, SHOP)
    assert rows(data.lattice(min_count=1).itemsets(**options)) == found != []


@pytest.mark.slow
def test_categories():
    found = sqlmine.baskets(SHOP).itemsets(
        min_count=3, kind="closed", taxonomy=PRODUCTS, measures=MEASURES
    )
    check(rows(found), extended(SHOP))


@pytest.mark.slow
def test_a_bound_may_leave_only_long_sets_in_the_top():
    baskets = oracle.parse("abc*2 a*2 b*2 c*2 ab ac bc -*5")
    (row,) = rows(sqlmine.baskets(baskets).itemsets(top=1, at_least={"lift": 2}))
    assert (row["items"], row["lift"]) == (list("abc"), pytest.approx(64 / 27))


def test_a_measure_of_rules_is_refused():
    with pytest.raises(sqlmine.UsageError, match=r"cannot be 'confidence'.*cross_support"):
        sqlmine.baskets(SHOP).itemsets(min_count=1, by="confidence")
