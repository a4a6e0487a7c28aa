"""Picks the engine for a `con` argument."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, cast

from duckdb import DuckDBPyRelation

from sqlmine.engines.base import Engine
from sqlmine.engines.duckdb import DuckDB
from sqlmine.engines.duckdb import reads as duckdb_reads
from sqlmine.engines.inputs import Inputs
from sqlmine.errors import UsageError
from sqlmine.model import Resources

__all__ = ["DuckDB", "Engine", "connect", "engine_of", "leftover_scratch", "read_by"]

URL = re.compile(r"([\w+]+)://")
MISTYPED_URL = re.compile(r"(?is):.*@|://|^\s*(postgres(ql)?|sc)\b.*[:@]|(password|pwd|token)\s*=")
SCHEMES = {"postgres": "postgres", "postgresql": "postgres", "sc": "spark"}
DRIVERS = {"psycopg": "postgres", "pyspark": "spark"}


def engine_of(con: object) -> str:
    """`duckdb`, `postgres` or `spark`, without connecting or importing a driver."""
    if isinstance(con, str) and (url := URL.match(con)):
        if url[1] not in SCHEMES:
            raise UsageError(
                f"Cannot connect to a {url[1]}:// URL. "
                "Give the path of a DuckDB file, a postgresql:// URL or an sc:// URL."
            )
        return SCHEMES[url[1]]
    if isinstance(con, str) and re.search(r"\b(password|dbname)\s*=", con):
        return "postgres"  # libpq's key=value form, which must not be echoed as a missing file
    path = str(con) if isinstance(con, str | os.PathLike) else ""
    if MISTYPED_URL.search(path) and not os.path.isfile(os.path.expanduser(path)):  # noqa: PTH111, PTH113
        raise UsageError(
            "con= is neither a DuckDB file nor a well-formed URL. It is not shown, as it may hold "
            "a password. Write postgresql://user:password@host:port/database or sc://host:port, "
            "with no space before it."
        )
    packages = (kind.__module__.partition(".")[0] for kind in type(con).__mro__)
    return next((DRIVERS[package] for package in packages if package in DRIVERS), "duckdb")


def connect(con: object, resources: Resources, *, writable: bool = False) -> Engine:
    """`writable` takes a DuckDB file's write lock at once, rather than at the first output."""
    engine = engine_of(con)
    if engine == "postgres":
        with _extra(engine):
            from sqlmine.engines.postgres import Postgres
        return Postgres(con, resources)
    if engine == "spark":
        with _extra(engine):
            from sqlmine.engines.spark import Spark

            return Spark(con, resources)
    if resources.scratch is not None:
        raise UsageError("scratch= is for PostgreSQL and Spark. DuckDB uses temp_directory=.")
    return DuckDB(con, resources, writable=writable)


def read_by(frame: object) -> Inputs:
    """The tables and files behind a frame that stands for a query, and holds no rows itself."""
    if isinstance(frame, DuckDBPyRelation):
        return duckdb_reads.of_relation(frame)
    if hasattr(type(frame), "sparkSession"):
        from sqlmine.engines.spark import reads as spark_reads

        return spark_reads.of_frame(cast(Any, frame))
    return Inputs()


@contextmanager
def _extra(name: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise UsageError(f"A driver is missing ({error}). Install 'sqlmine[{name}]'.") from error


def leftover_scratch(
    con: object, *, scratch: str | None = None, older_than: float = 24, remove: bool = False
) -> list[str]:
    """The names of scratch that dead runs left behind; with `remove`, it is also dropped.

    PostgreSQL knows which runs are alive. On Spark, scratch counts as left behind once it is
    `older_than` hours old. DuckDB's scratch goes with its process, so there is never any.
    """
    if not older_than >= 0:
        raise UsageError(f"older_than= must be a number of hours, 0 or more, not {older_than}.")
    with closing(connect(con, Resources(scratch=scratch))) as engine:
        if engine.dialect == "postgres":
            return cast(Any, engine).leftovers(remove=remove)
        if engine.dialect == "spark":
            return cast(Any, engine).leftovers(older_than * 3600, remove=remove)
        return []
