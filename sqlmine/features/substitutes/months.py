"""Counts each item in each month, so that two items are expected to meet only while both sell."""

from sqlmine.mine.encoding import Dataset, Dictionary, dense_keys
from sqlmine.model import Table
from sqlmine.output.record import counted
from sqlmine.session import BasketSession


def with_months(session: BasketSession, data: Dataset, codes: Dictionary, items: Table) -> Table:
    """The local `items` with `counts` and `shares`: lists over the months of their group."""
    work, local, lines = session.work, session.work.local, session.data.lines
    with work.phase("load"):
        groups = session.source.group_by and work.table("pipeline/prepare:groups", lines=lines)
        baskets = work.basket_table(
            "features/substitutes/months:baskets", dense_keys(lines), lines=lines, groups=groups
        )
    with work.phase("mine"):
        sizes = work.local_table("features/substitutes/months:sizes", baskets=baskets)
        counts = work.local_table(
            "features/substitutes/months:counts",
            lines=data.lines,
            codes=codes.codes,
            baskets=baskets,
        )
    if undated := local.row("features/substitutes/months:undated", sizes=sizes)["baskets"]:
        session.notes.append(f"Took {counted(undated, 'basket')} with no time as one more month.")
    return local.table("features/substitutes/months:lists", items=items, sizes=sizes, counts=counts)
