"""Picks the back end for a `con` argument."""

from sqlmine.backends.duckdb import DuckDB
from sqlmine.backends.protocol import Backend
from sqlmine.model import Resources

__all__ = ["Backend", "DuckDB", "connect"]


def connect(con: object, resources: Resources, *, writable: bool = False) -> Backend:
    return DuckDB(con, resources, writable=writable)
