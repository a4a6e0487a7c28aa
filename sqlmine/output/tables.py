"""Writes a result into a database: items as arrays and, if asked, as a long table beside them."""

from collections.abc import Collection, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from typing import Self

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine import engines
from sqlmine.engines.inputs import Inputs
from sqlmine.engines.templates import render
from sqlmine.errors import UsageError
from sqlmine.model import ID_COLUMNS, Resources, WriteMode
from sqlmine.output.text import columns_of


@dataclass(frozen=True)
class ResultOrigin:
    """The database that a result came from, which is where `to_table` writes by default."""

    con: object = field(default=None, repr=False)
    resources: Resources = field(default_factory=Resources)
    types: Mapping[str, str] = field(default_factory=dict)  # item column -> SQL type of one item
    inputs: Inputs = field(default_factory=Inputs, repr=False)

    def moved_to(self, con: object) -> "ResultOrigin":
        """Types and resources carry over only to a database of the same engine."""
        if engines.engine_of(con) == engines.engine_of(self.con):
            return ResultOrigin(con, self.resources, self.types, self.inputs)
        return ResultOrigin(con, inputs=self.inputs)


@dataclass(frozen=True)
class Target:
    """The table that `into=` names."""

    table: str
    mode: WriteMode
    long: str | None = None
    exists: bool = False  # known once a session has checked it

    @classmethod
    def of(
        cls, into: str | None, replace: bool, append: bool, long: str | None = None
    ) -> Self | None:
        mode = write_mode(replace, append)
        if into is None and (replace or append):
            raise UsageError("replace= and append= need a table: give into=.")
        return None if into is None else cls(into, mode, long)


def write_mode(replace: bool, append: bool) -> WriteMode:
    if replace and append:
        raise UsageError("Give replace=True or append=True, not both.")
    return "replace" if replace else "append" if append else "create"


def check_table(engine: engines.Engine, name: str, mode: WriteMode, inputs: Inputs) -> bool:
    """Whether the table exists. Raises now what writing it would raise after the work."""
    if exists := engine.check_output(name, mode):
        inputs.spare(engine, name)
    return exists


def check_target(origin: ResultOrigin, target: Target) -> None:
    names, mode = [*filter(None, (target.table, target.long))], target.mode
    with closing(engines.connect(origin.con, origin.resources, writable=True)) as engine:
        _check_together(engine, names, mode, origin.inputs)


def _check_together(
    engine: engines.Engine, names: list[str], mode: WriteMode, inputs: Inputs
) -> list[str]:
    """Those that exist, of a table and its long form. Two spellings may mean one table."""
    places = {tuple(map(str.casefold, engine.output_name(name))) for name in names}
    if len(places) < len(names):
        raise UsageError(f"The long table needs a name other than {names[0]!r}.")
    return [name for name in names if check_table(engine, name, mode, inputs)]


def ids_without_place(
    engine: engines.Engine, name: str, mode: WriteMode, columns: Collection[str]
) -> list[str]:
    """The id columns that an append leaves out: a table that holds only names goes on doing so."""
    ids = [column for column in columns if column in ID_COLUMNS.values()]
    if not (ids and mode == "append" and engine.check_output(name, mode)):
        return []
    stored = engine.columns(render(engine.dialect, "tables:copy", table=engine.resolve(name)))
    return [column for column in ids if column not in map(str.lower, stored)]


def for_table(engine: engines.Engine, name: str, mode: WriteMode, rows: pa.Table) -> pa.Table:
    return rows.drop_columns(ids_without_place(engine, name, mode, rows.column_names))


def publish(origin: ResultOrigin, rows: pa.Table, name: str, mode: WriteMode) -> None:
    with closing(engines.connect(origin.con, origin.resources, writable=True)) as engine:
        if mode != "create":
            check_table(engine, name, mode, origin.inputs)
        engine.publish(name, for_table(engine, name, mode, rows), mode, dict(origin.types))


def publish_with_long(
    origin: ResultOrigin, rows: pa.Table, name: str, long: str, key: str, mode: WriteMode
) -> None:
    """Write `name` with a first column `key`, and `long` with a row per key, side and item."""
    lists = [column.name for column in columns_of(rows.schema) if column.type.kind == "list"]
    sides = [name for name in lists if name not in ID_COLUMNS.values()]
    if not sides:
        raise UsageError("This result has no lists of items, so it has no long form.")
    sources = {"item": sides[0], "item_id": ID_COLUMNS.get(sides[0], "")}
    item_type = {name: origin.types[of] for name, of in sources.items() if of in origin.types}
    with closing(engines.connect(origin.con, origin.resources, writable=True)) as engine:
        existing = _check_together(engine, [name, long], mode, origin.inputs)
        appended = existing if mode == "append" else []
        first = 1 + max((_last_id(engine, table, key) for table in appended), default=0)
        keyed = rows.add_column(0, key, pa.arange(first, first + len(rows)))
        members = for_table(engine, long, mode, _long_form(keyed, key, sides))
        if long in appended:  # before the first table is written
            engine.check_append(long, members, item_type)
        engine.publish(name, for_table(engine, name, mode, keyed), mode, dict(origin.types))
        engine.publish(long, members, mode, item_type)


def _long_form(rows: pa.Table, key: str, sides: list[str]) -> pa.Table:
    with_ids = all(ID_COLUMNS.get(side) in rows.column_names for side in sides)

    def members(side: str) -> pa.Table:
        keys = rows[key].take(pc.list_parent_indices(rows[side]))
        columns = {key: keys, "side": pa.repeat(side, len(keys))} if len(sides) > 1 else {key: keys}
        columns["item"] = pc.list_flatten(rows[side])
        if with_ids:
            columns["item_id"] = pc.list_flatten(rows[ID_COLUMNS[side]])
        return pa.table(columns)

    return pa.concat_tables(map(members, sides)).sort_by(key)


def _last_id(engine: engines.Engine, name: str, key: str) -> int:
    """The highest key in a table that is to be appended to, once it is known to have keys."""
    engine.check_append(name, pa.table({key: [1]}), {})
    table = engine.resolve(name)
    select = render(engine.dialect, "output/last_id", table=table, id=engine.quote(key))
    return int(engine.fetch(select)[0][0].as_py())
