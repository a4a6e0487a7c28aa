import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from questions_oracle import rows, rule_fits, set_fits, terms

import sqlmine

# Short baskets, so that an anchor leaves some of them out.
baskets = st.lists(st.lists(st.sampled_from("abcdef"), max_size=5), min_size=3, max_size=14)


@pytest.mark.parametrize("kind", oracle.KINDS)
@given(
    baskets=baskets,
    min_count=st.integers(1, 2),
    containing=terms,
    never=st.none() | terms,
    longest=st.none() | st.integers(1, 3),
)
def test_itemsets_are_those_of_the_whole_answer(
    kind, baskets, min_count, containing, never, longest
):
    chosen = {"containing": containing, "not_containing": never}
    result = sqlmine.baskets(baskets).itemsets(
        min_count=min_count, kind=kind, max_length=longest, **chosen
    )
    assert oracle.itemsets_of(result) == {
        items: count
        for items, count in oracle.itemsets(baskets, min_count, kind).items()
        if set_fits(items, **chosen) and len(items) <= (longest or 99)
    }


@pytest.mark.parametrize("option", ["containing", "antecedent", "consequent"])
@given(
    baskets=baskets,
    term=st.sampled_from(["a", "b|c"]),
    others=st.dictionaries(
        st.sampled_from(
            [
                prefix + name
                for prefix in ("", "not_")
                for name in ("containing", "antecedent", "consequent")
            ]
        ),
        terms,
        max_size=2,
    ),
    confidence=st.sampled_from([0, 0.5]),
    empty=st.booleans(),
    widest=st.none() | st.integers(1, 2),
)
def test_rules_are_those_of_the_whole_answer(
    option, baskets, term, others, confidence, empty, widest
):
    chosen = {**others, option: [term]}
    result = sqlmine.baskets(baskets).rules(
        min_count=1,
        min_confidence=confidence,
        empty_antecedent=empty,
        max_consequent=widest,
        **chosen,
    )
    assert oracle.rules_of(result) == {
        rule: counts
        for rule, counts in oracle.rules(baskets, 1, confidence, empty).items()
        if rule_fits(rule, **chosen) and len(rule[1]) <= (widest or 99)
    }


@pytest.mark.parametrize("option", ["containing", "antecedent", "consequent"])
@pytest.mark.parametrize(
    "options",
    [
        {"non_redundant": True},
        {"non_redundant": True, "empty_antecedent": True},
        {"measures": ["improvement", "fisher_adjusted_p"]},
        {"basis": "min-max"},
    ],
)
@pytest.mark.slow
def test_choosing_items_changes_no_row(option, options):
    with sqlmine.baskets(oracle.parse("abc*2 ac*2 abd bc*3 bcd cd*2 b d -")) as data:
        whole = rows(data.rules(min_count=1, min_confidence=0.3, **options))
        part = rows(data.rules(min_count=1, min_confidence=0.3, **options, **{option: "a"}))
    fitting = [r for r in whole if rule_fits((r["antecedent"], r["consequent"]), **{option: "a"})]
    assert part == fitting != []


def test_counts_and_lift_refer_to_all_baskets():
    result = sqlmine.baskets(oracle.parse("ac ac bc bc ab")).rules(
        min_count=1, min_confidence=0.6, consequent="c"
    )
    assert oracle.rules_of(result) == {(("a",), ("c",)): (2, 3, 4), (("b",), ("c",)): (2, 3, 4)}
    assert [row["lift"] for row in rows(result)] == pytest.approx([5 / 6] * 2)
    assert result.run.baskets == 5


@pytest.mark.parametrize("algorithm", ["auto", "apriori"])
def test_a_slow_seller_is_mined_where_the_whole_table_cannot_be(algorithm):
    data = sqlmine.baskets([list(range(40))] * 2 + [[1, 99]] * 2)
    with pytest.raises(sqlmine.LimitError):
        data.rules(min_count=2)
    result = data.rules(min_count=2, containing=99, algorithm=algorithm)
    assert oracle.rules_of(result) == {((99,), (1,)): (2, 2, 4), ((1,), (99,)): (2, 4, 2)}


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("a*", ["a*"]),
        ("a**", ["a%", "a'b", "a*", "a\\", "ab"]),
        ("?%", ["a%"]),
        ("?\\", ["a\\"]),
        ("?_", []),
        ("a'b|ab", ["a'b", "ab"]),
        ("A?", []),
    ],
)
def test_a_name_comes_before_a_pattern_and_text_stays_text(term, expected):
    data = sqlmine.baskets([["a*"], ["ab"], ["a%"], ["a\\"], ["a'b"]])
    assert [
        row["items"][0] for row in rows(data.itemsets(min_count=1, containing=term))
    ] == expected


@pytest.mark.parametrize("options", [{"containing": 3}, {"not_consequent": 3}])
def test_too_many_rules_are_refused_before_any_is_made(options):
    steps = []
    data = sqlmine.baskets([list(range(14))] * 2 + [[1]] * 5, progress=steps.append)
    with pytest.raises(sqlmine.LimitError, match="rules"):
        data.rules(min_count=2, max_results=100_000, **options)
    assert not any(step.name.startswith(("counting/", "rules/level")) for step in steps)


def test_an_unknown_item_is_reported_with_a_near_one():
    result = sqlmine.baskets([["whole milk", "tea"]]).rules(min_count=1, consequent="whole mlik")
    assert len(result) == 0
    assert "No item matches consequent='whole mlik'. Did you mean 'whole milk'?" in result.run.notes


def test_a_selection_from_a_basis_says_so():
    data = sqlmine.baskets(oracle.parse("abc abc ab a c d"))
    result = data.rules(min_count=1, basis="duquenne-guigues", consequent="b")
    assert oracle.rules_of(result) == {(("a", "c"), ("b",)): (2, 2, 3)}
    assert any("no longer yields all rules" in note for note in result.run.notes)


@pytest.mark.parametrize(
    "options", [{"consequent": []}, {"containing": [["a"]]}, {"containing": range(61)}]
)
def test_wrong_selections_are_refused(options):
    with pytest.raises(sqlmine.UsageError):
        sqlmine.baskets([["a"]]).rules(min_count=1, **options)


@pytest.mark.parametrize("term", [b"a", [b"a"]])
def test_bytes_are_not_read_as_a_list_of_numbers(term):
    shop = sqlmine.baskets([[b"a", b"\x00"], [b"a"]])
    with pytest.raises(sqlmine.UsageError, match="binary item as text"):
        shop.itemsets(min_count=1, not_containing=term)
    assert oracle.itemsets_of(shop.itemsets(min_count=1, not_containing=r"\x00")) == {(b"a",): 2}
