"""Times sqlmine beside its peers, from one DuckDB table to a labelled result in memory.

python benchmarks/run.py                   everything; rewrites docs/benchmarks.md and its plot
python benchmarks/run.py --only quest_1m   prints the jobs whose name holds this text
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from itertools import starmap
from pathlib import Path
from statistics import geometric_mean

import duckdb
from jobs import BESIDE_MLXTEND, SHARED, WAREHOUSE, build
from pages import DOCS, MACHINE, publish, table
from race import measure, race

PEERS = ("pyfim", "rusket", "fastapriori")
HEADING = ["Table", "Min count", "Kind", "Rows", "sqlmine, s", "With a copy, s", "Best peer"]
HEADING += ["Peer, s", "Speed-up", "Peak MB", "Peer's MB"]

GROCERIES = SHARED / "data" / "analyst" / "groceries.csv"
IN_LIBRARY = f"""
import time, sqlmine
for _ in range(4):
    started = time.perf_counter()
    baskets = sqlmine.baskets({str(GROCERIES)!r}, layout="baskets")
    baskets.rules(min_support=0.001, min_confidence=0.8)
    print(time.perf_counter() - started)
"""


def races(database, jobs, peers, repeats):
    """For each job: sqlmine reading in place, sqlmine copying first, and the best peer."""
    for job in jobs:
        with duckdb.connect(database) as con:
            build(con, job.table)
        ours, peer = race(database, job, peers, repeats)
        result = job, ours, measure(database, job, "sqlmine copying", repeats, None), peer
        print(*row(*result), sep=" | ", flush=True)
        yield result


def row(job, ours, copying, peer):
    return [
        *(job.table, f"{job.min_count:,}", job.kind, f"{ours.checksum[0]:,}"),
        *(f"{ours.seconds:.2f}", f"{copying.seconds:.2f}", peer.route, f"{peer.seconds:.2f}"),
        *(
            f"{peer.seconds / ours.seconds:.2f}x",
            f"{ours.megabytes:,.0f}",
            f"{peer.megabytes:,.0f}",
        ),
    ]


def summary(results):
    in_place = geometric_mean(peer.seconds / ours.seconds for _, ours, _, peer in results)
    copied = geometric_mean(peer.seconds / copying.seconds for *_, copying, peer in results)
    seconds = {(job.table, job.min_count, job.kind): ours.seconds for job, ours, *_ in results}
    growth = [
        f"{seconds[larger] / small:.1f}x the time at {count / 1e6:.1%}"
        for (name, count, kind), small in seconds.items()
        if name == "quest_1m" and (larger := ("quest_10m", 10 * count, kind)) in seconds
    ]
    return (
        f"The geometric mean of the speed-ups is **{in_place:.2f}x**, and {copied:.2f}x with a "
        f"copy. Ten times the baskets take {' and '.join(growth)}."
    )


def plot(results, path):
    import matplotlib.pyplot as plt

    names = [f"{job.table}, {job.min_count:,}, {job.kind}" for job, *_ in results]
    figure, panels = plt.subplots(1, 2, figsize=(9, 4.4), sharey=True, layout="constrained")
    titles = {"seconds": "Best peer's time / sqlmine's", "megabytes": "Its peak memory / sqlmine's"}
    for panel, (figure_of, title) in zip(panels, titles.items(), strict=True):
        ratios = [
            getattr(peer, figure_of) / getattr(ours, figure_of) for _, ours, _, peer in results
        ]
        bars = panel.barh(names, ratios, color=["#2a6f97" if r >= 1 else "#c44536" for r in ratios])
        panel.bar_label(bars, fmt="{:.2f}x", padding=3)
        panel.axvline(1, color="black", linewidth=0.8, zorder=0)
        panel.margins(x=0.15)
        panel.set_title(title, fontsize=11)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.savefig(path, dpi=110)


def small_jobs(repeats):
    def python(*words):
        started = time.perf_counter()
        done = subprocess.run([sys.executable, *words], check=True, capture_output=True, text=True)
        return time.perf_counter() - started, done.stdout

    def command(*words):
        return min(python("-m", "sqlmine", *words)[0] for _ in range(repeats))

    first, *later = map(float, python("-c", IN_LIBRARY)[1].split())
    options = ["--layout", "baskets", "--min-support", "0.001", "--min-confidence", "0.8"]
    times = {
        "Groceries in the library": min(later),
        "The same as a process's first call, with the imports": first,
        "Groceries as a command": command("rules", GROCERIES, *options),
        "`sqlmine --help`": command("--help"),
    }
    return table(["Job", "Seconds"], [(name, f"{seconds:.2f}") for name, seconds in times.items()])


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--only", default="", help="a regular expression for job names")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--database", help="a file that keeps the tables between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        database = options.database or str(Path(folder, "tables.duckdb"))

        def run(jobs, peers):
            chosen = [job for job in jobs if re.search(options.only, job.name)]
            return list(races(database, chosen, peers, options.repeats))

        warehouse, beside = run(WAREHOUSE, PEERS), run(BESIDE_MLXTEND, ["mlxtend"])
    if options.only:
        return
    versions = ", ".join(f"{name} {version(name)}" for name in (*PEERS, "mlxtend"))
    python = f"Python {sys.version_info.major}.{sys.version_info.minor}"
    sections = {
        "machine": f"Measured on {MACHINE}, {python}, {versions}.",
        "warehouse": f"{table(HEADING, starmap(row, warehouse))}\n\n{summary(warehouse)}",
        "mlxtend": table(HEADING, starmap(row, beside)),
        "small jobs": small_jobs(options.repeats),
    }
    for name, text in sections.items():
        publish(DOCS / "benchmarks.md", text, name)
    plot(warehouse, DOCS / "images" / "warehouse.png")


if __name__ == "__main__":
    main()
