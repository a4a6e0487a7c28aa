"""The closed sets in memory: what a lattice keeps between calls, and asks about single itemsets."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError, UsageError
from sqlmine.features.lattice.collation import folded, ignored_for
from sqlmine.model import ID_COLUMNS, Run, Table, as_list
from sqlmine.read.lookup import refuse_lookalikes, shared_name

ABSENT = 0  # the id of any item that is not frequent


@dataclass(frozen=True, eq=False)
class ClosedSets:
    """Frequent closed sets, commonest first, so that a set's closure is its first superset."""

    sets: pa.Table  # (items: ascending ids, count), without the empty set
    labels: pa.Table  # (id, item), in order from 1; and `item_id`, the source's, if it was named
    baskets: int
    min_count: int
    ignored: tuple[str, ...] = ()  # the differences of spelling that the source's items ignore

    @classmethod
    def of(cls, local: Workspace, sets: Table, labels: Table, baskets: int, min_count: int) -> Self:
        rows = local.fetch("features/lattice/sets:ordered", sets=sets)
        items = local.read(labels).select(["id", "item"]).sort_by("id")
        return cls(rows, items, baskets, min_count)

    @classmethod
    def of_labelled(cls, local: Workspace, sets: Table, run: Run) -> Self:
        """From `(items, count)` with the items themselves in place of ids."""
        used = local.subquery("features/lattice/sets:items", sets, sets=sets)
        labels = local.table("mine/encoding:labels", codes=used)
        numbered = local.table("features/lattice/sets:numbered", sets=sets, labels=labels)
        return cls.of(local, numbered, labels, run.baskets, run.min_count)

    def with_ids(self, *tables: pa.Table) -> Self:
        """With the source's ids, if these tables have some beside their items."""
        pairs = [
            [_flat(rows[name]) for name in (items, ids)]
            for rows in tables
            for items, ids in ID_COLUMNS.items()
            if ids in rows.column_names
        ]
        if not pairs:
            return self
        known = pa.concat_tables(pa.table(pair, ["item", "item_id"]) for pair in pairs)
        ids = known["item_id"].take(pc.index_in(self.labels["item"], known["item"]))
        return replace(self, labels=self.labels.append_column("item_id", ids))

    @property
    def has_ids(self) -> bool:
        return "item_id" in self.labels.column_names

    def at(self, min_count: int) -> Self:
        kept = int(np.count_nonzero(self.sets["count"].to_numpy() >= min_count))
        return replace(self, sets=self.sets[:kept], min_count=min_count)

    def listed(self, sets: pa.Table) -> pa.Table:
        """Rows of `sets` or `nodes` as users get them."""
        support = sets["count"].to_numpy() / max(self.baskets, 1)
        return self.labelled(sets.append_column("support", pa.array(support)))

    @cached_property
    def nodes(self) -> pa.Table:
        """`sets`, led by the empty set where that is closed and frequent."""
        universal = self.sets.num_rows and self.sets["count"][0].as_py() == self.baskets
        if universal or self.baskets < self.min_count:
            return self.sets.combine_chunks()
        empty = pa.table({"items": [[]], "count": [self.baskets]}, self.sets.schema)
        return pa.concat_tables([empty, self.sets]).combine_chunks()

    @cached_property
    def item_counts(self) -> NDArray[np.int64]:
        """For each label, how many baskets hold its item: the count of its commonest set."""
        items, counts = self.sets["items"], np.zeros(len(self.labels) + 1, np.int64)
        held = self.sets["count"].take(pc.list_parent_indices(items)).to_numpy()
        np.maximum.at(counts, pc.list_flatten(items).to_numpy(), held)
        return counts[1:]

    def node(self, ids: Collection[int]) -> int | None:
        """The row in `nodes` of a set's closure, or None if the set is not frequent."""
        if not ids:
            return 0 if self.nodes.num_rows else None
        members, owners = self._postings
        bounds = np.searchsorted(members, np.array([(id, id + 1) for id in ids], np.int32))
        holders = (owners[start:end] for start, end in bounds)
        supersets = reduce(_common, sorted(holders, key=len))
        return int(supersets[0]) if len(supersets) else None

    def items(self, node: int) -> list[int]:
        return list(self.nodes["items"][node].as_py())

    def count(self, node: int) -> int:
        return int(self.nodes["count"][node].as_py())

    def ids(self, items: Iterable[Any]) -> set[int]:
        """The ids of a user's items."""
        return {self._ids.get(item, ABSENT) for item in items}

    def typed(self, items: Any) -> list[Any]:
        """A user's items, or one item, as values of the item type. Text is read as that type."""
        return list(dict.fromkeys(map(self._typed, as_list(items))))

    def called(self, word: Any) -> list[int]:
        """The ids of the items that a value means: a label, a name or an id of the source."""
        if word in self._ids:
            return [self._ids[word]]
        text = folded(str(word), self.ignored)
        ids = self._aliases.get(word) or self._aliases.get(text, [])
        if not ids and ignored_for(text, self.ignored):
            refuse_lookalikes([word], self._aliases)
        return ids

    def labelled(self, rows: pa.Table) -> pa.Table:
        """Rows with items in place of each list of ids, and any source's ids at the end."""
        columns = dict(zip(rows.column_names, rows.columns, strict=True))
        for name in filter(ID_COLUMNS.get, rows.column_names):
            places = pc.list_flatten(rows[name]).to_numpy() - 1
            ends = np.cumsum(pc.list_value_length(rows[name]).to_numpy())
            offsets = pa.array(np.append(0, ends), pa.int32())
            own = {ID_COLUMNS[name]: "item_id"} if self.has_ids else {}
            for column, label in {name: "item", **own}.items():
                values = self.labels[label].combine_chunks().take(places)
                columns[column] = pa.ListArray.from_arrays(offsets, values)
        return pa.table(columns)

    def _typed(self, item: Any) -> Any:
        kind = self.labels["item"].type
        if item is None:
            raise UsageError("None cannot be one of the items. Leave it out.")
        try:
            if item in self._ids or not self._ids:
                return item
            if items := [self.labels["item"][id - 1].as_py() for id in self.called(item)]:
                if len(items) > 1:
                    raise shared_name(item, items)
                return items[0]
            if "language" in ignored_for(str(item), self.ignored):
                raise DataError(
                    f"No frequent item is spelt {item!r}, and only the source's collation can tell "
                    "whether one equals it. Spell it as the lattice does, or ask the baskets."
                )
            if pa.types.is_string(kind):
                return str(item)
            return pa.scalar(item).cast(kind).as_py()
        except (pa.ArrowException, TypeError, ValueError, OverflowError) as error:
            raise UsageError(
                f"{item!r} cannot be an item here: they are of type {kind}."
            ) from error

    @cached_property
    def _ids(self) -> dict[Any, int]:
        return {item: id for id, item in enumerate(self.labels["item"].to_pylist(), 1)}

    @cached_property
    def _aliases(self) -> dict[Any, list[int]]:
        """What else the items are called: the source's own value, its text, and a shared name."""
        aliases: dict[Any, list[int]] = {}
        for row in self.labels.to_pylist():
            own = row.get("item_id", row["item"])
            name = str(row["item"]).removesuffix(f" ({own})")
            for alias in {own, folded(str(own), self.ignored), name}:
                aliases.setdefault(alias, []).append(row["id"])
        return aliases

    @cached_property
    def _postings(self) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """Every occurrence of an item in a closed set, by item and then by set."""
        members = pc.list_flatten(self.nodes["items"]).to_numpy()
        order = np.argsort(members, kind="stable")
        return members[order], pc.list_parent_indices(self.nodes["items"]).to_numpy()[order]


def _flat(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.list_flatten(column) if pa.types.is_nested(column.type) else column


def _common(few: NDArray[np.int64], many: NDArray[np.int64]) -> NDArray[np.int64]:
    """What two ascending arrays share."""
    places = np.searchsorted(many, few).clip(max=len(many) - 1)
    return few[many[places] == few]  # type: ignore[no-any-return]
