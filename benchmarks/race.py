"""Runs one job on sqlmine and its peers, each in a process of its own."""

import multiprocessing
import re
import time
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb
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
