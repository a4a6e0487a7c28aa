"""From lines to small integers: the basket count and the item dictionary."""

from dataclasses import dataclass

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Hints, Lines, Table
from sqlmine.read import lookup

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
        total = work.row("mine/encoding:count_baskets", dense_keys(lines), lines=lines)
        return Dataset(lines, total["baskets"], catalogue(work, lines))


def catalogue(work: Workspace, lines: Lines) -> Table:
    return work.table("mine/encoding:catalogue", dense_keys(lines), lines=lines)


def with_lines(work: Workspace, data: Dataset, table: Table) -> Dataset:
    """Other lines for the same baskets: those that have none are now empty."""
    lines = Lines(table, data.lines.weighted)
    return Dataset(lines, data.baskets, catalogue(work, lines))


def dense_keys(lines: Lines) -> Hints:
    """Integer ids of baskets or items are mostly close together, and far fewer than the lines."""
    return Hints(group_slots=lines.table.rows // 2)


def encode(work: Workspace, data: Dataset, min_count: int) -> Dictionary:
    with work.phase("load"):
        codes = work.table(
            "mine/encoding:codes", catalogue=data.catalogue, min_count=min_count, chosen=None
        )
        labels = work.local.table("mine/encoding:labels", codes=work.to_local(codes))
    return Dictionary(codes, labels)


def encode_chosen(work: Workspace, data: Dataset, chosen: Table) -> Dictionary:
    """Only the `chosen (item, id, min_count)` items, which keep their ids and own thresholds."""
    with work.phase("load"):
        codes = work.table(
            "mine/encoding:codes", catalogue=data.catalogue, min_count=None, chosen=chosen
        )
        return Dictionary(codes, work.to_local(codes))


def searchable(work: Workspace, data: Dataset, min_count: int = 1) -> lookup.Items:
    """The items of some baskets, encoded, to look a user's words up in."""
    items = encode(work, data, min_count)
    return lookup.Items(work, items.codes, items.labels, data.lines.names, data.lines.cells)
