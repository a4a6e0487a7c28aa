"""From lines to small integers: the basket count, the item dictionary and packed baskets."""

from dataclasses import dataclass

from sqlmine.errors import LimitError
from sqlmine.model import Lines, Table
from sqlmine.workspace import Workspace

WORD_BITS = 63  # the engines disagree about the sign bit
LONGEST_BASKET = 10_000  # where its pairs are counted, which are the square of this


@dataclass(frozen=True)
class Dataset:
    """A loaded source, which serves any threshold."""

    lines: Lines
    baskets: int
    catalogue: Table  # (item, lines): repeats make `lines` an upper bound of the item's count


@dataclass(frozen=True)
class Dictionary:
    """The items that can be frequent, numbered in two ways.

    `code` runs from 0, rarest first: the order of search. `id` runs from 1 in the order of the
    items' own values: results are lists of ids until they are labelled.
    """

    codes: Table  # (code, item, lines, min_count), beside the baskets
    labels: Table  # the same with (id), in the local workspace


def load(work: Workspace, lines: Lines) -> Dataset:
    with work.phase("load"):
        total = work.row("prepare/count_baskets", lines=lines.table, weighted=lines.weighted)
        catalogue = work.table("prepare/catalogue", lines=lines.table, weighted=lines.weighted)
    return Dataset(lines, total["baskets"], catalogue)


def encode(
    work: Workspace, data: Dataset, min_count: int, thresholds: Table | None = None
) -> Dictionary:
    with work.phase("load"):
        codes = work.table(
            "prepare/codes", catalogue=data.catalogue, min_count=min_count, thresholds=thresholds
        )
        fetched = codes if work.local is work else work.summarise("copy", table=codes)
        return Dictionary(codes, work.local.table("prepare/labels", codes=fetched))


def pack_masks(work: Workspace, data: Dataset, items: Dictionary) -> Table:
    """Equal baskets merged into `(mask, weight)`, a bit per code. For up to `WORD_BITS` items."""
    with work.phase("load"):
        return work.basket_table(
            "prepare/masks", lines=data.lines.table, weighted=data.lines.weighted, codes=items.codes
        )


def pack_lists(work: Workspace, data: Dataset, items: Dictionary) -> Table:
    """A row `(members, weight if weighted)` per basket: its codes, once each, in any order."""
    with work.phase("load"):
        return work.basket_table(
            "prepare/lists",
            lines=data.lines.table,
            weighted=data.lines.weighted,
            codes=items.codes,
            scattered=_is_scattered(work, data),
        )


def check_longest(length: int) -> None:
    """Refuse to count the pairs in a basket of this many items."""
    if length > LONGEST_BASKET:
        raise LimitError(
            f"A basket has {length:,} items to pair up, over the limit of {LONGEST_BASKET:,}. "
            "Check the basket column, or leave such baskets out with max_basket_size=."
        )


def _is_scattered(work: Workspace, data: Dataset) -> bool:
    """Whether a basket's lines lie far apart, in which case sorting first is quicker."""
    if work.local is not work or data.lines.table.rows < 1_000_000:
        return False
    sample = work.row("prepare/first_lines", lines=data.lines.table)
    return bool(sample["baskets"] / sample["lines"] > 2 * data.baskets / data.lines.table.rows)
