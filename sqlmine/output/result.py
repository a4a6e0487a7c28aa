"""`Result`: any table of rows with the record of its run, and the two kinds that mining gives."""

import copy
from collections.abc import Callable, Mapping
from typing import Any, Self

import pyarrow as pa

from sqlmine.engines import connect
from sqlmine.engines.inputs import PathLike
from sqlmine.errors import GuardError
from sqlmine.keywords import public
from sqlmine.model import Run
from sqlmine.output import display, formats, frames, keys, record, tables
from sqlmine.output.plots import Plot, plot
from sqlmine.output.tables import ResultOrigin, Target
from sqlmine.thresholds import check_whole


class Result:
    """Rows of any shape. A new kind of result subclasses this and sets `noun`.

    `rows` is a function where the rows were written with `into=` and are read on demand.
    """

    noun = "row"  # what one row is
    unit = "basket"  # what `run.baskets` counts
    own_formats: tuple[str, ...] = ()  # that `write` takes beside those of any result
    page_parts: Mapping[str, Any] = {}  # more fields of the `Report` that is its HTML page

    def __init__(
        self,
        rows: pa.Table | Callable[[], pa.Table],
        run: Run,
        origin: ResultOrigin | None = None,
        length: int | None = None,
    ) -> None:
        self.run, self.origin = run, origin or ResultOrigin()
        self._rows, self._length = rows, length

    def __len__(self) -> int:
        return len(self.to_arrow()) if self._length is None else self._length

    def to_arrow(self) -> pa.Table:
        """The rows as an Arrow table."""
        if callable(self._rows):
            self._rows = self._rows()
        return self._rows

    def to_shown(self) -> pa.Table:
        """The rows with the columns that are printed. Frames, files and tables have them all."""
        return self.to_arrow()

    def to_reader(self) -> pa.RecordBatchReader:
        """The rows as Arrow batches."""
        return self.to_arrow().to_reader()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.to_arrow().__arrow_c_stream__(requested_schema)

    def to_pandas(self) -> Any:
        """The rows as a pandas frame."""
        return frames.to_pandas(self.to_arrow())

    def to_polars(self) -> Any:
        """The rows as a polars frame."""
        return frames.to_polars(self.to_arrow())

    def with_keys(self) -> Self:
        """The same rows with a `rule_key` or `itemset_key`, which only items and group decide."""
        keyed = copy.copy(self)
        keyed._rows = keys.with_keys(self.to_arrow())
        return keyed

    @public()
    def require(self, *, min_rows: int | None = None) -> Self:
        """This result, unless it fails a guard. Call it before anything is written.

        Args:
            min_rows: Fail if the result has fewer rows than this.
        """
        check_whole("min_rows", min_rows, 0)
        if min_rows and len(self) < min_rows:
            found = f"The result has {record.headline(self)}, which is under"
            remedy = ["Check the source, or lower the thresholds.", *record.remarks(self)]
            raise GuardError(f"{found} min_rows={min_rows}. {' '.join(remedy)}")
        return self

    @public()
    def plot(self, kind: str | None = None) -> Plot:
        """A chart of the rows. It needs the extra `report`.

        Args:
            kind: For rules, `scatter`, `network` or `heatmap`. By default, the most telling one.
        """
        return plot(self, kind)

    @public()
    def write(self, path: PathLike, *, format: str | None = None) -> None:
        """Write a file. An existing one is replaced, whole or not at all.

        Args:
            path: The file, ending in .parquet, .csv, .json, .jsonl, .xlsx, .pmml, .html or .txt.
            format: The format, such as `csv`, if the extension does not give it.
        """
        formats.write(self, path, format)

    @public()
    def to_table(
        self,
        name: str,
        con: object = None,
        *,
        replace: bool = False,
        append: bool = False,
        long: str | None = None,
        stamp: bool | None = None,
    ) -> None:
        """Write a table, with the items as arrays.

        Args:
            name: The table, as `table` or `schema.table`.
            con: The database. By default, the one that was mined.
            replace: Replace the rows of the table if it exists.
            append: Add to the table if it exists.
            long: A second table with a row for each item, such as `(rule_id, side, item)`. The
                first then gains that id.
            stamp: Give each row its key, the id and the time of this run, and its place in it. By
                default only an append does.
        """
        origin = self.origin.moved_to(con)
        target = Target(name, tables.write_mode(replace, append), long, stamp)
        rows = self.to_arrow()
        with connect(origin.con, origin.resources) as engine:
            draft = tables.write(engine, origin, target, rows, self.noun)
        self.run = draft.recorded_in(self.run)

    def __repr__(self) -> str:
        if callable(self._rows):
            return f"{record.headline(self)}, in the database"
        return display.as_text(self)

    def _repr_html_(self) -> str | None:
        return None if callable(self._rows) else display.as_html(self)


class Streamed(Result):
    """Rows too many to hold, which can be written once."""

    def __init__(self, batches: pa.RecordBatchReader, run: Run) -> None:
        super().__init__(batches.read_all, run)
        self._batches = batches

    def to_reader(self) -> pa.RecordBatchReader:
        return self._batches


class Itemsets(Result):
    """Itemsets, each with its count and support."""

    noun = "itemset"

    def to_mlxtend(self) -> Any:
        """The pandas frame that mlxtend's `fpgrowth` gives and its `association_rules` takes."""
        return frames.mlxtend_itemsets(self.to_arrow())


class Rules(Result):
    """Association rules, each with its counts and measures."""

    noun = "rule"

    def to_mlxtend(self) -> Any:
        """The pandas frame that mlxtend's `association_rules` gives."""
        return frames.mlxtend_rules(self.to_arrow(), self.run.baskets)
