"""Finds the tables and files that a query reads, from DuckDB's parse tree and catalogue.

A plan would not do: it names no files, and leaves out the tables that statistics answer for.
"""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import duckdb

from sqlmine.engines.inputs import Inputs
from sqlmine.engines.names import Name, single_quote, split
from sqlmine.engines.templates import render

Node = dict[str, Any]
Ask = Callable[[str], list[tuple[Any, ...]]]

READER_PREFIXES, READER_SUFFIXES = ("read_", "parquet_", "sniff_", "st_read"), ("_scan",)
FRAME_SCANS = {"arrow_scan", "pandas_scan"}


@dataclass(frozen=True)
class _Scope:
    """What names mean at one place in a query."""

    home: Name = ()  # the database and schema of the view that it is in
    ctes: frozenset[str] = frozenset()
    arguments: Mapping[str, Node] = field(default_factory=dict)  # of the macro that it is in
    within: frozenset[str] = frozenset()  # the definitions being read, so that a circle ends


class Reads:
    """`ask` runs a query. An empty database holds nothing of the user's."""

    def __init__(self, ask: Ask, is_empty: bool = False) -> None:
        self._ask, self._is_empty = ask, is_empty
        self.met_python_name = False  # a name that is no table, view or file
        self._known: dict[tuple[Name, Name], Inputs] = {}

    def of_query(self, select: str) -> Inputs:
        try:
            return sum(self._query(select, _Scope()), Inputs())
        except RecursionError:
            return sum(self._every_name(select, _Scope()), Inputs())

    def of_table(self, name: Name) -> Inputs:
        return self._named(name, _Scope())

    def _query(self, select: str, scope: _Scope) -> Iterator[Inputs]:
        if select in scope.within:
            return
        scope = replace(scope, within=scope.within | {select})
        tree = self._parse(select)
        yield from self._visit(tree, scope) if tree else self._every_name(select, scope)

    def _every_name(self, select: str, scope: _Scope) -> Iterator[Inputs]:
        """With no tree, as for a PIVOT that finds its own columns, any name may be read."""
        for name in _names_in(select):
            for reading in (f"FROM {name}", f"FROM {name}()", f"SELECT {name}()"):
                yield from self._visit(self._parse(reading), scope)

    def _visit(self, node: object, scope: _Scope) -> Iterator[Inputs]:
        if isinstance(node, list):
            for child in node:
                yield from self._visit(child, scope)
        if not isinstance(node, dict):
            return
        for cte in node.get("cte_map", {}).get("map", ()):  # each sees those before it
            yield from self._visit(cte["value"], scope)
            scope = replace(scope, ctes=scope.ctes | {cte["key"].lower()})
        match node:
            case {"type": "RECURSIVE_CTE_NODE", "cte_name": name}:
                yield from self._visit(node["left"], scope)
                yield from self._visit(
                    node["right"], replace(scope, ctes=scope.ctes | {name.lower()})
                )
                return
            case {"type": "BASE_TABLE", "qualified_name": {"path": path}}:
                if len(path) > 1 or path[0].lower() not in scope.ctes:
                    yield self._named(tuple(path), scope)
            case {"type": "TABLE_FUNCTION", "function": call}:
                yield from self._table_function(call, scope)
            case {"class": "FUNCTION", "is_operator": False}:
                yield from self._macro(node, scope, is_table=False)
        yield from self._visit([child for key, child in node.items() if key != "cte_map"], scope)

    def _named(self, name: Name, scope: _Scope) -> Inputs:
        if (name, scope.home) not in self._known:
            self._known[name, scope.home] = self._look_up(name, scope)
        return self._known[name, scope.home]

    def _look_up(self, name: Name, scope: _Scope) -> Inputs:
        parts, home = (list(map(single_quote, each)) for each in (name, scope.home))
        found = self._catalogue("engines/duckdb/lookup", parts=parts, home=home)
        if not found:
            path = ".".join(name)  # as in FROM lines.csv
            read = self._files([path]) if "." in path else Inputs()
            self.met_python_name |= not read.files
            return read
        ((database, schema, member, number, file, definition),) = found
        if definition is None:
            # Databases in memory share their name, so there a table is known by its number too.
            holder = os.path.realpath(file) if file else f"{database} {number}"
            return Inputs(frozenset({(holder, schema, member)})) + Inputs.of_files(file)
        inner = _Scope(home=(database, schema), within=scope.within)
        return sum(self._query(_view_query(definition), inner), Inputs.of_files(file))

    def _table_function(self, call: Node, scope: _Scope) -> Iterator[Inputs]:
        name = call.get("function_name", "").lower()
        is_reader = _is_reader(name)
        if (name, True) in self._macros:
            yield from self._macro(call, scope, is_table=True)
        elif call.get("arguments") and (is_reader or name in ("query", "query_table")):
            texts = self._texts(_substituted(call["arguments"][0]["expression"], scope.arguments))
            if texts is None:
                yield Inputs(is_partial=True)
            elif name == "read_duckdb":
                read = self._files(texts)
                yield replace(read, tables=frozenset((os.path.realpath(f),) for f in read.files))
            elif is_reader:
                yield self._files(texts)
            else:
                for text in texts:
                    yield from self._query(text if name == "query" else f"FROM {text}", scope)

    def _macro(self, call: Node, scope: _Scope, *, is_table: bool) -> Iterator[Inputs]:
        given = _substituted(call.get("arguments", []), scope.arguments)
        for parameters, query in self._macros.get((call["function_name"].lower(), is_table), ()):
            arguments = {
                argument.get("name", parameter).lower(): argument["expression"]
                for parameter, argument in zip(parameters, given, strict=False)
            }
            yield from self._query(query, replace(scope, arguments=arguments))

    @cached_property
    def _macros(self) -> dict[tuple[str, bool], list[tuple[list[str], str]]]:
        macros: dict[tuple[str, bool], list[tuple[list[str], str]]] = {}
        for name, is_table, parameters, query in self._catalogue(
            "engines/duckdb/engine:user_macros"
        ):
            macros.setdefault((name, is_table), []).append((parameters, query))
        return macros

    def _texts(self, expression: Node) -> list[str] | None:
        """The value of a text or of a list of them, or None if it cannot be had on its own."""
        if expression.get("class") == "COLUMN_REF":  # a bare word there is a text
            words = expression["column_names"]
            is_default = any(
                words[0] in names for each in self._macros.values() for names, _ in each
            )
            return None if is_default else [".".join(words)]
        tree = self._parse("SELECT 1")
        tree["statements"][0]["node"]["select_list"] = [expression]
        try:
            ((select,),) = self._ask(
                f"SELECT json_deserialize_sql({single_quote(json.dumps(tree))})"
            )
            ((value,),) = self._ask(select)
        except duckdb.Error:
            return None
        return list(map(str, value if isinstance(value, list) else [value]))

    def _files(self, patterns: list[str]) -> Inputs:
        """Only this machine's files can be written, so those at a URL are not listed."""
        local = [path for path in patterns if "://" not in path.removeprefix("file://")]
        try:
            matches = self._ask(f"FROM glob([{', '.join(map(single_quote, local))}]::VARCHAR[])")
        except duckdb.PermissionException:  # then the query cannot read them either
            return Inputs()
        folders = filter(os.path.isdir, local)
        return Inputs.of_files(*(file.removeprefix("file://") for (file,) in matches), *folders)

    def _parse(self, select: str) -> Node:
        """Empty if DuckDB has no tree for it."""
        options = "skip_empty := true, skip_null := true"
        ((text,),) = self._ask(f"SELECT json_serialize_sql({single_quote(select)}, {options})")
        tree: Node = json.loads(text)
        return {} if tree["error"] else tree

    def _catalogue(self, template: str, **parameters: object) -> list[tuple[Any, ...]]:
        return [] if self._is_empty else self._ask(render("duckdb", template, **parameters))


def of_relation(relation: duckdb.DuckDBPyRelation) -> Inputs:
    """A relation may belong to any connection, and only that one knows its names."""

    def ask(sql: str) -> list[tuple[Any, ...]]:
        answer = relation.query("sqlmine_source", sql)
        assert answer is not None  # as it is only for a statement that gives no rows
        return answer.fetchall()

    reads = Reads(ask)
    try:
        # Only the plan shows the tables of a relation that is read by its name in Python. It
        # shows that such a relation reads files, but not which.
        ((_, plan),) = ask("EXPLAIN (FORMAT json) FROM sqlmine_source")
        scans = list(_scans(json.loads(plan)))
        named = reads.of_query(relation.sql_query())
        functions = {scan.get("Function", "").lower() for scan in scans} - FRAME_SCANS
        hidden = Inputs(is_partial=reads.met_python_name and any(map(_is_reader, functions)))
        tables = (reads.of_table(split(scan["Table"])) for scan in scans if "Table" in scan)
        return sum(tables, named + hidden)
    except duckdb.Error:
        return Inputs(is_partial=True)


def _scans(operators: list[Node]) -> Iterator[Node]:
    for operator in operators:
        yield operator.get("extra_info", {})
        yield from _scans(operator.get("children", []))


def _is_reader(function: str) -> bool:
    return function.startswith(READER_PREFIXES) or function.endswith(READER_SUFFIXES)


def _substituted(node: Any, arguments: Mapping[str, Node]) -> Any:
    """Part of a macro, with its arguments in the place of its parameters."""
    match node:
        case {"class": "COLUMN_REF", "column_names": [name]} if name.lower() in arguments:
            return arguments[name.lower()]
        case dict():
            return {key: _substituted(child, arguments) for key, child in node.items()}
        case list():
            return [_substituted(child, arguments) for child in node]
    return node


def _tokens(sql: str) -> list[tuple[str, duckdb.token_type]]:
    """Each token with the space and the comments that follow it."""
    encoded, starts = sql.encode(), duckdb.tokenize(sql)
    ends = pairwise([*(start for start, _ in starts), len(encoded)])
    return [(encoded[a:b].decode(), kind) for (a, b), (_, kind) in zip(ends, starts, strict=True)]


def _view_query(definition: str) -> str:
    """What follows `CREATE VIEW name (columns) AS`."""
    texts = [text for text, _ in _tokens(definition)]
    start = next((n for n, text in enumerate(texts) if text.strip() == "AS"), len(texts))
    return "".join(texts[start + 1 :])


def _names_in(sql: str) -> set[str]:
    """Every text and every dotted name."""
    names = [""]
    for text, _ in _tokens(sql):
        if "." in (text.strip(), names[-1].rstrip()[-1:]):
            names[-1] += text
        else:
            names.append(text)
    return set(names)
