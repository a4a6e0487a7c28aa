"""Kinds of fault that users have reported against other miners, each with the right answer."""

import math
import random
import subprocess
import sys
import uuid

import duckdb
import pyarrow as pa
import pytest
from oracle import itemsets_of, parse, rules_of

import sqlmine


def sets(text, **options):
    found = itemsets_of(sqlmine.baskets(parse(text)).itemsets(**options))
    return {"".join(items): count for items, count in found.items()}


def rules(text, **options):
    found = rules_of(sqlmine.baskets(parse(text)).rules(**options))
    return {f"{''.join(a)}>{''.join(c)}": counts[:2] for (a, c), counts in found.items()}


@pytest.mark.parametrize(
    ("baskets", "support", "expected"),
    [
        ("ab*7 c*93", 0.07, {"a": 7, "b": 7, "ab": 7, "c": 93}),
        ("a*5 b", 5 / 6, {"a": 5}),
        ("a*7 b*18", 7 / 25, {"a": 7, "b": 18}),
        ("a b*4", 0.2, {"a": 1, "b": 4}),
        ("ab*3 c*7", 0.1 + 0.2, {"a": 3, "b": 3, "ab": 3, "c": 7}),
        ("ab*3 c*7", 0.3001, {"c": 7}),
        ("a b", 1.0, {}),
    ],
)
def test_support_at_the_threshold_passes(baskets, support, expected):
    assert sets(baskets, min_support=support) == expected


def test_both_thresholds_must_be_met():
    assert sets("a*3 b*2 c", min_support=0.1, min_count=2) == {"a": 3, "b": 2}
    assert sets("a*3 b*2 c", min_support=0.5, min_count=2) == {"a": 3}


def test_confidence_at_the_threshold_passes():
    assert rules("ab*4 a c", min_count=1, min_confidence=0.8) == {"a>b": (4, 5), "b>a": (4, 4)}
    assert rules("ab*4 a c", min_count=1, min_confidence=1.0) == {"b>a": (4, 4)}


@pytest.mark.parametrize(
    "options",
    [
        *({"min_support": value} for value in (0, -0.1, 5, math.nan, "0.1", True)),
        *({"min_count": value} for value in (0, 1.5, True)),
        {},
        {"min_count": 1, "kind": "largest"},
        {"min_count": 1, "algorithm": "eclat"},
        {"min_count": 1, "max_length": 0},
        {"min_count": 1, "min_length": 3, "max_length": 2},
    ],
)
def test_a_wrong_call_is_refused(options):
    with pytest.raises(sqlmine.UsageError):
        sets("a b", **options)


@pytest.mark.parametrize("confidence", [-0.1, 80, math.nan])
def test_confidence_out_of_range_is_refused(confidence):
    with pytest.raises(sqlmine.UsageError, match="min_confidence"):
        rules("ab", min_count=1, min_confidence=confidence)


def test_an_unknown_option_is_refused():
    with pytest.raises(sqlmine.UsageError, match="basket"):
        sqlmine.baskets([["a"]], baskets="id")


def test_a_rules_support_is_that_of_all_its_items():
    assert rules("xy*2 x*6 z*2", min_support=0.3, min_confidence=0.2) == {}


def test_repeats_count_once():
    assert sets("aab a bbb", min_count=1) == {"a": 2, "b": 2, "ab": 1}
    assert sets("aaa bb b", min_count=2) == {"b": 2}
    assert rules("aab a bbb", min_count=1) == {"a>b": (1, 2), "b>a": (1, 2)}


def test_empty_baskets_count():
    result = sqlmine.baskets(parse("ab a - -")).rules(min_count=1)
    assert result.run.baskets == 4
    assert result.to_arrow()["lift"].to_pylist() == [2, 2]


@pytest.mark.parametrize(
    ("sql_type", "p", "q"),
    [
        ("BIGINT", 2**53, 2**53 + 1),
        ("BIGINT", -1, 0),
        ("INTEGER", 2, 10),
        ("HUGEINT", 2**64, 2**64 + 1),
        ("UUID", uuid.UUID(int=1), uuid.UUID(int=2**127)),
        ("VARCHAR", "Zebra", "apple"),
    ],
)
def test_items_keep_their_type_and_order(sql_type, p, q):
    con = duckdb.connect()
    con.execute(f"CREATE TABLE lines (id INTEGER, sku {sql_type})")
    con.executemany("INSERT INTO lines VALUES (?, ?)", [(1, q), (1, p), (2, p), (3, q)])
    baskets = sqlmine.baskets("lines", con=con, basket="id", item="sku")
    written = baskets.itemsets(min_count=1, into="found")
    assert con.sql("SELECT items, count FROM found").fetchall() == [([p], 2), ([q], 2), ([p, q], 1)]
    assert con.table("found").types[0] == f"{sql_type}[]"
    assert written.to_arrow().to_pylist() == baskets.itemsets(min_count=1).to_arrow().to_pylist()


def test_an_empty_result_keeps_its_columns_and_names_a_support():
    baskets = sqlmine.baskets(parse("a b"))
    empty = baskets.itemsets(min_support=0.9)
    assert len(empty) == 0
    assert empty.to_arrow().schema == baskets.itemsets(min_count=1).to_arrow().schema
    assert "min_support=0.5" in " ".join(empty.run.notes)


def test_no_rules_names_a_support_that_gives_some():
    baskets = sqlmine.baskets(parse("ab*2 c*8"))
    empty = baskets.rules(min_support=0.9)
    assert empty.to_arrow().schema == baskets.rules(min_support=0.2).to_arrow().schema
    assert len(empty) == 0
    assert "min_support=0.2" in " ".join(empty.run.notes)


def test_no_items_at_all():
    baskets = [[]]
    assert len(sqlmine.baskets(baskets).itemsets(min_support=0.5, kind="maximal")) == 0
    assert len(sqlmine.baskets(baskets).rules(min_support=0.5)) == 0


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("frequent", {"u": 4, "a": 2, "au": 2}),
        ("closed", {"u": 4, "au": 2}),
        ("maximal", {"au": 2}),
        ("generators", {"a": 2}),
    ],
)
def test_an_item_in_every_basket(kind, expected):
    assert sets("ua ua ub u", min_count=2, kind=kind) == expected


def test_maximal_sets_have_their_own_counts():
    assert sets("pq*3 pr r r", min_count=1, kind="maximal") == {"pq": 3, "pr": 1}


@pytest.mark.parametrize("kind", ["closed", "maximal"])
def test_max_length_does_not_make_sets_closed(kind):
    assert sets("abc*2 d*2", min_count=2, max_length=2, kind=kind) == {"d": 2}


def test_there_is_no_hidden_length_cap():
    assert len(sets("abcdefghijkl*2", min_count=2)) == 4095
    assert len(sets("vwxyz", min_count=1)) == 31
    assert len(rules("vwxyz", min_count=1)) == 180


def test_consequents_of_any_size():
    assert len(rules("abc*2 ab a", min_count=2, min_confidence=0.6)) == 10
    found = rules("abc*2 a", min_count=2, min_confidence=0.6)
    assert len(found) == 12
    assert {"a>bc", "b>ac", "c>ab"} <= found.keys()
    assert rules("abc*2 ab ac bc", min_count=2, min_confidence=0.9) == {}


@pytest.mark.parametrize("length", [40, 200])
def test_one_long_basket(length):
    baskets = sqlmine.baskets([list(range(length))] * 2 + [[]])
    for kind in ("closed", "maximal"):
        assert itemsets_of(baskets.itemsets(min_count=2, kind=kind)) == {tuple(range(length)): 2}
    assert len(baskets.itemsets(min_count=2, kind="generators")) == length
    assert len(baskets.itemsets(min_count=2, max_length=2)) == length * (length + 1) // 2
    for too_much in (baskets.itemsets, baskets.rules):
        with pytest.raises(sqlmine.LimitError, match=r"100,000,000.*max_length.*closed"):
            too_much(min_count=2)
    with pytest.raises(sqlmine.LimitError):
        baskets.itemsets(min_count=2, max_length=20)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    ("kind", "said"),
    [("frequent", "at least 1,099,511,627,775 frequent"), ("maximal", "1 itemset from 2")],
)
def test_one_long_basket_under_a_2_gb_cap(tmp_path, kind, said):
    path = tmp_path / "long.dat"
    path.write_text(2 * f"{' '.join(map(str, range(40)))}\n")
    command = [sys.executable, "-m", "sqlmine", "itemsets", path, "--min-count=2", f"--kind={kind}"]
    capped = ["sh", "-c", 'ulimit -v 2097152 && exec "$@"', "sh", *command]
    assert said in subprocess.run(capped, capture_output=True, text=True).stderr


def test_maximal_sets_do_not_need_all_closed_sets():
    baskets = [[item for item in range(40) if item != left_out] for left_out in range(40)]
    found = sqlmine.baskets(baskets).itemsets(min_count=1, kind="maximal")
    assert itemsets_of(found) == {tuple(basket): 1 for basket in baskets}


def test_the_limit_is_adjustable_and_inclusive():
    assert len(sets("abcde", min_count=1, max_results=31)) == 31
    with pytest.raises(sqlmine.LimitError, match="31 frequent itemsets"):
        sets("abcde", min_count=1, max_results=30)
    assert len(rules("abcde", min_count=1, max_results=180)) == 180
    with pytest.raises(sqlmine.LimitError, match="180 rules"):
        rules("abcde", min_count=1, max_results=179)


def test_an_absurd_basket_is_refused_with_a_way_out():
    baskets = [list(range(10_001)), [1, 2]]
    with pytest.raises(sqlmine.LimitError, match=r"10,001 items.*max_basket_size"):
        sqlmine.baskets(baskets).itemsets(min_count=1, kind="closed")
    assert len(sqlmine.baskets(baskets, max_basket_size=100).itemsets(min_count=1)) == 3
    assert len(sqlmine.baskets(baskets).itemsets(min_count=2)) == 3  # its rare items are no load


def test_a_wide_catalogue():
    ids = list(range(1, 1_000_001))
    lines = pa.table({"id": ids + ids, "sku": [0] * len(ids) + ids})
    found = sqlmine.baskets(lines, basket="id", item="sku").itemsets(min_count=2)
    assert itemsets_of(found) == {(0,): 1_000_000}


def test_large_counts_do_not_overflow():
    found = sqlmine.baskets(parse("ab*100000 c*100000")).rules(min_count=1)
    assert found.to_arrow()["lift"].to_pylist() == [2, 2]


def test_order_depends_on_neither_input_order_nor_threads():
    baskets = parse("ba ab dc cd")
    for threads in (1, 2, 4):
        random.Random(threads).shuffle(baskets)
        found = sqlmine.baskets(baskets, threads=threads).itemsets(min_count=2)
        assert ["".join(items) for items in itemsets_of(found)] == ["a", "b", "c", "d", "ab", "cd"]
