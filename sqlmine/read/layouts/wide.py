"""The layouts with a column for each item or attribute: one-hot, and attributes."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sqlmine.errors import DataError, UsageError
from sqlmine.model import Attribute, Cells
from sqlmine.read import lookup
from sqlmine.read.layouts import ranges
from sqlmine.read.reading import Reading, Relation, is_id_name, kind, listed, question, shortened
from sqlmine.read.stage import Staged, stage
from sqlmine.read.values.text_values import MOST_MARKERS, TextValues, as_missing, usual_mark

YES = ("1", "true", "t", "yes", "y", "x", "on", "✓", "✔", "wahr", "ja", "vrai", "oui")
NO = ("0", "0.0", "false", "f", "no", "n", "", "-", "off", "falsch", "nein", "faux", "non")
MANY_SPELLINGS = ("NUMERIC", "INTERVAL")  # beside text and floats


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


def is_flag(text: str) -> bool:
    """Whether a text says yes or no, also as 1.0 or 0E+00."""
    return text.lower() in (*YES, *NO) or bool(re.fullmatch(r"[01]([.,]0+)?([eE][-+]?0+)?", text))


def one_hot(reading: Reading, relation: Relation, names: Sequence[str]) -> Staged:
    for word in set(map(str.lower, reading.options.yes_words)) & set(NO):
        raise UsageError(f"{word!r} always means no, so it cannot be a word for yes.")
    cells, rows, columns = _survey(reading, relation, names, flags=True)
    ids = [column for column in columns if _is_one_hot_id(reading, column, columns, rows)]
    columns = _without(reading, columns, ids)
    if any(column.word is not None for column in columns):
        _check_words(reading, cells, columns)
    reading.dropped["cells with a negative quantity"] += sum(c.negatives for c in columns)
    labels = [ranges.Label(column.position, column.name, low=math.ulp(0)) for column in columns]
    return _labelled(reading, cells, labels)


def _check_words(reading: Reading, cells: Staged, columns: Sequence[Column]) -> None:
    """Beside a stated word for yes, one other word means no. Any more are asked about."""
    options, odd = reading.options, [column for column in columns if column.word is not None]
    words = _words(reading, cells, odd)
    spellings = list({word.lower(): word for word in words}.values())
    some_yes = any(column.numbers for column in columns)
    if options.yes_words and some_yes and len(spellings) == 1:
        reading.notes.append(f"Read as no: {shortened(words[0])}.")
        return
    ways: dict[str, dict[str, object]] = {}
    if not some_yes:
        ways |= {f"if {shortened(word)} means yes": {"yes": word} for word in spellings[:2]}
    elif len(odd) < len(columns) and not any(column.numbers for column in odd):
        ignored = [*options.ignored, *(column.name for column in odd)]
        ways["to leave out what holds no items"] = {"ignore_columns": ignored}
    if some_yes:
        ways |= as_missing(reading, words[1:] if options.yes_words else words)
    if not options.yes_words:
        ways["for items such as colour=red"] = {"layout": "attributes"}
    cause = f"The column {odd[0].name!r} holds {shortened(odd[0].word)}, which is no yes or no."
    raise question(cause, ways)


def attributes(reading: Reading, relation: Relation, names: Sequence[str]) -> Staged:
    cells, rows, columns = _survey(reading, relation, names, flags=False)
    cuts = ranges.asked(reading, relation, names)
    unique = (column for column in columns if column.variety == rows > 2)
    ids = [column for column in unique if is_id_name(column.name) and column.name not in cuts]
    plain, to_cut, worded, fixed = [], [], [], reading.options.edges
    for column in _without(reading, columns, ids):
        cut = fixed[column.name].starts if column.name in fixed else cuts.get(column.name)
        if cut is None:
            cut = _usual_cut(reading, relation, cells, column)
        if cut and column.word is not None:
            worded.append(column)
        elif not cut or not column.variety or (isinstance(cut, int) and column.variety <= cut):
            plain.append(Attribute(column.name, column.position))
        else:
            to_cut.append(Attribute(column.name, column.position, cut))
    if worded:
        raise _uncuttable(reading, cells, worded)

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


def _usual_cut(reading: Reading, relation: Relation, cells: Staged, column: Column) -> int:
    """How many ranges a column gets that `bins` does not name."""
    is_numeric = relation.text or kind(relation.columns[column.name]) in ("number", "float")
    if not is_numeric or column.name in relation.nominal:
        return 0
    cut = reading.options.bins
    if not isinstance(cut, int):
        cut = ranges.USUAL if column.numbers > ranges.FEW or column.fractions else 0
    if column.word is None:
        return cut
    if cut and column.numbers > column.variety / 2:
        words = _words(reading, cells, [column])
        if as_missing(reading, words) and (column.numbers > cut or column.fractions):
            return cut
        reading.notes.append(
            f"The column {column.name!r} is not cut into ranges, as it holds {shortened(words[0])}."
        )
    return 0


def _uncuttable(reading: Reading, cells: Staged, columns: Sequence[Column]) -> DataError:
    bins, first = reading.options.bins, columns[0]
    uncut = {**(bins if isinstance(bins, Mapping) else {}), **{c.name: 0 for c in columns}}
    ways = as_missing(reading, _words(reading, cells, columns))
    return question(
        f"The column {first.name!r} cannot be cut into ranges: it holds {shortened(first.word)}.",
        {**ways, "for an item of each value": {"bins": uncut}},
    )


def _words(reading: Reading, cells: Staged, columns: Sequence[Column]) -> list[str]:
    rows = reading.work.fetch(
        "read/layouts/wide:words",
        cells=cells.table,
        positions=[column.position for column in columns],
        most=MOST_MARKERS + 1,
    )
    return list(rows["word"].to_pylist())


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
    texts, yes = [], (*reading.options.yes_words, "1")[0]
    for cell, sql_type in staged.types.items():
        if flags and kind(sql_type) == "boolean":
            texts.append(f"CASE WHEN {cell} THEN {reading.literal(yes)} END")
        elif flags and kind(sql_type) in ("number", "float"):
            texts.append(reading.work.spell("text", f"nullif({cell}, 0)"))
        else:
            collated = lookup.is_text(sql_type) and not (flags or relation.text)
            texts.append(reading.work.spell("plain" if collated else "text", cell))
    read = partial(_cells, reading, staged, names, flags=flags, is_text=relation.text)
    cells, columns = read(texts, {})
    if flags:
        return cells, staged.table.rows, columns
    if relation.text:
        if numbers := _settled(reading, relation, cells, columns):
            cells, columns = read(texts, numbers)
        return cells, staged.table.rows, columns
    if respelt := _respelt(reading, staged, columns):
        cells, columns = read(respelt, {})
    typed = {
        name: cell
        for name, (cell, sql_type) in zip(names, staged.types.items(), strict=True)
        if _has_spellings(sql_type) or kind(sql_type) == "number"
    }
    return replace(cells, cells=Cells(staged.table, typed)), staged.table.rows, columns


def _settled(
    reading: Reading, relation: Relation, cells: Staged, columns: Sequence[Column]
) -> dict[int, str]:
    """How to read the numbers of each doubtful column, in the one form that they all have."""
    cuts, found = ranges.asked(reading, relation, [column.name for column in columns]), {}
    for column in columns:
        uncut = cuts.get(column.name, reading.options.bins) == 0 or column.name in relation.nominal
        if column.doubtful and column.word is None and not uncut:
            cell = f"CASE WHEN position = {column.position} THEN cell END"
            values = TextValues(reading, column.name, cells.table, cell)
            found[column.position] = values.read("number", "cell")
    return found


def _has_spellings(sql_type: str) -> bool:
    return lookup.is_text(sql_type) or kind(sql_type) == "float" or sql_type in MANY_SPELLINGS


def _respelt(reading: Reading, staged: Staged, columns: Sequence[Column]) -> list[str] | None:
    """The cells with one spelling for each value, if any value has several.

    That is so where 1 and 1.0 are one number, or where a collation makes Red and red one.
    """
    work = reading.work
    variety = {
        cell: column.variety
        for (cell, sql_type), column in zip(staged.types.items(), columns, strict=True)
        if _has_spellings(sql_type)
    }
    if not variety or variety == work.row(
        "read/layouts/wide:variety", table=staged.table, cells=variety
    ):
        return None
    one = partial(work.render, "read/one_spelling:one_spelling")
    return [work.spell("plain", one(cell) if cell in variety else cell) for cell in staged.types]


def _cells(
    reading: Reading,
    staged: Staged,
    names: Sequence[str],
    texts: Sequence[str],
    numbers: Mapping[int, str],
    *,
    flags: bool,
    is_text: bool,
) -> tuple[Staged, list[Column]]:
    stated = reading.options.yes_words
    yes = sorted(
        {case(w) for w in stated or YES for case in (str, str.lower, str.upper, str.title)}
    )
    cells = reading.work.basket_table(
        "read/layouts/wide_cells",
        table=staged.table,
        carried=staged.carried,
        texts=texts,
        flags=flags,
        no=", ".join(map(reading.literal, NO)),
        yes=", ".join(reading.literal(w) for w in yes if w.isascii() and w == w.lower()),
        foreign=", ".join(f"'{word.encode().hex()}'" for word in yes if not word.isascii()),
        counted=not stated,
        mark=usual_mark(reading) if is_text else None,
        numbers=numbers,
    )
    thousands = "[.,]" if reading.decimal_comma or reading.options.decimal_mark else ","
    doubtful = f"{thousands}[0-9]{{3}}$|[^-+.,0-9eE]"
    survey = reading.work.fetch("read/layouts/wide:survey", cells=cells, doubtful=doubtful)
    found = {row["position"]: row for row in survey.to_pylist()}
    columns = [Column(name, **found.get(n, {"position": n})) for n, name in enumerate(names)]
    return replace(staged, table=cells), columns


def _labelled(reading: Reading, cells: Staged, labels: Sequence[ranges.Label]) -> Staged:
    uploaded = ranges.uploaded(reading.work, labels)
    table = reading.work.basket_table(
        "read/layouts/wide:lines", cells=cells.table, labels=uploaded, carried=cells.carried
    )
    return replace(cells, table=table)
