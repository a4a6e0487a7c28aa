"""Runs one job on sqlmine and its peers, each in a process of its own and with a timeout."""

import multiprocessing
import os
import re
import time
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb
from peers import ROUTES

TIMEOUT = 120
ENOUGH_SECONDS = 2  # a route is not run again once it has taken so long
WARM_UP = """
CREATE TEMP TABLE warm AS
SELECT basket, item::{type} AS item
FROM range(2000) AS baskets (basket), (SELECT range::INTEGER AS item FROM range(100))
WHERE hash(basket, item) % 10 = 0
"""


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
    con.execute(WARM_UP.format(type=con.table(f'"{job.table}"').types[1]))
    run(con, replace(job, table="warm", min_count=8, min_confidence=0.1, baskets=2000))
    times = []
    while len(times) < repeats and sum(times) < ENOUGH_SECONDS:
        rows = None
        pipe.send("started")
        started = time.perf_counter()
        rows = run(con, job)
        times.append(time.perf_counter() - started)
        pipe.send("finished")
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    pipe.send(Measurement(route, min(times), int(peak[1]) / 1024, checksum(rows())))


def checksum(rows):
    """The number of rows and a sum over their items and counts, in any order."""
    digests = [hash((frozenset(items), count)) for items, count in rows]
    return len(digests), sum(digests)


def measure(database, job, route, repeats, patience=TIMEOUT):
    """A measurement, or None for a route that is still at its first run after `patience`."""
    os.environ["PYTHONHASHSEED"] = "0"  # every process must give text the same checksum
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
    """sqlmine and the fastest peer."""
    with duckdb.connect(database, read_only=True) as con:
        ((baskets,),) = con.sql(f'SELECT count(DISTINCT basket) FROM "{job.table}"').fetchall()
    job = replace(job, baskets=baskets)
    ours = measure(database, job, "sqlmine", repeats)
    if ours is None:
        raise SystemExit(f"{job.name}: sqlmine took over {TIMEOUT} s")
    return ours, best_peer(database, job, peers, repeats, ours.checksum)


def best_peer(database, job, peers, repeats, ours):
    """A route is stopped once it is clearly not the fastest, or else must give our checksum."""
    best = None
    for route, (_, kinds) in ROUTES.items():
        if route.split()[0] not in peers or job.kind not in kinds:
            continue
        peer = measure(database, job, route, repeats, 1.1 * best.seconds + 0.2 if best else TIMEOUT)
        if peer and peer.checksum != ours:
            raise SystemExit(f"{job.name}: {route} gave {peer.checksum}, we gave {ours}")
        if peer and (best is None or peer.seconds < best.seconds):
            best = peer
    return best
