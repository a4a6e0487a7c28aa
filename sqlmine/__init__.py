"""Frequent itemsets, association rules and their bases, mined inside the database."""

import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlmine.api.basket_data import Baskets as Baskets
    from sqlmine.api.basket_data import baskets as baskets
    from sqlmine.api.contrast import Contrast as Contrast
    from sqlmine.api.dependency_search import Dependencies as Dependencies
    from sqlmine.api.dependency_search import Keys as Keys
    from sqlmine.api.dependency_search import Violations as Violations
    from sqlmine.api.dependency_search import dependencies as dependencies
    from sqlmine.api.dependency_search import violations as violations
    from sqlmine.api.estimate import Estimate as Estimate
    from sqlmine.api.evaluate import Evaluation as Evaluation
    from sqlmine.api.lattice import load as load
    from sqlmine.api.lattice import rebuild as rebuild
    from sqlmine.api.lattice_explanation import Explanation as Explanation
    from sqlmine.api.lattice_result import Lattice as Lattice
    from sqlmine.api.profile import Profile as Profile
    from sqlmine.api.recommend import Holders as Holders
    from sqlmine.api.recommend import Recommendations as Recommendations
    from sqlmine.api.recommend import recommend as recommend
    from sqlmine.backends.leftovers import leftover_scratch as leftover_scratch
    from sqlmine.errors import DatabaseError as DatabaseError
    from sqlmine.errors import DataError as DataError
    from sqlmine.errors import EmptySourceError as EmptySourceError
    from sqlmine.errors import LimitError as LimitError
    from sqlmine.errors import OutputError as OutputError
    from sqlmine.errors import SqlmineError as SqlmineError
    from sqlmine.errors import TransactionAbortedError as TransactionAbortedError
    from sqlmine.errors import UsageError as UsageError
    from sqlmine.quest import generate as generate
    from sqlmine.results import Itemsets as Itemsets
    from sqlmine.results import Result as Result
    from sqlmine.results import Rules as Rules
    from sqlmine.results.comparison import Comparison as Comparison
    from sqlmine.results.plots import Plot as Plot

if sys.platform == "linux":
    import resource

    # Arrow's own allocator reserves a gigabyte of addresses, too many under `ulimit -v`.
    if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")

# Imported on first use: DuckDB and Arrow take long to load, and `sqlmine --help` needs neither.
_PUBLIC = {
    "api.basket_data": ["Baskets", "baskets"],
    "api.contrast": ["Contrast"],
    "api.dependency_search": ["Dependencies", "Keys", "Violations", "dependencies", "violations"],
    "api.estimate": ["Estimate"],
    "api.evaluate": ["Evaluation"],
    "api.lattice": ["load", "rebuild"],
    "api.lattice_explanation": ["Explanation"],
    "api.lattice_result": ["Lattice"],
    "api.profile": ["Profile"],
    "api.recommend": ["Holders", "Recommendations", "recommend"],
    "backends.leftovers": ["leftover_scratch"],
    "errors": [
        "DataError",
        "DatabaseError",
        "EmptySourceError",
        "LimitError",
        "OutputError",
        "SqlmineError",
        "TransactionAbortedError",
        "UsageError",
    ],
    "quest": ["generate"],
    "results": ["Itemsets", "Result", "Rules"],
    "results.comparison": ["Comparison"],
    "results.plots": ["Plot"],
}
_MODULES = {name: module for module, names in _PUBLIC.items() for name in names}

__all__ = sorted(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'sqlmine' has no attribute {name!r}")
    return getattr(import_module(f"sqlmine.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
