"""`ChartRows`: the rows of any result as four kinds of column, which is all that a page needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.engines.workspace import Workspace
from sqlmine.model import ID_COLUMNS, Run, Table
from sqlmine.output import text
from sqlmine.output.columns import group_of, style_of

TYPES = {"items": "VARCHAR[]", "whole": "BIGINT", "number": "DOUBLE", "text": "VARCHAR"}


@dataclass(frozen=True)
class ChartRows:
    work: Workspace  # a private one: a result outlives the database that it was mined in
    rows: pa.Table
    run: Run
    kinds: dict[str, str]  # of the columns, but for those of ids
    group: str | None  # the column that says in which group a row was mined
    ids: Mapping[str, str]  # by the item's name

    @classmethod
    def of(cls, work: Workspace, rows: pa.Table, run: Run) -> Self:
        names, styles = rows.column_names, [style_of(rows.schema, n) for n in rows.column_names]
        kinds: list[str] = [style if style in TYPES else "number" for style in styles]
        cast = text.query(work, "output/charts/rows:cast", rows, types=[TYPES[k] for k in kinds])
        cast, ids = cast.rename_columns(names), dict[str, str]()
        of_ids = {side: name for side, name in ID_COLUMNS.items() if {side, name} <= set(names)}
        for side, name in of_ids.items():
            ids |= _ids(cast[side], cast[name])
        shown = {n: kind for n, kind in zip(names, kinds, strict=True) if n not in of_ids.values()}
        return cls(work, cast, run, shown, group_of(rows.schema), ids)

    def upload(self, *columns: str, **renamed: str) -> Table:
        """Some columns, with each row's `position`."""
        chosen = {
            name: self.rows[column] for name, column in self.fields(*columns, **renamed).items()
        }
        return self.work.upload(pa.table({"position": pa.arange(0, len(self.rows)), **chosen}))

    def in_order(self) -> Table:
        """`Marks.ranked` for a chart that takes the rows as they come."""
        return self.work.table("output/charts/marks:in_order", rows=self.upload())

    def fields(self, *columns: str, **renamed: str) -> dict[str, str]:
        """The column behind each of these names, and behind `group` if there is one."""
        group = {"group": self.group} if self.group else {}
        return dict(zip(columns, columns, strict=True)) | renamed | group


def _ids(names: pa.ChunkedArray, ids: pa.ChunkedArray) -> dict[str, str]:
    if pa.types.is_list(names.type):
        names, ids = pc.list_flatten(names), pc.list_flatten(ids)
    pairs = pa.table({"name": names, "id": ids}).drop_null().group_by(["name", "id"]).aggregate([])
    return {pair["name"]: pair["id"] for pair in pairs.to_pylist()}
