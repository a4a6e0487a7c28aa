"""Which differences between two texts the items' collation ignores.

A lattice answers without its database, so it asks once, when it is mined, and keeps the answer.
"""

import unicodedata
from collections.abc import Callable, Iterable

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Cells, Table
from sqlmine.read import lookup


def _without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


FOLDS: dict[str, Callable[[str], str]] = {
    "case": str.lower,
    "padding": lambda text: text.rstrip(" "),
    "accents": _without_accents,
}
# Each makes a text that differs in that way alone. Other letters may not exist on the server.
CHANGES: dict[str, Callable[[str], str]] = {
    "case": lambda text: "".join(c.swapcase() if c.isascii() else c for c in text),
    "padding": lambda text: text + " ",
    "accents": _without_accents,
}


def ignored(work: Workspace, values: Table) -> list[str]:
    """The keys of `FOLDS` that make no difference to the text in `values (code, item)`."""
    if not lookup.is_text(lookup.type_of(work, values, "item")):
        return []
    items = work.read(values).to_pylist()
    trials = {}
    for name, change in CHANGES.items():
        changed = ((change(row["item"]), row) for row in items)
        trials[name] = next(((word, r["code"]) for word, r in changed if word != r["item"]), None)
    words = pa.array([trial[0] for trial in trials.values() if trial], pa.string())
    equal = lookup.equal_values(work, lookup.words_of(work.local, words), values)
    found = {tuple(row.values()) for row in work.local.read(equal).to_pylist()}
    return [name for name, trial in trials.items() if trial in found]


def ignored_in(work: Workspace, cells: Cells | None) -> list[str]:
    """The same for the values of attributes, each as `column=difference`."""
    if not cells:
        return []
    there = work.holder_of(cells.table)
    types = work.types(cells.table)
    return [
        f"{name}={difference}"
        for name, column in cells.columns.items()
        if lookup.is_text(types[column])
        for difference in ignored(there, lookup.values_of(there, cells.table, column))
    ]


def folded(text: str, differences: Iterable[str]) -> str:
    for difference in differences:
        column, equals, name = difference.rpartition("=")
        if text.startswith(prefix := column + equals):
            text = prefix + FOLDS[name](text.removeprefix(prefix))
    return text
