"""Reads a product table or child-parent pairs, and says what each item is mined as."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError, UsageError
from sqlmine.mine import encoding
from sqlmine.model import Table, as_list
from sqlmine.read import Source, files, lookup, relation
from sqlmine.read.reading import listed, shortened
from sqlmine.session import BasketSession
from sqlmine.thresholds import check_whole


@dataclass(frozen=True)
class Nodes:
    """The things to mine, items or categories, as local tables."""

    labels: Table  # (id, item, ...), with ids from 1 in the order of the labels
    paths: Table  # (code, node): an item of the source, and each id that it counts for
    names: Table | None = None  # (id, name): its label and those of its ancestors
    above: Table | None = None  # (node, ancestor), where both are mined
    items: Table | None = None  # (id, name) of those that are items; None is all


@dataclass(frozen=True)
class Hierarchy:
    """A taxonomy as local tables of text. A category is written `level=name`."""

    lineage: Table  # (item, category, name, level): every category of each item
    above: Table  # (category, ancestor)
    levels: tuple[int, ...] | None  # those to mine, where 0 is the items; None is all


@dataclass(frozen=True)
class Taxonomy:
    source: Any
    pairs: bool
    levels: tuple[Any, ...]

    @classmethod
    def of(cls, taxonomy: object, parents: object, level: object) -> Self | None:
        if taxonomy is not None and parents is not None:
            raise UsageError("Give taxonomy= (a product table) or parents= (pairs), not both.")
        if taxonomy is None and parents is None:
            if level is not None:
                raise UsageError("level= needs taxonomy= or parents=.")
            return None
        levels = () if level is None else tuple(as_list(level))
        if isinstance(taxonomy, Mapping | list | tuple):
            raise UsageError("taxonomy= is a product table. Give child-parent pairs as parents=.")
        if taxonomy is not None:
            return cls(taxonomy, False, levels)
        return cls(_as_table(parents), True, levels)

    @property
    def settings(self) -> dict[str, object]:
        name = "parents" if self.pairs else "taxonomy"
        return {name: self._described().describe(), "level": list(self.levels) or None}

    def nodes(
        self, session: BasketSession, known: lookup.Items, *, must_match: bool = False
    ) -> Nodes:
        """What the `known` items of a session are mined as."""
        local = session.work.local
        tree, placed = self.place(session, known, must_match)
        nodes = local.table("pipeline/taxonomy:nodes", placed=placed)
        ancestry = local.table(
            "pipeline/taxonomy:ancestry", nodes=nodes, lineage=tree.lineage, above=tree.above
        )
        above = local.table("pipeline/taxonomy:above", nodes=nodes, ancestry=ancestry)
        return Nodes(
            nodes,
            local.table("pipeline/taxonomy:paths", nodes=nodes, placed=placed),
            local.table("pipeline/taxonomy:names", nodes=nodes, ancestry=ancestry),
            above if above.rows else None,
            local.table("pipeline/taxonomy:items", nodes=nodes),
        )

    def place(
        self, session: BasketSession, known: lookup.Items, must_match: bool
    ) -> tuple[Hierarchy, Table]:
        """The taxonomy, and the categories of the `known` items at the chosen levels."""
        local, items = session.work.local, known.labels
        tree = self._read(known, session.source.item)
        if must_match and items.rows:
            _check_match(local, items, tree)
        placed = local.table(
            "pipeline/taxonomy:placed", items=items, lineage=tree.lineage, levels=tree.levels
        )
        lacking = local.row("pipeline/taxonomy:lacking", placed=placed)
        if lacking["total"]:
            more = f" and {lacking['total'] - 5:,} more" if lacking["total"] > 5 else ""
            session.notes.append(
                f"The taxonomy has no category for {lacking['total']:,} of {items.rows:,} items, "
                f"which stand for themselves: {listed(lacking['examples'])}{more}."
            )
        return tree, placed

    def _described(self) -> Source:
        # The header of a file of pairs is a pair that no item is under, so none need be found.
        header = {"header": not self.pairs} if files.names_files(self.source) else {}
        return Source(self.source, **header)  # type: ignore[arg-type]

    def _read(self, known: lookup.Items, item: str | None) -> Hierarchy:
        work = known.work
        with work.phase("load"), relation(work, self._described()) as table:
            assert table.work is not None
            named = {table.find(str(level)) for level in self.levels if not self.pairs}
            asked = [*table.own_columns, *(name for name in table.folders if name in named)]
            columns = [name for name in asked if not name.startswith("sqlmine_")]
            if len(columns) < 2 or (self.pairs and len(columns) > 2):
                wanted = "a child and its parent" if self.pairs else "an item and its categories"
                raise DataError(f"A taxonomy's columns are {wanted}, not {table.listing()}.")
            pairs = self.pairs or [name.lower() for name in columns[1:]] == ["parent"]
            key = columns[0] if pairs else table.find(item or "") or columns[0]
            columns.sort(key=lambda name: name != key)
            levels = (
                self._steps()
                if pairs
                else [columns.index(table.column(str(level))) for level in self.levels]
            )
            types = [table.columns[name] for name in columns]
            fetched = table.work.local_table(
                "pipeline/taxonomy:cells",
                table=table,
                columns=[table.work.engine.quote(name) for name in columns],
                texts=list(map(lookup.is_text, types)),
                one_kind=pairs and types[0] == types[1],
            )
        chosen = tuple(sorted(set(levels))) or None
        cells = work.local.table("pipeline/taxonomy:words", cells=fetched, width=len(columns))
        words = work.local.table("pipeline/taxonomy:candidates", cells=cells, pairs=pairs)
        called = known.called(words, "either")
        if pairs:
            return Hierarchy(*_from_pairs(work.local, cells, called), chosen)
        return Hierarchy(*_from_products(work.local, cells, called, columns), chosen)

    def _steps(self) -> list[int]:
        steps = [int(n) if isinstance(n, str) and n.isdecimal() else n for n in self.levels]
        for step in steps:
            check_whole("With child-parent pairs, level", step, least=0)
        return [int(step) for step in steps]


@dataclass(frozen=True)
class Categories:
    """One level of a taxonomy, which tells the items apart and is not mined itself."""

    taxonomy: Taxonomy

    @classmethod
    def of(cls, option: str, keywords: Mapping[str, Any]) -> Self | None:
        """The level that this option names among the keywords of a call."""
        level, sources = keywords.get(option), (keywords.get("taxonomy"), keywords.get("parents"))
        if level is None:
            return None
        if len(as_list(level)) != 1:
            raise UsageError(f"{option}= takes one column of the taxonomy, not {level!r}.")
        if all(source is None for source in sources):
            raise UsageError(f"{option}= needs taxonomy= or parents=.")
        if keywords.get("level") is not None:
            raise UsageError(f"With {option}= the items themselves are mined. Leave out level=.")
        taxonomy = Taxonomy.of(*sources, level)
        return cls(taxonomy) if taxonomy else None

    def settings(self, option: str) -> dict[str, object]:
        return self.taxonomy.settings | {"level": None, option: self.taxonomy.levels[0]}

    def nodes(self, session: BasketSession, known: lookup.Items, *, must_match: bool) -> Nodes:
        """The `known` items as themselves, with the numbers of their `categories`."""
        local, labels = session.work.local, known.labels
        every_item = encoding.searchable(session.work, session.data)
        tree, placed = self.taxonomy.place(session, every_item, must_match)
        if tree.levels == (0,):
            raise UsageError(
                f"{self.taxonomy.levels[0]!r} is the level of the items themselves. "
                "Name a level of their categories."
            )
        return Nodes(
            local.table(
                "pipeline/taxonomy:categorised",
                labels=labels,
                every_item=every_item.labels,
                placed=placed,
            ),
            local.subquery("pipeline/prepare:own_paths", labels, labels=labels),
            local.table("pipeline/taxonomy:item_names", labels=labels, lineage=tree.lineage),
        )


def _check_match(local: Workspace, items: Table, tree: Hierarchy) -> None:
    found = local.row("pipeline/taxonomy:matching", items=items, lineage=tree.lineage)
    if not found["matched"]:
        raise DataError(
            f"The taxonomy has a category for none of the items, such as"
            f" {shortened(found['example'])}. Its first column, or the one named as item= in a"
            " product table, must hold their ids or names, spelled as in the baskets."
        )


def _as_table(parents: object) -> object:
    pairs = list(parents.items()) if isinstance(parents, Mapping) else parents
    if not isinstance(pairs, list | tuple):
        return pairs
    if not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
        raise UsageError("parents= must be pairs, as in [('milk', 'dairy'), ('dairy', 'fresh')].")
    texts = [[None if name is None else str(name) for name in pair] for pair in pairs]
    sides = [pa.array([pair[side] for pair in texts], pa.string()) for side in (0, 1)]
    return pa.table(sides, ["child", "parent"])


def _from_products(
    local: Workspace, cells: Table, called: Table, columns: list[str]
) -> tuple[Table, Table]:
    titles = local.upload(pa.table({"level": range(len(columns)), "title": columns}), "levels")
    lineage = local.table("pipeline/taxonomy:products", cells=cells, called=called, titles=titles)
    return lineage, local.table("pipeline/taxonomy:contained", lineage=lineage)


def _from_pairs(local: Workspace, cells: Table, called: Table) -> tuple[Table, Table]:
    edges = local.table("pipeline/taxonomy:edges", cells=cells)
    above = local.table("pipeline/taxonomy:reachable", edges=edges)
    if circular := local.fetch("pipeline/taxonomy:circular", above=above)["name"].to_pylist():
        raise DataError(f"The taxonomy has a cycle through {listed(circular)}. Remove one pair.")
    return local.table("pipeline/taxonomy:pairs", edges=edges, called=called), above
