"""Reads a source and hands back its baskets as plain values."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import duckdb

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Resources
from sqlmine.read import Source


class Read(NamedTuple):
    baskets: list  # in the form of `bag`; a weighted basket is repeated
    dropped: dict
    notes: str
    steps: list
    lines: list


def bag(baskets):
    """Baskets in a form that compares equal whatever the order of baskets and items."""
    return sorted((sorted(set(basket)) for basket in baskets), key=repr)


@cache
def shared_database():
    """Opening one takes longer than reading a small file."""
    return duckdb.connect(config={"threads": 1})


def read(source=None, con=None, **options):
    described = source if isinstance(source, Source) else Source(source, **options)
    with Workspace.open(con or shared_database().cursor(), Resources()) as work:
        lines = described.read(work)
        assert set(work.journal.scratch) == {table.name for table in lines.tables}
        rows = work.read(lines.table).to_pylist()
    items, weights = defaultdict(set), {}
    for row in rows:
        assert row["basket"] is not None
        items[row["basket"]] |= {row["item"]} - {None}
        weights[row["basket"]] = row.get("weight", 1)
    baskets = bag(items[key] for key in items for _ in range(weights[key]))
    steps = [step.sql for step in work.journal.steps]
    return Read(baskets, dict(lines.dropped), " ".join(lines.notes), steps, rows)


def written(folder, content, name="data.csv"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
