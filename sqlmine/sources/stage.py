"""The one statement that copies a source: its keys, and the columns that hold items."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from sqlmine.backends import DuckDB
from sqlmine.errors import DatabaseError, DataError
from sqlmine.model import Table
from sqlmine.sources.reading import FILTERED, Reading, Relation, is_expression, kind
from sqlmine.sources.typed import with_types


@dataclass(frozen=True)
class Staged:
    """Rows with the column `basket`, those of `carried`, and those that were asked for."""

    table: Table
    carried: tuple[str, ...]  # of weight, segment and value
    types: Mapping[str, str]


def stage(reading: Reading, relation: Relation, cells: Mapping[str, str]) -> Staged:
    """`cells` maps a name in the copy to a column of the source or an expression."""
    options = reading.options
    for name in options.ignored:
        relation.column(name)
    if relation.text:
        needed = {relation.find(text) for text in (*cells.values(), *options.roles)}
        relation = with_types(reading, relation, needed)
    columns, types, carried = {}, {}, {}
    with _explained(relation):
        for name, text in cells.items():
            columns[name], types[name] = _term(reading, relation, text)
        if options.group_by:
            carried["segment"] = _term(reading, relation, options.group_by)[0]
        for name, measure in (("weight", options.weight), ("value", options.value)):
            if measure:
                carried[name] = _measure(reading, relation, name, measure)
        columns = {"basket": _key(reading, relation, carried.get("segment")), **columns, **carried}
        if options.where:
            _selected(reading, relation, columns)
    table = _in_place(reading, relation, columns) or reading.work.basket_table(
        "sources/select", source=relation, columns=columns, where=options.where
    )
    if relation.rows is not None:
        reading.dropped[FILTERED] += relation.rows - table.rows
    return Staged(_keyed(reading, table) if options.keys else table, tuple(carried), types)


def filtered(reading: Reading, relation: Relation) -> Relation:
    """A relation with its own columns, less the rows and values that the options leave out."""
    options, names = reading.options, list(relation.columns)
    if not (options.where or options.markers):
        return relation
    typed = with_types(reading, relation, names) if relation.text else relation
    with _explained(relation):
        columns = {reading.quote(name): _term(reading, typed, name)[0] for name in names}
        view = _selected(reading, typed, columns)
    return replace(relation, sql=view.sql, columns=view.columns, rows=None)


def _in_place(reading: Reading, relation: Relation, columns: Mapping[str, str]) -> Table | None:
    """Plain columns of a table that cannot change need no copy."""
    backend = reading.work.backend
    plain = set(columns.values()) <= set(map(reading.quote, relation.columns))
    if not (reading.brief and plain and not reading.options.where and isinstance(backend, DuckDB)):
        return None
    if not backend.hold_still(relation.sql):
        return None
    view = reading.view("sources/select", source=relation, columns=columns, where=None)
    rows = reading.work.row("sources/count", source=view)["total"]
    return Table(view, rows, holds_baskets=True)


def _selected(reading: Reading, relation: Relation, columns: Mapping[str, str]) -> Relation:
    """Checks a user's SQL without running it, which could abort a transaction of theirs."""
    where = reading.options.where
    return reading.relation(
        reading.view("sources/select", source=relation, columns=columns, where=where)
    )


@contextmanager
def _explained(relation: Relation) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        cause = str(error).partition("Candidate ")[0].rstrip(".! ")
        raise DataError(f"{cause}. The columns are {relation.listing()}.") from error


def _keyed(reading: Reading, table: Table) -> Table:
    """Without the rows that have no basket key."""
    is_long = reading.options.stated_layout == "long"
    found = reading.work.row("sources/gaps", table=table, items=is_long)
    reading.dropped["rows with no basket key"] += found["no_basket"]
    reading.dropped["rows with no item"] += found["no_item"]
    return reading.work.basket_table("sources/keyed", table=table) if found["no_basket"] else table


def _expression(reading: Reading, relation: Relation, text: str, *, typed: bool) -> tuple[str, str]:
    """A column or a user's expression as SQL, with its type."""
    if relation.find(text) is None and is_expression(text):
        sql = f"({text}\n)" if "--" in text else f"({text})"
        view = reading.view("sources/select", source=relation, columns={"term": sql}, where=None)
        return sql, reading.relation(view).columns["term"]
    name = relation.column(text)
    name = name if typed else relation.verbatim.get(name, name)
    return reading.quote(name), relation.columns[name]


def _term(reading: Reading, relation: Relation, text: str) -> tuple[str, str]:
    sql, sql_type = _expression(reading, relation, text, typed=False)
    return reading.present(sql, sql_type), "VARCHAR" if kind(sql_type) == "enum" else sql_type


def _measure(reading: Reading, relation: Relation, role: str, text: str) -> str:
    sql, sql_type = _expression(reading, relation, text, typed=True)
    if kind(sql_type) not in ("number", "float"):
        raise DataError(f"The {role} {text!r} is of type {sql_type}. Give a number.")
    sql = reading.present(sql, sql_type)
    exact = role == "weight" or sql_type.upper().startswith(("DECIMAL", "NUMERIC"))
    return sql if exact else reading.spell("double", sql)


def _key(reading: Reading, relation: Relation, segment: str | None) -> str:
    parts = [_term(reading, relation, text)[0] for text in reading.options.keys]
    if not parts:
        return reading.spell("serial")
    if len(parts) == 1 and segment is None:
        return parts[0]
    # Each part is led by its length, so that ('1', '23') and ('12', '3') stay apart.
    texts = [reading.spell("text", part) for part in parts]
    if segment:
        texts.append(f"coalesce('=' || {reading.spell('text', segment)}, '')")
    sizes = [reading.spell("text", f"length({text})") for text in texts[:-1]]
    return " || ':' || ".join([*sizes, *texts])
