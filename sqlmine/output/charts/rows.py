"""`ChartRows`: the rows of any result as four kinds of column, which is all that a view needs."""

from dataclasses import dataclass
from typing import Literal, Self

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.model import ID_COLUMNS, Table

Kind = Literal["items", "whole", "number", "text"]

TYPES = {"items": "VARCHAR[]", "whole": "BIGINT", "number": "DOUBLE", "text": "VARCHAR"}


def workspace() -> Workspace:
    """A private DuckDB: a result outlives the database that it was mined in."""
    return Workspace.private()


@dataclass(frozen=True)
class ChartRows:
    """`groups` names the columns that come before the items. A view shows names, and no ids."""

    rows: pa.Table
    kinds: dict[str, Kind]
    groups: list[str]

    @classmethod
    def of(cls, work: Workspace, rows: pa.Table) -> Self:
        rows = rows.drop_columns([n for n in rows.column_names if n in ID_COLUMNS.values()])
        names = rows.column_names
        kinds = [_kind(field.type) for field in rows.schema]
        groups = names[: kinds.index("items")] if "items" in kinds else []
        kinds[: len(groups)] = ["text"] * len(groups)
        types = [TYPES[kind] for kind in kinds]
        # By position, so that a user's column name is never SQL.
        table = work.upload(rows.rename_columns([f"c{i}" for i in range(len(names))]))
        spelled = work.fetch("output/charts/spelled", rows=table, types=types).rename_columns(names)
        work.drop(table)
        return cls(spelled, dict(zip(names, kinds, strict=True)), groups)

    def upload(self, work: Workspace, *columns: str, **more: pa.ChunkedArray) -> Table:
        """Some columns, with each row's `position`."""
        chosen = {name: self.rows[name] for name in columns}
        return work.upload(pa.table({"position": pa.arange(0, len(self.rows)), **chosen, **more}))


def _kind(arrow: pa.DataType) -> Kind:
    if pa.types.is_list(arrow) or pa.types.is_large_list(arrow):
        return "items"
    if pa.types.is_integer(arrow):
        return "whole"
    return "number" if pa.types.is_floating(arrow) or pa.types.is_decimal(arrow) else "text"
