"""Writes a result into a database: items as arrays and, if asked, as a long table beside them."""

import time
from collections.abc import Callable, Sequence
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
from sqlmine.errors import OutputError, UsageError
from sqlmine.model import ID_COLUMNS, Resources, Run, Stamp, WriteMode
from sqlmine.output.keys import KEY_COLUMNS
from sqlmine.output.stamps import STAMP_COLUMNS, stamped
from sqlmine.output.text import columns_of
from sqlmine.rules.measures import MEASURES

MARKS = {*KEY_COLUMNS.values(), *STAMP_COLUMNS}  # the columns that a stamp adds


@dataclass(frozen=True)
class ResultOrigin:
    """The database where `to_table` writes by default, and the inputs that no writer may change."""

    con: object = field(default=None, repr=False)
    resources: Resources = field(default_factory=Resources)
    types: ItemTypes = field(default_factory=dict)
    inputs: Inputs = field(default_factory=Inputs, repr=False)

    def moved_to(self, con: object) -> "ResultOrigin":
        """Types and resources carry over only to a database of the same engine."""
        if con is None:
            return self
        if engine_of(con) == engine_of(self.con):
            return replace(self, con=con)
        return ResultOrigin(con, inputs=self.inputs)


@dataclass(frozen=True)
class Target:
    """The table that `into=` or `to_table` names."""

    table: str
    mode: WriteMode
    long: str | None = None  # a second table, with a row for each item
    stamp: bool | None = None  # whether the rows say which run wrote them; by default, if appended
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


@dataclass(frozen=True)
class Part:
    """The rows for one table."""

    target: Target
    rows: pa.Table
    types: ItemTypes
    adding: Sequence[str] = ()  # the columns that the table gains


@dataclass(frozen=True)
class Draft:
    """What is to be written to a target, with nothing written yet."""

    parts: Sequence[Part]
    stamps: tuple[Stamp, ...]  # the rows' own, if they get one
    notes: tuple[str, ...]

    def check(self, engine: Engine) -> None:
        """Raise unless every table that is appended to can take its rows."""
        for part in self.parts:
            if part.target.is_appended_to:
                engine.check_append(part.target.table, part.rows, part.types, part.adding)

    def publish(self, engine: Engine) -> None:
        for part in self.parts:
            engine.publish(part.target.table, part.rows, part.target.mode, part.types, part.adding)

    def recorded_in(self, run: Run) -> Run:
        return replace(run, stamps=run.stamps + self.stamps, notes=run.notes + self.notes)


def check_target(origin: ResultOrigin, target: Target) -> list[Target]:
    """Raise now what `write` would raise after the work. Returns its one or two tables."""
    with connect(origin.con, origin.resources) as engine:
        return _checked(engine, target, origin.inputs)


def write(engine: Engine, origin: ResultOrigin, target: Target, rows: pa.Table, noun: str) -> Draft:
    draft = prepare(engine, origin, target, rows, noun, Stamp.now())
    if target.long is not None:  # so that both tables are written, or neither
        draft.check(engine)
    draft.publish(engine)
    return draft


def write_query(
    work: Workspace, origin: ResultOrigin, target: Target, template: str, /, **parameters: object
) -> tuple[Callable[[], pa.Table], int]:
    """Create or replace a checked target with a template's rows, which stay in the database.

    Returns a function that reads them back, and their number.
    """
    engine = work.engine
    target.refuse_overwrite(engine, origin.inputs)  # the work may have read more, as a taxonomy
    sql, started = work.render(template, **parameters), time.perf_counter()
    columns = list(map(engine.quote, engine.columns(sql)))
    written = engine.publish(target.table, sql, target.mode, origin.types)
    work.record(template, sql, written, started, parameters)
    return partial(_read_back, origin, target, columns, written), written


def _read_back(origin: ResultOrigin, target: Target, columns: list[str], rows: int) -> pa.Table:
    with Workspace.open(origin.con, origin.resources) as work:
        table = work.engine.resolve(target.table)
        return work.fetch("output/tables:written", table=table, columns=columns, rows=rows)


def prepare(
    engine: Engine, origin: ResultOrigin, target: Target, rows: pa.Table, noun: str, stamp: Stamp
) -> Draft:
    """The rows as a target is to hold them. `noun` names the id that joins a long table."""
    tables, id = _checked(engine, target, origin.inputs), f"{noun}_id"
    has_stamp, notes = _is_stamped(engine, tables[0], rows, id)
    rows = stamped(rows, stamp) if has_stamp else rows
    parts = [Part(tables[0], rows, origin.types)]
    if target.long is not None:
        parts = _with_long(engine, origin, tables, rows, id)
    fitted = [_fitted(engine, part, id, has_stamp) for part in parts]
    return Draft(fitted, (stamp,) * has_stamp, notes)


def _checked(engine: Engine, target: Target, inputs: Inputs) -> list[Target]:
    """A target's one or two tables. Two spellings may mean one table."""
    names = [name for name in (target.table, target.long) if name is not None]
    tables = [replace(target, table=name, long=None).checked(engine) for name in names]
    if len({tuple(map(str.casefold, table.full_name)) for table in tables}) < len(tables):
        raise UsageError(f"The long table needs a name other than {target.table!r}.")
    for table in tables:
        table.refuse_overwrite(engine, inputs)
    return tables


def _is_stamped(
    engine: Engine, table: Target, rows: pa.Table, id: str
) -> tuple[bool, tuple[str, ...]]:
    """Whether the rows get a stamp, and a note if an append has to go without."""
    stored = _stored(engine, table)
    has_runs, clashes = stored >= set(STAMP_COLUMNS), _lower(rows) & set(STAMP_COLUMNS)
    if table.stamp and clashes:
        raise UsageError(f"The result has its own column {min(clashes)}. Leave out stamp=True.")
    if table.stamp is False and has_runs and not clashes:
        raise OutputError(
            f"The table {table.table!r} tells its runs apart, so new rows need a stamp. "
            "Leave out stamp=False, or name another table."
        )
    if table.stamp is not None or table.mode != "append":
        return bool(table.stamp), ()
    if clashes:
        return False, (f"The result has its own column {min(clashes)}, so it was not stamped.",)
    if not table.exists or has_runs or _may_grow(engine, table, stored, rows, id):
        return True, ()
    return False, (
        f"The table {table.table!r} has columns of its own or another owner, so it was not given "
        f"{', '.join(STAMP_COLUMNS)}. Its owner can add them by appending once with stamp=True.",
    )


def _fitted(engine: Engine, part: Part, id: str, has_stamp: bool) -> Part:
    """An append adds the stamp's columns or leaves them out. A table of names alone stays one."""
    table, rows = part.target, part.rows
    if not table.is_appended_to:
        return part
    stored = _stored(engine, table)
    absent = [name for name in rows.column_names if name not in stored]
    ids = [name for name in absent if name in ID_COLUMNS.values()]
    marks = [name for name in absent if has_stamp and name in MARKS]
    if marks and not (table.stamp or _may_grow(engine, table, stored, rows, id)):
        return replace(part, rows=rows.drop_columns(ids + marks))
    return replace(part, rows=rows.drop_columns(ids), adding=marks)


def _may_grow(engine: Engine, table: Target, stored: set[str], rows: pa.Table, id: str) -> bool:
    """Unasked, a table gains columns only if it has none of a user's own."""
    usual = {*_lower(rows), id, *ID_COLUMNS.values(), *MEASURES, *KEY_COLUMNS.values()}
    return stored <= usual and engine.may_alter(table.full_name)


def _stored(engine: Engine, table: Target) -> set[str]:
    """The columns of a table that is appended to, in lower case."""
    if not table.is_appended_to:
        return set()
    select = engine.render("tables:copy", table=engine.quote(*table.full_name))
    return set(map(str.lower, engine.columns(select)))


def _lower(rows: pa.Table) -> set[str]:
    return set(map(str.lower, rows.column_names))


def _with_long(
    engine: Engine, origin: ResultOrigin, tables: list[Target], rows: pa.Table, id: str
) -> list[Part]:
    """The table with a first column `id`, and the long one with a row for each item."""
    lists = [column.name for column in columns_of(rows.schema) if column.kind == "list"]
    sides = [name for name in lists if name not in ID_COLUMNS.values()]
    if not sides:
        raise UsageError("This result has no lists of items, so it has no long form.")
    if id in _lower(rows):
        raise UsageError(f"The result has its own column {id}. Rename that, or leave out long=.")
    sources = {"item": sides[0], "item_id": ID_COLUMNS.get(sides[0], "")}
    item_type = {name: origin.types[of] for name, of in sources.items() if of in origin.types}
    first = 1 + max(_last_id(engine, table, id) for table in tables)
    numbered = rows.add_column(0, id, pa.arange(first, first + len(rows)))
    return [
        Part(tables[0], numbered, origin.types),
        Part(tables[1], _long_form(numbered, id, sides), item_type),
    ]


def _long_form(rows: pa.Table, id: str, sides: list[str]) -> pa.Table:
    with_ids = all(ID_COLUMNS.get(side) in rows.column_names for side in sides)
    marks = [name for name in rows.column_names if name in MARKS]

    def members(side: str) -> pa.Table:
        owners = rows.select([id, *marks]).take(pc.list_parent_indices(rows[side]))
        columns = {id: owners[id]}
        if len(sides) > 1:
            columns["side"] = pa.repeat(side, len(owners))
        columns["item"] = pc.list_flatten(rows[side])
        if with_ids:
            columns["item_id"] = pc.list_flatten(rows[ID_COLUMNS[side]])
        return pa.table(columns | {name: owners[name] for name in marks})

    return pa.concat_tables(map(members, sides)).sort_by(id)


def _last_id(engine: Engine, target: Target, key: str) -> int:
    """The highest key that a table keeps. One that is appended to must have keys."""
    if not target.is_appended_to:
        return 0
    engine.check_append(target.table, pa.table({key: [1]}), {})
    table, id = engine.quote(*target.full_name), engine.quote(key)
    return int(
        engine.fetch(engine.render("output/tables:last_id", table=table, id=id))[0][0].as_py()
    )
