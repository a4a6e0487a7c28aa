"""Results go back whole or not at all, and the caller's transaction is safe."""

import json
from decimal import Decimal
from uuid import UUID

import pytest
from click.testing import CliRunner
from other_databases import routes
from servers import PASSWORD

import sqlmine
from sqlmine import DataError, OutputError
from sqlmine.cli import main

LINES = [(1, "tea"), (1, 'jam, "50%" 🍓'), (2, "tea"), (2, 'jam, "50%" 🍓'), (3, "tea"), (4, "mug")]
COLUMNS = "orders INTEGER, sku VARCHAR(20)"
EACH_ONCE = ("sqlite-driver", "mariadb-url", "postgres-engine", "postgres-url")
BORROWED = ("driver", "connection", "adbc")


def pulled(remote, source=None, **options):
    options = {"basket": "orders", "item": "sku", **options}
    return sqlmine.baskets(source, con=remote.con, pull=True, **options)


def stored(remote, table):
    remote.commit()
    rows = remote.sql(f"SELECT antecedent, confidence, count FROM {table}")
    is_flat = remote.database != "postgres"
    return sorted((json.loads(items) if is_flat else items, *rest) for items, *rest in rows)


def expected(result):
    rows = result.to_arrow().to_pylist()
    return sorted((row["antecedent"], row["confidence"], row["count"]) for row in rows)


@routes()
def test_a_table_is_created_replaced_and_appended_to(remote):
    baskets, name = pulled(remote, remote.table(COLUMNS, LINES)), remote.fresh_name()
    first = baskets.rules(min_count=1, min_confidence=0.5, into=name)
    assert stored(remote, name) == expected(first) != []
    with pytest.raises(OutputError, match="exists"):
        baskets.rules(min_count=1, into=name)
    asked = {"min_count": 1, "min_confidence": 0.9, "measures": ["conviction", "phi"], "into": name}
    second = baskets.rules(**asked, replace=True)
    assert stored(remote, name) == expected(second) != expected(first)
    assert remote.sql(f"SELECT count(*) FROM {name} WHERE conviction > 1e300") == [(1,)]
    baskets.rules(**asked, append=True)
    assert stored(remote, name) == expected(second) * 2


@routes(*EACH_ONCE, "sqlite-adbc")
@pytest.mark.slow
def test_a_long_table_has_a_row_for_each_item(remote):
    found = pulled(remote, remote.table(COLUMNS, LINES)).rules(min_count=1, min_confidence=0.5)
    wide, long = remote.fresh_name(), remote.fresh_name()
    for _ in range(2):
        found.to_table(wide, long=long, append=True)
    remote.commit()
    joined = (
        f"SELECT rule_id, item FROM {wide} JOIN {long} USING (rule_id) WHERE side = 'antecedent'"
    )
    items = [items[0] for items in found.to_arrow()["antecedent"].to_pylist()]
    assert sorted(remote.sql(joined)) == list(enumerate(items * 2, 1))


@routes(*EACH_ONCE, "sqlite-adbc", "postgres-adbc")
@pytest.mark.slow
def test_each_run_of_a_history_is_loaded_as_it_was(remote):
    baskets, name = pulled(remote, remote.table(COLUMNS, LINES)), remote.fresh_name()
    asked = {"measures": "conviction", "into": name}
    runs = [baskets.rules(min_count=1, min_confidence=0.9, **asked)]
    runs += [baskets.rules(min_count=n, min_confidence=0.5, **asked, append=True) for n in (1, 9)]
    for place, run in enumerate(runs):
        loaded = sqlmine.load(name, con=remote.con, run=place)
        rows = loaded.to_arrow().select(run.to_arrow().column_names)
        assert (rows.to_pylist(), loaded.run.stamps) == (run.to_arrow().to_pylist(), run.run.stamps)


@routes("sqlite-driver", "postgres-url")
@pytest.mark.slow
def test_counts_are_kept_in_a_file_or_in_a_table_that_has_arrays(remote, tmp_path):
    table = remote.table(f"{COLUMNS}, sold DATE", [(*r, f"2025-01-0{r[0]}") for r in LINES])
    places = [tmp_path / "kept.state", remote.fresh_name()]
    if remote.database == "sqlite":
        with pytest.raises(sqlmine.UsageError, match="file"):
            pulled(remote, table, time="sold", state=places.pop()).itemsets(min_count=2)
    for day in (5, 6):
        remote.sql(f"INSERT INTO {table} VALUES ({day}, 'mug', '2025-01-0{day}')")
        fresh = pulled(remote, table).itemsets(min_count=2).to_arrow()
        for state in places:
            kept = pulled(remote, table, time="sold", state=state).itemsets(min_count=2)
            assert kept.to_arrow() == fresh


@routes("postgres-url")
def test_items_go_back_in_their_own_type(remote):
    for kind, item in [("UUID", UUID(int=7)), ("NUMERIC(6, 2)", Decimal("1.50")), ("FLOAT8", 0.1)]:
        table, name = remote.table(f"orders INT, sku {kind}", [(1, item)]), remote.fresh_name()
        pulled(remote, table).itemsets(min_count=1, into=name)
        assert remote.sql(f"SELECT items FROM {name}") == [([item],)]


@routes("sqlite-url", "mariadb-url", "postgres-url")
def test_saved_rules_are_read_from_the_database(remote):
    table, name = remote.table(COLUMNS, LINES), remote.fresh_name()
    source = [table, "--db", remote.con, "--pull", "--basket", "orders", "--item", "sku"]
    asked = ["--min-count=1", "--min-confidence=0.5"]

    def run(*words):
        done = CliRunner().invoke(main, words)
        assert done.exit_code == 0, done.stderr
        return done.stdout

    run("rules", *source, *asked, "--into", name)
    assert run("rescore", *source, "--rules", name) == run("rules", *source, *asked)
    assert "jam" in run("recommend", *source, "--rules", name)
    words = ["rescore", *source, "--rules", name, "--into", name, "--replace"]
    assert "an input of this run" in CliRunner().invoke(main, words).stderr


@routes(*EACH_ONCE)
@pytest.mark.slow
def test_no_table_that_was_read_is_changed(remote):
    table, view, sets = remote.table(COLUMNS, LINES), remote.fresh_name(), remote.fresh_name()
    labels = remote.table("id VARCHAR(9), name TEXT", [("tea", "Assam")])
    remote.sql(f"CREATE VIEW {view} AS SELECT * FROM {table}")
    pulled(remote, table).itemsets(min_count=1, into=sets)
    for options, target in [
        ({"source": table}, table.upper() if remote.database == "sqlite" else table),
        ({"source": view}, table),
        ({"query": f"SELECT * FROM {table}"}, table),
        ({"source": table, "labels": labels}, labels),
        ({"source": table, "where": f"orders IN (SELECT count FROM {sets})"}, sets),
    ]:
        with pytest.raises(OutputError, match="an input of this run"):
            pulled(remote, **options).itemsets(min_count=1, into=target, replace=True)
        with pytest.raises(OutputError, match="an input of this run"):
            pulled(remote, **options).itemsets(min_count=1).to_table(target, replace=True)
    assert sorted(remote.sql(f"SELECT * FROM {table}")) == sorted(LINES)


@routes("mariadb", "postgres-engine", "postgres-adbcurl")
def test_a_table_that_would_round_a_value_keeps_its_rows(remote):
    lists = "TEXT[]" if remote.database == "postgres" else "TEXT"
    name = remote.table(f"items {lists}, count BIGINT, support DECIMAL(3, 1)", [(None, 9, 0.5)])
    baskets = pulled(remote, remote.table(COLUMNS, LINES))
    for mode in ("replace", "append"):
        with pytest.raises(OutputError, match="Cannot write the table"):
            baskets.itemsets(min_count=1, into=name, **{mode: True})
    remote.commit()
    assert remote.sql(f"SELECT count FROM {name}") == [(9,)]


@routes("sqlite-driver", "mariadb-driver", "postgres-adbc")
@pytest.mark.slow
def test_a_failed_write_changes_nothing_in_autocommit_too(remote):
    lists = "TEXT[]" if remote.database == "postgres" else "TEXT"
    columns = f"items {lists}, count BIGINT CHECK (count > 1), support DOUBLE PRECISION"
    name, table = remote.table(columns, [(None, 9, 0.5)]), remote.table(COLUMNS, LINES)
    if remote.database == "postgres":
        from adbc_driver_postgresql.dbapi import connect

        remote.con = connect(f"{remote.admin.info.dsn} password={PASSWORD}", autocommit=True)
    else:
        remote.con = remote.admin
    with pytest.raises(OutputError, match="Cannot write the table"):
        pulled(remote, table).itemsets(min_count=1, into=name, replace=True)
    assert remote.sql(f"SELECT count FROM {name}") == [(9,)]
    pulled(remote, table).itemsets(min_count=3, into=name, replace=True)
    assert remote.sql(f"SELECT count FROM {name}") == [(3,)]
    if remote.con is not remote.admin:
        remote.con.close()


@routes(*BORROWED)
def test_the_callers_transaction_is_seen_and_never_ended(remote):
    table, old, new = remote.table(COLUMNS, LINES), remote.fresh_name(), remote.fresh_name()
    baskets = pulled(remote, table)
    baskets.itemsets(min_count=3, into=old)
    remote.commit()
    remote.own_sql(f"INSERT INTO {table} VALUES (5, 'tea')")
    is_fragile = remote.database == "postgres" and hasattr(remote.con, "adbc_clone")
    mistaken = pulled(remote, table, where="nonsense > 1")
    if not is_fragile:
        with pytest.raises(DataError):
            mistaken.itemsets(min_count=1)
    baskets.itemsets(min_count=3, into=old, replace=True)
    assert remote.own_sql(f"SELECT count FROM {old}") == [(4,)]
    if remote.database == "mariadb":
        with pytest.raises(OutputError, match="would commit"):
            baskets.itemsets(min_count=3, into=new)
    else:
        baskets.itemsets(min_count=3, into=new)
    if is_fragile:
        with pytest.raises(sqlmine.TransactionAbortedError, match=r"nonsense.*Roll it back"):
            mistaken.itemsets(min_count=1)
    remote.con.rollback()
    assert remote.sql(f"SELECT count(*) FROM {table}") == [(len(LINES),)]
    assert (remote.sql(f"SELECT count FROM {old}"), remote.exists(new)) == ([(3,)], False)


@routes("sqlite-driver")
def test_any_result_can_be_written_to_such_a_database(remote):
    found = sqlmine.baskets([[1, 2], [1]]).itemsets(min_count=1)
    found.to_table("Sets 100%", con=remote.con)
    assert remote.sql('SELECT items FROM "Sets 100%"') == [("[1]",), ("[2]",), ("[1, 2]",)]
