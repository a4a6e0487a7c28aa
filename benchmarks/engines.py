"""Times sqlmine on PostgreSQL beside a self-join Apriori, and on Spark beside its FPGrowth.

python benchmarks/engines.py --engine postgres --release ../release --publish
python benchmarks/engines.py --engine spark --job groceries:50

Each contestant starts from the same (basket, item) table, which has no repeated line, and ends with
its frequent itemsets in the client's memory. The servers are throwaway ones on loopback. Every
result is checked against DuckDB's.
"""

import argparse
import itertools
import math
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import duckdb
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pages import PAGE, measured, publish, table
from tables import build

import sqlmine
from sqlmine.engines import connect
from sqlmine.engines.cancelling import CancellableThread, Deadline
from sqlmine.engines.postgres import SETTINGS
from sqlmine.engines.postgres.parallel import IN_SCANS
from sqlmine.model import Resources

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
import servers

JOBS = ["online_retail:104", "fruithut:20", "quest_1m:2500", "online_retail_x20:1500"]
WARM_UP_BASKETS, WARM_UP_COUNT = 10_000, 50
SELF_JOIN_PATIENCE = 3  # times sqlmine's seconds; left to run, it can fill the disk
DISTINCT = 'SELECT basket, item FROM "{}" GROUP BY ALL ORDER BY min(rowid)'
IN_RELEASE = """
import os, sys, time
import pyarrow.parquet, sqlmine

def mine(name, count, **limits):
    baskets = sqlmine.baskets(name, con=sys.argv[1], basket="basket", item="item", **limits)
    return baskets.itemsets(min_count=count).to_arrow()

assert os.path.samefile(sqlmine.__path__[0], "sqlmine")
mine("warm", {warm_count})
started = time.perf_counter()
try:
    rows = mine("{name}", {min_count}, timeout={patience})
except sqlmine.LimitError:
    print("inf")
else:
    print(time.perf_counter() - started)
    pyarrow.parquet.write_table(rows, "found.parquet")
"""


def pairs(rows, count="count"):
    return zip(rows["items"].to_pylist(), rows[count].to_pylist(), strict=True)


def ours(con, name, min_count, _baskets):
    baskets = sqlmine.baskets(name, con=con, basket="basket", item="item")
    return pairs(baskets.itemsets(min_count=min_count).to_arrow())


def fp_growth(spark, name, min_count, baskets):
    from pyspark.ml.fpm import FPGrowth

    lists = spark.sql(f"SELECT collect_set(item) AS items FROM {name} GROUP BY basket")
    model = FPGrowth(minSupport=(min_count - 0.5) / baskets).fit(lists)
    return pairs(model.freqItemsets.toArrow(), "freq")


def self_join_apriori(con, lines, min_count, _baskets):
    """A level keeps a row for each frequent set in each basket, and is joined to itself."""

    def store(name, select):
        con.execute(f"CREATE UNLOGGED TABLE {name} AS {select}; ANALYZE {name}")

    found, columns = [], ["i1"]
    candidates = f"SELECT basket, item AS i1 FROM {lines}"
    with con.transaction(force_rollback=True):
        # It gets the settings and the parallel workers that sqlmine gives itself.
        for name, value in (SETTINGS | IN_SCANS).items():
            con.execute("SELECT set_config(%s, %s, true)", (name, value))
        for length in itertools.count(1):
            keys = ", ".join(columns)
            store(
                f"sets_{length}",
                f"SELECT {keys}, count(*) FROM ({candidates}) AS c "
                f"GROUP BY {keys} HAVING count(*) >= {min_count}",
            )
            level = con.execute(f"SELECT * FROM sets_{length}").fetchall()
            found += [(row[:-1], row[-1]) for row in level]
            if len(level) <= length:  # too few to be the subsets of a longer set
                return found
            store(
                f"held_{length}",
                f"SELECT basket, {keys} FROM ({candidates}) AS c JOIN sets_{length} USING ({keys})",
            )
            same = " AND ".join(f"a.{name} = b.{name}" for name in ["basket", *columns[:-1]])
            candidates = (
                f"SELECT a.*, b.i{length} AS i{length + 1} FROM held_{length} AS a "
                f"JOIN held_{length} AS b ON {same} AND a.i{length} < b.i{length}"
            )
            columns.append(f"i{length + 1}")


@contextmanager
def postgres(tables):
    import psycopg

    with servers.Cluster() as cluster, psycopg.connect(cluster.url(), autocommit=True) as con:
        con.execute("SET temp_buffers = '128MB'")  # as on a connection of sqlmine's own
        with closing(connect(con, Resources())) as backend:
            for name, rows in tables.items():
                backend.publish(name, rows, "create", {})
                con.execute(f"VACUUM ANALYZE {name}")
        yield con, con.cancel_safe


@contextmanager
def spark(tables):
    with tempfile.TemporaryDirectory() as folder:
        # On long baskets, FPGrowth overflows the usual stack.
        settings = {"spark.driver.memory": "12g", "spark.driver.extraJavaOptions": "-Xss256m"}
        with servers.start_spark(folder, "local[*]", settings) as session:
            # The peer gets the setting that sqlmine gives itself.
            cores = session.sparkContext.defaultParallelism
            session.conf.set("spark.sql.shuffle.partitions", 4 * cores)
            for name, rows in tables.items():
                pq.write_table(rows, f"{folder}/{name}.parquet")
                session.read.parquet(f"{folder}/{name}.parquet").createTempView(name)
            yield session, session.sparkContext.cancelAllJobs


ENGINES = {
    "postgres": (postgres, "Self-join Apriori", self_join_apriori),
    "spark": (spark, "FPGrowth", fp_growth),
}


def timed(route, con, cancel, name, min_count, baskets, patience=None):
    """Seconds and the itemsets; infinite seconds if the patience runs out."""
    with closing(CancellableThread(cancel)) as watch:
        started = time.perf_counter()
        try:
            found = watch.run(partial(route, con, name, min_count, baskets), Deadline(patience))
        except sqlmine.LimitError:
            if patience is None:
                raise
            return math.inf, None
        return time.perf_counter() - started, found


def timed_release(checkout, con, name, min_count, patience):
    """The same for another checkout, which is laid out as its wheel would be and run apart."""
    url = f"postgresql://admin:{servers.PASSWORD}@127.0.0.1:{con.info.port}/postgres"
    job = {"name": name, "min_count": min_count, "patience": patience}
    script = IN_RELEASE.format(warm_count=WARM_UP_COUNT, **job)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(checkout / "sqlmine", f"{folder}/sqlmine")
        shutil.copytree(checkout / "sql", f"{folder}/sqlmine/sql")
        seconds = float(subprocess.check_output([sys.executable, "-c", script, url], cwd=folder))
        is_done = seconds < math.inf
        return seconds, pairs(pq.read_table(f"{folder}/found.parquet")) if is_done else None


def in_order(found):
    return sorted((sorted(items), count) for items, count in found)


def race(engine, con, cancel, name, rows, min_count, options):
    """A row of the table, and the speed-up over each rival, with whether that one was stopped."""
    _, peer_name, peer = ENGINES[engine]
    job = (con, cancel, name, min_count, pc.count_distinct(rows["basket"]).as_py())
    expected = in_order(ours(None, rows, min_count, None))

    def checked(contestant, seconds, found):
        if found is not None and in_order(found) != expected:
            raise SystemExit(f"{contestant} and DuckDB disagree on {name}")
        return seconds

    seconds = checked("sqlmine", *timed(ours, *job))
    patience = SELF_JOIN_PATIENCE * seconds if engine == "postgres" else options.patience
    rivals = {peer_name: (patience, partial(timed, peer, *job))}
    if engine == "postgres" and options.release:
        release = partial(timed_release, options.release, con, name, min_count)
        rivals["Release"] = (options.patience, release)
    row = {"Table": name, "Lines": f"{len(rows):,}", "Count": f"{min_count:,}"}
    row |= {"Itemsets": f"{len(expected):,}", "sqlmine, s": f"{seconds:.1f}"}
    speed_ups = {}
    for rival, (patience, run) in rivals.items():
        theirs = checked(rival, *run(patience))
        over, theirs = "over " * (theirs == math.inf), patience if theirs == math.inf else theirs
        speed_ups[rival] = (theirs / seconds, over)
        row[f"{rival}, s"] = f"{over}{theirs:.1f} ({theirs / seconds:.1f}x)"
    print(row, file=sys.stderr, flush=True)
    return row, speed_ups


def mean_speed_up(rival, speed_ups):
    ratios, overs = zip(*(each[rival] for each in speed_ups), strict=True)
    return f"{rival}: a geometric mean of {max(overs)}{geometric_mean(ratios):.1f}x."


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--engine", choices=ENGINES, action="append")
    parser.add_argument("--job", action="append", help="TABLE:COUNT, with a table of tables.py")
    parser.add_argument("--release", type=Path, help="an earlier checkout, to time on PostgreSQL")
    parser.add_argument("--patience", type=float, default=300, help="seconds for it, or FPGrowth")
    parser.add_argument("--publish", action="store_true", help="write the figures into the docs")
    options = parser.parse_args()
    if options.publish and options.job:
        parser.error("--publish needs every job")
    jobs = [job.split(":") for job in options.job or JOBS]
    tables = {"warm": sqlmine.generate(WARM_UP_BASKETS, seed=1).read_all()}
    for name, _ in jobs:
        with duckdb.connect() as local:
            build(local, name)
            tables[name] = local.sql(DISTINCT.format(name)).to_arrow_table()

    for engine in options.engine or ENGINES:
        serve, _, peer = ENGINES[engine]
        with serve(tables) as (con, cancel):
            for route in (ours, peer):
                route(con, "warm", WARM_UP_COUNT, WARM_UP_BASKETS)
            races = [
                race(engine, con, cancel, name, tables[name], int(count), options)
                for name, count in jobs
            ]
        rows, speed_ups = zip(*races, strict=True)
        figures = table(list(rows[0]), [row.values() for row in rows])
        means = " ".join(mean_speed_up(rival, speed_ups) for rival in speed_ups[0])
        print(text := f"{figures}\n\n{means}\n{measured()}")
        if options.publish:
            publish(PAGE, text, engine)


if __name__ == "__main__":
    main()
