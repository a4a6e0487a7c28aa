"""What the one-hot and the attributes layout share: a row for each cell, and a survey of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlmine.read.layouts import ranges
from sqlmine.read.reading import Reading, Relation, listed
from sqlmine.read.stage import Staged, stage
from sqlmine.read.values.text_values import MOST_MARKERS, usual_mark


@dataclass(frozen=True)
class Column:
    """What the cells of one column hold. In one-hot data, a cell that says no is not counted."""

    name: str
    position: int
    variety: int = 0  # distinct values, of which the next three are parts
    numbers: int = 0
    fractions: int = 0
    doubtful: int = 0  # numbers that cannot be read without the rest of the column, as 1,250
    negatives: int = 0  # cells
    greatest: float | None = None
    word: str | None = None  # some value that is no number


def staged(reading: Reading, relation: Relation, names: Sequence[str]) -> Staged:
    return stage(reading, relation, {f"cell_{n}": name for n, name in enumerate(names)})


@dataclass
class Survey:
    """The cells of some staged rows, as these `texts` spell them, and their distinct values."""

    reading: Reading
    rows: Staged
    names: Sequence[str]
    texts: Sequence[str]
    is_file: bool  # whose numbers may be written as people do
    flags: Mapping[str, object] | None = None  # see wide.sql

    def __post_init__(self) -> None:
        work, table, carried = self.reading.work, self.rows.table, self.rows.carried
        self.cells = work.basket_table(
            "read/layouts/wide:cells",
            table=table,
            carried=carried,
            texts=self.texts,
            flags=self.flags,
        )
        self.read({})

    def read(self, numbers: Mapping[int, str]) -> None:
        """Finds `values` and `columns`. `numbers` says how to read the cells of some positions."""
        reading, work = self.reading, self.reading.work
        mark = usual_mark(reading) if self.is_file else None
        self.values = work.table(
            "read/layouts/wide:values",
            cells=self.cells,
            flags=self.flags,
            mark=mark,
            numbers=numbers,
        )
        thousands = "[.,]" if reading.decimal_comma or reading.options.decimal_mark else ","
        doubtful = f"{thousands}[0-9]{{3}}$|[^-+.,0-9eE]"
        rows = work.fetch("read/layouts/wide:survey", values=self.values, doubtful=doubtful)
        found = {row.pop("position"): row for row in rows.to_pylist()}
        self.columns = [Column(name, n, **found.get(n, {})) for n, name in enumerate(self.names)]

    def words(self, columns: Sequence[Column]) -> list[str]:
        """The commonest texts of some columns that are no numbers."""
        positions = [column.position for column in columns]
        rows = self.reading.work.fetch(
            "read/layouts/wide:words",
            values=self.values,
            positions=positions,
            most=MOST_MARKERS + 1,
        )
        return list(rows["word"].to_pylist())

    def without_ids(self, is_id: Callable[[Column], bool]) -> list[Column]:
        if ids := [column.name for column in self.columns if is_id(column)]:
            self.reading.notes.append(f"Read as an id, with no items: {listed(ids)}.")
        return [column for column in self.columns if column.name not in ids]

    def lines(self, labels: Sequence[ranges.Label], *more: str) -> Staged:
        work, carried = self.reading.work, (*self.rows.carried, *more)
        named = ranges.uploaded(work, labels)
        table = work.basket_table(
            "read/layouts/wide:lines",
            cells=self.cells,
            values=self.values,
            labels=named,
            carried=carried,
        )
        return replace(self.rows, table=table, carried=carried)
