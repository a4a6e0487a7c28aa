"""A result that explodes is refused early. The work is judged by its rows, not by the clock."""

import oracle
import pytest
from forced_plans import forcing

import sqlmine
from sqlmine.errors import TooManyResultsError

MOST_ROWS = 3_000_000  # in all steps together


def each_lacks_one(items, twins=1):
    return [[item for item in range(items * twins) if item // twins != out] for out in range(items)]


def in_small_parts(plan):
    sizes = ("open_rows", "slice_nodes", "estimated_level_rows", "sampled_rules_from")
    return forcing(plan, sampled_rule_sets=100, **dict.fromkeys(sizes, 5_000))


def refused(baskets, ask, plan="one fold", **options):
    """The message, once it is known that little work led to it."""
    rows = []

    def count(step):
        rows.append(step.rows)
        assert sum(rows) < MOST_ROWS

    with pytest.raises(TooManyResultsError) as refusal:
        getattr(sqlmine.baskets(baskets, progress=count, tuning=in_small_parts(plan)), ask)(
            **options
        )
    return str(refusal.value)


@pytest.mark.parametrize("plan", ["one fold", "bitmaps"])
@pytest.mark.parametrize("kind", oracle.KINDS)
def test_every_kind(plan, kind):
    said = refused(each_lacks_one(40), "itemsets", plan, min_count=20, kind=kind)
    assert "By an estimate" in said
    assert "insist by raising max_results=" in said


@pytest.mark.parametrize("basis", ["min-max", "duquenne-guigues", "proper"])
def test_a_basis_of_too_many_closed_sets(basis):
    assert "closed" in refused(each_lacks_one(40), "rules", min_count=1, basis=basis)


@pytest.mark.parametrize("basis", ["min-max", "duquenne-guigues"])
def test_a_basis_of_few_closed_sets_and_too_many_generators(basis):
    said = refused(each_lacks_one(11, twins=8), "rules", min_count=1, basis=basis)
    assert "minimal generators" in said


def test_rules_whose_antecedents_are_single_items():
    assert "at least" in refused([list(range(17))], "rules", min_count=1)


def test_rules_whose_antecedents_are_longer():
    baskets = [list(range(16)), *([item] for item in range(16) for _ in range(3))]
    said = refused(baskets, "rules", min_count=1, max_results=2_000_000)
    assert "By an estimate" in said


@pytest.mark.parametrize("plan", ["one fold", "bitmaps"])
def test_a_result_at_the_limit_is_not_refused_by_an_estimate(plan):
    data = sqlmine.baskets(each_lacks_one(15), tuning=in_small_parts(plan))
    assert len(data.itemsets(min_count=1, kind="closed", max_results=2**15 - 2)) == 2**15 - 2


def test_the_top_rules_of_two_long_baskets():
    top = sqlmine.baskets([list(range(40))] * 2).rules(top=5)
    assert list(oracle.rules_of(top)) == [((0,), (item,)) for item in range(1, 6)]


@pytest.mark.parametrize("top", [1, 3, 8])
def test_the_top_rules_are_the_same_when_the_long_ones_are_left_out(top):
    data = sqlmine.baskets([list(range(11))] * 4 + [[0, 1], [2, 3], [4]])
    limited = data.rules(top=top, min_confidence=0.9, max_results=100_000)
    assert limited.to_arrow() == data.rules(top=top, min_confidence=0.9).to_arrow()
