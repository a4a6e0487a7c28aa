"""The attributes layout: items such as colour=red, with numbers cut into ranges."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlmine.errors import DataError
from sqlmine.model import Attribute, Cells
from sqlmine.read import lookup
from sqlmine.read.layouts import ranges, wide
from sqlmine.read.layouts.wide import Column, Survey
from sqlmine.read.options import Cut
from sqlmine.read.reading import Reading, Relation, is_id_name, kind, question, shortened
from sqlmine.read.stage import Staged
from sqlmine.read.values.text_values import TextValues, as_missing

MANY_SPELLINGS = ("NUMERIC", "INTERVAL")  # beside text and floats


def to_lines(reading: Reading, relation: Relation, names: Sequence[str]) -> Staged:
    staged = wide.staged(reading, relation, names)
    cuts, rows = ranges.asked(reading, relation, names), staged.table.rows
    survey = _survey(reading, relation, staged, names, cuts)

    def is_id(column: Column) -> bool:
        return column.variety == rows > 2 and is_id_name(column.name) and column.name not in cuts

    plain, to_cut, worded, fixed = [], [], [], reading.options.edges
    for column in survey.without_ids(is_id):
        cut = fixed[column.name].starts if column.name in fixed else cuts.get(column.name)
        if cut is None:
            cut = _usual_cut(survey, relation, column)
        if cut and column.word is not None:
            worded.append(column)
        elif not cut or not column.variety or (isinstance(cut, int) and column.variety <= cut):
            plain.append(Attribute(column.name, column.position))
        else:
            to_cut.append(Attribute(column.name, column.position, cut))
    if worded:
        raise _uncuttable(survey, worded)

    labels = [ranges.Label(column.position, f"{column.name}=", with_value=True) for column in plain]
    edges = {**ranges.edges(reading.work, survey.values, to_cut), **fixed}
    ranged = []
    for attribute in to_cut:
        own = ranges.labels(attribute, edges[attribute.name])
        labels += own
        ranged.append(replace(attribute, ranges=tuple(label.label for label in own)))
    # The numbers stay on the lines, where the ranges of other baskets' rules can be tested.
    lines = replace(survey.lines(labels, "position", "number"), attributes=(*plain, *ranged))
    # Other values are looked up in their own types, if those give them several spellings.
    typed = {}
    for attribute in () if relation.text else plain:
        cell, sql_type = list(staged.types.items())[attribute.position]
        if _has_spellings(sql_type) or kind(sql_type) == "number":
            typed[attribute.name] = cell
    return replace(lines, cells=Cells(staged.table, typed) if typed else None)


def _usual_cut(survey: Survey, relation: Relation, column: Column) -> int:
    """How many ranges a column gets that `bins` does not name."""
    is_numeric = relation.text or kind(relation.columns[column.name]) in ("number", "float")
    if not is_numeric or column.name in relation.nominal:
        return 0
    reading, cut = survey.reading, survey.reading.options.bins
    if not isinstance(cut, int):
        cut = ranges.USUAL if column.numbers > ranges.FEW or column.fractions else 0
    if column.word is None:
        return cut
    if cut and column.numbers > column.variety / 2:
        words = survey.words([column])
        if as_missing(reading, words) and (column.numbers > cut or column.fractions):
            return cut
        reading.notes.append(
            f"The column {column.name!r} is not cut into ranges, as it holds {shortened(words[0])}."
        )
    return 0


def _uncuttable(survey: Survey, columns: Sequence[Column]) -> DataError:
    bins, first = survey.reading.options.bins, columns[0]
    uncut = {**(bins if isinstance(bins, Mapping) else {}), **{c.name: 0 for c in columns}}
    ways = as_missing(survey.reading, survey.words(columns))
    return question(
        f"The column {first.name!r} cannot be cut into ranges: it holds {shortened(first.word)}.",
        {**ways, "for an item of each value": {"bins": uncut}},
    )


def _survey(
    reading: Reading,
    relation: Relation,
    rows: Staged,
    names: Sequence[str],
    cuts: Mapping[str, Cut],
) -> Survey:
    """The values are read a second time if the first shows that a cell alone misleads."""
    texts = [
        reading.work.spell("plain" if lookup.is_text(type) and not relation.text else "text", cell)
        for cell, type in rows.types.items()
    ]
    survey = Survey(reading, rows, names, texts, relation.text)
    if not relation.text:
        respelt = _respelt(reading, rows, survey.columns)
        return replace(survey, texts=respelt) if respelt else survey
    numbers = {}  # Whether 1,250 has decimals or thousands depends on the rest of its column.
    for column in survey.columns:
        uncut = cuts.get(column.name, reading.options.bins) == 0 or column.name in relation.nominal
        if column.doubtful and column.word is None and not uncut:
            cell = f"CASE WHEN position = {column.position} THEN cell END"
            values = TextValues(reading, column.name, survey.values, cell)
            numbers[column.position] = values.read("number", "cell")
    if numbers:
        survey.read(numbers)
    return survey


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
    one = {cell: work.render("read/one_spelling:one_spelling", cell) for cell in variety}
    return [work.spell("plain", one.get(cell, cell)) for cell in staged.types]
