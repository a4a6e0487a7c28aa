"""Times sqlmine beside its peers, from one DuckDB table to a labelled result in memory.

python benchmarks/run.py                      every suite; rewrites docs/benchmarks.md and its plot
python benchmarks/run.py warehouse sweep      these suites, and their part of the page
python benchmarks/run.py --only retail_x10    prints the jobs whose name holds this text
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from importlib.metadata import version
from itertools import product
from pathlib import Path
from statistics import geometric_mean

import duckdb
import peers
import sweep
from jobs import AS_IT_IS, BESIDE_MLXTEND, HELD_OUT, WAREHOUSE, Job
from pages import DOCS, MACHINE, publish, table
from race import Measurement, race
from tables import ANALYST, SHARED, build, is_generated

import sqlmine
from sqlmine.mine.search import KINDS

PEERS = ("pyfim", "rusket", "fastapriori")
HEADING = ["Table", "Min count", "Kind", "Rows", "sqlmine, s", "Best peer", "Peer, s", "Speed-up"]
MEMORY = ["Peak MB", "Peer's MB"]
BOUNDS = [(2, 0.15), (5, 0.5), (10, 1)]  # so many times pyfim's time, plus so many seconds
SHAPES = range(2000, 2030)  # the seeds of the sweep, which no tuning has seen
DENSE = Job("dense", 560)

IN_LIBRARY = f"""
import time, sqlmine
for _ in range(4):
    started = time.perf_counter()
    baskets = sqlmine.baskets({str(ANALYST / "groceries.csv")!r}, layout="baskets")
    baskets.rules(min_support=0.001, min_confidence=0.8)
    print(time.perf_counter() - started)
"""


@dataclass(frozen=True)
class Outcome:
    job: Job
    ours: Measurement
    peer: Measurement

    @property
    def speed_up(self):
        return self.peer.seconds / self.ours.seconds

    def row(self, memory=False):
        job, ours, peer = self.job, self.ours, self.peer
        return [
            *(job.table, f"{job.min_count:,}", job.kind, f"{ours.checksum[0]:,}"),
            *(f"{ours.seconds:.2f}", peer.route, f"{peer.seconds:.2f}", f"{self.speed_up:.2f}x"),
            *([f"{ours.megabytes:,.0f}", f"{peer.megabytes:,.0f}"] if memory else []),
        ]


def races(options, jobs, rivals):
    outcomes = []
    for job in jobs:
        if re.search(options.only, job.name):
            with duckdb.connect(options.database) as con:
                build(con, job.table)
            outcomes.append(Outcome(job, *race(options.database, job, rivals, options.repeats)))
            print(*outcomes[-1].row(memory=True), sep=" | ", flush=True)
    return outcomes


def within_bounds(times):
    """How many pairs of our time and pyfim's are within each bound."""
    return [
        f"{sum(ours <= factor * theirs + grace for ours, theirs in times)} of {len(times)}"
        for factor, grace in BOUNDS
    ]


def beside_pyfim(outcomes):
    met = within_bounds([(each.ours.seconds, each.peer.seconds) for each in outcomes])
    said = (f"{n} within {f} times pyfim's time plus {g} s" for n, (f, g) in zip(met, BOUNDS))  # noqa: B905
    return f"Of these jobs, sqlmine has {', '.join(said)}."


def warehouse(options):
    suites = {
        "Tuned on": races(options, WAREHOUSE, PEERS),
        "Held out": races(options, HELD_OUT, PEERS),
    }
    if options.only:
        return ""
    means = [
        [name, "generated" if generated else "real", len(ratios)]
        + [f"{figure(ratios):.2f}x" for figure in (geometric_mean, min, max)]
        for name, outcomes in suites.items()
        for generated in (False, True)
        if (ratios := [o.speed_up for o in outcomes if is_generated(o.job.table) == generated])
    ]
    plot([each for outcomes in suites.values() for each in outcomes])
    parts = [table(["Jobs", "Shape", "Number", "Geometric mean", "Worst", "Best"], means)]
    for name, outcomes in suites.items():
        parts += [f"{name}:", table(HEADING + MEMORY, [each.row(memory=True) for each in outcomes])]
    return "\n\n".join(parts)


def as_it_is(options):
    outcomes = races(options, AS_IT_IS, ["pyfim"])
    return f"{table(HEADING, [each.row() for each in outcomes])}\n\n{beside_pyfim(outcomes)}"


def shapes(options):
    named = dict(reversed(sweep.job_of(options.database, seed)) for seed in options.seeds)
    outcomes = races(options, [*named, DENSE], ["pyfim"])
    worst = sorted(outcomes, key=lambda o: -o.ours.seconds / (5 * o.peer.seconds + 0.5))[:3]
    shown = dict.fromkeys([*worst, *(each for each in outcomes if each.job == DENSE)])
    rows = [[named.get(each.job, each.job.table), *each.row()[1:]] for each in shown]
    return f"{beside_pyfim(outcomes)}\n\n{table(HEADING, rows)}"


def public(options):
    """Each kind on each case of the reference counts, which are checked too."""

    def best(work):
        times = []
        while len(times) < options.repeats and sum(times) < 0.5:
            started, rows = time.perf_counter(), None
            rows = work()
            times.append(time.perf_counter() - started)
        return min(times), rows

    def timed(job, expected):
        data = sqlmine.baskets(f'"{job.table}"', con=con, basket="basket", item="item", timeout=300)
        ours, rows = best(lambda: data.itemsets(min_count=job.min_count, kind=job.kind).to_arrow())
        found = {"count": len(rows), "support_sum": rows["count"].to_numpy().sum()}
        if not found.items() <= expected.items():
            raise SystemExit(f"{job.name}: {found} is not {expected}")
        theirs = best(lambda: peers.pyfim("fpgrowth", con, job))[0]
        print(job.name, f"{ours:.2f} s, pyfim {theirs:.2f} s", flush=True)
        return ours, theirs

    datasets = json.loads((SHARED / "data/benchmarks/expected.json").read_text())["datasets"]
    with duckdb.connect(options.database) as con:
        for name in datasets:
            build(con, name)
    levels = {}
    with duckdb.connect(options.database, read_only=True) as con:
        for name, dataset in datasets.items():
            for case, kind in product(dataset["cases"], KINDS):
                job = Job(name, case["min_count"], kind)
                if re.search(options.only, job.name):
                    levels.setdefault(case["level"], {})[job] = timed(job, case[job.kind])
    rows = []
    for level, times in levels.items():
        worst = max(times, key=lambda job: times[job][0] / (2 * times[job][1] + 0.15))
        seconds = (f"{each:.2f}" for each in times[worst])
        rows.append([level, *within_bounds(times.values()), worst.name, *seconds])
    bounds = (f"Within {factor}x + {grace} s" for factor, grace in BOUNDS)
    return table(["Level", *bounds, "Worst case", "sqlmine, s", "pyfim, s"], rows)


def mlxtend(options):
    return table(HEADING, [each.row() for each in races(options, BESIDE_MLXTEND, ["mlxtend"])])


def small_jobs(options):
    def python(*words):
        started = time.perf_counter()
        done = subprocess.run([sys.executable, *words], check=True, capture_output=True, text=True)
        return time.perf_counter() - started, done.stdout

    def command(*words):
        return min(python("-m", "sqlmine", *words)[0] for _ in range(options.repeats))

    first, *later = map(float, python("-c", IN_LIBRARY)[1].split())
    words = ["--layout", "baskets", "--min-support", "0.001", "--min-confidence", "0.8"]
    times = {
        "Groceries in the library": min(later),
        "The same as a process's first call, with the imports": first,
        "Groceries as a command": command("rules", ANALYST / "groceries.csv", *words),
        "`sqlmine --help`": command("--help"),
    }
    return table(["Job", "Seconds"], [(name, f"{seconds:.2f}") for name, seconds in times.items()])


def plot(outcomes):
    import matplotlib.pyplot as plt

    outcomes = sorted(
        outcomes, key=lambda o: (is_generated(o.job.table), o.job.table, -o.job.min_count)
    )
    names = [f"{o.job.table}, {o.job.min_count:,}, {o.job.kind}" for o in outcomes]
    figure, panels = plt.subplots(1, 2, figsize=(10, 8), sharey=True, layout="constrained")
    titles = {"seconds": "Best peer's time / sqlmine's", "megabytes": "Its peak memory / sqlmine's"}
    for panel, (figure_of, title) in zip(panels, titles.items(), strict=True):
        ratios = [getattr(o.peer, figure_of) / getattr(o.ours, figure_of) for o in outcomes]
        bars = panel.barh(names, ratios, color=["#2a6f97" if r >= 1 else "#c44536" for r in ratios])
        panel.bar_label(bars, fmt="{:.2f}x", padding=3)
        panel.axvline(1, color="black", linewidth=0.8, zorder=0)
        panel.margins(x=0.15, y=0.01)
        panel.set_title(title, fontsize=11)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.savefig(DOCS / "images" / "warehouse.png", dpi=100)


SUITES = {
    "warehouse": warehouse,
    "as-it-is": as_it_is,
    "public": public,
    "sweep": shapes,
    "mlxtend": mlxtend,
    "small-jobs": small_jobs,
}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("suites", nargs="*", default=SUITES, help=f"of {', '.join(SUITES)}")
    parser.add_argument("--only", default="", help="a regular expression for job names")
    parser.add_argument("--seeds", type=int, nargs="+", default=SHAPES, help="of the sweep")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--database", help="a file that keeps the tables between runs")
    options = parser.parse_args()
    versions = ", ".join(f"{name} {version(name)}" for name in (*PEERS, "mlxtend"))
    python = f"Python {sys.version_info.major}.{sys.version_info.minor}"
    with tempfile.TemporaryDirectory() as folder:
        options.database = options.database or str(Path(folder, "tables.duckdb"))
        for name in options.suites:
            text, page = SUITES[name](options), DOCS / "benchmarks.md"
            if not options.only and options.seeds == SHAPES:
                publish(page, text, name)
                publish(page, f"Measured on {MACHINE}, {python}, {versions}.", "machine")


if __name__ == "__main__":
    main()
