"""Finds the items or groups that a caller means, by the equality of their own column.

A caller's values travel as words: their text, from which a value of any type can be read back.
Each word is read in the column's type, so `1.0` finds the number 1, and `tea` finds `Tea` where
the column's collation says so.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError
from sqlmine.model import Cells, Names, Table
from sqlmine.read.reading import kind, listed, shortened

# PostgreSQL sends these as text, though one value has several spellings.
SENT_AS_TEXT = ("UUID", "INTERVAL", "TIME WITHOUT TIME ZONE")

# For the padded text of PostgreSQL and of Spark, a type of any length that ignores the padding.
PADDED = {"CHARACTER": "BPCHAR", "CHAR": "STRING COLLATE UTF8_BINARY_RTRIM"}

# What a word is taken for where labels have replaced ids: an id; a name, or else an id; or, if
# it could be either, the kind that more of the words are.
Taken = Literal["id", "name", "either"]


def words_of(local: Workspace, values: Table | pa.Array, column: str = "value") -> Table:
    """Local `(word)`, each once, from an array or from a column of a local table."""
    if not isinstance(values, Table):
        values = local.upload(pa.table({column: values}), "values")
    return local.table("read/lookup:words", table=values, column=column)


def equal_values(work: Workspace, words: Table, values: Table, column: str = "item") -> Table:
    """Local `(word, code)`, for the words that equal one of `values (code, column)` in `work`."""
    sql_type = type_of(work, values, column)
    if is_text(sql_type):  # only its own engine knows the collation
        return work.local_table(
            "read/lookup:equal_text",
            words=work.to_engine(words),
            values=values,
            column=column,
            type=unbounded(sql_type),
        )
    fetched = work.to_local(values)
    if sql_type not in SENT_AS_TEXT:
        sql_type = type_of(work.local, fetched, column)
    return work.local.table(
        "read/lookup:equal_values",
        words=words,
        values=fetched,
        column=column,
        type=sql_type,
        rounds=kind(sql_type) == "number",
    )


def equal_items(work: Workspace, words: Table, items: Table, cells: Cells | None) -> Table:
    """`equal_values` for items. In `column=value`, the value is compared as that column does."""
    equal, local = equal_values(work, words, items), work.local
    if not cells:
        return equal
    strangers = local.fetch("read/lookup:unmatched", words=words, equal=equal)["word"].to_pylist()
    there = work.holder_of(cells.table)
    for name, column in cells.columns.items():
        prefix = f"{name}="
        if given := [word.removeprefix(prefix) for word in strangers if word.startswith(prefix)]:
            values = values_of(there, cells.table, column)
            respelt = local.table(
                "read/lookup:respelt",
                equal=equal_values(there, words_of(local, pa.array(given)), values),
                values=there.to_local(values),
                prefix=local.upload(pa.table({"prefix": [prefix]})),
            )
            found = equal_values(work, words_of(local, respelt, "spelt"), items)
            equal = local.table(
                "read/lookup:with_respelt", equal=equal, respelt=respelt, found=found
            )
    return equal


def values_of(work: Workspace, cells: Table, column: str) -> Table:
    """`(code, item, spelt)` for each value of an attribute."""
    return work.table("read/lookup:cells", table=cells, column=column)


@dataclass(frozen=True)
class Items:
    """The items of some lines, to look words up in."""

    work: Workspace
    codes: Table  # (code, item), beside the baskets
    labels: Table  # the same, local
    names: Names | None
    cells: Cells | None

    def called(self, words: Table, taken: Taken) -> Table:
        """Local `(word, code, label)`. A name that several items share finds them all."""
        ids = self.names.ids if self.names else self.codes
        equal = equal_items(self.work, words, ids, self.cells)
        return self.work.local.table(
            "read/called",
            words=words,
            equal=equal,
            items=self.labels,
            names=self.names and self.names.labels,
            taken=taken,
        )

    def refuse_shared(self, called: Table, words: Table) -> None:
        """Raise if one of these words, which must each mean one item, is a name of several."""
        for row in self.work.local.fetch(
            "read/lookup:shared", called=called, words=words
        ).to_pylist():
            raise shared_name(row["word"], row["labels"])


def shared_name(name: object, labels: Iterable[object]) -> DataError:
    return DataError(
        f"{shortened(name)} is the name of several items: {listed(labels, 5)}."
        " Give one of these, or its id."
    )


def refuse_lookalikes(words: Iterable[object], items: Iterable[object]) -> None:
    """With no database to ask, raise for a word that is no item, but one that may equal an item."""

    def bare(text: str) -> str:
        letters = unicodedata.normalize("NFKD", text.upper().casefold().strip())
        if letters.isascii():  # it has no marks, and most items are spared the slow search for them
            return letters
        return "".join(c for c in letters if not unicodedata.category(c).startswith("M"))

    texts = {item for item in items if isinstance(item, str)}
    strangers = {bare(word): word for word in words if isinstance(word, str) and word not in texts}
    for item in sorted(texts) if strangers else ():
        if word := strangers.get(bare(item)):
            raise DataError(
                f"{shortened(word)} is spelt almost like {shortened(item)}, and only their source "
                "can tell whether they are one item. Spell it so, or leave it out."
            )


def type_of(work: Workspace, table: Table, column: str) -> str:
    return work.types(table)[column]


def is_text(sql_type: str) -> bool:
    return kind(sql_type) == "text" or sql_type == "CITEXT"


def unbounded(sql_type: str) -> str:
    """A type without its length, to which a cast would cut a longer text."""
    name = re.sub(r"\(\d+\)", "", sql_type)
    return PADDED.get(name, name)
