"""The errors of sqlmine. Each message gives the cause and the remedy."""

import re
from collections.abc import Mapping

# `user:password@host`, however the URL around it is mistyped, and `password=` and its like.
SECRETS = re.compile(
    r"(?i)((?:(?<![\w+])[\w+:]+:[/\\]+|(?<![\w.%+-]))[\w.%+-]*:(?![/\\]))\S+(?=@)"
    r"|(\b(?:(?:ssl)?password|pwd|token)=)[^\s;&'\"]+"
)


def without_secrets(message: str) -> str:
    """A message may quote a database's URL that was given where a file or a table belongs."""
    return SECRETS.sub(r"\1\2***", message)


class SqlmineError(Exception):
    """The root of every error that sqlmine raises."""

    def __init__(self, message: str) -> None:
        super().__init__(without_secrets(message))


class UsageError(SqlmineError, ValueError):
    """The call is wrong, whatever the data: a threshold out of range, options that conflict."""


class DataError(SqlmineError):
    """The source is missing, unreadable or ambiguous.

    Each entry of `advice` is one way to settle the matter: keywords to add to `sqlmine.baskets`.
    """

    def __init__(self, message: str, *advice: Mapping[str, object]) -> None:
        super().__init__(message)
        self.advice = advice


class EmptySourceError(DataError):
    """The source has no baskets, or no rows."""


class GuardError(DataError):
    """A guard failed: there are too few baskets or rows, or the data is too old."""


class LimitError(SqlmineError):
    """The work would pass a stated limit."""


class TooManyResultsError(LimitError):
    """The limit is `max_results`, and not time or memory."""


class OutputError(SqlmineError):
    """The result cannot be written where it was asked for."""


class DatabaseError(SqlmineError):
    """The database refused a connection or a statement. `sql` is that statement, if any."""

    def __init__(self, message: str, sql: str | None = None) -> None:
        super().__init__(message)
        self.sql = sql


class TransactionAbortedError(SqlmineError):
    """A failure has aborted the caller's transaction, whose changes are lost."""
