"""The rules of the source tree, as docs/how-it-works/architecture.md states them."""

import ast
import graphlib
import re
import subprocess
import sys

import pytest
from sql_templates import ROOT, SQL, named_in_python, queries

QUERIES = {query.name: query for query in queries()}
NAMED = named_in_python()
# A macro that Python does not run is a part of other queries, and needs only a comment.
RUN = [name for name in QUERIES if ":" not in name or name in NAMED]


@pytest.mark.parametrize("name", RUN)
def test_a_header_gives_the_purpose_the_inputs_and_the_output(name):
    query = QUERIES[name]
    assert query.header, "write {# Purpose. In: a (columns), b. Out: x, y. #}"
    assert query.inputs == query.variables


def test_a_query_of_one_or_two_lines_has_no_file_of_its_own():
    assert [name for name, query in QUERIES.items() if ":" not in name and query.lines < 3] == []


def test_every_query_is_used_and_every_name_is_a_query():
    templates = "".join(path.read_text() for path in SQL.rglob("*.sql"))

    def is_part(name):
        file, _, macro = name.partition(":")
        return len(re.findall(rf"\b{macro}\b", templates)) > 1 if macro else file in templates

    assert [name for name in QUERIES if name not in NAMED and not is_part(name)] == []
    roots = {path.stem for path in SQL.iterdir()}
    asked = {name for name in NAMED if re.split("[/:]", name)[0] in roots}
    assert asked - QUERIES.keys() == set()


def test_the_folders_of_sql_and_of_the_tests_mirror_the_source():
    for tree in (SQL, ROOT / "tests"):
        folders = [*tree.glob("*/"), *tree.glob("features/*/")]
        names = {str(path.relative_to(tree)) for path in folders if path.name != "__pycache__"}
        unmatched = {name for name in names if not (ROOT / "sqlmine" / name).is_dir()}
        assert unmatched <= (set() if tree == SQL else {"docs", "released", "support"})


def test_no_modules_import_each_other_in_a_circle():
    """Imports within functions and for type checking count too."""
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (ROOT / "sqlmine").rglob("*.py")
    }

    def imported(path):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                for name in (f"{node.module}.{alias.name}" for alias in node.names):
                    yield name if name in paths else node.module

    graph = {module: set(imported(path)) & paths.keys() for module, path in paths.items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(paths)


def test_importing_the_package_changes_nothing_in_the_process():
    script = """
import logging, os, resource, signal, sys, threading, warnings
import duckdb, jinja2, numpy, pyarrow, pyarrow.compute, pyarrow.parquet

def state():
    return (
        dict(os.environ), sys.meta_path[:], sys.getrecursionlimit(), warnings.filters[:],
        signal.getsignal(signal.SIGINT), logging.root.handlers[:], threading.active_count(),
    )

resource.setrlimit(resource.RLIMIT_AS, (2**40, 2**40))
before = state()
from sqlmine import *
assert state() == before
"""
    subprocess.run([sys.executable, "-c", script], check=True)
