"""Receives a query's rows as COPY's CSV, a block at a time."""

from collections.abc import Callable
from typing import Any

import psycopg
from psycopg.pq import ExecStatus

from sqlmine.engines.postgres.copy import OPTIONS


def receive(
    cursor: psycopg.Cursor[Any], query: str, block_bytes: int, take: Callable[[bytes], object]
) -> None:
    """Each block holds whole rows. The last may be empty."""
    wire, block = cursor.connection.pgconn, bytearray()
    with cursor.copy(f"COPY ({query}) TO STDOUT {OPTIONS}") as stream:
        # Each row is a message. Asking libpq for those that have come is thrice as quick as
        # asking psycopg, which is left to do the waiting.
        arrived = wire.get_copy_data
        while row := stream.read():
            size = len(row)
            while size > 0:
                block += row
                size, row = arrived(1)
            if size < 0:
                _check_end(cursor.connection)
                break
            if len(block) >= block_bytes:
                take(bytes(block))
                block.clear()
    take(bytes(block))


def _check_end(connection: psycopg.Connection[Any]) -> None:
    """The rows also end when the statement fails, or the server goes."""
    for result in list(iter(connection.pgconn.get_result, None)):
        if result.status != ExecStatus.COMMAND_OK:
            raise psycopg.errors.error_from_result(result, connection.info.encoding)
