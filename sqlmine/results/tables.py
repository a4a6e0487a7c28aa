"""Writes a result into a database: items as arrays and, if asked, as a long table beside them."""

from collections.abc import Collection, Mapping
from contextlib import closing
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine import backends
from sqlmine.backends.inputs import Inputs
from sqlmine.errors import UsageError
from sqlmine.model import ID_COLUMNS, Resources, WriteMode
from sqlmine.results.text import columns_of
from sqlmine.templates import render


@dataclass(frozen=True)
class Origin:
    """The database that a result came from, which is where `to_table` writes by default."""

    con: object = field(default=None, repr=False)
    resources: Resources = field(default_factory=Resources)
    types: Mapping[str, str] = field(default_factory=dict)  # item column -> SQL type of one item
    inputs: Inputs = field(default_factory=Inputs, repr=False)

    def moved_to(self, con: object) -> "Origin":
        """Types and resources carry over only to a database of the same engine."""
        if backends.engine_of(con) == backends.engine_of(self.con):
            return Origin(con, self.resources, self.types, self.inputs)
        return Origin(con, inputs=self.inputs)


def write_mode(replace: bool, append: bool) -> WriteMode:
    if replace and append:
        raise UsageError("Give replace=True or append=True, not both.")
    return "replace" if replace else "append" if append else "create"


def check_table(backend: backends.Backend, name: str, mode: WriteMode, inputs: Inputs) -> bool:
    """Whether the table exists. Raises now what writing it would raise after the work."""
    if exists := backend.check_output(name, mode):
        inputs.spare(backend, name)
    return exists


def check_tables(origin: Origin, names: list[str], mode: WriteMode) -> None:
    with closing(backends.connect(origin.con, origin.resources, writable=True)) as backend:
        _check_together(backend, names, mode, origin.inputs)


def _check_together(
    backend: backends.Backend, names: list[str], mode: WriteMode, inputs: Inputs
) -> list[str]:
    """Those that exist, of a table and its long form. Two spellings may mean one table."""
    places = {tuple(map(str.casefold, backend.output_name(name))) for name in names}
    if len(places) < len(names):
        raise UsageError(f"The long table needs a name other than {names[0]!r}.")
    return [name for name in names if check_table(backend, name, mode, inputs)]


def ids_without_place(
    backend: backends.Backend, name: str, mode: WriteMode, columns: Collection[str]
) -> list[str]:
    """The id columns that an append leaves out: a table that holds only names goes on doing so."""
    ids = [column for column in columns if column in ID_COLUMNS.values()]
    if not (ids and mode == "append" and backend.check_output(name, mode)):
        return []
    stored = backend.columns(render(backend.dialect, "copy", table=backend.resolve(name)))
    return [column for column in ids if column not in map(str.lower, stored)]


def for_table(backend: backends.Backend, name: str, mode: WriteMode, rows: pa.Table) -> pa.Table:
    return rows.drop_columns(ids_without_place(backend, name, mode, rows.column_names))


def publish(origin: Origin, rows: pa.Table, name: str, mode: WriteMode) -> None:
    with closing(backends.connect(origin.con, origin.resources, writable=True)) as backend:
        if mode != "create":
            check_table(backend, name, mode, origin.inputs)
        backend.publish(name, for_table(backend, name, mode, rows), mode, dict(origin.types))


def publish_with_long(
    origin: Origin, rows: pa.Table, name: str, long: str, key: str, mode: WriteMode
) -> None:
    """Write `name` with a first column `key`, and `long` with a row per key, side and item."""
    lists = [column.name for column in columns_of(rows.schema) if column.type.kind == "list"]
    sides = [name for name in lists if name not in ID_COLUMNS.values()]
    if not sides:
        raise UsageError("This result has no lists of items, so it has no long form.")
    sources = {"item": sides[0], "item_id": ID_COLUMNS.get(sides[0], "")}
    item_type = {name: origin.types[of] for name, of in sources.items() if of in origin.types}
    with closing(backends.connect(origin.con, origin.resources, writable=True)) as backend:
        existing = _check_together(backend, [name, long], mode, origin.inputs)
        appended = existing if mode == "append" else []
        first = 1 + max((_last_id(backend, table, key) for table in appended), default=0)
        keyed = rows.add_column(0, key, pa.arange(first, first + len(rows)))
        members = for_table(backend, long, mode, _long_form(keyed, key, sides))
        if long in appended:  # before the first table is written
            backend.check_append(long, members, item_type)
        backend.publish(name, for_table(backend, name, mode, keyed), mode, dict(origin.types))
        backend.publish(long, members, mode, item_type)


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


def _last_id(backend: backends.Backend, name: str, key: str) -> int:
    """The highest key in a table that is to be appended to, once it is known to have keys."""
    backend.check_append(name, pa.table({key: [1]}), {})
    table = backend.resolve(name)
    select = render(backend.dialect, "output/last_id", table=table, id=backend.quote(key))
    return int(backend.fetch(select)[0][0].as_py())
