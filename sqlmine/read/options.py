"""What a user can say about a source, checked before anything is read."""

import codecs
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from numbers import Real
from os import PathLike
from typing import Any, NamedTuple, get_args

from sqlmine.choices import InputFormat, Layout
from sqlmine.errors import UsageError
from sqlmine.model import as_list

Cut = int | Sequence[float]  # how many quantile ranges, or the edges between ranges


class Edges(NamedTuple):
    """Where the ranges of a column start, and the greatest value of the last."""

    starts: tuple[float, ...]
    greatest: float


@dataclass(frozen=True, eq=False, repr=False)
class Options:
    """Every option of a source. Where several values are allowed, one may be given bare."""

    source: Any = None
    query: str | None = None
    layout: str | None = None
    basket: str | Sequence[str] | None = None
    item: str | None = None
    where: str | None = None
    exclude: Any = None
    ignore_columns: str | Sequence[str] | None = None
    header: bool | None = None
    missing: Any = None
    max_basket_size: int | None = None
    keep_empty_lines: bool = False
    weight: str | None = None
    labels: Any = None
    label_columns: Sequence[str] | None = None
    bins: int | Mapping[str, Cut] | None = None
    separator: str | None = None
    group_by: str | None = None
    value: str | None = None
    time: str | None = None
    state: Any = None
    input_format: str | None = None
    delimiter: str | None = None
    encoding: str | None = None
    skip_lines: int | None = None
    skip_last_lines: int | None = None
    sheet: str | None = None
    date_format: str | None = None
    decimal_mark: str | None = None
    fill_down: str | Sequence[str] | None = None
    column_names: Sequence[str] | None = None
    yes: Any = None
    as_is: bool = False
    edges: Mapping[str, Edges] = field(default_factory=dict, init=False)  # see `Source.cut_at`

    def __post_init__(self) -> None:
        if self.source is None and self.query is None:
            raise UsageError("Give a source (a table, file, frame or list), or query=.")
        if self.source is not None and self.query is not None:
            raise UsageError("Give a source or query=, not both.")
        if self.column_names is not None:  # It may be a NumPy array or a pandas index.
            object.__setattr__(self, "column_names", _several(self.column_names))
        self._check_values()
        self._check_layout()

    @property
    def keys(self) -> tuple[str, ...]:
        return _several(self.basket)

    @property
    def ignored(self) -> tuple[str, ...]:
        return _several(self.ignore_columns)

    @property
    def filled(self) -> tuple[str, ...]:
        return _several(self.fill_down)

    @property
    def excluded(self) -> tuple[str, ...]:
        return _several(self.exclude)

    @property
    def excluded_ids(self) -> tuple[str, ...]:
        """Those of `excluded` that were not given as text, and so are no names."""
        return tuple(str(item) for item in _each(self.exclude) if not isinstance(item, str))

    @property
    def markers(self) -> tuple[str, ...]:
        return _several(self.missing)

    @property
    def yes_words(self) -> tuple[str, ...]:
        return _several(self.yes)

    @property
    def roles(self) -> tuple[str, ...]:
        """The columns and expressions that say something about a row other than its items."""
        return (*self.keys, *filter(None, (self.weight, self.group_by, self.value, self.time)))

    @property
    def stated_layout(self) -> str | None:
        """The layout that the call gives or implies."""
        if self.layout:
            return self.layout
        if self.item and self.keys:
            return "long"
        if self.item or self.separator:
            return "baskets"
        if self.yes_words:
            return "onehot"
        return "attributes" if self.bins else None

    @property
    def field_delimiter(self) -> str | None:
        return "\t" if self.delimiter in ("tab", r"\t") else self.delimiter

    def _check_values(self) -> None:
        for name in ("query", "item", "where", "weight", "group_by", "value", "time", "separator"):
            given = getattr(self, name)
            if given is not None and not (isinstance(given, str) and given):
                raise UsageError(f"{name}= must be a text that is not empty, not {given!r}.")
        for name, choices in (
            ("layout", get_args(Layout)),
            ("input_format", get_args(InputFormat)),
        ):
            if getattr(self, name) not in (None, *choices):
                raise UsageError(f"{name}= must be one of {', '.join(choices)}.")
        for name, least in (("max_basket_size", 1), ("skip_lines", 0), ("skip_last_lines", 0)):
            given = getattr(self, name)
            if given is not None and not (type(given) is int and given >= least):
                raise UsageError(f"{name}= must be a whole number from {least} up, not {given!r}.")
        if self.decimal_mark not in (None, ".", ","):
            raise UsageError(f'decimal_mark= must be "." or ",", not {self.decimal_mark!r}.')
        if self.state is not None and not (self.state and isinstance(self.state, str | PathLike)):
            raise UsageError(f"state= must be a path or a table's name, not {self.state!r}.")
        if self.state and not self.time:
            raise UsageError("state= keeps counts by day. Say with time= when a line was sold.")
        if self.header not in (None, True, False):
            raise UsageError("header= must be True or False; skip_lines= passes over titles.")
        if self.delimiter and (len(self.field_delimiter or "") != 1 or self.delimiter in '"\r\n'):
            raise UsageError("delimiter= must be one character (or 'tab'), and not a quote.")
        if self.label_columns and (self.labels is None or len(_several(self.label_columns)) != 2):
            raise UsageError("label_columns= names two columns of labels=: the item and its name.")
        try:
            "".encode(codecs.lookup(self.encoding or "utf-8").name)
        except LookupError:
            raise UsageError(f"There is no encoding {self.encoding!r}; try cp1252.") from None
        if self.bins is not None:
            for cut in self.bins.values() if isinstance(self.bins, Mapping) else [self.bins]:
                _check_cut(cut, edges_allowed=isinstance(self.bins, Mapping))

    def _check_layout(self) -> None:
        layout = self.stated_layout
        if layout == "long" and not (self.keys and self.item):
            raise UsageError("The long layout needs both basket= and item=: name the two columns.")
        for name, layouts in (
            ("item", ("long", "baskets")),
            ("separator", ("long", "baskets")),
            ("value", ("long",)),
            ("bins", ("attributes",)),
            ("yes", ("onehot",)),
        ):
            if getattr(self, name) and layout not in layouts:
                raise UsageError(f"{name}= applies only to the layout {' or '.join(layouts)}.")
        if self.value and self.separator:
            raise UsageError("value= needs one item a row, so it cannot go with separator=.")


def _several(given: object) -> tuple[str, ...]:
    return tuple(map(str, _each(given)))


def _each(given: object) -> tuple[object, ...]:
    return () if given is None else tuple(as_list(given))


def _check_cut(cut: object, *, edges_allowed: bool) -> None:
    if type(cut) is int and 0 <= cut <= 1000:
        return
    if edges_allowed and isinstance(cut, Iterable):
        edges: list[Any] = list(cut)
        numbers = all(isinstance(edge, Real) and math.isfinite(edge) for edge in edges)
        if edges and numbers and all(low < high for low, high in pairwise(edges)):
            return
    raise UsageError(
        "bins= must be a number of ranges (0 to 1000), or map columns to such a number or to"
        f" ascending edges, as in {{'age': [18, 65]}}; not {cut!r}."
    )
