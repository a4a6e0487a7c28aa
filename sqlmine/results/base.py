"""`Result`: any table of rows with the record of its run, and the two kinds that mining gives."""

import importlib
import io
from collections.abc import Callable
from typing import Any

import pyarrow as pa

from sqlmine.errors import UsageError
from sqlmine.model import Run
from sqlmine.results import display, record, tables
from sqlmine.results.files import PathLike, replacing
from sqlmine.results.formats import writer_for
from sqlmine.results.tables import Origin

__all__ = ["Itemsets", "Origin", "Result", "Rules"]


class Result:
    """Rows of any shape. A new kind of result subclasses this and sets `noun`.

    `rows` is a function where the rows were written with `into=` and are read on demand.
    """

    noun = "row"  # what one row is
    unit = "basket"  # what `run.baskets` counts

    def __init__(
        self,
        rows: pa.Table | Callable[[], pa.Table],
        run: Run,
        origin: Origin | None = None,
        length: int | None = None,
    ) -> None:
        self._rows, self.run, self.origin, self._length = rows, run, origin or Origin(), length

    def __len__(self) -> int:
        return len(self.to_arrow()) if self._length is None else self._length

    def to_arrow(self) -> pa.Table:
        if callable(self._rows):
            self._rows = self._rows()
        return self._rows

    def to_reader(self) -> pa.RecordBatchReader:
        return self.to_arrow().to_reader()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def to_pandas(self) -> Any:
        _require("pandas")
        return self.to_arrow().to_pandas()

    def to_polars(self) -> Any:
        return _require("polars").from_arrow(self.to_arrow())

    def write(self, path: PathLike, *, format: str | None = None) -> None:
        """Replace a file, whole or not at all, in the format of its extension."""
        writer = writer_for(path, format)
        with replacing(path) as stream:
            writer(self, stream)

    def to_table(
        self,
        name: str,
        con: object = None,
        *,
        replace: bool = False,
        append: bool = False,
        long: str | None = None,
    ) -> None:
        """Write a table in `con`, by default the database that was mined."""
        origin = self.origin if con is None else Origin(con)
        tables.publish(origin, name, self.to_arrow(), tables.write_mode(replace, append))

    def __repr__(self) -> str:
        if callable(self._rows):
            return f"{record.headline(self)}, in the database"
        text = io.BytesIO()
        display.write_aligned(self._rows[: display.SHOWN_ROWS], text)
        lines = [record.headline(self), text.getvalue().decode().rstrip("\n"), *self._remarks()]
        return "\n".join(lines)

    def _repr_html_(self) -> str | None:
        if callable(self._rows):
            return None
        return display.as_html(display.preview(self._rows), record.headline(self), self._remarks())

    def _remarks(self) -> list[str]:
        left_out = len(self) - display.SHOWN_ROWS
        more = [f"... and {left_out:,} more"] if left_out > 0 else []
        return [*more, *record.remarks(self)]


class Itemsets(Result):
    noun = "itemset"


class Rules(Result):
    noun = "rule"


def _require(package: str) -> Any:
    try:
        return importlib.import_module(package)
    except ModuleNotFoundError as error:
        raise UsageError(f"This needs {package}: pip install {package}") from error
