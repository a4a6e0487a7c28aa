"""The dry run."""

import duckdb
import oracle
import pytest

import sqlmine
from sqlmine.tuning import Tuning


def test_small_data_is_sized_exactly(engine):
    data = oracle.parse("abc*2 aab d -")
    baskets = sqlmine.baskets(engine.lines(data), con=engine.con, basket="basket", item="item")
    found = baskets.estimate(min_support=0.4)
    assert (found.baskets, found.min_count, found.items, found.frequent_items) == (5, 2, 4, 3)
    assert (found.pairs, found.sampled, found.is_lower_bound) == (7, 1, False)
    assert found.itemsets == len(oracle.itemsets(data, 2))
    assert "SELECT" in found.sql
    assert "about" not in str(found)


@pytest.fixture
def sampled():
    rows = sqlmine.generate(20_000, items=200, patterns=100).read_all()
    with sqlmine.baskets(
        rows, basket="basket", item="item", tuning=Tuning(estimate_lines=40_000)
    ) as baskets:
        yield rows, baskets


def test_a_sample_comes_close(sampled):
    rows, baskets = sampled
    found = baskets.estimate(min_support=0.02)
    pairs = duckdb.sql(f"""
        WITH kept AS (FROM rows QUALIFY count(*) OVER (PARTITION BY item) >= {found.min_count})
        SELECT count(*) FROM kept AS a JOIN kept AS b ON a.basket = b.basket AND a.item < b.item
    """).fetchall()[0][0]
    assert rows.num_rows == found.lines
    assert found.sampled < 0.3
    assert found.pairs == pytest.approx(pairs, rel=0.1)
    assert found.itemsets == pytest.approx(len(baskets.itemsets(min_support=0.02)), rel=0.3)


def test_a_support_too_low_for_the_sample_gives_a_lower_bound(sampled):
    _, baskets = sampled
    found = baskets.estimate(min_count=10, max_length=2)
    assert found.is_lower_bound
    assert 0 < found.itemsets < len(baskets.itemsets(min_count=10, max_length=2))


def test_an_explosion_is_reported_and_not_raised():
    baskets = sqlmine.baskets([list(range(40))] * 2)
    assert "at least 1,000,000 (frequent)" in str(baskets.estimate(min_count=2))
    assert baskets.estimate(min_count=2, kind="closed").itemsets == 1
    assert baskets.estimate(min_count=2, max_length=2).itemsets == 820


def test_the_statement_shown_reads_the_source(tmp_path):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as con:
        con.execute("CREATE TABLE lines AS SELECT 1 AS receipt, 'tea' AS sku")
    baskets = sqlmine.baskets("lines", con=path, basket="receipt", item="sku")
    in_place = baskets.estimate(min_count=1)
    with baskets:
        baskets.itemsets(min_count=1)
        held = baskets.estimate(min_count=1)
    for found in (in_place, held):
        assert '"receipt" AS basket' in found.sql


def test_a_timeout_is_not_taken_for_an_explosion():
    baskets = sqlmine.baskets([["a", "b"]], progress=run_out_of_time)
    with pytest.raises(sqlmine.LimitError, match="timeout"):
        baskets.estimate(min_count=1)


def run_out_of_time(step):
    if step.phase == "mine":
        raise sqlmine.LimitError("Past the timeout. Lower max_results=.")


def test_groups_are_refused():
    baskets = sqlmine.baskets("lines.csv", basket="basket", item="item", group_by="store")
    with pytest.raises(sqlmine.UsageError, match="Leave out group_by"):
        baskets.estimate(min_count=2)


def test_a_threshold_is_needed():
    with pytest.raises(sqlmine.UsageError, match="does not pick a threshold"):
        sqlmine.baskets([["a"]]).estimate()


def test_nothing_frequent():
    assert sqlmine.baskets([["a"], ["b"]]).estimate(min_count=2).itemsets == 0
