"""What is kept between runs, as plain data. Items and groups are known by their text."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from sqlmine.features.state.days import Days
from sqlmine.pipeline.prepare import Counts

SETS = pa.schema({"name": pa.string(), "items": pa.list_(pa.string()), "count": pa.int64()})


@dataclass(frozen=True)
class Group:
    bound: int  # on the count of a set that is not kept, less any excess of its own
    share: float  # the support that the sets were mined for


@dataclass(frozen=True, eq=False)
class Ledger:
    """Some itemsets with their exact counts, and a bound on the count of every other one.

    Its tables have the columns of `SETS`. The `name` of a set is its group.
    """

    taxonomy: str  # the options that say what is mined: items, or which categories
    longest: int | None
    groups: Mapping[str | None, Group]
    sets: pa.Table
    watched: pa.Table  # other sets, whose `count` is how far they may be above the bound
    paths: pa.Table  # with a taxonomy: each item's `name`, and the `items` that it is mined as
    contents: Mapping[str, str]  # the days that the counts are of, with their `Day.content`
    daily: Mapping[str, bytes]  # for some of those days, the `packed` count of each set


@dataclass(frozen=True, eq=False)
class State:
    types: Mapping[str, str]
    days: Days = field(default_factory=dict)
    ledgers: tuple[Ledger, ...] = ()  # the last to be changed is first
    # For a taxonomy and a length, a support at which there were too many sets to keep.
    too_low: Mapping[str, float] = field(default_factory=dict)

    def is_same(self, other: "State") -> bool:
        return (self.days, self.ledgers, self.too_low) == (other.days, other.ledgers, other.too_low)


def packed(counts: Counts) -> bytes:
    """Most days stay as they are on most nights, so they are unpacked only when they change."""
    return bytes(pa.compress(counts.astype("<i8").tobytes(), "zstd", asbytes=True))


def unpacked(counts: bytes, sets: int) -> Counts:
    return np.frombuffer(pa.decompress(counts, 8 * sets, "zstd"), "<i8")


def with_counts(sets: pa.Table, counts: Counts) -> pa.Table:
    return sets.set_column(SETS.get_field_index("count"), "count", pa.array(counts))
