"""Times sqlmine beside its peers, from one DuckDB table to a labelled result in memory.

python benchmarks/run.py                   the warehouse suite, and sqlmine beside mlxtend
python benchmarks/run.py --only quest_1m   the jobs whose name holds this text
python benchmarks/run.py --public easy     the public data sets at one level, beside pyfim
"""

import argparse
import json
import multiprocessing
import re
import tempfile
import time
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean

import duckdb
from jobs import BESIDE_MLXTEND, SHARED, WAREHOUSE, Job, build
from peers import ROUTES

WARM_UP_BASKETS = 2_000


@dataclass(frozen=True)
class Measurement:
    route: str
    seconds: float
    megabytes: float
    checksum: tuple[int, int]


def contest(database, job, route, repeats, pipe):
    """One contestant, in a process of its own so that its peak memory is its own."""
    run = ROUTES[route][0]
    con = duckdb.connect(database, read_only=True)
    con.execute("SET enable_progress_bar = false")
    ((baskets,),) = con.sql(f'SELECT max(basket) + 1 FROM "{job.table}"').fetchall()
    con.execute(f'CREATE TEMP TABLE warm AS FROM "{job.table}" WHERE basket < {WARM_UP_BASKETS}')
    share = max(job.min_count / baskets, 0.02 if baskets > 200_000 else 0.9)
    kind = job.kind if job.kind != "rules" else "frequent"
    run(
        con,
        replace(job, table="warm", min_count=int(share * WARM_UP_BASKETS), kind=kind),
        WARM_UP_BASKETS,
    )
    times = []
    while len(times) < repeats and sum(times) < 5:
        rows = None
        pipe.send("started")
        started = time.perf_counter()
        rows = run(con, job, baskets)
        times.append(time.perf_counter() - started)
        pipe.send("finished")
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    pipe.send(Measurement(route, min(times), int(peak[1]) / 1024, checksum(rows())))


def checksum(rows):
    """The number of rows and a sum over their items and counts, in any order."""
    digests = [zlib.crc32(f"{sorted(map(str, items))}{count}".encode()) for items, count in rows]
    return len(digests), sum(digests)


def measure(database, job, route, repeats, patience):
    """A measurement, or None for a route that is still at its first run after `patience`."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=contest, args=(database, job, route, repeats, theirs))
    process.start()
    theirs.close()
    try:
        ours.recv()
        if not ours.poll(patience):
            return None
        while not isinstance(message := ours.recv(), Measurement):
            pass
        return message
    finally:
        process.kill()
        process.join()


def race(database, job, peers, repeats):
    """sqlmine and the fastest peer. A route is stopped once it is clearly not the fastest."""
    ours, best = measure(database, job, "sqlmine", repeats, None), None
    for route, (_, kinds) in ROUTES.items():
        if route.split()[0] not in peers or job.kind not in kinds:
            continue
        peer = measure(database, job, route, repeats, best and 1.25 * best.seconds + 0.5)
        if peer and peer.checksum != ours.checksum:
            raise SystemExit(f"{job.name}: {route} gave {peer.checksum}, we gave {ours.checksum}")
        if peer and (best is None or peer.seconds < best.seconds):
            best = peer
    return ours, best


def table(database, jobs, peers, repeats):
    print(
        "\n| Table | Min count | Kind | Rows | sqlmine, s | Best peer | Peer, s | Speed-up "
        "| Peak MB | Peer's MB |"
    )
    print("|---|--:|---|--:|--:|---|--:|--:|--:|--:|")
    ratios = []
    for job in jobs:
        with duckdb.connect(database) as con:
            build(con, job.table)
        ours, peer = race(database, job, peers, repeats)
        ratios.append(peer.seconds / ours.seconds)
        print(
            f"| {job.table} | {job.min_count:,} | {job.kind} | {ours.checksum[0]:,} "
            f"| {ours.seconds:.2f} | {peer.route} | {peer.seconds:.2f} | {ratios[-1]:.2f}x "
            f"| {ours.megabytes:,.0f} | {peer.megabytes:,.0f} |",
            flush=True,
        )
    print(f"\nGeometric mean of the speed-ups: {geometric_mean(ratios):.2f}x")


def public_jobs(level):
    expected = json.loads((SHARED / "data" / "benchmarks" / "expected.json").read_text())
    return [
        Job(name, case["min_count"], kind)
        for name, dataset in expected["datasets"].items()
        for case in dataset["cases"]
        if case["level"] == level
        for kind in ("frequent", "closed", "maximal", "generators")
    ]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--only", default="", help="a regular expression for job names")
    parser.add_argument("--public", choices=["easy", "medium", "large", "hard"])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--database", help="a file that keeps the tables between runs")
    options = parser.parse_args()
    suites = [(WAREHOUSE, {"pyfim", "rusket", "fastapriori"}), (BESIDE_MLXTEND, {"mlxtend"})]
    if options.public:
        suites = [(public_jobs(options.public), {"pyfim"})]
    with tempfile.TemporaryDirectory() as folder:
        for jobs, peers in suites:
            if chosen := [job for job in jobs if re.search(options.only, job.name)]:
                table(options.database or f"{folder}/tables.duckdb", chosen, peers, options.repeats)


if __name__ == "__main__":
    main()
