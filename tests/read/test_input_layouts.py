"""Layouts and options on tables and frames."""

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from oracle import parse, small_baskets
from read_back import bag, read, written

from sqlmine import DataError, UsageError
from sqlmine import read as sources
from sqlmine.engines.workspace import Workspace
from sqlmine.model import Resources

LONG = {"basket": "ORDER_ID", "item": "sku"}


@pytest.fixture
def con():
    connection = duckdb.connect()
    connection.execute("""
        CREATE TABLE sales AS FROM (VALUES
            (1, 'ann', DATE '2024-01-05', 10, 2, 'north'),
            (1, 'ann', DATE '2024-01-05', 20, 2, 'north'),
            (2, 'ann', DATE '2024-01-20', 30, 1, 'south'),
            (3, 'ann', DATE '2024-02-01', 10, 0, NULL),
            (3, 'ann', DATE '2024-02-01', 20, 0, 'north')
        ) AS t (order_id, customer, day, sku, copies, store)
    """)
    return connection


@given(small_baskets)
def test_every_layout_gives_the_same_baskets(baskets):
    long = [(n, item) for n, basket in enumerate(baskets) for item in basket or [None]]
    flags = pd.DataFrame([{item: basket.count(item) for item in "abcdefg"} for basket in baskets])
    forms = [
        (baskets, {}),
        (pd.DataFrame(long, columns=["b", "i"]), {"basket": "b", "item": "i"}),
        (pl.DataFrame({"items": baskets}, schema={"items": pl.List(pl.String)}), {}),
        (pa.table({"text": [" | ".join(b) for b in baskets]}), {"item": "text", "separator": "|"}),
        (
            pd.DataFrame([basket + [None] * (9 - len(basket)) for basket in baskets]),
            {"layout": "baskets"},
        ),
        (flags > 0, {}),
        (flags.astype(pd.SparseDtype(int, 0)), {"layout": "onehot"}),
        (flags.map(lambda n: "Yes" if n else "NO").reset_index(names="Id"), {}),
    ]
    for source, options in forms:
        assert read(source, **options).baskets == bag(baskets)


def test_a_table_is_copied_by_one_statement_and_items_keep_their_type(con):
    got = read("sales", con, **LONG, where="sku < 30 -- small")
    assert got.baskets == [[10, 20], [10, 20]]
    assert ["sales" in step for step in got.steps] == [True, False, False]


def test_relations_of_any_connection(con):
    for database in (con, None):
        assert len(read(con.table("sales"), database, **LONG).baskets) == 3


def test_a_stream_serves_a_second_call():
    reader = pa.table({"b": [1], "i": ["x"]}).to_reader()
    for source in (sources.Source(reader, basket="b", item="i"), sources.Source(iter([["x"]]))):
        assert read(source).baskets == read(source).baskets == [["x"]]


def test_categories_become_text():
    query = "SELECT 1 AS b, 'z'::ENUM('z', 'a') AS i"
    assert read(query=query, basket="b", item="i").baskets == [["z"]]


def test_baskets_from_an_expression(con):
    got = read("sales", con, basket=["customer", "date_trunc('month', day)"], item="sku")
    assert got.baskets == bag([[10, 20, 30], [10, 20]])


def test_segments_and_values(con):
    got = read("sales", con, **LONG, group_by="store", value="copies * sku")
    assert len(got.baskets) == 4
    assert {(line["group_value"], line["value"]) for line in got.lines} == {
        ("north", 20), ("north", 40), ("south", 30), (None, 0), ("north", 0),
    }  # fmt: skip


def test_weights(con):
    got = read("sales", con, **LONG, weight="copies")
    assert (got.baskets, got.dropped) == (bag([[10, 20]] * 2 + [[30]]), {"baskets of weight 0": 1})


@pytest.mark.parametrize(
    ("weight", "cause"),
    [
        ("sku", "differs"),
        ("copies - 1", "holds -1"),
        ("copies / 2", "holds 0.5"),
        ("nullif(copies, 1)", "missing"),
        ("store", "Give a number"),
    ],
)
def test_unfit_weights(con, weight, cause):
    with pytest.raises(DataError, match=cause):
        read("sales", con, **LONG, weight=weight)


def test_labels_never_merge_items(con, tmp_path):
    con.execute("CREATE TABLE names AS FROM (VALUES (10, 'tea'), (20, 'tea')) AS t (sku, name)")
    file = written(tmp_path, "price,sku,name\n1,10,tea\n2,20,tea\n")
    for options in (
        {"labels": "names"},
        {"labels": {10: "tea", 20: "tea"}},
        {"labels": file, "label_columns": ["sku", "name"]},
    ):
        got = read("sales", con, **LONG, **options)
        assert got.baskets == bag([["tea (10)", "tea (20)"]] * 2 + [["30"]])
        assert "no name" in got.notes
    with pytest.raises(DataError, match="label_columns"):
        read("sales", con, **LONG, labels=file)


def test_exclude_by_id_or_name(con):
    got = read("sales", con, **LONG, exclude=["30", 99])
    assert got.baskets == bag([[10, 20], [10, 20], []])
    assert got.dropped == {"occurrences of excluded items": 1}
    assert "'99'" in got.notes
    got = read("sales", con, **LONG, labels={10: "tea", 20: "jam"}, exclude=["tea", 30])
    assert got.baskets == bag([["jam"], ["jam"], []])


def test_outsized_baskets_are_counted_by_distinct_items():
    got = read(parse("aab abc abz -"), max_basket_size=2, exclude="z")
    assert got.baskets == bag(parse("ab ab -"))
    assert got.dropped["baskets of over 2 items"] == 1


def test_names_and_markers_stay_data():
    odd = "'); DROP TABLE x; --\\ {{ 1 }} %s \"é"
    frame = pa.table({odd: [odd, "a"], "b": ["?", "c"]})
    assert read(frame, layout="attributes", missing="?").baskets == bag(
        [[f"{odd}={odd}"], [f"{odd}=a", "b=c"]]
    )
    assert read([[odd, "a"]], missing=odd).baskets == [["a"]]


def test_one_hot_ids():
    flags = {"tea": [1, 0, 1], "jam": [0, 0, 1]}
    expected = bag([["tea"], [], ["jam", "tea"]])
    for frame in (
        pd.DataFrame({"OrderId": [0, 1, 2], **flags}),
        pd.DataFrame({"who": ["ann", "bob", "cy"], **flags}),
        pd.DataFrame({"nr": [501, 502, 507], **flags}),
        pd.DataFrame(flags, index=pd.Index([7, 8, 9], name="nr")),
    ):
        assert read(frame, layout="onehot").baskets == expected
    with pytest.raises(DataError, match=r"'mood' holds 'maybe'"):
        read(pd.DataFrame({**flags, "mood": ["yes", "maybe", "no"]}), layout="onehot")


def items_of(values, **options):
    got = read(pa.table({"x": values}), layout="attributes", **options)
    return [basket[0] if basket else None for basket in got.baskets]


def test_numbers_are_cut_at_quantiles_or_edges():
    ages = [*range(1, 21), None]
    quartiles = ["x=[1,6)", "x=[11,16)", "x=[16,20]", "x=[6,11)"]
    assert items_of(ages) == [*sorted(quartiles * 5), None]
    assert items_of(ages, bins=2) == ["x=[1,11)"] * 10 + ["x=[11,20]"] * 10 + [None]
    edged = ["x=(-inf,2)"] + ["x=[19.5,inf)"] + ["x=[2,19.5)"] * 18 + [None]
    assert items_of(ages, bins={"X": [2, 19.5]}) == edged
    assert len(set(items_of(ages, bins=0))) == 21


def test_few_values_and_heavy_ties():
    assert items_of([1, 2, 2, float("nan")], bins=2) == ["x=1.0", "x=2.0", "x=2.0", None]
    assert set(items_of([*range(11), *[99] * 200])) == {"x=[0,99)", "x=99"}
    assert len(set(items_of([str(n) for n in range(20)]))) == 20


def test_an_unclear_layout_shows_the_rows_and_the_choices(con):
    with pytest.raises(
        DataError, match=r'(?s)basket="order_id", item="sku".*"attributes".*1, ann, 2024'
    ):
        read("sales", con)


@pytest.mark.parametrize(
    "options", [{"item": "skew"}, {"where": "skew > 1"}, {"item": "abs(skew)"}]
)
def test_a_missing_column_lists_the_others_and_spares_a_transaction(con, options):
    con.begin()
    with pytest.raises(DataError, match=r"skew.*'order_id', 'customer'"):
        read("sales", con, **LONG | options)
    assert con.sql("SELECT count(*) FROM sales").fetchall() == [(5,)]


@pytest.mark.parametrize(
    "options",
    [
        {"source": None},
        {"query": "SELECT 1"},
        {"source": 5},
        {"source": "postgresql://ann:secret@localhost/shop"},
        {"layout": "wide"},
        {"layout": "long", "item": "sku"},
        {"layout": "onehot", "item": "sku"},
        {"layout": "baskets", "bins": 3},
        {"bins": {"age": [65, 18]}},
        {"max_basket_size": 0},
        {"value": "price"},
        {"delimiter": "ab"},
        {"encoding": "klingon"},
    ],
)
def test_wrong_calls(options):
    with pytest.raises(UsageError) as error:
        sources.Source(**{"source": "sales", **options})
    assert "secret" not in str(error.value)


@pytest.mark.parametrize("baskets", [["ab", "c"], [1, 2], [[["a"]]], [{"a": 1}]])
def test_lists_that_are_no_baskets(baskets):
    with pytest.raises(DataError):
        read(baskets)


def test_any_source_as_a_relation(tmp_path):
    path = written(tmp_path, "1,007\n2,?\n30,1.10\n")
    source = sources.Source(path, header=False, missing="?", where="column1 > 1")
    with (
        Workspace.open(None, Resources()) as work,
        sources.relation(work, source) as rel,
    ):
        assert rel.work.fetch("tables:copy", table=rel).to_pydict() == {
            "column1": ["2", "30"],
            "column2": [None, "1.10"],
        }


def test_ranges_cut_by_pandas_keep_their_names():
    frame = pd.DataFrame({"age": pd.cut([10, 30, 99], [0, 18, 65])})
    assert read(frame, layout="attributes").baskets == bag([["age=(0, 18]"], ["age=(18, 65]"], []])


@pytest.mark.parametrize("item", ["{'sku': 1}", "[{'sku': 1}]"])
def test_records_are_no_items(item):
    with pytest.raises(DataError, match="records"):
        read(query=f"SELECT 1 AS b, {item} AS i", basket="b", item="i")


def test_a_column_of_frozensets_holds_baskets():
    frame = pd.DataFrame({"items": [frozenset("ab"), frozenset("a"), frozenset(), None]})
    assert read(frame).baskets == bag([["a", "b"], ["a"], [], []])
