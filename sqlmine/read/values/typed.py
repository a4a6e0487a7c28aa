"""Lets a user's SQL treat the columns of a text file as numbers, dates and times."""

import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from sqlmine.errors import DataError, LimitError
from sqlmine.model import Table
from sqlmine.read.reading import Reading, Relation, listed
from sqlmine.read.values import syntax
from sqlmine.read.values.mentions import Mention, Mentions
from sqlmine.read.values.syntax import Node
from sqlmine.read.values.text_values import Sort, TextValues, own_sort

Columns = Mapping[str | None, TextValues]  # by their names in lower case


def with_types(reading: Reading, relation: Relation, needed: Collection[str | None]) -> Relation:
    """A scratch copy of the `needed` and the mentioned columns, with the SQL rewritten for it."""
    options = reading.options
    naming = [*options.keys, *filter(None, (options.item, options.group_by))]
    # By an option's text, and the sort of value that it must give.
    expressions: dict[tuple[str, Sort | None], str]
    expressions = {(text, None): text for text in naming if relation.computes(text)}
    sorts: tuple[Sort, ...] = ("number", "number", "date")
    for text, sort in zip((options.weight, options.value, options.time), sorts, strict=True):
        if text and ((name := relation.find(text)) or relation.computes(text)):
            expressions[text, sort] = reading.quote(name) if name else text
    if options.where:
        expressions[options.where, None] = options.where
    if not expressions:
        return relation
    ids = list(map(relation.find, naming))
    try:
        # What does not parse is left for DuckDB to refuse.
        trees = {key: tree for key, sql in expressions.items() if (tree := syntax.parse(sql))}
        for node in list(syntax.descendants(list(trees.values()))):
            _unchain(node, relation)
        nodes = list(syntax.descendants(list(trees.values())))
        copy = _copied(reading, relation, [*ids, *needed], nodes)
        columns: Columns = {
            name.lower(): TextValues(
                reading, name, copy.sql, reading.present(reading.quote(name), type), name in ids
            )
            for name, type in copy.columns.items()
            if type == "VARCHAR"
        }
        typed = _for_subqueries(reading, copy, nodes, columns)
        mentions = Mentions(reading, typed)
        rewritten = {
            key: mentions.rewrite(tree, _mentions(tree, columns), key[1])
            for key, tree in trees.items()
        }
    except RecursionError:
        raise LimitError(
            "The SQL is nested too deeply. Write a long sum as list_sum([a, b, c])."
        ) from None
    return replace(typed, columns={**relation.columns, **typed.columns}, rewritten=rewritten)


def thinned(reading: Reading, copy: Relation, columns: Mapping[str, str]) -> Table | None:
    """The copy itself as these columns, less the rows that fail the filter. None unless that is
    quicker than a second copy: the columns are its own, and most of a sample passes."""
    work, condition = reading.work, copy.condition(reading.options.where)
    own = set(columns.values()) & set(map(reading.quote, copy.columns))
    if not (copy.disposable and condition and len(own) == len(columns)):
        return None
    if not work.row("read/values/mostly_kept", table=copy, condition=condition)["most"]:
        return None
    started = time.perf_counter()
    rows = (copy.rows or 0) - work.engine.thin(copy.sql, condition, columns)
    work.record("thin", f"-- Delete the rows of {copy} that fail: {condition}", rows, started, {})
    return Table(copy.sql, rows, is_local=True, holds_baskets=True)


def _copied(
    reading: Reading, relation: Relation, needed: Sequence[str | None], nodes: Sequence[Node]
) -> Relation:
    names = {name.lower(): name for name in relation.columns}
    mentioned = [names.get(_column(node) or "") for node in nodes if "column_names" in node]
    kept = {name: relation.columns[name] for name in (*needed, *mentioned) if name}
    classes = {node["class"] for node in nodes}
    if is_whole := not kept or classes & {"STAR", "POSITIONAL_REFERENCE"}:
        kept = dict(relation.columns)
    columns = {name: name for name in map(reading.quote, kept)}
    table = reading.work.table("read/select", source=relation, columns=columns, where=None)
    is_plain = all(mentioned) and not is_whole and "SUBQUERY" not in classes
    return replace(relation, sql=table.name, columns=kept, rows=table.rows, disposable=is_plain)


def _for_subqueries(
    reading: Reading, copy: Relation, nodes: Sequence[Node], columns: Columns
) -> Relation:
    """A name in a subquery may be another table's, so it cannot be rewritten. The column itself
    is typed instead, and its text moves aside."""
    inner = list(syntax.descendants([node.get("subquery") for node in nodes]))
    if not inner:
        return copy
    selected = {name: name for name in map(reading.quote, copy.columns)}
    verbatim: dict[str, str] = {}
    untyped = set()
    for column in dict.fromkeys(filter(None, (columns.get(_column(node)) for node in inner))):
        if sort := own_sort([column]):
            verbatim[column.name] = f"sqlmine_text_{len(verbatim)}"
            selected[verbatim[column.name]] = reading.quote(column.name)
            selected[reading.quote(column.name)] = column.read(sort, column.cell)
        elif column.any_match("[0-9]"):
            untyped.add(column.name.lower())
    for sides, ordered in chain.from_iterable(map(syntax.comparisons, inner)):
        names = list(map(_column, sides))
        if ordered and len(names) > 1 and untyped.issuperset(names):
            raise DataError(
                f"A subquery would compare the columns {listed(names)} as text, where 10 comes"
                " before 9. Cast them to the type that you mean."
            )
    view = reading.selected(copy, selected)
    return replace(copy, sql=view.sql, columns=view.columns, verbatim=verbatim)


def _column(node: Node) -> str | None:
    """The name in lower case, if the node could be a column of the source."""
    match [name.lower() for name in node.get("column_names", ())]:
        case [name] | ["source", name]:
            return str(name)
    return None


def _mentions(node: Node, columns: Columns) -> Iterator[Mention]:
    if column := columns.get(_column(node)):
        yield node, column
    if node.get("syntax_type") == "LAMBDA_KEYWORD":
        hidden = set(map(_column, syntax.descendants(node["lhs"])))
        columns = {name: column for name, column in columns.items() if name not in hidden}
    for part in syntax.parts(node):
        yield from _mentions(part, columns)


def _unchain(node: Node, relation: Relation) -> None:
    """Turns name.lower(), which parses as a function of the schema `name`, into lower(name)."""
    if node["class"] == "FUNCTION" and (name := relation.find(node.get("schema") or "")):
        call = syntax.node_of("f(x)")
        syntax.arguments(call)[0]["column_names"] = [name]
        node["arguments"][:0] = call["arguments"]
        node.update(schema="", qualified_name={"path": [node["function_name"]]})
