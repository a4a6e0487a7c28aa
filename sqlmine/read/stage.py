"""The one statement that copies a source: its keys, and the columns that hold items."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from sqlmine.errors import DatabaseError, DataError
from sqlmine.model import Attribute, BasketKeys, Cells, Table
from sqlmine.read.reading import AS_IS, FILTERED, Reading, Relation, kind, question
from sqlmine.read.values.syntax import is_expression
from sqlmine.read.values.text_values import Sort
from sqlmine.read.values.typed import thinned, with_types

DATES = ("DATE", "TIMESTAMP")


@dataclass(frozen=True)
class Staged:
    """Rows with the column `basket`, those of `carried`, and those that were asked for."""

    table: Table
    carried: tuple[str, ...]  # of weight, group_value, value and time, and of position and number
    types: Mapping[str, str]
    keys: BasketKeys | None = None
    attributes: tuple[Attribute, ...] = ()
    cells: Cells | None = None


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
            carried["group_value"] = _term(reading, relation, options.group_by)[0]
        for name, measure in (("weight", options.weight), ("value", options.value)):
            if measure:
                carried[name] = _measure(reading, relation, name, measure)
        if options.time:
            carried["time"] = _time(reading, relation, options.time)
        key = _key(reading, relation)
        columns = {**key, **columns, **carried}
        if where := relation.condition(options.where):
            reading.selected(relation, columns, where)
    uncopied = _in_place(reading, relation, columns) or thinned(reading, relation, columns)
    table = uncopied or reading.work.basket_table(
        "read/select", source=relation, columns=columns, where=where
    )
    if relation.rows is not None:
        reading.dropped[FILTERED] += relation.rows - table.rows
    staged = Staged(table, tuple(carried), types)
    return _keyed(reading, relation, staged, tuple(key)) if options.keys else staged


def filtered(reading: Reading, relation: Relation) -> Relation:
    """A relation with its own columns, less the rows and values that the options leave out."""
    options, names = reading.options, list(relation.columns)
    if not (options.where or options.markers):
        return relation
    typed = with_types(reading, relation, names) if relation.text else relation
    with _explained(relation):
        columns = {reading.quote(name): _term(reading, typed, name)[0] for name in names}
        view = reading.selected(typed, columns, typed.condition(options.where))
    return replace(relation, sql=view.sql, columns=view.columns, rows=None)


def _in_place(reading: Reading, relation: Relation, columns: Mapping[str, str]) -> Table | None:
    """Plain columns of a table that cannot change need no copy."""
    engine = reading.work.engine
    names, where = list(map(reading.quote, relation.columns)), reading.options.where
    plain = set(columns.values()) <= {*names, *(reading.work.spell("timestamp", n) for n in names)}
    may_stay = reading.single_use and plain and not where
    is_fixed = may_stay and engine.can.read_in_place and engine.keep_unchanged(relation.sql)
    # A server shows what an expression reads only while it runs, which it would not do here.
    is_live = reading.live and relation.lasting and (plain or engine.can.read_in_place)
    if not (is_fixed or is_live):
        return None
    view = reading.view("read/select", source=relation, columns=columns, where=where)
    rows = reading.work.row("tables:count", table=view)["total"]
    return Table(view, rows, reading.work.is_local, False, True, may_change=not is_fixed)


@contextmanager
def _explained(relation: Relation) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        cause = str(error).partition("Candidate ")[0].rstrip(".! ")
        raise DataError(f"{cause}. The columns are {relation.listing()}.") from error


def _keyed(reading: Reading, relation: Relation, staged: Staged, key: tuple[str, ...]) -> Staged:
    """Without the rows that have no basket key, and with one column for the key."""
    options, is_long = reading.options, reading.options.stated_layout == "long"
    found = reading.work.row("read/stage:gaps", table=staged.table, key=key, items=is_long)
    in_order = relation.text or relation.rows is not None  # a file or a frame
    if in_order and found["no_basket"] > staged.table.rows / 2 and not options.as_is:
        unfilled = [name for name in map(relation.find, options.keys) if name]
        fill = {"if a key holds for the rows below": {"fill_down": [*options.filled, *unfilled]}}
        raise question(
            f"Of {staged.table.rows:,} rows, {found['no_basket']:,} have no basket key.",
            {**(fill if unfilled and not options.filled else {}), **AS_IS},
            map(", ".join, relation.first_rows),
        )
    reading.dropped["rows with no basket key"] += found["no_basket"]
    reading.dropped["rows with no item"] += found["no_item"]
    if key != ("basket",):
        return _numbered(reading, staged, key)
    if found["no_basket"]:
        return replace(
            staged, table=reading.work.basket_table("read/stage:keyed", table=staged.table)
        )
    return staged


def _numbered(reading: Reading, staged: Staged, key: tuple[str, ...]) -> Staged:
    """A number for each basket, so that each part of its key is compared in its own type."""
    work, grouped = reading.work, "group_value" in staged.carried
    shared = {"table": staged.table, "key": key, "grouped": grouped}
    keys = work.basket_table("read/stage:keys", **shared)
    rest = [*staged.types, *staged.carried]
    table = work.basket_table("read/stage:numbered", keys=keys, columns=rest, **shared)
    work.drop(staged.table)
    return replace(
        staged, table=table, keys=BasketKeys(keys, (*key, "group_value") if grouped else key)
    )


def _expression(
    reading: Reading, relation: Relation, text: str, sort: Sort | None = None
) -> tuple[str, str]:
    """A column or a user's expression as SQL, with its type. A file's text is read as `sort`."""
    sql = relation.rewritten.get((text, sort))
    if sql is None and not relation.computes(text):
        name = relation.column(text)
        name = relation.verbatim.get(name, name)
        return reading.quote(name), relation.columns[name]
    sql = f"({sql or text}\n)" if "--" in text else f"({sql or text})"
    try:
        return sql, reading.type_of(relation, sql)
    except DatabaseError as error:
        if is_expression(text):
            raise
        raise DatabaseError(f"There is no column {text!r}, and as SQL it fails: {error}") from error


def _term(reading: Reading, relation: Relation, text: str) -> tuple[str, str]:
    sql, sql_type = _expression(reading, relation, text)
    return reading.present(sql, sql_type), "VARCHAR" if kind(sql_type) == "enum" else sql_type


def _measure(reading: Reading, relation: Relation, role: str, text: str) -> str:
    sql, sql_type = _expression(reading, relation, text, "number")
    if kind(sql_type) not in ("number", "float"):
        raise DataError(f"The {role} {text!r} is of type {sql_type}. Give a number.")
    sql = reading.present(sql, sql_type)
    exact = role == "weight" or sql_type.upper().startswith(("DECIMAL", "NUMERIC"))
    return sql if exact else reading.work.spell("double", sql)


def _time(reading: Reading, relation: Relation, text: str) -> str:
    sql, sql_type = _expression(reading, relation, text, "date")
    if kind(sql_type) not in ("text", "enum") and not sql_type.upper().startswith(DATES):
        raise DataError(
            f"The time {text!r} is of type {sql_type}. Give a date or a timestamp, or an SQL"
            " expression that makes one."
        )
    if reading.live and sql_type.upper() == "DATE":  # only its day is needed, and many times
        return sql
    return reading.work.spell("timestamp", reading.present(sql, sql_type))


def _key(reading: Reading, relation: Relation) -> dict[str, str]:
    """The key's columns in the copy: just `basket`, unless it takes several to tell a basket."""
    parts = [_term(reading, relation, text)[0] for text in reading.options.keys]
    if not parts:
        return {"basket": reading.work.spell("serial")}
    if len(parts) == 1 and not reading.options.group_by:
        return {"basket": parts[0]}
    return {f"key_{n}": part for n, part in enumerate(parts)}
