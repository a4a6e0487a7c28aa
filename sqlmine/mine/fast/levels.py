"""The baskets of a level of the search as lists, and the ways to project them on its problems."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Self

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.mine.bitmaps import Bitmaps
from sqlmine.mine.encoding import WORD_BITS
from sqlmine.mine.fast import costs, plans
from sqlmine.mine.packing import Lists
from sqlmine.model import Hints, Table

ROW_GROUP = 122_880  # the rows that one of DuckDB's threads scans
SPAN_CELLS = 2_000_000  # so many pairs make a span worth having, however few its lines
STRIPES = 2  # in a statement


@dataclass(frozen=True)
class ListLevel:
    """A row for each basket of each problem, with the nodes that it holds.

    A basket's pairs are the square of its length, so from `cut` items up it is in bitmaps too.
    """

    lists: Lists
    nodes: int  # a bound on their numbers
    width: int  # the most siblings
    head: int | None = None  # the first of the nodes that have a bit in the column `head`
    cut: int | None = None
    long: Bitmaps | None = None

    @classmethod
    def of(cls, work: Workspace, lists: Lists, nodes: int, head: int, *, pairing: bool) -> Self:
        """The first level, where all nodes are siblings."""
        cut = plans.cut(lists.shape, nodes, work.tuning) if pairing else None
        if cut is None:
            return cls(lists, nodes, nodes, head)
        short, long = lists.shape.split(cut)
        baskets = lists.table
        if short.rows:
            with work.phase("load"):
                baskets = work.basket_table(
                    "mine/fast/levels:long_baskets", baskets=baskets, cut=cut
                )
        made = Bitmaps.of(work, baskets, lists.weighted, None, long.weights)
        return cls(lists, nodes, nodes, head, cut, made)

    @property
    def table(self) -> Table:
        return self.lists.table

    def count_pairs(self, work: Workspace, min_count: int, singles_only: bool = False) -> Table:
        shares = 1 if singles_only else min(work.engine.shares, self.nodes)
        counting = plans.Counting([range(share, self.nodes, shares) for share in range(shares)])
        if work.is_local and not singles_only:  # the others have no arrays to count in
            counting = plans.counting(
                self.lists.shape, self.cut, self.nodes, self.width, min_count, work.tuning
            )
        parameters = {"level": self, "min_count": min_count, "singles_only": singles_only}
        parameters["buckets"], hints = counting.buckets, Hints(counting.group_slots, shares)
        first, *others = _some_at_a_time(counting.stripes, max(STRIPES, shares))
        pairs = work.local_table("mine/fast/count_pairs", hints, stripes=first, **parameters)
        for stripes in others:
            pairs = work.append(
                pairs, "mine/fast/count_pairs", hints, stripes=stripes, **parameters
            )
        return pairs

    def project(self, work: Workspace, slots: Table, form: str) -> Table:
        hints = Hints(shares=work.engine.shares)
        parameters = {"level": self, "slots": slots, "form": form, "shares": hints.shares}
        first, *others = self._spans(work)
        table = work.basket_table("mine/fast/project", hints, spans=first, **parameters)
        for spans in others:
            table = work.append(table, "mine/fast/project", spans=spans, **parameters)
        return table

    def project_heads(self, work: Workspace, slots: Table) -> Table:
        return work.basket_table("mine/fast/project_heads", level=self, slots=slots)

    def _spans(self, work: Workspace) -> Sequence[Sequence[range | None]]:
        """Ranges of row ids, some for each statement. None is the whole table.

        DuckDB leaves a short range to one thread, whose groups fit its cache and need no merging.
        """
        table, shape, tuning = self.lists.table, self.lists.shape, work.tuning
        count = max(
            shape.lines // tuning.span_lines, min(shape.cells // SPAN_CELLS, tuning.spans // 2)
        )
        if not work.is_local or count < 2:
            return [[None]]
        ids = work.row("mine/fast/levels:row_ids", table=table)
        size = ROW_GROUP // ceil(ROW_GROUP / ceil(table.rows / count))  # none across two groups
        spans = [range(start, start + size) for start in range(ids["first"], ids["stop"], size)]
        return _some_at_a_time(spans, tuning.spans)

    def project_bitmaps(self, work: Workspace, slots: Table, batch: plans.Batch) -> Bitmaps:
        long, weighted = self.long if batch.plan == "shared bitmaps" else None, self.lists.weighted
        needed = max(1, ceil(batch.rows / WORD_BITS))
        words = needed if batch.plan in costs.ONE_BLOCK else min(needed, work.tuning.block_words)
        words = long.words if long else words
        blocks, powers = ceil(needed / words), range(self.lists.shape.heaviest.bit_length())
        firsts = [{"weight": 1 << n, "first_word": n * blocks * words} for n in powers]
        table = work.basket_table(
            "mine/fast/project_bitmaps",
            Hints(shares=work.engine.shares),
            shares=work.engine.shares,
            slots=slots,
            powers=work.upload(pa.Table.from_pylist(firsts), "powers") if weighted else None,
            level=self,
            long=long,
            words=words,
            blocks=blocks,
        )
        return Bitmaps(table, words, blocks * len(powers) + (long.blocks if long else 0), weighted)


def _some_at_a_time(ranges: list[range], most: int) -> list[list[range]]:
    return [ranges[start : start + most] for start in range(0, len(ranges), most)]
