"""Frequent itemsets, association rules and their bases, mined inside the database."""
# ruff: noqa: F405

from importlib import import_module
from typing import TYPE_CHECKING

from sqlmine.errors import (
    DatabaseError,
    DataError,
    LimitError,
    OutputError,
    SqlmineError,
    UsageError,
)

if TYPE_CHECKING:
    from sqlmine.api import *  # noqa: F403

__all__ = [
    "Baskets",
    "Comparison",
    "DataError",
    "DatabaseError",
    "Estimate",
    "Itemsets",
    "LimitError",
    "OutputError",
    "Plot",
    "Profile",
    "Result",
    "Rules",
    "SqlmineError",
    "UsageError",
    "baskets",
    "generate",
    "leftover_scratch",
    "load",
]


def __getattr__(name: str) -> object:
    # DuckDB and Arrow take long to import, and `sqlmine --help` needs neither.
    if name in __all__:
        return getattr(import_module("sqlmine.api"), name)
    raise AttributeError(f"module 'sqlmine' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
