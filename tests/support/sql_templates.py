"""The queries of sql/, each headed `{# Purpose. In: a (columns), b. Out: x, y. Portable. #}`."""

import re
from pathlib import Path
from typing import NamedTuple

import jinja2
from jinja2 import meta, nodes

ROOT = Path(__file__).parents[2]
SQL = ROOT / "sql"
HEADER = re.compile(
    r"[A-Z`].*\. In: (?P<inputs>.+?)\. Out: (?P<output>.+?)\.(?P<portable> Portable\.)?"
)
JINJA = jinja2.Environment()


class Query(NamedTuple):
    name: str  # as Python asks for it
    comment: str
    variables: set
    lines: int

    @property
    def header(self):
        return HEADER.fullmatch(" ".join(self.comment.split()))

    @property
    def inputs(self):
        listed = self.header["inputs"]
        while (shorter := re.sub(r" ?\([^()]*\)", "", listed)) != listed:
            listed = shorter
        return set(listed.split(", ")) - {"nothing"}


def is_library(tree):
    """Whether a file holds only macros and constants, and no query of its own."""
    return not any(
        isinstance(node, nodes.If | nodes.For | nodes.CallBlock)
        or (isinstance(node, nodes.Output) and any(_prints(part) for part in node.nodes))
        for node in tree.body
    )


def _prints(node):
    return not isinstance(node, nodes.TemplateData) or node.data.strip()


def queries():
    """Each file that is a query, and each macro of the other files."""
    for path in sorted(SQL.rglob("*.sql")):
        file, text = path.relative_to(SQL).with_suffix("").as_posix(), path.read_text()
        tree = JINJA.parse(text)
        if not is_library(tree):
            comment, _, body = text.removeprefix("{#").partition("#}")
            variables = meta.find_undeclared_variables(tree) - {"db"} - _assigned(tree)
            yield Query(file, comment, variables, len(body.strip().splitlines()))
            continue
        for macro in tree.find_all(nodes.Macro):
            above = "".join(text.splitlines(keepends=True)[: macro.lineno - 1])
            comment = (
                above.rpartition("{#")[2].removesuffix("#}\n") if above.endswith("#}\n") else ""
            )
            yield Query(f"{file}:{macro.name}", comment, {name.name for name in macro.args}, 0)


def _assigned(tree):
    """Jinja takes a name that is set within a condition or a loop for an input."""
    names = (node for node in tree.find_all(nodes.Name) if node.ctx == "store")
    return {node.name for node in names} | {macro.name for macro in tree.find_all(nodes.Macro)}


def named_in_python():
    """The texts in the source that could be the name of a query."""
    sources = (path.read_text() for path in (ROOT / "sqlmine").rglob("*.py"))
    return {name for text in sources for name in re.findall(r"[\"']([\w/]+[/:]\w+)[\"']", text)}
