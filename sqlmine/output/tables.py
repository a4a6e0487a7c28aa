"""Writes a result into a database: items as arrays and, if asked, as a long table beside them."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.engines import connect, engine_of
from sqlmine.engines.base import Engine, ItemTypes
from sqlmine.engines.inputs import Inputs
from sqlmine.engines.names import Name
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import UsageError
from sqlmine.model import ID_COLUMNS, Resources, WriteMode
from sqlmine.output.text import columns_of


@dataclass(frozen=True)
class ResultOrigin:
    """The database where `to_table` writes by default, and the inputs that no writer may change."""

    con: object = field(default=None, repr=False)
    resources: Resources = field(default_factory=Resources)
    types: ItemTypes = field(default_factory=dict)
    inputs: Inputs = field(default_factory=Inputs, repr=False)

    def moved_to(self, con: object) -> "ResultOrigin":
        """Types and resources carry over only to a database of the same engine."""
        if engine_of(con) == engine_of(self.con):
            return replace(self, con=con)
        return ResultOrigin(con, inputs=self.inputs)


@dataclass(frozen=True)
class Target:
    """The table that `into=` or `to_table` names."""

    table: str
    mode: WriteMode
    long: str | None = None  # a second table, with a row for each item
    full_name: Name = ()  # known once it is `checked`, as is whether it exists
    exists: bool = False

    @classmethod
    def of(
        cls, into: str | None, replace: bool, append: bool, long: str | None = None
    ) -> Self | None:
        mode = write_mode(replace, append)
        if into is None and mode != "create":
            raise UsageError("replace= and append= need a table: give into=.")
        return None if into is None else cls(into, mode, long)

    @property
    def is_appended_to(self) -> bool:
        return self.exists and self.mode == "append"

    def checked(self, engine: Engine) -> Self:
        """Raises now what writing the table would raise after the work."""
        name, exists = engine.check_output(self.table, self.mode)
        return replace(self, full_name=name, exists=exists)

    def refuse_overwrite(self, engine: Engine, inputs: Inputs) -> None:
        if self.exists:
            engine.refuse_overwrite(self.table, self.full_name, inputs)


def write_mode(replace: bool, append: bool) -> WriteMode:
    if replace and append:
        raise UsageError("Give replace=True or append=True, not both.")
    return "replace" if replace else "append" if append else "create"


def check_target(origin: ResultOrigin, target: Target) -> None:
    """Raise now what `write` would raise after the work."""
    with connect(origin.con, origin.resources) as engine:
        _checked(engine, target, origin.inputs)


def write(origin: ResultOrigin, target: Target, rows: pa.Table, key: str = "id") -> None:
    """Write rows on a connection of their own. `key` names the id that joins a long table."""
    with connect(origin.con, origin.resources) as engine:
        if target.long is not None:
            return _write_with_long(engine, origin, target, rows, key)
        if target.mode != "create":  # a new table can be no input
            (target,) = _checked(engine, target, origin.inputs)
        _publish(engine, target, rows, origin.types)


def write_query(
    work: Workspace, origin: ResultOrigin, target: Target, template: str, /, **parameters: object
) -> tuple[pa.Table | Callable[[], pa.Table], int]:
    """Write a local template's rows to a checked target in the workspace's own database.

    Returns the rows, or a function that reads them back, and their number.
    """
    engine = work.engine
    target.refuse_overwrite(engine, origin.inputs)  # the work may have read more, as a taxonomy
    if not engine.can.publish_queries:
        rows = work.local.fetch(template, **parameters)
        return rows, _publish(engine, target, rows, origin.types)
    sql, started = work.render(template, **parameters), time.perf_counter()
    written = _publish(engine, target, sql, origin.types)
    work.record(template, sql, written, started, parameters)
    return partial(_read_back, origin, target, written), written


def _read_back(origin: ResultOrigin, target: Target, rows: int) -> pa.Table:
    with Workspace.open(origin.con, origin.resources) as work:
        return work.fetch(
            "output/tables:written", table=work.engine.resolve(target.table), rows=rows
        )


def _checked(engine: Engine, target: Target, inputs: Inputs) -> list[Target]:
    """A target's one or two tables. Two spellings may mean one table."""
    names = [name for name in (target.table, target.long) if name is not None]
    tables = [Target(name, target.mode).checked(engine) for name in names]
    if len({tuple(map(str.casefold, table.full_name)) for table in tables}) < len(tables):
        raise UsageError(f"The long table needs a name other than {target.table!r}.")
    for table in tables:
        table.refuse_overwrite(engine, inputs)
    return tables


def _publish(engine: Engine, target: Target, rows: pa.Table | str, types: ItemTypes) -> int:
    return engine.publish(target.table, _without_new_ids(engine, target, rows), target.mode, types)


def _without_new_ids(engine: Engine, target: Target, rows: pa.Table | str) -> pa.Table | str:
    """An append leaves out the ids that have no column: a table of names alone stays one."""
    if not target.is_appended_to:
        return rows
    columns = engine.columns(rows) if isinstance(rows, str) else rows.column_names
    ids = set(columns) & set(ID_COLUMNS.values())
    stored = engine.render("tables:copy", table=engine.quote(*target.full_name))
    if not (new := ids and sorted(ids - set(map(str.lower, engine.columns(stored))))):
        return rows
    if isinstance(rows, str):
        return engine.render("output/tables:without", select=rows, columns=new)
    return rows.drop_columns(new)


def _write_with_long(
    engine: Engine, origin: ResultOrigin, target: Target, rows: pa.Table, key: str
) -> None:
    """Write the table with a first column `key`, and the long one with a row for each item."""
    lists = [column.name for column in columns_of(rows.schema) if column.kind == "list"]
    sides = [name for name in lists if name not in ID_COLUMNS.values()]
    if not sides:
        raise UsageError("This result has no lists of items, so it has no long form.")
    sources = {"item": sides[0], "item_id": ID_COLUMNS.get(sides[0], "")}
    item_type = {name: origin.types[of] for name, of in sources.items() if of in origin.types}
    wide, long = _checked(engine, target, origin.inputs)
    first = 1 + max(_last_id(engine, table, key) for table in (wide, long))
    keyed = rows.add_column(0, key, pa.arange(first, first + len(rows)))
    members = _without_new_ids(engine, long, _long_form(keyed, key, sides))
    if long.is_appended_to:  # before the first table is written
        engine.check_append(long.table, members, item_type)
    _publish(engine, wide, keyed, origin.types)
    engine.publish(long.table, members, long.mode, item_type)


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


def _last_id(engine: Engine, target: Target, key: str) -> int:
    """The highest key that a table keeps. One that is appended to must have keys."""
    if not target.is_appended_to:
        return 0
    engine.check_append(target.table, pa.table({key: [1]}), {})
    table, id = engine.quote(*target.full_name), engine.quote(key)
    return int(
        engine.fetch(engine.render("output/tables:last_id", table=table, id=id))[0][0].as_py()
    )
