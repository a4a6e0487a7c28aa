"""Times every kind on the public data sets beside pyfim, and rewrites docs/benchmarks.md.

python benchmarks/public.py

The budget of a case is twice pyfim's time plus 0.15 s. Each result is checked against the reference
counts that come with the data.
"""

import json
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import duckdb
from jobs import SHARED, Job, build
from pages import DOCS, publish, table
from peers import pyfim

import sqlmine

KINDS = ("frequent", "closed", "maximal", "generators")


def ours(con, job, _baskets):
    data = sqlmine.baskets(f'"{job.table}"', con=con, basket="basket", item="item")
    return data.itemsets(min_count=job.min_count, kind=job.kind).to_arrow()


def best(route, con, job):
    """The shortest of up to three runs, and what the last one gave."""
    times = []
    while len(times) < 3 and sum(times) < 1:
        rows = None
        started = time.perf_counter()
        rows = route(con, job, None)
        times.append(time.perf_counter() - started)
    return min(times), rows


def cases(con, datasets):
    for name, dataset in datasets.items():
        for case in dataset["cases"]:
            for kind in KINDS:
                job = Job(name, case["min_count"], kind)
                seconds, rows = best(ours, con, job)
                found = {"count": len(rows), "support_sum": rows["count"].to_numpy().sum()}
                if not found.items() <= case[kind].items():
                    raise SystemExit(f"{job.name}: {found} is not {case[kind]}")
                theirs = best(partial(pyfim, "fpgrowth"), con, job)[0]
                print(case["level"], job.name, f"{seconds:.2f} s, pyfim {theirs:.2f} s", flush=True)
                yield case["level"], (seconds / (2 * theirs + 0.15), job, seconds, theirs)


def main():
    datasets = json.loads((SHARED / "data/benchmarks/expected.json").read_text())["datasets"]
    levels = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        with duckdb.connect(database := Path(folder, "public.duckdb")) as con:
            for name in datasets:
                build(con, name)
        with duckdb.connect(database, read_only=True) as con:
            for level, result in cases(con, datasets):
                levels[level].append(result)
    rows = []
    for level, results in levels.items():
        _, job, seconds, theirs = max(results, key=lambda result: result[0])
        met = sum(share <= 1 for share, *_ in results)
        rows.append(
            [level, f"{met} of {len(results)}", job.name, f"{seconds:.2f}", f"{theirs:.2f}"]
        )
    heading = ["Level", "Within budget", "Worst case", "sqlmine, s", "pyfim, s"]
    publish(DOCS / "benchmarks.md", table(heading, rows), "public")


if __name__ == "__main__":
    main()
