"""Things that happen to a run while it is under way, on every engine."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import oracle
import pytest

import sqlmine

DATA = oracle.parse("ab*3 bc*2 a")
EXPECTED = oracle.itemsets(DATA, 2)
LONG = {"basket": "basket", "item": "item"}


def once(action):
    """A progress callback that acts after the first statement."""
    pending = [action]
    return lambda _: pending and pending.pop()()


def test_a_writer_does_not_change_a_run_that_has_begun(engine):
    source = engine.lines(DATA)
    write = once(lambda: engine.sql(f"INSERT INTO {source} VALUES (5, 'b'), (9, 'c')"))
    result = sqlmine.baskets(source, con=engine.con, progress=write, **LONG).itemsets(min_count=2)
    assert engine.sql(f"SELECT count(DISTINCT basket) FROM {source}") == [(len(DATA) + 1,)]
    assert oracle.itemsets_of(result) == EXPECTED
    assert result.run.baskets == len(DATA)


def test_two_runs_at_once(engine, request):
    source, both_begun = engine.lines(DATA), Barrier(2, timeout=60)
    url = request.getfixturevalue("cluster").url() if engine.name == "postgres" else None
    cons = [engine.con.cursor() if engine.name == "duckdb" else url or engine.con for _ in "12"]
    scratch = "public" if url else None  # where the two could see each other's tables

    def run(con, min_count):
        meet = once(both_begun.wait)
        baskets = sqlmine.baskets(source, con=con, scratch=scratch, progress=meet, **LONG)
        return oracle.itemsets_of(baskets.itemsets(min_count=min_count))

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, cons, [2, 3])) == [EXPECTED, oracle.itemsets(DATA, 3)]


def test_an_interrupted_run_leaves_the_earlier_output(engine):
    source, into = engine.lines(DATA), engine.table({"kept": [7]})

    def interrupt(step):
        if step.phase == "mine":
            raise KeyboardInterrupt

    baskets = sqlmine.baskets(source, con=engine.con, progress=interrupt, **LONG)
    with pytest.raises(KeyboardInterrupt):
        baskets.itemsets(min_count=2, into=into, replace=True)
    assert engine.sql(f"SELECT * FROM {into}") == [(7,)]


def test_a_bad_output_is_found_before_the_source_is_read(engine):
    source, steps = engine.lines(DATA), []
    baskets = sqlmine.baskets(source, con=engine.con, progress=steps.append, **LONG)
    with pytest.raises(sqlmine.OutputError, match="exists"):
        baskets.itemsets(min_count=2, into=source)
    assert steps == []
