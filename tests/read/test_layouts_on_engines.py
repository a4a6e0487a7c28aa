"""Tables of every layout give the same lines on each engine."""

from collections import defaultdict

import psycopg
import pytest

import sqlmine
from sqlmine.read import Source

ODD = "it's \\ 100% ${x} é"
SALES = {
    "o": [1, 1, 2, 3, None],
    "shop": ["n", "n", None, "s", "s"],
    "sku": [10, 20, 10, 30, 10],
    "x": [1.5, float("nan"), 2.5, 2.5, 1.5],
    "w": [2, 2, 1, 0, 1],
}
LONG = {"basket": "O", "item": "sku"}

CASES = {
    "filter": (SALES, {**LONG, "where": "sku < 30"}, [[10], [10, 20]]),
    "nan": (SALES, {"basket": "o", "item": "x"}, [[1.5], [2.5], [2.5]]),
    "composite": (SALES, {"basket": ["shop", "o % 2"], "item": "sku"}, [[10, 20], [30]]),
    "segments": (SALES, {**LONG, "group_by": "shop", "value": "w"}, [[10], [10, 20], [30]]),
    "weights": (SALES, {**LONG, "weight": "w", "max_basket_size": 1}, [[10]]),
    "names": (SALES, {**LONG, "labels": {10: ODD}, "exclude": 30}, [[], ["20", ODD], [ODD]]),
    "lists": ({"i": [["a", ODD], [], None]}, {"missing": ODD}, [[], [], ["a"]]),
    "text": ({"i": ["a | b", "", None]}, {"item": "i", "separator": "|"}, [[], [], ["a", "b"]]),
    "padded": ({"a": ["x", None], "b": ["y", ""]}, {"layout": "baskets"}, [[], ["x", "y"]]),
    "onehot": (
        {"id": [7, 8], "a": [True, False], "b": [1, 0], "c": ["No", None], "d": ["✓", "-"]},
        {},
        [[], ["a", "b", "d"]],
    ),
    "yes": ({"a": ["Ya", "Tidak"], "b": [False, True]}, {"yes": "Ya"}, [["a"], ["b"]]),
    "attributes": (
        {"n": [1.0, 2.5, 3.0, None], "c": [ODD, "", "y", None]},
        {"bins": 2},
        [[], [f"c={ODD}", "n=[1,3)"], ["c=y", "n=3"], ["n=[1,3)"]],
    ),
}


@pytest.mark.parametrize(("rows", "options", "expected"), CASES.values(), ids=CASES)
def test_layout(engine, rows, options, expected):
    source = Source(engine.table(rows), **options)
    with engine.workspace() as work:
        lines = work.read(source.read(work).table).to_pylist()
    baskets = defaultdict(set)
    for line in lines:
        baskets[line["basket"]] |= {line["item"]} - {None}
    assert sorted(map(sorted, baskets.values())) == expected


def singles(table, con, **options):
    found = sqlmine.baskets(table, con=con, **options).itemsets(min_count=1, max_length=1)
    return {row["items"][0]: row["count"] for row in found.to_arrow().to_pylist()}


@pytest.mark.parametrize("encoding", ["LATIN1", "WIN1252"])
def test_one_hot_in_a_database_that_has_no_tick(cluster, postgres, encoding):
    database = f"one_hot_{encoding.lower()}"
    postgres.sql(f"CREATE DATABASE {database} TEMPLATE template0 ENCODING {encoding}")
    with psycopg.connect(cluster.url(database=database), autocommit=True) as con:
        con.execute("CREATE TABLE t (thé, jam) AS VALUES ('yes', 1), ('no', 0), ('X', 1)")
        assert singles("t", con) == {"thé": 2, "jam": 2}
        assert singles("t", con, layout="attributes", bins=0)["thé=X"] == 1


@pytest.mark.parametrize("name", ["map_zone", "array_kind", "numeric_grade", "text_kind", "long"])
def test_an_enum_named_like_another_type(postgres, name):
    table = postgres.fresh_name()
    postgres.sql(f"CREATE TYPE {name} AS ENUM ('b', 'a')")
    postgres.sql(f"CREATE TABLE {table} (o INTEGER, i {name})")
    postgres.sql(f"INSERT INTO {table} VALUES (1, 'a'), (1, 'b'), (2, 'a')")
    assert singles(table, postgres.con, basket="o", item="i") == {"a": 2, "b": 1}
    assert singles(table, postgres.con, basket="o", item="i", exclude="b") == {"a": 2}
    assert singles(table, postgres.con, basket="o", layout="attributes") == {"i=a": 2, "i=b": 1}
