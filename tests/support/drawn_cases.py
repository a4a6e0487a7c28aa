"""Random sources that combine many options, each with its baskets worked out in Python.

Keys, groups and items are numbers here. A column's type spells them, often in several ways that
the engine holds equal, and gives the number back from whatever a result shows.
"""

import csv
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

import pyarrow as pa

import sqlmine

ITEMS, KEYS, GROUPS = range(5), range(6), (0, 1, None)
QUANTITIES = (0, 1, 9, 10)
NAMES = {0: "mug", 1: "lid", 2: "mug", 3: "it's"}
CATEGORIES = {0: "Cups", 1: "Cups", 3: "Rest", 4: "Rest"}
RANGE = re.compile(r"x=([\[(])(.*),(.*)([\])])")


class Type(NamedTuple):
    cast: str  # SQL with a place for a text
    values: list[list[str]]  # the spellings of 0, 1 and so on
    plain: Callable = str  # the same for all the spellings and results of a value

    def number(self, value):
        known = [self.plain(spellings[0]) for spellings in self.values]
        return None if value is None else known.index(self.plain(str(value)))


def one_way(*values):
    return [[str(value)] for value in values]


def types_of(engine):
    words = ["tea", "jam", "egg", "oil", "rye", "fig"]
    exact = one_way("tea", "Tea", "007", "7", "1:2", "é")
    any_case = [[word, word.title(), word.upper()] for word in words]
    if engine == "file":
        return {
            "text": Type("{}", exact),
            "digits": Type("{}", one_way(1, 10, "01", 1.1, "1.10", 2)),
        }
    numerals = [[str(n), f"{n}.0", f"{n}.00"] for n in (1, 2, 10, 11, 20, 100)]
    zeros = [["0.0", "-0.0"], *one_way(0.1, 0.30000000000000004, 0.3, 1e20, -2)]
    common = {
        "integer": Type("CAST({} AS INT)", one_way(1, 2, 10, 12, -3, 23)),
        "big": Type("CAST({} AS BIGINT)", one_way(*range(2**53, 2**53 + 6))),
        "text": Type("{}", exact),
        "date": Type("CAST({} AS DATE)", one_way(*(f"2025-01-0{n + 1}" for n in range(6)))),
        "decimal": Type("CAST({} AS DECIMAL(9, 2))", numerals, Decimal),
    }
    uuids = [[f"{n}bcdef00{'-0000' * 4}00000000", f"{n}BCDEF00{'-0000' * 4}00000000"] for n in KEYS]
    uuid = Type("CAST({} AS UUID)", uuids, str.lower)
    own = {
        "duckdb": {
            "any case": Type("{} COLLATE NOCASE", any_case, str.lower),
            "double": Type("CAST({} AS DOUBLE)", zeros, float),
            "uuid": uuid,
        },
        "postgres": {
            "any case": Type("{} COLLATE any_case", any_case, str.lower),
            "numeric": Type("CAST({} AS NUMERIC)", numerals, Decimal),
            "padded": Type("CAST({} AS CHAR(5))", [[w, f"{w} "] for w in words], str.rstrip),
            "double": Type("CAST({} AS FLOAT8)", zeros, float),
            "uuid": uuid,
        },
        "spark": {
            "any case": Type("{} COLLATE UTF8_LCASE", any_case, str.lower),
            "double": Type("CAST({} AS DOUBLE)", zeros, float),
        },
    }
    return own[engine] | common


class Line(NamedTuple):
    side: int
    k: int
    j: int
    g: int | None
    i: int | None
    x: float
    qty: int


class Basket(NamedTuple):
    key: tuple
    group: int | None
    weight: int
    items: frozenset  # `#3` for the item 3, categories, and `i=#3` in the attributes layout
    numbers: frozenset  # the values of the column x, if that is cut into ranges

    def holds(self, item):
        return item in self.items or any(covers(item, number) for number in self.numbers)


def covers(item, number):
    if found := RANGE.fullmatch(item):
        low, high = float(found[2]), float(found[3])
        return low <= number < high or (number == high and found[4] == "]")
    return item.startswith("x=") and float(item[2:]) == number


@dataclass
class Case:
    engine: object
    draw: random.Random
    types: dict  # of the columns k, j, g and i
    lines: list
    keys: list
    grouped: bool
    weighted: bool
    filtered: bool
    bins: object  # None in the long layout
    labelled: bool
    excluded: int | None
    levels: str | None  # of a taxonomy: "one" or "all"
    source: object = None

    @classmethod
    def drawn(cls, engine, seed, folder):
        draw = random.Random(f"{engine.name} {seed}")
        in_file = engine.name == "duckdb" and seed % 5 == 4
        choices = list(types_of("file" if in_file else engine.name).values())
        types = {column: draw.choice(choices) for column in "kjg"}
        types["i"] = choices[seed % len(choices)]  # so that a few seeds meet every type

        def maybe(chance=0.4):
            return draw.random() < chance

        long, composite, grouped = maybe(0.75), maybe(), maybe()
        lines = []
        for side in (0, 1):
            # Each side lacks an item and has its own numbers, but has every group.
            sold = [*draw.sample(ITEMS, 4), None]
            for n in range(24 * (1 + composite) * (1 + grouped)):
                key = draw.choice(KEYS), draw.randrange(2), GROUPS[n % 3]
                x = draw.randint(3 * side, 12 + 5 * side) / 2
                lines.append(
                    Line(side, *key, sold[n % 5], x, 1 if n < 5 else draw.choice(QUANTITIES))
                )
        case = cls(
            engine,
            draw,
            types,
            lines,
            keys=["k", "j"] if composite else ["k"],
            grouped=grouped,
            weighted=maybe(),
            filtered=maybe(),
            bins=None if long else draw.choice([2, 3, [2.5, 5]]),
            labelled=long and maybe(0.5),
            excluded=draw.choice(ITEMS) if long and maybe(0.25) else None,
            levels=draw.choice(["one", "all"]) if long and maybe(0.3) else None,
        )
        case.source = case._file(folder / "lines.csv") if in_file else case._table()
        return case

    def spelling(self, column, number):
        return None if number is None else self.draw.choice(self.types[column].values[number])

    def opened(self, side):
        """One side as sqlmine's baskets."""
        options = {"item": "i"}
        if self.bins:
            unused = {"side", "j", "g", "w", "qty"}
            options = {"bins": {"x": self.bins, "i": 0}, "ignore_columns": sorted(unused)}
        if self.labelled:
            options["labels"] = {self.spelling("i", n): name for n, name in NAMES.items()}
        return sqlmine.baskets(
            self.source,
            con=self.engine.con,
            basket=self.keys,
            where=f"side = {side}" + " AND 0 < qty" * self.filtered,
            group_by="g" if self.grouped else None,
            weight="w" if self.weighted else None,
            exclude=self.spelling("i", self.excluded),
            **options,
        )

    @property
    def taxonomy(self):
        """The options that go to each call."""
        if not self.levels:
            return {}
        items = [self.spelling("i", n) for n in CATEGORIES]
        products = pa.table({"i": items, "kind": list(CATEGORIES.values())})
        return {"taxonomy": products, "level": "kind" if self.levels == "one" else None}

    def baskets(self, side):
        found = {}
        for line in self.lines:
            if line.side == side and (line.qty or not self.filtered):
                key = tuple(getattr(line, column) for column in self.keys)
                found.setdefault((key, line.g if self.grouped else None), []).append(line)
        return [
            Basket(
                key,
                group,
                self._weight(lines[0]) if self.weighted else 1,
                frozenset(item for line in lines for item in self._items(line.i)),
                frozenset(line.x for line in lines if self.bins),
            )
            for (key, group), lines in found.items()
        ]

    def item(self, shown, id=None):
        """What an item of a result stands for, given what it shows and any id."""
        if id is not None:
            number = self.types["i"].number(id)
            assert number not in NAMES or shown.startswith(NAMES[number])
            return f"#{number}"
        if self.bins:
            return f"i=#{self.types['i'].number(shown[2:])}" if shown.startswith("i=") else shown
        if str(shown).removeprefix("kind=") in CATEGORIES.values():
            return shown
        assert not self.labelled, f"{shown} has no id"
        return f"#{self.types['i'].number(shown)}"

    def term(self, item):
        """How a caller may name an item."""
        return self.spelling("i", int(item[1:])) if item.startswith("#") else item

    def restates_taxonomy(self, items):
        return any(f"#{n}" in items and f"kind={kind}" in items for n, kind in CATEGORIES.items())

    def _items(self, number):
        if number is None or number == self.excluded:
            return []
        if self.bins:
            return [f"i=#{number}"]
        if self.levels and number in CATEGORIES:
            category = CATEGORIES[number]
            return [category] if self.levels == "one" else [f"#{number}", f"kind={category}"]
        return [f"#{number}"]

    def _weight(self, line):
        return line.k % 3 + 1

    def _rows(self):
        for line in self.lines:
            spelt = {column: self.spelling(column, getattr(line, column)) for column in self.types}
            yield {**line._asdict(), **spelt, "w": self._weight(line)}

    def _file(self, path):
        rows = list(self._rows())
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        return path

    def _table(self):
        rows = pa.Table.from_pylist(list(self._rows()))
        texts, name = self.engine.table(rows), self.engine.fresh_name()
        columns = [
            f"{self.types[column].cast.format(column)} AS {column}"
            if column in self.types
            else column
            for column in rows.column_names
        ]
        self.engine.sql(f"CREATE VIEW {name} AS SELECT {', '.join(columns)} FROM {texts}")
        return name
