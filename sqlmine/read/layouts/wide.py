"""The layouts with a column for each item or attribute: one-hot, and attributes."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmine.errors import DataError
from sqlmine.model import Attribute, Cells
from sqlmine.read import lookup
from sqlmine.read.layouts import ranges
from sqlmine.read.reading import Reading, Relation, is_id_name, kind, listed, shortened
from sqlmine.read.stage import Staged, stage

YES = ("1", "1.0", "true", "t", "yes", "y", "x", "on", "✓", "✔", "wahr", "ja", "vrai", "oui")
NO = ("0", "0.0", "false", "f", "no", "n", "", "-", "off", "falsch", "nein", "faux", "non")
MANY_SPELLINGS = ("NUMERIC", "INTERVAL")  # beside text and floats


@dataclass(frozen=True)
class Column:
    """What the cells of one column hold. In one-hot data, a cell that says no is not counted."""

    name: str
    position: int
    filled: int = 0
    variety: int = 0  # distinct values
    numbers: int = 0
    fractions: int = 0
    negatives: int = 0
    greatest: float | None = None
    word: str | None = None  # some value that is no number


def one_hot(reading: Reading, relation: Relation, names: Sequence[str]) -> Staged:
    cells, rows, columns = _survey(reading, relation, names, flags=True)
    ids = [column for column in columns if _is_one_hot_id(reading, column, columns, rows)]
    columns = _without(reading, columns, ids)
    for column in columns:
        if column.word is not None:
            raise DataError(
                f"The column {column.name!r} holds {shortened(column.word)}, which is no yes, no"
                " or quantity. Name the column under basket= or ignore_columns=, list the value"
                ' under missing=, or use layout="attributes".'
            )
        reading.dropped["cells with a negative quantity"] += column.negatives
    labels = [ranges.Label(column.position, column.name, low=math.ulp(0)) for column in columns]
    return _labelled(reading, cells, labels)


def attributes(reading: Reading, relation: Relation, names: Sequence[str]) -> Staged:
    cells, rows, columns = _survey(reading, relation, names, flags=False)
    cuts = ranges.asked(reading, relation, names)
    unique = (column for column in columns if column.variety == rows > 2)
    ids = [column for column in unique if is_id_name(column.name) and column.name not in cuts]
    plain, to_cut, fixed = [], [], reading.options.edges
    for column in _without(reading, columns, ids):
        cut = fixed[column.name].starts if column.name in fixed else cuts.get(column.name)
        if cut and column.word is not None:
            raise DataError(
                f"The column {column.name!r} cannot be cut into ranges, as it holds"
                f" {shortened(column.word)}. Mend that value, or list it under missing=."
            )
        if cut is None and column.name not in relation.nominal:
            cut = _usual_cut(reading, relation, column)
        if not cut or not column.filled or (isinstance(cut, int) and column.variety <= cut):
            plain.append(Attribute(column.name, column.position))
        else:
            to_cut.append(Attribute(column.name, column.position, cut))

    labels = [ranges.Label(column.position, f"{column.name}=", with_value=True) for column in plain]
    edges = {**ranges.edges(reading.work, cells.table, to_cut), **fixed}
    ranged = []
    for attribute in to_cut:
        own = ranges.labels(attribute, edges[attribute.name])
        labels += own
        ranged.append(replace(attribute, ranges=tuple(label.label for label in own)))
    # The numbers stay on the lines, where the ranges of other baskets' rules can be tested.
    carried = (*cells.carried, "position", "number")
    if typed := cells.cells:
        uncut = {c.name: typed.columns[c.name] for c in plain if c.name in typed.columns}
        cells = replace(cells, cells=replace(typed, columns=uncut) if uncut else None)
    return _labelled(reading, replace(cells, carried=carried, attributes=(*plain, *ranged)), labels)


def _usual_cut(reading: Reading, relation: Relation, column: Column) -> int:
    """How many ranges a column gets that `bins` does not name."""
    if not relation.text and kind(relation.columns[column.name]) not in ("number", "float"):
        return 0
    if column.word is not None:
        if column.variety > ranges.FEW and (
            column.numbers > column.filled / 2 or re.fullmatch(r"\d+,\d+", column.word)
        ):
            reading.notes.append(
                f"The column {column.name!r} is not cut into ranges, as it holds"
                f" {shortened(column.word)}. If that means no value, list it under missing=."
            )
        return 0
    if isinstance(reading.options.bins, int):
        return reading.options.bins
    return ranges.USUAL if column.variety > ranges.FEW or column.fractions else 0


def _is_one_hot_id(reading: Reading, column: Column, columns: Sequence[Column], rows: int) -> bool:
    """Whether a column numbers or names the rows. An id of 0 reads as no, so one may be absent."""
    if is_id_name(column.name):
        return rows <= 2 or column.word is not None or (column.greatest or 1) != 1
    if column.position > 0 or reading.options.keys or column.variety < max(rows - 1, 2):
        return False
    others_are_flags = all((other.greatest or 1) == 1 for other in columns[1:])
    return rows >= 10 or (column.variety == rows > 2 and (others_are_flags or not column.numbers))


def _without(reading: Reading, columns: list[Column], ids: list[Column]) -> list[Column]:
    if ids:
        reading.notes.append(f"Read as an id, with no items: {listed(c.name for c in ids)}.")
    return [column for column in columns if column not in ids]


def _survey(
    reading: Reading, relation: Relation, names: Sequence[str], *, flags: bool
) -> tuple[Staged, int, list[Column]]:
    """A scratch row for each filled cell, how many rows they came from, and what they hold."""
    staged = stage(reading, relation, {f"cell_{n}": name for n, name in enumerate(names)})
    texts = []
    for cell, sql_type in staged.types.items():
        if flags and kind(sql_type) == "boolean":
            texts.append(f"CASE WHEN {cell} THEN '1' END")
        elif flags and kind(sql_type) in ("number", "float"):
            texts.append(reading.work.spell("text", f"nullif({cell}, 0)"))
        else:
            collated = lookup.is_text(sql_type) and not (flags or relation.text)
            texts.append(reading.work.spell("plain" if collated else "text", cell))
    cells, columns = _cells(reading, staged, names, texts, flags=flags)
    if not (flags or relation.text) and (misspelt := _misspelt(reading, staged, columns)):
        texts = [
            reading.work.spell("plain", _one_spelling(reading, c) if c in misspelt else c)
            for c in staged.types
        ]
        cells, columns = _cells(reading, staged, names, texts, flags=flags)
    if not (flags or relation.text):
        typed = {
            name: cell
            for name, (cell, sql_type) in zip(names, staged.types.items(), strict=True)
            if _has_spellings(sql_type) or kind(sql_type) == "number"
        }
        cells = replace(cells, cells=Cells(staged.table, typed))
    return cells, staged.table.rows, columns


def _has_spellings(sql_type: str) -> bool:
    return lookup.is_text(sql_type) or kind(sql_type) == "float" or sql_type in MANY_SPELLINGS


def _one_spelling(reading: Reading, cell: str) -> str:
    return reading.work.render("read/one_spelling:one_spelling", column=cell)


def _misspelt(reading: Reading, staged: Staged, columns: Sequence[Column]) -> list[str]:
    """The cells to spell anew, if any column's texts and values do not match one to one.

    That is so where 1 and 1.0 are one number, or where a collation makes Red and red one.
    """
    variety = {
        cell: column.variety
        for (cell, sql_type), column in zip(staged.types.items(), columns, strict=True)
        if _has_spellings(sql_type)
    }
    if not variety:
        return []
    found = reading.work.row("read/variety", table=staged.table, cells=variety)
    return [] if found == variety else list(variety)


def _cells(
    reading: Reading, staged: Staged, names: Sequence[str], texts: Sequence[str], *, flags: bool
) -> tuple[Staged, list[Column]]:
    cells = reading.work.basket_table(
        "read/wide_cells",
        table=staged.table,
        carried=staged.carried,
        texts=texts,
        flags=flags,
        no=", ".join(map(reading.literal, NO)),
        yes=", ".join(reading.literal(word) for word in YES if word.isascii()),
        ticks=", ".join(f"'{word.encode().hex()}'" for word in YES if not word.isascii()),
        decimal_comma=reading.decimal_comma,
    )
    found = {
        row["position"]: row for row in reading.work.fetch("read/survey", cells=cells).to_pylist()
    }
    columns = [Column(name, **found.get(n, {"position": n})) for n, name in enumerate(names)]
    return replace(staged, table=cells), columns


def _labelled(reading: Reading, cells: Staged, labels: Sequence[ranges.Label]) -> Staged:
    uploaded = ranges.uploaded(reading.work, labels)
    table = reading.work.basket_table(
        "read/wide_lines", cells=cells.table, labels=uploaded, carried=cells.carried
    )
    return replace(cells, table=table)
