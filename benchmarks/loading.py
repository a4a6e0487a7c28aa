"""Times the loading of a long CSV file beside DuckDB's own reading of it.

    python benchmarks/loading.py [--lines 10000000] [--repeats 5]

Every contender ends with the file's basket and item columns in a temporary table. DuckDB reads
them twice over: with the types that it guesses, and as text, which is what keeps `007` from `7`.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Resources
from sqlmine.read import Source

SALES = """
    SELECT
        range // 10 AS order_id,
        'SKU' || hash(range) % 5000 AS sku,
        1 + hash(range + 1) % 5 AS qty,
        DATE '2025-01-01' + CAST(range // 30000 AS INTEGER) AS day
    FROM range({lines})
"""


def by_duckdb(path: Path, where: str | None, *, as_text: bool) -> int:
    types = ", types = {'order_id': 'VARCHAR', 'sku': 'VARCHAR'}" if as_text else ""
    select = f"SELECT order_id, sku FROM read_csv(?{types}) WHERE {where or 'true'}"
    with duckdb.connect() as con:
        ((rows,),) = con.execute(f"CREATE TEMP TABLE lines AS {select}", [str(path)]).fetchall()
    return int(rows)


def by_sqlmine(path: Path, where: str | None) -> int:
    with Workspace.open(None, Resources()) as work:
        return Source(path, basket="order_id", item="sku", where=where).read(work).table.rows


def race(contenders: dict[str, Callable[[], int]], repeats: int) -> dict[str, float]:
    """Median seconds, in turns, after a warm-up that checks that all read the same rows."""
    if len({load() for load in contenders.values()}) != 1:
        raise SystemExit("The contenders read different numbers of rows.")
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(repeats):
        for name, load in contenders.items():
            started = time.perf_counter()
            load()
            seconds[name].append(time.perf_counter() - started)
    return {name: statistics.median(times) for name, times in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the loading of a long CSV file.")
    parser.add_argument("--lines", type=int, default=10_000_000)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sales.csv")
        duckdb.sql(SALES.format(lines=arguments.lines)).write_csv(str(path))
        print(f"{arguments.lines:,} lines, {path.stat().st_size / 1e6:,.0f} MB\n")
        print("| Filter | DuckDB | DuckDB, ids as text | sqlmine | sqlmine / faster DuckDB |")
        print("|---|---|---|---|---|")
        for where in (None, "qty > 1"):
            contenders = {
                "guessed": partial(by_duckdb, path, where, as_text=False),
                "text": partial(by_duckdb, path, where, as_text=True),
                "sqlmine": partial(by_sqlmine, path, where),
            }
            guessed, text, ours = race(contenders, arguments.repeats).values()
            times = " | ".join(f"{seconds:.2f} s" for seconds in (guessed, text, ours))
            print(f"| {where or 'none'} | {times} | {ours / min(guessed, text):.2f} |")


if __name__ == "__main__":
    main()
