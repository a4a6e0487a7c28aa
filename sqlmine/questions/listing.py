"""What the ids of a result stand for, and its rows just before they are ranked and labelled."""

from dataclasses import dataclass

from sqlmine.model import Table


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
    def group_column(self) -> str:
        """The grouping column's own name, quoted; `group` for an expression or a name in use."""
        name = self.legend.group or ""
        plain = name.replace(" ", "_").isidentifier()
        taken = name.lower() in (*self.sides, *self.columns, "baskets")
        return f'"{name}"' if plain and not taken else '"group"'
