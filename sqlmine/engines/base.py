"""What an engine must do, and what all do alike. It knows no algorithm and no table's meaning."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, Self

import pyarrow as pa

from sqlmine.engines import limits, names, templates
from sqlmine.engines.cancelling import Deadline
from sqlmine.engines.column_fit import ColumnFit
from sqlmine.engines.inputs import Inputs
from sqlmine.engines.names import Catalog, Name
from sqlmine.engines.own_outputs import is_result
from sqlmine.errors import DatabaseError, OutputError
from sqlmine.model import NO_HINTS, Hints, Resources, WriteMode

ItemTypes = Mapping[str, str]  # for each column of items, the source's SQL type of one item
UNKNOWN = "UNKNOWN"  # the type of a column, where the driver has no name for it


@dataclass(frozen=True)
class Capabilities:
    """What an engine can do. Code outside its folder asks this, and never which engine it is."""

    run_on_client: bool = False  # so that it reads the client's files and frames
    run_cheap_statements: bool = False  # so that a plan of many small statements pays
    publish_queries: bool = False  # a result goes into a table without leaving the database
    read_in_place: bool = False  # a source that cannot change needs no copy
    keep_row_order: bool = False  # a table gives its rows back in the order of writing
    keep_types: bool = True  # a table gives its columns back in the types of writing
    leave_scratch: bool = False  # scratch has a place of its own, where a killed run leaves it


class Engine(Protocol):
    """One run's hold on a database. A failed statement raises `DatabaseError`."""

    dialect: ClassVar[str]  # its folder in sql/engines/
    can: ClassVar[Capabilities]
    tuning: ClassVar[Mapping[str, Any]] = {}  # where the usual `Tuning` does not suit it
    deadline: Deadline  # starts on connecting; restart it for each further call
    inputs: Inputs  # the user's tables and files that it has read
    _cleanup: ExitStack  # restores what was changed, and closes a connection of our own

    def __init__(self, con: object, resources: Resources) -> None:
        limits.check(resources)
        self.deadline, self.inputs = Deadline(resources.timeout), Inputs()
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._cleanup.close()

    @property
    def shares(self) -> int:
        """Into how many parts to cut a heavy query, if the planner cannot share it out itself."""
        return 1

    def render(self, template: str, /, *arguments: object, **parameters: object) -> str:
        return templates.render(self.dialect, template, *arguments, **parameters)

    def quote(self, *parts: str) -> str:
        """A name as SQL, such as a column's, or a schema's and a table's."""
        return names.double_quote(*parts)

    def resolve(self, table: str) -> str:
        """A user's table or view as SQL, or a `DataError` that lists those that exist."""
        return self.quote(*names.source(table, self._catalog()[0]))

    def tracking_inputs(self, select: str) -> AbstractContextManager[None]:
        """Add to `inputs` what a query reads. It is not run, but statements like it are, within."""

    @staticmethod
    def inputs_of(frame: Any) -> Inputs:
        """What one of the driver's frames reads."""
        return Inputs()

    def check_filter(self, source: str, where: str) -> None:
        """Raise early what a user's condition would, if failing later does harm."""
        return None

    def survives_errors(self) -> bool:
        """False if a statement must not be tried, as its failure would abort the caller's work."""
        return True

    def columns(self, select: str) -> dict[str, str]:
        """The SQL type of each column of a query, which is not run."""

    def create(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        """Store a query's rows as scratch that SQL can call `name`; return how many."""

    def upload(self, name: str, rows: pa.Table) -> None:
        """Store Arrow rows as scratch."""

    def fetch(self, select: str, hints: Hints = NO_HINTS) -> pa.Table:
        """A query's rows."""

    def stream(self, select: str, take: Callable[[pa.Table], object]) -> None:
        """Hand over a query's rows in one batch or more. It needs no scratch."""
        take(self.fetch(select))

    def drop(self, name: str) -> None:
        """Remove scratch, if it exists. This must work after an error or an interrupt."""

    def leftovers(self, older_than: float, remove: bool) -> list[str]:
        """The scratch of dead runs or, where that is unknown, of runs so many seconds old."""
        return []

    def check_output(self, table: str, mode: WriteMode) -> tuple[Name, bool]:
        """The table's full name, and whether it exists. Raises early what `publish` would."""
        return self._output(table, mode)

    def changed_with(self, name: Name) -> Inputs:
        """The tables and folders that writing an existing table would change."""

    def refuse_overwrite(self, table: str, name: Name, inputs: Inputs) -> None:
        """Raise if writing an existing table could change one of the inputs."""
        stored = self.render("tables:copy", table=self.quote(*name))
        inputs.refuse_change(
            f"The table {table!r}", self.changed_with(name), lambda: is_result(self.columns(stored))
        )

    def may_alter(self, name: Name) -> bool:
        """False if it is known that columns cannot be added to an existing table."""
        return True

    def check_append(
        self, table: str, rows: pa.Table, types: ItemTypes, adding: Sequence[str] = ()
    ) -> None:
        """Raise unless an existing table would store these rows with no value changed."""
        name, _ = self._output(table, "append")
        with self._writing(table), self._staged(name, rows, types) as staged:
            self._fit(name, staged).adding(adding).check_append(table)

    def publish(
        self,
        table: str,
        rows: pa.Table | str,
        mode: WriteMode,
        types: ItemTypes,
        adding: Sequence[str] = (),
    ) -> int:
        """Write a user's table, whole or not at all. A replaced one stays the same table.

        `rows` may be a query if the engine can `publish_queries`. Returns how many there were.
        An append first gives the table the columns in `adding`.
        """
        name, exists = self._output(table, mode)
        with self._writing(table), self._staged(name, rows, types) as staged:
            fit = self._fit(name, staged).adding(adding) if exists else None
            if fit and mode == "append":
                fit.check_append(table)
            counted = self._write(name, staged, mode, fit)
        return len(rows) if counted is None else counted

    # Each of the next five is needed only by an engine with the capability that it names.

    def append(self, name: str, select: str, hints: Hints = NO_HINTS) -> int:
        """Add rows to scratch; return how many."""
        raise NotImplementedError("run_cheap_statements")

    def thin(self, name: str, condition: str, columns: Mapping[str, str]) -> int:
        """Cut scratch down to some `columns` (new name -> old) of the rows that meet a condition;
        return how many rows went."""
        raise NotImplementedError("run_on_client")

    def registered(self, name: str, rows: object) -> AbstractContextManager[None]:
        """Let SQL read a frame or an Arrow object under this name."""
        raise NotImplementedError("run_on_client")

    def in_transaction(self) -> bool:
        """Whether the caller has begun one."""
        raise NotImplementedError("run_on_client")

    def keep_unchanged(self, table: str) -> bool:
        """Whether a table, as `resolve` gave it, is sure not to change until this run ends."""
        raise NotImplementedError("read_in_place")

    def _catalog(self) -> tuple[Catalog, Catalog]:
        """The tables and the schemas, under each name that the database takes for them."""

    def _output(self, table: str, mode: WriteMode) -> tuple[Name, bool]:
        """`names.output`, with the engine's own reasons to refuse."""

    def _staged(self, name: Name, rows: pa.Table, types: ItemTypes) -> AbstractContextManager[Any]:
        """The rows for a table, with items in their own type, as `_fit` and `_write` take them."""

    def _fit(self, name: Name, staged: Any) -> ColumnFit:
        """How the staged rows, by default a query, fit an existing table."""
        result = self.columns(staged)

        def changes(column: str, stored: str) -> bool:
            asked = {"column": self.quote(column), "own": result[column], "stored": stored}
            sql = self.render("engines/changed", **asked, rows=f"({staged})", cast="TRY_CAST")
            return bool(self.fetch(sql))

        return ColumnFit(result, self.columns(f"SELECT * FROM {self.quote(*name)}"), changes)

    def _write(self, name: Name, staged: Any, mode: WriteMode, fit: ColumnFit | None) -> int | None:
        """Fill a table, which is new if there is no `fit`. A query's rows must be counted."""

    @contextmanager
    def _writing(self, table: str) -> Iterator[None]:
        try:
            yield
        except DatabaseError as error:
            raise OutputError(f"Cannot write the table {table!r}. {error}") from error
