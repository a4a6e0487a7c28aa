"""Keywords that several calls share, for editors. `public` gives them their defaults and texts."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from sqlmine.choices import Algorithm, InputFormat, Level, Side, Terms
from sqlmine.model import Progress
from sqlmine.tuning import Tuning


class RowKeywords(TypedDict, total=False):
    """Those that itemsets and rules have in common."""

    min_support: float | Literal["auto"] | None
    min_count: int | None
    max_length: int | None
    top: int | None
    by: str | None
    worst_first: bool
    containing: Terms
    not_containing: Terms
    measures: str | Sequence[str] | None
    at_least: Mapping[str, float] | None
    at_most: Mapping[str, float] | None
    max_results: int


class RuleKeywords(RowKeywords, total=False):
    """Those of `Baskets.rules` that a lattice takes too."""

    min_confidence: float | None
    min_lift: float | None
    max_consequent: int | None
    empty_antecedent: bool
    per: Side | None
    one_per_itemset: bool
    antecedent: Terms
    not_antecedent: Terms
    consequent: Terms
    not_consequent: Terms
    non_redundant: bool


class MiningKeywords(RuleKeywords, total=False):
    taxonomy: object
    parents: object
    level: Level
    across: str | int | None
    algorithm: Algorithm


class EngineKeywords(TypedDict, total=False):
    """Those of `sqlmine.baskets` that say where and how a call runs."""

    con: object
    pull: bool
    memory_limit: str | None
    threads: int | None
    temp_directory: str | None
    scratch: str | None
    timeout: float | None
    progress: Progress | None
    tuning: Tuning


class TableKeywords(EngineKeywords, total=False):
    query: str | None
    where: str | None
    ignore_columns: str | Sequence[str] | None
    missing: Any
    header: bool | None
    input_format: InputFormat | None
    delimiter: str | None
    encoding: str | None
    skip_lines: int | None
    skip_last_lines: int | None
    sheet: str | None
    date_format: str | None
    decimal_mark: Literal[".", ","] | None
    fill_down: str | Sequence[str] | None
    column_names: Sequence[str] | None
