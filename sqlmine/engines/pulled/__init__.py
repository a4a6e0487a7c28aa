"""Any other database, through its DB-API, ADBC or SQLAlchemy connection.

It sends rows and takes results, in standard SQL. Nothing is counted there, and it has no scratch.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

import pyarrow as pa

from sqlmine.engines import names
from sqlmine.engines.base import UNKNOWN, Capabilities, Engine, ItemTypes
from sqlmine.engines.column_fit import ColumnFit
from sqlmine.engines.inputs import ANY_TABLE, Inputs
from sqlmine.engines.names import Name
from sqlmine.engines.pulled import flat, transactions
from sqlmine.engines.pulled.connecting import opened
from sqlmine.engines.pulled.watching import watched
from sqlmine.engines.widening import widest
from sqlmine.errors import DatabaseError, DataError, OutputError, SqlmineError, UsageError
from sqlmine.model import NO_HINTS, Hints, Resources, WriteMode


class Pulled(Engine):
    dialect = "pulled"
    can = Capabilities(keep_types=False)

    def __init__(self, con: object, resources: Resources) -> None:
        super().__init__(con, resources)
        self._batch_rows = resources.tuning.pulled_rows
        self._link = self._cleanup.enter_context(opened(con))
        if self._link.dialect.name == "sqlite":  # which has its own file, and those attached
            files = self.fetch(self.render("engines/pulled/engine:files"))["file"]
            self.inputs += Inputs.of_files(*files.to_pylist())

    def quote(self, *parts: str) -> str:
        return ".".join(map(self._link.quote, parts))

    def resolve(self, table: str) -> str:
        quoted = self.quote(*names.split(table))
        try:
            self._columns_of(quoted)
        except DatabaseError as error:
            raise DataError(f"Cannot read the table {table!r}. {error}") from error
        return quoted

    @contextmanager
    def tracking_inputs(self, select: str) -> Iterator[None]:
        """No driver says what a query reads, so any word in it may name a table, or a view."""
        self.inputs += Inputs(frozenset(map(_as_table, _words(select))))
        self.inputs += Inputs.suspecting(ANY_TABLE)
        yield

    def changed_with(self, name: Name) -> Inputs:
        return Inputs(frozenset({_as_table(max(_words(name[-1]), key=len, default=""))}))

    def survives_errors(self) -> bool:
        return self._link.survives_errors

    def may_alter(self, name: Name) -> bool:
        return transactions.may_define(self._link)

    def columns(self, select: str) -> dict[str, str]:
        return self._columns_of(f"(\n{select}\n)")

    def stream(self, select: str, take: Callable[[pa.Table], object]) -> None:
        with (
            transactions.reading(self._link),
            watched(self._link.cancel, self.deadline),
            closing(self._link.batches(select, self._batch_rows)) as batches,
        ):
            for batch in batches:
                self.deadline.check()
                take(batch)

    def fetch(self, select: str, hints: Hints = NO_HINTS) -> pa.Table:
        batches: list[pa.Table] = []
        self.stream(select, batches.append)
        schema = widest([batch.schema for batch in batches])
        rows = pa.concat_tables(batch.cast(schema) for batch in batches)
        return flat.with_lists(rows.rename_columns(list(map(self._link.normal, schema.names))))

    def _columns_of(self, source: str) -> dict[str, str]:
        nothing = self.fetch(self.render("engines/pulled/engine:nothing", source=source))
        return dict.fromkeys(nothing.column_names, UNKNOWN)

    def _output(self, table: str, mode: WriteMode) -> tuple[Name, bool]:
        name, exists = names.split(table), False
        if "" in name or len(name) > 2:
            raise UsageError(f"{table!r} is not a table name. Write table or schema.table.")
        with suppress(DatabaseError):  # if it exists after all, creating it fails
            exists = self._link.may_exist(name) and bool(self._columns_of(self.quote(*name)))
        if exists and mode == "create":
            raise OutputError(
                f"The table {table!r} exists. Use replace=True or append=True, or another name."
            )
        if not exists:
            self._check_may_define(name)
        return name, exists

    @contextmanager
    def _staged(self, name: Name, rows: pa.Table, types: ItemTypes) -> Iterator[pa.Table]:
        yield rows

    def _fit(self, name: Name, staged: pa.Table) -> ColumnFit:
        """By name alone. Whether the values fit shows when they are read back."""
        result = dict.fromkeys(staged.column_names, UNKNOWN)
        return ColumnFit(result, self._columns_of(self.quote(*name)), lambda *_: False)

    def _write(self, name: Name, staged: pa.Table, mode: WriteMode, fit: ColumnFit | None) -> None:
        link, target = self._link, self.quote(*name)
        rows = flat.storable(staged, link.has_arrays)
        if fit and mode == "replace" and not fit.is_whole():
            _check_is_result(names.show(name), staged, fit)
        if new_columns := [*fit.missing, *fit.added] if fit else []:
            self._check_may_define(name)
        if fit:
            rows = rows.rename_columns([fit.places.get(n, n) for n in rows.column_names])
        is_created = False
        try:
            with transactions.writing(link) as begin:
                if not fit:
                    link.create(name, rows.schema)
                    is_created = True
                for column in new_columns:
                    link.run(f"ALTER TABLE {target} ADD {link.definition(rows.field(column))}")
                begin()
                if mode == "replace":
                    link.run(f"DELETE FROM {target}")
                link.insert(name, rows, self._batch_rows)
                self._check_stored(name, rows)
        except BaseException:
            if is_created and link.survives_errors:  # some databases cannot roll that back
                with suppress(SqlmineError), transactions.writing(link):
                    link.run(f"DROP TABLE {target}")
            raise

    def _check_may_define(self, name: Name) -> None:
        if not transactions.may_define(self._link):
            raise OutputError(
                f"Cannot write the table {names.show(name)!r}: making or altering it would commit "
                "the connection's open transaction. Commit or roll back first."
            )

    def _check_stored(self, name: Name, rows: pa.Table) -> None:
        """A database may round a number or cut a text to fit its column, and say nothing."""
        columns = list(map(self.quote, rows.column_names))
        ask = self.render("engines/pulled/engine:stored", table=self.quote(*name), columns=columns)
        unseen = Counter(map(repr, rows.to_pylist()))
        with closing(self._link.batches(ask, self._batch_rows)) as batches:
            for batch in batches:
                self.deadline.check()
                with suppress(pa.ArrowException):  # then these are not our rows
                    stored = batch.rename_columns(rows.column_names).cast(rows.schema)
                    unseen -= Counter(map(repr, stored.to_pylist()))
        if unseen:
            raise OutputError(
                f"Cannot write the table {names.show(name)!r}: its columns would change some of "
                "the result's values. Give them wider types, or write to a file."
            )


def _check_is_result(table: str, rows: pa.Table, fit: ColumnFit) -> None:
    """No driver says which tables lie behind a view, so only an earlier result is replaced."""
    lists = set(flat.lists_of(rows.schema)) & flat.ITEM_LISTS
    if not lists or lists & set(fit.missing):
        raise OutputError(
            f"The table {table!r} holds no such result, and may be an input of this run, as "
            "behind a view. Drop it first, or name another."
        )


def _as_table(word: str) -> Name:
    """A digest, since a saved lattice lists its inputs, and a query may hold a secret."""
    return Pulled.dialect, hashlib.sha256(word.encode()).hexdigest()[:16]


def _words(sql: str) -> list[str]:
    return re.findall(r"\w+", sql.casefold())
