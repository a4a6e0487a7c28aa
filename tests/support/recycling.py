"""Lets a call take over the emptied DuckDB of an earlier one. Opening it is a fifth of a tiny call.

The tests of engines, readers, commands and the docs still open their own, as users do.
"""

import pytest

from sqlmine.engines.duckdb import instance
from sqlmine.engines.duckdb.instance import Instance

FOLDERS = {"api", "bases", "features", "mine", "output", "pipeline", "released", "rules"}


class Recycled(Instance):
    """Scratch belongs to a connection, and each call still has one of its own."""

    def __init__(self, resources, idle):
        super().__init__(resources)
        self.database, self.idle = self.connection, idle

    def close(self):
        self.connection.close()
        if self.attached:
            self.discard()
        else:
            self.idle.append(self)

    def discard(self):
        self.database.close()
        super().close()


@pytest.fixture(scope="session")
def idle_duckdbs():
    idle = []
    yield idle
    for database in idle:
        database.discard()


@pytest.fixture(autouse=True)
def recycled_duckdb(request, idle_duckdbs):
    def opened(resources):
        if resources.temp_directory or resources.memory_limit:
            return Instance(resources)
        chosen = idle_duckdbs.pop() if idle_duckdbs else Recycled(resources, idle_duckdbs)
        chosen.connection = chosen.database.cursor()
        return chosen

    with pytest.MonkeyPatch.context() as patch:
        if request.path.relative_to(request.config.rootpath / "tests").parts[0] in FOLDERS:
            patch.setattr(instance, "Instance", opened)
        yield
