"""The plain values that pass between the layers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import pyarrow as pa

Phase = Literal["load", "mine", "derive"]
WriteMode = Literal["create", "replace", "append"]


@dataclass(frozen=True)
class Table:
    """A scratch table. In a template it renders as its SQL name."""

    name: str
    rows: int
    holds_baskets: bool = False  # the baskets, or any per-basket copy of them

    def __str__(self) -> str:
        return self.name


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
class Run:
    """How a result came about."""

    baskets: int
    min_count: int
    seconds: float
    steps: tuple[Step, ...] = field(repr=False)
    settings: Mapping[str, object] = field(default_factory=dict)
    dropped: Mapping[str, int] = field(default_factory=dict)  # reason -> how many
    notes: tuple[str, ...] = ()

    @property
    def passes(self) -> int:
        return sum(step.is_pass for step in self.steps)


@dataclass(frozen=True)
class Resources:
    """What a run may use. `None` leaves the choice to the back end."""

    memory_limit: str | None = None
    threads: int | None = None
    temp_directory: str | None = None
    scratch: str | None = None  # a schema or location for scratch tables
    timeout: float | None = None


@dataclass(frozen=True)
class Lines:
    """One state of the source: a scratch table `(basket, item)`, plus `weight` if weighted.

    `basket` is one column and never NULL. A NULL `item` only says that its basket exists. Lines
    may repeat and come in any order. `weight` is a BIGINT, the same on every line of a basket.
    """

    table: Table
    weighted: bool = False
    dropped: Mapping[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    ids: "pa.Table | None" = None  # (id, label), as text, where names have replaced the items' ids
