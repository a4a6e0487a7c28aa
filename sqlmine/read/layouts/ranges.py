"""Cuts numeric attributes into ranges with readable names.

A name such as `age=[18,65)` has its edges to the last digit. So they travel with a rule in any
format, and `named_by` reads them back.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import UsageError
from sqlmine.model import Attribute, Lines, Table
from sqlmine.read.options import Cut, Edges
from sqlmine.read.reading import Reading, Relation

USUAL = 4  # ranges, by quantiles
FEW = 10  # so many whole numbers, or fewer, are codes or small counts, and stay as they are
NUMBER = r"-?(?:inf|\d+\.?\d*(?:e[-+]\d+)?)"
RANGE = re.compile(rf"[\[(](?P<low>{NUMBER}), ?(?P<high>{NUMBER})(?P<end>[\])])")


class Label(NamedTuple):
    """The item for a column's cells, or for those from `low` up to but not including `high`."""

    position: int
    label: str
    low: float | None = None
    high: float | None = None
    with_value: bool = False  # whether the cell's text follows the label


LABELS = pa.schema(
    {
        "position": pa.int32(),
        "label": pa.string(),
        "low": pa.float64(),
        "high": pa.float64(),
        "with_value": pa.bool_(),
    }
)


def uploaded(work: Workspace, labels: Iterable[Label]) -> Table:
    rows = pa.Table.from_pylist([label._asdict() for label in labels], LABELS)
    return work.upload(rows, "cell_labels")


def asked(reading: Reading, relation: Relation, names: Sequence[str]) -> dict[str, Cut]:
    """The cuts that `bins` gives for single columns."""
    bins = reading.options.bins
    if not isinstance(bins, Mapping):
        return {}
    cuts = {relation.column(name): c if isinstance(c, int) else list(c) for name, c in bins.items()}
    for name in cuts.keys() - set(names):
        raise UsageError(f"bins= names {name!r}, which holds no items. Take it out of one option.")
    return dict(cuts)


def edges(work: Workspace, cells: Table, columns: Sequence[Attribute]) -> dict[str, Edges]:
    """Where to cut these columns. `cells` is `(position, number, copies)`."""
    quantiles: dict[int, list[tuple[float, float]]] = {}
    for count in {column.cut for column in columns if isinstance(column.cut, int)}:
        positions = [column.position for column in columns if column.cut == count]
        rows = work.fetch(
            "read/layouts/ranges:quantiles", cells=cells, positions=positions, ranges=count
        )
        for row in rows.to_pylist():
            quantiles.setdefault(row["position"], []).append((row["low"], row["high"]))
    found = {}
    for column in columns:
        if isinstance(column.cut, int):
            starts, highs = zip(*sorted(quantiles[column.position]), strict=True)
            if len(starts) == 1 < column.cut and starts[0] < highs[-1]:
                starts += (highs[-1],)  # Most rows have the greatest value.
            found[column.name] = Edges(starts, highs[-1])
        else:
            found[column.name] = Edges((-math.inf, *map(float, column.cut)), math.inf)
    return found


def labels(column: Attribute, edges: Edges) -> list[Label]:
    found = []
    for low, high in pairwise(edges.starts):
        name = f"{'[' if math.isfinite(low) else '('}{_shown(low)},{_shown(high)})"
        found.append(Label(column.position, f"{column.name}={name}", low, high))
    low, high = edges.starts[-1], edges.greatest
    name = f"[{_shown(low)},{_shown(high)}{']' if math.isfinite(high) else ')'}"
    return [
        *found,
        Label(column.position, f"{column.name}={name if low < high else _shown(low)}", low),
    ]


def cut_differently(one: Lines, other: Lines) -> list[Attribute]:
    """The columns of both sources whose ranges differ, each as the first that cuts it has it."""
    theirs = {column.name: column for column in other.attributes}
    pairs = [(ours, theirs[ours.name]) for ours in one.attributes if ours.name in theirs]
    return [a if a.ranges else b for a, b in pairs if a.ranges != b.ranges]


def tally(work: Workspace, lines: Lines, columns: Sequence[Attribute]) -> pa.Table:
    """`(position, number, copies)` for some columns, where `position` is a place in `columns`."""
    own = {column.name: column.position for column in lines.attributes}
    positions = [own[column.name] for column in columns]
    return work.fetch("read/layouts/ranges:tally", cells=lines.table, positions=positions)


def named_by(words: Iterable[str], columns: Sequence[Attribute]) -> list[Label]:
    """The ranges that words name, other than the columns' own. If a column was cut, a single
    number is a range too."""
    found = []
    by_name = {column.name: column for column in columns}
    for word in words:
        name, _, value = word.rpartition("=")
        if (column := by_name.get(name)) is None or word in column.ranges:
            continue
        if span := RANGE.fullmatch(value):
            low, high = float(span["low"]), float(span["high"])
            low = math.nextafter(low, math.inf) if value[0] == "(" and math.isfinite(low) else low
            high = math.nextafter(high, math.inf) if span["end"] == "]" else high
        elif column.ranges and re.fullmatch(NUMBER, value):
            low, high = float(value), math.nextafter(float(value), math.inf)
        else:
            continue
        found.append(Label(column.position, word, low, high))
    return found


def _shown(number: float) -> str:
    return repr(number + 0.0).removesuffix(".0")
