"""`replace` keeps what belongs to a table, and `append` changes no value."""

from decimal import Decimal

import pyarrow as pa
import pytest
import servers

import sqlmine
from sqlmine.engines import connect
from sqlmine.model import Resources

ROWS = {"items": [["a"], ["b"]], "count": [2, 1]}
WIDER = {"items": [["c"]], "count": [3], "lift": [1.5]}


def write(con, table, rows, mode):
    with connect(con, Resources()) as database:
        database.publish(table, pa.table(rows), mode, {})


def created(engine, columns):
    name = engine.fresh_name()
    engine.sql(f"CREATE TABLE {name} ({columns})")
    return name


def test_append_stores_only_values_that_stay_as_they_are(engine):
    numbers = "ARRAY<INT>" if engine.name == "spark" else "INT[]"
    table = created(engine, f"Items {numbers}, support DECIMAL(3, 2)")
    write(engine.con, table, {"items": [["7"]], "support": [0.25]}, "append")
    for items, support, column in [
        ("007", 0.5, "items"),
        ("1.5", 0.5, "items"),
        ("1", 1 / 3, "sup"),
    ]:
        with pytest.raises(sqlmine.OutputError, match=f"(?i)column {column}.* would change"):
            write(engine.con, table, {"items": [[items]], "support": [support]}, "append")
    assert engine.sql(f"SELECT * FROM {table}") == [([7], Decimal("0.25"))]


@pytest.mark.parametrize("engine", ["duckdb", "postgres"], indirect=True)
def test_a_long_table_that_would_change_a_value_stops_both_appends(engine):
    wide, long = engine.fresh_name(), created(engine, "itemset_id BIGINT, item INT")
    found = sqlmine.baskets([["007"]]).itemsets(min_count=1)
    with pytest.raises(sqlmine.OutputError, match="would change"):
        found.to_table(wide, engine.con, long=long, append=True)
    found.to_table(wide, engine.con)  # which fails if the table was made


@pytest.mark.parametrize("engine", ["duckdb", "postgres"], indirect=True)
def test_replace_keeps_indexes_views_and_columns_that_fill_themselves(engine):
    table = created(engine, "items TEXT[], count INT CHECK (count > 0), run INT DEFAULT 9")
    indexes = {"duckdb": "duckdb_indexes() WHERE index_name", "postgres": "pg_class WHERE relname"}
    index = f"SELECT count(*) FROM {indexes[engine.name]} = '{table}_count'"
    engine.sql(f"CREATE UNIQUE INDEX {table}_count ON {table} (count)")
    engine.sql(f"CREATE VIEW {table}_view AS SELECT count FROM {table}")
    for _ in range(2):
        write(engine.con, table, ROWS, "replace")
    with pytest.raises(sqlmine.OutputError, match=r"(?i)check constraint"):
        write(engine.con, table, {"items": [["z"]], "count": [0]}, "replace")
    assert engine.sql(f"SELECT * FROM {table}") == [(["a"], 2, 9), (["b"], 1, 9)]
    assert engine.sql(index) == [(1,)]
    write(engine.con, table, WIDER, "replace")
    assert engine.sql(f"SELECT lift FROM {table} JOIN {table}_view USING (count)") == [(1.5,)]
    assert engine.sql(index) == [(1,)]


@pytest.mark.parametrize("engine", ["duckdb", "postgres"], indirect=True)
def test_replace_changes_the_columns_that_cannot_hold_the_result(engine):
    table = created(engine, "items INT[], count SMALLINT, stale TEXT")
    write(engine.con, table, {"items": [["7"]], "count": [2**40]}, "replace")
    assert engine.sql(f"SELECT * FROM {table}") == [(["7"], 2**40)]


def test_replace_keeps_grants_and_never_drops_a_view(postgres):
    table = postgres.table(WIDER)
    postgres.sql(f"CREATE ROLE {table}_reader; GRANT SELECT ON {table} TO {table}_reader")
    postgres.sql(f"CREATE VIEW {table}_view AS SELECT lift FROM {table}")
    with pytest.raises(sqlmine.OutputError, match=f"view {table}_view depends.*another name"):
        write(postgres.con, table, ROWS, "replace")
    assert postgres.sql(f"SELECT * FROM {table}_view") == [(1.5,)]
    postgres.sql(f"DROP VIEW {table}_view")
    write(postgres.con, table, ROWS, "replace")
    assert postgres.sql(f"SELECT has_table_privilege('{table}_reader', '{table}', 'SELECT')") == [
        (True,)
    ]


def test_replace_never_empties_the_heirs_of_a_table(postgres):
    table = postgres.table(ROWS)
    postgres.sql(f"CREATE TABLE {table}_heir () INHERITS ({table})")
    with pytest.raises(sqlmine.OutputError, match="inherit"):
        write(postgres.con, table, ROWS, "replace")


def test_append_under_row_level_security(cluster, postgres):
    table = created(postgres, "items VARCHAR(3)[], count INT")
    postgres.sql(f"""
        CREATE ROLE {table}_writer LOGIN PASSWORD '{servers.PASSWORD}';
        GRANT INSERT ON {table} TO {table}_writer;
        ALTER TABLE {table} ENABLE ROW LEVEL SECURITY;
        CREATE POLICY small ON {table} WITH CHECK (count < 3)""")
    url = cluster.url(f"{table}_writer")
    write(url, table, ROWS, "append")
    for rows, cause in [({"count": [3]}, "row-level security"), ({"items": [["long"]]}, "change")]:
        with pytest.raises(sqlmine.OutputError, match=cause):
            write(url, table, rows, "append")
    assert postgres.sql(f"SELECT * FROM {table}") == [(["a"], 2), (["b"], 1)]


def test_an_external_spark_table_keeps_its_location(spark, tmp_path):
    session, table = spark.con.newSession(), spark.fresh_name()
    session.conf.set("spark.sql.sources.partitionOverwriteMode", "dynamic")
    spark.sql(
        f"CREATE TABLE {table} USING json PARTITIONED BY (count) LOCATION '{tmp_path}' "
        "AS SELECT array('old') AS items, 7 AS count"
    )
    write(session, table, ROWS, "replace")
    assert sorted(path.name for path in tmp_path.glob("count=*")) == ["count=1", "count=2"]
    write(session, f"spark_catalog.default.{table}", WIDER, "replace")
    assert session.read.json(str(tmp_path)).toArrow().to_pydict() == WIDER
    assert not spark.sql(f"SHOW TABLES LIKE '{table}_*'")


def test_spark_never_pads_an_appended_text(spark):
    table = created(spark, "items ARRAY<CHAR(2)>")
    write(spark.con, table, {"items": [["ab"]]}, "append")
    with pytest.raises(sqlmine.OutputError, match="would change"):
        write(spark.con, table, {"items": [["a"]]}, "append")


def test_a_spark_table_may_have_a_three_part_name(spark):
    table = f"spark_catalog.default.{spark.fresh_name()}"
    write(spark.con, table, ROWS, "create")
    write(spark.con, table, WIDER, "replace")
    assert spark.sql(f"SELECT * FROM {table}") == [(["c"], 3, 1.5)]
