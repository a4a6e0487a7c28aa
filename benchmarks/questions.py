"""Times a question about one item, and mining by group, and writes the figures into the docs.

python benchmarks/questions.py [--baskets N] [--groups N] [--support SHARE] [--page FILE]
"""

import argparse
import time
from pathlib import Path

import duckdb
from pages import PAGE, measured, publish

import sqlmine

ITEM_SUPPORT = 0.001
GROUP_SUPPORT = 0.01
COLUMNS = {"basket": "basket", "item": "item"}

NEAREST_ITEM = (
    "SELECT item FROM lines GROUP BY item HAVING count(*) >= ? ORDER BY count(*), item LIMIT 1"
)
FILTERS = {
    "itemsets": "list_contains(items, {item})",
    "rules": "list_contains(antecedent || consequent, {item})",
}


def timed(ask, *arguments, **options):
    started = time.perf_counter()
    result = ask(*arguments, **options)
    return result, time.perf_counter() - started


def one_item(con, baskets, rule_support):
    ((item,),) = con.execute(NEAREST_ITEM, [ITEM_SUPPORT * baskets]).fetchall()
    data = sqlmine.baskets("lines", con=con, **COLUMNS)

    def mine_and_filter(method, support):
        everything = getattr(data, method)(min_support=support).to_arrow()
        return (
            duckdb.from_arrow(everything).filter(FILTERS[method].format(item=item)).to_arrow_table()
        )

    for method, support in (("itemsets", ITEM_SUPPORT), ("rules", rule_support)):
        filtered, slow = timed(mine_and_filter, method, support)
        asked, quick = timed(getattr(data, method), min_support=support, containing=item)
        if asked.to_arrow().to_pylist() != filtered.to_pylist():
            raise SystemExit(f"The two ways give different {method}.")
        yield (
            f"| {method} `containing=` an item of {ITEM_SUPPORT:.1%} support, at {support:.2%} "
            f"| {len(asked):,} | {quick:.2f} | mine all and filter | {len(filtered):,} "
            f"| {slow:.2f} | {quick / slow:.2f} |"
        )


def by_group(con, groups):
    """The ungrouped run gets the highest threshold at which it has as many results."""
    whole = sqlmine.baskets("lines", con=con, **COLUMNS)
    parts = sqlmine.baskets("lines", con=con, group_by="store", **COLUMNS)
    grouped, slow = timed(parts.itemsets, min_support=GROUP_SUPPORT)
    count = whole.itemsets(top=len(grouped)).to_arrow()["count"][-1].as_py()
    ungrouped, quick = timed(whole.itemsets, min_count=count)
    yield (
        f"| itemsets of {groups} groups, at {GROUP_SUPPORT:.0%} | {len(grouped):,} | {slow:.2f} "
        f"| no groups, at a count of {count:,} | {len(ungrouped):,} | {quick:.2f} "
        f"| {slow / quick:.2f} |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baskets", type=int, default=1_000_000)
    parser.add_argument("--groups", type=int, default=200)
    parser.add_argument("--support", type=float, default=0.0003, help="of the rules about one item")
    parser.add_argument("--page", type=Path, default=PAGE)
    options = parser.parse_args()
    table = [
        "| Question | Rows | Seconds | Compared with | Rows | Seconds | Ratio of times |",
        "|---|--:|--:|---|--:|--:|--:|",
    ]
    with duckdb.connect() as con:
        con.register("generated", sqlmine.generate(options.baskets))
        con.execute(
            f"CREATE TABLE lines AS SELECT *, basket % {options.groups} AS store FROM generated"
        )
        ((lines,),) = con.execute("SELECT count(*) FROM lines").fetchall()
        warm_up = sqlmine.baskets("lines", con=con, where="basket < 1000", **COLUMNS)
        warm_up.rules(min_count=5)
        warm_up.rules(min_count=5, containing="1*")
        for jobs in (
            one_item(con, options.baskets, options.support),
            by_group(con, options.groups),
        ):
            for row in jobs:
                table.append(row)
                print(row, flush=True)
    size = f"The table has {lines:,} lines in {options.baskets:,} generated baskets of 1,000 items."
    publish(options.page, "\n".join([*table, "", size, measured()]), "questions")


if __name__ == "__main__":
    main()
