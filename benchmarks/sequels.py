"""Times next purchases beside plain rules with as many results, and writes that into the docs.

python benchmarks/sequels.py [--baskets N] [--rules N] [--page FILE]
"""

import argparse
from pathlib import Path

import duckdb
from pages import PAGE, measured, publish, table
from questions import timed

import sqlmine

WITHIN = 30
VISITS = (4, 12)  # of a customer in a year
HEADING = ["Visits a year", "Options", "Rules", "Seconds", "Plain rules", "Seconds", "Ratio"]
DATED = """
CREATE OR REPLACE TABLE sales AS
SELECT *, basket // {visits} AS customer, DATE '2025-01-01' + (hash(basket) % 365)::INTEGER AS day
FROM lines
"""


def at_size(ask, rules, **options):
    """Finds the count that gives about so many rules, and then times a run at it."""
    count = ask(top=rules, **options).to_arrow()["count"][-1].as_py()
    return timed(ask, min_count=count, min_confidence=0, **options)


def jobs(con, rules):
    orders = sqlmine.baskets("sales", con=con, basket="basket", item="item")
    customers = sqlmine.baskets("sales", con=con, basket="customer", item="item", time="day")
    for visits in VISITS:
        con.execute(DATED.format(visits=visits))
        for name, options in {"pairs": {"max_length": 2}, "any length": {}}.items():
            sequels, slow = at_size(customers.next_purchase, rules, within=WITHIN, **options)
            plain, quick = at_size(orders.rules, len(sequels), **options)
            figures = f"{len(sequels):,}", f"{slow:.2f}", f"{len(plain):,}", f"{quick:.2f}"
            yield visits, name, *figures, f"{slow / quick:.1f}x"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baskets", type=int, default=1_000_000)
    parser.add_argument("--rules", type=int, default=10_000)
    parser.add_argument("--page", type=Path, default=PAGE)
    options = parser.parse_args()
    with duckdb.connect() as con:
        con.register("generated", sqlmine.generate(options.baskets))
        con.execute("CREATE TABLE lines AS FROM generated")
        ((lines,),) = con.execute("SELECT count(*) FROM lines").fetchall()
        text = table(HEADING, jobs(con, options.rules))
    print(text)
    size = f"The table has {lines:,} lines, and the window is {WITHIN} days."
    publish(options.page, f"{text}\n\n{size}\n{measured()}", "sequels")


if __name__ == "__main__":
    main()
