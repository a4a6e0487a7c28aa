"""The baskets as a question needs them: rolled up to categories, and with groups kept apart.

Each (group, item) becomes an item of its own, so one search serves every group.
"""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sqlmine import encoding
from sqlmine.encoding import Dataset, Dictionary
from sqlmine.model import Lines, Table
from sqlmine.questions.listing import Legend, source_ids
from sqlmine.questions.selection import Selection
from sqlmine.questions.taxonomy import Nodes, Taxonomy
from sqlmine.sources import Source, lookup
from sqlmine.thresholds import Support
from sqlmine.workspace import Workspace

Counts = NDArray[np.int64]  # a number for each group, or one if there are no groups


@dataclass(frozen=True)
class Scene:
    work: Workspace
    source: Dataset  # as it was loaded
    source_codes: Table  # (code, item) of `source`, beside the baskets
    paths: Table  # local (code, node): what each of those counts for
    data: Dataset  # what is mined
    items: Dictionary  # of `data`; its labels are the legend's, and have `key`, `node` and `part`
    legend: Legend
    groups: Table | None  # local (part, segment, baskets), with parts from 0
    sizes: Counts  # the baskets in each
    floor: Counts  # the least count in each that the call allows

    def table(self, counts: Counts) -> Table:
        """Local `(part, min_count)`."""
        rows = pa.table({"part": np.arange(len(counts)), "min_count": counts})
        return self.work.local.upload(rows, "counts")


def stage(
    work: Workspace,
    loaded: Dataset,
    source: Source,
    taxonomy: Taxonomy | None,
    selection: Selection,
    support: Support | None,
    notes: list[str],
) -> Scene:
    local, items = work.local, encoding.encode(work, loaded, 1)
    known = lookup.Items(work, items.codes, items.labels, loaded.lines.names, loaded.lines.cells)
    nodes, marked = marked_nodes(known, source, taxonomy, selection, notes)

    data, mined, groups, sizes = loaded, items, None, np.array([loaded.baskets])
    with work.phase("load"):
        lines, segments = loaded.lines, None
        if source.group_by:
            segments = work.table("questions/groups", lines=lines.table, weighted=lines.weighted)
            groups = work.summarise("copy", table=segments)
            sizes = local.fetch("questions/sizes", groups=groups)["baskets"].to_numpy()
        floor = _least_counts(sizes, support)
        if taxonomy or segments:
            table = work.basket_table(
                "questions/rewrite",
                lines=lines.table,
                weighted=lines.weighted,
                codes=items.codes,
                paths=work.ship(nodes.paths),
                groups=segments,
                stride=marked.rows + 1,
            )
            data = with_lines(work, loaded, table)
            mined = encoding.encode(work, data, lowest(floor))

    labels = local.table(
        "questions/legend",
        mined=mined.labels,
        nodes=marked,
        groups=groups,
        above=nodes.above,
        stride=None if data is loaded else marked.rows + 1,
    )
    nested, ids = nodes.above is not None, source_ids(local, labels, known.names, nodes.items)
    legend = Legend(labels, loaded.baskets, marked.rows, source.group_by, len(sizes), nested, ids)
    mined = replace(mined, labels=labels)
    return Scene(work, loaded, items.codes, nodes.paths, data, mined, legend, groups, sizes, floor)


def marked_nodes(
    known: lookup.Items,
    source: Source,
    taxonomy: Taxonomy | None,
    selection: Selection,
    notes: list[str],
) -> tuple[Nodes, Table]:
    """What the items are mined as, and the labels of these nodes with the selection's `mask`."""
    local = known.work.local
    if taxonomy:
        nodes = taxonomy.nodes(known, source.item, notes, must_match=True)
    else:
        nodes = Nodes(
            local.table("questions/taxonomy/labels", nodes=known.labels),
            local.table("questions/own_paths", labels=known.labels),
        )
    names = _names(known, nodes, selection) if selection else None
    return nodes, selection.mark(local, nodes.labels, notes, names)


def with_lines(work: Workspace, data: Dataset, table: Table) -> Dataset:
    """Other lines for the same baskets: those that have none are now empty."""
    weighted = data.lines.weighted
    catalogue = work.table("prepare/catalogue", lines=table, weighted=weighted)
    return Dataset(Lines(table, weighted), data.baskets, catalogue)


def lowest(counts: Counts) -> int:
    return int(counts.min()) if len(counts) else 1


def _names(known: lookup.Items, nodes: Nodes, selection: Selection) -> Table:
    """What the selection may call each node."""
    local = known.work.local
    names = nodes.names or local.table("questions/names", labels=nodes.labels)
    called = known.called(lookup.words_of(local, selection.words), "name")
    return local.table("questions/aliases", names=names, items=nodes.items or names, called=called)


def _least_counts(sizes: Counts, support: Support | None) -> Counts:
    distinct, places = np.unique(sizes, return_inverse=True)
    return np.array([support.count(int(n)) if support else 1 for n in distinct], np.int64)[places]
