import random

import pyarrow as pa
import pytest

from sqlmine.engines.workspace import Workspace
from sqlmine.mine import subsets


@pytest.mark.parametrize(("items", "longest"), [(12, 9), (150, 60), (400, 260)])
def test_the_maximal_sets_of_any_family(items, longest):
    """With many lengths, a short set has candidates in many chunks, and signatures collide."""
    draw = random.Random(items)
    family = set()
    for _ in range(300):
        whole = draw.sample(range(1, items + 1), draw.randint(1, longest))
        family |= {frozenset(whole[:size]) for size in (longest, len(whole) - 1, 3, 5) if size}
    rows = {
        "items": pa.array(map(sorted, family), pa.list_(pa.int32())),
        "count": [1] * len(family),
    }
    with Workspace.private() as local:
        found = local.read(subsets.maximal(local, local.upload(pa.table(rows))))["items"]
    expected = [one for one in family if not any(one < other for other in family)]
    assert sorted(found.to_pylist()) == sorted(map(sorted, expected))
