"""Each contestant's routes from a DuckDB table to a labelled result in memory.

A route does the timed work, and returns a function that lists `(items, count)` for the check.
A rule's items are those of its antecedent, and its consequent as a tuple.
"""

import gc
from functools import partial

import sqlmine


def ours(con, job):
    data = sqlmine.baskets(f'"{job.table}"', con=con, basket="basket", item="item")
    if job.kind == "rules":
        rules = data.rules(
            min_count=job.min_count, min_confidence=job.min_confidence, max_consequent=1
        ).to_arrow()
        return lambda: (
            ([*row["antecedent"], tuple(row["consequent"])], row["count"])
            for row in rules.to_pylist()
        )
    options = {"min_length": 2, "max_length": 2} if job.kind == "pairs" else {"kind": job.kind}
    sets = data.itemsets(min_count=job.min_count, **options).to_arrow()
    return lambda: zip(sets["items"].to_pylist(), sets["count"].to_pylist(), strict=True)


def pyfim(algorithm, con, job):
    import fim

    gc.disable()  # the collector would walk a million new lists again and again
    lists = con.sql(f'SELECT list(item) AS items FROM "{job.table}" GROUP BY basket')
    rows = lists.to_arrow_table()["items"].to_pylist()
    if job.kind != "generators":
        rows.append([])  # or it leaves out the sets that are in every basket
    mine = partial(getattr(fim, algorithm), rows, supp=-job.min_count, report="a")
    if job.kind == "rules":
        rules = mine(target="r", conf=100 * job.min_confidence - 1e-9, zmin=2, mode="o")
        return lambda: (([*left, (right,)], count) for right, left, count in rules)
    targets = {"frequent": "s", "closed": "c", "maximal": "m", "generators": "g"}
    sets = mine(zmin=2, zmax=2) if job.kind == "pairs" else mine(target=targets[job.kind])
    return lambda: sets


def rusket(method, con, job):
    import rusket

    table = con.table(f'"{job.table}"')
    if str(table.types[1]) == "VARCHAR":
        con.execute(
            "CREATE OR REPLACE TEMP TABLE ids AS "
            "SELECT item, (row_number() OVER () - 1)::INTEGER AS id "
            f'FROM (SELECT DISTINCT item FROM "{job.table}")'
        )
        labels = [item for (item,) in con.sql("SELECT item FROM ids ORDER BY id").fetchall()]
        table = con.sql(f'SELECT basket, id AS item FROM "{job.table}" JOIN ids USING (item)')
        label = str
    else:
        labels = [str(item) for item in range(table.max("item").fetchall()[0][0] + 1)]
        label = int
    columns = table.fetchnumpy()
    miner = rusket.FPMiner(len(labels), max_ram_mb=None)
    miner.add_chunk(columns["basket"], columns["item"])
    sets = miner.mine(
        (job.min_count - 0.5) / job.baskets,
        max_len=2 if job.kind == "pairs" else None,
        column_names=labels,
        method=method,
    )
    return from_frame(sets, rusket.association_rules, job, label)


def mlxtend(con, job):
    import numpy as np
    import pandas as pd
    from mlxtend.frequent_patterns import association_rules, fpgrowth

    columns = con.table(f'"{job.table}"').fetchnumpy()
    onehot = np.zeros((job.baskets, columns["item"].max() + 1), bool)
    onehot[columns["basket"], columns["item"]] = True
    sets = fpgrowth(pd.DataFrame(onehot), (job.min_count - 0.5) / job.baskets, use_colnames=True)
    return from_frame(sets, association_rules, job, int)


def from_frame(sets, association_rules, job, label):
    """The common end of rusket and mlxtend, which share their result frames."""
    if job.kind == "rules":
        rules = association_rules(sets, job.baskets, min_threshold=job.min_confidence - 1e-9)
        sides = rules[["antecedents", "consequents", "support"]]
        return lambda: (
            ([*map(label, left), tuple(map(label, right))], round(support * job.baskets))
            for left, right, support in sides.itertuples(index=False)
            if len(right) == 1
        )
    return lambda: (
        (list(map(label, items)), round(support * job.baskets))
        for items, support in zip(sets["itemsets"], sets["support"], strict=True)
        if job.kind != "pairs" or len(items) == 2
    )


def fastapriori(con, job):
    from fastapriori import find_associations

    lines = con.table(f'"{job.table}"').df()
    support = (job.min_count - 0.5) / job.baskets
    pairs = find_associations(lines, "basket", "item", min_support=support, sorted_by=None)
    return lambda: (
        ([first, second], int(count))
        for first, second, count in pairs[["item_A", "item_B", "instances"]].itertuples(index=False)
        if first < second
    )


EVERY_KIND = {"frequent", "closed", "maximal", "generators", "pairs", "rules"}
FROM_FREQUENT = {"frequent", "pairs", "rules"}

ROUTES = {
    "sqlmine": (ours, EVERY_KIND),
    "pyfim fpgrowth": (partial(pyfim, "fpgrowth"), EVERY_KIND),
    "pyfim eclat": (partial(pyfim, "eclat"), EVERY_KIND),
    "rusket fpgrowth": (partial(rusket, "fpgrowth"), FROM_FREQUENT),
    "rusket eclat": (partial(rusket, "eclat"), FROM_FREQUENT),
    "fastapriori": (fastapriori, {"pairs"}),
    "mlxtend": (mlxtend, {"frequent", "rules"}),
}
