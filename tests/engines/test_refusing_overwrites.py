"""A result is never written over a table or a file that it was made from."""

import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import duckdb as driver
import oracle
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

import sqlmine
from sqlmine.cli import main
from sqlmine.engines.duckdb import DuckDB

DATA = oracle.parse("ab*2 a")
LONG = {"basket": "basket", "item": "item"}


def refused():
    return pytest.raises(sqlmine.OutputError, match="is an input")


def suspected():
    return pytest.raises(sqlmine.OutputError, match="may be an input")


def mined(*source, **options):
    return sqlmine.baskets(*source, **LONG, **options).itemsets(min_count=1)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with the same lines in lines.csv, other.csv and a/b/deep.csv."""
    monkeypatch.chdir(tmp_path)
    Path("a/b").mkdir(parents=True)
    for name in ("lines.csv", "other.csv", "a/b/deep.csv"):
        Path(name).write_text("basket,item\n1,a\n1,b\n2,a\n")
    return tmp_path


def test_the_source_is_known_by_its_full_name_too(engine):
    source, other = engine.lines(DATA), engine.lines(DATA)
    schema = {"duckdb": "main", "postgres": "public", "spark": "default"}[engine.name]
    result = sqlmine.baskets(source.upper(), con=engine.con, **LONG).itemsets(min_count=3)
    with refused():
        result.to_table(f"{schema}.{source}", replace=True)
    result.to_table(other, replace=True)
    assert engine.sql(f"SELECT count(*) FROM {source}") == [(5,)]
    assert engine.sql(f"SELECT count(*) FROM {other}") == [(1,)]


@pytest.mark.parametrize("engine", ["duckdb", "postgres"], indirect=True)
def test_a_table_behind_views(engine):
    table, other = (
        engine.lines(DATA),
        engine.table({"items": [["a"]], "count": [1], "support": [1.0]}),
    )
    inner, outer, aside = (engine.fresh_name() for _ in range(3))
    for view, read in [(inner, table), (outer, inner), (aside, other)]:
        engine.sql(f"CREATE VIEW {view} AS SELECT * FROM {read}")
    for source in ({"source": outer}, {"query": f"SELECT * FROM {outer}"}):
        baskets = sqlmine.baskets(**source, con=engine.con, **LONG)
        with refused():
            baskets.itemsets(min_count=3, into=table, append=True)
        baskets.itemsets(min_count=3, into=other, append=True)
    assert engine.sql(f"SELECT count(*) FROM {other}") == [(3,)]


@pytest.mark.parametrize("engine", ["duckdb", "postgres"], indirect=True)
def test_tables_that_the_users_sql_reads_and_no_others(engine):
    source, stock, prices, named = (engine.lines(DATA) for _ in range(4))
    found = mined(
        query=f"WITH {named} AS (SELECT * FROM {source}) SELECT * FROM {named} "
        f"WHERE item <> '{named}'",
        where=f"item IN (SELECT item FROM {stock})",
        weight=f"(SELECT count(*) FROM {prices})",
        con=engine.con,
    )
    for table in (source, stock, prices):
        with refused():
            found.to_table(table, replace=True)
    found.to_table(named, replace=True)


@pytest.mark.parametrize(
    "query",
    [
        "FROM every_line()",
        "FROM lines_of('Shop.lines')",
        "FROM lines WHERE is_sold(item)",
        "FROM query('FROM shop.' || 'lines')",
        "FROM shop.recent",
        "FROM memory.shop.LINES",
        "FROM lines WHERE item IN (SELECT bin FROM histogram_values(shop.lines, item))",
        "SELECT basket, a AS item FROM (PIVOT shop.lines ON item USING any_value(item))",
        "FROM lines WHERE basket <= (SELECT count(*) FROM shop.lines)",
        pytest.param(f"FROM shop.lines WHERE basket {'+ 1 ' * 600} > 0", id="deep"),
    ],
)
@pytest.mark.slow
def test_a_duckdb_table_behind_macros_and_other_spellings(duckdb, query):
    duckdb.sql(f"""
        CREATE SCHEMA shop;
        CREATE TABLE lines AS FROM {duckdb.lines(DATA)};
        CREATE TABLE shop.lines AS FROM lines;
        CREATE TABLE shop.rules AS FROM lines;
        CREATE VIEW shop.recent (basket, item) AS FROM lines;
        CREATE MACRO every_line() AS TABLE FROM shop.lines;
        CREATE MACRO lines_of(name) AS TABLE FROM query_table(name);
        CREATE MACRO is_sold(x) AS x IN (SELECT item FROM every_line())""")
    found = mined(query=query, con=duckdb.con)
    with refused():
        found.to_table("shop.lines", replace=True)
    found.to_table("shop.rules", replace=True)


def test_a_relation_is_traced_on_its_own_connection(duckdb, folder):
    table = duckdb.lines(DATA)
    duckdb.sql(f"CREATE VIEW both_parts AS FROM {table} UNION ALL FROM 'lines.csv'")
    found = mined(duckdb.con.view("both_parts"))
    with refused():
        found.to_table(table, duckdb.con, replace=True)
    with refused():
        found.write("lines.csv")


def test_a_relation_that_reads_another_by_its_python_name(duckdb):
    table, other = duckdb.lines(DATA), duckdb.lines(DATA)
    inner_lines = duckdb.con.table(table)  # noqa: F841
    found = mined(duckdb.con.sql("FROM inner_lines"))
    with refused():
        found.to_table(table, duckdb.con, replace=True)
    found.to_table(other, duckdb.con, replace=True)


def test_tracing_a_relation_leaves_its_stream_unread(duckdb):
    stream = pa.table({"basket": [1, 2], "item": ["a", "a"]}).to_reader()
    assert mined(duckdb.con.from_arrow(stream)).to_arrow()["count"].to_pylist() == [2]


def test_a_spark_data_frame_is_traced_and_stays_cached(spark):
    table, other = spark.lines(DATA), spark.lines(DATA)
    frame = spark.con.table(table).where("basket >= 0").cache()
    found = mined(frame)
    assert frame.storageLevel.useMemory
    frame.unpersist()
    with refused():
        found.to_table(table, spark.con, replace=True)
    found.to_table(other, spark.con, replace=True)


def test_a_table_of_the_same_name_in_another_database_is_no_input(folder):
    for name in ("shop.duckdb", "a/shop.duckdb"):
        with driver.connect(name) as con:
            con.execute("CREATE TABLE lines AS FROM 'lines.csv'")
    found = mined("lines", con="shop.duckdb")
    found.to_table("lines", "a/shop.duckdb", replace=True)
    with driver.connect() as con, refused():
        con.execute("ATTACH 'shop.duckdb' AS renamed")
        found.to_table("renamed.lines", con, replace=True)
    with refused():
        found.write("shop.duckdb", format="csv")


@pytest.mark.parametrize("in_transaction", [False, True])
def test_partitions_and_functions_of_postgres(postgres, in_transaction):
    whole, stock, aside = postgres.fresh_name(), postgres.lines(DATA), postgres.lines(DATA)
    postgres.sql(f"""
        CREATE TABLE {whole} (basket BIGINT, item TEXT) PARTITION BY LIST (item);
        CREATE TABLE {whole}_a PARTITION OF {whole} FOR VALUES IN ('a');
        CREATE TABLE {whole}_b PARTITION OF {whole} DEFAULT;
        INSERT INTO {whole} SELECT * FROM {stock};
        CREATE FUNCTION {stock}_lines() RETURNS SETOF {stock} LANGUAGE plpgsql
        AS 'BEGIN RETURN QUERY SELECT * FROM {stock}; END'""")
    if in_transaction:
        postgres.sql(f"BEGIN; SELECT FROM {stock}, {aside}")
    for source, output in [
        ({"source": whole}, f"{whole}_a"),
        ({"source": whole, "where": "item = 'a'"}, f"{whole}_b"),
        ({"source": f"{whole}_a"}, whole),
        ({"query": f"SELECT * FROM {stock}_lines()"}, stock),
    ]:
        with refused():
            mined(**source, con=postgres.con).to_table(output, replace=True)
    mined(whole, con=postgres.con).to_table(aside, replace=True)


@pytest.mark.parametrize("in_transaction", [False, True])
def test_what_lies_behind_materialised_views_and_foreign_tables(postgres, folder, in_transaction):
    table, aside, info = postgres.lines(DATA), postgres.lines(DATA), postgres.con.info
    postgres.sql(f"""
        CREATE VIEW {table}_view AS SELECT * FROM {table};
        CREATE MATERIALIZED VIEW {table}_kept AS SELECT * FROM {table}_view;
        CREATE EXTENSION IF NOT EXISTS postgres_fdw;
        CREATE SERVER {table} FOREIGN DATA WRAPPER postgres_fdw
        OPTIONS (host '{info.host}', port '{info.port}', dbname '{info.dbname}');
        CREATE USER MAPPING FOR CURRENT_USER SERVER {table}
        OPTIONS (user '{info.user}', password '{info.password}');
        CREATE FOREIGN TABLE {table}_far (basket BIGINT, item TEXT) SERVER {table}
        OPTIONS (table_name '{table}_view');
        CREATE EXTENSION IF NOT EXISTS file_fdw;
        CREATE SERVER {table}_files FOREIGN DATA WRAPPER file_fdw;
        CREATE FOREIGN TABLE {table}_file (basket BIGINT, item TEXT) SERVER {table}_files
        OPTIONS (filename '{folder}/lines.csv');
        CREATE MATERIALIZED VIEW {table}_both AS
        SELECT * FROM {table} UNION ALL SELECT * FROM {table}_file WHERE false""")
    if in_transaction:
        postgres.sql(f"BEGIN; SELECT FROM {table}_kept, {aside}")
    for source in ("kept", "far", "both"):
        found = mined(f"{table}_{source}", con=postgres.con)
        with refused():
            found.to_table(table, replace=True)
        found.to_table(aside, replace=True)
    with refused():
        found.write("lines.csv")
    assert postgres.sql(f"SELECT count(*) FROM {table}") == [(5,)]


def test_what_a_materialised_view_reads_through_a_function(postgres):
    table, stock, aside = (postgres.lines(DATA) for _ in range(3))
    body = f"SELECT i IN (SELECT item FROM {stock})"
    for kind, definition in {
        "parsed": f"LANGUAGE sql BEGIN ATOMIC {body}; END",
        "text": f"LANGUAGE plpgsql AS 'BEGIN RETURN ({body}); END'",
        "pure": "LANGUAGE sql IMMUTABLE AS 'SELECT true'",
    }.items():
        postgres.sql(f"""
            CREATE FUNCTION {table}_{kind}(i TEXT) RETURNS BOOLEAN {definition};
            CREATE FUNCTION {table}_via_{kind}(i TEXT) RETURNS BOOLEAN RETURN {table}_{kind}(i);
            CREATE MATERIALIZED VIEW {table}_{kind} AS
            SELECT * FROM {table} WHERE {table}_via_{kind}(item)""")
    parsed, text, pure = (
        mined(f"{table}_{kind}", con=postgres.con) for kind in ("parsed", "text", "pure")
    )
    with refused():
        parsed.to_table(stock, replace=True)
    with suspected():
        text.to_table(stock, replace=True)
    assert postgres.sql(f"SELECT count(*) FROM {stock}") == [(5,)]
    for found in (parsed, pure, text):
        found.to_table(aside, replace=True)


def test_a_table_behind_dblink(postgres):
    table, found_table = postgres.lines(DATA), postgres.fresh_name()
    info = postgres.con.info
    link = f"host={info.host} port={info.port} dbname={info.dbname} user={info.user}"
    link += f" password={info.password}" if info.password else ""
    postgres.sql(f"""
        CREATE EXTENSION IF NOT EXISTS dblink;
        CREATE VIEW {table}_far AS
        SELECT * FROM dblink('{link}', 'TABLE {table}') AS far (basket BIGINT, item TEXT)""")
    found = mined(f"{table}_far", con=postgres.con)
    with suspected():
        found.to_table(table, replace=True)
    for _ in range(2):
        found.to_table(found_table, long=f"{found_table}_long", replace=True)


@pytest.mark.parametrize("suffix", ["parquet", "csv", "json", "jsonl", "xlsx", "txt", "pmml"])
@pytest.mark.slow
def test_a_stream_replaces_an_earlier_result_and_no_data(folder, suffix):
    lines = pa.table({"basket": [1, 1], "item": ["a", "b"]})
    baskets = partial(sqlmine.baskets, **LONG)
    for least in (1, 9, 1):
        baskets(lines.to_reader()).rules(min_count=least).write(f"found.{suffix}")
    pq.write_table(lines, "lines.parquet")
    for name in ("lines.parquet", "lines.csv"):
        with suspected():
            mined(lines.to_reader()).write(name)


def test_generated_baskets_read_nothing(folder):
    mined(sqlmine.generate(3, mean_length=2)).write("lines.csv")


def test_the_files_of_a_connection_are_spared_though_no_table_was_read(folder):
    with driver.connect("shop.duckdb") as con:
        con.execute("ATTACH 'more.db'; CREATE TABLE kept AS SELECT 1")
        found = mined("lines.csv", con=con)
        for name in ("shop.duckdb", "shop.duckdb.wal", "more.db", "more.db.wal"):
            with refused():
                found.write(name, format="csv")
    with refused():
        mined("lines.csv", con="shop.duckdb").write("shop.duckdb.wal", format="csv")


@pytest.mark.parametrize("connect", [sqlite3.connect, driver.connect])
def test_no_database_is_replaced_by_a_file(folder, connect):
    with closing(connect("catalog.db")) as con:
        con.execute("CREATE TABLE kept AS SELECT 1")
    with pytest.raises(sqlmine.OutputError, match="is a database"):
        mined("lines.csv").write("catalog.db", format="csv")


def test_loaded_rules_spare_what_they_were_mined_from(duckdb, folder):
    source = duckdb.lines(DATA)
    options = {"con": duckdb.con, "where": "item IN (SELECT item FROM 'lines.csv')", **LONG}
    sqlmine.baskets(source, **options).rules(min_count=1).write("rules.parquet")
    for found in (sqlmine.load("rules.parquet"), sqlmine.recommend("rules.parquet", ["b"])):
        with suspected():
            found.write("lines.csv")
        with suspected():
            found.to_table(source, duckdb.con, replace=True)
    other = sqlmine.baskets("other.csv", **LONG)
    other.rescore("rules.parquet").write("fresh.parquet")
    other.rescore("fresh.parquet").write("rules.parquet")


def test_the_files_of_an_arrow_dataset_are_spared(duckdb, folder):
    dataset, aside = ds.dataset("a", format="csv"), duckdb.lines(DATA)
    duckdb.con.register("registered", dataset)
    for source in ("registered", dataset.scanner().to_reader(), duckdb.con.from_arrow(dataset)):
        found = mined(source, con=duckdb.con)
        with suspected():
            found.write("a/b/deep.csv")
        found.write(f"{duckdb.fresh_name()}.csv")
        found.to_table(aside, replace=True)
    with refused():
        mined(dataset).write("a/b/deep.csv")
    mined(dataset.to_table()).write("other.csv")


def test_a_name_means_any_table_or_function_that_duckdb_could_take_it_for(duckdb, folder):
    duckdb.sql("""
        CREATE SCHEMA first; CREATE SCHEMA second; CREATE SCHEMA third;
        CREATE TABLE third.lines AS FROM 'lines.csv';
        CREATE TABLE second.lines AS FROM 'lines.csv';
        CREATE MACRO main.every_line() AS TABLE FROM second.lines;
        CREATE SCHEMA aside; CREATE MACRO aside.read_csv(file) AS TABLE SELECT 1;
        SET search_path = 'first,second,third'""")
    for query in ("FROM lines", "WITH lines AS (SELECT 1) FROM every_line()"):
        with refused():
            mined(query=query, con=duckdb.con).to_table("second.lines", replace=True)
    with refused():
        mined(query="FROM read_csv('lines.csv')", con=duckdb.con).write("lines.csv")


def test_a_result_as_a_source_brings_its_inputs(folder):
    found = sqlmine.baskets(mined("lines.csv"), item="items").itemsets(min_count=1)
    with refused():
        found.write("lines.csv")


def test_a_loaded_lattice_spares_what_it_was_mined_from(engine, folder):
    source, aside = engine.lines(DATA), engine.fresh_name()
    Path("names.csv").write_text("id,name\na,tea\nb,jam\n")
    options = {"con": engine.con, "labels": folder / "names.csv", **LONG}
    for name in ("saved.lattice", "again.lattice"):
        baskets = sqlmine.baskets(query=f"SELECT * FROM {source}", **options)
        baskets.lattice(min_count=1).save(name)
    saved = Path("saved.lattice").read_bytes()
    assert saved == Path("again.lattice").read_bytes()
    assert folder.name.encode() not in saved
    sqlmine.load("saved.lattice").at(min_count=2).save("again.lattice")
    lattice = sqlmine.load("again.lattice", con=engine.con)
    with pytest.raises(sqlmine.OutputError, match="name of an input"):
        lattice.rules(into=source, replace=True)
    with pytest.raises(sqlmine.OutputError, match="name of an input"):
        lattice.rules().write("names.csv")
    for _ in range(2):
        lattice.rules(into=aside, replace=True).write("other.csv")
    assert engine.sql(f"SELECT count(*) FROM {source}") == [(5,)]


def test_the_long_table_is_not_the_first_under_another_name(engine):
    name = engine.fresh_name()
    schema = {"duckdb": "main", "postgres": "public", "spark": "default"}[engine.name]
    found = sqlmine.baskets(DATA).itemsets(min_count=1)
    for long in (f"{schema}.{name}", f'"{name}"', name.upper()):
        with pytest.raises(sqlmine.UsageError, match="a name other than"):
            found.to_table(name, engine.con, long=long, replace=True)


def test_views_paths_and_locations_of_spark(spark, tmp_path):
    under, placed, counted, aside = (spark.lines(DATA), *(spark.fresh_name() for _ in range(3)))
    for table in (placed, counted, aside):
        location = tmp_path / f"{table} 100%"
        spark.sql(
            f"CREATE TABLE {table} USING parquet LOCATION '{location}' AS SELECT * FROM {under}"
        )
    spark.sql(f"CREATE VIEW {under}_view AS SELECT * FROM {under}")
    query = f"""
        SELECT * FROM {under}_view UNION ALL SELECT * FROM parquet.`{tmp_path}/{placed} 100%`
        WHERE basket < (SELECT count(*) FROM parquet.`{tmp_path}/{counted} 100%`)
        AND item <> '{aside}'"""
    found = sqlmine.violations(query=query, con=spark.con, dependent="item")
    for table in (under, placed, counted):
        with refused():
            found.to_table(table, replace=True)
    with refused():
        found.write(next(tmp_path.glob(f"{placed} */*.parquet")))
    found.to_table(aside, replace=True)


@pytest.mark.parametrize(
    "source",
    [
        {"source": "lines.csv"},
        {"source": "**/l*.csv"},
        {"source": "viewed"},
        {"source": "a/b/deep.csv", "where": "item IN (SELECT item FROM 'lines.csv')"},
        {"source": "a/b/deep.csv", "labels": "lines.csv"},
        {"query": "FROM lines.csv WHERE item NOT IN ('', 'other.csv')"},
        {"query": "FROM '**/l*.csv'"},
        {"query": "FROM read_csv(['a/b/deep.csv', getvariable('file')])"},
        {"query": "FROM named('lines')"},
    ],
    ids=str,
)
def test_a_file_that_was_read_and_no_other(folder, monkeypatch, source):
    with driver.connect() as con:
        con.execute("""
            CREATE VIEW viewed AS FROM 'lines.csv';
            CREATE MACRO named(stem) AS TABLE FROM read_csv(stem || '.csv');
            SET VARIABLE file = 'lines.csv'""")
        if "labels" in source:
            Path("lines.csv").write_text("id,name\na,tea\nb,jam\n")
        found = mined(**source, con=con)
    monkeypatch.chdir("a")
    Path("link.csv").symlink_to(folder / "lines.csv")
    for name in ("../lines.csv", "link.csv", "none/../link.csv", "../lines.csv/"):
        with refused():
            found.write(name, format="csv")
    found.write("../other.csv")


def test_a_file_that_duckdb_does_not_name_is_spared_too(duckdb, folder):
    duckdb.sql("CREATE MACRO usual(file := 'lines.csv') AS TABLE FROM read_csv(file)")
    found = mined(query="FROM usual()", con=duckdb.con)
    with suspected():
        found.write("lines.csv")
    found.write("new.csv")


def test_every_writer_of_files_spares_the_inputs(folder):
    shutil.copy("lines.csv", "lines.svg")
    baskets = sqlmine.baskets(Path("lines.svg"), input_format="csv", **LONG)
    rules, lattice = baskets.rules(min_count=1), baskets.lattice(min_count=1)
    for write in (
        lattice.save,
        lattice.write,
        rules.plot().save,
        lambda path: lattice.write(path, format="dot"),
        lambda path: lattice.write(path, format="html"),
        lambda path: lattice.explain(["b"], ["a"]).write(path, format="csv"),
        lambda path: baskets.report(path, min_count=1),
    ):
        with refused():
            write("lines.svg")


def test_saved_rules_lattices_and_taxonomies_are_inputs(duckdb, folder):
    baskets = sqlmine.baskets("lines.csv", con=duckdb.con, **LONG)
    baskets.rules(min_count=1, into="rules").write("rules.csv")
    baskets.lattice(min_count=1).save("saved.lattice")
    Path("tree.csv").write_text("child,parent\na,food\n")
    with baskets:
        for result, name in [
            (baskets.rescore("rules.csv"), "rules.csv"),
            (sqlmine.recommend(sqlmine.load("rules.csv"), ["b"]), "rules.csv"),
            (sqlmine.load("saved.lattice").rules(), "saved.lattice"),
            (baskets.itemsets(min_count=1, parents="tree.csv"), "tree.csv"),
            (baskets.contrast(sqlmine.baskets("other.csv", **LONG), min_count=1), "other.csv"),
        ]:
            with refused():
                result.write(name, format="csv")
        baskets.itemsets(min_count=1).write("tree.csv")  # only an earlier call read it
    with refused():
        baskets.rescore(duckdb.con.table("rules"), into="rules", replace=True)


@pytest.mark.parametrize("option", ["-o", "--summary"])
def test_a_command_writes_nothing_if_one_output_is_an_input(folder, option):
    with driver.connect("shop.duckdb") as con:
        con.execute("CREATE VIEW viewed AS FROM 'lines.csv'")
    Path("tree.csv").write_text("child,parent\na,food\n")
    before = {path: path.read_bytes() for path in folder.glob("*.*")}
    mining = ["viewed", "--basket=basket", "--item=item", "--min-count=1"]
    for arguments in (
        ["rules", *mining, option, "lines.csv"],
        ["rules", *mining, "--parents", "tree.csv", option, "tree.csv"],
        ["rules", *mining, "--labels", "tree.csv", option, "tree.csv"],
        ["dependencies", "viewed", option, "lines.csv"],
    ):
        done = CliRunner().invoke(main, [*arguments, "--db", "shop.duckdb", "--into", "found"])
        assert "is an input" in done.stderr
    assert {path: path.read_bytes() for path in folder.glob("*.*")} == before


def test_a_source_with_no_baskets_replaces_nothing(engine):
    source, published = engine.lines(DATA), engine.table({"kept": [7]})
    baskets = sqlmine.baskets(source, con=engine.con, where="basket < 0", **LONG)
    with pytest.raises(sqlmine.EmptySourceError, match="no baskets"):
        baskets.rules(min_count=1, into=published, replace=True)
    assert engine.sql(f"SELECT * FROM {published}") == [(7,)]


@pytest.mark.parametrize("command", ["rules", "lattice", "profile", "dependencies"])
def test_an_empty_file_fails_a_command_and_replaces_no_file(folder, command):
    Path("lines.csv").write_text("basket,item\n")
    columns = ["--header"] if command == "dependencies" else ["--basket=basket", "--item=item"]
    least = ["--min-count=1"] * (command == "lattice")
    done = CliRunner().invoke(main, [command, "lines.csv", *columns, *least, "-o", "other.csv"])
    assert (done.exit_code, "The source has no" in done.stderr) == (1, True)
    assert Path("other.csv").read_text() == Path("a/b/deep.csv").read_text()


def test_every_kind_of_result_knows_its_inputs(duckdb):
    con, source, later = duckdb.con, duckdb.lines(DATA), duckdb.lines(DATA)
    with sqlmine.baskets(source, con=con, **LONG) as baskets:
        lattice = baskets.lattice(min_count=1)
        contrast = baskets.contrast(sqlmine.baskets(later, con=con, **LONG), min_count=1)
        results = [
            lattice,
            lattice.rules(),
            contrast,
            baskets.rules(min_count=1),
            baskets.profile(),
        ]
    for result in [*results, sqlmine.dependencies(source, con=con)]:
        with refused():
            result.to_table(source, replace=True)
    with refused():
        contrast.to_table(later, con, replace=True)
    with refused():
        lattice.rules().to_table("wide", long=source, replace=True)
    with refused():
        lattice.rules(into=source, replace=True)


def test_the_target_is_checked_once(duckdb, monkeypatch):
    baskets = sqlmine.baskets(duckdb.lines(DATA), con=duckdb.con, **LONG)
    checks, check = [], DuckDB.check_output
    monkeypatch.setattr(DuckDB, "check_output", lambda *a: checks.append(a) or check(*a))
    baskets.itemsets(min_count=1, into=duckdb.lines(DATA), replace=True)
    assert len(checks) == 1


def test_into_needs_a_database():
    baskets = sqlmine.baskets(DATA)
    for asked in (baskets, baskets.lattice(min_count=1)):
        with pytest.raises(sqlmine.UsageError, match="con="):
            asked.itemsets(min_count=1, into="found")


def test_a_file_behind_a_relation_within_a_relation_is_spared(tmp_path):
    path, con = tmp_path / "lines.csv", driver.connect()
    path.write_text("basket,item\n1,tea\n")
    lines = con.read_csv(str(path))  # noqa: F841 - DuckDB finds it by its name
    found = sqlmine.baskets(con.sql("FROM lines"), basket="basket", item="item").itemsets(
        min_count=1
    )
    with pytest.raises(sqlmine.OutputError, match="input of this run"):
        found.write(path)
    assert path.read_text() == "basket,item\n1,tea\n"
    found.write(tmp_path / "new.csv")


@pytest.mark.parametrize("reading", ["read_duckdb('{}', table_name = 'lines')", "'{}'"])
def test_a_table_that_is_read_by_the_path_of_its_database_is_spared(tmp_path, reading):
    path = tmp_path / "shop.duckdb"
    with driver.connect(path) as con:
        con.execute("CREATE TABLE lines AS SELECT 1 AS basket, 'tea' AS item")
    query = f"FROM {reading.format(path)}"
    found = sqlmine.baskets(query=query, basket="basket", item="item").itemsets(min_count=1)
    with pytest.raises(sqlmine.OutputError, match="input of this run"):
        found.to_table("lines", path, replace=True)
    with driver.connect(path) as con:
        assert con.sql("FROM lines").fetchall() == [(1, "tea")]
