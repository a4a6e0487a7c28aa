"""Gives types to those columns of a text file that a user's SQL mentions.

A type is taken only if every value of the column has it. The text stays beside it, so that
keys and items are never retyped.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from sqlmine.errors import DataError
from sqlmine.sources.reading import Reading, Relation, shortened

_COMPARED = r"\s*(?:[<>=!]+|(?:not\s+)?(?:between|in\s*\())\s*"
_MATCHED = r"\s*(?:not\s+)?(?:i?like|similar|glob|~|\|\|)"
_DAYS = ("%d-%m-%Y", "%m-%d-%Y", "%Y-%m-%d", "%d-%m-%y", "%m-%d-%y", "%d-%b-%Y", "%d-%b-%y")
_HOURS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")


def with_types(reading: Reading, relation: Relation, needed: Iterable[str]) -> Relation:
    """A scratch copy of the `needed` columns and of those that expressions mention."""
    options = reading.options
    identities = [*options.keys, *filter(None, (options.item, options.group_by))]
    naming = " ".join(text for text in identities if not relation.find(text))
    measures = [text for text in (options.weight, options.value) if text]
    measured = {relation.find(text) for text in measures}
    sql = " ".join([options.where or "", naming, *(t for t in measures if not relation.find(t))])
    used = [name for name in relation.columns if name in measured or _mentions(sql, name)]
    if not used:
        return relation
    plain = {relation.find(text) for text in identities}
    kept = [name for name in relation.columns if name in {*needed, *used, *plain}]
    table = reading.work.table(
        "sources/select",
        source=relation,
        columns={reading.quote(name): reading.quote(name) for name in kept},
        where=None,
    )
    columns, verbatim = {}, {}
    for number, name in enumerate(kept):
        columns[reading.quote(name)] = reading.quote(name)
        numeric = name in measured or _mentions(sql, name, _COMPARED + r"[-+.]?\d")
        if name not in used or relation.columns[name] != "VARCHAR":
            continue
        if not numeric and (
            name in plain
            and not _mentions(sql, name, _COMPARED + r"'\d{4}-")
            or _mentions(sql, name, _MATCHED)
        ):
            continue
        columns[reading.quote(name)] = _typed(
            reading, str(table), name, sql, numeric, _mentions(naming, name)
        )
        verbatim[name] = f"sqlmine_text_{number}"
        columns[verbatim[name]] = reading.quote(name)
    view = reading.view("sources/select", source=table, columns=columns, where=None)
    types = {**relation.columns, **reading.relation(view).columns}
    return replace(relation, sql=view, columns=types, verbatim=verbatim, rows=table.rows)


def _mentions(sql: str, column: str, followed_by: str = "") -> bool:
    name = re.escape(column.replace('"', '""'))
    return bool(re.search(rf"""(?<![\w'])"?{name}"?(?![\w'(]){followed_by}""", sql, re.I))


def _typed(reading: Reading, table: str, name: str, sql: str, numeric: bool, names: bool) -> str:
    """The column as an expression of its type. If it `names` things, 1.10 must not become 1.1."""
    cell = reading.present(reading.quote(name), "VARCHAR")
    quoted = _mentions(sql, name, r"\s*(?:=|<>|!=|(?:not\s+)?in\s*\()\s*'")
    forms = ["integer", "huge_integer"]
    if numeric or not names:
        forms += ["decimal", "decimal_comma"]
    if numeric:
        forms += ["any_number"]
    readings = {form: reading.spell(form, "cell") for form in forms if numeric or not quoted}
    if not numeric:
        readings |= {form: reading.spell(form, "cell") for form in ("iso_timestamp", "time")}
    with reading.work.scope():
        values = reading.work.table("sources/values", table=table, cell=cell)
        misfits = reading.work.row("sources/misfits", values=values, readings=readings)
        if not numeric and reading.options.date_format:
            form = reading.literal(reading.options.date_format)
            if not reading.work.row(
                "sources/misfits", values=values, readings={"given": f"try_strptime(cell, {form})"}
            )["given"]:
                return f"strptime({cell}, {form})"
        for form in readings:
            if misfits[form] is None:
                return reading.spell(form, cell)
        if numeric:
            raise DataError(
                f"The column {name!r} is used as a number, but holds"
                f" {shortened(misfits['any_number'])}. Mend that value, or list it under missing."
            )
        dated = _dated(reading, str(values), name, cell)
    if dated is None and _mentions(sql, name, r"\s*(?:[<>]=?|between)\s*(?:\w+\s*)?'\d{4}-\d"):
        raise DataError(
            f"The column {name!r} is compared with a date, but holds"
            f" {shortened(misfits['iso_timestamp'])}. Give its date_format, such as '%d/%m/%Y',"
            " or list that value under missing."
        )
    return dated or reading.quote(name)


def _dated(reading: Reading, values: str, name: str, cell: str) -> str | None:
    """The column as timestamps, if its dates can be read in one way only."""
    formats = {f"day{n}": [day + hour for hour in _HOURS] for n, day in enumerate(_DAYS)}
    readings = {key: reading.spell("written_date", "cell", form) for key, form in formats.items()}
    misfits = reading.work.row("sources/misfits", values=values, readings=readings)
    fitting = [key for key in formats if misfits[key] is None]
    if len(fitting) > 1:
        agreed = {
            "both": f"CASE WHEN {' = '.join(readings[key] for key in fitting[:2])} THEN 1 END"
        }
        if odd := reading.work.row("sources/misfits", values=values, readings=agreed)["both"]:
            raise DataError(
                f"In the column {name!r}, {shortened(odd)} could have the day or the month first."
                " Give the date_format, such as '%d/%m/%Y'."
            )
    return reading.spell("written_date", cell, formats[fitting[0]]) if fitting else None
