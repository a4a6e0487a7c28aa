"""`Lattice.explain`: derives one rule from the Duquenne-Guigues and the non-transitive basis."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.bases import basis, graph_for
from sqlmine.errors import UsageError
from sqlmine.features.lattice import MinedLattice
from sqlmine.features.lattice.closed_sets import ABSENT, ClosedSets
from sqlmine.output import Result
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.thresholds import forgiving


class Link(NamedTuple):
    """A rule of a basis, and what it does in a chain."""

    purpose: str
    basis: str
    antecedent: list[int]
    consequent: list[int]
    count: int  # type: ignore[assignment]
    antecedent_count: int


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
    start, goal = closed.ids(left), closed.ids(right)
    low, high = closed.node(start), closed.node(start | goal)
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
            verdict, links = f"holds exactly: {figures}", _exact_links(implications(), start, goal)
        elif confidence >= float(forgiving(wanted.min_confidence)):
            verdict = f"holds: {figures}"
            bottom, top = set(closed.items(low)), set(closed.items(high))
            links = [
                *_exact_links(implications(), start, bottom, "close antecedent"),
                *_approximate_links(closed, lattice.edges, low, high),
                *_exact_links(implications(), bottom | goal, top, "close rule"),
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


def _exact_links(
    implications: pa.Table, start: set[int], goal: set[int], purpose: str = "imply"
) -> list[Link]:
    """Rules of the Duquenne-Guigues basis that lead from some items to others, in order of use."""
    members = pc.list_flatten(implications["antecedent"]).to_numpy()
    owners = pc.list_parent_indices(implications["antecedent"]).to_numpy()
    unused = np.ones(implications.num_rows, bool)
    known, fired = set(start), []
    while not goal <= known:
        ready = unused.copy()
        ready[owners[~np.isin(members, list(known))]] = False
        assert ready.any(), "the basis is complete"
        unused &= ~ready
        for rule in implications.filter(ready).to_pylist():
            fired.append((rule, set(rule["consequent"]) - known))
            known.update(rule["consequent"])

    needed, links = set(goal), []
    for rule, gained in reversed(fired):
        if gained & needed:
            needed.update(rule["antecedent"])
            sides = rule["antecedent"], rule["consequent"]
            links.append(Link(purpose, "duquenne-guigues", *sides, rule["count"], rule["count"]))
    return links[::-1]


def _approximate_links(closed: ClosedSets, edges: pa.Table, low: int, high: int) -> Iterator[Link]:
    """Cover edges from one closed set up to another. Their confidences multiply to the rule's."""
    subsets, supersets = edges["subset"].to_numpy(), edges["superset"].to_numpy()
    bound = set(closed.items(high))
    while low != high:
        above = supersets[subsets == low].tolist()
        step = next(node for node in above if bound.issuperset(closed.items(node)))
        held = closed.items(low)
        gained = sorted(set(closed.items(step)).difference(held))
        yield Link("extend", "non-transitive", held, gained, closed.count(step), closed.count(low))
        low = step


def _implications(lattice: MinedLattice, wanted: RuleFilter) -> pa.Table:
    """The Duquenne-Guigues basis, made once."""
    if wanted.empty_antecedent not in lattice.implications:
        with lattice.session({}) as (session, sets):
            graph = graph_for(wanted, session.work, sets, session.baskets)
            made = basis(graph, "duquenne-guigues", wanted)
            rules = session.work.fetch("features/lattice/sets:general_first", rules=made)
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
    confidence = rows["count"].to_numpy() / rows["antecedent_count"].to_numpy()
    return closed.labelled(rows.append_column("confidence", pa.array(confidence)))


def _braced(items: Iterable[object]) -> str:
    texts = map(str, items)
    return f"{{{', '.join(text if text.isprintable() else repr(text) for text in texts)}}}"
