"""`Result`: any table of rows with the record of its run, and the two kinds that mining gives."""

import io
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from sqlmine.engines.inputs import PathLike
from sqlmine.model import Run
from sqlmine.output import display, frames, record, tables
from sqlmine.output.files import replacing
from sqlmine.output.formats import writer_for
from sqlmine.output.tables import ResultOrigin

if TYPE_CHECKING:
    from sqlmine.output.plots import Plot

__all__ = ["Itemsets", "Result", "ResultOrigin", "Rules", "Streamed"]


class Result:
    """Rows of any shape. A new kind of result subclasses this and sets `noun`.

    `rows` is a function where the rows were written with `into=` and are read on demand.
    """

    noun = "row"  # what one row is
    unit = "basket"  # what `run.baskets` counts
    page_parts: Mapping[str, Any] = {}

    def __init__(
        self,
        rows: pa.Table | Callable[[], pa.Table],
        run: Run,
        origin: ResultOrigin | None = None,
        length: int | None = None,
    ) -> None:
        self._rows, self.run, self.origin, self._length = (
            rows,
            run,
            origin or ResultOrigin(),
            length,
        )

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
        return frames.to_pandas(self.to_arrow())

    def to_polars(self) -> Any:
        return frames.to_polars(self.to_arrow())

    def plot(self, kind: str | None = None) -> "Plot":
        """A chart: for rules, `scatter`, `network` or `heatmap`. Needs the extra `report`."""
        from sqlmine.output.plots import plot  # slow to import

        return plot(self.to_arrow(), kind, self.origin.inputs)

    def write(self, path: PathLike, *, format: str | None = None) -> None:
        """Replace a file, whole or not at all, in the format of its extension."""
        writer = writer_for(path, format)
        with replacing(path, self.origin.inputs) as stream:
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
        """Write a table in `con`, by default the database that was mined.

        `long` names a second table, such as `(rule_id, side, item)`; the first then gains that id.
        """
        origin = self.origin if con is None else self.origin.moved_to(con)
        mode = tables.write_mode(replace, append)
        if long is None:
            tables.publish(origin, self.to_arrow(), name, mode)
        else:
            tables.publish_with_long(origin, self.to_arrow(), name, long, f"{self.noun}_id", mode)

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


class Streamed(Result):
    """Rows too many to hold, which can be written once."""

    def __init__(self, batches: pa.RecordBatchReader, run: Run) -> None:
        super().__init__(batches.read_all, run)
        self._batches = batches

    def to_reader(self) -> pa.RecordBatchReader:
        return self._batches


class Itemsets(Result):
    noun = "itemset"

    def to_mlxtend(self) -> Any:
        """The pandas frame that mlxtend's `fpgrowth` gives and its `association_rules` takes."""
        return frames.mlxtend_itemsets(self.to_arrow())


class Rules(Result):
    noun = "rule"

    def to_mlxtend(self) -> Any:
        """The pandas frame that mlxtend's `association_rules` gives."""
        return frames.mlxtend_rules(self.to_arrow())
