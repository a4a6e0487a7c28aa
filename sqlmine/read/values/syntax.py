"""A user's SQL expression as DuckDB's parse tree, and back."""

import json
from collections import deque
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import duckdb

from sqlmine.engines.templates import render

Node = dict[str, Any]

_EQUALITIES = {
    f"COMPARE_{name}"
    for name in ("EQUAL", "NOTEQUAL", "IN", "NOT_IN", "DISTINCT_FROM", "NOT_DISTINCT_FROM")
}
_ORDERING_FUNCTIONS = ("greatest", "least", "max", "min")


def parse(expression: str) -> Node | None:
    """None if the text is not one expression."""
    match json.loads(_ask("read/values/syntax:parse", f"SELECT ({expression}\n)")):
        case {"statements": [{"node": {"select_list": [node]}}]}:
            return dict(node)
    return None


def node_of(expression: str) -> Node:
    """Like `parse`, for SQL of our own."""
    node = parse(expression)
    assert node is not None, expression
    return node


def sql_of(node: Node) -> str:
    statement = json.loads(_ask("read/values/syntax:parse", "SELECT NULL"))
    statement["statements"][0]["node"]["select_list"] = [node]
    return _ask("read/values/syntax:unparse", json.dumps(statement)).removeprefix("SELECT ")


@lru_cache
def _ask(template: str, text: str) -> str:
    with _parser().cursor() as cursor:
        return str(cursor.execute(render("duckdb", template), [text]).fetchall()[0][0])


@cache
def _parser() -> duckdb.DuckDBPyConnection:
    """An empty database, which serves before any other is open."""
    return duckdb.connect(config={"threads": 1})


def is_word(text: str) -> bool:
    """Whether a text can only be the name or the position of a column."""
    return text.isidentifier() or text.isdigit()


def is_expression(text: str) -> bool:
    """Whether DuckDB could compute a text that names no column."""
    return not is_word(text) and parse(text) is not None


def parts(node: Node) -> list[Node]:
    """The expressions directly within one, apart from those of a subquery."""
    return list(expressions([value for key, value in node.items() if key != "subquery"]))


def expressions(tree: object) -> Iterator[Node]:
    """The outermost expressions in any piece of a tree."""
    if isinstance(tree, dict) and "class" in tree:
        yield tree
    elif isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from expressions(branch)


def descendants(tree: object) -> Iterator[Node]:
    """Every expression in a piece of a tree, also in its subqueries."""
    waiting = deque(expressions(tree))
    while waiting:
        yield (node := waiting.popleft())
        waiting.extend(expressions(list(node.values())))


def arguments(node: Node) -> list[Node]:
    return list(expressions(node.get("arguments")))


def comparisons(node: Node) -> Iterator[tuple[list[Node], bool]]:
    """The expressions that a node compares with each other, and whether it orders them."""
    for order in expressions([node.get("orders"), node.get("order_bys")]):
        yield [order], True
    if node.get("function_name") in _ORDERING_FUNCTIONS:
        yield arguments(node), True
    elif node.get("subquery_type") == "ANY":
        column = {**node, "subquery_type": "SCALAR", "child": None}
        yield [node["child"], column], node["comparison_type"] not in _EQUALITIES
    elif node["type"].startswith("COMPARE_"):
        sides, ordered = parts(node), node["type"] not in _EQUALITIES
        if all(side.get("function_name") == "row" for side in sides):
            fields = zip(*map(arguments, sides), strict=False)
            yield from ((list(field), ordered) for field in fields)
        else:
            yield sides, ordered


def quoted_text(node: Node) -> str | None:
    """The text of a constant in quotes."""
    match node:
        case {"literal": {"kind": "STRING"} as literal}:
            return str(literal.get("text", ""))
    return None
