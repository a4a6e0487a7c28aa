"""Decides, for each mention of a text file's column, between its text and its typed value.

A column's values alone give its type. A mention keeps the text as written where DuckDB wants text
there, as in `zip LIKE '90%'`, and where it becomes part of a key or an item.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cache

from sqlmine.errors import DatabaseError, DataError
from sqlmine.read.reading import Reading, Relation, kind, listed
from sqlmine.read.values import syntax
from sqlmine.read.values.syntax import Node, Parser
from sqlmine.read.values.text_values import ISO_DATES, LOCAL_DATES, SORTS, Sort, TextValues

MOST_ARGUMENTS = 8
_PROBES: Mapping[Sort, str] = {"number": "BIGINT", "date": "TIMESTAMP", "time": "TIME"}

Mention = tuple[Node, str]  # a node, and the column that it names


class Mentions:
    """Rewrites parse trees in place. `relation.verbatim` says where a column's text has moved."""

    def __init__(
        self,
        reading: Reading,
        parser: Parser,
        relation: Relation,
        values: Callable[[str], TextValues],
    ) -> None:
        self._reading, self._parser, self._relation = reading, parser, relation
        self._values = values
        self._type_of_sql = cache(self._describe)
        self._open: dict[int, str] = {}

    def rewrite(self, tree: Node, mentions: Sequence[Mention], *, as_number: bool) -> str:
        self._open = {id(node): name for node, name in mentions}
        self._settle(self._outcomes(tree), "number" if as_number else None)
        return self._parser.sql(tree)

    def _outcomes(self, node: Node) -> list[Mention]:
        """Settles the mentions in a node, except those that give it its value, as in coalesce."""
        if name := self._open.pop(id(node), None):
            return [(node, name)]
        if not any(id(inner) in self._open for inner in syntax.descendants(node)):
            return []
        for sides, ordered in syntax.comparisons(node):
            self._compare(sides, ordered=ordered)
        found = [(part, self._outcomes(part)) for part in syntax.parts(node)]
        undecided = [(part, mentions) for part, mentions in found if mentions]
        others = [part for part, _ in undecided]
        # A function with a long list of arguments treats the later ones alike.
        probed = others[:MOST_ARGUMENTS] if node["class"] == "FUNCTION" else others
        results = [self._results(node, part, others) for part in probed]
        results += [dict(results[-1]) for _ in others[len(probed) :]]
        passed_on = []
        for (_, mentions), result in zip(undecided, results, strict=True):
            as_text = result.pop(None, None)
            if node["type"] in ("OPERATOR_IS_NULL", "OPERATOR_IS_NOT_NULL"):
                for mention, name in mentions:
                    self._put(mention, self._present(name))
            elif as_text is None and result:
                self._settle(mentions, self._likeliest(mentions, [s for s in SORTS if s in result]))
            elif as_text is None or any(other != as_text for other in result.values()):
                passed_on += mentions
            elif as_text == "VARCHAR" or not result:
                self._settle(mentions, None)
            elif as_text == "BOOLEAN" and len(undecided) > 1:  # a macro may order its arguments
                self._settle(mentions, self._to_order(mentions))
            else:
                self._settle(mentions, own_sort([self._values(name) for _, name in mentions]))
        return passed_on

    def _results(self, node: Node, part: Node, others: Sequence[Node]) -> dict[Sort | None, str]:
        """The node's type for each sort that DuckDB accepts in place of a part. None is text."""
        results: dict[Sort | None, str] = {}
        for sort in (None, *SORTS):
            # A quoted constant suits any type, and random() is not folded away.
            stand_ins = dict.fromkeys(map(id, others), self._parser.node("'1'"))
            sql_type = _PROBES[sort] if sort else "VARCHAR"
            stand_ins[id(part)] = self._parser.node(f"random()::VARCHAR::{sql_type}")
            if result := self._type_of(deepcopy(node, stand_ins)):
                results[sort] = result
        return results

    def _compare(self, sides: Sequence[Node], *, ordered: bool) -> None:
        found = [self._outcomes(side) for side in sides]
        mentions = [mention for some in found for mention in some]
        if not mentions:
            return
        quoted = [side for side in sides if syntax.quoted_text(side) is not None]
        computed = [
            side
            for side, some in zip(sides, found, strict=True)
            if not some and syntax.quoted_text(side) is None
        ]
        types = {self._type_of(side) for side in computed}
        sort = next((sort for sort in SORTS if sort in map(_sort_of, types)), None)
        if quoted:
            sort = self._by_constants(mentions, quoted, sort, ordered=ordered)
        elif sort is None and ordered:
            sort = self._to_order(mentions)
        elif sort is None and "VARCHAR" not in types:
            sort = self._to_match(mentions)
        self._settle(mentions, sort)

    def _by_constants(
        self,
        mentions: Sequence[Mention],
        nodes: Sequence[Node],
        sort: Sort | None,
        *,
        ordered: bool,
    ) -> Sort | None:
        """Quoted constants are read as a column is, so that none is rounded or loses its offset."""
        reading = self._reading
        texts = [syntax.quoted_text(node) or "" for node in nodes]
        cells = reading.view("read/constants", texts=list(map(reading.literal, texts)))
        constants = TextValues(reading, "", cells)
        columns = [self._values(name) for _, name in mentions]
        if sort in (None, "date") and (forms := constants.fitting(ISO_DATES)):
            for node, text in zip(nodes, texts, strict=True):
                self._put(node, constants.spelled(forms[0], reading.literal(text)))
            return "date"
        if sort in (None, "number") and (sort or ordered) and constants.are("number"):
            for node, text in zip(nodes, texts, strict=True):
                self._put(node, constants.read("number", reading.literal(text)))
            return "number"
        if sort is None and constants.are("time"):
            return "time" if ordered or all(column.are("time") for column in columns) else None
        if ordered and (constants.fitting(LOCAL_DATES) or own_sort(columns) in ("date", "time")):
            raise DataError(
                f"The column {columns[0].name!r} cannot be compared with {listed(texts)}. In SQL,"
                " write a date as '2025-01-31' and a time as '14:30'."
            )
        return sort

    def _to_order(self, mentions: Sequence[Mention]) -> Sort | None:
        """Only words are ordered as text, where 10 would come before 9."""
        if any(self._values(name).have_digits for _, name in mentions):
            return self._likeliest(mentions, SORTS)
        return None

    def _to_match(self, mentions: Sequence[Mention]) -> Sort | None:
        """Columns of no common type match as text, unless that would part 1.5 from 1.50."""
        columns = [self._values(name) for _, name in mentions]
        if sort := own_sort(columns):
            return sort
        if any(own_sort([column]) == "date" for column in columns):
            return "date"
        if any(column.are_ids for column in columns):
            return None
        tables = [column.cells for column in columns]
        comma = self._reading.decimal_comma
        respelt = self._reading.work.row("read/respelt", tables=tables, decimal_comma=comma)
        return "number" if respelt["found"] else None

    def _likeliest(self, mentions: Sequence[Mention], sorts: Sequence[Sort]) -> Sort:
        """The sort that all the values have, or else the one to name in the refusal."""
        columns = [self._values(name) for _, name in mentions]
        shared = (sort for sort in sorts if all(column.are(sort) for column in columns))
        partial = (sort for sort in sorts if any(column.include(sort) for column in columns))
        return next(shared, None) or next(partial, sorts[0])

    def _settle(self, mentions: Sequence[Mention], sort: Sort | None) -> None:
        for node, name in mentions:
            typed = sort and self._values(name).read(sort, self._present(name))
            self._put(node, typed or self._text(name))

    def _text(self, name: str) -> str:
        return self._reading.quote(self._relation.verbatim.get(name, name))

    def _present(self, name: str) -> str:
        return self._reading.present(self._text(name), "VARCHAR")

    def _put(self, node: Node, sql: str) -> None:
        syntax.overwrite(node, self._parser.node(sql))

    def _type_of(self, node: Node) -> str | None:
        """None if DuckDB refuses the expression."""
        if node.get("literal", {}).get("kind") in ("INTEGER", "NUMERIC"):
            return "DOUBLE"  # spares a long IN list a statement for each number
        return self._type_of_sql(self._parser.sql(node))

    def _describe(self, sql: str) -> str | None:
        view = self._reading.view(
            "read/select", source=self._relation, columns={"term": sql}, where=None
        )
        with suppress(DatabaseError):
            return self._reading.relation(view).columns["term"]
        return None


def own_sort(columns: Sequence[TextValues]) -> Sort | None:
    """What columns are where nothing asks for a type. Codes such as 007 stay text."""
    sort = next((sort for sort in SORTS if all(column.are(sort) for column in columns)), None)
    return None if sort == "number" and any(column.are_codes for column in columns) else sort


def _sort_of(sql_type: str | None) -> Sort | None:
    if sql_type is None or kind(sql_type) in ("list", "record"):
        return None
    if kind(sql_type) in ("number", "float"):
        return "number"
    if sql_type.startswith(("DATE", "TIMESTAMP")):
        return "date"
    return "time" if sql_type.startswith("TIME") else None
