"""`Sheet`: the rows of any result as three kinds of column, which is all that a view needs."""

from dataclasses import dataclass
from typing import Literal, Self

import pyarrow as pa

from sqlmine.backends import DuckDB
from sqlmine.model import Resources, Table
from sqlmine.workspace import Workspace

Kind = Literal["items", "number", "text"]


def workspace() -> Workspace:
    """A private DuckDB: a result outlives the database that it was mined in."""
    return Workspace(DuckDB(None, Resources()))


@dataclass(frozen=True)
class Sheet:
    """`groups` names the columns that come before the items."""

    rows: pa.Table
    kinds: dict[str, Kind]
    groups: list[str]

    @classmethod
    def of(cls, work: Workspace, rows: pa.Table) -> Self:
        names = rows.column_names
        kinds = [_kind(field.type) for field in rows.schema]
        groups = names[: kinds.index("items")] if "items" in kinds else []
        kinds[: len(groups)] = ["text"] * len(groups)
        # By position, so that a user's column name is never SQL.
        table = work.upload(rows.rename_columns([f"c{i}" for i in range(len(names))]))
        spelled = work.fetch("report/spelled", rows=table, kinds=kinds).rename_columns(names)
        work.drop(table)
        return cls(spelled, dict(zip(names, kinds, strict=True)), groups)

    def upload(self, work: Workspace, *columns: str, **more: pa.ChunkedArray) -> Table:
        """Some columns, with each row's `position`. Counts become whole numbers again."""
        chosen = {
            name: self.rows[name].cast(pa.int64()) if name.endswith("count") else self.rows[name]
            for name in columns
        }
        return work.upload(pa.table({"position": pa.arange(0, len(self.rows)), **chosen, **more}))


def _kind(arrow: pa.DataType) -> Kind:
    if pa.types.is_list(arrow) or pa.types.is_large_list(arrow):
        return "items"
    numeric = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)
    return "number" if any(test(arrow) for test in numeric) else "text"
