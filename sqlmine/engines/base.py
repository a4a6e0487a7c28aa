"""What an engine must do. An engine runs SQL; it knows no algorithm and no table's meaning."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

import pyarrow as pa

from sqlmine.engines.cancelling import Deadline
from sqlmine.engines.inputs import Inputs
from sqlmine.engines.names import Name
from sqlmine.model import NO_HINTS, Hints, WriteMode


@dataclass(frozen=True)
class Capabilities:
    """What an engine can do. Code outside its folder asks this, and never which engine it is."""

    run_on_client: bool = False
    run_cheap_statements: bool = False
    publish_queries: bool = False
    read_in_place: bool = False
    keep_row_order: bool = False
    leave_scratch: bool = False


class Engine(Protocol):
    """One run's hold on a database. A failed statement raises `DatabaseError`."""

    dialect: str  # names the macro file in sql/dialects
    can: Capabilities
    deadline: Deadline  # starts on connecting; restart it for each further call
    inputs: Inputs  # what has been noted so far

    def quote(self, identifier: str) -> str:
        """One name as SQL."""

    def resolve(self, table: str) -> str:
        """A user's table or view as SQL, or a `DataError` that lists those that exist."""

    def tracking_inputs(self, select: str) -> AbstractContextManager[None]:
        """Add to `inputs` what a query reads. It is not run, but statements like it are, within."""

    def output_name(self, table: str) -> Name:
        """The name in full of a table to write, whether or not it exists."""

    def changed_with(self, table: str) -> Inputs:
        """The tables and folders that writing an existing table would change."""

    def columns(self, select: str) -> dict[str, str]:
        """The SQL type of each column of a query, which is not run."""

    def create(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        """Store a query's rows as scratch that SQL can call `name`; return how many."""

    def append(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        """Add rows to scratch; return how many. Used only with `cheap_statements`."""

    def upload(self, name: str, rows: pa.Table) -> None:
        """Store Arrow rows as scratch."""

    def fetch(self, select: str, hints: Hints = NO_HINTS) -> pa.Table:
        """A query's rows."""

    def drop(self, name: str) -> None:
        """Remove scratch, if it exists. This must work after an error or an interrupt."""

    def check_output(self, table: str, mode: WriteMode) -> bool:
        """Whether the table exists. Raises, before any work, what `publish` would."""

    def check_append(self, table: str, rows: pa.Table, types: dict[str, str]) -> None:
        """Raise unless an existing table would store these rows with no value changed."""

    def publish(self, table: str, rows: pa.Table, mode: WriteMode, types: dict[str, str]) -> None:
        """Write a user's table, whole or not at all. A replaced one stays the same table.

        `types` gives, for the columns that hold items, the source's SQL type of one item.
        """

    def check_filter(self, source: str, where: str) -> None:
        """Raise early what a user's condition would."""
        return None

    def keep_unchanged(self, table: str) -> bool:
        raise NotImplementedError

    def in_transaction(self) -> bool:
        raise NotImplementedError

    def registered(self, name: str, rows: object) -> AbstractContextManager[None]:
        raise NotImplementedError

    def close(self) -> None:
        """Restore what was changed, and close the connection if it is ours."""
