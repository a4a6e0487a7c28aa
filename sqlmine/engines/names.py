"""Matches a table name, as a person writes it, to the tables that a database has."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches

from sqlmine.errors import DataError, OutputError, UsageError
from sqlmine.model import WriteMode

Name = tuple[str, ...]
Catalog = Mapping[Name, Name]  # each way to call an object -> its full name

PART = re.compile(r'(?:"((?:[^"]|"")+)"|`((?:[^`]|``)+)`|([^.]*))(?:\.|\Z)')
MOST_LISTED = 20


def split(text: str) -> Name:
    """The parts of a dotted name. Double quotes or backticks protect a part's own dots."""
    if not isinstance(text, str) or not text or "\0" in text:
        raise UsageError(f"{text!r} is not a table name.")
    return tuple(
        quoted.replace('""', '"') or ticked.replace("``", "`") or bare
        for quoted, ticked, bare in PART.findall(text + ".")[:-1]
    )


def double_quote(*parts: str) -> str:
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


def single_quote(value: object) -> str:
    """Text as a literal of DuckDB's."""
    return "'" + str(value).replace("'", "''") + "'"


def find(name: Name, catalog: Catalog, *, fold: bool = True) -> Name | None:
    """The closest reading wins: as written, then in any case, then with dots inside a part."""
    if name in catalog:
        return catalog[name]
    case: Callable[[str], str] = str.casefold if fold else str
    for joint in "\0.":
        wanted = case(joint.join(name))
        found = {full for known, full in catalog.items() if case(joint.join(known)) == wanted}
        if len(found) > 1:
            choices = " or ".join(sorted(map(show, found)))
            raise DataError(f"{'.'.join(name)!r} could be {choices}. Write one of these exactly.")
        if found:
            return found.pop()
    return None


def source(text: str, tables: Catalog) -> Name:
    found = find(split(text), tables)
    if found is None:
        raise DataError(f"There is no table or view {text!r}. {_listing(text, tables)}")
    return found


def output(
    text: str, mode: WriteMode, tables: Catalog, schemas: Catalog, *, fold: bool = True
) -> tuple[Name, bool]:
    """The full name to write to, and whether it exists. `schemas[()]` is the default schema."""
    name = split(text)
    if "" in name:
        raise UsageError(f"{text!r} is not a table name. Write table or schema.table.")
    schema = find(name[:-1], schemas, fold=fold)
    if schema is None:
        missing = f"There is no schema for {text!r}. Create it, or name another."
        raise OutputError(f"{missing} {_listing(text, schemas)}")
    siblings: Catalog = {full[-1:]: full for full in tables.values() if full[:-1] == schema}
    existing = find(name[-1:], siblings, fold=fold)
    if existing and mode == "create":
        raise OutputError(
            f"The table {text!r} exists. Use replace=True or append=True, or another name."
        )
    return existing or (*schema, name[-1]), existing is not None


def scratch_schema(text: str, schemas: Catalog) -> Name:
    found = find(split(text), schemas)
    if found is None:
        raise DataError(f"There is no schema {text!r} for scratch. {_listing(text, schemas)}")
    return found


def show(name: Name) -> str:
    return ".".join(part if part.isidentifier() else double_quote(part) for part in name)


def _listing(text: str, catalog: Catalog) -> str:
    # DuckDB also calls a main schema by the name of its database alone.
    own = [name for name, full in catalog.items() if name[-1:] == full[-1:]]
    shortest = {catalog[name]: name for name in sorted(own, key=len, reverse=True)}
    known = sorted(map(show, shortest.values()))
    if not known:
        return "The database has none."
    if len(known) <= MOST_LISTED:
        return f"It has: {', '.join(known)}."
    nearest = get_close_matches(text, known, MOST_LISTED, cutoff=0)
    return f"The nearest of its {len(known):,} are: {', '.join(nearest)}."
