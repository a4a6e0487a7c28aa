"""Lets a user's SQL treat the columns of a text file as numbers, dates and times."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from itertools import chain

from sqlmine.errors import DataError, LimitError
from sqlmine.read.reading import Reading, Relation, listed
from sqlmine.read.values import syntax
from sqlmine.read.values.mentions import Mention, Mentions, own_sort
from sqlmine.read.values.syntax import Node, Parser
from sqlmine.read.values.text_values import TextValues


def with_types(reading: Reading, relation: Relation, needed: Collection[str | None]) -> Relation:
    """A scratch copy of the `needed` and the mentioned columns, with the SQL rewritten for it."""
    expressions = _expressions(reading, relation)
    if not expressions:
        return relation
    texts = {name.lower(): name for name, type in relation.columns.items() if type == "VARCHAR"}
    ids = set(map(relation.find, _naming(reading)))
    with closing(Parser()) as parser, _within_depth():
        # What does not parse is left for DuckDB to refuse.
        trees = {key: tree for key, sql in expressions.items() if (tree := parser.parse(sql))}
        for node in list(syntax.descendants(list(trees.values()))):
            _unchain(node, relation, parser)
        nodes = list(syntax.descendants(list(trees.values())))
        copy = _copied(reading, relation, needed, nodes)

        @cache
        def values(name: str) -> TextValues:
            cell = reading.present(reading.quote(name), "VARCHAR")
            cells = reading.work.table("read/values", table=copy, cell=cell)
            return TextValues(reading, name, cells, ids=name in ids)

        typed = _for_subqueries(reading, copy, nodes, texts, values)
        mentions = Mentions(reading, parser, typed, values)
        rewritten = {
            key: mentions.rewrite(tree, list(_mentions(tree, texts)), as_number=key[1])
            for key, tree in trees.items()
        }
    return replace(typed, columns={**relation.columns, **typed.columns}, rewritten=rewritten)


def _copied(
    reading: Reading, relation: Relation, needed: Collection[str | None], nodes: Sequence[Node]
) -> Relation:
    names = {name.lower(): name for name in relation.columns}
    used = {*needed, *(_column(node, names) for node in nodes)}
    everything = any(node["class"] in ("STAR", "POSITIONAL_REFERENCE") for node in nodes)
    kept = {name: type for name, type in relation.columns.items() if everything or name in used}
    columns = {name: name for name in map(reading.quote, kept or relation.columns)}
    table = reading.work.table("read/select", source=relation, columns=columns, where=None)
    return replace(relation, sql=table.name, columns=kept or relation.columns, rows=table.rows)


def _for_subqueries(
    reading: Reading,
    copy: Relation,
    nodes: Sequence[Node],
    texts: Mapping[str, str],
    values: Callable[[str], TextValues],
) -> Relation:
    """A name in a subquery may be another table's, so it cannot be rewritten. The column itself
    is typed instead, and its text moves aside."""
    inner = list(syntax.descendants([node.get("subquery") for node in nodes]))
    columns = {name: name for name in map(reading.quote, copy.columns)}
    verbatim: dict[str, str] = {}
    untyped = set()
    for name in dict.fromkeys(filter(None, (_column(node, texts) for node in inner))):
        quoted = reading.quote(name)
        if sort := own_sort([values(name)]):
            verbatim[name] = f"sqlmine_text_{len(verbatim)}"
            columns[verbatim[name]] = quoted
            columns[quoted] = values(name).read(sort, reading.present(quoted, "VARCHAR"))
        elif values(name).have_digits:
            untyped.add(name)
    for sides, ordered in chain.from_iterable(map(syntax.comparisons, inner)):
        names = [_column(side, texts) for side in sides]
        if ordered and len(names) > 1 and untyped.issuperset(names):
            raise DataError(
                f"A subquery would compare the columns {listed(names)} as text, where 10 comes"
                " before 9. Cast them to the type that you mean."
            )
    view = reading.view("read/select", source=copy, columns=columns, where=None)
    return replace(copy, sql=view, columns=reading.relation(view).columns, verbatim=verbatim)


def _expressions(reading: Reading, relation: Relation) -> dict[tuple[str, bool], str]:
    """The SQL of each option that needs types, by its text and whether it gives a number."""
    options, found = reading.options, {}
    for text in _naming(reading):
        if relation.computes(text):
            found[text, False] = text
    for text in filter(None, (options.weight, options.value)):
        if name := relation.find(text):
            found[text, True] = reading.quote(name)
        elif relation.computes(text):
            found[text, True] = text
    if options.where:
        found[options.where, False] = options.where
    return found


def _naming(reading: Reading) -> list[str]:
    """The options that give keys, items and groups."""
    options = reading.options
    return [*options.keys, *filter(None, (options.item, options.group_by))]


@contextmanager
def _within_depth() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise LimitError(
            "The SQL is nested too deeply. Write a long sum as list_sum([a, b, c])."
        ) from None


def _column(node: Node, names: Mapping[str, str]) -> str | None:
    match [name.lower() for name in node.get("column_names", ())]:
        case [name] | ["source", name]:
            return names.get(name)
    return None


def _mentions(node: Node, names: Mapping[str, str]) -> Iterator[Mention]:
    if name := _column(node, names):
        yield node, name
    if node.get("syntax_type") == "LAMBDA_KEYWORD":
        hidden = {_column(parameter, names) for parameter in syntax.descendants(node["lhs"])}
        names = {key: name for key, name in names.items() if name not in hidden}
    for part in syntax.parts(node):
        yield from _mentions(part, names)


def _unchain(node: Node, relation: Relation, parser: Parser) -> None:
    """Turns name.lower(), which parses as a function of the schema `name`, into lower(name)."""
    if (
        node["class"] == "FUNCTION"
        and node.get("schema")
        and (name := relation.find(node["schema"]))
    ):
        call = parser.node("f(x)")
        syntax.arguments(call)[0]["column_names"] = [name]
        node["arguments"][:0] = call["arguments"]
        node.update(schema="", qualified_name={"path": [node["function_name"]]})
