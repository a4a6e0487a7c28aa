"""What `Lattice.explain` answers."""

import time
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from typing import Any

import pyarrow as pa

from sqlmine.bases import basis
from sqlmine.errors import UsageError
from sqlmine.features.lattice import MinedLattice
from sqlmine.features.lattice.chain import Link, approximate_links, exact_links
from sqlmine.features.lattice.closed_sets import ABSENT, ClosedSets
from sqlmine.model import ID_COLUMNS
from sqlmine.output import Result
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.thresholds import forgiving

IDS = pa.list_(pa.int32())
LINKS = pa.schema(
    zip(Link._fields, (pa.string(), pa.string(), IDS, IDS, pa.int64(), pa.int64()), strict=True)
)


class Explanation(Result):
    """The verdict on one rule. Its rows are the basis rules that yield it, if it holds.

    A count is None where the itemset is not frequent, so that the lattice does not know it.
    """

    noun = "basis rule"

    holds: bool
    count: int | None
    antecedent_count: int | None
    confidence: float | None
    verdict: str

    def __bool__(self) -> bool:
        return self.holds


def explain(
    lattice: MinedLattice,
    antecedent: Any,
    consequent: Any,
    min_confidence: float,
    empty_antecedent: bool,
) -> Explanation:
    started, closed = time.perf_counter(), lattice.closed
    left, right = closed.typed(antecedent), closed.typed(consequent)
    wanted = RuleFilter(min_confidence, empty_antecedent=empty_antecedent or not left)
    implications = partial(_implications, lattice, wanted)  # a rule that fails needs none
    if not right or set(left) & set(right):
        raise UsageError("A rule needs a consequent, with no item of the antecedent in it.")
    given, goal = closed.ids(left), closed.ids(right)
    low, high = closed.node(given), closed.node(given | goal)
    antecedent_count = None if low is None else closed.count(low)
    count = confidence = None
    links: list[Link] = []
    if low is None or high is None:
        together = "its antecedent" if low is None else "all its items"
        verdict = f"does not hold: fewer than {closed.min_count:,} baskets have {together}"
    else:
        count = closed.count(high)
        confidence = count / closed.count(low)
        figures = f"count {count:,} of {antecedent_count:,}, confidence {confidence:.4g}"
        if low == high:
            verdict, links = f"holds exactly: {figures}", exact_links(implications(), given, goal)
        elif confidence >= float(forgiving(wanted.min_confidence)):
            verdict = f"holds: {figures}"
            start, end = set(closed.items(low)), set(closed.items(high))
            links = [
                *exact_links(implications(), given, start, "close antecedent"),
                *approximate_links(closed, lattice.edges, low, high),
                *exact_links(implications(), start | goal, end, "close rule"),
            ]
        else:
            verdict = f"does not hold: {figures}, below {wanted.min_confidence}"

    verdict = f"{_braced(left)} -> {_braced(right)} {verdict}.{_absent(closed, left + right)}"
    settings = {"antecedent": left, "consequent": right, "min_confidence": wanted.min_confidence}
    run = replace(
        lattice.run,
        seconds=time.perf_counter() - started,
        steps=(),
        settings={**settings, **lattice.run.settings},
        notes=(*lattice.run.notes, verdict),
    )
    found = Explanation(_rows(closed, links), run, replace(lattice.origin, types={}))
    found.holds, found.verdict, found.confidence = bool(links), verdict, confidence
    found.count, found.antecedent_count = count, antecedent_count
    return found


def _implications(lattice: MinedLattice, wanted: RuleFilter) -> pa.Table:
    """The Duquenne-Guigues basis, made once."""
    if wanted.empty_antecedent not in lattice.implications:
        with lattice.session({}) as (session, sets):
            made = basis(session.work, sets, session.baskets, "duquenne-guigues", wanted)
            rules = session.work.fetch("features/lattice/implications", rules=made.rules)
        lattice.implications[wanted.empty_antecedent] = rules
    return lattice.implications[wanted.empty_antecedent]


def _absent(closed: ClosedSets, items: list[Any]) -> str:
    """A sentence on each item that the lattice lacks, with a near one in case it is mistyped."""
    absent = [item for item in items if closed.ids([item]) == {ABSENT}]
    known = closed.labels["item"].to_pylist() if absent else []
    said = ""
    for item in absent:
        said += f" The item {item!r} is unknown or infrequent."
        if isinstance(item, str) and (near := get_close_matches(item, known, 1)):
            said += f" Did you mean {near[0]!r}?"
    return said


def _rows(closed: ClosedSets, links: list[Link]) -> pa.Table:
    rows = pa.Table.from_pylist([link._asdict() for link in links], LINKS)
    sides = {side: closed.labelled(rows[side]) for side in ("antecedent", "consequent")}
    confidence = rows["count"].to_numpy() / rows["antecedent_count"].to_numpy()
    columns = {name: sides.get(name, rows[name]) for name in Link._fields}
    ids = {ID_COLUMNS[s]: closed.labelled(rows[s], "item_id") for s in sides if closed.has_ids}
    return pa.table({**columns, "confidence": confidence, **ids})


def _braced(items: Iterable[object]) -> str:
    texts = map(str, items)
    return f"{{{', '.join(text if text.isprintable() else repr(text) for text in texts)}}}"
