"""`pull=True` gives the rows that DuckDB gives for the same data, by every route to a database."""

import json
import random
import sqlite3
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal
from uuid import UUID

import oracle
import pyarrow as pa
import pytest
from click.testing import CliRunner
from other_databases import routes

import sqlmine
from sqlmine import DataError, EmptySourceError, UsageError
from sqlmine.cli import main
from sqlmine.tuning import USUAL

SMALL = replace(USUAL, pulled_rows=7, pulled_bytes=1)
ITEMS = ["tea", "jam", "50% off", "o'clock :time", 'a "b", c', "crème\nbrûlée", "", "\\N"]
COLUMNS = "orders INTEGER, sku VARCHAR(20), qty INTEGER, price DECIMAL(8, 2), sold TIMESTAMP NULL"
LONG = {"basket": "orders", "item": "sku"}


def draw_lines():
    draw, start = random.Random(1), datetime(2025, 1, 1)
    return [
        (n, sku, draw.randint(-1, 3), draw.randint(1, 40) / 4, str(start + timedelta(hours=5 * n)))
        for n in range(40)
        for sku in draw.sample([*ITEMS, None], draw.randint(1, 5))
    ]


LINES = draw_lines()
FRAME = pa.table(list(zip(*LINES, strict=True)), ["orders", "sku", "qty", "price", "sold"])


def pulled(remote, source=None, **options):
    return sqlmine.baskets(source, con=remote.con, pull=True, tuning=SMALL, **options)


def rows(result):
    return result.to_arrow().to_pylist()


def counts(baskets):
    return {tuple(row["items"]): row["count"] for row in rows(baskets.itemsets(min_count=1))}


@routes()
def test_the_counts_are_the_oracles_and_only_what_is_needed_travels(remote):
    table = remote.table(COLUMNS, LINES)
    where = "qty > 0 AND sku NOT LIKE 'j%' AND sku <> ':name ? %s %(x)s' -- a comment"
    kept = [line for line in LINES if line[2] > 0 and line[1] not in ("jam", None)]
    baskets = [[sku for n, sku, *_ in kept if n == key] for key in {line[0] for line in kept}]
    found = pulled(remote, table, **LONG, where=where).itemsets(min_count=2)
    assert oracle.itemsets_of(found) == oracle.itemsets(baskets, 2)
    first = found.run.steps[0]
    assert (first.rows, "price" in first.sql) == (len(kept), False)
    assert (found.run.settings["counted_in"], found.run.settings["pull"]) == ("duckdb", True)


@routes("sqlite-driver", "mariadb-url", "postgres-url", "postgres-engine", "postgres-adbc")
@pytest.mark.slow
def test_expressions_labels_groups_money_and_a_taxonomy_go_together(remote):
    table = remote.table(COLUMNS, LINES)
    names = [(sku.upper(), f"name {n}") for n, sku in enumerate(ITEMS[:5])]
    kinds = [(sku, f"kind {n % 2}") for n, (sku, _) in enumerate(names)]
    labels, taxonomy = (remote.table("id VARCHAR(20), name TEXT", r) for r in (names, kinds))
    # Each of these is an error in DuckDB's SQL.
    half = {"sqlite": "iif(orders < 20, 1, 2)", "mariadb": "orders DIV 20 + 1"}
    half = half.get(remote.database, "width_bucket(orders, 0, 40, 2)")
    shared = {"basket": ["orders % 13", "qty > 0"], "item": "upper(sku)", "value": "qty * price"}
    shared["where"] = "sku NOT LIKE 'cr%'"

    def mined(baskets, taxonomy):
        found = baskets.rules(min_count=2, min_confidence=0.3, taxonomy=taxonomy).to_arrow()
        return [list(row.values()) for row in found.to_pylist()]

    def frame(pairs):
        return pa.table(list(zip(*pairs, strict=True)), ["id", "name"])

    ours = mined(pulled(remote, table, **shared, labels=labels, group_by=half), taxonomy)
    local = sqlmine.baskets(FRAME, **shared, labels=frame(names), group_by="orders // 20 + 1")
    assert ours == mined(local, frame(kinds)) != []


@routes("sqlite-driver", "mariadb-url", "postgres-url")
def test_a_time_may_be_a_column_or_an_expression(remote):
    table = remote.table(COLUMNS, LINES)
    for time, hours in (("sold", 5), ("date(sold)", 0)):
        with pulled(remote, table, **LONG, time=time).loader.session() as session:
            lines = session.work.read(session.data.lines.table).to_pylist()
        assert {r["time"] for r in lines if r["basket"] == 1} == {datetime(2025, 1, 1, hours)}


@routes("sqlite-url", "mariadb-url", "postgres-url")
def test_a_query_a_wide_table_and_dependencies_are_pulled_too(remote):
    table = remote.table(COLUMNS, LINES)
    query = f"SELECT orders, sku FROM {table} WHERE sku LIKE '%a%';"
    expected = counts(sqlmine.baskets(FRAME, **LONG, where="sku LIKE '%a%'"))
    assert counts(pulled(remote, query=query, **LONG)) == expected
    wide = {
        "layout": "attributes",
        "ignore_columns": ["orders", "price", "sold"],
        "bins": {"qty": 2},
    }
    assert counts(pulled(remote, table, **wide)) == counts(sqlmine.baskets(FRAME, **wide))
    found = sqlmine.dependencies(table, con=remote.con, pull=True, where="qty > 0")
    assert rows(found) == rows(sqlmine.dependencies(FRAME, where="qty > 0")) != []


@routes("sqlite-driver", "mariadb-url", "postgres-url", "postgres-engine", "postgres-adbc")
def test_a_column_may_begin_with_nulls_and_widen_later(remote):
    values = [None] * 9 + [1] * 9 + [1.5] * 9 + [12345.125] * 9
    kind = "DECIMAL(9, 3)" if remote.database == "mariadb" else "NUMERIC"
    table = remote.table(f"orders INTEGER, sku {kind}", list(enumerate(values)))
    found = counts(pulled(remote, table, **LONG))
    assert found == {(1,): 9, (1.5,): 9, (12345.125,): 9}
    assert {type(item) for (item,) in found} == {float if remote.database == "sqlite" else Decimal}


@routes("sqlite-driver")
@pytest.mark.parametrize("values", [[1, "1"], [1] * 7 + ["1"], [2**53 + 1] * 7 + [0.5]])
def test_values_that_no_type_holds_are_refused(remote, values):
    table = remote.table("orders, sku", list(enumerate(values)))
    with pytest.raises(DataError, match="No one type holds all the values of 'sku'"):
        counts(pulled(remote, table, **LONG))


@routes("mariadb-url")
def test_unsigned_keys_stay_apart(remote):
    lines = [(key, "tea") for key in (*range(8), 2**64 - 1, 2**64 - 2)]
    table = remote.table("orders BIGINT UNSIGNED, sku TEXT", lines)
    assert counts(pulled(remote, table, **LONG)) == {("tea",): 10}


def loose_types(remote):
    if remote.database == "postgres":
        remote.sql("CREATE EXTENSION IF NOT EXISTS citext")
        remote.sql(
            "CREATE COLLATION IF NOT EXISTS loose "
            "(provider = icu, locale = 'und-u-ks-level1', deterministic = false)"
        )
        return ["TEXT", "CITEXT", "TEXT COLLATE loose", "CHAR(9)"]
    if remote.database == "sqlite":
        return ["TEXT", "TEXT COLLATE NOCASE", "TEXT COLLATE RTRIM"]
    collations = ["general_ci", "swedish_ci", "unicode_ci", "bin", "nopad_bin"]
    return [f"VARCHAR(9) COLLATE utf8mb4_{name}" for name in collations]


@routes("sqlite-driver", "sqlite-adbc", "mariadb-url", "postgres-url", "postgres-connection")
@pytest.mark.slow
def test_texts_are_equal_where_the_database_says_so(remote):
    words = ["tea", "Tea", "tea ", "téa", "teå", "straße", "strasse", "🍎", "🍌"]
    lines = [(key, word) for n, word in enumerate(words) for key in (f"k{n}", f"K{n}", f"z{n % 4}")]
    for kind in loose_types(remote):
        table = remote.table(f"orders {kind}, sku {kind}", lines)
        remote.commit()  # or the last read's snapshot would hide the table
        found = pulled(remote, table, **LONG).itemsets(min_count=1, max_length=1)
        theirs = remote.sql(f"SELECT count(DISTINCT orders) FROM {table} GROUP BY sku")
        assert sorted(row["count"] for row in rows(found)) == sorted(n for (n,) in theirs), kind
        assert [(found.run.baskets,)] == remote.sql(f"SELECT count(DISTINCT orders) FROM {table}")


@routes("sqlite-driver", "mariadb-url", "postgres-url")
def test_words_are_looked_up_by_the_collation(remote):
    kind = loose_types(remote)[0 if remote.database == "mariadb" else 1]
    table = remote.table(f"orders INTEGER, sku {kind}", [(1, "Tea"), (2, "tea"), (2, "Jam")])
    assert pulled(remote, table, **LONG).count("TEA") == 2
    named = pulled(remote, table, **LONG, labels={"TEA": "Assam"}, exclude="jam")
    assert counts(named) == {("Assam",): 2}


@routes("postgres-url", "postgres-connection", "postgres-adbc", "postgres-adbcurl")
def test_enums_and_uuids_are_text(remote):
    remote.sql(f"CREATE TYPE {(kind := remote.fresh_name())} AS ENUM ('tea', 'jam')")
    keys = [UUID(int=n) for n in (1, 1, 2**127)]
    table = remote.table(
        f"orders UUID, sku {kind}", [*zip(keys, ["tea", "jam", "tea"], strict=True)]
    )
    assert counts(pulled(remote, table, **LONG)) == {("tea",): 2, ("jam",): 1, ("jam", "tea"): 1}
    assert counts(pulled(remote, table, basket="sku", item="orders"))[str(keys[0]),] == 2


@routes("sqlite-driver", "sqlite-adbc", "mariadb-url", "postgres-url", "postgres-adbcurl")
@pytest.mark.slow
def test_mistakes_are_explained(remote):
    table = remote.table(COLUMNS, LINES)
    for options, error, words in [
        ({"source": "absent"}, DataError, "absent"),
        ({"item": "skus"}, DataError, 'item="sku"'),
        ({"where": "nonsense > 1"}, DataError, "nonsense.*The columns are 'orders'"),
        ({"where": "qty > 9", "value": "price", "time": "sold"}, EmptySourceError, "no baskets"),
        ({"scratch": "work"}, UsageError, "Leave out scratch="),
    ]:
        with pytest.raises(error, match=words):
            counts(pulled(remote, **{"source": table, **LONG, **options}))


@routes("sqlite", "mariadb")
def test_no_basket_leaves_unasked(remote):
    with pytest.raises(UsageError, match="pull=True"):
        sqlmine.baskets("lines", con=remote.con, **LONG).itemsets(min_count=1)
    with pytest.raises(UsageError, match="pull=True"):
        sqlmine.dependencies("lines", con=remote.con)


@routes("sqlite-driver")
def test_odd_names_and_rows_as_dictionaries(remote):
    remote.sql('CREATE TABLE "Order lines" ("order", "100% :item")')
    remote.sql("""INSERT INTO "Order lines" VALUES (1, 'tea'), (1, 'jam')""")
    remote.con.row_factory = lambda cursor, row: dict(sqlite3.Row(cursor, row))
    found = counts(pulled(remote, "main.Order lines", basket="ORDER", item="100% :item"))
    assert found == {("jam",): 1, ("tea",): 1, ("jam", "tea"): 1}


@routes("sqlite-url")
@pytest.mark.parametrize("scheme", ["sqlite", "sqlite+adbc"])
def test_the_command_line_pulls_from_a_url(remote, tmp_path, scheme):
    table, record = remote.table(COLUMNS, LINES), tmp_path / "run.json"
    url = remote.con.replace("sqlite", scheme, 1)
    words = ["itemsets", table, "--db", url, "--basket", "orders", "--item", "sku", "--min-count=2"]

    def run(*more):
        return CliRunner().invoke(main, [*words, *map(str, more)])

    refused = run()
    assert (refused.exit_code, "--pull" in refused.stderr) == (2, True)
    assert "--pull" in run("--pull", "--dry-run").stdout
    assert run("--pull", "--into", "sets", "--summary", record).exit_code == 0
    assert json.loads(record.read_text())["settings"]["pull"] is True
    expected = sqlmine.baskets(FRAME, **LONG).itemsets(min_count=2)
    assert remote.sql("SELECT count(*) FROM sets") == [(len(expected),)]
    assert "an input of this run" in run("--pull", "--summary", tmp_path / "shop.db").stderr


def test_a_mistyped_file_is_not_made(tmp_path):
    with pytest.raises(DataError, match="no database file"):
        sqlmine.baskets("t", con=f"sqlite:///{tmp_path}/absent.db", pull=True, **LONG).profile()
    assert list(tmp_path.iterdir()) == []


def test_spark_can_be_pulled_from(spark):
    table = spark.table(FRAME)
    found = counts(pulled(spark, table, **LONG, where="`qty` > 0"))
    assert found == counts(sqlmine.baskets(FRAME, **LONG, where="qty > 0"))
