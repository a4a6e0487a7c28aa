"""The plain values that pass between the layers."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from typing import Any, Literal, Self, TypeVar

from sqlmine.errors import UsageError
from sqlmine.tuning import USUAL, Tuning

Phase = Literal["load", "mine", "derive"]
WriteMode = Literal["create", "replace", "append"]

# Where names have replaced ids, each column of items has a column of their ids, at the end.
ID_COLUMNS = {
    "items": "item_ids",
    "antecedent": "antecedent_ids",
    "consequent": "consequent_ids",
    "item": "item_id",
}
SIDES = ("antecedent", "consequent")

T = TypeVar("T")


def from_keywords(kind: type[T], keywords: Mapping[str, Any], **more: Any) -> T:
    """A dataclass from those of a call's keywords that are its fields."""
    names = [f.name for f in fields(kind) if f.init]  # type: ignore[arg-type]
    return kind(**{name: value for name, value in {**keywords, **more}.items() if name in names})


def as_list(given: Any) -> list[Any]:
    """The values of a keyword that takes one or several."""
    if hasattr(type(given), "columns"):  # iterating over a frame would give its column names
        raise UsageError(f"Give a list or one column here, not a {type(given).__name__}.")
    is_one = isinstance(given, str | bytes) or not isinstance(given, Iterable)
    return [given] if is_one else list(given)


@dataclass(frozen=True)
class Table:
    """A scratch table or a subquery. In a template it renders as its SQL."""

    name: str
    rows: int
    is_local: bool  # whether it lives in the local DuckDB, and not in PostgreSQL or Spark
    is_stored: bool = True  # a subquery is not, and has no row ids
    holds_baskets: bool = False  # the baskets, or any per-basket copy of them
    may_change: bool = False  # a source that is read in place, though others can write to it

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Hints:
    """What an engine's planner cannot know about a statement. An engine may ignore it."""

    group_slots: int = 0  # it groups by small integers, which fit an array of this size
    shares: int = 1  # it is a UNION ALL of so many like parts, each meant for one process


NO_HINTS = Hints()


@dataclass(frozen=True)
class Step:
    """One statement that was run."""

    name: str
    phase: Phase
    sql: str
    rows: int
    seconds: float
    basket_rows: int | None = None  # rows in the basket tables that it read, if it read any

    @property
    def is_pass(self) -> bool:
        return self.phase == "mine" and self.basket_rows is not None


Progress = Callable[[Step], None]


@dataclass(frozen=True)
class Stamp:
    """Which run wrote some rows of a table, and when."""

    id: str
    at: datetime

    @classmethod
    def now(cls) -> Self:
        """Its id begins with its time, so the greatest id is the latest."""
        at = datetime.now(UTC)
        return cls(f"{at:%Y%m%dT%H%M%S.%f}Z-{secrets.token_hex(3)}", at)


@dataclass(frozen=True)
class Run:
    """How a result came about."""

    baskets: int
    min_count: int
    seconds: float
    steps: tuple[Step, ...] = field(repr=False)
    settings: Mapping[str, object] = field(default_factory=dict)
    dropped: Mapping[str, int] = field(default_factory=dict)  # reason -> how many
    notes: tuple[str, ...] = ()
    stamps: tuple[Stamp, ...] = ()  # that its rows have in tables
    # With `group_by`, an Arrow table (group_value, baskets) that has the groups without rows too.
    groups: Any = field(default=None, repr=False, compare=False)

    @property
    def passes(self) -> int:
        return sum(step.is_pass for step in self.steps)


@dataclass(frozen=True)
class Resources:
    """What a run may use. `None` leaves the choice to the engine."""

    memory_limit: str | None = None
    threads: int | None = None
    temp_directory: str | None = None
    scratch: str | None = None  # a schema or location for scratch tables
    timeout: float | None = None
    pull: bool = False  # whether baskets may leave their database, to be counted on the client
    tuning: Tuning = field(default=USUAL, repr=False)


@dataclass(frozen=True)
class BasketKeys:
    """What the basket numbers stand for, where a key has several columns or a group."""

    table: Table  # (basket, *columns), beside the baskets
    columns: tuple[str, ...]  # in the source's own types; a group is last, as `group_value`


@dataclass(frozen=True)
class Names:
    """The ids of items that the lines show by their labels. No two items have the same label."""

    ids: Table  # (code, item), beside the baskets: the source's own values
    labels: Table  # local (code, item_id, name, label)


@dataclass(frozen=True)
class Attribute:
    """A column of the attributes layout."""

    name: str
    position: int
    cut: int | Sequence[float] = 0  # how many ranges were asked for, or the edges between them
    ranges: tuple[str, ...] = ()  # the items that stand for its ranges, if it was cut


@dataclass(frozen=True)
class Cells:
    """Attributes in their own types, which say whether `colour=Red` is the item `colour=red`."""

    table: Table
    columns: Mapping[str, str]  # of `table`, by the attribute's name


@dataclass(frozen=True)
class Lines:
    """One state of the source: a scratch table `(basket, item)`, plus `weight` if weighted.

    `basket` is one column and never NULL. A NULL `item` only says that its basket exists. Lines
    may repeat and come in any order. `weight` is a BIGINT, the same on every line of a basket.
    With `time=`, a line has its `time`: a TIMESTAMP with no zone, which may be NULL.
    With `attributes`, a line also has its column's `position`, and its cell as a `number`.
    """

    table: Table
    weighted: bool = False
    dropped: Mapping[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    keys: BasketKeys | None = None
    names: Names | None = None
    attributes: tuple[Attribute, ...] = ()
    computed: tuple[str, ...] = ()  # the options, such as keys, that are SQL and name no column
    cells: Cells | None = None
    item_type: str | None = None  # in the database that the lines were pulled from

    def __str__(self) -> str:
        return self.table.name

    @property
    def tables(self) -> list[Table]:
        """All the scratch that these lines need."""
        keys = [self.keys.table] if self.keys else []
        names = [self.names.ids, self.names.labels] if self.names else []
        return [self.table, *keys, *names, *([self.cells.table] if self.cells else [])]
