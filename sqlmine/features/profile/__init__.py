"""`Baskets.profile`: what the baskets hold, before any mining."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from sqlmine.features.estimate import count_itemsets
from sqlmine.keywords import public
from sqlmine.mine.search import Search
from sqlmine.output.result import Result
from sqlmine.session import BasketSession, Loader
from sqlmine.thresholds import Support, check_whole

SUPPORTS = (0.5, 0.1, 0.05, 0.01, 0.005, 0.001)
MOST_ITEMSETS = 100_000  # beyond this, counting them would be mining
NEARLY_EVERY = 0.9

SCHEMA = pa.schema(
    {"topic": pa.string(), "name": pa.string(), "count": pa.int64(), "share": pa.float64()}
)
_HEADINGS = {
    "total": "Totals",
    "size": "Items in a basket",
    "sizes": "Baskets by size",
    "top item": "Top items",
    "nearly everywhere": "In nearly every basket (consider exclude=)",
    "look alike": "Distinct items that look alike",
    "outsized": "Outsized baskets (consider max_basket_size=)",
    "dropped": "Dropped",
    "itemsets": "Frequent itemsets",
}


class Fact(NamedTuple):
    topic: str
    name: str
    amount: int | None
    share: float | None = None  # of the baskets


class Profile(Result):
    """Facts about baskets, a row each: `topic`, `name`, `count` and `share` of the baskets."""

    noun = "fact"

    @public()
    def topic(self, topic: str) -> dict[str, int | None]:
        """The count for each name under one topic.

        Args:
            topic: A value of the column `topic`, such as "total" or "top item".
        """
        return {r["name"]: r["count"] for r in self.to_arrow().to_pylist() if r["topic"] == topic}

    def __repr__(self) -> str:
        rows = [Fact(*row.values()) for row in self.to_arrow().to_pylist()]
        names = [name if name.isprintable() else ascii(name) for _, name, _, _ in rows]
        width = min(max(map(len, names)), 50)
        lines, topic = [], None
        for fact, name in zip(rows, names, strict=True):
            if fact.topic != topic:
                topic = fact.topic
                lines += ["", _HEADINGS[topic]]
            count = f"over {MOST_ITEMSETS:,}" if fact.amount is None else f"{fact.amount:,}"
            share = "" if fact.share is None else f"{fact.share:8.1%}"
            lines.append(f"  {name:<{width}} {count:>13}{share}")
        return "\n".join(lines[1:])


def profile(loader: Loader, top: int, supports: Sequence[float]) -> Profile:
    check_whole("top", top)
    thresholds = sorted(map(Support, supports), key=lambda s: -(s.min_support or 0))
    with loader.session({"top": top}) as session:
        lines = session.data.lines
        facts = [
            Fact("total", "baskets", session.data.baskets),
            Fact("total", "items", session.data.catalogue.rows),
            *_sizes(session),
            *_items(session, top),
            *(Fact("dropped", reason, count) for reason, count in lines.dropped.items()),
            *_itemsets(session, thresholds),
        ]
        facts.sort(key=lambda fact: list(_HEADINGS).index(fact.topic))
        rows = pa.table(list(map(list, zip(*facts, strict=True))), schema=SCHEMA)
        return session.result(Profile, rows)


def _sizes(session: BasketSession) -> Iterator[Fact]:
    work, lines, total = session.work, session.data.lines, session.data.baskets
    sized = work.table("features/profile/facts:sized", lines=lines)
    tally = work.fetch("features/profile/facts:sizes", sized=sized)
    sizes, baskets = tally["size"].to_numpy(), tally["baskets"].to_numpy()
    yield Fact("total", "occurrences", int(sizes @ baskets))
    shares = {"smallest": 0, "median": 0.5, "90% up to": 0.9, "99% up to": 0.99, "largest": 1}
    at = sizes[baskets.cumsum().searchsorted([share * total for share in shares.values()])]
    yield from (Fact("size", name, int(size)) for name, size in zip(shares, at, strict=True))

    # 0, 1, 2, 3-4, 5-8 and so on.
    ends = [0, *(2**power for power in range(int(sizes[-1]).bit_length() + 1))]
    counts = np.bincount(np.searchsorted(ends, sizes), weights=baskets)
    for band in counts.nonzero()[0]:
        low, high = ends[band - 1] + 1 if band else 0, ends[band]
        name = str(high) if low == high else f"{low}-{high}"
        yield Fact("sizes", name, int(counts[band]), counts[band] / total)

    limit = max(3 * int(at[2]), 20)
    if outsized := int(baskets[sizes > limit].sum()):
        yield Fact("outsized", f"of over {limit:,} items", outsized, outsized / total)
        largest = work.fetch("features/profile/facts:largest", sized=sized, limit=limit)
        for row in largest.to_pylist() if session.source.keys and not lines.keys else ():
            yield Fact("outsized", f"items in basket {row['basket']}", row["size"])


def _items(session: BasketSession, top: int) -> Iterator[Fact]:
    local, total = session.work.local, session.data.baskets
    counts = session.work.local_table("features/profile/facts:counts", lines=session.data.lines)
    common = Support(NEARLY_EVERY).count(total)
    rows = local.fetch("features/profile/facts:top_items", counts=counts, top=top, common=common)
    for rank, row in enumerate(rows.to_pylist()):
        if rank < top:
            yield Fact("top item", row["name"], row["count"], row["count"] / total)
        if row["count"] >= common:
            yield Fact("nearly everywhere", row["name"], row["count"], row["count"] / total)
    for row in local.fetch("features/profile/facts:alike", counts=counts, top=top).to_pylist():
        yield Fact("look alike", " / ".join(map(ascii, row["names"][:4])), row["count"])


def _itemsets(session: BasketSession, thresholds: Sequence[Support]) -> Iterator[Fact]:
    """From the highest support down. Once there are too many, a lower one can only give more."""
    found: dict[int, int | None] = {}
    for support in thresholds:
        count = support.count(session.data.baskets)
        if count not in found and None not in found.values():
            search = Search("frequent", count, max_results=MOST_ITEMSETS)
            found[count] = count_itemsets(session.work, session.data, search)
        name = f"at support {support.min_support:g} (count {count:,})"
        yield Fact("itemsets", name, found.get(count))
