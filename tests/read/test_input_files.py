"""Files as people save them."""

import bz2
import datetime
import gzip
import io
import sys

import duckdb
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from read_back import bag, read, written

from sqlmine import DataError, LimitError, UsageError
from sqlmine.read import Source

LONG = {"basket": "order", "item": "item"}
CLEAN = "order,item,qty\n1,tea,2\n1,007,1\n2,tea,-1\n"
EXPECTED = bag([["tea", "007"], ["tea"]])


@pytest.mark.parametrize(
    ("content", "dropped"),
    [
        (CLEAN.replace(",", ";"), {}),
        (CLEAN.replace(",", "\t"), {}),
        (CLEAN.replace(",", " | "), {}),
        (CLEAN.replace("tea", "\xa0tea\t"), {}),
        (CLEAN.replace("tea", ' "tea"'), {}),
        (CLEAN.replace("\n", "\r"), {}),
        (CLEAN.replace("\n", "\r\n", 2), {}),
        (CLEAN.replace("\n", ",,\n"), {}),
        ("\ufeff" + CLEAN.replace("order,item", "ORDER,Item").rstrip(), {}),
        (CLEAN + "\n\n", {"empty lines": 2}),
        (CLEAN.replace("2\n", "2\n\n , ,\n"), {"empty lines": 2}),
        (CLEAN.replace("2\n", "2\n\n").replace("\n", "\r\n"), {"empty lines": 1}),
        (CLEAN.replace("2\n", "2\norder,item,qty\n"), {"repeated headers": 1}),
        (CLEAN + "Total,,2\n\n", {"rows of totals": 1, "empty lines": 1}),
        ("Sales, May\n\n" + CLEAN, {"lines above the data": 2}),
        ("sep=;\n" + CLEAN.replace(",", ";"), {"lines above the data": 1}),
    ],
)
def test_long_csv_in_many_spellings(tmp_path, content, dropped):
    got = read(written(tmp_path, content), **LONG)
    assert (got.baskets, got.dropped) == (EXPECTED, dropped)


@pytest.mark.parametrize("above", ["", "Sales\n\n"])
def test_a_long_file_goes_from_the_reader_into_its_lines(tmp_path, above):
    path = written(tmp_path, gzip.compress(f"{above}{CLEAN}\n3,jam,1\n".encode()), "a.csv.gz")
    assert ["read_csv" in step for step in read(path, **LONG).steps] == [True, False, False]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("above", ["", "\ufeff", "\n\n", "Sales\n\n\n"])
def test_a_regular_file_needs_no_copy(tmp_path, above, end):
    content = above + CLEAN.replace("2\n", "2\n\n").replace("007", "007 ")
    got = read(written(tmp_path, content.replace("\n", end)), **LONG)
    assert (got.baskets, got.dropped["empty lines"]) == (EXPECTED, 1)
    assert "data.csv" in got.steps[0]


def test_a_glob_may_mix_line_ends_and_titles(tmp_path):
    for name, content in enumerate(["order,item\r\n1,tea\r\n", "order,item\n1,007\n"]):
        written(tmp_path, content, f"{name}.csv")
    written(tmp_path, "May\n\norder,item\n2,tea", "2.csv")
    assert read(tmp_path / "*.csv", **LONG).baskets == EXPECTED


def test_a_faulty_row_spares_the_callers_transaction_and_leaves_no_table(tmp_path):
    con = duckdb.connect()
    con.execute("BEGIN; CREATE TABLE mine AS SELECT 1")
    with pytest.raises(DataError, match="more cells"):
        read(written(tmp_path, CLEAN + "1,tea,1\n" * 1000 + "3,salt, coarse,1\n"), con, **LONG)
    assert con.sql("SELECT table_name FROM duckdb_tables()").fetchall() == [("mine",)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN + "3,salt, coarse,1\n", "more cells.*salt"),
        (CLEAN + "3,te", "fewer cells.*3,te"),
        (CLEAN + '3,"tea,1\n4,jam,1\n', "not closed"),
        (CLEAN.replace("tea", "thé").encode("cp1252"), "encoding="),
        (CLEAN.encode("utf-16-le"), 'encoding="utf-16-le"'),
        (CLEAN.replace("order", "ordre"), "no column 'order'.*'ordre', 'item', 'qty'"),
        ("", "empty"),
    ],
)
def test_faults_are_named(tmp_path, content, cause):
    with pytest.raises(DataError, match=cause):
        read(written(tmp_path, content), **LONG)


def test_encodings_and_compressions(tmp_path):
    for name, pack in (("a.csv.gz", gzip.compress), ("a.csv.bz2", bz2.compress)):
        assert read(written(tmp_path, pack(CLEAN.encode()), name), **LONG).baskets == EXPECTED
    with pytest.raises(DataError, match="Cannot read"):
        read(written(tmp_path, gzip.compress(CLEAN.encode())[:-12], "cut.csv.gz"), **LONG)
    for encoding in ("utf-16", "cp1252"):
        path = written(tmp_path, "thé,€\n".encode(encoding))
        assert read(path, layout="baskets", encoding=encoding).baskets == [["thé", "€"]]


def test_globs_match_columns_by_name(tmp_path):
    written(tmp_path, "order,item\n1,tea\n", "a.csv")
    written(tmp_path, "item,order\n007,1\ntea,2\n", "b.csv")
    source = Source(tmp_path / "*.csv", **LONG)
    assert read(source).baskets == EXPECTED
    written(tmp_path, "order,item,extra\n", "c.csv")
    with pytest.raises(DataError, match=r"differ.*extra"):
        read(source)


def test_a_bracket_in_a_name_is_no_glob(tmp_path):
    written(tmp_path, "order,item\n9,wrong\n", "it's1.csv")
    assert read(written(tmp_path, CLEAN, "it's[1].csv"), **LONG).baskets == EXPECTED


def test_missing_files(tmp_path):
    written(tmp_path, CLEAN, "sales.csv")
    with pytest.raises(DataError, match=r"no file.*'sales.csv'"):
        read(tmp_path / "sails.csv", **LONG)
    with pytest.raises(DataError, match="folder"):
        read(tmp_path, **LONG)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    source = Source("-", **LONG)
    assert read(source).baskets == read(source).baskets == EXPECTED


@pytest.mark.parametrize(
    ("cells", "where", "options"),
    [
        ("10 9", "x > 9", {}),
        ("0.4 0", "x > 0", {}),
        ('"2,5" "2,25"', "x > 2.3", {}),
        ("5 NA", "x > 0", {"missing": "NA"}),
        (f"{2**53 + 1} {2**53}", f"x = {2**53 + 1}", {}),
        ("007 7", "x = '007'", {}),
        ("1.10 1.1", "x = '1.10'", {}),
        ("901 190", "x LIKE '9%'", {}),
        ("901 19", "length(x) = 3", {}),
        ("2024-02-01 2024-01-31", "month(x) = 2", {}),
        ("01/02/2024 31/01/2024", "x >= '2024-02-01'", {}),
        ("2/1/24 1/31/24", "x >= DATE '2024-02-01'", {}),
        ("01.02.2024 02.01.2024", "x >= '2024-02-01'", {"date_format": "%d.%m.%Y"}),
        ("1-Feb-2024 31-Jan-2024", "x >= '2024-02-01'", {}),
        ("10:00 9:00", "x > '9:30'", {}),
    ],
)
def test_where_compares_as_one_expects(tmp_path, cells, where, options):
    kept, other = cells.split()
    path = written(tmp_path, f"order,item,x\n1,kept,{kept}\n2,other,{other}\n")
    got = read(path, **LONG, where=where, **options)
    assert (got.baskets, got.dropped) == ([["kept"]], {"rows that fail the filter": 1})


@pytest.mark.parametrize(
    ("cells", "where", "cause"),
    [
        ("5 many", "x > 0", "holds 'many'"),
        ('5 "1,234"', "x > 0", "holds '1,234'"),
        ("01/02/2024 02/01/2024", "x > '2024-01-15'", "day or the month"),
        ("2024-01-01 soon", "x > '2024-01-15'", "holds 'soon'"),
    ],
)
def test_where_refuses_to_guess(tmp_path, cells, where, cause):
    rows = "".join(f"1,tea,{cell}\n" for cell in cells.split())
    with pytest.raises(DataError, match=cause):
        read(written(tmp_path, "order,item,x\n" + rows), **LONG, where=where)


def test_decimal_commas_between_semicolons(tmp_path):
    path = written(tmp_path, "size;n\n1,250;a\n2,5;b\n9;c\n")
    got = read(path, bins={"size": [2]}, ignore_columns="n", where="size < 3")
    assert got.baskets == [["size=(-inf,2)"], ["size=[2,inf)"]]


def test_a_filter_on_an_item_leaves_its_text(tmp_path):
    path = written(tmp_path, "order,item\n1,007\n1,7\n1,80\n")
    assert read(path, **LONG, where="item < 9").baskets == [["007", "7"]]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("tea,007\ntea\n", {}),
        ("tea;007\ntea;\n", {}),
        ("Item 1,Item 2\ntea,007\ntea,\n", {}),
        ("Report\n\nItem 1,Item 2\ntea,007\ntea,\n", {}),
        ("items\ntea,007\ntea\n", {"header": True}),
        ("tid,a,b\n1,tea,007\n2,tea\n", {"header": True}),
        ("9,tea,007\n8,tea\n", {"basket": "1", "header": False}),
        ('"tea,007"\n"tea"\n', {"separator": ","}),
        ("tea 007\ntea\n", {"separator": " "}),
        ("tea 007\ntea\n", {"delimiter": " "}),
        ("n,items\n1,tea;007\n2,tea\n", {"item": "items", "separator": ";"}),
        ("n,items\n1,\"['tea', '007']\"\n2,['tea']\n", {"item": "items"}),
    ],
)
def test_a_basket_a_line(tmp_path, content, options):
    assert read(written(tmp_path, content), layout="baskets", **options).baskets == EXPECTED


def test_empty_lines_count_only_on_request(tmp_path):
    for path in (written(tmp_path, "1,2\n\n,\n1\n"), written(tmp_path, "1 2\n\n \n1\n", "a.dat")):
        got = read(path, layout="baskets")
        assert (len(got.baskets), got.dropped) == (2, {"empty lines": 2})
        got = read(path, layout="baskets", keep_empty_lines=True)
        assert (len(got.baskets), got.dropped) == (4, {})


@pytest.mark.parametrize(
    ("content", "layout", "asked"),
    [
        ("order,product\n1,tea\n1,jam\n", "baskets", "header="),
        ("1,0,1\n0,0,1\n", "onehot", "header="),
        ("a7,yes,no\na8,no,yes\n", None, "header="),
        ("Who,What,,\nname,age,tea,jam\nann,31,a,b\n", "attributes", "skip_lines="),
        ("5.1,setosa\n4.9,setosa\n", "attributes", "header="),
        ("a;b,c\nd;e\nf,g\n", "baskets", "delimiter="),
        ("# Exported today\ntea,jam\n", "baskets", "skip_lines="),
        ("Who,,What\nname,age,drink\nann,31,tea\n", "attributes", "skip_lines="),
        ("tea jam\ntea\n", "baskets", "separator="),
        ("tea,jam\ntea,bun\n", None, "layout="),
    ],
)
def test_doubt_is_put_to_the_user(tmp_path, content, layout, asked):
    with pytest.raises(DataError, match=f"(?s){asked}.*starts:\n  {content[0]}"):
        read(written(tmp_path, content), layout=layout)


@pytest.mark.parametrize("name", ["a.csv", "a.dat", "a.jsonl", "a.arff", "a.cxt"])
def test_an_absurd_line_is_refused(tmp_path, name):
    with pytest.raises(LimitError, match="2,000,000"):
        read(written(tmp_path, "1\n" + "1," * 1_100_000, name))


def test_too_many_columns(tmp_path):
    with pytest.raises(LimitError, match="10,000 columns"):
        read(written(tmp_path, ",".join(f"c{n}" for n in range(10_001))), layout="onehot")


def test_dat_items_are_numbers_only_if_all_are(tmp_path):
    assert read(written(tmp_path, " 10 2 \r\n2\t3\n", "a.dat")).baskets == bag([[2, 10], [2, 3]])
    assert read(written(tmp_path, "7 007\n", "a.dat")).baskets == [["007", "7"]]


def test_spmf(tmp_path):
    content = "@CONVERTED_FROM_TEXT\n@ITEM=1=tea = chai\n@ITEM=2=jam\n# note\n1 2\n2 3\n"
    got = read(written(tmp_path, content, "a.txt"))
    assert got.baskets == bag([["tea = chai", "jam"], ["jam", "3"]])
    for line in ("1 2 -1 3 -1 -2\n", "1 2:30:10 20\n"):
        with pytest.raises(DataError, match="not a plain basket"):
            read(written(tmp_path, line, "a.dat"))


def test_arff(tmp_path):
    head = "% c\n@RELATION r\n@attribute 'a b' {no, 'y\\'s'} % c\n@ATTRIBUTE n numeric\n\n@data\n"
    got = read(written(tmp_path, head + "'y\\'s', 3 % c\n?,?\n{1 3}\n{}\n", "a.arff"))
    assert got.baskets == bag([["a b=y's", "n=3"], [], ["a b=no", "n=3"], ["a b=no", "n=0"]])
    for row in ("no", "no,1,{5}", "{2 1}", "{0}", "'no,1"):
        with pytest.raises(DataError, match="does not fit"):
            read(written(tmp_path, head + row, "a.arff"))


def test_json_lines(tmp_path):
    long = '{"order": 1, "item": "tea", "n": 1}\n\n{"item": "007", "order": 1, "n": 2}\n'
    long += '{"order": 2, "item": "tea", "n": 10}\n{"order": 3, "item": "x"}\n'
    for content, options in (
        (long, {**LONG, "where": "n > 0"}),
        ('["tea", "007"]\n["tea", null]\n', {}),
        ('[\n ["tea", "007"],\n ["tea"]\n]', {}),
        ('{"a/b": ["tea", "007"], "n": 1}\n{"a/b": "tea"}\n', {}),
    ):
        assert read(written(tmp_path, content, "a.jsonl"), **options).baskets == EXPECTED
    big = read(written(tmp_path, f"[{2**64}, {2**64 + 1}, 0.5]", "a.jsonl"))
    assert big.baskets == [["0.5", str(2**64), str(2**64 + 1)]]
    for content in ('["a"]\n["b"', '["b", ["a"]]', '["a"]\n{"b": 1}'):
        with pytest.raises(DataError, match="every line"):
            read(written(tmp_path, content, "a.jsonl"))


def test_parquet(tmp_path):
    pq.write_table(pa.table({"order": [1, 1, 2], "item": [5, 6, 7]}), tmp_path / "a.parquet")
    got = read(tmp_path / "*.parquet", **LONG, where="item < 7")
    assert (got.baskets, got.dropped) == ([[5, 6]], {"rows that fail the filter": 1})


@pytest.mark.parametrize("name", ["a.parquet", "a.xlsx", "a.arff", "a.cxt"])
def test_a_file_that_is_not_of_its_format(tmp_path, name):
    with pytest.raises(DataError):
        read(written(tmp_path, CLEAN, name), **LONG)


def test_workbooks(tmp_path):
    book, day, path = openpyxl.Workbook(), datetime.datetime(2024, 5, 1), tmp_path / "a.xlsx"
    rows = [["Sales"], [], ["order", "item", "day"], [1, 71053, day], [1, "007", day], []]
    for row in [*rows, [2, 2.5, day], [3, "old", day.replace(year=2020)]]:
        book.active.append(row)
    book.save(path)
    got = read(path, **LONG, where="day >= '2024-01-01'")
    assert got.baskets == bag([["71053", "007"], ["2.5"]])
    assert got.dropped["empty lines"] == 1
    book.create_sheet("Flags").append(["tea", "jam"])
    book["Flags"].append([True, False])
    book.save(path)
    with pytest.raises(DataError, match=r"'Sheet', 'Flags'.*sheet="):
        read(path)
    assert len(read(path, **LONG).baskets) == 3
    assert read(path, sheet="flags").baskets == [["tea"]]


@pytest.mark.parametrize(
    ("name", "cause"), [("shop.duckdb", "is a database"), ("shop.lattice", "is a saved lattice")]
)
def test_a_database_or_lattice_is_not_taken_for_badly_encoded_text(tmp_path, name, cause):
    (tmp_path / name).write_bytes(b"\xff\x00")
    with pytest.raises(UsageError, match=cause):
        read(tmp_path / name)
