"""Stable keys: what a rule or an itemset is called on every night and engine.

docs/guides/run-a-nightly-job.md gives the formula. Users keep these keys, so it must never change.
"""

from dataclasses import dataclass
from typing import Self

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import UsageError
from sqlmine.model import ID_COLUMNS, SIDES
from sqlmine.output import text

KEY_COLUMNS = {SIDES: "rule_key", ("items",): "itemset_key"}


@dataclass(frozen=True)
class Identity:
    """The columns that tell one row of a result from another."""

    group: str | None
    sides: tuple[str, ...]

    @classmethod
    def find(cls, rows: pa.Table) -> Self | None:
        """Rules and itemsets begin with any group, and then their sides."""
        columns = text.columns_of(rows.schema)
        lists = {column.name for column in columns if column.kind == "list"}
        names = tuple(rows.column_names)
        group, rest = (None, names) if names[0] in lists else (names[0], names[1:])
        for sides in KEY_COLUMNS:
            # A row that pairs its lists with a further `item` is more than those lists.
            if rest[: len(sides)] == sides and lists >= set(sides) and "item" not in rest:
                return cls(group, sides)
        return None

    @classmethod
    def of(cls, rows: pa.Table) -> Self:
        if found := cls.find(rows):
            return found
        raise UsageError("Only rules and itemsets have keys, and this result holds neither.")

    @property
    def key(self) -> str:
        return KEY_COLUMNS[self.sides]

    def ids_in(self, rows: pa.Table) -> list[str]:
        """The columns of the sides' ids, if names have replaced those."""
        ids = [ID_COLUMNS[side] for side in self.sides]
        return ids if set(ids) <= set(rows.column_names) else []


def with_keys(rows: pa.Table) -> pa.Table:
    key = Identity.of(rows).key
    return rows if key in rows.column_names else rows.append_column(key, keys_of(rows))


def keys_of(rows: pa.Table) -> pa.ChunkedArray:
    identity = Identity.of(rows)
    groups, ids = [identity.group] if identity.group else [], identity.ids_in(rows)
    parts = rows.select([*groups, *identity.sides, *ids])
    parts = parts.cast(pa.schema((field.name, _in_utc(field.type)) for field in parts.schema))
    shape = {"is_grouped": bool(groups), "sides": len(identity.sides)}
    with Workspace.private() as work:
        return text.query(work, "output/keys", parts, **shape)["key"]


def _in_utc(kind: pa.DataType) -> pa.DataType:
    """An instant without its zone, so that its text does not depend on a setting."""
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        return pa.list_(_in_utc(kind.value_type))
    return pa.timestamp(kind.unit) if pa.types.is_timestamp(kind) else kind
