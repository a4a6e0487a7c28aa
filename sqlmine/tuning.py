"""The sizes at which sqlmine changes from one plan to another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self


@dataclass(frozen=True)
class Tuning:
    """No value here changes a result. Tests pass small ones to reach every plan on small data."""

    # Pulling, and lakes
    lake_files: int = 2  # that Arrow may read ahead of DuckDB
    pulled_rows: int = 100_000  # in a batch from a driver that gives rows
    pulled_bytes: int = 2**21  # in a block of PostgreSQL's, which its buffers fill meanwhile

    # Packing
    surveyed_lines: int = 1_000_000  # below this, a survey of the lines costs more than it saves
    survey_sample: int = 50_000
    # Lines to pack at a time, and the most portions. Each rescans a table that is out of key order.
    ordered_portions: tuple[int, int] = (2_500_000, 64)
    other_portions: tuple[int, int] = (25_000_000, 8)
    block_words: int = 16  # the most words in a row of a bitmap; they share the cost of its joins
    dense_share: float = 1 / 8  # of some sets' items in a mean basket, from which bitmaps pay

    # PostgreSQL
    parallel_rows: int = 100_000  # in a table, from which a run is worth several processes

    # The default algorithm
    fold_width: int = 63  # the most items that one fold may search from the start
    open_rows: int = 1_000_000  # a fold that passes this size and this factor goes on in slices
    fold_growth: int = 2
    word_cost: float = 3  # to compare two words, in the units of mine/fast/costs.py
    batch_cost: float = 3e9  # the work on bitmaps that one batch may hold in memory
    batch_overhead: float = 300e6  # the statements of a batch, with the levels below it
    span_lines: int = 400_000  # what makes a span of baskets worth projecting apart
    spans: int = 8  # in a statement
    crowd: int = 100  # a node with more children keeps all, as testing their pairs is quadratic
    slice_nodes: int = 1_000_000  # that one slice of a level may find

    # Choices that are otherwise the cost model's
    plan: str | None = None  # for each problem that it fits
    long_basket: int | None = None  # the length from which a basket's pairs are counted on bitmaps
    array_cells: int = 2**22  # the most counts that are quick to keep in an array
    pair_count: Literal["arrays", "buckets"] | None = None
    pass_by_block: bool | None = None  # for the papers' algorithms

    # Limits, past which a call is refused
    deepest: int = 250  # levels of the search, each of which takes three frames of Python's stack
    most_candidates: int = 5_000_000  # for one pass of the papers' algorithms, before pruning

    # The pipeline
    first_budget: int = 100_000  # rows that a trial threshold may make before it is backed off
    packed_sort_rows: int = 100_000  # from this many itemsets, their sort keys are packed

    # Kept counts
    most_kept_sets: int = 2_000_000
    own_days: tuple[int, int] = (3, 10)  # the oldest and newest, which get counts of their own
    all_days_work: int = 20_000_000  # matches times a basket's lines, up to which every day does

    # Rules and bases
    sampled_rules_from: int = 200_000  # itemsets, from which a sample first shows an explosion
    sampled_rule_sets: int = 1_000
    subset_cost: int = 10  # finding a subset by its key costs about this many tests of two lists
    salts: Sequence[int] = range(0, 2**62, 2**31)  # each gives the itemsets other hash keys
    estimated_level_rows: int = 400_000  # from this size, a basis's later levels are estimated

    # Functional dependencies
    first_rows: int = 256  # that are tested first, to refute most candidates cheaply
    row_growth: int = 16
    batch_rows: int = 400_000  # rows times tests in one statement
    many_rows: int = 20_000  # below this, a statement that spares rows costs more than it saves

    # Estimates
    estimate_lines: int = 500_000  # in the sample

    # Text output
    page_rows: int = 2**18  # bounds the memory that a writer needs
    thread_rows: int = 2**14  # DuckDB gives each Arrow batch to one thread

    def suited(self, values: Mapping[str, Any]) -> Self:
        """With an engine's own values in place of the usual ones."""
        unset = [name for name in values if getattr(self, name) == getattr(USUAL, name)]
        return replace(self, **{name: values[name] for name in unset})


USUAL = Tuning()
# There a row is dear, and a word of a bit string is cheap.
ON_POSTGRES = {"word_cost": 0.6, "block_words": 32}
