"""Appended runs are stamped, and one of them reads back from a table on any engine."""

from datetime import UTC, datetime

import pyarrow as pa
import pytest
import servers

import sqlmine

LINES = [
    {"basket": basket, "item": item, "store": "east" if basket < 5 else None}
    for basket, items in enumerate([[1, 2, 3], [1, 2], [1, 3], [1], [2, 3], [1, 2], [1, 2], [2]])
    for item in items
]
SOURCE = {"basket": "basket", "item": "item", "group_by": "store"}
NAMES = {1: "tea", 2: "mug", 3: "mug"}
MARKS = ["rule_key", "run_id", "run_at", "run_row"]
WITHOUT_SPARK = pytest.mark.parametrize("engine", ["duckdb", "postgres"], indirect=True)


def rows(result):
    return result.to_arrow().to_pylist()


def columns(engine, table):
    with engine.workspace() as work:
        return list(work.engine.columns(f"SELECT * FROM {table}"))


@pytest.fixture(scope="module")
def local():
    return sqlmine.baskets(pa.Table.from_pylist(LINES), **SOURCE, labels=NAMES)


@pytest.fixture(scope="module")
def nights(local):
    """Two results with groups and names, of which the second is not in the usual order."""
    with local:
        return local.rules(min_count=2), local.rules(min_count=1, by="count")


def test_a_table_without_stamps_gains_them_and_each_run_reads_back(engine, nights):
    (first, second), wide, long = nights, engine.fresh_name(), engine.fresh_name()
    first.to_table(wide, engine.con, long=long)
    started = datetime.now(UTC)
    second.to_table(wide, engine.con, long=long, append=True)
    stamp = second.run.stamps[-1]

    latest = sqlmine.load(wide, con=engine.con)
    assert rows(latest) == rows(second.with_keys())
    assert latest.run.stamps == (stamp,)
    assert started <= stamp.at <= datetime.now(UTC)
    assert "2 runs" in latest.run.notes[0]
    assert rows(sqlmine.load(wide, con=engine.con, run=-2)) == rows(first)
    members = engine.sql(f"""
        SELECT count(*) FROM {wide} JOIN {long} USING (rule_id, {", ".join(MARKS)})
        WHERE run_id = '{stamp.id}'""")
    assert members == [(sum(len(r["antecedent"] + r["consequent"]) for r in rows(second)),)]


def test_a_run_with_no_rows_is_the_latest(engine, local, nights):
    table = engine.fresh_name()
    for result in (nights[0], local.rules(min_count=99)):
        result.to_table(table, engine.con, append=True)
    latest = sqlmine.load(table, con=engine.con)
    assert (type(latest), rows(latest)) == (sqlmine.Rules, [])
    assert latest.to_arrow().column_names == nights[0].with_keys().to_arrow().column_names


@WITHOUT_SPARK
@pytest.mark.slow
def test_rescore_and_recommend_read_the_latest_run_of_a_table(engine, local, nights):
    source, table = engine.table(pa.Table.from_pylist(LINES)), engine.fresh_name()
    with sqlmine.baskets(source, con=engine.con, **SOURCE, labels=NAMES) as data:
        data.rules(min_count=2, into=table, append=True)
        data.rules(min_count=1, by="count", into=table, append=True)
        rescored = data.rescore(table)
        assert rows(rescored) == rows(nights[1])
        assert "2 runs" in rescored.run.notes[-1]
        assert rows(sqlmine.recommend(table, data)) == rows(
            sqlmine.recommend(nights[1].with_keys(), local)
        )
        with pytest.raises(sqlmine.OutputError, match="is an input"):
            data.rescore(table, into=table, replace=True)


@WITHOUT_SPARK
@pytest.mark.slow
def test_ranges_survive_in_a_table(engine):
    people = pa.table({"age": range(20, 40), "senior": [str(age >= 30) for age in range(20, 40)]})
    data, table = sqlmine.baskets(people, con=engine.con, bins=2), engine.fresh_name()
    mined = data.rules(min_count=5, into=table)
    assert rows(sqlmine.baskets(people, con=engine.con, bins=3).rescore(table)) == rows(mined)


def test_rows_that_keep_no_order_get_the_usual_one(engine, nights):
    table = engine.table(nights[0].to_arrow()[::-1])
    engine.sql(f"CREATE VIEW {table}_view AS SELECT * FROM {table}")
    loaded = sqlmine.load(f"{table}_view", con=engine.con)
    assert rows(loaded) == rows(nights[0])
    assert "keeps no order" in loaded.run.notes[0]


@WITHOUT_SPARK
def test_a_replaced_table_reads_back_whatever_the_order_of_its_columns(engine, nights):
    table = engine.fresh_name()
    sqlmine.baskets([["a", "b"]]).rules(min_count=1).to_table(table, engine.con)
    nights[1].to_table(table, engine.con, replace=True, stamp=True)
    assert rows(sqlmine.load(table, con=engine.con)) == rows(nights[1].with_keys())


@pytest.mark.parametrize("later", [[["a", "b"]] * 2, [["c", "d"]] * 3])
@pytest.mark.slow
def test_runs_without_stamps_are_never_read_as_one(duckdb, later):
    for baskets in ([["a", "b"]] * 2, later):
        rules = sqlmine.baskets(baskets).rules(min_count=1)
        rules.to_table("found", duckdb.con, append=True, stamp=False)
    with pytest.raises(sqlmine.DataError, match="several runs"):
        sqlmine.load("found", con=duckdb.con)
    rules.to_table("found", duckdb.con, append=True)
    assert rows(sqlmine.load("found", con=duckdb.con)) == rows(rules.with_keys())
    with pytest.raises(sqlmine.DataError, match="are of 2 runs"):
        sqlmine.recommend(duckdb.con.table("found"), ["a"])
    with pytest.raises(sqlmine.OutputError, match="need a stamp"):
        rules.to_table("found", duckdb.con, append=True, stamp=False)


def test_a_table_of_the_users_design_gains_columns_only_if_asked(duckdb):
    rules = sqlmine.baskets([["a", "b"]]).rules(min_count=1)
    rules.to_table("found", duckdb.con)
    duckdb.sql("ALTER TABLE found ADD day DATE DEFAULT current_date")
    duckdb.sql("CREATE INDEX by_day ON found (day)")
    before = columns(duckdb, "found")
    rules.to_table("found", duckdb.con, append=True)
    assert columns(duckdb, "found") == before
    assert "stamp=True" in rules.run.notes[-1]
    for stamp in (True, None):
        rules.to_table("found", duckdb.con, append=True, stamp=stamp)
    assert columns(duckdb, "found") == before + MARKS
    assert duckdb.sql("SELECT count(*), count(DISTINCT run_id) FROM found") == [(8, 2)]


@WITHOUT_SPARK
def test_an_append_that_fails_adds_no_column(engine):
    table = engine.fresh_name()
    engine.sql(f"CREATE TABLE {table} (items TEXT[], count INT CHECK (count > 1), support FLOAT)")
    with pytest.raises(sqlmine.OutputError, match=r"(?i)check constraint"):
        sqlmine.baskets([["a"]]).itemsets(min_count=1).to_table(table, engine.con, append=True)
    assert columns(engine, table) == ["items", "count", "support"]


def test_the_right_to_insert_is_enough_to_append(cluster, postgres, nights):
    plain, stamped = postgres.fresh_name(), postgres.fresh_name()
    nights[0].to_table(plain, postgres.con)
    nights[0].to_table(stamped, postgres.con, stamp=True)
    postgres.sql(f"""
        CREATE ROLE {plain}_writer LOGIN PASSWORD '{servers.PASSWORD}';
        GRANT INSERT ON {plain}, {stamped} TO {plain}_writer""")
    for table in (plain, stamped):
        nights[0].to_table(table, cluster.url(f"{plain}_writer"), append=True)
    assert postgres.sql(f"SELECT count(*) FROM {plain}") == [(2 * len(nights[0]),)]
    assert postgres.sql(f"SELECT count(DISTINCT run_id) FROM {stamped}") == [(2,)]


def test_a_wrong_table_or_run_is_explained(duckdb, nights):
    nights[0].to_table("found", duckdb.con, long="members", append=True)
    id = nights[0].run.stamps[-1].id
    assert len(sqlmine.load("found", con=duckdb.con, run=id)) == len(nights[0])
    for name, run, cause in [
        ("found", -2, f"no run -2.*{id}"),
        ("members", None, "long table"),
        ("fuond", None, "no table.*found"),
        ("found.csv", 0, "a file holds only one"),
    ]:
        with pytest.raises(sqlmine.SqlmineError, match=cause):
            sqlmine.load(name, con=duckdb.con, run=run)
