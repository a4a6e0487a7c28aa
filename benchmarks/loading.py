"""Times the loading of a long CSV file beside DuckDB's own reading of it.

    python benchmarks/loading.py [--lines 10000000] [--repeats 5] [--cpu] [--publish]

Every contender ends with the file's basket and item columns in a temporary table. DuckDB reads
them twice over: with the types that it guesses, and as text, which is what keeps `007` from `7`.
The quicker of the two counts.
"""

import argparse
import gzip
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb
import pages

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


def cases(plain: Path) -> dict[str, tuple[Path, str | None, int]]:
    """Each case's file, its filter, and the lines above its header, which DuckDB is told."""
    packed, titled, gapped = (plain.with_name(n) for n in ("a.csv.gz", "b.csv", "c.csv"))
    with plain.open("rb") as source, gzip.open(packed, "wb", compresslevel=1) as copy:
        shutil.copyfileobj(source, copy)
    content = plain.read_bytes()
    middle = content.index(b"\n", len(content) // 2)
    titled.write_bytes(b"Sales of 2025\n\n" + content)
    gapped.write_bytes(content[:middle] + b"\n" + content[middle:])
    return {
        "Plain": (plain, None, 0),
        "With the filter `qty > 1`": (plain, "qty > 1", 0),
        "Compressed with gzip": (packed, None, 0),
        "Under a title": (titled, None, 2),
        "With an empty line": (gapped, None, 0),
    }


def by_duckdb(path: Path, where: str | None, skip: int, *, as_text: bool) -> int:
    types = ", types = {'order_id': 'VARCHAR', 'sku': 'VARCHAR'}" if as_text else ""
    select = f"SELECT order_id, sku FROM read_csv(?, skip = {skip}{types}) WHERE {where or 'true'}"
    with duckdb.connect() as con:
        ((rows,),) = con.execute(f"CREATE TEMP TABLE lines AS {select}", [str(path)]).fetchall()
    return int(rows)


def by_sqlmine(path: Path, where: str | None) -> int:
    with Workspace.open(None, Resources()) as work:
        return Source(path, basket="order_id", item="sku", where=where).read(work).table.rows


def race(
    contenders: dict[str, Callable[[], int]], repeats: int, clock: Callable[[], float]
) -> dict[str, float]:
    """Median seconds, in turns, after a warm-up that checks that all read the same rows."""
    if len({load() for load in contenders.values()}) != 1:
        raise SystemExit("The contenders read different numbers of rows.")
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(repeats):
        for name, load in contenders.items():
            started = clock()
            load()
            seconds[name].append(clock() - started)
    return {name: statistics.median(times) for name, times in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the loading of a long CSV file.")
    parser.add_argument("--lines", type=int, default=10_000_000)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="time the processor, not the clock")
    parser.add_argument("--publish", action="store_true", help="write docs/benchmarks.md")
    arguments = parser.parse_args()
    clock, rows = time.process_time if arguments.cpu else time.perf_counter, []
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "sales.csv")
        duckdb.sql(SALES.format(lines=arguments.lines)).write_csv(str(plain))
        size = f"{arguments.lines:,} lines ({plain.stat().st_size / 1e6:,.0f} MB)"
        for case, (path, where, skip) in cases(plain).items():
            contenders = {
                "guessed": partial(by_duckdb, path, where, skip, as_text=False),
                "text": partial(by_duckdb, path, where, skip, as_text=True),
                "sqlmine": partial(by_sqlmine, path, where),
            }
            *theirs, ours = race(contenders, arguments.repeats, clock).values()
            rows.append([case, f"{min(theirs):.2f}", f"{ours:.2f}", f"{ours / min(theirs):.1f}"])
    table = pages.table(["File", "DuckDB alone, s", "sqlmine, s", "Ratio"], rows)
    text = f"{table}\n\n{size}; median of {arguments.repeats}. {pages.measured()}"
    print(text)
    if arguments.publish:
        pages.publish(pages.PAGE, text, "loading")


if __name__ == "__main__":
    main()
