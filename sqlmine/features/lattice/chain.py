"""Derives one rule from the Duquenne-Guigues and the non-transitive basis."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.features.lattice.closed_sets import ClosedSets


class Link(NamedTuple):
    """A rule of a basis, and what it does in a chain."""

    purpose: str
    basis: str
    antecedent: list[int]
    consequent: list[int]
    count: int  # type: ignore[assignment]
    antecedent_count: int


def exact_links(
    implications: pa.Table, given: set[int], goal: set[int], purpose: str = "imply"
) -> list[Link]:
    """Rules of the Duquenne-Guigues basis that lead from some items to others, in order of use."""
    members = pc.list_flatten(implications["antecedent"]).to_numpy()
    owners = pc.list_parent_indices(implications["antecedent"]).to_numpy()
    unused = np.ones(implications.num_rows, bool)
    known, fired = set(given), []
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


def approximate_links(closed: ClosedSets, edges: pa.Table, low: int, high: int) -> Iterator[Link]:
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
