import numpy as np
import pytest

import sqlmine


def test_a_seed_fixes_the_data():
    first, again, other = (sqlmine.generate(500, seed=seed).read_all() for seed in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)


@pytest.mark.parametrize("mean_length", [5, 10, 25])
def test_shape(mean_length):
    lines = sqlmine.generate(60_000, mean_length=mean_length).read_all()
    basket, item = lines["basket"].to_numpy(), lines["item"].to_numpy()
    assert np.array_equal(np.unique(basket), np.arange(60_000))
    assert item.min() >= 0
    assert item.max() < 1000
    assert (np.diff(basket * 1000 + item) > 0).all()
    assert len(lines) / 60_000 == pytest.approx(mean_length, rel=0.05)


def test_patterns_are_planted():
    lines = sqlmine.generate(5_000, patterns=20).read_all()
    rules = sqlmine.baskets(lines, basket="basket", item="item").rules(
        min_support=0.01, max_length=2
    )
    assert max(rules.to_arrow()["lift"].to_pylist()) > 5


@pytest.mark.parametrize(
    "options", [{"baskets": 0}, {"items": 0}, {"mean_length": 0.5}, {"seed": -1}]
)
def test_a_wrong_call_is_refused(options):
    with pytest.raises(sqlmine.UsageError):
        sqlmine.generate(**options)
