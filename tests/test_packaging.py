"""What an installed copy needs. `.ci/run` builds the wheel itself and compares it with the tree."""

import ast
import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Modules that come with a declared package of another name.
PROVIDERS = {"markupsafe": "jinja2", "py4j": "pyspark", "vl_convert": "vl-convert-python"}


def imported_modules():
    for path in (ROOT / "sqlmine").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_import_is_a_declared_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    declared = {re.match(r"[\w-]+", line)[0] for group in groups for line in group}
    outside = set(imported_modules()) - sys.stdlib_module_names - {"sqlmine"}
    assert {PROVIDERS.get(module, module) for module in outside} - declared == set()
