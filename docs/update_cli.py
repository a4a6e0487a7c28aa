"""Writes the reference part of cli.md from the commands themselves: python docs/update_cli.py"""

import inspect
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from sqlmine.cli import main
from sqlmine.cli.engine_options import engine_options
from sqlmine.cli.output import output_options
from sqlmine.cli.source_options import source_options

PAGE = Path(__file__).with_name("cli.md")
MARK = "<!-- The rest is written by docs/update_cli.py. -->\n"
SHARED = {"source": source_options, "engine": engine_options, "output": output_options}

Row = tuple[str, str]


def page() -> str:
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "\n".join(reference())


def reference() -> Iterator[str]:
    shared = {name: rows(click.command()(add(lambda: None))) for name, add in SHARED.items()}
    context = click.Context(main)
    yield "\n## Commands\n"
    for name in main.list_commands(context):
        command = main.get_command(context, name)
        own, links = rows(command), []
        for group, options in shared.items():
            lacking = [option for option in options if option not in own]
            if len(lacking) < len(options) / 2:
                own = [option for option in own if option not in options]
                but = ", ".join(f"`{flags.split()[0].rstrip(',')}`" for flags, _ in lacking)
                links.append(f"[{group} options](#{group}-options){but and f' (without {but})'}")
        usage = " ".join(command.collect_usage_pieces(click.Context(command)))
        yield f"### {name}\n\n`sqlmine {name} {usage}`\n"
        yield inspect.cleandoc(command.help).replace("\b\n", "") + "\n"
        if own:
            yield table(own)
        if links:
            yield f"Takes the {', '.join(links)}.\n"
    yield "## Shared options\n"
    for group, options in shared.items():
        yield f"### {group.title()} options\n\n{table(options)}"


def rows(command: click.Command) -> list[Row]:
    context = click.Context(command)
    options = (option for option in command.params if isinstance(option, click.Option))
    return [row for option in options if (row := option.get_help_record(context))]


def table(options: Iterable[Row]) -> str:
    lines = [
        "| {} | {} |".format(*(cell.replace("|", "\\|") for cell in (f"`{flags}`", text)))
        for flags, text in options
    ]
    return "\n".join(["| Option | Meaning |", "|---|---|", *lines, ""]).replace("  [", " [")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
