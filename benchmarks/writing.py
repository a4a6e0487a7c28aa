"""Times each output format, and loading it back: python benchmarks/writing.py [--rules N]"""

import argparse
import tempfile
import time
from pathlib import Path

import duckdb

from sqlmine.model import Run
from sqlmine.results import Rules, load
from sqlmine.results.saved import READERS
from sqlmine.results.xlsx import MAX_ROWS

BASKETS = 1_000_000
RULES = f"""
    SELECT
        list_sort([concat('product ', hash(i, k) % 5000) for k in range(1 + i % 4)]) AS antecedent,
        [concat('product ', 5000 + i % 1000)] AS consequent,
        100 + i % 900 AS count,
        1000 + i % 7919 AS antecedent_count,
        20000 + i % 1000 AS consequent_count,
        count / {BASKETS} AS support,
        count / antecedent_count AS confidence,
        confidence * {BASKETS} / consequent_count AS lift
    FROM range(?) AS numbers (i)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=int, default=3_000_000)
    table = duckdb.sql(RULES, params=[parser.parse_args().rules]).to_arrow_table()
    print("| Format | Rules | MB | Write, s | Load, s |\n|---|--:|--:|--:|--:|")
    for extension in ["parquet", "csv", "json", "jsonl", "txt", "xlsx", "pmml"]:
        rules = Rules(table[:MAX_ROWS] if extension == "xlsx" else table, Run(BASKETS, 100, 0, ()))
        with tempfile.TemporaryDirectory() as folder:
            path, started = Path(folder, f"rules.{extension}"), time.perf_counter()
            rules.write(path)
            written, loading = time.perf_counter(), ""
            if extension in READERS:
                loaded = load(path)
                loading = f"{time.perf_counter() - written:.2f}"
                assert loaded.to_arrow().equals(table)
            size = path.stat().st_size / 1e6
        print(
            f"| {extension} | {len(rules):,} | {size:.0f} | {written - started:.2f} | {loading} |"
        )


if __name__ == "__main__":
    main()
