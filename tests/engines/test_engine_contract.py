"""What every engine and dialect must do, whatever is mined."""

import os
import re
import signal
import threading
from datetime import date
from decimal import Decimal

import pyarrow as pa
import pytest
from sql_templates import ROOT, SQL

from sqlmine.engines.templates import _environment
from sqlmine.errors import DatabaseError, DataError, LimitError, OutputError, UsageError

AWKWARD = [
    "",
    " ",
    "a,b",
    'q"q',
    "it's",
    "\\",
    "\\N",
    "\\.",
    "NULL",
    "{}",
    "a\nb",
    "%s",
    "${x}",
    "茶",
]


def macros(dialect):
    module = vars(_environment(dialect).globals["db"])
    return {name: macro.arguments for name, macro in module.items() if name[0] != "_"}


def ask(work, template, **parameters):
    sql = _environment(work.engine.dialect).from_string(template).render(parameters)
    return work.engine.fetch(sql).to_pylist()


@pytest.mark.parametrize("dialect", ["postgres", "spark"])
def test_dialects_have_the_same_macros(dialect):
    assert macros(dialect) == macros("duckdb")


def test_every_macro_is_used():
    paths = [*SQL.rglob("*.sql"), *(ROOT / "sqlmine").rglob("*.py")]
    source = "".join(path.read_text() for path in paths)
    used = re.findall(r"""(?:\bdb\.|spell\(\s*["'])(\w+)""", source)
    assert macros("duckdb").keys() == set(used)


def test_macros_mean_the_same(engine):
    with engine.workspace() as work:
        rows = work.upload(pa.table({"n": pa.array([62, 0, 7, 7], pa.int32())}))
        (found,) = ask(
            work,
            """SELECT
                bit_or({{ db.bit("n") }}) AS word,
                {{ db.popcount("bit_or(%s)" % db.bit("n")) }} AS bits,
                {{ db.popcounts(["bit_or(%s)" % db.bit("n"), "CAST(3 AS BIGINT)"]) }} AS more_bits,
                max({{ db.compact("n", 63) }}) AS compact,
                max({{ db.divide("n", 4) }}) AS quotient,
                max({{ db.bounded("n", 63) }}) AS bounded,
                {{ db.collect("n") }} AS listed,
                {{ db.collect_distinct("n") }} AS once,
                {{ db.max_by("n", "-n") }} AS least,
                count(DISTINCT id) AS ids
            FROM (SELECT n, {{ db.row_id() }} AS id FROM {{ rows }}) AS numbered""",
            rows=rows,
        )
        arrays = work.upload(pa.table({"a": [[1, 2], [], [3]]}))
        exploded = ask(work, 'SELECT {{ db.explode("a") }} AS n FROM {{ t }} ORDER BY n', t=arrays)
    assert sorted(found.pop("listed")) == [0, 7, 7, 62]
    assert sorted(found.pop("once")) == [0, 7, 62]
    word = 2**62 + 2**7 + 1
    assert (found.pop("more_bits"), found.pop("compact")) == (5, 62)
    assert found == {"word": word, "bits": 3, "quotient": 15, "bounded": 62, "least": 0, "ids": 4}
    assert [row["n"] for row in exploded] == [1, 2, 3]


@pytest.mark.parametrize("copies", [0, 1, 600])
def test_rows_survive_a_round_trip(engine, copies):
    values = {
        "text": [*AWKWARD, None],
        "texts": [[*AWKWARD, None], [], None],
        "numbers": [[2**63 - 1, -1], [], None],
        "price": [Decimal("1.10"), Decimal("-20.00"), None],
        "ratio": [0.1 + 0.2, 1e-300, float("inf"), None],
        "flag": [True, False, None],
        "day": [date(2024, 2, 29), None, date(1970, 1, 1)],
    }
    size = 15 * max(copies, 1)
    columns = {name: (column * size)[:size] for name, column in values.items()}
    rows = pa.table({"n": range(size), **columns})[: 15 * copies]
    with engine.workspace() as work:
        back = work.read(work.upload(rows)).sort_by("n")
    assert back.to_pylist() == rows.to_pylist()
    assert back.schema.types == rows.schema.types


def test_a_lone_column_keeps_its_nulls(engine):
    with engine.workspace() as work:
        back = work.read(work.upload(pa.table({"text": [None, "", "\\.", None]})))
    assert sorted(back["text"].to_pylist(), key=repr) == ["", "\\.", None, None]


def test_names_resolve_in_any_case_and_missing_ones_list_the_rest(engine):
    schema = f"Shop_{engine.fresh_name()}"
    with engine.workspace() as work:
        database, quote = work.engine, work.engine.quote
        # Spark's own catalogue takes only letters, digits and underscores.
        odd = ["Select"] + ['Order "Lines"', "a.b", "it's 100%"] * (engine.name != "spark")
        engine.sql(f"CREATE SCHEMA {quote(schema)}")
        for name in odd:
            rows = pa.table({"Group By": [name]})
            database.publish(f"{schema}.{quote(name)}", rows, "create", {})
            for written in (f"{schema}.{name}".upper(), f"{quote(schema)}.{quote(name)}"):
                found = database.fetch(f"SELECT * FROM {database.resolve(written)}")
                assert found.to_pylist() == rows.to_pylist()
        with pytest.raises(DataError, match=f"(?i)no table or view.*{schema}.Select"):
            database.resolve(f"{schema}.Selects")
        engine.sql(f"DROP SCHEMA {quote(schema)} CASCADE")


def test_an_existing_table_changes_only_on_request(engine):
    name = engine.table({"items": [[1]]})
    more = pa.table({"items": [[2, 3]]})
    with engine.workspace() as work:
        database = work.engine
        with pytest.raises(OutputError, match="Use replace=True or append=True"):
            database.check_output(name.upper(), "create")
        with pytest.raises(OutputError, match=r"no schema.*\b(main|public|default)\b"):
            database.check_output("nowhere.rules", "replace")
        with pytest.raises(OutputError, match="no column other"):
            database.publish(name, more.rename_columns(["other"]), "append", {})
        with pytest.raises(OutputError, match="Cannot write"):  # fails after the first row
            database.publish(name, pa.table({"items": [["1"], ["x"]]}), "replace", {"items": "INT"})
        assert engine.sql(f"SELECT * FROM {name}") == [([1],)]
        database.publish(name, more, "append", {})
        assert sorted(engine.sql(f"SELECT * FROM {name}")) == [([1],), ([2, 3],)]
        database.publish(name, more, "replace", {})
        assert engine.sql(f"SELECT * FROM {name}") == [([2, 3],)]


def test_a_view_is_never_replaced(engine):
    name = engine.fresh_name()
    engine.sql(f"CREATE VIEW {name} AS SELECT 1 AS n")
    with engine.workspace() as work, pytest.raises(OutputError, match="another name"):
        work.engine.check_output(name, "replace")


def test_an_error_is_short_and_keeps_its_statement(engine):
    with pytest.raises(DatabaseError, match="nonesuch") as caught, engine.workspace() as work:
        work.table("tables:copy", table="(SELECT nonesuch) AS t")
    assert "\n" not in str(caught.value)
    assert len(str(caught.value)) < 300
    assert "SELECT nonesuch" in caught.value.sql


def test_a_timeout_cancels_the_statement(engine):
    with pytest.raises(LimitError, match="timeout of 1 s"), engine.workspace(timeout=1) as work:
        work.upload(pa.table({"n": [1]}))
        work.table("tables:copy", table=f"({engine.endless}) AS t")
    assert engine.sql("SELECT count(*) FROM (SELECT 1 UNION SELECT 2) AS t") == [(2,)]


def test_ctrl_c_cancels_the_statement(engine):
    with pytest.raises(KeyboardInterrupt), engine.workspace() as work:
        work.table("tables:copy", table="(SELECT 1 AS n) AS t")
        threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
        work.table("tables:copy", table=f"({engine.endless}) AS t")
    assert engine.sql("SELECT count(*) FROM (SELECT 1 UNION SELECT 2) AS t") == [(2,)]


@pytest.mark.parametrize(
    "wrong", [{"memory_limit": "lots"}, {"memory_limit": "0GB"}, {"threads": 0}, {"timeout": -1}]
)
def test_impossible_resources_are_refused(engine, wrong):
    with pytest.raises(UsageError, match=next(iter(wrong))):
        engine.workspace(**wrong)


def test_the_rows_after_an_empty_chunk_arrive(engine):
    rows = pa.table({"n": pa.chunked_array([[1], [], [2, 3]], pa.int64())})
    with engine.workspace() as work:
        assert sorted(work.read(work.upload(rows))["n"].to_pylist()) == [1, 2, 3]
