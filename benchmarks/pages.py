"""Puts measured figures into the docs."""

import os
import platform
import re
import subprocess
from pathlib import Path

import duckdb

DOCS = Path(__file__).parents[1] / "docs"
PAGE = DOCS / "benchmarks.md"
MACHINE = f"{os.cpu_count()} {platform.machine()} cores with DuckDB {duckdb.__version__}"


def measured():
    """The sentence that says which code gave the figures, and where."""
    commit = subprocess.check_output(["git", "rev-parse", "--short", "HEAD"], cwd=DOCS, text=True)
    return f"Measured at commit {commit.strip()}, on {MACHINE}."


def table(heading, rows):
    """Markdown. A column of figures is set to the right."""
    rows = [[str(cell) for cell in row] for row in rows]
    rule = [
        "--:" if all(re.fullmatch(r"[\d,./x% ]+", row[n]) for row in rows) else "---"
        for n in range(len(heading))
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in [heading, rule, *rows])


def publish(page, text, section):
    """Replace what stands between a section's two markers."""
    marked = rf"(?s)(?<=<!-- {section} -->\n).*(?=<!-- end of {section} -->)"
    content, found = re.subn(marked, lambda _: f"{text.strip()}\n", page.read_text())
    if not found:
        raise SystemExit(f"{page} has no section {section!r}.")
    page.write_text(content)
