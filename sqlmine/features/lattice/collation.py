"""Which differences between two texts the items' collation ignores.

A lattice answers without its database, so it asks once, when it is mined, and keeps the answer.
It overlooks only the differences that it can judge as the database would, and refuses the others.
"""

import string
from collections.abc import Callable, Iterable
from contextlib import suppress
from decimal import MAX_PREC, Context, Decimal

import numpy as np
import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Cells, Table
from sqlmine.read import lookup
from sqlmine.read.reading import kind

SAMPLE = "KI"
# Texts that differ from it in one way alone. Only a language's rules ignore a control character.
TRIALS = {"ki": "case", "KI ": "padding", "K\x01I": "language"}
# A server may lack these letters, and it needs a language's rules to ignore them.
LOCAL_TRIALS = {"KÍ": "accents", "\N{KELVIN SIGN}I": "accents"}
SMALL_LETTERS = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
NUMBERS: dict[str, Callable[[str], object]] = {
    "decimal": lambda text: Decimal(text).normalize(Context(MAX_PREC)),
    "float32": np.float32,
    "float64": float,
}


def ignored(work: Workspace, values: Table, column: str = "item") -> list[str]:
    """The differences that a column ignores."""
    sql_type = lookup.type_of(work, values, column)
    if not lookup.is_text(sql_type):
        return ["case"] if sql_type == "UUID" else []
    trials = TRIALS | LOCAL_TRIALS if work.is_local else TRIALS
    like = {"table": values, "column": column, "type": lookup.unbounded(sql_type)}
    sample = work.table("features/lattice/sets:sample", text=SAMPLE, **like)
    equal = lookup.equal_values(work, lookup.words_of(work.local, pa.array(trials)), sample)
    found = {trials[word] for word in work.local.read(equal)["word"].to_pylist()}
    return ["language"] if "language" in found else sorted(found)


def ignored_in(work: Workspace, cells: Cells | None) -> list[str]:
    """The same for the values of attributes, each as `column=difference`."""
    if not cells:
        return []
    there = work.holder_of(cells.table)
    types = there.types(cells.table)
    return [
        f"{name}={difference}"
        for name, column in cells.columns.items()
        for difference in _notation(types[column]) or ignored(there, cells.table, column)
    ]


def _notation(sql_type: str) -> list[str]:
    """How a type reads the several spellings of one value, such as 1 and 1.0."""
    if kind(sql_type) == "float":
        return ["float64" if sql_type.upper().startswith("DOUBLE") else "float32"]
    return ["decimal"] if kind(sql_type) == "number" else ["language"] * (sql_type == "INTERVAL")


def ignored_for(text: str, differences: Iterable[str]) -> dict[str, str]:
    """The differences that hold for a text, each with the `column=` that it does not touch."""
    parts = (difference.rpartition("=") for difference in differences)
    return {name: column + sign for column, sign, name in parts if text.startswith(column + sign)}


def folded(text: str, differences: Iterable[str]) -> str:
    applying = ignored_for(text, differences)
    for name in applying.keys() & NUMBERS:
        with suppress(ValueError, ArithmeticError):
            return f"{applying[name]}{NUMBERS[name](text.removeprefix(applying[name])) or 0}"
    if (prefix := applying.get("case")) is not None:
        text = prefix + text.removeprefix(prefix).translate(SMALL_LETTERS)
    return text.rstrip(" ") if "padding" in applying else text
