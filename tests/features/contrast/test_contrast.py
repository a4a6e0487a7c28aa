from contextlib import ExitStack
from fractions import Fraction

import duckdb
import oracle
import pyarrow as pa
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import rows
from two_periods import AFTER, BEFORE, by_rule, counts, grouped, of

import sqlmine


@pytest.mark.slow
@settings(max_examples=12)
@given(oracle.small_baskets, oracle.small_baskets, st.sampled_from(["confidence", "support"]))
def test_contrast_equals_the_definition(before, after, on):
    found = rows(of(before).contrast(of(after), min_count=2, on=on, empty_antecedent=True))
    held = [oracle.rules(side, 2, 0.5, True) for side in (before, after)]
    keys = [(tuple(row["antecedent"]), tuple(row["consequent"])) for row in found]
    assert sorted(keys) == sorted(held[0].keys() | held[1].keys())
    for rule, row in zip(keys, found, strict=True):
        old, new = reference.counts(before, *rule), reference.counts(after, *rule)
        assert (counts(row, "_before"), counts(row, "_after")) == (old, new)
        m, n = (old[1], new[1]) if on == "confidence" else (len(before), len(after))
        if not (m and n):
            assert row["difference"] is row["p"] is row["adjusted_p"] is None
            continue
        difference = Fraction(new[0], n) - Fraction(old[0], m)
        moved = "rose" if difference > 0 else "fell" if difference else "steady"
        change = "appeared" if rule not in held[0] else moved if rule in held[1] else "vanished"
        cells = old[0], m - old[0], new[0], n - new[0]
        tail = min(reference.upper_tail(*cells), reference.upper_tail(*cells[2:], *cells[:2]))
        assert row["change"] == change
        assert [row["difference"], row["p"]] == pytest.approx([difference, min(1, 2 * tail)])
    tested = [round(row["p"], 8) for row in found if row["p"] is not None]
    assert tested == sorted(tested)


def test_max_p_measures_and_the_record():
    before, after = of(oracle.parse("ab*90 a*10 cd*9 c")), of(oracle.parse("ab*50 a*50 cd*8 c*2"))
    found = before.contrast(after, min_count=5, max_p=0.01, measures=["coverage"])
    (row,) = rows(found)
    assert (row["antecedent"], row["change"], row["coverage_after"]) == (["a"], "fell", 100 / 110)
    assert row["adjusted_p"] == pytest.approx(4 * row["p"])
    assert found.run.baskets == 220
    assert "After: 110 baskets, min count 5." in found.run.notes


def test_each_side_is_read_once_and_may_be_open():
    steps = []
    before = sqlmine.baskets(BEFORE, progress=steps.append)
    before.contrast(of(AFTER), min_count=2)
    assert sum(step.name == "mine/encoding:catalogue" for step in steps) == 1
    with before:
        assert {row["change"] for row in rows(before.contrast(before, min_count=2))} == {"steady"}
        assert len(before.rules(min_count=2))


@pytest.mark.slow
@pytest.mark.parametrize("held", [False, True])
@pytest.mark.parametrize(("sides", "readings"), [("same", 1), ("two", 2), ("cut anew", 4)])
def test_the_run_has_every_step_of_both_sides_once(sides, readings, held):
    steps, bins = [], {"bins": 2} if sides == "cut anew" else {}
    before, after = (
        sqlmine.baskets(
            pa.table({"size": [n + shift for n in range(8)], "kind": list("aaaabbbb")}),
            layout="attributes",
            progress=steps.append,
            **bins,
        )
        for shift in (0, 3)
    )
    after = before if sides == "same" else after
    with ExitStack() as stack:
        for side in (before, after) if held else ():
            stack.enter_context(side)
        run = before.contrast(after, min_count=1).run
    assert sorted(map(id, run.steps)) == sorted(map(id, steps))
    assert sum(step.name == "mine/encoding:count_baskets" for step in steps) >= readings
    assert run.seconds >= sum(step.seconds for step in steps)
    assert run.baskets == 16


@pytest.mark.parametrize("table", ["earlier", "later"])
def test_neither_side_may_be_overwritten(table):
    con = duckdb.connect()
    for name in ("earlier", "later"):
        con.sql(f"CREATE TABLE {name} AS SELECT ['a', 'b'] AS items")
    before, after = (sqlmine.baskets(name, con=con, item="items") for name in ("earlier", "later"))
    with before, after:
        after.count("a")
        with pytest.raises(sqlmine.OutputError, match="is an input"):
            before.contrast(after, min_count=1, into=table, replace=True)


def test_contrast_by_group():
    found = grouped({"x": BEFORE, None: AFTER}).contrast(
        grouped({"x": AFTER, None: BEFORE, "new": BEFORE}), min_count=4
    )
    sides = {"x": (BEFORE, AFTER), None: (AFTER, BEFORE), "new": ([], BEFORE)}
    for shop, (before, after) in sides.items():
        own = [row for row in rows(found) if row["shop"] == shop]
        assert len(own) == len(oracle.rules(before, 4, 0.5) | oracle.rules(after, 4, 0.5))
        for row in own:
            rule = row["antecedent"], row["consequent"]
            assert counts(row, "_before") == reference.counts(before, *rule)
            assert counts(row, "_after") == reference.counts(after, *rule)
            assert (row["baskets_before"], row["baskets_after"]) == (len(before), len(after))


@pytest.mark.slow
def test_contrast_with_a_basis_and_chosen_items():
    options = {"min_count": 2, "basis": "min-max", "consequent": ["b"]}
    either = by_rule(of(BEFORE).rules(**options)) | by_rule(of(AFTER).rules(**options))
    assert by_rule(of(BEFORE).contrast(of(AFTER), **options)).keys() == either.keys() != set()


def test_sides_whose_items_differ_in_type():
    found = of([[2, 10, 3]] * 2).contrast(of([["2", "10", "3"]] * 3), min_count=1)
    assert [(row["count_before"], row["count_after"]) for row in rows(found)] == [(2, 3)] * 12


def test_contrast_into_a_table(tmp_path):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as con:
        con.execute("CREATE TABLE t AS SELECT range // 2 AS k, range % 3 AS item FROM range(60)")
    before, after = (
        sqlmine.baskets("t", con=path, basket="k", item="item", where=where)
        for where in ("k < 10", "k >= 10")
    )
    assert len(before.contrast(after, min_count=1, min_confidence=0, into="changes")) == 6
    with duckdb.connect(path) as con:
        assert con.sql("SELECT sum(count_before + count_after) FROM changes").fetchall() == [(60,)]


@pytest.mark.slow
def test_values_on_each_side():
    def shop(prices):
        lines = {"key": [1, 1, 1, 2, 2, 3, 3], "item": list("abcabab"), "price": prices}
        frame = pa.table({**lines, "shop": list("xxxxxyy")})
        return sqlmine.baskets(frame, basket="key", item="item", value="price", group_by="shop")

    before, after = shop([1, 2, 4, 8, 16, 32, 64]), shop([1] * 7)
    saved = before.rules(min_count=1)
    assert rows(before.rescore(saved)) == rows(saved)
    row = by_rule(before.contrast(after, min_count=2))["a", "b"]
    values = [
        row[f"{of}_value_{side}"] for of in ("item", "basket") for side in ("before", "after")
    ]
    assert values == [27, 4, 31, 5]


def test_wrong_calls():
    plain, shops = of(BEFORE), grouped({"x": BEFORE})
    for call, message in (
        (lambda: plain.contrast(AFTER, min_count=1), "other side"),
        (lambda: plain.contrast(shops, min_count=1), "both sides"),
        (lambda: plain.contrast(plain, min_count=1, on="lift"), "on="),
        (lambda: plain.rescore([("a", "b")]), "cannot be a list"),
        (lambda: plain.rescore(plain.itemsets(min_count=1)), "no rules"),
        (lambda: plain.rescore(shops.rules(min_count=1)), "for each 'shop'"),
        (lambda: shops.rescore(plain.rules(min_count=1)), "no group"),
        (
            lambda: plain.rescore(pa.table({"antecedent": [[None]], "consequent": [["a"]]})),
            "missing",
        ),
    ):
        with pytest.raises(sqlmine.SqlmineError, match=message):
            call()


@pytest.mark.slow
@pytest.mark.parametrize("top", [1, 3, 10**30])
def test_top_keeps_the_largest_changes_of_the_full_contrast(top):
    before, after = grouped({"x": BEFORE, "y": AFTER}), grouped({"x": AFTER, "y": BEFORE * 2})
    full = rows(before.contrast(after, min_count=2))
    full.sort(key=lambda row: 1 if row["difference"] is None else -abs(row["difference"]))
    found = rows(before.contrast(after, min_count=2, top=top))
    for shop in "xy":
        own, expected = ([row for row in part if row["shop"] == shop] for part in (found, full))
        assert own == expected[:top] != []


def test_top_does_not_decide_the_label():
    before, after = of(oracle.parse("ab*9 a b cd*8 c d")), of(oracle.parse("ab*6 a*4 b cd*9 c d"))
    (row,) = rows(before.contrast(after, min_count=2, top=1))
    assert (row["antecedent"], row["consequent"], row["change"]) == (["a"], ["b"], "fell")
    for wrong, message in (({"top": 0}, "top"), ({"top": 1, "by": "lift"}, "Leave out by=")):
        with pytest.raises(sqlmine.UsageError, match=message):
            before.contrast(after, min_count=2, **wrong)


def test_a_side_with_no_baskets_is_refused():
    lines = pa.table({"key": [1, 1], "item": ["a", "b"]})
    some, none = (
        sqlmine.baskets(lines, basket="key", item="item", where=f"key = {key}") for key in (1, 2)
    )
    for before, after, side in ((none, some, "first"), (some, none, "second")):
        with pytest.raises(sqlmine.DataError, match=f"{side} side .* no baskets"):
            before.contrast(after, min_count=1)


def test_single_items():
    before, after = oracle.parse("ab*9 a*3 aac -"), oracle.parse("ab*2 a*9 d*4")
    found = of(before).contrast(of(after), of="items")
    changes = {"a": "fell", "b": "fell", "c": "vanished", "d": "appeared"}
    assert {row["items"][0]: row["change"] for row in rows(found)} == changes
    for row in rows(found):
        old, new = (sum(row["items"][0] in basket for basket in side) for side in (before, after))
        cells = old, 14 - old, new, 15 - new
        tail = min(reference.upper_tail(*cells), reference.upper_tail(*cells[2:], *cells[:2]))
        assert list(row.values())[2:8] == pytest.approx(
            [old, new, old / 14, new / 15, new / 15 - old / 14, min(1, 2 * tail)]
        )
    assert repr(found).startswith("4 items from 29 baskets")


def test_single_items_with_names_groups_and_values():
    lines = {"basket": range(6), "item": [1, 1, 2, 1, 2, 2], "store": list("nnsnsn")}
    options = {"group_by": "store", "value": "item * 2", "labels": {1: "tea", 2: "jam"}}
    before, after = (
        sqlmine.baskets(pa.table(lines), basket="basket", item="item", where=where, **options)
        for where in ("basket < 3", "basket >= 3")
    )
    found = before.contrast(after, of="items", containing="jam")
    named = ("store", "items", "item_ids", "difference", "item_value_after", "baskets_after")
    assert sorted(tuple(map(row.get, named)) for row in rows(found)) == [
        ("n", ["jam"], [2], 0.5, 4, 2),
        ("s", ["jam"], [2], 0, 4, 1),
    ]
    assert repr(found).splitlines()[1].split()[:3] == ["store", "items", "change"]


def test_only_the_columns_that_matter_are_printed():
    found = of(BEFORE).contrast(of(AFTER), min_count=2)
    heading = (
        "antecedent consequent change confidence_before confidence_after difference adjusted_p"
    )
    assert repr(found).splitlines()[1].split() == heading.split()
    assert f"have {found.to_arrow().num_columns - 7} more columns" in repr(found)
    assert "lift_before" not in found._repr_html_()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"of": "items", "min_lift": 2}, "min_lift= is for rules"),
        ({"of": "items", "basis": "proper"}, "basis= is for rules"),
        ({"of": "sets"}, "of= cannot be"),
        ({"one_per_itemset": True}, "Leave out one_per_itemset="),
    ],
)
def test_options_that_do_not_fit_what_is_compared(options, message):
    with pytest.raises(sqlmine.UsageError, match=message):
        of(BEFORE).contrast(of(AFTER), min_count=1, **options)
