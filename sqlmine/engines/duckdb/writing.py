"""Writes a result to a user's table in DuckDB, and keeps what else belongs to that table."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from sqlmine.engines.base import Engine, ItemTypes
from sqlmine.engines.column_fit import ColumnFit
from sqlmine.engines.names import Name
from sqlmine.engines.names import double_quote as quote
from sqlmine.errors import DatabaseError
from sqlmine.model import WriteMode


@contextmanager
def staged(engine: Engine, rows: pa.Table | str, types: ItemTypes) -> Iterator[str]:
    """A query of the rows, with their items in the source's own type."""
    with ExitStack() as stack:
        select = rows
        if not isinstance(rows, str):
            view = f"sqlmine_{secrets.token_hex(4)}_result"
            stack.enter_context(engine.registered(view, rows))
            select = f"FROM {view}"
        casts = [
            f"CAST({quote(column)} AS {types[column]}{'[]' * kind.endswith('[]')}) "
            f"AS {quote(column)}"
            for column, kind in engine.columns(select).items()
            if column in types
        ]
        yield f"SELECT * REPLACE ({', '.join(casts)}) FROM ({select})" if casts else select


@dataclass(frozen=True)
class TableWriter:
    engine: Engine
    run: Callable[..., list[tuple[Any, ...]]]  # a statement, with its parameters
    atomic: Callable[[], AbstractContextManager[None]]  # makes the statements within one change

    def write(self, name: Name, staged: str, mode: WriteMode, fit: ColumnFit | None) -> int:
        target = quote(*name)
        if fit is None:
            return int(self.run(f"CREATE TABLE {target} AS {staged}")[0][0])
        if mode == "append":
            with self.atomic():
                for statement in fit.additions(target, quote):
                    self.run(statement)
                return self.engine.append(f"{target} BY NAME", staged)
        defaults = self.run(self.engine.render("engines/duckdb/engine:defaults"), *name)
        if fit.is_whole(column for (column,) in defaults):
            with self.atomic():
                self.run(f"DELETE FROM {target}")
                return self.write(name, staged, "append", fit)
        indexes = list(self._lasting_indexes(name, staged))
        with self.atomic():
            self.run(f"DROP TABLE {target}")
            rows = self.write(name, staged, "create", None)
            for statement in indexes:
                self.run(statement)
        return rows

    def _lasting_indexes(self, name: Name, select: str) -> Iterator[str]:
        """Statements that give a remade table those of its indexes that fit its new columns."""
        ask = self.engine.render("engines/duckdb/engine:indexes")
        for index, is_unique, keys in self.run(ask, *name):
            with suppress(DatabaseError):  # its columns are gone
                types = self.engine.columns(f"SELECT {keys} FROM ({select})").values()
                if not any("[" in kind for kind in types):  # a list has no index
                    kind = "UNIQUE INDEX" if is_unique else "INDEX"
                    yield f"CREATE {kind} {quote(index)} ON {quote(*name)} ({keys})"
