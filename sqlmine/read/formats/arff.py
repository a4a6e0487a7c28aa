"""Weka's ARFF files, dense and sparse, with words and numbers read as Weka reads them."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from pathlib import Path

import pyarrow as pa

from sqlmine.errors import DataError
from sqlmine.read.formats import text
from sqlmine.read.formats.frames import open_arrow
from sqlmine.read.reading import Reading, Relation, column_names, shortened

CELLS_AT_ONCE = 500_000
_WORD = re.compile(r"""[^\s,{}%'"]+|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[{}'"]""", re.ASCII)
_MARKS = {"{", "}", "'", '"'}
_ESCAPES = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_NUMBER = re.compile(r"[-+]?(([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?[dDfF]?|Infinity)")


def open_arff(reading: Reading, path: Path) -> Relation:
    lines = _lines(path, reading.options.encoding)
    header = list(takewhile(lambda words: words[0].lower() != "@data", lines))
    declared = [words for words in header if words[0].lower() != "@relation"]
    if not declared:
        raise DataError(f"{path.name!r} is no ARFF file: it needs @attribute lines, then @data.")
    zeros = [_zero(words, path) for words in declared]
    names = column_names([_unquoted(words[1]) for words in declared])
    nominal = tuple(name for name, zero in zip(names, zeros, strict=True) if zero is not None)
    zeros = [zero or "0" for zero in zeros]
    batches = [pa.record_batch({name: pa.array([], pa.string()) for name in names})]
    while rows := [_row(row, zeros, path) for row in islice(lines, CELLS_AT_ONCE // len(names))]:
        columns = {}
        for name, words in zip(names, zip(*rows, strict=True), strict=True):
            values = {word: None if word == "?" else _unquoted(word) or None for word in set(words)}
            if name not in nominal:
                values = {word: v and _number(reading, v) for word, v in values.items()}
            columns[name] = pa.array(list(map(values.get, words)), pa.string())
        batches.append(pa.record_batch(columns))
    table = pa.Table.from_batches(batches)
    return open_arrow(reading, table, text=True, layout="attributes", nominal=nominal)


def _lines(path: Path, encoding: str | None) -> Iterator[list[str]]:
    """The words of each line that has any, with their quotes."""
    for block in text.blocks(path, encoding):
        for words in map(_WORD.findall, block.split("\n")):
            if words and words[-1].startswith("%"):
                words.pop()
            if words:
                yield words


def _zero(words: Sequence[str], path: Path) -> str | None:
    """What a sparse row means by leaving an attribute out. None is for a numeric one."""
    match [word.lower() for word in words]:
        case ["@attribute", _, "{", _, *_]:
            return "?" if words[3] == "}" else words[3]
        case ["@attribute", _, "numeric" | "real" | "integer", *_]:
            return None
        case ["@attribute", _, "string" | "date", *_]:
            return "?"
    raise DataError(
        f"Cannot read {shortened(' '.join(words))} in {path.name!r}. Above @data, each @attribute"
        " has a name, and is numeric, string, date or a {list} of values."
    )


def _row(words: list[str], zeros: Sequence[str | None], path: Path) -> Sequence[str | None]:
    """A word for each attribute. A sparse row pairs positions with words, within braces."""
    if len(words) == len(zeros) and _MARKS.isdisjoint(words):
        return words
    places, row = words[1:-1:2], list(zeros)
    sparse = (words[0], words[-1], len(words) % 2) == ("{", "}", 0)
    known = {int(p) for p in places if p.isdecimal() and len(p) < 9 and int(p) < len(zeros)}
    if not (sparse and len(known) == len(places) and _MARKS.isdisjoint(words[1:-1])):
        raise DataError(
            f"The row {shortened(' '.join(words))} does not fit the {len(zeros)} attributes of"
            f" {path.name!r}. Mend it; a value with spaces needs quotes, and a row can have no"
            " {weight}."
        )
    for place, word in zip(places, words[2::2], strict=True):
        row[int(place)] = word
    return row


def _unquoted(word: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        return chr(int(found[1], 8)) if found[1] else _ESCAPES.get(found[2], found[2])

    return (
        re.sub(r"\\(?:([0-3]?[0-7]{1,2})|(.))", escaped, word[1:-1]) if word[0] in "'\"" else word
    )


def _number(reading: Reading, word: str) -> str | None:
    """One spelling for 1, 1.0 and 1e0. A whole number keeps digits that a float would lose."""
    if word == "NaN" or word in reading.options.markers:
        return None
    if not _NUMBER.fullmatch(word):
        return word
    if word.isdigit():
        return word.lstrip("0") or "0"
    return repr(float(word.rstrip("dDfF")) + 0.0).removesuffix(".0")
