"""Writes a result into a database."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine import backends
from sqlmine.errors import UsageError
from sqlmine.model import Resources, WriteMode


@dataclass(frozen=True)
class Origin:
    """The database that a result came from, which is where `to_table` writes by default."""

    con: object = field(default=None, repr=False)
    resources: Resources = field(default_factory=Resources)
    types: Mapping[str, str] = field(default_factory=dict)  # item column -> SQL type of one item


def write_mode(replace: bool, append: bool) -> WriteMode:
    if replace and append:
        raise UsageError("Give replace=True or append=True, not both.")
    return "replace" if replace else "append" if append else "create"


def publish(origin: Origin, name: str, rows: pa.Table, mode: WriteMode) -> None:
    with closing(backends.connect(origin.con, origin.resources, writable=True)) as backend:
        backend.publish(name, rows, mode, dict(origin.types))
