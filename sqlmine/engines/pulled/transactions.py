"""Works in a transaction of our own or else within the caller's, which is never ended."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sqlmine.engines.pulled.links import Link
from sqlmine.errors import DatabaseError, SqlmineError, TransactionAbortedError

# These commit a transaction when a table is made or altered.
DEFINITIONS_COMMIT = ("mysql", "mariadb", "oracle")
ABORTED = "That has aborted the connection's transaction. Roll it back, and redo its changes."
SAVEPOINT = "SAVEPOINT sqlmine_work"


@contextmanager
def reading(link: Link) -> Iterator[None]:
    with _own(link) if _is_idle(link) else _within_callers(link):
        yield


@contextmanager
def writing(link: Link) -> Iterator[Callable[[], None]]:
    """One change. Call what this yields after any table is defined, and before rows change."""
    if not _is_idle(link):
        with _within_callers(link):
            yield lambda: None
    elif not link.autocommits:
        with _own(link):
            yield lambda: None
    else:
        with _own(link):
            try:
                yield lambda: link.run("BEGIN")
                link.run("COMMIT")
            except BaseException:
                _succeeds(link, "ROLLBACK")
                raise


def may_define(link: Link) -> bool:
    """Whether a table can be made or altered without committing the caller's work."""
    return link.dialect.name not in DEFINITIONS_COMMIT or _is_idle(link)


def _is_idle(link: Link) -> bool:
    """Whether the caller surely has no transaction."""
    if (known := link.in_transaction()) is not None:
        return not known
    if link.dialect.name in DEFINITIONS_COMMIT:  # only a transaction's first statement may say this
        if is_first := _succeeds(link, "SET TRANSACTION READ ONLY"):
            link.run("ROLLBACK")
        return is_first
    return link.autocommits and not _succeeds(link, SAVEPOINT, f"RELEASE {SAVEPOINT}")


@contextmanager
def _own(link: Link) -> Iterator[None]:
    try:
        yield
        with link.translated(None):
            link.connection.commit()
    except BaseException:
        with suppress(Exception):  # on a lost connection, the first error is the one to tell
            link.connection.rollback()
        raise


@contextmanager
def _within_callers(link: Link) -> Iterator[None]:
    """Under a savepoint, where there is such a thing, a failure leaves the transaction usable."""
    is_saved = _succeeds(link, SAVEPOINT)
    try:
        yield
    except BaseException as error:
        is_usable = not is_saved or _succeeds(link, f"ROLLBACK TO {SAVEPOINT}")
        if not is_usable and isinstance(error, SqlmineError):
            raise TransactionAbortedError(f"{error} {ABORTED}") from error
        _succeeds(link, f"RELEASE {SAVEPOINT}")
        raise
    if is_saved and link.dialect.name != "oracle":  # which releases none
        link.run(f"RELEASE {SAVEPOINT}")


def _succeeds(link: Link, *statements: str) -> bool:
    try:
        for statement in statements:
            link.run(statement)
    except DatabaseError:
        return False
    return True
