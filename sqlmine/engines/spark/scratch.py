"""Where Spark keeps scratch: in managed tables, so that SQL alone can delete their files."""

import re
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from sqlmine.engines import names
from sqlmine.engines.names import Name
from sqlmine.engines.spark.connection import Connection, sql_name
from sqlmine.errors import DatabaseError, UsageError

STAMPED = re.compile(r"sqlmine_scratch_(\d{10})_[0-9a-f]{8}")


def fresh_name() -> str:
    """Spark cannot tell whether a run is alive, so a name says when it was made."""
    return f"sqlmine_scratch_{int(time.time())}_{secrets.token_hex(4)}"


@contextmanager
def schema(connection: Connection, place: str | None, temp_directory: str | None) -> Iterator[Name]:
    """The schema that the user names, or else one of the run's own, dropped at the end."""
    if place and not _is_location(place):
        yield _named_schema(connection, place)
        return
    name = fresh_name()
    with ExitStack() as stack:
        if not place and connection.is_local:
            place = _local_place(temp_directory)
            with suppress(OSError):  # Spark will say why
                Path(place, name).mkdir(mode=0o700)  # or other users could read the baskets
                stack.callback(shutil.rmtree, Path(place, name), ignore_errors=True)
        statement = _creation(name, place)
        stack.callback(connection.clean_up, lambda: connection.spark.sql(_removal(name)))
        try:
            connection.sql(statement)
        except DatabaseError as error:
            raise DatabaseError(
                f"Cannot make a schema for scratch. {error} "
                "Set scratch= to a writable schema, or a location that every worker can reach, "
                "or give pull=True to count on the client."
            ) from error
        yield (name,)


def leftovers(
    connection: Connection, place: str | None, older_than: float, remove: bool
) -> list[str]:
    def is_old(name: str) -> bool:
        stamped = STAMPED.fullmatch(name)
        return stamped is not None and int(stamped[1]) <= time.time() - older_than

    if place and not _is_location(place):
        tables = connection.tables(_named_schema(connection, place))
        removals = {
            names.show(name): [f"DROP TABLE IF EXISTS {sql_name(name)} PURGE"]
            for name in tables
            if is_old(name[-1])
        }
    else:
        place = place or (_local_place(None) if connection.is_local else None)
        # A folder outlives an in-memory catalogue. Declaring its schema again lets SQL delete it.
        known = {name[0] for name in connection.schemas()} | _folders(connection, place)
        removals = {
            name: [_creation(name, place), _removal(name)] for name in known if is_old(name)
        }
    for statements in removals.values() if remove else ():
        for statement in statements:
            connection.sql(statement)
    return sorted(removals)


def _folders(connection: Connection, place: str | None) -> set[str]:
    if not place:
        return set()
    pattern = f"{_with_slashes(place).rstrip('/')}/sqlmine_scratch_*"
    spark = connection.spark
    options: dict[str, Any] = {"format": "binaryFile", "recursiveFileLookup": True}
    try:
        files = connection.run(None, lambda: spark.read.load(pattern, **options).inputFiles())
    except DatabaseError as error:
        if "PATH_NOT_FOUND" in str(error):
            return set()
        raise
    return {match[0] for file in files if (match := STAMPED.search(file))}


def _local_place(temp_directory: str | None) -> str:
    return str(Path(temp_directory or tempfile.gettempdir()).absolute())


def _named_schema(connection: Connection, place: str) -> Name:
    return names.scratch_schema(place, connection.schemas(names.split(place)[:-1]))


def _is_location(place: str) -> bool:
    return "/" in place or "\\" in place


def _with_slashes(place: str) -> str:
    """A Windows path as Spark takes it. Anything else stays as it is."""
    path = PureWindowsPath(place)
    return path.as_posix() if path.drive and "\\" in place else place


def _creation(name: str, place: str | None) -> str:
    if not place:
        return f"CREATE SCHEMA IF NOT EXISTS {name}"
    place = _with_slashes(place)
    if not re.match(r"/|\w+:", place) or re.search(r"[\\*?\[{]", place):
        raise UsageError("A scratch location must be an absolute path or a URL, with no wildcard.")
    folder = f"{place.rstrip('/')}/{name}".replace("'", r"\'")
    return f"CREATE SCHEMA IF NOT EXISTS {name} LOCATION '{folder}'"


def _removal(name: str) -> str:
    return f"DROP SCHEMA IF EXISTS {name} CASCADE"
