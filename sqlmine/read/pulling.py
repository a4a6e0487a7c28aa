"""`pull=True`: the database filters a source and computes its expressions, and sends the rows."""

import copy
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlmine.engines.widening import MixedTypesError
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DatabaseError, DataError
from sqlmine.read import collations
from sqlmine.read.options import Options
from sqlmine.read.reading import Reading, Relation, column_names, kind
from sqlmine.read.spooling import Batches


@dataclass(frozen=True)
class Column:
    """One that is pulled."""

    alias: str
    text: str  # the name of the source's column, or the user's expression
    sql: str
    sql_type: str = ""  # in the database


def open_pulled(reading: Reading) -> Relation:
    """The source's columns, NULL where not needed, and each expression under its own text."""
    work, home, options = reading.work, reading.work.home, reading.options
    source = _in_database(home, options)
    reading.cleanup.enter_context(home.engine.tracking_inputs(_users_sql(home, source, options)))
    is_spelt_right = all(source.find(text) or source.computes(text) for text in _named(options))
    where = options.where if is_spelt_right else "1 = 0"  # no row need travel for that error
    columns = _typed(home, source, _wanted(home, source, options), where)
    sold = _time_of(source, options, columns)
    if sold and sold.sql_type.startswith("TIMESTAMP"):  # as the database's clock shows it
        columns[columns.index(sold)] = replace(sold, sql=home.spell("timestamp", sold.sql))

    rows, cells = _pulled(reading, source, columns, where)
    if sold and (kind(rows.columns[sold.alias]) == "text" or not rows.rows):  # as in SQLite
        cells[sold.text] = work.spell("timestamp", sold.alias)
    reading.notes.append(
        f"Rows pulled from the database, and counted on the client: {rows.rows:,}."
    )
    work.engine.inputs += home.engine.inputs
    reading.options = copy.copy(options)
    object.__setattr__(reading.options, "where", None)  # it is not DuckDB's SQL, and it is done

    computed = tuple(text for text in cells if text not in source.columns)
    texts = [*source.columns, *computed]
    names = map(reading.quote, column_names(texts))
    view = {name: cells.get(text, "NULL") for name, text in zip(names, texts, strict=True)}
    item = None if options.separator else _column_of(source, options.item, columns)
    item_type = item.sql_type.removesuffix("[]") if item else None
    return replace(reading.selected(rows, view), computed=computed, item_type=item_type)


def _in_database(home: Workspace, options: Options) -> Relation:
    if options.query:
        sql = "(\n{}\n)".format(options.query.strip().rstrip("; \t\r\n"))
    else:
        sql = home.engine.resolve(options.source)
    return Relation(sql, home.engine.columns(home.render("tables:copy", table=f"{sql} source")))


def _users_sql(home: Workspace, source: Relation, options: Options) -> str:
    computed = _columns(home, source, ["(1)", *filter(source.computes, _named(options))])
    return _select(home, source, computed, options.where)


def _named(options: Options) -> list[str]:
    return list(filter(None, (*options.roles, options.item)))


def _wanted(home: Workspace, source: Relation, options: Options) -> list[Column]:
    """With no `item`, any column that is not ignored may hold items."""
    named = [source.find(t) or t for t in _named(options) if source.find(t) or source.computes(t)]
    ignored = set(map(source.column, options.ignored))
    others = [] if options.item else [name for name in source.columns if name not in ignored]
    return _columns(home, source, list(dict.fromkeys([*named, *others] or source.columns)))


def _columns(home: Workspace, source: Relation, texts: Sequence[str]) -> list[Column]:
    def sql(text: str) -> str:  # qualified, since a database might take a quoted name for a text
        return f"source.{home.engine.quote(text)}" if text in source.columns else f"({text}\n)"

    return [Column(f"c{n}", text, sql(text)) for n, text in enumerate(texts)]


def _typed(
    home: Workspace, source: Relation, columns: list[Column], where: str | None
) -> list[Column]:
    """This also shows a mistake in the user's SQL, before any row is read."""
    try:
        types = home.engine.columns(_select(home, source, columns, where)).values()
    except DatabaseError as error:
        raise DataError(f"{error} The columns are {source.listing()}.") from error
    return [replace(column, sql_type=t) for column, t in zip(columns, types, strict=True)]


def _column_of(source: Relation, text: str | None, columns: list[Column]) -> Column | None:
    return next((c for c in columns if text and c.text == (source.find(text) or text)), None)


def _time_of(source: Relation, options: Options, columns: list[Column]) -> Column | None:
    """The column of `time`, unless another option needs it as it is."""
    uses = [_column_of(source, text, columns) for text in _named(options)]
    sold = _column_of(source, options.time, columns)
    return sold if uses.count(sold) == 1 else None


def _select(home: Workspace, source: Relation, columns: list[Column], where: str | None) -> str:
    return home.render("read/pulling:rows", source=source, columns=columns, where=where)


def _pulled(
    reading: Reading, source: Relation, columns: list[Column], where: str | None
) -> tuple[Relation, dict[str, str]]:
    """The rows, and for each column's text the SQL that compares as the database does."""
    work, home = reading.work, reading.work.home
    select, texts = _select(home, source, columns, where), {c.alias: c.text for c in columns}
    rows = _received(reading, select, texts)
    loose = {
        c.alias: ways
        for c in columns
        if collations.may_apply(c.sql_type, rows.columns[c.alias])
        and (ways := collations.ignored(home, source, c.sql))
    }
    if merged := collations.merged(work, select, rows, list(loose)):
        asked = {"columns": texts, "merged": merged}
        ranks = {f"{alias}_rank": texts[alias] for alias in merged}
        select = home.render("read/pulling:ranked", select=select, **asked)
        ranked = _received(reading, select, texts | ranks)
        respelt = work.table("read/pulling:respelt", rows=ranked, **asked)
        rows = reading.relation(respelt, rows=respelt.rows)
    for key in reading.options.keys:  # no caller looks a key up, and a collation is slow
        if column := _column_of(source, key, columns):
            loose.pop(column.alias, None)
    cells = {
        text: collations.collated(work, rows, a, loose.get(a, [])) for a, text in texts.items()
    }
    return rows, cells


def _received(reading: Reading, select: str, texts: Mapping[str, str]) -> Relation:
    """No batch is read unless the stream has come to its end. `texts` are by alias."""
    home, batches, started = reading.work.home, Batches(reading), time.perf_counter()
    try:
        home.engine.stream(select, lambda batch: batches.add(batch.rename_columns(list(texts))))
        rows = batches.relation()
    except MixedTypesError as error:
        raise MixedTypesError(texts[error.column.lower()], error.cause) from None
    home.record("read/pulling:rows", select, batches.rows, started, {})
    return rows
