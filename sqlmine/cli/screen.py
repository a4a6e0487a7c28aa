"""What a terminal shows: progress on standard error, and the rows on standard output.

Rich is slow to import, so only a terminal waits for it.
"""

import sys
import time
from contextlib import ExitStack

import click

from sqlmine.cli.messages import harmless
from sqlmine.model import ID_COLUMNS, Step
from sqlmine.output import Result
from sqlmine.output.display import preview
from sqlmine.output.formats import WRITERS
from sqlmine.output.record import counted

QUIET_SECONDS = 1  # a shorter run shows no progress
ACTIVITIES = {"load": "Loading", "mine": "Mining", "derive": "Deriving"}
TERMINAL_ROWS = 25
GAP = 2
WRAPPED_WIDTH = 20  # what a column of text is worth before other columns make way
DISPENSABLE = ["consequent_count", "antecedent_count", "support"]  # first to go first


class Watcher:
    """The `progress=` callback: a live status line on a terminal, and each statement if asked."""

    def __init__(self, *, show_sql: bool, live: bool) -> None:
        self._show_sql = show_sql
        self._started = time.monotonic()
        self._status = "Loading"
        self._steps = 0
        self._display = ExitStack()
        if live and sys.stderr and sys.stderr.isatty():
            self._start_display()

    def __call__(self, step: Step) -> None:
        self._steps += 1
        done = f"{step.name}: {step.rows:,} rows"
        self._status = f"{ACTIVITIES[step.phase]}, after step {self._steps} ({done})"
        if self._show_sql:
            statement = f"-- {done} in {step.seconds:.3f} s\n{step.sql};\n"
            click.echo(harmless(statement), file=sys.stderr)

    def close(self) -> None:
        self._display.close()

    def _start_display(self) -> None:
        from rich.console import Console, RenderableType
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        spinner = Spinner("dots")

        def status() -> RenderableType:
            seconds = time.monotonic() - self._started
            spinner.update(text=Text(f"{seconds:.0f} s  {self._status}"))
            return spinner if seconds > QUIET_SECONDS else ""

        console = Console(stderr=True, soft_wrap=True)
        live = Live(get_renderable=status, console=console, transient=True, redirect_stdout=False)
        self._display.enter_context(live)


def show(result: Result, format: str) -> None:
    """A terminal's table holds the first rows and says so; anything else gets every row."""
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

    shown, console = preview(result.to_shown(), TERMINAL_ROWS), Console(highlight=False)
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
    left_out += [name for name in result.to_arrow().column_names if name not in cells]
    if left_out:
        note = f"Not shown: {', '.join(left_out)}. Pipe, or use -o FILE."
        console.print(Text(note), style="dim")
