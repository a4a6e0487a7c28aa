"""`ChartRows`: the rows of any result as four kinds of column, which is all that a page needs."""

from dataclasses import dataclass
from typing import Self

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.model import ID_COLUMNS, Table
from sqlmine.output import text

KINDS = {"list": "items", "integer": "whole", "float": "number", "decimal": "number"}
TYPES = {"items": "VARCHAR[]", "whole": "BIGINT", "number": "DOUBLE", "text": "VARCHAR"}


@dataclass(frozen=True)
class ChartRows:
    """`groups` names the columns that come before the items. A chart shows names, and no ids."""

    work: Workspace  # a private one: a result outlives the database that it was mined in
    rows: pa.Table
    kinds: dict[str, str]
    groups: list[str]

    @classmethod
    def of(cls, work: Workspace, rows: pa.Table) -> Self:
        rows = rows.drop_columns([n for n in rows.column_names if n in ID_COLUMNS.values()])
        names = rows.column_names
        kinds = [KINDS.get(column.kind, "text") for column in text.columns_of(rows.schema)]
        groups = names[: kinds.index("items")] if "items" in kinds else []
        kinds[: len(groups)] = ["text"] * len(groups)
        cast = text.query(work, "output/charts/rows:cast", rows, types=[TYPES[k] for k in kinds])
        return cls(work, cast.rename_columns(names), dict(zip(names, kinds, strict=True)), groups)

    def upload(self, *columns: str, **more: pa.ChunkedArray) -> Table:
        """Some columns, with each row's `position`."""
        chosen = {name: self.rows[name] for name in columns} | more
        return self.work.upload(pa.table({"position": pa.arange(0, len(self.rows)), **chosen}))
