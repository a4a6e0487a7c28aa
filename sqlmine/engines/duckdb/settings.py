"""Changes DuckDB's settings for no longer than the runs that need them, which may overlap."""

import itertools
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field

import duckdb
from duckdb import DuckDBPyConnection as Connection

from sqlmine.engines import limits
from sqlmine.engines.names import single_quote
from sqlmine.errors import UsageError

USUAL = {"default_order": "ASC", "default_null_order": "NULLS_LAST", "integer_division": "FALSE"}
CHECKPOINT = "checkpoint_threshold"


@dataclass
class _Change:
    """A setting that runs have changed. The latest of them has its way."""

    original: str
    wishes: dict[object, object] = field(default_factory=dict)  # run -> value


_changes: dict[tuple[object, str], _Change] = {}  # by database or connection, and setting
_lock = threading.RLock()


def current(connection: Connection, name: str) -> str:
    return str(connection.execute(f"SELECT current_setting('{name}')").fetchall()[0][0])


def check_usual(connection: Connection) -> None:
    """Refuse settings that change what our SQL means. Changing them would change the caller's."""
    for name, usual in USUAL.items():
        if not current(connection, name).upper().startswith(usual):
            raise UsageError(
                f"The connection has changed DuckDB's {name}, which would make results wrong. "
                f"Run `RESET {name}` first."
            )


def memory_per_thread(connection: Connection) -> int:
    limit, threads = (current(connection, name) for name in ("memory_limit", "threads"))
    return limits.to_bytes(limit) // int(threads)


@contextmanager
def of_database(cursor: Connection, wanted: Mapping[str, object]) -> Iterator[None]:
    """Apply the caller's limits, and put off checkpoints, which would compress scratch."""
    with ExitStack() as undo:
        with _lock:
            if not _is_locked(cursor):
                mark = _mark(cursor)
                for name, value in {CHECKPOINT: mark, **wanted}.items():
                    undo.enter_context(_changed(cursor, "GLOBAL", mark, name, value))
            elif wanted:
                raise UsageError(
                    "The connection's configuration is locked, so it cannot take "
                    f"{min(wanted)}=. Leave that out, or set it before lock_configuration."
                )
        yield


@contextmanager
def of_connection(connection: Connection, wanted: Mapping[str, object]) -> Iterator[None]:
    """Apply settings that a run can do without, unless the configuration is locked."""
    with ExitStack() as undo:
        if wanted and not _is_locked(connection):
            for name, value in wanted.items():
                undo.enter_context(_changed(connection, "SESSION", id(connection), name, value))
        yield


def _is_locked(connection: Connection) -> bool:
    return current(connection, "lock_configuration") == "True"


def _mark(cursor: Connection) -> str:
    """A huge checkpoint threshold that no other database has.

    DuckDB does not say which connections share a database, so runs know it by this value.
    """
    unused = (f"{size}.0 TiB" for size in itertools.count(1))
    if ((seen := current(cursor, CHECKPOINT)), CHECKPOINT) in _changes:
        return seen
    return next(mark for mark in unused if (mark, CHECKPOINT) not in _changes)


@contextmanager
def _changed(
    connection: Connection, scope: str, owner: object, name: str, value: object
) -> Iterator[None]:
    def apply(wish: object) -> None:
        connection.execute(f"SET {scope} {name} = {single_quote(wish)}")

    run = object()
    with _lock:
        before = current(connection, name)
        if before != str(value):
            apply(value)
        change = _changes.setdefault((owner, name), _Change(before))
        change.wishes[run] = value
    try:
        yield
    finally:
        # DuckDB refuses in an aborted transaction, and will not leave a spill folder once used.
        with _lock, suppress(duckdb.Error):
            del change.wishes[run]
            if not change.wishes:
                del _changes[owner, name]
                _restore(connection, scope, name, change.original)
            elif (latest := [*change.wishes.values()][-1]) != value:
                apply(latest)


def _restore(connection: Connection, scope: str, name: str, original: str) -> None:
    # A size reads back cut to one decimal, so setting what was read may fall just short of it.
    for statement in (
        f"RESET {scope} {name}",
        f"SET {scope} {name} = {single_quote(original)}",
        f"SET {scope} {name} = {single_quote(original.replace(' ', '1 '))}",
    ):
        if current(connection, name) == original:
            return
        connection.execute(statement)
