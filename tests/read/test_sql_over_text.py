"""SQL over a text file: columns get their types from their values, and ids stay as written."""

import duckdb
import pytest
from click.testing import CliRunner
from read_back import read, written

import sqlmine
from sqlmine import DataError, LimitError
from sqlmine.cli import main

LONG = {"basket": "o", "item": "i"}
BIG = 2**53


def file(folder, rows):
    """The columns o, i, x and y, from `x y / x y`. The items are a, b and so on."""
    cells = (f"{row} _".split()[:2] for row in rows.split(" / "))
    lines = [f'{n},{"abcd"[n]},"{x}","{y}"' for n, (x, y) in enumerate(cells)]
    return written(folder, "\n".join(["o,i,x,y", *lines]).replace("_", " "))


@pytest.fixture
def con():
    with duckdb.connect() as con:
        con.execute("""
            SET TimeZone = 'UTC';
            CREATE TABLE codes AS SELECT '007' AS x, 7 AS n, 9.5 AS bar;
            CREATE MACRO exceeds(p, q) AS p > q;
        """)
        yield con


@pytest.mark.parametrize(
    ("rows", "conditions"),
    [
        (
            "010 9 / 4 30",
            [
                *(
                    "x > 5",
                    "5 < x",
                    "(x) > 5",
                    "x + 0 > 5",
                    "-x < -5",
                    "abs(X) > 5",
                    "source.x > 5",
                ),
                *('"x" /* y */ > 5', "x > y", "x BETWEEN y AND 11", "x IN (10, 11)", "x > '5'"),
                *("coalesce(x, 0) > 5", "coalesce(x, y) > coalesce(y, x)", "greatest(x, y) = 10"),
                *("(x, i) > (y, i)", "CASE x WHEN 10 THEN true END", "x > '4.4'", "x >= '4.4'"),
                *("x = '010' AND x > 5", "x LIKE '01%' AND x % 2 = 0", "x || y = '0109'"),
                *("x.length() = 3", "x[1] = '0'", "x IN ['010']", "substr(x, y - 8, 1) = '0'"),
                *("x > (SELECT bar FROM codes)", "x > ALL (SELECT n FROM codes)", "x::INT = 10"),
                *("len(list_filter([7], lambda y: y < x)) = 1", "split_part(x, '1', 1) = '0'"),
                *("i <> 'x > 5' AND x <> '4' -- y > 1", "list_max([x, y]) = 10"),
            ],
        ),
        (
            "10 9 / 9 10",
            [
                *("exceeds(x, y)", "EXISTS (FROM codes WHERE source.x > bar)", "x = y + 1"),
                "EXISTS (FROM codes WHERE y < bar AND x = '007') AND x LIKE '1%'",
            ],
        ),
        ("007 / 7", ["x IN (SELECT x FROM codes)", "x = '007'", "x IN ('007', 'tea')"]),
        ("007 / 8", ["x IN (SELECT n FROM codes)"]),
        ("7 / 7.4", ["x IN (SELECT n FROM codes)", "x = 7", "x IN (7, '8')"]),
        ("1.50 1.5 / 2 3", ["x = y"]),
        ("007 007 / 007 7", ["x = y"]),
        ("A1 A1 / 1 B", ["x = y", "x >= 'A'", "x::VARCHAR > '2'"]),
        ("jam tea / tea jam", ["x < y"]),
        (f"{BIG + 1} / {BIG} / 1.5", [f"x = {BIG + 1}", f"x > {BIG}", f"x - 1 = {BIG}"]),
        (f"0{BIG + 1} / {BIG}", [f"x = {BIG + 1}", f"x > '{BIG}'"]),
        (f"{10**30 + 1} / {10**30}", [f"x = {10**30 + 1}"]),
        ("0.30000000000000004 / 1e-30", ["x > 0.3"]),
        (
            "2025-01-31T23:30:00-05:00 / 2025-02-01T00:30:00+01:00",
            ["x >= '2025-02-01 00:00:00+00'", "'2025-02-01' <= x", "month(x) = 2"],
        ),
        ("2025-01-31T23:30:00 / 2025-01-31T22:30:00", ["x >= '2025-02-01 00:00:00+01'"]),
        ("2025-01-31_11:30_PM / 2025-01-31_11:30_AM", ["hour(x) = 23"]),
        (
            "01/02/2025 2025-01-31 / 31/01/2025 2025-01-31",
            [
                *("x > y", "x <> y", "x::DATE = '2025-02-01'", "strftime(x, '%m') = '02'"),
                *("x = '01/02/2025'", "x = '2025-02-01'", "date_diff('day', y, x) = 1"),
                *("x - INTERVAL 1 DAY = y", "extract(month FROM x) = 2"),
            ],
        ),
        ("01/02/2025 / 02/01/2025", ["x LIKE '01%'", "day(strptime(x, '%d/%m/%Y')) = 1"]),
        ("9:30 / 10:00", ["x = '09:30'", "x < '10:00'", "hour(x) = 9"]),
        ("true / false", ["x", "x = true"]),
        ("1 2 / 1 _", ["COLUMNS(*) IS NOT NULL", "#4 IS NOT NULL"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.slow
def test_a_filter_keeps_the_first_row_however_it_is_spelt(tmp_path, con, rows, conditions):
    path = file(tmp_path, rows)
    kept = {where: read(path, con, **LONG, where=where).baskets for where in conditions}
    assert kept == {where: [["a"]] for where in conditions}


@pytest.mark.parametrize(
    "where",
    [
        *("x > y", "x BETWEEN y AND y + 1", "greatest(x, y) = x", "x > '9'", "x - y > 0"),
        *("coalesce(x, '0') > coalesce(y, '0')", "(x, 1) > (y, 1)", "x > trim(y)", "exceeds(x, y)"),
    ],
)
def test_a_comparison_never_falls_back_to_text(tmp_path, con, where):
    path = file(tmp_path, "10 9 / 9 10 / n/a n/a")
    with pytest.raises(DataError, match=r"holds 'n/a'.*missing="):
        read(path, con, **LONG, where=where)
    if "trim" not in where:
        assert read(path, con, **LONG, where=where, missing="n/a").baskets == [["a"]]


@pytest.mark.parametrize(
    ("rows", "where", "cause"),
    [
        ("10% 9%", "x > y", r"holds '10%'.*CAST\(\"x\" AS VARCHAR\)"),
        ("1.50 1.5 / n/a n/a", "x = y", "holds 'n/a'"),
        ("2,5 / n/a", "x > 1", "holds 'n/a'"),
        ("2,5 / 2.5", "x > 1", "'2,5', '2.5'"),
        (f"{BIG + 1} / 1e-30", f"x = {BIG + 1}", "cannot be read exactly"),
        ("31/01/2025 / soon", "month(x) = 1", "used as a date, but holds 'soon'"),
        ("31/01/2025 / soon", "x > '15/01/2025'", "write a date as '2025-01-31'"),
        ("2025-01-31", "x > '01/02/25'", "write a date as '2025-01-31'"),
        ("10 9 / n/a n/a", "EXISTS (SELECT 1 WHERE x > y)", "Cast them"),
        ("1", "uper(x) = 'A'", "uper"),
        ("1", "x >", "syntax error"),
    ],
)
def test_a_doubtful_comparison_is_refused(tmp_path, rows, where, cause):
    with pytest.raises(DataError, match=cause):
        read(file(tmp_path, rows), **LONG, where=where)


@pytest.mark.parametrize(
    "item",
    [
        *("concat('', x)", "x || ''", "coalesce(x, y)", "CASE WHEN x > 0 THEN x END", '"x"'),
        *("if(y > 1, x, y)", "nullif(x, 'none')", "[x]", "list_sort([x])", "source.x"),
    ],
)
def test_a_filter_changes_no_item_or_key(tmp_path, item):
    path = file(tmp_path, "1.10 2 / 1.1 2 / 0 2")
    assert read(path, basket="o", item=item, where="x > 0").baskets == [["1.1"], ["1.10"]]
    assert read(path, basket=f"({item})::VARCHAR", item="i", where="x > 0").baskets == [
        ["a"],
        ["b"],
    ]


def test_one_column_as_item_and_as_weight(tmp_path):
    assert read(file(tmp_path, "02 / 1"), basket="o", item="x", weight="x").baskets == [
        ["02"],
        ["02"],
        ["1"],
    ]


def test_a_key_is_text_where_nothing_asks_for_a_number(tmp_path, con):
    path = file(tmp_path, "7 7.0 / 8 8")
    where = "x = y OR EXISTS (FROM codes WHERE codes.x = source.x)"
    assert read(path, con, basket="x", item="i", where=where).baskets == [["b"]]


def test_a_very_long_sum(tmp_path):
    path, terms = file(tmp_path, "10 / 9"), ["x"] * 400
    with pytest.raises(LimitError, match="list_sum"):
        read(path, **LONG, where=" + ".join(terms) + " > 3700")
    assert read(path, **LONG, where=f"list_sum([{', '.join(terms)}]) > 3700").baskets == [["a"]]


def test_a_window_is_ordered_by_value(tmp_path):
    got = read(file(tmp_path, "10 / 9"), basket="o", item="i || row_number() OVER (ORDER BY x)")
    assert got.baskets == [["a2"], ["b1"]]


@pytest.mark.parametrize("name", ["order", "order no", "Order No.", "3"])
def test_a_misspelt_name_is_not_taken_for_sql(tmp_path, name):
    with pytest.raises(DataError, match=r"There is no column .* The columns are 'o', 'i'"):
        read(file(tmp_path, "1 2"), basket=name, item="i")


def test_a_key_keeps_its_name_though_that_reads_as_sql(tmp_path):
    path = written(tmp_path, "cust-id,n,i\n1,2,tea\n")
    found = sqlmine.baskets(path, basket=["cust-id", "n-1"], item="i").holding(["tea"])
    assert found.to_arrow().to_pylist() == [{"cust-id": "1", "basket": 1}]


def test_the_command_follows_its_own_remedy(tmp_path):
    path = file(tmp_path, "10 9 / 9 10 / n/a n/a")
    words = ["itemsets", str(path), "--basket", "o", "--item", "i", "--where", "x > y"]
    words += ["--min-count", "1", "--format", "jsonl"]
    assert "--missing" in CliRunner().invoke(main, words).stderr
    assert '"items":["a"]' in CliRunner().invoke(main, [*words, "--missing", "n/a"]).stdout


@pytest.mark.parametrize(("least", "thins"), [(2, True), (4, False)])
def test_a_filter_that_keeps_most_rows_needs_no_second_copy(tmp_path, con, least, thins):
    rows = (f"{n % 5 or ''},{n % 5},{n // 5},-" for n in range(25))
    path = written(tmp_path, "\n".join(["x,basket,Item,rest", *rows]))
    con.begin()
    where = f"source.x >= {least} -- a comment"
    source = sqlmine.baskets(path, basket="item", item="basket", where=where, con=con)
    found = source.itemsets(min_count=5, kind="maximal")
    assert found.to_arrow()["items"].to_pylist() == [list("01234")[least:]]
    assert found.run.dropped == {"rows that fail the filter": 5 * least}
    assert any(step.name == "thin" for step in found.run.steps) == thins
    con.commit()
