"""Puts measured figures into the docs."""

import os
import platform
import re
from pathlib import Path

import duckdb

DOCS = Path(__file__).parents[1] / "docs"
MACHINE = f"{os.cpu_count()} {platform.machine()} cores with DuckDB {duckdb.__version__}"


def table(heading, rows):
    """Markdown. A column of figures is set to the right."""
    rows = [[str(cell) for cell in row] for row in rows]
    rule = [
        "--:" if all(re.fullmatch(r"[\d,./x% ]+", row[n]) for row in rows) else "---"
        for n in range(len(heading))
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in [heading, rule, *rows])


def publish(page, text, section="results"):
    """Replace what stands between a section's two markers."""
    marked = rf"(?s)(?<=<!-- {section} -->\n).*(?=<!-- end of {section} -->)"
    content, found = re.subn(marked, lambda _: f"{text.strip()}\n", page.read_text())
    if not found:
        raise SystemExit(f"{page} has no section {section!r}.")
    page.write_text(content)
