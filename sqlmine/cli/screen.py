"""Rows on standard output."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlmine.output import Result

TERMINAL_ROWS = 25
GAP = 2
WRAPPED_WIDTH = 20  # what a column of text is worth before other columns make way
DISPENSABLE = ["consequent_count", "antecedent_count", "support"]  # first to go first


def show(result: Result, format: str) -> None:
    """A terminal's table holds the first rows and says so; anything else gets every row."""
    from sqlmine.output.formats import WRITERS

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

    from sqlmine.model import ID_COLUMNS
    from sqlmine.output.display import preview
    from sqlmine.output.record import counted

    shown, console = preview(result.to_arrow(), TERMINAL_ROWS), Console(highlight=False)
    numeric = dict(zip(shown.names, shown.numeric, strict=True))
    cells = {name: [row[i] for row in shown.rows] for i, name in enumerate(shown.names)}

    def width(name: str) -> int:  # text may wrap; a number never does
        longest = max(map(len, [name, *cells[name]]))
        return longest if numeric[name] else min(longest, WRAPPED_WIDTH)

    def needed() -> int:
        return sum(width(name) + GAP for name in cells) - GAP

    for name in (*ID_COLUMNS.values(), *DISPENSABLE):
        if needed() > console.width:
            cells.pop(name, None)
    console.width = max(console.width, needed())

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, GAP - 1, 0, 0))
    for name in cells:
        if numeric[name]:
            table.add_column(Text(name), justify="right", no_wrap=True)
        else:
            table.add_column(Text(name), overflow="fold")
    for row in zip(*cells.values(), strict=True):
        table.add_row(*map(Text, row))
    console.print(table)

    left_out = [counted(shown.left_out, "more row")] if shown.left_out else []
    left_out += [name for name in shown.names if name not in cells]
    if left_out:
        note = f"Not shown: {', '.join(left_out)}. Pipe, or use -o FILE."
        console.print(Text(note), style="dim")
