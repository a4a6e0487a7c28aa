"""Decides, for each mention of a text file's column, between its text and its typed value.

A column's values alone give its type. A mention keeps the text as written where DuckDB wants text
there, as in `zip LIKE '90%'`, and where it becomes part of a key or an item.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cache

from sqlmine.errors import DatabaseError, DataError
from sqlmine.read.reading import Reading, Relation, kind, listed
from sqlmine.read.values import syntax, text_values
from sqlmine.read.values.syntax import Node
from sqlmine.read.values.text_values import SORTS, Sort, TextValues, likeliest, own_sort

MOST_ARGUMENTS = 8
_PROBES: Mapping[Sort, str] = {"number": "BIGINT", "date": "TIMESTAMP", "time": "TIME"}

Mention = tuple[Node, TextValues]  # a node, and the column that it names


class Mentions:
    """Rewrites parse trees in place. `relation.verbatim` says where a column's text has moved."""

    def __init__(self, reading: Reading, relation: Relation) -> None:
        self._reading, self._relation = reading, relation
        self._type_of_sql = cache(self._describe)
        self._open: dict[int, TextValues] = {}

    def rewrite(self, tree: Node, mentions: Iterable[Mention], sort: Sort | None) -> str:
        self._open = {id(node): column for node, column in mentions}
        self._settle(self._outcomes(tree), sort)
        return syntax.sql_of(tree)

    def _outcomes(self, node: Node) -> list[Mention]:
        """Settles the mentions in a node, except those that give it its value, as in coalesce."""
        if column := self._open.pop(id(node), None):
            return [(node, column)]
        if not any(id(inner) in self._open for inner in syntax.descendants(node)):
            return []
        for sides, ordered in syntax.comparisons(node):
            self._compare(sides, ordered=ordered)
        undecided = [
            (part, found) for part in syntax.parts(node) if (found := self._outcomes(part))
        ]
        others = [part for part, _ in undecided]
        # A function with a long list of arguments treats the later ones alike.
        probed = others[:MOST_ARGUMENTS] if node["class"] == "FUNCTION" else others
        results = [self._results(node, part, others) for part in probed]
        results += [dict(results[-1]) for _ in others[len(probed) :]]
        passed_on = []
        for (_, mentions), result in zip(undecided, results, strict=True):
            as_text, columns = result.pop(None, None), [column for _, column in mentions]
            if node["type"] in ("OPERATOR_IS_NULL", "OPERATOR_IS_NOT_NULL"):
                for mention, column in mentions:
                    self._put(mention, self._reading.present(self._text(column), "VARCHAR"))
            elif as_text is None and result:
                self._settle(mentions, likeliest(columns, [s for s in SORTS if s in result]))
            elif as_text is None or any(other != as_text for other in result.values()):
                passed_on += mentions
            elif as_text == "VARCHAR" or not result:
                self._settle(mentions, None)
            elif as_text == "BOOLEAN" and len(undecided) > 1:  # a macro may order its arguments
                self._settle(mentions, _to_order(columns))
            elif (sort := own_sort(columns)) == "number" and _sort_of(as_text) == "date":
                self._settle(mentions, "date")  # as in 45658::DATE
            else:
                self._settle(mentions, sort)
        return passed_on

    def _results(self, node: Node, part: Node, others: Sequence[Node]) -> dict[Sort | None, str]:
        """The node's type for each sort that DuckDB accepts in place of a part. None is text."""
        results: dict[Sort | None, str] = {}
        for sort in (None, *SORTS):
            # A quoted constant suits any type, and random() is not folded away.
            stand_ins = dict.fromkeys(map(id, others), syntax.node_of("'1'"))
            sql_type = _PROBES[sort] if sort else "VARCHAR"
            stand_ins[id(part)] = syntax.node_of(f"random()::VARCHAR::{sql_type}")
            if result := self._type_of(deepcopy(node, stand_ins)):
                results[sort] = result
        return results

    def _compare(self, sides: Sequence[Node], *, ordered: bool) -> None:
        found = [self._outcomes(side) for side in sides]
        mentions = [mention for some in found for mention in some]
        if not mentions:
            return
        columns = [column for _, column in mentions]
        rest = [side for side, some in zip(sides, found, strict=True) if not some]
        quoted = [side for side in rest if syntax.quoted_text(side) is not None]
        types = {self._type_of(side) for side in rest if syntax.quoted_text(side) is None}
        sort = next((sort for sort in SORTS if sort in map(_sort_of, types)), None)
        if quoted:
            sort = self._by_constants(columns, quoted, sort, ordered=ordered)
        elif sort is None and ordered:
            sort = _to_order(columns)
        elif sort is None and "VARCHAR" not in types:
            sort = self._to_match(columns)
        self._settle(mentions, sort)

    def _by_constants(
        self, columns: list[TextValues], nodes: list[Node], sort: Sort | None, *, ordered: bool
    ) -> Sort | None:
        """Quoted constants are read as a column is, so that none is rounded or loses its offset."""
        texts = [syntax.quoted_text(node) or "" for node in nodes]
        literals = list(map(self._reading.literal, texts))
        constants = TextValues(self._reading, "", f"unnest([{', '.join(literals)}])", "unnest")
        if sort in (None, "date") and constants.fitting(text_values.ISO_DATES):
            sort = "date"
        elif sort in (None, "number") and (sort or ordered) and constants.are("number"):
            sort = "number"
        elif sort is None and constants.are("time"):
            return "time" if ordered or all(column.are("time") for column in columns) else None
        elif ordered and (constants.are("date") or own_sort(columns) in ("date", "time")):
            raise DataError(
                f"The column {columns[0].name!r} cannot be compared with {listed(texts)}. In SQL,"
                " write a date as '2025-01-31' and a time as '14:30'."
            )
        else:
            return sort
        for node, literal in zip(nodes, literals, strict=True):
            self._put(node, constants.read(sort, literal))
        return sort

    def _to_match(self, columns: Sequence[TextValues]) -> Sort | None:
        """Columns of no common type match as text, unless that would part 1.5 from 1.50."""
        if sort := own_sort(columns):
            return sort
        if any(own_sort([column]) == "date" for column in columns):
            return "date"
        if any(column.are_ids for column in columns):
            return None
        tables = [str(column.cells) for column in columns]
        respelt = self._reading.work.row("read/values/text_values:respelt", tables=tables)
        return "number" if respelt["found"] else None

    def _settle(self, mentions: Sequence[Mention], sort: Sort | None) -> None:
        for node, column in mentions:
            text = self._text(column)
            self._put(
                node, column.read(sort, self._reading.present(text, "VARCHAR")) if sort else text
            )

    def _text(self, column: TextValues) -> str:
        return self._reading.quote(self._relation.verbatim.get(column.name, column.name))

    def _put(self, node: Node, sql: str) -> None:
        new = {**syntax.node_of(sql), "alias": node.get("alias", "")}
        node.clear()
        node.update(new)

    def _type_of(self, node: Node) -> str | None:
        """None if DuckDB refuses the expression."""
        if node.get("literal", {}).get("kind") in ("INTEGER", "NUMERIC"):
            return "DOUBLE"  # spares a long IN list a statement for each number
        return self._type_of_sql(syntax.sql_of(node))

    def _describe(self, sql: str) -> str | None:
        with suppress(DatabaseError):
            return self._reading.type_of(self._relation, sql)
        return None


def _to_order(columns: Sequence[TextValues]) -> Sort | None:
    """Only words are ordered as text, where 10 would come before 9."""
    return likeliest(columns) if any(column.any_match("[0-9]") for column in columns) else None


def _sort_of(sql_type: str | None) -> Sort | None:
    if sql_type is None or kind(sql_type) in ("list", "record"):
        return None
    if kind(sql_type) in ("number", "float"):
        return "number"
    if sql_type.startswith(("DATE", "TIMESTAMP")):
        return "date"
    return "time" if sql_type.startswith("TIME") else None
