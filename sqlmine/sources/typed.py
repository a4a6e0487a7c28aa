"""Gives types to those columns of a text file that a user's SQL mentions.

A type is taken only if every value of the column has it, and never against the way that the SQL
uses the column. The text stays beside it, so that keys and items are never retyped.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from sqlmine.errors import DataError
from sqlmine.model import Table
from sqlmine.sources.reading import Reading, Relation, shortened

_EQUALS = r"\s*(?:==?|<>|!=|(?:not\s+)?in\s*\()\s*"
_ORDERS = r"\s*(?:[<>]=?|(?:not\s+)?between)\s*"
_ISO_DATE = r"(?:(?:date|timestamp)\s*)?'\d{4}-\d\d-\d"
_TEXT_OPERATOR = r"\s*(?:not\s+)?(?:i?like|similar|glob|~|\|\|)"
_TEXT_FUNCTION = (
    r"\b(?:[lr]?trim|upper|lower|left|right|len|length|substr|substring|replace|split_part"
    r"|string_split|(?:try_)?strptime|starts_with|ends_with|contains|[lr]pad|regexp_\w+)\s*\(\s*"
)
_CASTS = {
    "integer": "BIGINT",
    "decimal": "DOUBLE",
    "any_number": "DOUBLE",
    "iso_timestamp": "TIMESTAMP",
}
_DAYS = ("%d-%m-%Y", "%m-%d-%Y", "%Y-%m-%d", "%d-%m-%y", "%m-%d-%y", "%d-%b-%Y", "%d-%b-%y")
_DAYS_IN_WORDS = ("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")
_HOURS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")


@dataclass(frozen=True)
class Use:
    """How the user's SQL treats a column."""

    number: bool
    date: bool
    text: bool
    names: bool  # it makes part of a key or an item, so 1.10 must not become 1.1


def with_types(reading: Reading, relation: Relation, needed: Collection[str | None]) -> Relation:
    """A scratch copy of the `needed` columns and of those that expressions mention."""
    uses = _uses(reading, relation)
    if not uses:
        return relation
    kept = [name for name in relation.columns if name in uses or name in needed]
    columns = {reading.quote(name): reading.quote(name) for name in kept}
    table = reading.work.table("sources/select", source=relation, columns=columns, where=None)
    verbatim = {}
    for number, (name, use) in enumerate(uses.items()):
        if relation.columns[name] == "VARCHAR" and (use.number or use.date or not use.text):
            verbatim[name] = f"sqlmine_text_{number}"
            columns[verbatim[name]] = reading.quote(name)
            with reading.work.scope():
                columns[reading.quote(name)] = _typed(reading, table, name, use)
    view = reading.view("sources/select", source=table, columns=columns, where=None)
    types = {**relation.columns, **reading.relation(view).columns}
    return replace(relation, sql=view, columns=types, verbatim=verbatim, rows=table.rows)


def _uses(reading: Reading, relation: Relation) -> dict[str, Use]:
    options = reading.options
    identities = [*options.keys, *filter(None, (options.item, options.group_by))]
    measures = [text for text in (options.weight, options.value) if text]
    naming = " ".join(text for text in identities if not relation.find(text))
    sql = " ".join([options.where or "", naming, *(t for t in measures if not relation.find(t))])
    plain, measured = ({*map(relation.find, texts)} for texts in (identities, measures))
    return {
        name: Use(
            number=name in measured or _has(sql, name, rf"(?:{_EQUALS}|{_ORDERS})[-+.]?\d"),
            date=_has(sql, name, f"(?:{_EQUALS}|{_ORDERS}){_ISO_DATE}"),
            text=name in plain
            or _has(sql, name, f"(?:{_TEXT_OPERATOR}|{_EQUALS}')")
            or _has(sql, name, before=_TEXT_FUNCTION),
            names=_has(naming, name),
        )
        for name in relation.columns
        if name in measured or _has(sql, name)
    }


def _has(sql: str, column: str, after: str = "", before: str = "") -> bool:
    if column.partition('"')[0].lower() not in sql.lower():
        return False  # spares a wide table thousands of patterns
    name = re.escape(column.replace('"', '""'))
    return bool(re.search(rf"""{before}(?<![\w'])"?{name}"?(?![\w'(]){after}""", sql, re.I))


def _typed(reading: Reading, table: Table, name: str, use: Use) -> str:
    """The column as an expression of its type."""
    cell = reading.present(reading.quote(name), "VARCHAR")
    values = reading.work.table("sources/values", table=table, cell=cell)
    forms = [] if use.date else ["integer", "huge_integer"]
    if use.number:
        forms += ["any_number", "decimal_comma"]
    elif not (use.names or use.date):
        forms += ["decimal", "decimal_comma"]
    if not use.number:
        forms += ["given_date"] * bool(reading.options.date_format) + ["iso_timestamp", "time"]
    given: dict[str, list[object]] = {
        "given_date": [reading.literal(reading.options.date_format or "")],
        "decimal_comma": [reading.decimal_comma],
    }
    misfits = _misfits(
        reading, values, {f: reading.spell(f, "cell", *given.get(f, ())) for f in forms}
    )
    for form in forms:
        if misfits[form] is None and form in _CASTS:
            return f"CAST({cell} AS {_CASTS[form]})"  # spares each row the test of its form
        if misfits[form] is None:
            return reading.spell(form, cell, *given.get(form, ()))
    if use.number:
        remedy = "Mend that value, or list it under missing=."
        if re.match(r"\d{4}-\d\d-\d\d", str(misfits["any_number"])):
            remedy = "In SQL, put a date in quotes: '2025-07-01'."
        raise DataError(
            f"The column {name!r} is used as a number, but holds"
            f" {shortened(misfits['any_number'])}. {remedy}"
        )
    dated = None if reading.options.date_format else _dated(reading, values, name, cell)
    if dated is None and use.date:
        raise DataError(
            f"The column {name!r} is compared with a date, but holds"
            f" {shortened(misfits.get('given_date') or misfits['iso_timestamp'])}. Say how its"
            ' dates are spelt, as in date_format="%d/%m/%Y", or list that value under missing=.'
        )
    return dated or reading.quote(name)


def _dated(reading: Reading, values: Table, name: str, cell: str) -> str | None:
    """The column as timestamps, if its dates can be read in one way only."""
    formats = {
        f"day{n}": [day + hour for hour in _HOURS] for n, day in enumerate(_DAYS + _DAYS_IN_WORDS)
    }
    readings = {key: reading.spell("written_date", "cell", form) for key, form in formats.items()}
    fitting = [key for key, odd in _misfits(reading, values, readings).items() if odd is None]
    if len(fitting) > 1:
        agreed = f"CASE WHEN {readings[fitting[0]]} = {readings[fitting[1]]} THEN 1 END"
        if odd := _misfits(reading, values, {"both": agreed})["both"]:
            raise DataError(
                f"In the column {name!r}, {shortened(odd)} could have the day or the month first."
                ' Say which, as in date_format="%d/%m/%Y".'
            )
    return reading.spell("written_date", cell, formats[fitting[0]]) if fitting else None


def _misfits(reading: Reading, values: Table, readings: Mapping[str, str]) -> dict[str, str | None]:
    return reading.work.row("sources/misfits", values=values, readings=readings)
