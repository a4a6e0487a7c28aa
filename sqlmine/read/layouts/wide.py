"""What the one-hot and the attributes layout share: a row for each cell, and a survey of them."""

from collections.abc import Mapping, Sequence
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


def cells(
    reading: Reading,
    relation: Relation,
    staged: Staged,
    names: Sequence[str],
    texts: Sequence[str],
    *,
    flags: Mapping[str, object] | None = None,
    numbers: Mapping[int, str] | None = None,
) -> tuple[Staged, list[Column]]:
    """A scratch row for each filled cell, and what each column holds. See wide_cells.sql."""
    table = reading.work.basket_table(
        "read/layouts/wide_cells",
        table=staged.table,
        carried=staged.carried,
        texts=texts,
        flags=flags,
        mark=usual_mark(reading) if relation.text else None,
        numbers=numbers or {},
    )
    thousands = "[.,]" if reading.decimal_comma or reading.options.decimal_mark else ","
    doubtful = f"{thousands}[0-9]{{3}}$|[^-+.,0-9eE]"
    survey = reading.work.fetch("read/layouts/wide:survey", cells=table, doubtful=doubtful)
    found = {row["position"]: row for row in survey.to_pylist()}
    columns = [Column(name, **found.get(n, {"position": n})) for n, name in enumerate(names)]
    return replace(staged, table=table), columns


def words(reading: Reading, cells: Staged, columns: Sequence[Column]) -> list[str]:
    """The commonest texts of some columns that are no numbers."""
    rows = reading.work.fetch(
        "read/layouts/wide:words",
        cells=cells.table,
        positions=[column.position for column in columns],
        most=MOST_MARKERS + 1,
    )
    return list(rows["word"].to_pylist())


def without_ids(reading: Reading, columns: list[Column], ids: list[Column]) -> list[Column]:
    if ids:
        reading.notes.append(f"Read as an id, with no items: {listed(c.name for c in ids)}.")
    return [column for column in columns if column not in ids]


def labelled(reading: Reading, cells: Staged, labels: Sequence[ranges.Label]) -> Staged:
    uploaded = ranges.uploaded(reading.work, labels)
    table = reading.work.basket_table(
        "read/layouts/wide:lines", cells=cells.table, labels=uploaded, carried=cells.carried
    )
    return replace(cells, table=table)
