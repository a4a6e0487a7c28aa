"""PostgreSQL on several cores: the same rows, from scratch that is private and does not stay."""

import random
from dataclasses import replace

import oracle
import pytest
import servers
from forced_plans import PLANS

import sqlmine
from sqlmine.tuning import Tuning

psycopg = pytest.importorskip("psycopg")

DATA = oracle.parse("abc*3 bc*2 a")
EXPECTED = oracle.itemsets(DATA, 2)
LONG = {"basket": "basket", "item": "item"}
LARGE = Tuning(parallel_rows=1)
UNLOGGED = """
SELECT CAST(CAST(oid AS REGCLASS) AS TEXT) FROM pg_class
WHERE relkind = 'r' AND relpersistence = 'u'
"""
HEAVY = {
    f"mine/fast/{name}"
    for name in ("count_pairs", "project", "project_bitmaps", "count_on_bitmaps")
}


def mine(source, con, tuning=LARGE, **options):
    baskets = sqlmine.baskets(source, con=con, tuning=tuning, **LONG, **options)
    return oracle.itemsets_of(baskets.itemsets(min_count=2))


def is_unlogged(postgres, source, con, **options):
    seen = []
    found = mine(source, con, progress=lambda _: seen.extend(postgres.sql(UNLOGGED)), **options)
    assert found == EXPECTED
    return bool(seen)


@pytest.fixture
def source(postgres):
    yield postgres.lines(DATA)
    assert postgres.scratch() == []


@pytest.fixture
def role(postgres, source):
    """It may read the source, and create nothing but temporary tables."""
    name = f"role_{source}"
    postgres.sql(f"CREATE ROLE {name} LOGIN PASSWORD '{servers.PASSWORD}'")
    postgres.sql(f"GRANT SELECT ON {source} TO {name}; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    return name


@pytest.mark.parametrize(
    ("plan", "threads", "weight"),
    [
        ("folds in parts", 2, None),
        ("lists", 3, "times"),
        ("bitmaps in parts", 4, None),
        ("shared bitmaps", 3, "times"),
        ("shared bitmaps", 2, None),
    ],
)
def test_each_plan_has_workers_and_the_same_rows(postgres, plan, threads, weight):
    rng = random.Random(1)
    lines = [
        {"basket": basket, "item": item, "times": 1 + basket % 3}
        for basket in range(600)
        for item in rng.choices(range(9), k=rng.randint(1, 6))
    ]
    rows = {name: [line[name] for line in lines] for name in lines[0]}
    source, plans, heavy = postgres.table(rows), [], {}

    def note(step):
        if step.name in HEAVY:
            heavy.setdefault(step.name, any("Parallel Append" in text for text in plans))
        plans.clear()

    postgres.sql("LOAD 'auto_explain'")
    postgres.sql("SET auto_explain.log_min_duration = 0; SET auto_explain.log_level = notice")
    postgres.con.add_notice_handler(lambda notice: plans.append(notice.message_primary))
    tuning = replace(PLANS[plan].tuning, parallel_rows=1, batch_cost=1e6)
    options = {"tuning": tuning, "threads": threads, "weight": weight, "progress": note}
    result = sqlmine.baskets(source, con=postgres.con, **options, **LONG).itemsets(min_count=15)
    copies = [[] for _ in range(600)]
    for line in lines:
        copies[line["basket"]].append(line["item"])
    data = [basket for n, basket in enumerate(copies) for _ in range(1 + n % 3 if weight else 1)]
    assert oracle.itemsets_of(result) == oracle.itemsets(data, 15)
    assert len(heavy) > 1
    assert [name for name, has_workers in heavy.items() if not has_workers] == []
    assert postgres.scratch() == []


def test_scratch_stays_temporary_where_workers_would_not_help(cluster, postgres, source):
    url = cluster.url()
    assert is_unlogged(postgres, source, url)
    assert not is_unlogged(postgres, source, url, tuning=Tuning())
    assert not is_unlogged(postgres, source, url, threads=1)
    assert not is_unlogged(postgres, source, url, scratch="pg_temp")
    assert not is_unlogged(postgres, source, f"{url}?options=-cmax_parallel_workers%3D0")


def test_a_source_that_is_larger_than_the_planner_expects(cluster, postgres, source):
    options = {
        "tuning": Tuning(parallel_rows=10),
        "where": "basket * 0 = 0 AND basket + 0 = basket",
    }
    assert is_unlogged(postgres, source, cluster.url(), **options)


def test_a_role_needs_a_schema_on_its_path(cluster, postgres, source, role):
    assert not is_unlogged(postgres, source, cluster.url(role))
    postgres.sql(f"CREATE SCHEMA AUTHORIZATION {role}")
    assert is_unlogged(postgres, source, cluster.url(role))


def test_default_privileges_show_the_scratch_to_nobody(cluster, postgres, source, role):
    other, readable = f'"Other {role}"', {}
    postgres.sql(f"""
        CREATE ROLE {other}; CREATE SCHEMA AUTHORIZATION {role};
        ALTER DEFAULT PRIVILEGES FOR ROLE {role} GRANT ALL ON TABLES TO {other} WITH GRANT OPTION;
        ALTER DEFAULT PRIVILEGES FOR ROLE {role} IN SCHEMA {role} GRANT SELECT ON TABLES TO PUBLIC
    """)

    def look(_):
        for (table,) in postgres.sql(UNLOGGED):
            ask = f"SELECT has_table_privilege('Other {role}', '{table}', 'SELECT, INSERT')"
            ((readable[table],),) = postgres.sql(ask)

    assert mine(source, cluster.url(role), progress=look) == EXPECTED
    assert set(readable.values()) == {False}


@pytest.mark.parametrize("error", [KeyboardInterrupt, ValueError])
def test_a_run_that_is_stopped_leaves_nothing(cluster, postgres, source, error):
    def stop(step):
        if step.phase == "mine" and postgres.sql(UNLOGGED):
            raise error

    with pytest.raises(error):
        mine(source, cluster.url(), progress=stop)


def test_the_next_run_drops_a_dead_runs_scratch_and_no_other(cluster, postgres, source, role):
    postgres.sql(f"GRANT CREATE ON SCHEMA public TO {role}")

    def die(_):
        postgres.sql(f"SELECT pg_terminate_backend({con.info.backend_pid}, 30000)")

    con = psycopg.connect(cluster.url(), autocommit=True)
    with con, pytest.raises(sqlmine.DatabaseError, match="is lost"):
        mine(source, con, progress=die)
    (left,) = sqlmine.leftover_scratch(cluster.url())
    assert mine(source, cluster.url(role)) == EXPECTED  # which may not drop it
    assert sqlmine.leftover_scratch(cluster.url()) == [left]
    with sqlmine.baskets(source, con=cluster.url(), tuning=LARGE, **LONG) as alive:
        alive.itemsets(min_count=2)
        assert sqlmine.leftover_scratch(cluster.url()) == []
        assert mine(source, cluster.url()) == EXPECTED
        assert oracle.itemsets_of(alive.itemsets(min_count=2)) == EXPECTED


def test_within_the_callers_transaction(cluster, postgres, source):
    with psycopg.connect(cluster.url()) as con:
        con.execute(f"DELETE FROM {source} WHERE item = 'a'")
        before, seen = con.execute("SHOW ALL").fetchall(), []
        tuning = replace(LARGE, fold_width=0)
        found = mine(source, con, tuning, progress=lambda _: seen.extend(con.execute(UNLOGGED)))
        assert found == {("b",): 5, ("c",): 5, ("b", "c"): 5}
        assert seen
        assert con.execute("SHOW ALL").fetchall() == before
        assert con.execute(UNLOGGED).fetchall() == []
        con.rollback()
    assert mine(source, cluster.url()) == EXPECTED


def test_through_a_session_pooler(cluster, postgres, source):
    with cluster.pooled() as url:
        assert [is_unlogged(postgres, source, url) for _ in range(2)] == [True, True]
