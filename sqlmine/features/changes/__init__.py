"""`sqlmine.changes`: the rules or itemsets that entered and left since an earlier run."""

import os
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError, UsageError
from sqlmine.model import ID_COLUMNS
from sqlmine.output import Result, ResultOrigin, load
from sqlmine.output.keys import Identity, with_keys
from sqlmine.output.record import counted
from sqlmine.output.saved import names_table, stored_result
from sqlmine.output.stored import StoredTable


class Changes(Result):
    """A row for each rule or itemset that entered or left, with its figures while it was there."""

    noun = "change"


def changes(result: object, since: object, con: object) -> Changes:
    later = result if isinstance(result, Result) else load(_name("result", result), con)
    origin = later.origin.moved_to(con)
    if since is None and not names_table(result, con):
        raise UsageError("Give since=: the table, the file or the result of the earlier run.")
    identity = Identity.of(later.to_arrow())
    earlier = _earlier(result if since is None else since, later, origin)
    rows = _differences(identity, later.to_arrow(), None if earlier is None else earlier.to_arrow())

    entered = pc.sum(pc.equal(rows["change"], "entered"), min_count=0).as_py()
    said = f"Entered: {counted(entered, later.noun)}. Left: {len(rows) - entered:,}."
    if earlier is None:
        said = f"There is no earlier run in {str(since or result)!r}, so everything has entered."
    else:
        origin = replace(origin, inputs=origin.inputs + earlier.origin.inputs)
    run = replace(later.run, steps=(), seconds=0, notes=(said,), stamps=())
    return Changes(rows, run, replace(origin, types={}))  # an item that left may not fit those


def _name(keyword: str, given: object) -> str | os.PathLike[str]:
    if not isinstance(given, str | os.PathLike):
        raise UsageError(f"{keyword}= must be a result, a path or a table's name.")
    return given


def _earlier(since: object, later: Result, origin: ResultOrigin) -> Result | None:
    """None on the first night. A table that holds the later run too gives the one before that."""
    if isinstance(since, Result):
        return since
    name = _name("since", since)
    if not names_table(name, origin.con):
        return load(name) if Path(name).expanduser().exists() or not Path(name).suffix else None
    with Workspace.open(origin.con, origin.resources) as work:
        try:
            work.engine.resolve(str(name))
        except DataError:
            return None
        table, own = StoredTable(work, str(name)), {stamp.id for stamp in later.run.stamps}
        places = (place for place, stamp in enumerate(table.runs) if stamp and stamp.id in own)
        before = next(places, len(table.runs))
        return stored_result(work, table.read(before - 1), origin) if before else None


def _differences(identity: Identity, later: pa.Table, earlier: pa.Table | None) -> pa.Table:
    """The rows that only the later run has, and then those that only the earlier one has."""
    if "change" in later.column_names:
        raise UsageError("This result is a comparison already. Give rules or itemsets.")
    if earlier is None or not len(earlier):
        earlier = later[:0]
    own = Identity.find(earlier)
    if own is None or own.sides != identity.sides or bool(own.group) != bool(identity.group):
        raise DataError(
            "The earlier run is of another kind. Compare rules with rules and itemsets with "
            "itemsets, both with group_by= or both without."
        )
    earlier = earlier.rename_columns({own.group: identity.group} if own.group else {})
    key, by_name = identity.key, None
    if identity.ids_in(later) and not identity.ids_in(earlier):  # it may hold only the names
        named = [name for name in later.column_names if name not in (key, *ID_COLUMNS.values())]
        by_name = with_keys(later.select(named))[key]
    later, earlier = with_keys(later), with_keys(earlier)
    keys = [later[key], *([] if by_name is None else [by_name])]
    matched = max(keys, key=lambda keys: pc.sum(pc.is_in(keys, earlier[key]), min_count=0).as_py())
    entered = later.filter(pc.invert(pc.is_in(matched, earlier[key])))
    left = earlier.filter(pc.invert(pc.is_in(earlier[key], matched)))

    first = [*([identity.group] if identity.group else []), *identity.sides]
    rest = [name for name in later.column_names if name not in first]
    with Workspace.private() as work:
        tables = {
            name: work.upload(rows.append_column("sqlmine_place", pa.arange(0, len(rows))))
            for name, rows in (("entered", entered), ("gone", left))
        }
        columns = list(map(work.engine.quote, [*first, "change", *rest]))
        return work.fetch("features/changes/listed", **tables, columns=columns)
