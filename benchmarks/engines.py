"""Times sqlmine on Spark beside its FPGrowth, and on PostgreSQL beside a self-join Apriori.

python benchmarks/engines.py                     both, on 1M Quest baskets (10M lines)
python benchmarks/engines.py --engine postgres --baskets 100000

Each contestant starts from the same (basket, item) table, in the same session, and ends with its
frequent itemsets in the client's memory. The servers are throwaway ones on loopback. Every result
is checked against DuckDB's. A peer is stopped at --patience times sqlmine's time.
"""

import argparse
import itertools
import math
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq

import sqlmine
from sqlmine.engines import connect
from sqlmine.engines.cancelling import CancellableThread, Deadline
from sqlmine.engines.postgres import SETTINGS
from sqlmine.model import Resources

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
import servers

WARM_UP_BASKETS = 10_000


def ours(con, table, min_count, _baskets):
    baskets = sqlmine.baskets(table, con=con, basket="basket", item="item")
    rows = baskets.itemsets(min_count=min_count).to_arrow()
    return zip(rows["items"].to_pylist(), rows["count"].to_pylist(), strict=True)


def fp_growth(spark, table, min_count, baskets):
    from pyspark.ml.fpm import FPGrowth

    lists = spark.sql(f"SELECT collect_set(item) AS items FROM {table} GROUP BY basket")
    rows = FPGrowth(minSupport=(min_count - 0.5) / baskets).fit(lists).freqItemsets.toArrow()
    return zip(rows["items"].to_pylist(), rows["freq"].to_pylist(), strict=True)


def self_join_apriori(con, table, min_count, _baskets):
    """A level keeps a row for each frequent set in each basket, and is joined to itself."""

    def store(name, select):
        con.execute(f"CREATE TEMP TABLE {name} ON COMMIT DROP AS {select}; ANALYZE {name}")

    found, columns = [], ["i1"]
    candidates = f"SELECT basket, item AS i1 FROM {table}"  # the table has no repeated lines
    with con.transaction():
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
        # The peer gets the settings that sqlmine gives itself.
        for name, value in {**SETTINGS, "temp_buffers": "128MB"}.items():
            con.execute("SELECT set_config(%s, %s, false)", (name, value))
        with closing(connect(con, Resources())) as backend:
            for name, rows in tables.items():
                backend.publish(name, rows, "create", {})
                con.execute(f"VACUUM ANALYZE {name}")
        yield con, con.cancel_safe


@contextmanager
def spark(tables):
    with tempfile.TemporaryDirectory() as folder:
        settings = {"spark.driver.memory": "12g"}
        with servers.start_spark(folder, "local[*]", settings) as session:
            # The peer gets the setting that sqlmine gives itself.
            cores = session.sparkContext.defaultParallelism
            session.conf.set("spark.sql.shuffle.partitions", 4 * cores)
            for name, rows in tables.items():
                pq.write_table(rows, f"{folder}/{name}.parquet")
                session.read.parquet(f"{folder}/{name}.parquet").createTempView(name)
            yield session, session.sparkContext.cancelAllJobs


ENGINES = {
    "postgres": (postgres, "self-join Apriori", self_join_apriori),
    "spark": (spark, "FPGrowth", fp_growth),
}


def timed(route, con, table, rows, support, cancel, patience=None):
    """Seconds and the number of itemsets; infinite seconds if the patience runs out."""
    baskets = rows["basket"][-1].as_py() + 1
    job = (math.ceil(support * baskets), baskets)
    with closing(CancellableThread(cancel)) as watch:
        started = time.perf_counter()
        try:
            found = watch.run(partial(route, con, table, *job), Deadline(patience))
        except sqlmine.LimitError:
            if patience is None:
                raise
            return math.inf, None
        seconds = time.perf_counter() - started
    found = sorted((sorted(items), count) for items, count in found)
    if found != sorted(ours(None, rows, *job)):
        raise SystemExit(f"{route.__name__} and DuckDB disagree at a support of {support}")
    return seconds, len(found)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--engine", choices=ENGINES, action="append")
    parser.add_argument("--baskets", type=int, default=1_000_000)
    parser.add_argument("--support", type=float, action="append", help="default: 0.01 and 0.0025")
    parser.add_argument("--patience", type=float, default=5)
    options = parser.parse_args()
    sizes = {"lines": options.baskets, "warm": min(options.baskets, WARM_UP_BASKETS)}
    tables = {name: sqlmine.generate(size, seed=1).read_all() for name, size in sizes.items()}

    print("| Engine | Lines | Support | Itemsets | sqlmine, s | Peer | Peer, s | Speed-up |")
    print("|---|--:|--:|--:|--:|---|--:|--:|")
    for engine in options.engine or ENGINES:
        serve, peer_name, peer = ENGINES[engine]
        with serve(tables) as (con, cancel):
            for route in (ours, peer):
                timed(route, con, "warm", tables["warm"], 0.005, cancel)
            for support in options.support or [0.01, 0.0025]:
                job = (con, "lines", tables["lines"], support, cancel)
                seconds, itemsets = timed(ours, *job)
                patience = options.patience * seconds
                theirs, _ = timed(peer, *job, patience)
                over, theirs = "over " * (theirs > patience), min(theirs, patience)
                print(
                    f"| {engine} | {tables['lines'].num_rows:,} | {support:.2%} | {itemsets:,} "
                    f"| {seconds:.1f} | {peer_name} | {over}{theirs:.1f} "
                    f"| {over}{theirs / seconds:.2f}x |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
