"""What a run does to the database around it, and what it records."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import duckdb
import oracle
import pytest

import sqlmine
from sqlmine import engines
from sqlmine.model import Hints, Resources

BASKETS = oracle.parse("acd bce abce be abce")
EXPECTED = oracle.itemsets(BASKETS, 2)


@pytest.fixture
def path(tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as con:
        con.execute("CREATE TABLE lines (id INTEGER, sku VARCHAR)")
        rows = [(number, item) for number, basket in enumerate(BASKETS) for item in basket]
        con.executemany("INSERT INTO lines VALUES (?, ?)", rows)
    return tmp_path / "shop.duckdb"


@pytest.fixture
def con(path):
    with duckdb.connect(path) as con:
        yield con


def shop(con, **options):
    return sqlmine.baskets("lines", con=con, basket="id", item="sku", **options)


def tables(con):
    return [name for (name,) in con.sql("SELECT table_name FROM duckdb_tables()").fetchall()]


@pytest.mark.parametrize("failure", [KeyboardInterrupt, ZeroDivisionError])
@pytest.mark.slow
def test_scratch_is_dropped_wherever_a_run_stops(con, failure):
    steps = shop(con).rules(min_count=2).run.steps
    assert tables(con) == ["lines"]
    for last in range(len(steps)):
        seen = []

        def stop(step, seen=seen, last=last):
            seen.append(step)
            if len(seen) > last:
                raise failure

        with pytest.raises(failure):
            shop(con, progress=stop).rules(min_count=2)
        assert tables(con) == ["lines"]


def test_each_call_reads_afresh_but_a_with_block_reads_once(con):
    baskets = shop(con)
    with baskets:
        first = baskets.itemsets(min_count=2)
        held = tables(con)
        con.execute("DELETE FROM lines WHERE id > 0")
        assert oracle.itemsets_of(baskets.itemsets(min_count=2)) == EXPECTED
        assert tables(con) == held
    assert tables(con) == ["lines"]
    assert oracle.itemsets_of(first) == EXPECTED
    assert baskets.itemsets(min_count=1).run.baskets == 1


def test_a_run_sees_one_state_of_the_source(con):
    def empty_the_source(step):
        if step.name.startswith("prepare/"):
            con.execute("DELETE FROM lines")

    found = shop(con, progress=empty_the_source).itemsets(min_count=2)
    assert oracle.itemsets_of(found) == EXPECTED


def test_runs_at_once_on_a_read_only_database(path):
    with duckdb.connect(path, read_only=True) as con, ThreadPoolExecutor(4) as pool:
        cursors = [con.cursor() for _ in range(4)]
        results = pool.map(lambda cursor: shop(cursor).itemsets(min_count=2), cursors)
        assert [oracle.itemsets_of(result) for result in results] == [EXPECTED] * 4


def copies_the_source(result):
    return any(step.name == "read/select" for step in result.run.steps)


def test_only_a_table_that_cannot_change_is_read_in_place(path):
    with duckdb.connect(path) as con:
        con.execute(
            "INSERT INTO lines VALUES (NULL, 'a'), (0, NULL); CREATE VIEW seen AS FROM lines"
        )
        assert copies_the_source(shop(con).itemsets(min_count=2))
    in_place = shop(path).itemsets(min_count=2)
    assert not copies_the_source(in_place)
    assert oracle.itemsets_of(in_place) == EXPECTED
    assert in_place.run.dropped == {"rows with no basket key": 1, "rows with no item": 1}
    with shop(path) as held:
        assert copies_the_source(held.itemsets(min_count=2))
    for baskets in [
        shop(path, where="random() < 2"),
        sqlmine.baskets("seen", con=path, basket="id", item="sku"),
        sqlmine.baskets("lines", con=path, basket="id", item="upper(sku)"),
    ]:
        assert copies_the_source(baskets.itemsets(min_count=2))


def test_a_writer_waits_for_a_run_that_reads_in_place(path):
    writes = []

    def overwrite_the_source(step):
        if step.name == "mine/encoding:catalogue":
            other = sqlmine.baskets([["z"]], con=path)
            writes.append(pool.submit(other.itemsets, min_count=1, into="lines", replace=True))
            assert not wait(writes, timeout=0.5).done

    with ThreadPoolExecutor(1) as pool:
        found = shop(path, progress=overwrite_the_source).itemsets(min_count=2)
    assert oracle.itemsets_of(found) == EXPECTED
    assert len(writes[0].result()) == 1


def test_a_writer_that_waits_keeps_its_timeout(path):
    def write(step):
        if step.name == "mine/encoding:catalogue":
            other = sqlmine.baskets([["z"]], con=path, timeout=0.2)
            with pytest.raises(sqlmine.LimitError, match="timeout"):
                pool.submit(other.itemsets, min_count=1, into="found").result()

    with ThreadPoolExecutor(1) as pool:
        assert len(shop(path, progress=write).itemsets(min_count=2)) == len(EXPECTED)


@pytest.mark.parametrize(
    "setting",
    ["default_order = 'desc'", "default_null_order = 'nulls_first'", "integer_division = true"],
)
def test_settings_that_would_change_the_result_are_refused(con, setting):
    con.execute(f"SET {setting}")
    with pytest.raises(sqlmine.UsageError, match=f"RESET {setting.split()[0]}"):
        shop(con).itemsets(min_count=2)


def test_a_run_leaves_every_setting_as_it_was(con):
    con.execute("CREATE TABLE many AS SELECT range // 2 AS id, range % 2 AS sku FROM range(200000)")
    before = con.sql("SELECT name, value FROM duckdb_settings()").fetchall()
    sqlmine.baskets("many", con=con, basket="id", item="sku", threads=1).itemsets(min_support=1)
    assert con.sql("SELECT name, value FROM duckdb_settings()").fetchall() == before


def test_a_connection_with_no_memory_limit(con):
    con.execute("SET memory_limit = '-1'")
    con.execute("CREATE TABLE many AS SELECT range // 2 AS id, range % 2 AS sku FROM range(200000)")
    found = sqlmine.baskets("many", con=con, basket="id", item="sku").itemsets(min_support=1)
    assert oracle.itemsets_of(found) == {(0,): 100_000, (1,): 100_000, (0, 1): 100_000}


def test_bitmaps_of_many_items_in_an_open_transaction(con):
    con.execute("""
        CREATE TABLE wide AS SELECT
            range // 400 AS id,
            CASE WHEN range % 400 < 3 AND id % 2 = 0 THEN range % 400 ELSE range + 3 END AS sku
        FROM range(20000);
        BEGIN""")
    baskets = sqlmine.baskets("wide", con=con, basket="id", item="sku")
    rules = baskets.rules(min_count=5, containing=[1]).to_arrow()
    assert rules["count"].to_pylist() == [25] * 10


def test_into_writes_in_the_database_and_spares_an_existing_table(con):
    assert len(shop(con).itemsets(min_count=2, into="found")) == 15
    with pytest.raises(sqlmine.OutputError, match="replace"):
        shop(con).itemsets(min_count=4, into="found")
    added = shop(con).itemsets(min_count=4, into="found", append=True)
    assert con.sql("SELECT count(*) FROM found").fetchall() == [(19,)]
    assert oracle.itemsets_of(added) == oracle.itemsets(BASKETS, 4)
    shop(con).itemsets(min_count=4, into="found", replace=True)
    assert con.sql("SELECT count(*) FROM found").fetchall() == [(4,)]


@pytest.mark.parametrize("mode", [{"replace": True}, {"append": True}])
def test_into_never_overwrites_an_input(con, mode):
    con.execute("CREATE TABLE products AS SELECT 'a' AS sku, 'fruit' AS category")
    by_query = sqlmine.baskets(query="SELECT * FROM LINES", con=con, basket="id", item="sku")
    by_relation = sqlmine.baskets(con.table("lines"), con=con, basket="id", item="sku")
    with shop(con) as held:
        held.itemsets(min_count=2)
        for baskets, options in [
            (shop(con), {"into": "main.Lines"}),
            (held, {"into": "lines"}),
            (by_query, {"into": "lines"}),
            (by_relation, {"into": "lines"}),
            (shop(con), {"into": "products", "taxonomy": "products"}),
        ]:
            with pytest.raises(sqlmine.OutputError, match="input"):
                baskets.itemsets(min_count=2, **options, **mode)
    assert oracle.itemsets_of(shop(con).itemsets(min_count=2)) == EXPECTED
    assert con.table("products").fetchall() == [("a", "fruit")]


def test_the_hint_for_dense_groups_reaches_duckdb_for_one_statement(con):
    setting = "SELECT current_setting('perfect_ht_threshold') AS bits"
    with closing(engines.connect(con, Resources())) as backend:
        assert backend.fetch(setting, Hints(2**17)).to_pylist() == [{"bits": 17}]
        assert backend.fetch(setting).to_pylist() != [{"bits": 17}]
    with closing(engines.connect(con, Resources("8MiB", threads=2))) as backend:
        assert backend.fetch(setting, Hints(2**17)).to_pylist() == [{"bits": 15}]


def test_the_run_record(con):
    run = shop(con).itemsets(min_support=0.4).run
    assert (run.baskets, run.min_count) == (5, 2)
    assert run.passes == 1  # the fold
    assert run.seconds >= sum(step.seconds for step in run.steps)
    assert run.steps[-1].rows == 15
    assert all("SELECT" in step.sql for step in run.steps)
