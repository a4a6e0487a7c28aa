"""`Baskets.estimate`: what a run would meet, from one reading of the source and a sample of it."""

import math
from dataclasses import dataclass, field, replace

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import TooManyResultsError, UsageError
from sqlmine.mine import encoding, fast, find_sets
from sqlmine.mine.encoding import Dataset
from sqlmine.mine.search import KINDS, Search
from sqlmine.session import Loader
from sqlmine.thresholds import Support, check_choice, check_whole

LEAST_SAMPLE_COUNT = 20  # below this, chance makes too many sets look frequent in a sample
MOST_ITEMSETS = 1_000_000  # where the trial search stops


@dataclass(frozen=True)
class Estimate:
    """What a run would meet. `str()` gives it as text."""

    baskets: int
    lines: int
    min_count: int
    items: int
    frequent_items: int  # an upper bound where baskets repeat items
    pairs: int  # of frequent items, summed over the baskets: what a wide search must count
    kind: str
    itemsets: int
    is_lower_bound: bool  # of `itemsets`: the trial was cut short, or ran at a higher support
    sampled: float  # the share of the baskets that `pairs` and `itemsets` come from
    plan: str
    counting: str  # where it is done
    sql: str = field(repr=False)  # the first statement, which reads the source

    def __str__(self) -> str:
        about = "about " if self.sampled < 1 else ""
        size = "at least " * self.is_lower_bound + about
        facts = {
            "Baskets": f"{self.baskets:,}, in {self.lines:,} lines",
            "Minimum count": f"{self.min_count:,}",
            "Frequent items": f"up to {self.frequent_items:,} of {self.items:,}",
            "Item pairs": f"{about}{self.pairs:,}",
            "Itemsets": f"{size}{self.itemsets:,} ({self.kind})",
            "Judged from": f"{self.sampled * 100:.3g}% of the baskets",
            "Counting": self.counting,
            "Plan": self.plan,
        }
        listing = "\n".join(f"{name:<16}{value}" for name, value in facts.items())
        return f"{listing}\n\nFirst statement:\n{self.sql}"


def estimate(
    loader: Loader,
    min_support: float | None,
    min_count: int | None,
    kind: str,
    max_length: int | None,
) -> Estimate:
    if min_support is None and min_count is None:
        raise UsageError("An estimate does not pick a threshold. Give min_support= or min_count=.")
    support = Support(min_support, min_count)
    check_choice("kind", kind, KINDS)
    check_whole("max_length", max_length)
    if loader.source.group_by:
        raise UsageError(
            "An estimate is for one group. Leave out group_by=, and pick one with where=."
        )
    with loader.session() as session:
        work, data = session.work, session.data
        count = support.count(data.baskets)
        codes = encoding.encode(work, data, count).codes

        sample = _sample(work, data)
        share = sample.baskets / data.baskets
        pairs = work.row("features/estimate/sample:pairs", lines=sample.lines, codes=codes)["pairs"]
        scaled = math.ceil(count * share)
        trial_count = max(scaled, min(count, LEAST_SAMPLE_COUNT))
        itemsets = count_itemsets(
            work, sample, Search(kind, trial_count, max_length, MOST_ITEMSETS)
        )
        return Estimate(
            baskets=data.baskets,
            lines=data.lines.table.rows,
            min_count=count,
            items=data.catalogue.rows,
            frequent_items=codes.rows,
            pairs=round(pairs / share),
            kind=kind,
            itemsets=MOST_ITEMSETS if itemsets is None else itemsets,
            is_lower_bound=itemsets is None or trial_count > scaled,
            sampled=share,
            plan=_plan(work, codes.rows),
            counting=_counting(work),
            sql=session.first_statement,
        )


def _sample(work: Workspace, data: Dataset) -> Dataset:
    one_in = data.lines.table.rows // work.tuning.estimate_lines
    if one_in < 2:
        return data
    lines = work.basket_table("features/estimate/sample:lines", lines=data.lines, one_in=one_in)
    return encoding.load(work, replace(data.lines, table=lines)) if lines.rows else data


def count_itemsets(work: Workspace, data: Dataset, search: Search) -> int | None:
    """How many itemsets a search finds, or None if they pass its limit."""
    with work.scope():
        try:
            sets = find_sets(work, data, search).sets
        except TooManyResultsError:
            return None
        if not search.max_length:
            return sets.rows
        short = work.local.row("features/estimate/sample:short", sets=sets, most=search.max_length)
        return int(short["total"])


def _counting(work: Workspace) -> str:
    if work.is_pulling:
        return "On the client, from rows that pull=True (--pull) has the database send."
    if work.is_local:
        return "In DuckDB."
    return "Inside the database. With pull=True (--pull), it sends its rows to be counted here."


def _plan(work: Workspace, frequent_items: int) -> str:
    if not frequent_items:
        return "Nothing to search: no item is frequent."
    plan = (
        "count all pairs, and give each item that can grow its own baskets: as bitmaps where they "
        "are dense, as lists where they are sparse, and as words to fold where they merge."
    )
    if not fast.may_fold(work, frequent_items):
        return plan.capitalize()
    return (
        "Pack each basket into one word and, if many are equal, merge them and decide an item at a "
        f"time. Otherwise {plan}"
    )
