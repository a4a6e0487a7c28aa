"""Connects to PostgreSQL, and words its errors. Neither ever shows a password."""

import os
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict

from sqlmine.errors import DatabaseError, LimitError, UsageError

Connection = psycopg.Connection[Any]

OLDEST_VERSION = 14  # the first with bit_count
CONNECT_SECONDS = "15"
CANCEL_SECONDS = 10.0
# A run can do without these, and a caller's session keeps its own.
SESSION_SETTINGS = (
    "temp_buffers = '128MB'",  # fixed once a temporary table is used, as behind a pooler
    "client_connection_check_interval = '1s'",  # notices a killed client; not on every platform
)
OUT_OF_ROOM = errors.DiskFull, errors.OutOfMemory, errors.ConfigurationLimitExceeded
DEPENDED_ON = errors.DependentObjectsStillExist, errors.FeatureNotSupported
MALFORMED = (
    "The PostgreSQL URL is malformed. Write postgresql://user:password@host:port/database, "
    "with any @, / or % in the password percent-encoded."
)


@contextmanager
def opened(con: object, pulls: bool) -> Iterator[Connection]:
    """The caller's connection, or one to a URL, which is closed afterwards.

    One that `pulls` keeps nothing in the session, which a pooler may change between transactions.
    """
    if not isinstance(con, str | psycopg.Connection):
        raise UsageError(f"con= must be a psycopg Connection, not a {type(con).__name__}.")
    with closing(_open_url(con, pulls)) if isinstance(con, str) else nullcontext(con) as connection:
        with translated(connection, None):
            version = connection.info.server_version // 10_000
        if version < OLDEST_VERSION and not pulls:
            raise DatabaseError(
                f"The server is PostgreSQL {version}, and sqlmine needs {OLDEST_VERSION} or later. "
                "Upgrade it, or give pull=True to count on the client."
            )
        yield connection


def _open_url(url: str, pulls: bool) -> Connection:
    # libpq quotes the pieces of a URL that it misreads, and they may be pieces of the password.
    try:
        given = conninfo_to_dict(url)
    except psycopg.Error:
        raise UsageError(MALFORMED) from None
    address = "".join(str(given.get(key, "")) for key in ("host", "port", "dbname"))
    if "@" in address and "%40" not in url.rpartition("@")[2]:
        raise UsageError(MALFORMED)
    if not all(port.isdigit() for port in str(given.get("port", "")).split(",") if port):
        raise UsageError(MALFORMED)  # with no @host, the password stands where the port does
    patience = given.get("connect_timeout") or os.environ.get("PGCONNECT_TIMEOUT", CONNECT_SECONDS)
    try:
        connection = psycopg.connect(
            url,
            autocommit=True,
            prepare_threshold=None,
            client_encoding="utf8",
            connect_timeout=patience,
            keepalives_idle=given.get("keepalives_idle", 60),
            fallback_application_name="sqlmine",
        )
    except psycopg.Error as error:
        cause = " ".join(str(error).partition("\n")[0].split()).removeprefix("connection failed: ")
        raise DatabaseError(
            f"Cannot connect to PostgreSQL: {cause}. Check the URL, and that the server is up."
        ) from None
    with translated(connection, None):
        for setting in () if pulls else SESSION_SETTINGS:
            with suppress(errors.InvalidParameterValue, errors.UndefinedObject):
                connection.execute(f"SET {setting}")
    return connection


@contextmanager
def in_utf8(connection: Connection) -> Iterator[None]:
    """Within a transaction. SQL_ASCII would give bytes, and others cannot spell every item."""
    usual = connection.info.parameter_status("client_encoding")
    if usual != "UTF8":
        connection.execute("SET LOCAL client_encoding = 'UTF8'")
    yield
    if usual != "UTF8":  # a failure's rollback restores it too
        connection.execute(f"SET LOCAL client_encoding = '{usual}'")


def cancel(connection: Connection) -> None:
    with suppress(psycopg.OperationalError, OSError):  # a lost server fails the statement anyway
        try:
            connection.cancel_safe(timeout=CANCEL_SECONDS)
        except errors.CancellationTimeout:  # a silent one would be waited for without end
            with socket.socket(fileno=socket.dup(connection.fileno())) as wire:
                wire.shutdown(socket.SHUT_RDWR)


@contextmanager
def translated(connection: Connection, sql: str | None) -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        cause = error.diag.message_primary or str(error).partition("\n")[0]
        if connection.closed:
            message = f"The connection to PostgreSQL is lost ({cause}). Connect and run again."
            raise DatabaseError(message, sql) from error
        if isinstance(error, OUT_OF_ROOM):
            raise LimitError(
                f"PostgreSQL ran out of room: {cause}. "
                "Ask for less with a higher min_support= or a max_length=."
            ) from error
        hint = error.diag.message_hint or ""
        if isinstance(error, errors.InsufficientPrivilege) and sql:
            hint = "Ask for USAGE on the schema and SELECT on the source."
        if isinstance(error, DEPENDED_ON) and not sql:
            # PostgreSQL's own hint is CASCADE, which would drop what depends on the table.
            depends = " ".join((error.diag.message_detail or "").split()).rstrip(".")
            hint = f"{depends}. Keep the table's columns, or use another name.".lstrip(". ")
        if isinstance(error, errors.CharacterNotInRepertoire):
            hint = "Give the column's encoding in a query, with convert_from()."
        raise DatabaseError(f"PostgreSQL: {cause}. {hint}".strip(), sql) from error
