import oracle
import pyarrow as pa
import pytest
import reference
from hypothesis import given, settings
from reference import rows
from two_periods import AFTER, BEFORE, by_rule, counts, grouped, of

import sqlmine


@pytest.mark.slow
@settings(max_examples=12)
@given(oracle.small_baskets, oracle.small_baskets)
def test_rescore_equals_the_definition(old, new):
    saved = of(old).rules(min_count=1, max_length=4, empty_antecedent=True, measures=["jaccard"])
    found = of(new).rescore(saved)
    assert found.to_arrow().column_names == saved.to_arrow().column_names
    assert list(by_rule(found)) == list(by_rule(saved))
    for rule, row in by_rule(found).items():
        both, left, _ = expected = reference.counts(new, *rule)
        assert counts(row) == expected
        assert row["confidence"] == (both / left if left else None)


@pytest.mark.parametrize("name", ["rules.parquet", "rules.csv", "rules.json"])
def test_rescoring_a_file_on_its_own_baskets_changes_nothing(tmp_path, name):
    baskets = grouped({"x": BEFORE, "y": AFTER})
    saved = baskets.rules(min_count=2, measures=["phi", "fisher_p"])
    saved.write(tmp_path / name)
    assert rows(baskets.rescore(tmp_path / name)) == rows(saved)


@pytest.mark.slow
@pytest.mark.parametrize("level", [None, "kind"])
def test_rescore_with_a_taxonomy(level):
    tree = {"taxonomy": pa.table({"item": list("abcd"), "kind": list("aabb")}), "level": level}
    baskets = of([*BEFORE, *AFTER, ["a", "c"], ["b", "d"]])
    saved = baskets.rules(min_count=1, min_confidence=0, **tree)
    assert rows(baskets.rescore(saved, **tree)) == rows(saved) != []
    assert all(row["count_after"] for row in rows(baskets.contrast(baskets, min_count=1, **tree)))


def test_rescore_filters_sorts_and_names_absent_items():
    saved = pa.table({"antecedent": [["a"], ["e"], ["z"]], "consequent": [["b"], ["a"], ["a"]]})
    found = of(AFTER).rescore(saved, by="confidence", at_least={"count": 1})
    assert list(by_rule(found)) == [("e", "a"), ("a", "b")]
    assert "In none of the baskets: 'z'." in found.run.notes


def test_rescore_says_what_to_give_for_an_mlxtend_frame():
    pytest.importorskip("pandas")
    with pytest.raises(sqlmine.UsageError, match=r"result of rules\(\) itself"):
        of(AFTER).rescore(of(BEFORE).rules(min_count=2).to_mlxtend())


def test_a_rule_that_no_basket_holds_goes_to_mlxtend():
    rules = sqlmine.baskets([["a", "b"]]).rules(min_count=1)
    frame = sqlmine.baskets([["a"], ["a"], ["a"], ["b"]]).rescore(rules).to_mlxtend()
    assert list(frame["support"]) == [0, 0]
    assert list(frame["antecedent support"]) == [0.75, 0.25]
