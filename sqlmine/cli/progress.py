"""What standard error shows while the library works."""

import sys
import time
from contextlib import ExitStack

import click

from sqlmine.cli.messages import harmless
from sqlmine.model import Step

QUIET_SECONDS = 1  # a shorter run shows no progress
ACTIVITIES = {"load": "Loading", "mine": "Mining", "derive": "Deriving"}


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
