"""Connects to PostgreSQL, and words its errors. Neither ever shows a password."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict

from sqlmine.errors import DatabaseError, LimitError, UsageError

Connection = psycopg.Connection[Any]

CONNECT_SECONDS = "15"
CANCEL_SECONDS = 10.0
MALFORMED = (
    "The PostgreSQL URL is malformed. Write postgresql://user:password@host:port/database, "
    "with any @, / or % in the password percent-encoded."
)


def open_url(url: str) -> Connection:
    # libpq quotes the pieces of a URL that it misreads, and they may be pieces of the password.
    try:
        given = conninfo_to_dict(url)
    except psycopg.Error:
        raise UsageError(MALFORMED) from None
    address = "".join(str(given.get(key, "")) for key in ("host", "port", "dbname"))
    if "@" in address and "%40" not in url.rpartition("@")[2]:
        raise UsageError(MALFORMED)
    patience = given.get("connect_timeout") or os.environ.get("PGCONNECT_TIMEOUT", CONNECT_SECONDS)
    try:
        connection = psycopg.connect(
            url,
            autocommit=True,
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
        # Fixed once a temporary table is used, so a caller's session keeps its own.
        connection.execute("SET temp_buffers = '128MB'")
        # Lets the server notice a killed client in mid-statement. Not every platform can.
        with suppress(errors.InvalidParameterValue):
            connection.execute("SET client_connection_check_interval = '1s'")
    return connection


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
        if isinstance(
            error, errors.DiskFull | errors.OutOfMemory | errors.ConfigurationLimitExceeded
        ):
            raise LimitError(
                f"PostgreSQL ran out of room: {cause}. "
                "Ask for less with a higher min_support= or a max_length=."
            ) from error
        hint = error.diag.message_hint or ""
        if isinstance(error, errors.InsufficientPrivilege):
            hint = "Ask for USAGE on the schema and SELECT on the source."
        raise DatabaseError(f"PostgreSQL: {cause}. {hint}".strip(), sql) from error
