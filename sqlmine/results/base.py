from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import pyarrow as pa

from sqlmine.model import Resources, Run


@dataclass(frozen=True)
class Origin:
    """The database that a result came from, which is where `to_table` writes by default."""

    con: object = field(default=None, repr=False)
    resources: Resources = field(default_factory=Resources)
    types: Mapping[str, str] = field(default_factory=dict)  # item column -> SQL type of one item


class Result:
    """`rows` is a function where the rows were written with `into=` and are read on demand."""

    def __init__(
        self,
        rows: pa.Table | Callable[[], pa.Table],
        run: Run,
        origin: Origin | None = None,
        length: int | None = None,
    ) -> None:
        self._rows, self.run, self.origin, self._length = rows, run, origin or Origin(), length

    def __len__(self) -> int:
        return len(self.to_arrow()) if self._length is None else self._length

    def to_arrow(self) -> pa.Table:
        if callable(self._rows):
            self._rows = self._rows()
        return self._rows


class Itemsets(Result):
    pass


class Rules(Result):
    pass
