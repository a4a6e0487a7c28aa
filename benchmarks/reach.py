"""Times `pull=True` from PostgreSQL, and Delta and Iceberg tables beside plain Parquet files.

python benchmarks/reach.py                         everything, and publish it
python benchmarks/reach.py --only pull --lines 1   one part, on a million lines

Each run has a process of its own, so that its peak memory is its own, and is timed after a warm-up.
All the runs on a table must give the same itemsets.
"""

import argparse
import gc
import itertools
import math
import multiprocessing
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pages
import pyarrow as pa
import pyarrow.parquet as pq

import sqlmine

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
import servers

LINES_PER_BASKET = 10
BATCHES_PER_FILE = 10  # about 5M lines
WARM_UP_LINES = 20_000
SUPPORT = 0.0025
LIMIT = "1GB"


def parts(lines):
    """Quest T10.I4, as tables of about 5M lines."""
    stream = sqlmine.generate(lines // LINES_PER_BASKET, seed=1)
    while batches := list(itertools.islice(stream, BATCHES_PER_FILE)):
        yield pa.Table.from_batches(batches)


def ours(source, **options):
    baskets = sqlmine.baskets(source, basket="basket", item="item", **options)
    rows = baskets.itemsets(min_support=SUPPORT).to_arrow()
    return zip(rows["items"].to_pylist(), rows["count"].to_pylist(), strict=True)


def pyfim(table, url, algorithm):
    import fim
    import psycopg

    gc.disable()  # the collector would walk a million new lists again and again
    with psycopg.connect(url) as con:
        con.execute("SET work_mem = '128MB'")
        rows = con.execute(f"SELECT array_agg(item) FROM {table} GROUP BY basket", binary=True)
        baskets = [items for (items,) in rows.fetchall()]
    least = math.ceil(SUPPORT * len(baskets) - 1e-9)
    return getattr(fim, algorithm)(baskets, supp=-least, report="a")


def contest(route, warm, source, options):
    route(warm, **options)
    started = time.perf_counter()
    found = route(source, **options)
    seconds = time.perf_counter() - started
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return seconds, int(peak[1]) * 1024 / 1e9, sorted((sorted(items), n) for items, n in found)


def race(lines, contestants, repeats):
    """A row for each contestant, with its best time, and that time over the first one's."""
    rows, expected, first = [], None, None
    for name, contestant in contestants.items():
        runs = []
        for _ in range(repeats):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                runs.append(process.submit(contest, *contestant).result())
        seconds, peak, found = min(runs)
        expected, first = expected or found, first or seconds
        if found != expected:
            raise SystemExit(f"{name} gives other itemsets.")
        rows.append([f"{lines:,}", name, f"{seconds:.1f}", f"{seconds / first:.2f}", f"{peak:.2f}"])
        print(*rows[-1], sep=" | ", flush=True)
    return rows


def load(url, table, lines):
    from adbc_driver_postgresql.dbapi import connect

    with connect(url, autocommit=True) as con, con.cursor() as cursor:
        total = sum(cursor.adbc_ingest(table, part, "create_append") for part in parts(lines))
        cursor.execute(f"VACUUM ANALYZE {table}")
    return total


def pull(lines, repeats):
    with servers.Cluster(wal_level="minimal", max_wal_senders=0) as cluster:
        url = cluster.url()
        load(url, "warm", WARM_UP_LINES)
        routes = {
            "`pull=True`": (ours, {"con": url, "pull": True}),
            "`pull=True` by ADBC": (ours, {"con": url.replace("://", "+adbc://"), "pull": True}),
            "fetched into pyfim's Eclat": (pyfim, {"url": url, "algorithm": "eclat"}),
            "fetched into pyfim's FP-growth": (pyfim, {"url": url, "algorithm": "fpgrowth"}),
            "counted inside": (ours, {"con": url}),
        }
        contestants = {name: (run, "warm", "few", given) for name, (run, given) in routes.items()}
        rows = race(load(url, "few", lines // 10), contestants, repeats)
        bounded = (ours, "warm", "many", {"con": url, "pull": True, "memory_limit": LIMIT})
        return rows + race(load(url, "many", lines), {f"`pull=True` in {LIMIT}": bounded}, 1)


def write_lakes(folder, lines):
    """The same rows in each format, in files of the same size, row groups and compression."""
    import deltalake
    from pyiceberg.catalog.sql import SqlCatalog

    (folder / "Parquet").mkdir(parents=True)
    catalog = SqlCatalog("lake", uri=f"sqlite:///{folder}/catalog.db")
    catalog.create_namespace("shop")
    iceberg, total = None, 0
    for number, part in enumerate(parts(lines)):
        pq.write_table(part, folder / "Parquet" / f"{number:03}.parquet", compression="snappy")
        deltalake.write_deltalake(folder / "Delta", part, mode="append")
        iceberg = iceberg or catalog.create_table(
            "shop.lines",
            part.schema,
            location=f"file://{folder}/Iceberg",
            properties={"write.parquet.compression-codec": "snappy"},
        )
        iceberg.append(part)
        total += len(part)
    return total


def lakes(lines, repeats):
    with tempfile.TemporaryDirectory() as name:
        warm, large = Path(name, "warm"), Path(name, "large")
        write_lakes(warm, WARM_UP_LINES)
        contestants = {f: (ours, warm / f, large / f, {}) for f in ("Parquet", "Delta", "Iceberg")}
        return race(write_lakes(large, lines), contestants, repeats)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--only", choices=["pull", "lakes"])
    parser.add_argument("--lines", type=float, help="millions, with no publishing; default: 100")
    parser.add_argument("--repeats", type=int, default=2)
    options = parser.parse_args()
    heading = ["Lines", "Route", "Seconds", "Times the first", "Client's peak, GB"]
    for part in (pull, lakes):
        if options.only in (None, part.__name__):
            rows = part(int((options.lines or 100) * 1e6), options.repeats)
            if not options.lines:
                text = f"{pages.measured()}\n\n{pages.table(heading, rows)}"
                pages.publish(pages.PAGE, text, part.__name__)


if __name__ == "__main__":
    main()
