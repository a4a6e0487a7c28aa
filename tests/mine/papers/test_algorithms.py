"""The five algorithms against brute force, on both ways of counting."""

import random

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from paper_cases import FIVE, KINDS, few, weighted

import sqlmine
from sqlmine.tuning import Tuning

WAYS = [(name, kind) for name, kinds in KINDS.items() for kind in kinds]


@pytest.fixture(params=["by basket", "by block"])
def tuning(request):
    return Tuning(pass_by_block=request.param == "by block", block_words=2)


@few
@given(baskets=oracle.small_baskets, min_count=st.integers(1, 3))
def test_every_kind_equals_the_oracle(tuning, baskets, min_count):
    with sqlmine.baskets(baskets, tuning=tuning) as source:
        for name, kind in WAYS:
            result = source.itemsets(min_count=min_count, kind=kind, algorithm=name)
            assert oracle.itemsets_of(result) == oracle.itemsets(baskets, min_count, kind)


@pytest.mark.parametrize("longest", [1, 2, 3])
@pytest.mark.slow
def test_max_length_shortens_the_search_and_changes_no_row(longest):
    baskets = oracle.parse("abcde*2 abf*2 ag*2 bg cg h*2 fi*2 fij")
    with sqlmine.baskets(baskets) as source:
        for name, kind in WAYS:
            result = source.itemsets(min_count=2, kind=kind, algorithm=name, max_length=longest)
            expected = oracle.itemsets(baskets, 2, kind)
            assert oracle.itemsets_of(result) == {
                items: count for items, count in expected.items() if len(items) <= longest
            }
            assert result.run.passes <= longest + (kind in ("closed", "maximal"))


@pytest.mark.slow
def test_weights_and_many_blocks(tuning):
    draw = random.Random(1)
    baskets = [draw.choices("aabbcdefghij", k=draw.randint(0, 6)) for _ in range(300)]
    weights = [draw.choice([1, 1, 1, 2, 7]) for _ in baskets]
    copies = [basket for basket, times in zip(baskets, weights, strict=True) for _ in range(times)]
    for source in weighted(baskets, weights, tuning=tuning), sqlmine.baskets(copies, tuning=tuning):
        with source:
            for name, kinds in KINDS.items():
                result = source.itemsets(min_count=15, kind=kinds[0], algorithm=name)
                assert oracle.itemsets_of(result) == oracle.itemsets(copies, 15, kinds[0])


def test_long_closures_are_counted_by_short_subsets():
    block = list(range(500))
    baskets = [block, block, [*block, 500], [*block, 500], [501]]
    for name in "max-closure", "alt-max-closure":
        result = sqlmine.baskets(baskets).itemsets(min_count=2, kind="maximal", algorithm=name)
        assert oracle.itemsets_of(result) == {(*block, 500): 2}


@pytest.mark.parametrize("name", KINDS)
def test_baskets_without_items_take_no_pass(name):
    result = sqlmine.baskets([[], []]).itemsets(min_count=1, kind="maximal", algorithm=name)
    assert (len(result), result.run.passes) == (0, 0)


@pytest.mark.parametrize("name", ["apriori", "apriori-close", "closure"])
def test_rules(name):
    result = sqlmine.baskets(FIVE).rules(min_count=2, algorithm=name)
    assert oracle.rules_of(result) == oracle.rules(FIVE, 2, 0.5)


@pytest.mark.parametrize(
    ("name", "kind"), [(n, k) for n in KINDS for k in oracle.KINDS if k not in KINDS[n]]
)
def test_a_kind_that_an_algorithm_cannot_give_is_refused(name, kind):
    with pytest.raises(sqlmine.UsageError, match=f"finds only .*maximal.* {kind}"):
        sqlmine.baskets(FIVE).itemsets(min_count=2, kind=kind, algorithm=name)


@pytest.mark.parametrize("name", KINDS)
def test_limits(name):
    def mine(most_candidates=100, **options):
        source = sqlmine.baskets(FIVE, tuning=Tuning(most_candidates=most_candidates))
        return source.itemsets(min_count=2, kind=KINDS[name][0], algorithm=name, **options)

    with pytest.raises(sqlmine.LimitError, match="max_results"):
        mine(max_results=2)
    with pytest.raises(sqlmine.LimitError, match="next pass"):
        mine(most_candidates=3)


def test_a_basket_too_long_for_a_matrix_is_refused():
    source = sqlmine.baskets([list(range(10_001))] * 2)
    with pytest.raises(sqlmine.LimitError, match="max_basket_size"):
        source.itemsets(min_count=2, algorithm="closure")


@pytest.mark.parametrize("name", ["apriori", "apriori-close", "closure"])
def test_an_explosion_is_foreseen_from_the_pairs(name):
    baskets = [[*range(60), 100 + number] for number in range(5)] + [[200]] * 20
    steps = []
    with pytest.raises(sqlmine.LimitError, match="at least"):
        sqlmine.baskets(baskets, progress=steps.append).itemsets(min_count=3, algorithm=name)
    assert sum(step.is_pass for step in steps) <= 2
