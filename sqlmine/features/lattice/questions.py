"""Puts a question for itemsets or rules to a lattice, through the pipeline."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np
import pyarrow as pa

from sqlmine import pipeline
from sqlmine.errors import UsageError
from sqlmine.features.lattice import MinedLattice
from sqlmine.model import Table
from sqlmine.output import Result, Target
from sqlmine.output.tables import check_target
from sqlmine.pipeline.labels import ItemLabels
from sqlmine.pipeline.prepare import PreparedLattice
from sqlmine.pipeline.question import BY_COUNT, Question
from sqlmine.session import Session
from sqlmine.thresholds import Support

CALLED = pa.schema({"word": pa.string(), "id": pa.int32()})


def ask(lattice: MinedLattice, kind: type[Question], keywords: Mapping[str, Any]) -> Result:
    """`keywords` are those of the public call. If a threshold is lacking, it is the lattice's."""
    threshold = keywords["min_support"], keywords["min_count"]
    if Support.is_given(*threshold):
        lattice = lattice.at(*threshold)
    has_none = threshold == (None, None)
    question = kind.of({**keywords, "min_count": lattice.run.min_count} if has_none else keywords)
    if question.top and question.by in (None, *BY_COUNT) and not question.depends_on_threshold:
        question = kind.of(keywords)  # as on baskets, `top` needs no threshold
    if values := question.scoring.named_values:
        raise UsageError(f"{values[0]} needs the baskets, which a lattice does not hold.")
    if target := Target.of(keywords["into"], keywords["replace"], keywords["append"]):
        check_target(lattice.origin, target)
    with lattice.session(question.settings, target) as (session, closed):
        for name in ("min_support", "min_count"):  # one that is searched for is no setting
            session.settings[name] = question.support and lattice.run.settings.get(name)
        return pipeline.answer(session, question, _prepare(session, lattice, closed, question))


def _prepare(
    session: Session, lattice: MinedLattice, closed: Table, question: Question
) -> PreparedLattice:
    local, sets, run = session.work, lattice.closed, lattice.run
    counts = {"lines": sets.item_counts, "group_id": np.zeros(len(sets.labels), np.int64)}
    table = local.upload(pa.table({name: sets.labels[name] for name in ("id", "item")} | counts))
    ids = None
    if sets.has_ids:
        ids = local.upload(pa.table({"id": sets.labels["id"], "item": sets.labels["item_id"]}))
    if selection := question.selection:
        words = selection.words.to_pylist()
        pairs = [{"word": word, "id": id} for word in words for id in sets.called(word)]
        table = selection.mark(session, table, local.upload(pa.Table.from_pylist(pairs, CALLED)))
    labels = ItemLabels(table, run.baskets, cast(int, run.settings["distinct_items"]), ids)
    return PreparedLattice(
        local, labels, np.array([run.baskets]), np.array([run.min_count]), closed
    )
