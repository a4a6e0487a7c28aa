"""Rows on standard output."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlmine.results import Result

TERMINAL_ROWS = 25


def show(result: Result, format: str) -> None:
    """A terminal's table holds the first rows and says so; anything else gets every row."""
    from sqlmine.results.formats import WRITERS

    if format == "table" and sys.stdout.isatty():
        _show_first_rows(result)
    else:
        WRITERS[format](result, sys.stdout.buffer)
    sys.stdout.flush()


def _show_first_rows(result: Result) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from sqlmine.results.display import preview

    shown = preview(result.to_arrow(), TERMINAL_ROWS)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, (name, is_number) in enumerate(zip(shown.names, shown.numeric, strict=True)):
        # Headings and items wrap on a narrow screen; a number never does.
        heading = name.replace("_", "\n") if is_number else name
        width = max(map(len, [*heading.split(), *(row[index] for row in shown.rows)]), default=1)
        table.add_column(
            Text(heading),
            justify="right" if is_number else "left",
            width=width if is_number else None,
            no_wrap=is_number,
            overflow="fold",
        )
    for row in shown.rows:
        table.add_row(*map(Text, row))
    console = Console(highlight=False)
    console.print(table)
    if shown.left_out:
        console.print(f"{shown.left_out:,} more rows; -o FILE or a pipe gets all.", style="dim")
