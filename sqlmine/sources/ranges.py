"""Cuts numeric attributes into ranges with readable names."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from sqlmine.errors import UsageError
from sqlmine.model import Table
from sqlmine.sources.options import Cut
from sqlmine.sources.reading import Reading, Relation

USUAL = 4  # ranges, by quantiles
FEW = 10  # so many whole numbers, or fewer, are codes or small counts, and stay as they are


class Label(NamedTuple):
    """The item for a column's cells, or for those from `low` up to but not including `high`."""

    position: int
    label: str
    low: float | None = None
    high: float | None = None
    with_value: bool = False  # whether the cell's text follows the label


class Request(NamedTuple):
    position: int
    name: str
    cut: Cut
    greatest: float


def asked(reading: Reading, relation: Relation, names: Sequence[str]) -> dict[str, Cut]:
    """The cuts that `bins` gives for single columns."""
    bins = reading.options.bins
    if not isinstance(bins, Mapping):
        return {}
    cuts = {relation.column(name): c if isinstance(c, int) else list(c) for name, c in bins.items()}
    for name in cuts.keys() - set(names):
        raise UsageError(f"bins= names {name!r}, which holds no items. Take it out of one option.")
    return dict(cuts)


def labels(reading: Reading, cells: Table, requests: Sequence[Request]) -> list[Label]:
    starts: dict[int, list[float]] = {}
    for count in {request.cut for request in requests if isinstance(request.cut, int)}:
        positions = [request.position for request in requests if request.cut == count]
        rows = reading.work.fetch(
            "sources/quantiles", cells=cells, positions=positions, ranges=count
        )
        for row in rows.to_pylist():
            starts.setdefault(row["position"], []).append(row["low"])
    found = []
    for position, name, cut, greatest in requests:
        if isinstance(cut, int):
            edges = sorted(starts[position])
            if len(edges) == 1 < cut and edges[0] < greatest:
                edges.append(greatest)  # Most rows have the greatest value.
            last = f"[{_shown(edges[-1])},{_shown(greatest)}]"
            last = last if edges[-1] < greatest else _shown(greatest)
        else:
            edges = [-math.inf, *map(float, cut)]
            last = f"[{_shown(edges[-1])},inf)"
        for low, high in pairwise(edges):
            opening = "[" if math.isfinite(low) else "("
            found.append(
                Label(position, f"{name}={opening}{_shown(low)},{_shown(high)})", low, high)
            )
        found.append(Label(position, f"{name}={last}", edges[-1]))
    return found


def _shown(number: float) -> str:
    return repr(number + 0.0).removesuffix(".0")
