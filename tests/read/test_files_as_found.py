"""Files that other programs write: each is read, or its advice leads to the right baskets."""

import shlex
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner
from read_back import bag, read, written

import sqlmine
from sqlmine import DataError, UsageError
from sqlmine.cli import main
from sqlmine.read.reading import spelled

LONG = {"basket": "o", "item": "i"}
LINES = {"layout": "baskets"}
TWO = bag([["tea", "jam"], ["tea"]])
SHOP = "o,i,status,code\n1,tea,paid,A\n1,jam,,\n2,bun,void,\n2,egg,,\n3,tea,paid,\n"


@pytest.mark.parametrize(
    "cells",
    [
        ("['tea', 'jam']", "['tea']"),
        ("['tea' 'jam']", "['tea']"),
        ("['tea'\n 'jam']", "['tea' None]"),
        ('["tea","jam"]', '["t\\u0065a", null]'),
        ("[tea, jam]", "[tea]"),
        ("{tea,jam}", "{tea}"),
        ("{'tea', 'jam'}", "{'tea'}"),
        ("('tea', 'jam')", "('tea',)"),
        ("frozenset({'tea', 'jam'})", "frozenset({'tea'})"),
        ("[np.str_('tea'), np.str_('jam')]", "array(['tea'], dtype=object)"),
        ('c("tea", "jam")', 'c("tea")'),
    ],
)
def test_cells_that_spell_lists(tmp_path, cells):
    path = tmp_path / "lists.csv"
    pd.DataFrame({"o": [1, 2], "i": cells}).to_csv(path, index=False)
    for options in ({}, LINES, LONG, {"item": "i", "separator": ","}):
        assert read(path, **options).baskets == TWO


def test_the_elements_of_lists_stay_whole(tmp_path):
    odd = ["baker's yeast", 'a "b", c', "x\\y'\"", "1\xa02", "[0,5)", "None", "np.a(b"]
    cells = [repr(odd), "[1 2  3]", "set()", "{age=[1,5),baker's yeast}"]
    pd.DataFrame({"items": cells}).to_csv(tmp_path / "a.csv")
    expected = [odd, ["1", "2", "3"], [], ["age=[1,5)", "baker's yeast"]]
    assert read(tmp_path / "a.csv").baskets == bag(expected)
    with pytest.raises(DataError, match="no whole list"):
        read(written(tmp_path, "o,i\n1,[1 2 3 ... 7 8 9]\n"))
    with pytest.raises(DataError, match="needs quotes"):
        read(written(tmp_path, "o,i\n1,{tea,jam}\n2,{tea}\n"), **LINES, basket="o")


@pytest.mark.parametrize("items", [["{3F25-04E0}", "{77A1}"], ["[1,5)", "[5,9]"], ["[a]", "[b c]"]])
def test_brackets_alone_make_no_list(tmp_path, items):
    pd.DataFrame({"o": 1, "i": items}).to_csv(tmp_path / "a.csv")
    assert read(tmp_path / "a.csv", **LONG).baskets == [items]


@pytest.mark.parametrize(
    ("content", "options", "dropped"),
    [
        ('"o" "i"\n"1" 1 "tea"\n"2" 1 "jam"\n"3" 2 "tea"\n', LONG, {}),
        ("o\ti\n1\t7\ttea\n2\t7\tjam\n3\t8\ttea\n", LONG, {}),
        (",items\n1,tea,jam\n2,tea\n", {}, {}),
        (",items\n1,tea,jam\n2,tea\n", LINES, {}),
        ("{tea,jam}\n{tea}\n", {}, {}),
        ("o,i\n1,tea\n1,jam\n2,tea\nExported on 3 May\n", LONG, {"lines below the data": 1}),
        ("o,i\n1,tea\n1,jam\n2,tea\nExported on 3 May,\n", LONG, {"lines below the data": 1}),
        ("tea,jam\ntea\nExported on 3 May\n", LINES, {"lines below the data": 1}),
        ("id,tea,jam\n,-,-\n1,1,1\n2,1,0\n", {}, {"lines above the data": 1}),
        ("id,tea,jam\n,-,-\n1,x,x\n2,x,-\n", {"layout": "onehot"}, {"lines above the data": 1}),
        ("o,i\n1,tea\n1,j\0am\n2,tea\n\0", LONG, {}),
        (
            '"Sales\no,i\n1,"tea"\n1,jam\n2,tea',
            {**LONG, "skip_lines": 1},
            {"lines above the data": 1},
        ),
        ('o,i\n1,\xa0tea\n1,jam\u202f\n2,  "tea"\n', LONG, {}),
        ("\xa0tea,jam\xa0\ntea\n", LINES, {}),
        ("o\ti\r\n1\ttea\r\n1\tjam\r\n2\ttea\r\n".encode("utf-16"), LONG, {}),
        ("1,tea\n1,jam\n2,tea\n", {**LONG, "column_names": ["o", "i"]}, {}),
        ("a,b\n1,1\n1,0\n", {"column_names": ["tea", "jam"], "header": True}, {}),
        ("1,1\n1,0\n", {"column_names": ["tea", "jam"]}, {}),
    ],
)
def test_what_is_certain_is_read(tmp_path, content, options, dropped):
    got = read(written(tmp_path, content), **options)
    assert (got.baskets, got.dropped) == (TWO, dropped)


def test_a_bare_na_is_missing_only_among_quoted_texts(tmp_path):
    got = read(
        written(tmp_path, '"","o","i"\n"1",1,"NA"\n"2",1,NA\n"3",1,"NA"\n"4",NA,"tea"\n'), **LONG
    )
    assert got.baskets == [["NA"]]
    assert got.dropped == {"rows with no basket key": 1, "rows with no item": 1}
    assert read(written(tmp_path, '"tea","NA"\n"tea",NA\n'), **LINES).baskets == bag(
        [["tea", "NA"], ["tea"]]
    )
    assert read(written(tmp_path, '"o","i"\n1,NA\n1,ZA\n'), **LONG).baskets == [["NA", "ZA"]]


def test_a_row_of_units_under_attributes(tmp_path):
    got = read(written(tmp_path, "mass,length\nkg,(cm)\n1,2\n1,3\n"), layout="attributes")
    assert got.baskets == bag([["mass=1", "length=2"], ["mass=1", "length=3"]])


def test_small_numbers_of_a_workbook_stay_apart(tmp_path):
    book = openpyxl.Workbook()
    for item in ("i", 1e-10, 2e-10, 0, 0.1 + 0.2, "1.10", "007", True, str(2**53 + 1)):
        book.active.append(["o", item])
    book.save(tmp_path / "a.xlsx")
    expected = ["1e-10", "2e-10", "0", "0.3", "1.10", "007", "true", str(2**53 + 1)]
    assert read(tmp_path / "a.xlsx", **LONG).baskets == bag([expected])


def test_only_a_key_is_filled_from_one_basket_to_the_next(tmp_path):
    path = written(tmp_path, SHOP.replace("1,jam", ",jam"))
    for source in (path, pd.read_csv(path)):
        got = read(source, **LONG, fill_down=["o", "code"], where="code = 'A'")
        assert got.baskets == [["jam", "tea"]]
    with pytest.raises(UsageError, match="in an order"):
        read(query="SELECT 1 AS o, 2 AS i", **LONG, fill_down="o")


def workbook(folder, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if rows[2][0] is None:
            sheet.merge_cells("A2:A3")
    book.save(folder / "a.xlsx")
    return folder / "a.xlsx"


ROWS = [["o", "i"], [1, "tea"], [1, "jam"], [2, "tea"]]
# A file, the options that fall short, and which piece of advice a user who knows the file takes.
ADVISED = [
    ("o,i\n1,tea\n1,jam\n2,tea\n", {}, [0]),
    ("1,tea\n1,jam\n2,tea\n", {}, [0]),
    ("o,i\n1,tea\n1,jam\n2,tea\n", {"item": "i"}, [0]),
    ("order,sku\n1,tea\n1,jam\n2,tea\n", {"basket": "ordre", "item": "skus"}, [0]),
    ("tea,jam\ntea\n", {}, [0]),
    ('o,items\n1,"tea,jam"\n2,tea\n', {}, [0]),
    ('o,items\n1,"tea,jam"\n2,tea\n', {"item": "items"}, [0]),
    ('o,items\n1,"tea,jam"\n2,tea\n', LINES, [0, 0]),
    ('o,items\n1,"tea,jam"\n2,tea\n', {**LINES, "header": True}, [0]),
    ('o,i\n1,"tea,jam"\n2,tea\n', LONG, [0]),
    ('"tea,jam"\n"tea"\n', LINES, [0]),
    ("tea jam\ntea\n", LINES, [0]),
    ("a,b\n['tea' 'jam'],[1 2]\n['tea'],[]\n", {}, [0]),
    (",items\n1,tea,jam\n2,tea\n", {"item": "items"}, [0, 0]),
    ('1,"tea,jam"\n2,tea\n', LINES, [0]),
    ('1,"tea,jam"\n2,tea\n', {}, [0]),
    ("tid,items\n1,tea jam\n2,tea\n", {}, [0]),
    ("\nValues,,\ntea,jam\ntea\n", LINES, [0]),
    ("5012,tea,jam\n4870,tea\n", LINES, [0]),
    ("T1,2025-01-02,tea,jam\nT2,2025-01-02,tea\n", LINES, [0]),
    ("Sales of May\ntea,jam\ntea\n", LINES, [0]),
    ('"Sales\no,i\n1,tea\n1,jam\n2,tea\n', LONG, [0]),
    ("items\ntea,jam\ntea\n", LINES, [0]),
    ("o,i,n\n1,tea,é\n1,jam,\n2,tea,\n".encode("cp1252"), LONG, [0]),
    ("o,i\n1,tea\n1,jam\n2,tea\n".encode("utf-16-be"), {}, [0, 0]),
    ("o,i\n1,tea\n,jam\n2,tea\n", LONG, [0]),
    ("o,i\n1,tea\n,jam\n,jam\n,tea\n2,tea\n", {"basket": "o", "item": "lower(i)"}, [0]),
    (SHOP, {**LONG, "where": "status = 'paid'"}, [0]),
    (SHOP, {**LONG, "where": "o <> '2'", "group_by": "status"}, [0]),
    ({"sales": [*ROWS[:2], [None, "jam"], ROWS[3]]}, LONG, [0]),
    ({"may": ROWS[:3], "june": ROWS}, LONG, [1]),
]


def saved(folder, content):
    return workbook(folder, **content) if isinstance(content, dict) else written(folder, content)


@pytest.mark.parametrize(("content", "options", "choices"), ADVISED)
def test_advice_leads_to_the_right_baskets(tmp_path, content, options, choices):
    path = saved(tmp_path, content)
    for choice in choices:
        with pytest.raises(DataError) as asked:
            read(path, **options)
        assert all(spelled(keywords) in str(asked.value) for keywords in asked.value.advice)
        options = {**options, **asked.value.advice[choice]}
    assert read(path, **options).baskets == TWO


@pytest.mark.parametrize(("content", "options", "choices"), ADVISED)
@pytest.mark.slow
def test_the_printed_command_gives_the_right_counts(tmp_path, content, options, choices):
    words = ["itemsets", str(saved(tmp_path, content)), "--min-count", "1", "--format", "csv"]
    for name, value in options.items():
        words += [f"--{name}"] if value is True else [f"--{name.replace('_', '-')}", value]
    for choice in choices:
        printed = CliRunner().invoke(main, words).stderr
        words = shlex.split(printed.rpartition("\nTry")[2].splitlines()[1 + choice])[1:]
    CliRunner().invoke(main, [*words, "-o", str(tmp_path / "found.csv")], catch_exceptions=False)
    assert sorted(pd.read_csv(tmp_path / "found.csv")["count"]) == [1, 1, 2]


@pytest.mark.parametrize(
    ("content", "options", "choice", "baskets"),
    [
        ('"Doe, J","Roe, J"\n"Doe, J"\n', LINES, -1, [["Doe, J", "Roe, J"], ["Doe, J"]]),
        ("5012,tea\n4870,tea\n", LINES, -1, [["5012", "tea"], ["4870", "tea"]]),
        ("o,i\n1,tea\n,jam\n,bun\n", LONG, -1, [["tea"]]),
        (SHOP, {**LONG, "where": "status = 'paid'"}, -1, [["tea"], ["tea"]]),
        ("Earl Grey tea\ntea,jam\n", LINES, -1, [["Earl Grey tea"], ["tea", "jam"]]),
        ("a;b,c\nd;e\nf,g\n", {**LINES, "as_is": True}, 1, [["a", "b,c"], ["d", "e"], ["f,g"]]),
        ("0,1\n0,1\n0,0\n", {"layout": "onehot"}, 1, [["column2"], ["column2"], []]),
        ("Who,,What\nn,a,d\nx,1,t\n", {"layout": "attributes"}, 0, [["n=x", "a=1", "d=t"]]),
        ("a,b\nx,y\nx,y,z\n", {"layout": "attributes"}, 0, ["ab", "xy", "xyz"]),
    ],
)
def test_the_other_ways_out(tmp_path, content, options, choice, baskets):
    path = written(tmp_path, content)
    with pytest.raises(DataError) as asked:
        read(path, **options)
    assert read(path, **options | asked.value.advice[choice]).baskets == bag(baskets)


def test_advice_about_labels_is_not_taken_for_the_baskets(tmp_path):
    with pytest.raises(DataError, match="not UTF-8") as asked:
        read([[1]], labels=written(tmp_path, "id,name\n1,thé\n".encode("cp1252")))
    assert asked.value.advice == ()


def test_a_long_file_gets_a_proposal():
    with pytest.raises(DataError) as asked:
        sqlmine.baskets(Path(__file__).parents[2] / "datasets/shop.csv").profile()
    assert asked.value.advice[0] == {"basket": "order_id", "item": "product"}
