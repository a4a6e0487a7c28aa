"""Turns a table, query, frame or file into lines in scratch."""

from dataclasses import dataclass

import pyarrow as pa

from sqlmine.model import Lines
from sqlmine.workspace import Workspace


@dataclass(frozen=True)
class Source:
    """A description of the data. Making one checks the call and reads nothing."""

    source: object = None
    basket: str | None = None
    item: str | None = None

    def read(self, work: Workspace) -> Lines:
        if isinstance(self.source, list):
            rows = [(b, i) for b, items in enumerate(self.source) for i in items or [None]]
            table = work.upload(pa.table({"basket": [b for b, _ in rows], "item": [i for _, i in rows]}))
        else:
            table = f"(SELECT {self.basket} AS basket, {self.item} AS item FROM {self.source}) AS t"
        return Lines(work.basket_table("copy", table=table))
