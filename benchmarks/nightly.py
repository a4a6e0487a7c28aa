"""Times a nightly job with kept counts, beside fresh mining and the best peer.

python benchmarks/nightly.py --publish     100M lines over 365 days, in about 15 minutes
python benchmarks/nightly.py --scale 0.1   a tenth of the lines

Each table has 425 days of as many baskets each, so that a window of 365 can slide for 60 nights.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import duckdb
import pages
import race
import tables
from jobs import Job

import sqlmine

YEAR, NIGHTS = 365, 60
FIRST_DAY = "DATE '2025-01-01'"
DATED = f"""
CREATE TABLE days AS
SELECT basket, item, {FIRST_DAY} + (basket * {YEAR + NIGHTS} // baskets)::INTEGER AS sold
FROM lines, (SELECT max(basket) + 1 AS baskets FROM lines)
"""


def quest(con, scale):
    con.register("stream", tables.quest(int(11_650_000 * scale)))
    con.execute("CREATE TEMP TABLE lines AS FROM stream")


def fruithut(con, scale):
    con.register("shop", tables.REAL["fruithut"]())
    grown = tables.GROWN.format(lines="FROM shop", copies=round(210 * scale))
    con.execute(f"CREATE TEMP TABLE lines AS {grown}")


CASES = {"quest": (quest, 0.0025), "fruithut": (fruithut, 0.00015)}


def execute(database, *statements):
    with duckdb.connect(database) as con:
        for statement in statements:
            con.execute(statement)


def timed(database, table, support, kind="frequent", **options):
    started = time.perf_counter()
    baskets = sqlmine.baskets(table, con=database, basket="basket", item="item", **options)
    found = baskets.itemsets(min_support=support, kind=kind)
    return time.perf_counter() - started, found


def checked(kept, fresh):
    """The seconds of two runs, which must give the same rows."""
    if not kept[1].to_arrow().equals(fresh[1].to_arrow()):
        raise SystemExit("The kept counts gave other rows than fresh mining.")
    return kept[0], fresh[0]


def growing(database, support, state, peers):
    """The first run, one new day, and another question."""
    year = f"FROM days WHERE sold < {FIRST_DAY} + {YEAR}"
    execute(database, f"CREATE OR REPLACE TABLE sales AS {year}")
    kept = {"time": "sold", "state": state}
    first = checked(timed(database, "sales", support, **kept), timed(database, "sales", support))
    execute(
        database,
        f"INSERT INTO sales FROM days WHERE sold = {FIRST_DAY} + {YEAR}",
        "CREATE OR REPLACE VIEW two_columns AS SELECT basket, item FROM sales",
    )
    night, fresh = timed(database, "sales", support, **kept), timed(database, "sales", support)
    other, _ = timed(database, "sales", 1.2 * support, "closed", **kept)
    run = fresh[1].run
    job = Job("two_columns", run.min_count, "frequent", baskets=run.baskets)
    peer = race.best_peer(database, job, peers, 1, race.checksum(rows_of(fresh[1])))
    return first, checked(night, fresh), other, peer, len(fresh[1])


def rows_of(found):
    rows = found.to_arrow()
    return zip(rows["items"].to_pylist(), rows["count"].to_pylist(), strict=True)


def sliding(database, support, state):
    """All the nights with kept counts, the first included; and as many times a fresh run."""
    nights, fresh = [], []
    for night in range(NIGHTS):
        where = f"sold BETWEEN {FIRST_DAY} + {night} AND {FIRST_DAY} + {night + YEAR - 1}"
        run = timed(database, "days", support, where=where, time="sold", state=state)
        nights.append(run[0])
        print(f"{run[0]:6.2f} s", *run[1].run.notes, flush=True)
        if night % 20 == 19:
            fresh.append(checked(run, timed(database, "days", support, where=where))[1])
    return sum(nights), NIGHTS * statistics.mean(fresh)


def measured(name, folder, options):
    make, support = CASES[name]
    database = str(folder / f"{name}_{options.scale}.duckdb")
    with duckdb.connect(database) as con:
        if ("days",) not in con.sql("SHOW TABLES").fetchall():
            make(con, options.scale)
            con.execute(DATED)
    with tempfile.TemporaryDirectory() as states:
        first, night, other, peer, rows = growing(
            database, support, Path(states, "a"), options.peer
        )
        slid = sliding(database, support, Path(states, "b"))
    return [
        f"{name}, {100 * support:g}%",
        f"{rows:,}",
        f"{night[1]:.1f} s",
        f"{peer.seconds:.1f} s ({peer.route})",
        f"{first[0]:.1f} s, {first[0] / first[1]:.2f} times as long",
        f"{night[0]:.2f} s, {night[1] / night[0]:.1f}x",
        f"{peer.seconds / night[0]:.1f}x",
        f"{other:.2f} s",
        f"{slid[0]:.0f} s, {slid[1] / slid[0]:.1f}x",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--folder", type=Path, help="where the tables are made, or were before")
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--peer", nargs="+", default=["rusket"], choices=["rusket", "pyfim"])
    parser.add_argument("--publish", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        columns = [measured(name, options.folder or Path(folder), options) for name in CASES]
    names = ["", "Itemsets", "Fresh mining", "The best peer", "The first run", "One new day"]
    names += ["One new day beside the peer", "Another question", "60 nights of a sliding window"]
    heading, *rows = zip(names, *columns, strict=True)
    text = f"{pages.table(heading, rows)}\n\n{pages.measured()}"
    print(text)
    if options.publish:
        pages.publish(pages.PAGE, text, "nightly")


if __name__ == "__main__":
    main()
