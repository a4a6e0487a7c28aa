"""Finds the tables and files that a query reads, from DuckDB's parse tree and catalogue.

A plan would not do: it names no files, and leaves out the tables that statistics answer for.
"""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import duckdb

from sqlmine.engines.inputs import ANY_FILE, ANY_TABLE, Inputs
from sqlmine.engines.names import Name, single_quote, split
from sqlmine.engines.templates import render

Node = dict[str, Any]
Ask = Callable[[str], list[tuple[Any, ...]]]

READER_PREFIXES, READER_SUFFIXES = ("read_", "parquet_", "sniff_", "st_read"), ("_scan",)
DATABASE_SUFFIXES = (".duckdb", ".ddb", ".db")
ANYTHING = Inputs.suspecting(ANY_TABLE, ANY_FILE)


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
        self._found = Inputs()
        self._seen: set[tuple[Name, Name]] = set()

    def of_query(self, select: str) -> Inputs:
        try:
            self._query(select, _Scope())
        except RecursionError:
            self._seen.clear()
            self._every_name(select, _Scope())
        return self._found

    def of_table(self, name: Name) -> Inputs:
        self._named(name, _Scope())
        return self._found

    def _query(self, select: str, scope: _Scope) -> None:
        if select in scope.within:
            return
        scope = replace(scope, within=scope.within | {select})
        if tree := self._parse(select):
            self._visit(tree, scope)
        else:
            self._every_name(select, scope)

    def _every_name(self, select: str, scope: _Scope) -> None:
        """With no tree, as for a PIVOT that finds its own columns, any name may be read."""
        for name in _names_in(select):
            for reading in (f"FROM {name}", f"FROM {name}()", f"SELECT {name}()"):
                self._visit(self._parse(reading), scope)

    def _visit(self, node: object, scope: _Scope) -> None:
        if isinstance(node, list):
            for child in node:
                self._visit(child, scope)
        if not isinstance(node, dict):
            return
        for cte in node.get("cte_map", {}).get("map", ()):  # each sees those before it
            self._visit(cte["value"], scope)
            scope = replace(scope, ctes=scope.ctes | {cte["key"].lower()})
        match node:
            case {"type": "RECURSIVE_CTE_NODE", "cte_name": name}:
                self._visit(node["left"], scope)
                return self._visit(node["right"], replace(scope, ctes=scope.ctes | {name.lower()}))
            case {"type": "BASE_TABLE", "qualified_name": {"path": path}}:
                if len(path) > 1 or path[0].lower() not in scope.ctes:
                    self._named(tuple(path), scope)
            case {"type": "TABLE_FUNCTION", "function": {"function_name": name} as call}:
                self._table_function(name.lower(), call.get("arguments", []), scope)
            case {"class": "FUNCTION", "is_operator": False, "function_name": name}:
                self._macro(name.lower(), node.get("arguments", []), scope)
        self._visit([child for key, child in node.items() if key != "cte_map"], scope)

    def _named(self, name: Name, scope: _Scope) -> None:
        if (name, scope.home) in self._seen:
            return
        self._seen.add((name, scope.home))
        parts, home = (list(map(single_quote, each)) for each in (name, scope.home))
        meant = self._catalogue("engines/duckdb/lookup", parts=parts, home=home)
        if not meant:
            path = ".".join(name)  # as in FROM lines.csv
            self.met_python_name |= not ("." in path and self._files([path]))
        for database, schema, member, number, file, definition in meant:
            self._found += Inputs.of_files(file)
            if definition:
                self._query(_view_query(definition), _Scope(home=(database, schema)))
            else:
                # Databases in memory share their name, so there a table is known by its number.
                holder = os.path.realpath(file) if file else f"{database} {number}"
                self._found += Inputs(frozenset({(holder, schema, member)}))

    def _table_function(self, name: str, arguments: list[Node], scope: _Scope) -> None:
        if name in ("read_duckdb", "json_execute_serialized_sql"):
            self._found += ANYTHING
        elif name == "python_arrow_scan":  # DuckDB does not tell a dataset from a table in memory
            self._found += Inputs.suspecting(ANY_FILE)
        elif _is_reader(name):
            self._files(self._texts(arguments, scope))
        elif name in ("query", "query_table", "histogram", "histogram_values"):
            for text in self._texts(arguments, scope):
                self._query(text if name == "query" else f"FROM {text}", scope)

    def _macro(self, name: str, arguments: list[Node], scope: _Scope) -> None:
        for parameters, query in self._macros.get(name, ()):
            given = zip(parameters, _substituted(arguments, scope.arguments), strict=False)
            named = {each.get("name", own).lower(): each["expression"] for own, each in given}
            self._query(query, _Scope(scope.home, arguments=named, within=scope.within))

    @cached_property
    def _macros(self) -> dict[str, list[tuple[list[str], str]]]:
        return dict(self._catalogue("engines/duckdb/engine:user_macros"))

    def _texts(self, arguments: list[Node], scope: _Scope) -> list[str]:
        """The texts of a first argument. One with no value on its own may name anything."""
        if not arguments:
            return []
        expression = _substituted(arguments[0]["expression"], scope.arguments)
        words = expression.get("column_names")  # a bare word there is a text, or a macro's default
        if words and not any(words[0] in own for m in self._macros.values() for own, _ in m):
            return [".".join(words)]
        tree = self._parse("SELECT 1")
        tree["statements"][0]["node"]["select_list"] = [expression]
        written = single_quote(json.dumps(tree))
        try:
            ((select,),) = self._ask(f"SELECT json_deserialize_sql({written})")
            ((value,),) = self._ask(select)
        except duckdb.Error:
            self._found += ANYTHING
            return []
        return list(map(str, value if isinstance(value, list) else [value]))

    def _files(self, patterns: list[str]) -> bool:
        """Whether there are any. Only this machine's can be written, so URLs are left out."""
        local = [path for path in patterns if "://" not in path.removeprefix("file://")]
        try:
            matches = self._ask(f"FROM glob([{', '.join(map(single_quote, local))}]::VARCHAR[])")
        except duckdb.PermissionException:  # then the query cannot read them either
            return False
        files = [file.removeprefix("file://") for (file,) in matches]
        self._found += Inputs.of_files(*files, *filter(os.path.isdir, local))
        if any(file.endswith(DATABASE_SUFFIXES) for file in files):
            self._found += Inputs.suspecting(ANY_TABLE)
        return bool(files)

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
        steps: list[Node] = []
        json.loads(plan, object_hook=steps.append)
        found = reads.of_query(relation.sql_query())
        for step in steps:
            if "Table" in step:
                found += reads.of_table(split(step["Table"]))
            elif reads.met_python_name and _is_reader(step.get("Function", "").lower()):
                found += Inputs.suspecting(ANY_FILE)
        return found
    except duckdb.Error:
        return ANYTHING


def _is_reader(function: str) -> bool:
    is_named_so = function.startswith(READER_PREFIXES) or function.endswith(READER_SUFFIXES)
    return is_named_so and function != "pandas_scan"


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
