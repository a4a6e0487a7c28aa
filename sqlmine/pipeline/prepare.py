"""Step 1: rewrite the baskets as the question needs them, and label the items to be mined.

A taxonomy turns each item into its *nodes*: its categories, and perhaps itself. With groups, each
(group, node) becomes an item of its own, so that one search serves every group.
"""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from sqlmine.engines.workspace import Workspace
from sqlmine.mine import encoding
from sqlmine.mine.encoding import Dataset, Dictionary
from sqlmine.model import Table
from sqlmine.pipeline.labels import ItemLabels, source_ids
from sqlmine.pipeline.question import Question
from sqlmine.pipeline.selection import Selection
from sqlmine.pipeline.taxonomy import Categories, Nodes, Taxonomy
from sqlmine.read import lookup
from sqlmine.session import BasketSession
from sqlmine.thresholds import Support

Counts = NDArray[np.int64]  # a number for each group, or one number if there are no groups


@dataclass(frozen=True)
class Prepared:
    """What the later steps need to know, whether they work on baskets or on a lattice."""

    work: Workspace
    labels: ItemLabels
    sizes: Counts  # the baskets in each group
    floor: Counts  # the lowest threshold that the question allows


@dataclass(frozen=True)
class PreparedLattice(Prepared):
    closed: Table  # (items, count): the closed sets, down to the floor


@dataclass(frozen=True)
class Rewritten:
    """Baskets with other items in place of their own, and the way back."""

    data: Dataset
    items: Dictionary  # of `data`; its labels have `node`
    source: Dataset
    source_codes: Table  # (code, item) of `source`, beside the baskets
    paths: Table  # local (code, node): what each of the source's items counts for


class KeptSets(Protocol):
    """Counts from earlier runs, which spare a search of the baskets."""

    @property
    def floor(self) -> Counts | None:
        """The threshold below which they would have to be mined again."""

    def frequent(self, min_counts: Counts, longest: int | None) -> Table:
        """Local `(items, count)`: each set up to this length that reaches its group's count."""


@dataclass(frozen=True)
class PreparedBaskets(Prepared):
    baskets: Rewritten
    has_values: bool
    kept: KeptSets | None = None


def prepare_baskets(
    session: BasketSession, question: Question, *, every_item: bool = False
) -> PreparedBaskets:
    """With `every_item`, the rare items get labels too, and every line stays, with its time."""
    work, source, taxonomy = session.work, session.data, question.taxonomy
    local, lines = work.local, source.lines
    groups, local_groups, sizes = None, None, np.array([source.baskets])
    if session.source.group_by:
        with work.phase("load"):
            groups = work.table("pipeline/prepare:groups", lines=lines)
            local_groups = work.to_local(groups)
            session.groups = local.read(local_groups).sort_by("group_id").drop_columns("group_id")
            sizes = session.groups["baskets"].to_numpy()
    floor = _least_counts(sizes, question.support)

    # A rare item may still be named by the selection, or count towards a frequent category.
    least = 1 if every_item else int(floor.min())
    known = encoding.searchable(work, source, 1 if taxonomy or question.selection else least)
    nodes = marked_nodes(session, known, taxonomy or question.across, question.selection)
    data, items, stride = source, Dictionary(known.codes, known.labels), None
    if taxonomy or groups:
        stride = nodes.labels.rows + 1
        with work.phase("load"):
            rewritten = work.basket_table(
                "pipeline/prepare:rewrite",
                lines=lines,
                codes=known.codes,
                paths=work.to_engine(nodes.paths),
                groups=groups,
                stride=stride,
                dated=every_item,
            )
            data = encoding.with_lines(work, source, rewritten)
        items = encoding.encode(work, data, least)

    table = local.table(
        "pipeline/prepare:labels",
        mined=items.labels,
        nodes=nodes,
        groups=local_groups,
        stride=stride,
    )
    labels = ItemLabels(
        table,
        source.baskets,
        (nodes.labels if taxonomy else source.catalogue).rows,
        source_ids(local, table, lines.names, nodes.items),
        session.source.group_by,
        local_groups,
        has_ancestors=nodes.above is not None,
        has_categories=bool(question.across),
    )
    baskets = Rewritten(data, replace(items, labels=table), source, known.codes, nodes.paths)
    return PreparedBaskets(work, labels, sizes, floor, baskets, bool(session.source.value))


def marked_nodes(
    session: BasketSession,
    known: lookup.Items,
    taxonomy: Taxonomy | Categories | None,
    selection: Selection,
) -> Nodes:
    """What the items are mined as, with the selection's `mask` on their labels."""
    local, labels = session.work.local, known.labels
    if taxonomy:
        nodes = taxonomy.nodes(session, known, must_match=True)
    else:
        nodes = Nodes(labels, local.subquery("pipeline/prepare:own_paths", labels, labels=labels))
    if not selection:
        return nodes
    called = known.called(lookup.words_of(local, selection.words), "name")
    aliases = local.subquery("pipeline/prepare:aliases", called, nodes=nodes, called=called)
    return replace(nodes, labels=selection.mark(session, nodes.labels, aliases, nodes.names))


def _least_counts(sizes: Counts, support: Support | None) -> Counts:
    distinct, places = np.unique(sizes, return_inverse=True)
    return np.array([support.count(int(n)) if support else 1 for n in distinct], np.int64)[places]
