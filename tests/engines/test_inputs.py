"""A result is never written over a table that it was made from."""

import oracle
import pytest

import sqlmine
from sqlmine.backends import DuckDB

DATA = oracle.parse("ab*2 a")
LONG = {"basket": "basket", "item": "item"}


def refused():
    return pytest.raises(sqlmine.OutputError, match="is an input")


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
