"""A row is dropped unasked only where that is certain. A doubt has advice for both answers."""

import shlex

import pandas as pd
import pytest
from click.testing import CliRunner
from read_back import bag, read, written

import sqlmine
from sqlmine import DataError
from sqlmine.cli import main

LONG = {"basket": "order", "item": "item"}
LINES, ONE_HOT, ATTRIBUTES = ({"layout": name} for name in ("baskets", "onehot", "attributes"))
TWO = bag([["tea", "jam"], ["tea"]])
PAIRS = "order,item\n1,tea\n1,jam\n2,tea\n"
SALES = "order,item,qty\n1,tea,1\n1,jam,2\n2,tea,1\n"
TOTALS = ["Summe", "Gesamtergebnis", "Total général", "合計", "Total (3 orders)"]


def advice(path, options):
    with pytest.raises(DataError) as asked:
        read(path, **options)
    return [options | keywords for keywords in asked.value.advice]


def pivot(name):
    orders, items = pd.Series([1, 1, 2], name="order"), pd.Series(["tea", "jam", "tea"])
    return pd.crosstab(orders, items, margins=True, margins_name=name).to_csv()


@pytest.mark.parametrize(
    ("content", "options", "count"),
    [
        ("order,item\nC1,POST\n1,100\n2,101\n", LONG, 3),
        ("order,item\nguest,GIFT\n1,100\n2,101\n3,101\n", LONG, 4),
        (PAIRS + "guest,tea\n", LONG, 3),
        (PAIRS + "3,\n", LONG, 3),
        ("item,order,qty\ntea,1,1\njam,1,1\nTotal,2,2\n", LONG, 2),
        ("gift card\ntea,jam,egg\ntea,jam,ham\njam,egg,ham\n", LINES, 4),
        ("who,tea,jam\nann,1,0\nbob,0,1\ncy,1,1\n", ONE_HOT, 3),
        ("who,tea,jam\nann,1,4\nbob,2,1\ncy,9,2\n", ONE_HOT, 3),
        ("0,1,2\n1,2\n0,2\n", LINES, 3),
    ],
)
def test_data_is_kept_unasked(tmp_path, content, options, count):
    assert len(read(written(tmp_path, content), **options).baskets) == count


@pytest.mark.parametrize(
    ("content", "options", "without", "within"),
    [
        ("kids,cars\nnone,none\n" + "1,2\n0,1\n" * 30, ATTRIBUTES, 60, 61),
        ("q1,q2,q3\na,b,c\na,b,d\nNo answer given,,\n", ATTRIBUTES, 2, 3),
        (PAIRS + "Web order 3,\n", LONG, 2, 3),
        (PAIRS + "Total,3\n", LONG, 2, 3),
        (PAIRS + "Printed on May 3, 2025", LONG, 2, 3),
        *((f"{SALES}{word},,4\n", LONG, 2, 3) for word in TOTALS),
        ("order,item,qty\nann,tea,1\nann,jam,2\nbob,tea,1\nSumme,,4\n", LONG, 2, 3),
        ("order,item\nann,tea\nann,jam\nbob,tea\nSumme,3\n", LONG, 2, 3),
        ("who,tea,jam\nann,1,1\nbob,1,0\ncy,0,1\nSumme,2,2\n", ONE_HOT, 3, 4),
        ("who,tea,jam\norder,,\n1,1,1\n2,1,0\n", ONE_HOT, 2, 3),
        (SALES + "Total,,6\nAverage,,1.2\n", LONG, 2, 4),
        (SALES + "Summe,,4\n\nExported on 3 May\n", LONG, 2, 3),
        (SALES + "Report generated,2025-05-03,\n", LONG, 2, 3),
        (SALES + "2,tea,1\n" * 40_000 + "Summe,,4\n", LONG, 2, 3),
        (SALES + "".join(f"{n},tea,1\n{n} Total,,1\n" for n in range(3, 9)), LONG, 8, 14),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_doubt_has_advice_for_both_answers(tmp_path, content, options, without, within):
    path = written(tmp_path, content)
    counts = [len(read(path, **way).baskets) for way in advice(path, options)]
    assert counts == [without, within]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (SALES + "Total,,4\n", LONG),
        (PAIRS.replace("item\n", "item\n-----,----\n"), LONG),
        (SALES + "Exported on 3 May,,\n", LONG),
        ("id,tea,jam\n,-,-\n1,1,1\n2,1,0\n", ONE_HOT),
    ],
)
def test_as_is_keeps_even_what_is_certain(tmp_path, content, options):
    path = written(tmp_path, content)
    assert read(path, **options).baskets == TWO
    assert len(read(path, **options, as_is=True).baskets) == 3


def test_skipped_last_lines_are_counted(tmp_path):
    path = written(tmp_path, PAIRS + "3,egg\n\n4,egg\n")
    got = read(path, **LONG, skip_last_lines=2)
    assert (got.baskets, got.dropped["lines below the data"]) == (TWO, 2)
    with pytest.raises(DataError, match="5 lines here at most"):
        read(path, **LONG, skip_last_lines=9)


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (",0,1\n0,tea,jam\n1,tea,\n", LINES),
        ("0,1\ntea,jam\ntea,\n", LINES),
        ("1,tea\n1,jam\n2,tea\n", {"basket": "1", "item": "2"}),
    ],
)
def test_numbered_columns(tmp_path, content, options):
    assert read(written(tmp_path, content), **options).baskets == TWO


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (pivot("All"), ONE_HOT),
        (pivot("Grand Total"), ONE_HOT),
        (",qty,qty\nitem,jam,tea\norder,,\n1,1,1\n2,,1\n", {}),
        (",qty,qty\nitem,jam,tea\norder,,\n1,2,1\n2,,3\n", ONE_HOT),
        ("Sum of qty,Column Labels,\nOrder,jam,tea\n1,1,1\n2,,1\n", {}),
        ("Order,Item 1,Item 2,Item 3\n1,tea,jam,\n2,tea,,\n", {}),
        ("id;tea;jam\n1;Sí;Sí\n2;Sí;No\n", {}),
        ("id,tea,jam\n1,1,1\n2,1,NA\n", {}),
        ("Shop:,Main\nFrom:,2025-01-01\n\n" + SALES, {}),
    ],
)
def test_the_first_advice_is_right(tmp_path, content, options):
    path = written(tmp_path, content)
    assert read(path, **advice(path, options)[0]).baskets == TWO


@pytest.mark.parametrize("content", ["a,b\nkg,cm\n1,2\n1,3\n", "a,b\n1,2\n1,3\nNo answer,\n"])
def test_the_printed_command_leaves_the_row_out(tmp_path, content):
    words = ["itemsets", str(written(tmp_path, content)), "--layout", "attributes"]
    printed = CliRunner().invoke(main, [*words, "--min-count", "1"]).stderr
    assert ", --" not in printed
    words = shlex.split(printed.rpartition("\nTry")[2].splitlines()[1])[1:]
    CliRunner().invoke(main, [*words, "-o", str(tmp_path / "found.csv")], catch_exceptions=False)
    assert sorted(pd.read_csv(tmp_path / "found.csv")["count"]) == [1, 1, 1, 1, 2]


def test_columns_that_share_their_words_are_not_proposed_as_key_and_item(tmp_path):
    path = written(tmp_path, "V1,V2\ntea,jam\ntea,\njam,egg\n")
    assert advice(path, {})[0] == LINES


def test_a_time_with_a_space_before_its_offset(tmp_path):
    content = "order,item,t\n1,tea,2025-01-31 10:00:00 -0500\n2,jam,2025-01-31 10:00:00 +0100\n"
    where = "t > TIMESTAMPTZ '2025-01-31 12:00:00+00'"
    assert read(written(tmp_path, content), **LONG, where=where).baskets == [["tea"]]


def test_other_formats_refuse_to_skip_last_lines(tmp_path):
    (tmp_path / "baskets.dat").write_text("1 2\n3 4\n")
    with pytest.raises(sqlmine.UsageError, match="CSV files and sheets"):
        sqlmine.baskets(tmp_path / "baskets.dat", skip_last_lines=1).itemsets(min_count=1)


@pytest.mark.parametrize("indent", [0, 2])
def test_a_table_saved_by_columns_is_not_taken_for_a_row(tmp_path, indent):
    frame, path = (
        pd.DataFrame({"order": [1, 1, 2], "item": ["tea", "jam", "tea"]}),
        tmp_path / "a.json",
    )
    frame.to_json(path, indent=indent)
    for options in ({}, LONG):
        with pytest.raises(DataError, match='orient="records"'):
            read(path, **options)
    frame.to_json(path, indent=indent, orient="records")
    assert read(path, **LONG).baskets == TWO


@pytest.mark.parametrize(
    "how",
    [
        {"values": "qty", "aggfunc": "sum"},
        {"values": ["qty"], "aggfunc": ["sum"], "fill_value": 0},
        {"values": ["qty"], "aggfunc": "sum", "margins": True},
    ],
)
def test_the_first_advice_reads_a_pivot_table_of_quantities(tmp_path, how):
    sales = pd.DataFrame({"order": [1, 1, 2, 3, 4], "item": list("abcde"), "qty": [2, 1, 3, 1, 5]})
    table = sales.pivot_table(index="order", columns="item", **how)
    path, options = written(tmp_path, table.to_csv()), {}
    for _ in range(1 + how.get("margins", 0)):
        options = advice(path, options)[0]
    assert read(path, **options).baskets == bag(["ab", "c", "d", "e"])
