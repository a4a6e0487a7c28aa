"""Measures on tables of counts, against exact fractions."""

import math
from fractions import Fraction
from statistics import NormalDist

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import upper_tail

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Resources
from sqlmine.rules.measures import BOUNDS, COUNTS, RATIOS, Scoring, score
from sqlmine.tuning import USUAL, Tuning

IDS = pa.list_(pa.int32())
TESTED = ["fisher_p", "fisher_log10_p", "chi_square_p", "chi_square_log10_p"]
tables = st.lists(
    st.tuples(*[st.integers(0, 4) | st.integers(0, 400)] * 4), min_size=1, max_size=30
)


def scored(rows, tuning=USUAL, **options):
    """Rows of (antecedent, consequent, a, b, c, d), scored in that order."""
    left, right, *cells = zip(*rows, strict=True)
    counts = [(a, a + b, a + c, a + b + c + d) for a, b, c, d in zip(*cells, strict=True)]
    columns = dict(zip([*COUNTS, "total"], zip(*counts, strict=True), strict=True))
    sides = {"antecedent": pa.array(left, IDS), "consequent": pa.array(right, IDS)}
    with Workspace.private(Resources(tuning=tuning)) as work:
        rules = work.upload(pa.table({"row": range(len(rows)), **sides, **columns}))
        result = score(work, rules, Scoring(**options), baskets="total", items=10)
        return work.read(result).sort_by("row").to_pylist()


def measured(cells, **options):
    return scored([([1], [2], *table) for table in cells], **options)


def over(above, below):
    return Fraction(above) / below if below else math.inf if above else None


def textbook(a, b, c, d):
    """The measures from probabilities, for a table with no empty cell."""
    n = a + b + c + d
    both, x, y = Fraction(a, n), Fraction(a + b, n), Fraction(a + c, n)
    forward, backward, without = both / x, both / y, Fraction(c, c + d)
    odds, chance = Fraction(a * d, b * c), x * y + (1 - x) * (1 - y)
    expected = [n * row * column for row in (x, 1 - x) for column in (y, 1 - y)]
    return {
        "support": both,
        "confidence": forward,
        "lift": forward / y,
        "coverage": x,
        "consequent_support": y,
        "reverse_confidence": backward,
        "leverage": both - x * y,
        "added_value": forward - y,
        "conviction": (1 - y) / (1 - forward),
        "certainty": (forward - y) / (1 - y),
        "zhang": (forward - without) / max(forward, without),
        "jaccard": both / (x + y - both),
        "cosine": math.sqrt(forward * backward),
        "kulczynski": (forward + backward) / 2,
        "max_confidence": max(forward, backward),
        "all_confidence": min(forward, backward),
        "imbalance": abs(x - y) / (x + y - both),
        "odds_ratio": odds,
        "yule_q": (odds - 1) / (odds + 1),
        "relative_risk": forward / without,
        "phi": (both - x * y) / math.sqrt(x * y * (1 - x) * (1 - y)),
        "kappa": (Fraction(a + d, n) - chance) / (1 - chance),
        "laplace": Fraction(a + 1, a + b + 2),
        "damped_confidence": a / (a + b + 2 * math.sqrt(a + c)),
        "chi_square": sum((o - e) ** 2 / e for o, e in zip((a, b, c, d), expected, strict=True)),
    }


def close(value, rel=1e-9):
    return pytest.approx(float(value), rel=rel, abs=1e-300)


@given(st.lists(st.tuples(*[st.integers(1, 9) | st.integers(1, 10**11)] * 4), min_size=1))
def test_every_ratio_at_any_size(cells):
    cells.append((10**9, 10**9 - 1, 10**9 + 1, 10**9))  # the excess is 1, in products of 10^18
    for table, row in zip(cells, measured(cells, measures=list(RATIOS)), strict=True):
        assert {name: row[name] for name in RATIOS} == {
            name: close(value, 1e-12) for name, value in textbook(*table).items()
        }


def test_no_empty_cell_gives_a_nan():
    cells = [tuple(3 * int(bit) for bit in f"{number:04b}") for number in range(16)]
    for (a, b, c, d), row in zip(cells, measured(cells, measures=[*RATIOS, *TESTED]), strict=True):
        assert not any(isinstance(value, float) and math.isnan(value) for value in row.values())
        assert row["odds_ratio"] == over(a * d, b * c)
        assert row["confidence"] == over(a, a + b)
        assert row["fisher_p"] == close(upper_tail(a, b, c, d))


@given(tables)
def test_p_values(cells):
    for table, row in zip(cells, measured(cells, measures=["chi_square", *TESTED]), strict=True):
        exact = upper_tail(*table)
        assert row["fisher_p"] == close(exact)
        logarithm = math.log10(exact.numerator) - math.log10(exact.denominator)
        assert row["fisher_log10_p"] == pytest.approx(logarithm, abs=1e-9)
        if row["chi_square"] is None:
            assert row["chi_square_p"] is None
        else:
            assert row["chi_square_p"] == close(math.erfc(math.sqrt(row["chi_square"] / 2)))


def test_p_values_at_a_billion_baskets():
    quarter = 250_000_000
    shifts = [0, 1, 5000, -5000, quarter]
    cells = [(quarter + k, quarter - k, quarter - k, quarter + k) for k in shifts]
    even, above, high, low, perfect = measured(cells, measures=TESTED)
    assert even["fisher_p"] + above["fisher_p"] == pytest.approx(1, abs=1e-11)  # by symmetry
    deviation = math.sqrt(quarter / 4)
    for row, shift in ((high, 5000), (low, -5000)):
        normal = math.erfc((shift - 0.5) / deviation / math.sqrt(2)) / 2
        assert row["fisher_p"] == close(normal, 1e-7)
    assert perfect["fisher_p"] == perfect["chi_square_p"] == 0
    assert perfect["fisher_log10_p"] == close(-4 * quarter * math.log10(2), 1e-7)
    assert perfect["chi_square_log10_p"] == close(-2 * quarter / math.log(10), 1e-7)


@pytest.mark.slow
@given(tables, st.sampled_from(["fisher", "chi_square"]))
def test_corrections(cells, test):
    def adjusted(correction):
        names = [f"{test}_p", f"{test}_adjusted_p"]
        rows = measured(cells, measures=names, correction=correction)
        assert all((row[names[0]] is None) == (row[names[1]] is None) for row in rows)
        pairs = sorted((row[names[0]], row[names[1]]) for row in rows if row[names[0]] is not None)
        return [raw for raw, _ in pairs], [new for _, new in pairs]

    raw, _ = adjusted("holm")
    m = len(raw)
    for correction, expected in {
        "search-space": [p * math.comb(10, 2) * 2 * 2 for p in raw],
        "bonferroni": [p * m for p in raw],
        "holm": [max(raw[j] * (m - j) for j in range(i + 1)) for i in range(m)],
        "benjamini-hochberg": [min(raw[j] * m / (j + 1) for j in range(i, m)) for i in range(m)],
    }.items():
        assert adjusted(correction)[1] == [close(min(p, 1)) for p in expected]


@pytest.mark.slow
@pytest.mark.parametrize("cost", [0, 10**9], ids=["subsets", "pairs"])
@given(
    st.dictionaries(
        st.tuples(st.frozensets(st.integers(1, 6)), st.sampled_from([(7,), (8,), (7, 8)])),
        st.tuples(st.integers(1, 4), st.integers(0, 4)),
        min_size=1,
        max_size=60,
    )
)
def test_improvement_in_any_family_of_rules(cost, rules):
    rows = [(sorted(left), right, a, b, 1, 1) for (left, right), (a, b) in rules.items()]
    confidence = {rule: Fraction(a, a + b) for rule, (a, b) in rules.items()}
    leads = [
        own - max((c for (x, y), c in confidence.items() if x < left and y == right), default=0)
        for (left, right), own in confidence.items()
    ]
    found = scored(rows, Tuning(subset_cost=cost), measures="improvement")
    kept = scored(rows, Tuning(subset_cost=cost), non_redundant=True)
    assert [row["improvement"] for row in found] == list(map(close, leads))
    assert [row["row"] for row in kept] == [n for n, lead in enumerate(leads) if lead > 0]


def test_a_lead_too_small_for_a_double_counts():
    billion = 10**9
    assert (billion - 2) / (billion - 1) == (billion - 1) / billion
    rows = [([1], [3], billion - 2, 1, 0, 0), ([1, 2], [3], billion - 1, 1, 0, 0)]
    assert len(scored(rows, non_redundant=True)) == 2


def wilson(hits, trials):
    z, share = NormalDist().inv_cdf(0.975), hits / trials
    centre, half = (
        share + z**2 / (2 * trials),
        z * math.sqrt(share * (1 - share) / trials + (z / trials) ** 2 / 4),
    )
    return [(centre + sign * half) / (1 + z**2 / trials) for sign in (-1, 1)]


@given(tables)
def test_intervals_meet_their_definitions(cells):
    cells = [*cells, (0, 3, 2, 5), (4, 0, 0, 0), (0, 0, 2, 1), (0, 2, 0, 1)]
    for (a, b, c, d), row in zip(cells, measured(cells, measures=BOUNDS), strict=True):
        x, y, n = a + b, a + c, a + b + c + d
        confidence, lift = (
            [row[f"{name}_{end}"] for end in ("low", "high")] for name in ("confidence", "lift")
        )
        assert confidence == (pytest.approx(wilson(a, x)) if x else [None, None])
        if not (x and y):
            assert lift == [None, None]
            continue
        assert 0 <= confidence[0] <= row["confidence"] <= confidence[1] <= 1
        assert 0 <= lift[0] <= row["lift"] <= lift[1]
        # At each end, confidence - lift * support is as far from 0 as the two intervals allow.
        for end, above, below in zip(lift, wilson(a, x), reversed(wilson(y, n)), strict=True):
            allowed = math.hypot(a / x - above, end * (y / n - below))
            assert abs(a / x - end * y / n) == pytest.approx(allowed)


def test_a_published_interval_of_a_share():
    (row,) = measured([(81, 182, 0, 0)], measures=BOUNDS)  # Newcombe, 1998
    assert [row["confidence_low"], row["confidence_high"]] == pytest.approx(
        [0.2553, 0.3662], abs=5e-5
    )


@pytest.mark.parametrize("chances", [(0.01, 0.02, 0.04, 0.93), (0.3, 0.1, 0.2, 0.4)])
def test_the_interval_of_the_lift_holds_the_truth_often_enough(chances):
    a, b, c, _ = chances
    lift, cells = a / (a + b) / (a + c), np.random.default_rng(1).multinomial(500, chances, 2000)
    held = [
        row["lift_low"] <= lift <= row["lift_high"]
        for row in measured(cells.tolist(), measures=BOUNDS)
    ]
    assert sum(held) / len(held) > 0.94
