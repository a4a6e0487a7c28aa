"""What the readers of formats and of layouts share while one source is read."""

import json
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError, LimitError
from sqlmine.model import Table
from sqlmine.read.options import Options
from sqlmine.read.values.syntax import is_word

MAX_COLUMNS = 10_000
EMPTY_LINES = "empty lines"
FILTERED = "rows that fail the filter"
NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
ITEMS = "sqlmine_items"  # the list column of a file with a basket a line
AS_IS = {"if the data is meant as it is": {"as_is": True}}  # a way out of a `question`

Row = list[str]  # a file's cells, "" where empty
Ways = dict[str, Mapping[str, object]]  # out of a `question`: the keywords for each case
Kind = Literal["list", "record", "boolean", "float", "number", "enum", "text", "other"]

# Each is whole, since a type of the user's may have a name such as map_zone.
_KINDS: dict[Kind, str] = {
    "list": r".*\[\d*\]|array<.*",
    "record": r"(struct|map|union)[(<].*",
    "boolean": r"bool(ean)?",
    "float": r"double( precision)?|float\d?|real",
    "number": r"u?(tiny|small|big|huge)?int(eger|\d)?|(decimal|numeric)(\(.*)?",
    "enum": r'enum\(.*|"?null"?|void',
    "text": r"(varchar|text|string|char|character|bpchar)([( ].*)?",
}
_ID = re.compile(
    r"(?i:(.*[ _-])?id|t_?id|index|row|column1|unnamed: 0|__index_level_\d+__"
    r"|(transaction|basket|order|invoice|receipt|customer)[ _]?(id|no\.?|number)?)|.*[a-z](Id|ID)"
)


@dataclass(frozen=True)
class Relation:
    """A source as rows and columns. In a template it renders as what follows FROM, unaliased."""

    sql: str
    columns: Mapping[str, str]  # name -> SQL type
    text: bool = False  # whether the cells are a file's text, trimmed, and NULL where empty
    rows: int | None = None  # where it is known without reading the source again
    layout: str | None = None  # where the format settles it
    items: str | None = None  # the list column that holds a row's items, where there is one
    ids: tuple[str, ...] = ()  # columns that hold no items, by the format
    folders: tuple[str, ...] = ()  # columns from the names of folders, such as dt=2025/
    names: pa.Table | None = None  # a `name_table` of the items, where the format gives them
    verbatim: Mapping[str, str] = field(default_factory=dict)  # typed column -> its text column
    # (a user's SQL, the sort that it must give) -> that SQL with the file's text read as values
    rewritten: Mapping[tuple[str, Any], str] = field(default_factory=dict)
    computed: tuple[str, ...] = ()  # columns that a pulled database made from a user's SQL
    item_type: str | None = None  # what a pulled database calls the type of the items
    disposable: bool = False  # whether it is a scratch copy that its filter may delete rows from
    lasting: bool = False  # whether it can be read again once the reading has ended
    nominal: tuple[str, ...] = ()  # columns that are not numbers, however they look
    first_rows: Sequence[Row] = ()  # of a delimited file, to tell how it holds baskets
    dropped: Mapping[str, int] = field(default_factory=dict)  # reason -> how many rows
    work: Workspace | None = None  # the workspace that can read it

    def __str__(self) -> str:
        return self.sql

    @property
    def own_columns(self) -> list[str]:
        """The columns to use where the user names none."""
        return [name for name in self.columns if name not in self.folders]

    @property
    def first_cells(self) -> dict[str, list[str]]:
        """The `first_rows` of a table, by column."""
        rows = [row for row in self.first_rows if len(row) >= len(self.columns)]
        return {name: [row[n] for row in rows] for n, name in enumerate(self.columns)}

    def find(self, name: str) -> str | None:
        """The column that a user means: by its name, in any letter case, or by its position."""
        if name in self.columns:
            return name
        alike = [column for column in self.columns if folded(column) == folded(name)]
        if len(alike) == 1:
            return alike[0]
        return f"column{name}" if f"column{name}" in self.columns else None

    def column(self, name: str) -> str:
        """Like `find`, or an error that lists the columns."""
        found = self.find(name)
        if found is None:
            raise DataError(f"There is no column {name!r}. The columns are {self.listing()}.")
        return found

    def computes(self, text: str) -> bool:
        """Whether a user's text is SQL to compute, and not the name of a column, even misspelt."""
        return self.find(text) is None and not is_word(text)

    def condition(self, where: str | None) -> str | None:
        """A user's filter, as it runs on this relation."""
        return where and self.rewritten.get((where, None), where)

    def listing(self) -> str:
        return listed(name for name in self.columns if not name.startswith("sqlmine_"))


@dataclass
class Reading:
    """One reading of a source: where it runs, what was asked, and what there is to report."""

    work: Workspace
    options: Options
    cleanup: ExitStack
    dropped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    decimal_comma: bool = False  # whether 1,234 is surely a fraction, as between semicolons
    single_use: bool = False  # whether the lines serve one call, and so may stay in the source
    live: bool = False  # whether they may stay there even if it can change

    def quote(self, name: str) -> str:
        return self.work.engine.quote(name)

    def literal(self, text: str) -> str:
        """A user's text as SQL. Anything but plain words travels as hexadecimal digits."""
        if re.fullmatch(r"[\w =.,()\[\]/&+-]*", text, re.ASCII):
            return f"'{text}'"
        return self.work.spell("unhex", text.encode(errors="replace").hex())

    def present(self, value: str, sql_type: str) -> str:
        """A value as an item or a key: NULL where it is NaN or a marker of missing values."""
        if kind(sql_type) == "enum":
            value = self.work.spell("text", value)
        is_numeric = kind(sql_type) == "number" and sql_type.startswith("NUMERIC")  # PostgreSQL's
        if kind(sql_type) == "float" or is_numeric:
            value = f"nullif({value}, CAST('NaN' AS {sql_type}))"
        if self.options.markers and kind(sql_type) != "list":
            # Not IN: DuckDB makes a join of each long list, and a table may be wide.
            markers = " ".join(f"WHEN {self.literal(m)} THEN NULL" for m in self.options.markers)
            return f"CASE {self.work.spell('text', value)} {markers} ELSE {value} END"
        return value

    def view(self, template: str, /, **parameters: object) -> str:
        """A template as a subquery. The line break ends a comment in a user's SQL."""
        return f"(\n{self.work.render(template, **parameters)}\n)"

    @contextmanager
    def registered(self, rows: object) -> Iterator[str]:
        """A name under which DuckDB reads an object of Python's."""
        name = f"sqlmine_{secrets.token_hex(4)}_source"
        with self.work.engine.registered(name, rows):
            yield name

    def relation(self, sql: str | Table, **facts: Any) -> Relation:
        columns = self.work.engine.columns(
            self.work.render("tables:copy", table=f"{sql} AS source")
        )
        return Relation(str(sql), columns, **facts)

    def selected(
        self, source: Relation | Table, columns: Mapping[str, str], where: str | None = None
    ) -> Relation:
        """Checks some SQL without running it, which could abort a transaction of the user's."""
        return self.relation(self.view("read/select", source=source, columns=columns, where=where))

    def type_of(self, source: Relation | Table, sql: str) -> str:
        return self.selected(source, {"term": sql}).columns["term"]


def kind(sql_type: str) -> Kind:
    """The family of an SQL type, as any of the engines spells it."""
    matches = (name for name, form in _KINDS.items() if re.fullmatch(form, sql_type, re.I | re.S))
    return next(matches, "other")


def column_names(header: Sequence[str]) -> tuple[str, ...]:
    """Names that SQL can tell apart. An empty one becomes `column1`, by its position."""
    if len(header) > MAX_COLUMNS:
        raise LimitError(
            f"The source has over {MAX_COLUMNS:,} columns, which is the limit."
            " Give it in the long or the baskets layout."
        )
    names: dict[str, str] = {}
    for number, cell in enumerate(header, 1):
        name = cell.replace("\0", "") or f"column{number}"
        while folded(name) in names:
            name = f"{name}_{number}"
        names[folded(name)] = name
    return tuple(names.values())


def name_table(pairs: Iterable[tuple[object, object]]) -> pa.Table:
    """Items' ids with their names, and with `uses`: how many rows give an id that name."""
    rows = [{"id": str(id), "name": str(name), "uses": 1} for id, name in pairs if name is not None]
    schema = pa.schema({"id": pa.string(), "name": pa.string(), "uses": pa.int64()})
    return pa.Table.from_pylist(rows, schema)


def folded(name: str) -> str:
    return name.strip().casefold()


def is_id_name(name: str) -> bool:
    return bool(_ID.fullmatch(name))


def question(
    cause: str, ways: Mapping[str, Mapping[str, object]], start: Iterable[str] = ()
) -> DataError:
    """An error whose message spells its advice, and shows the `start` of the source.

    `ways` gives the keywords for each case, as in {"if it is a header": {"header": True}}.
    """
    choices = "; or ".join(f"{spelled(keywords)} {case}".strip() for case, keywords in ways.items())
    lines = "".join(f"\n  {shortened(line, 100)[1:-1]}" for line in islice(start, 3))
    return DataError(f"{cause} Give {choices}.{lines and ' It starts:'}{lines}", *ways.values())


def spelled(keywords: Mapping[str, object]) -> str:
    """Keywords as they are written in a call. A list of one may be given bare."""

    def written(value: object) -> str:
        value = value[0] if isinstance(value, list) and len(value) == 1 else value
        return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)

    return ", ".join(f"{name}={written(value)}" for name, value in keywords.items())


def listed(values: Iterable[object], most: int = 30) -> str:
    shown = [shortened(value) for value in values]
    rest = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest


def shortened(value: object, most: int = 60) -> str:
    """A value for a message: quoted, short, and with no control characters."""
    text = str(value)
    return repr(text if len(text) <= most else text[:most] + "...")
