"""What the ids of a result stand for, and its rows just before they are ranked and labelled."""

from dataclasses import dataclass

from sqlmine.model import ID_COLUMNS, Names, Table
from sqlmine.workspace import Workspace


@dataclass(frozen=True)
class Legend:
    """`labels` is a local table `(id, item)`, with ids from 1. It also has

    - `mask`, if items were selected (see `Selection.mark`);
    - `part`, `segment` and `baskets`, if there are groups: no id is in two of them;
    - `ancestors`, a list of ids, if `nested`.
    """

    labels: Table
    baskets: int
    items: int  # how many there are, frequent or not
    group: str | None = None  # what the baskets are grouped by
    groups: int = 1
    nested: bool = False  # whether items are mined beside their categories
    ids: Table | None = None  # local (id, item): the source's ids, where labels have replaced them


@dataclass(frozen=True)
class Listing:
    """The parameter of the template `results/listing`."""

    rows: Table  # stored, or a subquery
    legend: Legend
    sides: tuple[str, ...]  # the columns that are lists of ids
    columns: tuple[str, ...]
    order: str
    top: int | None = None

    @property
    def id_columns(self) -> dict[str, str]:
        """For each side, the column of its ids in the source, if the result has those."""
        return {side: ID_COLUMNS[side] for side in self.sides if self.legend.ids}

    @property
    def group_column(self) -> str:
        """The grouping column's own name, quoted; `group` for an expression or a name in use."""
        name = self.legend.group or ""
        plain = name.replace(" ", "_").isidentifier()
        taken = name.lower() in (*self.sides, *self.columns, *self.id_columns.values(), "baskets")
        return f'"{name}"' if plain and not taken else '"group"'


def source_ids(
    local: Workspace, labels: Table, names: Names | None, nodes: Table | None = None
) -> Table | None:
    """`Legend.ids`. With a taxonomy, `nodes (id, name)` has the nodes that are items."""
    if names is None:
        return None
    return local.table("results/source_ids", labels=labels, nodes=nodes, names=names.labels)
