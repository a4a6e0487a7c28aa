"""Frequent itemsets, association rules and their bases, mined inside the database."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlmine.api import *  # noqa: F403
else:
    # `sqlmine.api` loads on first use: DuckDB and Arrow are slow to, and `--help` needs neither.
    def __getattr__(name):
        if not name.isidentifier() or find_spec(f"sqlmine.{name}"):
            raise AttributeError(name)  # a subpackage, which the import system then loads
        return getattr(import_module("sqlmine.api"), name)

    def __dir__():
        return __getattr__("__all__")
