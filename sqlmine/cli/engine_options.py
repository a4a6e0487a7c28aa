"""The options that say where a command runs, and with what resources."""

from collections.abc import Callable
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., object])

db_option = click.option(
    "--db",
    "con",
    metavar="DATABASE",
    help="A DuckDB file, a postgresql:// URL or a Spark Connect sc:// URL.",
)
scratch_option = click.option(
    "--scratch",
    metavar="PLACE",
    help="A schema (PostgreSQL, Spark) or a location (Spark) for scratch tables.",
)
OPTIONS = [
    db_option,
    click.option("--memory-limit", metavar="SIZE", help="Spill to disk past this, as in 4GB."),
    click.option("--threads", type=click.IntRange(min=1), metavar="N", help="Threads to use."),
    click.option("--temp-directory", metavar="FOLDER", help="Where DuckDB spills."),
    scratch_option,
    click.option(
        "--timeout",
        type=click.FloatRange(min=0, min_open=True),
        metavar="SECONDS",
        help="Cancel the run after this long.",
    ),
]


def engine_options(command: Command) -> Command:
    """Add `con` and a keyword for each field of `Resources`."""
    for option in reversed(OPTIONS):
        command = option(command)
    return command
