"""Mines Parquet files far larger than the memory limit, and reports time and peak resident size.

python benchmarks/large.py                           100M lines in 1GB
python benchmarks/large.py --run 25:1GB --run 50:1GB millions of lines, and their memory limit

The data is one Quest T10.I4 stream, written once; a smaller run reads its first files.
"""

import argparse
import itertools
import multiprocessing
import re
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

import sqlmine

BATCHES_PER_FILE = 10  # about 5M lines


def write(folder, lines):
    """The files and their sizes, until they hold this many lines."""
    stream, files = sqlmine.generate(lines, seed=1), {}
    while sum(files.values()) < lines:
        rows = pa.Table.from_batches(itertools.islice(stream, BATCHES_PER_FILE))
        path = folder / f"{len(files):04}.parquet"
        pq.write_table(rows, path, row_group_size=250_000)
        files[path] = rows.num_rows
    return files


def mine(pattern, limit, support):
    """In a process of its own, so that the peak is this run's alone."""
    started = time.perf_counter()
    baskets = sqlmine.baskets(pattern, basket="basket", item="item", memory_limit=limit)
    rows = baskets.itemsets(min_support=support).to_arrow()
    seconds = time.perf_counter() - started
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return seconds, int(peak[1]) * 1024, rows.to_pylist()


def recount(pattern, items):
    """One itemset's count, by plain SQL."""
    return duckdb.execute(
        """SELECT count(*) FROM (
            SELECT basket FROM read_parquet($pattern) WHERE item IN $items
            GROUP BY basket HAVING count(*) = len($items)
        )""",
        {"pattern": pattern, "items": items},
    ).fetchall()[0][0]


def first_files(files, lines, folder):
    """Links, in a new folder, to the files that hold the first lines; and how many lines."""
    folder.mkdir()
    total = 0
    for path, size in files.items():
        if total < lines:
            (folder / path.name).hardlink_to(path)
            total += size
    return total


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--run", action="append", metavar="MILLIONS:LIMIT")
    parser.add_argument("--support", type=float, default=0.0025)
    options = parser.parse_args()
    asked = (run.split(":") for run in options.run or ["100:1GB"])
    runs = [(int(float(millions) * 1e6), limit) for millions, limit in asked]

    print(
        "| Lines | memory_limit | Itemsets | Seconds | Seconds per 100M lines | Peak resident, GB |"
    )
    print("|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        files = write(Path(name), max(lines for lines, _ in runs))
        for number, (wanted, limit) in enumerate(runs):
            folder = Path(name) / f"run_{number}"
            lines, pattern = first_files(files, wanted, folder), f"{folder}/*.parquet"
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                seconds, peak, rows = process.submit(mine, pattern, limit, options.support).result()
            longest = max(rows, key=lambda row: len(row["items"]))
            if recount(pattern, longest["items"]) != longest["count"]:
                raise SystemExit(f"The count of {longest['items']} is wrong.")
            print(
                f"| {lines:,} | {limit} | {len(rows):,} | {seconds:.1f} "
                f"| {seconds / lines * 1e8:.1f} | {peak / 1e9:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
