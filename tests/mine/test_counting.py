import oracle
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sqlmine
from sqlmine.mine import counting, encoding
from sqlmine.tuning import Tuning


def counted(data, wanted):
    with data.loader.session() as session:
        work = session.work
        items = encoding.encode(work, session.data, 1)
        labels = work.local.read(items.labels).to_pylist()
        ids = {row["item"]: row["id"] for row in labels}
        names = {number: item for item, number in ids.items()}
        lists = [sorted(ids[item] for item in items) for items in wanted]
        sets = work.local.upload(pa.table({"items": pa.array(lists, pa.list_(pa.int32()))}))
        rows = work.local.read(counting.count_sets(work, session.data, items, sets))
    return sorted((tuple(map(names.get, row["items"])), row["count"]) for row in rows.to_pylist())


@pytest.mark.parametrize("dense", [0, 2], ids=["bitmaps", "lists"])
@given(
    baskets=oracle.small_baskets,
    copies=st.sampled_from([1, 40]),
    weighted=st.booleans(),
    wanted=st.lists(st.frozensets(st.sampled_from("abcdefg")), max_size=30),
)
def test_counts_equal_the_oracle(dense, baskets, copies, weighted, wanted):
    wanted = [tuple(sorted(items & set().union(*baskets))) for items in wanted]
    weights = [1 + n % 3 * weighted for n in range(len(baskets))]
    frame = pa.table(
        {"items": pa.array(baskets * copies, pa.list_(pa.string())), "n": weights * copies}
    )
    data = sqlmine.baskets(
        frame, item="items", weight="n" if weighted else None, tuning=Tuning(dense_share=dense)
    )
    truth = oracle.counts(
        [basket for basket, n in zip(baskets, weights, strict=True) for _ in range(n)]
    )
    found = counted(data, wanted)
    assert found == sorted({items: copies * truth.get(items, 0) for items in wanted}.items())
