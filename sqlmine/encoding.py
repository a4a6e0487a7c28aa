"""From lines to small integers: the basket count and the item dictionary."""

from dataclasses import dataclass

from sqlmine.model import Lines, Table
from sqlmine.workspace import Workspace

WORD_BITS = 63  # the engines disagree about the sign bit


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
