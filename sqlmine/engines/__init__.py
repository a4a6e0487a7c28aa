"""The databases that sqlmine runs on, and which of them a `con` argument means.

A new database is a folder here with a subclass of `base.Engine`, a `dialect.sql` in the folder of
the same name under sql/engines/, and an entry in `ENGINES`.
"""

import os
import re
from importlib import import_module
from typing import NamedTuple

import pyarrow as pa

from sqlmine.engines.base import Engine
from sqlmine.engines.inputs import ANY_FILE, GENERATED, Inputs
from sqlmine.errors import UsageError
from sqlmine.keywords import public
from sqlmine.model import Resources


class Entry(NamedTuple):
    """How to tell an engine's `con` without importing its driver."""

    class_name: str
    package: str  # that its connections and frames come from
    schemes: tuple[str, ...] = ()  # of its URLs
    keywords: tuple[str, ...] = ()  # of a `key=value` text, which may hold a password


# A key names the folder, and the extra that installs the driver. DuckDB takes any other `con`.
ENGINES = {
    "duckdb": Entry("DuckDB", "_duckdb"),
    "postgres": Entry("Postgres", "psycopg", ("postgres", "postgresql"), ("password", "dbname")),
    "spark": Entry("Spark", "pyspark", ("sc",)),
    "pulled": Entry("Pulled", "sqlalchemy"),  # also any other URL or DB-API connection
}
MISTYPED_URL = re.compile(r"(?is):.*@|://|^\s*(postgres(ql)?|sc)\b.*[:@]|(password|pwd|token)\s*=")


def engine_of(con: object) -> str:
    """A key of `ENGINES`, found without connecting."""
    text = con if isinstance(con, str) else ""
    url = re.match(r"([\w+]+)://", text)
    keywords = set(re.findall(r"(\w+)\s*=", text))
    packages = {kind.__module__.partition(".")[0] for kind in type(con).__mro__}
    for name, entry in ENGINES.items():
        is_named = url[1] in entry.schemes if url else keywords & set(entry.keywords)
        if is_named or entry.package in packages:
            return name
    if url or hasattr(type(con), "cursor"):
        return "pulled"
    path = str(con) if isinstance(con, os.PathLike) else text
    if MISTYPED_URL.search(path) and not os.path.isfile(os.path.expanduser(path)):  # noqa: PTH111, PTH113
        raise UsageError(
            "con= is neither a DuckDB file nor a well-formed URL. It is not shown, as it may hold "
            "a password. Write postgresql://user:password@host:port/database or sc://host:port, "
            "with no space before it."
        )
    return "duckdb"


def check_counting(con: object, resources: Resources) -> None:
    """Refuse, before connecting, what would make baskets leave a server unasked."""
    if resources.pull and resources.scratch is not None:
        raise UsageError("pull=True makes no scratch in the database. Leave out scratch=.")
    if engine_of(con) == "pulled" and not resources.pull:
        raise UsageError(
            "sqlmine counts only inside DuckDB, PostgreSQL (a postgresql:// URL or psycopg) and "
            "Spark. Give pull=True to have this database send the rows, and count on the client."
        )


def connect(con: object, resources: Resources) -> Engine:
    name = engine_of(con)
    try:
        kind = _engine_class(name)
        if resources.scratch is not None and not kind.can.leave_scratch:
            raise UsageError("scratch= is for PostgreSQL and Spark. DuckDB uses temp_directory=.")
        return kind(con, resources)
    except ImportError as error:
        extra = "pull" if name == "pulled" else name
        raise UsageError(f"A driver is missing ({error}). Install 'sqlmine[{extra}]'.") from error


def read_by(frame: object) -> Inputs:
    """The tables and files behind a result, or behind a frame that holds no rows itself."""
    match frame:
        case str() | os.PathLike():
            return Inputs()
        case pa.RecordBatchReader() if frame not in GENERATED:  # a dataset's names no files
            return Inputs.suspecting(ANY_FILE)
        case object(origin=object(inputs=Inputs() as inputs)):  # a result
            return inputs
    return _engine_class(engine_of(frame)).inputs_of(frame)


@public()
def leftover_scratch(
    con: object, *, scratch: str | None = None, older_than: float = 24, remove: bool = False
) -> list[str]:
    """The names of the scratch that killed runs have left behind. DuckDB never has any.

    Args:
        con: The database, as a URL or an open connection.
        scratch: The schema or the location that those runs were given.
        older_than: The hours after which scratch on Spark counts as left behind. PostgreSQL
            knows which runs are alive.
        remove: Drop the scratch too.
    """
    if not older_than >= 0:
        raise UsageError(f"older_than= must be a number of hours, 0 or more, not {older_than}.")
    with connect(con, Resources(scratch=scratch)) as engine:
        return engine.leftovers(older_than * 3600, remove)


def _engine_class(name: str) -> type[Engine]:
    kind: type[Engine] = getattr(import_module(f"{__name__}.{name}"), ENGINES[name].class_name)
    return kind
