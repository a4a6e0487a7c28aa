"""Work on collections of itemsets between passes, in the local workspace. No basket is read."""

from collections.abc import Sequence

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import LimitError
from sqlmine.mine import subsets
from sqlmine.model import Table


def join(local: Workspace, level: Table, size: int, apart: Table | None = None) -> Table:
    """The batch of sets, one item longer than `size`, whose subsets are all in the level."""
    _check_batch(local, local.row("mine/papers/families:join_size", level=level)["unions"])
    batch = local.table("mine/papers/families:join", level=level, size=size)
    return local.table("mine/apart:sets_apart", sets=batch, apart=apart) if apart else batch


def extend(local: Workspace, closures: Table, added: int, longest: int | None) -> Table:
    """The batch of each closure with one, or with two, of its extension items."""
    shape = {"closures": closures, "added": added, "longest": longest}
    _check_batch(local, local.row("mine/papers/families:extended_size", **shape)["sets"])
    return local.table("mine/papers/families:extended", **shape)


def unabsorbed(local: Workspace, sets: Table, larger: Table, *, same_count: bool) -> Table:
    """The sets that no set of `larger` extends by an item, or none that has the same count."""
    return local.table(
        "mine/papers/families:unabsorbed", sets=sets, larger=larger, same_count=same_count
    )


def gather(
    local: Workspace, parts: Sequence[Table], longest: int | None, *, overlapping: bool = False
) -> Table:
    return local.table(
        "mine/papers/families:gather", parts=parts, longest=longest, overlapping=overlapping
    )


def from_frequent(local: Workspace, frequent: Table, kind: str, baskets: int) -> Table:
    """Any kind of itemset from the frequent ones, with no pass."""
    if kind == "frequent":
        return frequent
    if kind == "generators":
        return subsets.generators(local, frequent, baskets)
    return unabsorbed(local, frequent, frequent, same_count=kind == "closed")


def _check_batch(local: Workspace, candidates: int) -> None:
    if candidates > (most := local.tuning.most_candidates):
        raise LimitError(
            f"The next pass would start from {candidates:,} candidates, over the limit of "
            f'{most:,}. Raise min_support=, set max_length=, or use algorithm="auto".'
        )
