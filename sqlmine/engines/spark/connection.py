"""Runs work on a Spark session, classic or Connect, so that it can be cancelled alone."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from sqlmine.engines.cancelling import NEVER, CancellableThread, Deadline
from sqlmine.engines.names import Name, split
from sqlmine.errors import DatabaseError, LimitError, UsageError

T = TypeVar("T")

FAILURES: tuple[type[Exception], ...] = (PySparkException, ConnectionError)
with suppress(ImportError):  # pyspark-client talks to no JVM of its own
    from py4j.protocol import Py4JError

    FAILURES += (Py4JError,)
LONGEST_MESSAGE = 400
RETRIES = 5  # Spark Connect's default waits ten minutes for a server that is not there


class Connection:
    def __init__(self, con: object, deadline: Deadline) -> None:
        self._deadline = deadline
        self._owned = isinstance(con, str)
        if isinstance(con, str):
            con = _open_url(con)
        if not hasattr(con, "interruptTag"):  # classic and Connect sessions share no base class
            raise UsageError(f"con= must be a Spark 4 session, not a {type(con).__name__}.")
        self.spark = cast(SparkSession, con)
        self._tag = f"sqlmine_{secrets.token_hex(4)}"
        self._thread = CancellableThread(self._cancel)
        self._add_tag: Callable[[str], object] = self.spark.addTag
        self._remove_tag: Callable[[str], object] = self.spark.removeTag
        self._interrupt: Callable[[str], object] = self.spark.interruptTag
        if isinstance(con, SparkSession):  # its own tags cannot be interrupted from another thread
            context = con.sparkContext
            self._add_tag, self._interrupt = context.addJobTag, context.cancelJobsWithTag
            self._remove_tag = context.removeJobTag

    @property
    def is_local(self) -> bool:
        """Whether the driver and every worker see this machine's files."""
        is_classic = isinstance(self.spark, SparkSession)
        return is_classic and str(self.spark.conf.get("spark.master")).startswith("local")

    def run(
        self,
        sql: str | None,
        work: Callable[[], T],
        deadline: Deadline | None = None,
        *,
        cancellable: bool = True,
    ) -> T:
        # PySpark has no public way to ask, and would fail with an AttributeError.
        if isinstance(self.spark, SparkSession) and self.spark.sparkContext._jsc is None:
            raise DatabaseError("The Spark session has stopped. Start one, and run again.", sql)

        def tagged() -> T:
            # Tags are per thread, and this thread is ours.
            (self._add_tag if cancellable else self._remove_tag)(self._tag)
            return work()

        try:
            return self._thread.run(tagged, deadline or self._deadline)
        except FAILURES as error:
            text = str(error)
            if "maxResultSize" in text:
                raise LimitError(
                    "The counts are more than Spark lets its driver collect. Raise "
                    "spark.driver.maxResultSize, or ask for less with a higher min_support=."
                ) from error
            if re.search("OutOfMemoryError|UNABLE_TO_ACQUIRE_MEMORY", text):
                raise LimitError(
                    "Spark ran out of memory. Give the session more (spark.driver.memory, "
                    "spark.executor.memory), or ask for less with a higher min_support=."
                ) from error
            if named := re.search(r"\[[A-Z_.]{5,}\] ", text):  # the cause, under any wrappers
                text = text[named.start() :]
            # The rest is a query plan or a Java stack trace.
            cause = re.split(r"SQLSTATE|\n\s+at |\nJVM stacktrace|\n== ", text)[0]
            raise DatabaseError(
                f"Spark: {' '.join(cause.split())[:LONGEST_MESSAGE]}", sql
            ) from error

    def sql(self, statement: str) -> list[tuple[Any, ...]]:
        return self.run(statement, lambda: list(self.spark.sql(statement).collect()))

    def clean_up(self, work: Callable[[], object]) -> None:
        """If the session is lost, the first error is the one to tell. What stays is a leftover."""
        with suppress(DatabaseError):
            self.run(None, work, NEVER)

    def schemas(self, catalog: Name = ()) -> dict[Name, Name]:
        listed = self.sql(f"SHOW SCHEMAS IN {sql_name(catalog)}" if catalog else "SHOW SCHEMAS")
        return {name: name for name in ((*catalog, *split(row[0])) for row in listed)}

    def tables(self, schema: Name) -> dict[Name, Name]:
        listed = self.sql(f"SHOW TABLES IN {sql_name(schema)}")
        found = ((name,) if is_temporary else (*schema, name) for _, name, is_temporary in listed)
        return {name: name for name in found}

    def close(self) -> None:
        self._thread.close()
        if self._owned:
            self.spark.stop()

    def _cancel(self) -> None:
        with suppress(*FAILURES):  # a lost server fails the statement by itself
            self._interrupt(self._tag)


def sql_name(name: Name) -> str:
    return ".".join("`" + part.replace("`", "``") + "`" for part in name)


def _open_url(url: str) -> Any:
    from pyspark.sql.connect.client.retries import DefaultPolicy
    from pyspark.sql.connect.session import SparkSession as RemoteSession

    try:
        session = RemoteSession(url)
    except (PySparkException, ValueError):  # their messages quote the URL, token and all
        raise UsageError(
            "The Spark Connect URL is malformed. Write sc://host:port, or sc://host:port/;token=..."
        ) from None
    session.client.set_retry_policies([DefaultPolicy(max_retries=RETRIES, max_backoff=1000)])
    return session
