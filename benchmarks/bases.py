"""Times the bases and the search for dependencies, and writes the figures into the docs.

python benchmarks/bases.py                            about two minutes
python benchmarks/bases.py --trial --page /some/copy  small jobs, to try the script
"""

import argparse
import time
from functools import partial
from pathlib import Path

import caspailleur
import duckdb
import fim
import pandas as pd
from pages import PAGE, measured, publish, table
from skmine.itemsets import LCM
from tables import SHARED

import sqlmine
from sqlmine.bases import BASES

# caspailleur's miner checks its input with a method that scikit-learn no longer has.
LCM._validate_data = lambda *_, **__: None

PUBLIC = SHARED / "data" / "benchmarks"

# (file, min_count, min_confidence)
JOBS = [("mushrooms8416.dat", 2_525, 0.7), ("c20d10k.dat", 100, 0.9)]
# The peer is timed at the first of these counts that takes it over five seconds.
PEER_FILE, PEER_COUNTS = "mushrooms8416.dat", [2_525, 2_000, 1_700, 1_500, 1_300, 1_100, 900]

# Twelve columns each. Random ones are the hard case: hundreds of column sets are keys by chance.
TABLES = {
    "orders": """
        i AS line, i // 4 AS order_id, hash(order_id) % 50000 AS customer,
        'city ' || hash(customer) % 900 AS city, hash(city) % 20 AS region,
        DATE '2025-01-01' + (order_id % 365)::INT AS day, month(day) AS month,
        'sku ' || hash(i, 1) % 8000 AS product, hash(product) % 60 AS category,
        hash(product, 1) % 5000 / 100 AS price, 1 + hash(i, 2) % 9 AS qty, price * qty AS amount""",
    "random": ", ".join(f"hash(i * 12 + {n}) % 100 AS c{n}" for n in range(12)),
}


def timed(work):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def bases(jobs):
    """From the file to labelled rules, so each time includes reading and mining."""
    columns = {"Basis": [f"`{name}`" for name in BASES]}
    for file, min_count, confidence in jobs:
        rules = partial(sqlmine.baskets(PUBLIC / file).rules, min_count=min_count)
        runs = (timed(partial(rules, min_confidence=confidence, basis=name)) for name in BASES)
        job = f"{file}, count {min_count:,}, confidence {confidence:.0%}"
        columns[job] = [f"{len(found):,} in {seconds:.2f} s" for found, seconds in runs]
    return table(columns, zip(*columns.values(), strict=True))


def pseudo_closed(baskets, min_count):
    """By the definition, from pyfim's frequent sets. The two contestants do not always agree."""
    counts = {frozenset(items): n for items, n in fim.fpgrowth([*baskets, []], supp=-min_count)}
    counts[frozenset()] = len(baskets)
    items, closures = frozenset().union(*counts), {}
    for own in sorted(counts, key=len):
        if all(closure <= own for premise, closure in closures.items() if premise < own):
            closure = {item for item in items if counts.get(own | {item}) == counts[own]}
            if closure != own:
                closures[own] = closure
    return set(closures)


def beside_caspailleur(slow):
    """Both start from the same one-hot frame."""
    lines = (PUBLIC / PEER_FILE).read_text().splitlines()
    frame = pd.DataFrame([dict.fromkeys(line.split(), True) for line in lines]).notna()
    peer = partial(
        caspailleur.mine_implications,
        frame,
        "Duquenne-Guigues",
        to_compute=["premise", "conclusion_full"],
    )
    for min_count in PEER_COUNTS:
        theirs, their_seconds = timed(partial(peer, min_support=min_count))
        if their_seconds > slow:
            break
    rules = sqlmine.baskets(frame, layout="onehot").rules
    ours, seconds = timed(
        partial(rules, min_count=min_count, basis="duquenne-guigues", empty_antecedent=True)
    )
    expected = pseudo_closed([line.split() for line in lines], min_count)
    if set(map(frozenset, ours.to_arrow()["antecedent"].to_pylist())) != expected:
        raise SystemExit("Our antecedents are not the pseudo-closed sets.")
    missed = len(expected - set(map(frozenset, theirs["premise"])))
    return (
        f"At a count of {min_count:,}, the {len(ours):,} Duquenne-Guigues rules of {PEER_FILE} "
        f"take {seconds:.2f} s. caspailleur takes {their_seconds:.1f} s, "
        f"and lacks {missed} of them."
    )


def dependencies(size):
    con = duckdb.connect()
    for name, columns in TABLES.items():
        con.execute(f"CREATE TABLE {name} AS SELECT {columns} FROM range({size}) AS numbers (i)")
        found, seconds = timed(partial(sqlmine.dependencies, name, con=con))
        yield (
            f"The {len(found):,} minimal dependencies of {size:,} rows of 12 columns ({name}) "
            f"take {seconds:.1f} s."
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trial", action="store_true")
    parser.add_argument("--page", type=Path, default=PAGE)
    options = parser.parse_args()

    sqlmine.baskets([[1, 2], [1]]).rules(min_count=1, basis="min-max")  # warms up the imports
    lines = [
        bases(JOBS[:1] if options.trial else JOBS),
        "",
        beside_caspailleur(slow=0 if options.trial else 5),
        *dependencies(2_000 if options.trial else 1_000_000),
        measured(),
    ]
    print(text := "\n".join(lines))
    publish(options.page, text, "bases")


if __name__ == "__main__":
    main()
