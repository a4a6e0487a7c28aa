"""The one statement that copies a source: its keys, and the columns that hold items."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlmine.errors import DatabaseError, DataError
from sqlmine.model import Table
from sqlmine.sources.reading import FILTERED, Reading, Relation, is_expression, kind
from sqlmine.sources.typed import with_types


@dataclass(frozen=True)
class Staged:
    """Scratch with the column `basket`, those of `carried`, and those that were asked for."""

    table: Table
    carried: tuple[str, ...]  # of weight, segment and value
    types: Mapping[str, str]


def stage(reading: Reading, relation: Relation, cells: Mapping[str, str]) -> Staged:
    """`cells` maps a name in the copy to a column of the source or an expression."""
    options = reading.options
    for name in options.ignored:
        relation.column(name)
    if relation.text:
        relation = with_types(reading, relation, filter(None, map(relation.find, cells.values())))
    try:
        columns, types = {}, {}
        for name, text in cells.items():
            columns[name], types[name] = _term(reading, relation, text)
        carried = {}
        if options.group_by:
            carried["segment"] = _term(reading, relation, options.group_by)[0]
        for name, text in (("weight", options.weight), ("value", options.value)):
            if text:
                carried[name] = _measure(reading, relation, name, text)
        key = _key(reading, relation, carried.get("segment"))
        table = reading.work.basket_table(
            "sources/select",
            source=relation,
            columns={"basket": key, **columns, **carried},
            where=options.where,
        )
    except DatabaseError as error:
        if "Binder Error" not in str(error) and "Parser Error" not in str(error):
            raise
        cause = str(error).partition("\n")[0]
        raise DataError(f"{cause.rstrip('.!')}. The columns are {relation.listing()}.") from error
    if relation.rows is not None:
        reading.dropped[FILTERED] += relation.rows - table.rows
    return Staged(table, tuple(carried), types)


def _expression(reading: Reading, relation: Relation, text: str, *, typed: bool) -> tuple[str, str]:
    """A column or a user's expression as SQL, with its type."""
    if relation.find(text) is None and is_expression(text):
        sql = f"({text}\n)" if "--" in text else f"({text})"
        (sql_type,) = reading.work.backend.columns(
            f"SELECT {sql} AS term FROM {relation} AS source"
        ).values()
        return sql, sql_type
    name = relation.column(text)
    name = name if typed else relation.verbatim.get(name, name)
    return reading.quote(name), relation.columns[name]


def _term(reading: Reading, relation: Relation, text: str) -> tuple[str, str]:
    sql, sql_type = _expression(reading, relation, text, typed=False)
    if kind(sql_type) == "list":
        return sql, sql_type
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
