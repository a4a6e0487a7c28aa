import oracle
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

import sqlmine
from sqlmine import encoding
from sqlmine.itemsets.counting import count_sets


def counted(data, wanted):
    with data.call({}) as call:
        work = call.work
        items = encoding.encode(work, call.data, 1)
        labels = work.local.fetch("copy", table=items.labels).to_pylist()
        ids = {row["item"]: row["id"] for row in labels}
        names = {number: item for item, number in ids.items()}
        lists = [sorted(ids[item] for item in items) for items in wanted]
        sets = work.local.upload(pa.table({"items": pa.array(lists, pa.list_(pa.int32()))}))
        rows = work.local.fetch("copy", table=count_sets(work, call.data, items, sets))
    return sorted((tuple(map(names.get, row["items"])), row["count"]) for row in rows.to_pylist())


@given(
    baskets=oracle.small_baskets,
    wanted=st.lists(st.frozensets(st.sampled_from("abcdefg")), max_size=30),
)
def test_counts_equal_the_oracle(baskets, wanted):
    wanted = [tuple(sorted(items & set().union(*baskets))) for items in wanted]
    truth = oracle.counts(baskets)
    assert counted(sqlmine.baskets(baskets), wanted) == sorted(
        {items: truth.get(items, 0) for items in wanted}.items()
    )
