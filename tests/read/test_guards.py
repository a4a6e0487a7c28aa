"""Too few baskets, too few rows or old data fail a call before it writes."""

from datetime import datetime, timedelta

import pyarrow as pa
import pytest

import sqlmine

LONG = {"basket": "basket", "item": "item", "time": "sold"}


def lines(*days_ago):
    times = [days and datetime.now() - timedelta(days) for days in days_ago]
    sold = pa.array(times, pa.timestamp("us"))
    return pa.table({"basket": range(len(sold)), "item": ["a"] * len(sold), "sold": sold})


def test_the_age_is_that_of_the_newest_line_that_is_not_from_the_future(engine):
    table = engine.table(lines(30, 5, None, -400))
    assert sqlmine.baskets(table, con=engine.con, **LONG, max_age=6.5).count("a") == 4
    with pytest.raises(sqlmine.GuardError, match=r"days ago, which is over max_age=3\.5"):
        sqlmine.baskets(table, con=engine.con, **LONG, max_age=3.5).count("a")


def test_lines_with_no_time_are_not_fresh():
    with pytest.raises(sqlmine.GuardError, match="No line has a time"):
        sqlmine.baskets(lines(None), **LONG, max_age=9).count("a")


def test_too_few_baskets_leave_the_table_as_it_was(duckdb):
    def mine(*days_ago):
        data = sqlmine.baskets(lines(*days_ago), con=duckdb.con, **LONG, min_baskets=2)
        return data.itemsets(min_count=1, into="found", replace=True)

    found = mine(1, 1)
    with pytest.raises(sqlmine.GuardError, match="is 1, which is under min_baskets=2"):
        mine(1)
    assert duckdb.sql("SELECT count FROM found") == [(2,)]
    assert found.require(min_rows=1) is found
    with pytest.raises(sqlmine.GuardError, match=r"1 itemset from 2 baskets.*min_rows=2"):
        found.require(min_rows=2)


@pytest.mark.parametrize("wrong", [{"max_age": 1}, {"max_age": 0, **LONG}, {"min_baskets": 0.5}])
def test_a_wrong_guard_is_refused_at_once(wrong):
    with pytest.raises(sqlmine.UsageError, match=next(iter(wrong))):
        sqlmine.baskets("absent.csv", **wrong)
