"""Finds and removes the scratch of runs that were killed or lost their connection."""

from contextlib import closing
from typing import TYPE_CHECKING, cast

from sqlmine.engines import connect
from sqlmine.errors import UsageError
from sqlmine.model import Resources

if TYPE_CHECKING:
    from sqlmine.engines.postgres import Postgres
    from sqlmine.engines.spark import Spark


def leftover_scratch(
    con: object, *, scratch: str | None = None, older_than: float = 24, remove: bool = False
) -> list[str]:
    """The names of scratch that dead runs left behind; with `remove`, it is also dropped.

    PostgreSQL knows which runs are alive. On Spark, scratch counts as left behind once it is
    `older_than` hours old. DuckDB's scratch goes with its process, so there is never any.
    """
    if not older_than >= 0:
        raise UsageError(f"older_than= must be a number of hours, 0 or more, not {older_than}.")
    with closing(connect(con, Resources(scratch=scratch))) as engine:
        if engine.dialect == "postgres":
            return cast("Postgres", engine).leftovers(remove=remove)
        if engine.dialect == "spark":
            return cast("Spark", engine).leftovers(older_than * 3600, remove=remove)
        return []
