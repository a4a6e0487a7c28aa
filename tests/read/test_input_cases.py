"""Dirty input that other miners get wrong, each with its right answer."""

import uuid

import duckdb
import pandas as pd
import pytest
from oracle import itemsets_of, parse, rules_of
from read_back import written

import sqlmine

P = 2**53
LONG = {"basket": "basket", "item": "item"}


def mined(source=None, count=1, **options):
    result = sqlmine.baskets(source, **options).itemsets(min_count=count)
    return itemsets_of(result), result.run


def values(rows):
    return f"SELECT * FROM (VALUES {rows}) AS t (basket, item)"


def test_repeats_in_a_basket_count_once():
    assert mined(parse("aab a bbb"))[0] == {("a",): 2, ("b",): 2, ("a", "b"): 1}
    rules = rules_of(sqlmine.baskets(parse("aab a bbb")).rules(min_count=1))
    assert rules == {(("a",), ("b",)): (1, 2, 2), (("b",), ("a",)): (1, 2, 2)}


def test_quantities_mean_presence_and_negative_ones_do_not():
    found, _ = mined(pd.DataFrame({"a": [3, 1, 0], "b": [0, 2, 1]}), layout="onehot")
    assert found == {("a",): 2, ("b",): 2, ("a", "b"): 1}
    found, run = mined(pd.DataFrame({"a": [-3, 1], "b": [1, 0]}), layout="onehot")
    assert found == {("a",): 1, ("b",): 1}
    assert run.dropped == {"cells with a negative quantity": 1}


@pytest.mark.parametrize(
    ("a", "b", "gap"), [("'a'", "'b'", "NULL"), ("1.5::DOUBLE", "2.5", "'NaN'::DOUBLE")]
)
def test_null_and_nan_are_no_items(a, b, gap):
    found, run = mined(query=values(f"(1,{a}),(1,{gap}),(2,{a}),(2,{b}),(2,{gap}),(3,{b})"), **LONG)
    assert sorted(found.values()) == [1, 2, 2]
    assert (run.baskets, run.dropped) == (3, {"rows with no item": 2})


def test_blank_items_are_trimmed_in_files_and_kept_in_tables(tmp_path):
    found, run = mined(written(tmp_path, "a,b,\na,,\n a , b\n"), layout="baskets")
    assert (run.baskets, found) == (3, {("a",): 3, ("b",): 2, ("a", "b"): 2})
    assert mined(query=values("(1, 'a'), (2, ' a ')"), **LONG)[0] == {("a",): 1, (" a ",): 1}


def test_rows_without_a_key_are_reported():
    found, run = mined(query=values("(NULL, 'a'), (NULL, 'b'), (1, 'a')"), **LONG)
    assert (run.baskets, found, run.dropped) == (1, {("a",): 1}, {"rows with no basket key": 2})


@pytest.mark.parametrize("keys", [("'1', '23'", "'12', '3'"), ("'a:', 'b'", "'a', ':b'")])
def test_composite_keys_do_not_run_together(keys):
    query = f"FROM (VALUES ({keys[0]}, 'a'), ({keys[1]}, 'b'), ('1', NULL, 'c')) AS t (x, y, item)"
    found, run = mined(query=query, basket=["x", "y"], item="item")
    assert (run.baskets, found) == (2, {("a",): 1, ("b",): 1})


@pytest.mark.parametrize(
    "options",
    [
        {"source": parse("ab a - -")},
        {"source": parse("ab a z z"), "exclude": "z"},
        {"query": values("(1, 'a'), (1, 'b'), (2, 'a'), (3, NULL), (4, NULL)"), **LONG},
        {"query": "FROM (VALUES (['a', 'b']), (['a']), ([]), (NULL)) AS t (items)"},
    ],
)
def test_empty_baskets_count(options):
    rules = sqlmine.baskets(**options).rules(min_count=1)
    assert rules.run.baskets == 4
    assert rules.to_arrow()["lift"].to_pylist() == [2, 2]


@pytest.mark.parametrize("filler", [0, 300_000])
def test_ids_in_a_file_are_never_retyped(tmp_path, filler):
    ids = ["007", "7", "1.10", "1.1", "12E3", "12000", "T", "yes", str(P), str(P + 1), "0.5"]
    rows = "".join(f"x{n},7\n" for n in range(filler)) + "".join(f"{i},{i}\n" for i in ids)
    found, run = mined(written(tmp_path, "basket,item\n" + rows), **LONG)
    assert found == {(i,): 1 for i in ids} | {("7",): filler + 1}
    assert run.baskets == filler + len(ids)


def test_mixed_types_are_read_as_text():
    frame = pd.DataFrame({"basket": [1, 1, 2], "item": [71053, "85123A", None]})
    for source, options in (([[71053, "85123A"], [None]], {}), (frame, LONG)):
        found, run = mined(source, **options)
        assert found[("71053", "85123A")] == 1
        assert len(found) == 3
        assert "mixed types" in run.notes[0]


@pytest.mark.parametrize(
    ("p", "q"), [(P, P + 1), (-1, 0), (2**64, 2**64 + 1), (uuid.UUID(int=1), uuid.UUID(int=2))]
)
def test_big_and_odd_ids_stay_apart(p, q):
    con = duckdb.connect()
    con.execute(f"CREATE TABLE t AS {values('(1, $1), (1, $2), (2, $1), (3, $2)')}", [p, q])
    expected = {(str(p),): 2, (str(q),): 2, (str(p), str(q)): 1}
    for found, _ in (mined([[p, q], [p], [q]]), mined("t", con=con, **LONG)):
        assert {tuple(map(str, items)): count for items, count in found.items()} == expected
        assert type(p) is not int or (p, q) in found


@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_unicode(tmp_path, mark, end):
    path = written(tmp_path, mark + end.join(["thé,茶", "thé,茶", "Thé,🍵", "the\u0301", ""]))
    found, _ = mined(path, 2, layout="baskets")
    assert found == {("thé",): 2, ("茶",): 2, ("thé", "茶"): 2}


def test_a_first_basket_is_no_header(tmp_path):
    found, run = mined(written(tmp_path, "tea,jam\ntea,jam\ntea,bun\n"), layout="baskets")
    assert run.baskets == 3
    assert found == {("tea",): 3, ("jam",): 2, ("bun",): 1, ("jam", "tea"): 2, ("bun", "tea"): 1}


def test_an_item_with_a_comma_is_not_two_items(tmp_path):
    found, _ = mined(written(tmp_path, '"a,b"\n"a,b"\na,b\na,b\n'), 2, layout="baskets")
    assert found == {("a,b",): 2, ("a",): 2, ("b",): 2, ("a", "b"): 2}


def test_no_rows_at_all(tmp_path):
    for source, options in (([], {}), (written(tmp_path, "basket,item\n"), LONG)):
        with pytest.raises(sqlmine.EmptySourceError, match="no baskets"):
            mined(source, **options)


def test_an_unquoted_date_in_a_filter(tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text("id,item,day\n1,tea,2025-01-02\n2,jam,2025-08-03\n")
    with pytest.raises(sqlmine.DataError, match="date in quotes"):
        sqlmine.baskets(path, basket="id", item="item", where="day > 2025-07-01").profile()
