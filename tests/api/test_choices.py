"""The words in `sqlmine.choices`, which editors and the command line offer, are those that work."""

from typing import get_args

import pytest

import sqlmine
from sqlmine import choices
from sqlmine.bases import BASES
from sqlmine.features.contrast import DENOMINATORS
from sqlmine.mine import ALGORITHMS
from sqlmine.mine.search import KINDS


@pytest.mark.parametrize(
    ("offered", "implemented"),
    [
        (choices.Kind, KINDS),
        (choices.Basis, ["all", *BASES]),
        (choices.Algorithm, ALGORITHMS),
        (choices.Share, DENOMINATORS),
    ],
)
def test_each_choice_has_an_implementation(offered, implemented):
    assert get_args(offered) == tuple(implemented)


@pytest.mark.parametrize("correction", get_args(choices.Correction))
def test_each_correction_raises_a_p_value(correction):
    baskets = sqlmine.baskets([["a", "b"]] * 9 + [["c"]] * 9)
    measures = ["fisher_p", "fisher_adjusted_p"]
    rules = baskets.rules(
        min_count=1,
        min_confidence=0,
        empty_antecedent=True,
        measures=measures,
        correction=correction,
    )
    best = rules.to_arrow().to_pylist()[0]
    assert best["fisher_p"] < best["fisher_adjusted_p"] < 1
