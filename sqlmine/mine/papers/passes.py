"""Database passes. Each is one statement, and nothing else here reads baskets while mining.

A batch is a local table `(items, path)` of candidates. `path` is a subset of `items` that the
same baskets hold, and is what is counted: the closure of a set adds items but loses no basket.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlmine.engines.workspace import Workspace
from sqlmine.mine.bitmaps import Bitmaps, blocks, words_in_block
from sqlmine.mine.encoding import Dataset, Dictionary
from sqlmine.mine.packing import Lists, pack_lists
from sqlmine.model import Hints, Table

PACKING_COST = 4  # of turning a line into a bit; see `_blocks_pay`

Columns = Literal["all", "later"]


@dataclass(frozen=True)
class Tally:
    """What went into a pass, and what came out."""

    candidates: int
    survivors: int


class Matrix(NamedTuple):
    """The frequent part of a batch's count matrix."""

    survivors: Table  # (set_id, items, path, count): the frequent candidates
    entries: Table  # (set_id, item, count)


class Counter:
    """Counts batches against the packed baskets, by whichever of two plans is cheaper."""

    def __init__(
        self,
        work: Workspace,
        data: Dataset,
        items: Dictionary,
        min_count: int,
        tallies: list[Tally],
    ) -> None:
        self.local, self.labels, self.baskets = work.local, items.labels, data.baskets
        self._work, self._min_count, self._tallies = work, min_count, tallies
        self._lists = pack_lists(work, data, items)
        self._bitmaps: Bitmaps | None = None
        self._lowest = 0  # codes below this are known to be infrequent

    def singles(self) -> Table:
        """The first batch of every algorithm."""
        return self.local.table("mine/papers/families:singles", labels=self.labels)

    def count(self, batch: Table) -> Table:
        """The frequent candidates, as `(items, count)`."""
        survivors, cells = self._pass(batch, None)
        self.local.drop(cells)
        return survivors

    def matrix(self, batch: Table, columns: Columns) -> Matrix:
        """Count each candidate with every item, or with those that follow its own."""
        self._lists.check_longest()
        survivors, cells = self._pass(batch, columns)
        entries = self.local.table("mine/papers/passes:entries", cells=cells, labels=self.labels)
        self.local.drop(cells)
        return Matrix(survivors, entries)

    def _pass(self, batch: Table, columns: Columns | None) -> tuple[Table, Table]:
        work, local = self._work, self.local
        depth = local.row("mine/papers/passes:depth", batch=batch)["depth"]
        paths = local.table("mine/papers/passes:paths", batch=batch, depth=depth)
        trie = local.table("mine/counting/trie", sets=paths, labels=self.labels, depth=depth)
        width = self.labels.rows - self._lowest if columns else 1
        shipped, packed = work.to_engine(trie), self._packed(trie, columns)
        cells = work.local_table(
            "mine/papers/pass",
            Hints(group_slots=min(2 * (paths.rows + 1) * width, 2**22)),
            packed=packed,
            by_block=isinstance(packed, Bitmaps),
            trie=shipped,
            depth=depth,
            sets=paths.rows,
            columns=columns,
            lowest=self._lowest,
            min_count=self._min_count,
            codes=self.labels.rows,
        )
        survivors = local.table(
            "mine/papers/passes:survivors", batch=batch, paths=paths, cells=cells
        )
        if not self._tallies:
            rarest = local.row("mine/papers/passes:lowest", survivors=survivors, labels=self.labels)
            self._lowest = rarest["lowest"]
        self._tallies.append(Tally(batch.rows, survivors.rows))
        work.drop(batch, paths, trie, shipped)
        return survivors, cells

    def _packed(self, trie: Table, columns: Columns | None) -> Lists | Bitmaps:
        work, lists = self._work, self._lists
        by_block = work.tuning.pass_by_block
        if not (self._blocks_pay(trie, columns) if by_block is None else by_block):
            return lists
        if self._bitmaps is None:
            wanted = self.local.table(
                "mine/papers/passes:wanted", labels=self.labels, lowest=self._lowest
            )
            self._bitmaps = Bitmaps.of(work, lists.table, lists.weighted, work.to_engine(wanted))
        return self._bitmaps

    def _blocks_pay(self, trie: Table, columns: Columns | None) -> bool:
        """Estimate each plan's cost, in items of a basket tried against the trie."""
        levels = self.local.fetch("mine/papers/passes:trie_shape", trie=trie, labels=self.labels)
        nodes, shape = levels["nodes"].to_pylist(), self._lists.shape
        rows, lines, cells = shape.rows, shape.lines, shape.cells

        # A basket tries its items at each node that it reaches. Most sets are barely frequent.
        single = levels["lines"][0].as_py()
        counts = [single] + [min(single, 2 * self._min_count)] * (len(nodes) - 1)
        visits = [n * count * rows / self.baskets for n, count in zip(nodes, counts, strict=True)]
        by_basket = lines + sum(visits if columns else visits[:-1]) * cells / max(1, lines)

        # A block goes to every node and, for a matrix, on to every item.
        words = words_in_block(rows, self._work.tuning)
        rows_of_bits = blocks(rows, shape.weights, self._work.tuning)
        width = {None: 0, "later": 0.5, "all": 1}[columns] * (self.labels.rows - self._lowest)
        by_block = rows_of_bits * (sum(nodes) + nodes[-1] * width) * (2 + words / 2)
        if self._bitmaps is None:
            by_block += PACKING_COST * lines
        return bool(by_block < by_basket)
