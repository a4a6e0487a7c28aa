"""Numbers, dates, yeses and names as people write them, and the advice where they are in doubt."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from read_back import bag, read, written

from sqlmine import DataError, UsageError
from sqlmine.read.reading import spelled

LONG = {"basket": "o", "item": "i"}
ONE_HOT = bag([["tea", "jam"], ["tea"], []])


def file(folder, cells, delimiter=","):
    """The columns o, i and x, from `x / x`. The items are a, b and so on."""
    rows = [(str(n), "abcdefg"[n], f'"{x}"') for n, x in enumerate(cells.split(" / "))]
    return written(folder, "\n".join(map(delimiter.join, ["oix", *rows])))


def advised(source, choices, **options):
    """Reads by the advice with these numbers, one for each question. Each must be asked."""
    assert len(choices) <= 2
    for choice in choices:
        with pytest.raises(DataError) as caught:
            read(source, **options)
        assert all(spelled(way) in str(caught.value) for way in caught.value.advice)
        options |= caught.value.advice[choice]
    return read(source, **options)


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        ("1.250,50 / 999", 1250.5),
        ("1,300.75 / 999.5", 1300.75),
        ("$3.25 / $1 / 2", 3.25),
        ("1,250,000 / 1,250", 1250000),
        ("-1 250,5 € / 3,25 €", -1250.5),
        ("1\N{NARROW NO-BREAK SPACE}250 / 9", 1250),
        ("($1,300.75) / -$2 / $-3", -1300.75),
        ("CHF 1'250.50 / CHF 2", 1250.5),
        ("1,23,456.50 / 2", 123456.5),
        ("1,5E+03 / 2,5", 1500),
        ("1.250 / 2", 1.25),
    ],
)
def test_a_written_number_in_a_filter_and_as_a_value(tmp_path, cells, value):
    got = read(file(tmp_path, cells), **LONG, where=f"x = {value}", value="x")
    assert [(line["item"], line["value"]) for line in got.lines] == [("a", value)]


@pytest.mark.parametrize(
    ("cells", "delimiter", "values"),
    [
        ("1,250 / 3", ",", (1.25e3, 1.25)),
        ("1.250 / 3", ";", (1.25, 1.25e3)),
        ("Rp 15.000", ",", (15, 15e3)),
    ],
)
def test_a_doubtful_mark_is_asked_about(tmp_path, cells, delimiter, values):
    path = file(tmp_path, cells, delimiter)
    for choice, value in enumerate(values):
        assert advised(path, [choice], **LONG, where=f"x = {value}").baskets == [["a"]]
        edges = {"x": [value, value + 1]}
        got = advised(path, [choice], ignore_columns=["o", "i"], bins=edges)
        assert [f"x=[{value:g},{value + 1:g})"] in got.baskets


@pytest.mark.parametrize(
    ("cells", "blamed"),
    [
        ("1.5 / $3.25 / 1,300.75 / 4 kg", "holds '4 kg'"),
        ("1.5 / $3.25 / 7 / 1.250,50", "holds .*'1.250,50'.*in one way"),
        ("$3 / €3 / 4", "several currencies: '.3', '€3'"),
    ],
)
def test_the_odd_cell_is_blamed(tmp_path, cells, blamed):
    with pytest.raises(DataError, match=blamed) as caught:
        read(file(tmp_path, cells), **LONG, where="x > 1")
    assert not caught.value.advice


@pytest.mark.parametrize(
    ("cells", "where", "choices"),
    [
        ("5 / n/a / ? / - / 0", "x > 1", [0]),
        ("1,250 / n/a / 3", "x > 9", [0, 0]),
        ("1/12/2010 08:26 / 1/2/2010 9:00", "month(x) = 12 AND hour(x) = 8", [0]),
        ("12/1/10 8:26 AM / 2/1/10 9:00 PM", "x >= '2010-12-01'", [1]),
        ("01.12.2010 / 01.02.2010 / none", "x >= '2010-12-01'", [0, 0]),
        ("45658 / 45657.99", "x >= '2025-01-01'", [0]),
        ("45658.25 / 2024-12-31", "hour(x) = 6", [0]),
        ("45658 / 45657 / n/a", "x::DATE = '2025-01-01' AND year(x) > 0", [0, 0]),
        ("20250101 / 20241231", "x::DATE = '2025-01-01'", [0]),
    ],
)
def test_the_advice_on_a_filter_works(tmp_path, cells, where, choices):
    assert advised(file(tmp_path, cells), choices, **LONG, where=where).baskets == [["a"]]


def test_a_stated_date_format(tmp_path):
    late = {**LONG, "where": "x >= '2010-12-01'"}
    path = file(tmp_path, "1/12/2010 08:26 / 1/2/2010 09:00")
    for spelling in ("%d/%m/%Y", "%d/%m/%Y %H:%M"):
        assert read(path, **late, date_format=spelling).baskets == [["a"]]
    for cells in ("1/12/10 / 1/2/10", "12/31/2010 / 1/2/2010"):
        got = advised(file(tmp_path, cells), [0], **late, date_format="%d/%m/%Y")
        assert got.baskets == [["a"]]


@pytest.mark.parametrize(
    ("cells", "choices", "items"),
    [
        ("1,300.75 / 2.5 / 7 / 9", [], "[2.5,9) [9,1300.75]"),
        ("1.300,75 € / 2,5 € / 7 € / 9 €", [], "[2.5,9) [9,1300.75]"),
        ("1,300.75 / 2.5 / 7 / 9 / n/a", [0], "[2.5,9) [9,1300.75]"),
        ("1,300 / 2 / 7 / 9 / n/a / ?", [0, 0], "[2,9) [9,1300]"),
        ("1.5 / 2 / 3 / n/a", [1], "1.5 2 3 n/a"),
        ("1 / 2 / more", [], "1 2 more"),
    ],
)
def test_written_numbers_are_cut_into_ranges(tmp_path, cells, choices, items):
    got = advised(file(tmp_path, cells), choices, ignore_columns=["o", "i"], bins=2)
    assert {line["item"] for line in got.lines} - {None} == {f"x={n}" for n in items.split()}


def test_one_question_covers_every_attribute(tmp_path):
    path = written(tmp_path, "a,b,c\n1.5,1.5,1.5\n2,2,2\n?,n/a,-\n")
    assert [] in advised(path, [0], layout="attributes").baskets


def test_a_column_of_codes_is_not_cut(tmp_path):
    got = read(file(tmp_path, "1 / 2 / 3 / 007 / A4"), ignore_columns=["o", "i"], bins=2)
    assert ["x=007"] in got.baskets
    assert "not cut into ranges" in got.notes


@pytest.mark.parametrize(
    ("rows", "choices", "options"),
    [
        ("Ya,ya / Ya,Tidak / TIDAK,", [], {"yes": "Ya"}),
        ("Да,ДА / Да,Нет / Нет,Нет", [], {"yes": "да"}),
        ("1,1 / 1,2 / 2,2", [], {"yes": 1}),
        ("Ya,Ya / Ya,Tidak / Tidak,Tidak", [1], {"layout": "onehot"}),
        ("Ya,Ya / Ya,Tidak / Tidak,?", [0], {"yes": "Ya"}),
        ("1,Ya / 1,Tidak / 0,Tidak", [2], {"layout": "onehot"}),
        ("1,3 / 1,2 / 2,2", [-1], {"yes": "1"}),
        ("1,1 / 1,#DIV/0! / 0,NaN", [0], {"layout": "onehot"}),
        ("1,1 / 1,n/a / 0,0", [0], {"layout": "onehot"}),
        ("1E+00,1.000e+00 / 1E+00,0E+00 / 0E+00,0.000e+00", [], {}),
        ('"1,5",$3 / "1,300.75","0,0" / 0,$0.00', [], {"layout": "onehot"}),
    ],
)
def test_words_for_yes(tmp_path, rows, choices, options):
    path = written(tmp_path, "tea,jam\n" + rows.replace(" / ", "\n"))
    assert advised(path, choices, **options).baskets == ONE_HOT


def test_a_row_of_headings_above_the_items(tmp_path):
    path = written(tmp_path, "Order,Goods,\nid,tea,jam\n7,1,1\n8,1,0\n9,0,0\n")
    assert advised(path, [0], layout="onehot").baskets == ONE_HOT


def test_a_column_of_words_among_one_hot_columns():
    frame = pa.table({"tea": [1, 1, 0], "jam": [True, False, False], "shop": ["a", "a", "b"]})
    assert advised(frame, [0], layout="onehot").baskets == ONE_HOT
    assert ["jam=false", "shop=b", "tea=0"] in advised(frame, [-1], layout="onehot").baskets


@pytest.mark.parametrize(
    "options", [{"yes": "no"}, {"yes": "Ya", "layout": "attributes"}, {"decimal_mark": ";"}]
)
def test_wrong_calls(options):
    with pytest.raises(UsageError):
        read(pa.table({"a": ["no"]}), **options)


def test_an_array_of_flags_is_one_hot():
    flags = np.array([[True, True], [True, False], [False, False]])
    names = np.array(["tea", "jam"])
    for source in (flags, flags.astype(int), flags * 1.0, flags.tolist(), pd.DataFrame(flags)):
        assert read(source, column_names=names).baskets == ONE_HOT
        assert read(source).baskets == bag([["0", "1"], ["0"], []])
    assert read(flags * 3, column_names=names, layout="onehot").baskets == ONE_HOT
    assert read(flags * 1, layout="baskets").baskets == bag([[1], [0, 1], [0]])
    assert read(np.array([[1, 2], [2, 3]])).baskets == [[1, 2], [2, 3]]
    with pytest.raises(DataError, match="2 columns, but 1 names"):
        read(flags, column_names=["tea"])
    with pytest.raises(DataError, match="differ in length"):
        read([[True], [True, False]])


def test_an_id_with_several_names_takes_the_commonest(tmp_path):
    path = written(tmp_path, "o,i,name\n1,7,mug\n2,7,damaged\n3,7,mug\n3,7,\n3,8,pot\n4,8,lid\n")
    got = read(path, **LONG, labels=path, label_columns=["i", "name"])
    assert got.baskets == bag([["mug"], ["mug"], ["mug", "lid"], ["lid"]])
    assert "several names, shown by the commonest: '7', '8'" in got.notes
