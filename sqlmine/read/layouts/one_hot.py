"""The one-hot layout: a column for each item, whose cells say yes or no, or give a quantity."""

import math
import re
from collections.abc import Sequence
from functools import partial

from sqlmine.errors import UsageError
from sqlmine.read.layouts import ranges, wide
from sqlmine.read.layouts.wide import Column, Survey
from sqlmine.read.reading import Reading, Relation, is_id_name, kind, question, shortened
from sqlmine.read.stage import Staged
from sqlmine.read.values.text_values import as_missing

YES = ("1", "true", "t", "yes", "y", "x", "on", "✓", "✔", "wahr", "ja", "vrai", "oui")
NO = ("0", "0.0", "nan", "false", "f", "no", "n", "", "-", "off", "falsch", "nein", "faux", "non")


def is_flag(text: str) -> bool:
    """Whether a text says yes or no, also as 1.0 or 0E+00."""
    return text.lower() in (*YES, *NO) or bool(re.fullmatch(r"[01]([.,]0+)?([eE][-+]?0+)?", text))


def to_lines(reading: Reading, relation: Relation, names: Sequence[str]) -> Staged:
    for word in set(map(str.lower, reading.options.yes_words)) & set(NO):
        raise UsageError(f"{word!r} always means no, so it cannot be a word for yes.")
    staged = wide.staged(reading, relation, names)
    texts = [_text(reading, cell, sql_type) for cell, sql_type in staged.types.items()]
    survey = Survey(reading, staged, names, texts, relation.text, _flags(reading))
    columns = survey.without_ids(partial(_is_id, survey))
    if any(column.word is not None for column in columns):
        _check_words(survey, columns)
    reading.dropped["cells with a negative quantity"] += sum(c.negatives for c in columns)
    labels = [ranges.Label(column.position, column.name, low=math.ulp(0)) for column in columns]
    return survey.lines(labels)


def _text(reading: Reading, cell: str, sql_type: str) -> str:
    if kind(sql_type) == "boolean":
        return f"CASE WHEN {cell} THEN {reading.literal((*reading.options.yes_words, '1')[0])} END"
    is_number = kind(sql_type) in ("number", "float")
    return reading.work.spell("text", f"nullif({cell}, 0)" if is_number else cell)


def _flags(reading: Reading) -> dict[str, object]:
    """The words for yes and no as SQL lists. Letters that a database may lack go as hexadecimal."""
    stated = reading.options.yes_words
    yes = [word.lower() for word in stated or YES]
    foreign = {w for word in yes if not word.isascii() for w in (word, word.upper(), word.title())}
    return {
        "no": ", ".join(map(reading.literal, NO)),
        "yes": ", ".join(reading.literal(word) for word in yes if word.isascii()),
        "foreign": ", ".join(f"'{word.encode().hex()}'" for word in sorted(foreign)),
        "stated": bool(stated),
    }


def _check_words(survey: Survey, columns: Sequence[Column]) -> None:
    """Beside a stated word for yes, one other word means no. Any more are asked about."""
    reading, odd = survey.reading, [column for column in columns if column.word is not None]
    options, words = reading.options, survey.words(odd)
    spellings = list({word.lower(): word for word in words}.values())
    some_yes = any(column.numbers for column in columns)
    if options.yes_words and some_yes and len(spellings) == 1:
        reading.notes.append(f"Read as no: {shortened(words[0])}.")
        return
    ways: dict[str, dict[str, object]] = {}
    wordy = [column.name for column in odd if not column.numbers]
    if some_yes and wordy:
        ways["to leave out what holds no items"] = {"ignore_columns": [*options.ignored, *wordy]}
    if some_yes and (options.yes_words or not wordy):
        ways |= as_missing(reading, words[1:] if options.yes_words else words)
    if options.yes_words or (wordy and len(spellings) <= 3):
        known = (options.yes_words or ("1",)) if some_yes else ()
        for word in spellings[:2]:
            ways[f"if {shortened(word)} means yes"] = {"yes": [*known, word] if known else word}
    if not options.yes_words:
        ways["for items such as colour=red"] = {"layout": "attributes"}
    cause = f"The column {odd[0].name!r} holds {shortened(odd[0].word)}, which is no yes or no."
    raise question(cause, ways)


def _is_id(survey: Survey, column: Column) -> bool:
    """Whether a column numbers or names the rows. An id of 0 reads as no, so one may be absent."""
    rows = survey.rows.table.rows
    only_says_yes = column.word is None and (column.greatest or 1) == 1
    if is_id_name(column.name):
        return rows <= 2 or not only_says_yes
    if column.position or survey.reading.options.keys or only_says_yes or column.variety < rows - 1:
        return False
    others_are_flags = all((other.greatest or 1) == 1 for other in survey.columns[1:])
    return rows >= 10 or (column.variety == rows > 2 and (others_are_flags or not column.numbers))
