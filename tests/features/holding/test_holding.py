import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import rows

import sqlmine


@pytest.mark.slow
@settings(max_examples=15)
@given(oracle.small_baskets, st.sets(st.sampled_from("abc")), st.sets(st.sampled_from("dez")))
def test_holding_equals_the_definition(baskets, items, lacking):
    baskets = [*baskets, list("dez")]  # lacking= takes only items that some basket holds
    assert rows(sqlmine.baskets(baskets).holding(items, lacking=lacking)) == [
        {"basket": n}
        for n, basket in enumerate(map(set, baskets), 1)
        if items <= basket and not lacking & basket
    ]


@pytest.mark.slow
def test_the_longest_set():
    baskets = sqlmine.baskets([list(range(301)), list(range(1, 301))])
    assert rows(baskets.holding(range(300))) == [{"basket": 1}]
    with pytest.raises(sqlmine.LimitError, match="limit is 300"):
        baskets.holding(range(301))
