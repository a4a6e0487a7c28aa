"""The reference pages say what the code does."""

import runpy
from pathlib import Path

import sqlmine

SCRIPT = Path(__file__).parents[2] / "docs/update_reference.py"


def test_the_pages_are_current():
    pages = runpy.run_path(str(SCRIPT))["pages"]()
    stale = [path.name for path, text in pages if path.read_text(encoding="utf-8") != text]
    assert not stale, "run: python docs/update_reference.py"


def test_every_public_name_is_in_the_api_page():
    page = (SCRIPT.parent / "reference/api.md").read_text(encoding="utf-8")
    forms = ("\n## {}\n", "\n### sqlmine.{}\n", "\n| `{}` |")
    assert [n for n in sqlmine.__all__ if not any(f.format(n) in page for f in forms)] == []
