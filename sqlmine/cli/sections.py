"""Sorts a command's many options under headings: its own first, then those that it shares."""

from functools import cache

import click

from sqlmine.cli.engine_options import engine_options
from sqlmine.cli.options import Decorator
from sqlmine.cli.output import output_options
from sqlmine.cli.source_options import source_options

Row = tuple[str, str]  # an option as it is typed, and its help

SHARED: dict[str, Decorator] = {
    "Source options": source_options,
    "Engine options": engine_options,
    "Output options": output_options,
}
OWN = "Options"


class SectionedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, rows in sections(self).items():
            with formatter.section(heading):
                formatter.write_dl(rows)


def sectioned(command: click.Command) -> click.Command:
    return SectionedCommand(
        command.name,
        callback=command.callback,
        params=command.params,
        help=command.help,
        short_help=command.get_short_help_str(limit=200),  # wrapped, never cut
        epilog=command.epilog,
    )


def sections(command: click.Command) -> dict[str, list[Row]]:
    own, found = _rows(command), {}
    for heading in SHARED:
        taken = [row for row in shared_rows(heading) if row in own]
        if 2 * len(taken) > len(shared_rows(heading)):  # a stray one or two stay with its own
            found[heading] = taken
            own = [row for row in own if row not in taken]
    return {OWN: own, **found} if own else found


@cache
def shared_rows(heading: str) -> list[Row]:
    return _rows(click.command()(SHARED[heading](lambda: None)))


def _rows(command: click.Command) -> list[Row]:
    context = click.Context(command)
    options = (option for option in command.params if isinstance(option, click.Option))
    return [row for option in options if (row := option.get_help_record(context))]
