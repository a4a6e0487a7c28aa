"""Writes the reference part of cli.md from the commands themselves: python docs/update_cli.py"""

import inspect
from collections.abc import Iterator
from pathlib import Path

import click
from sqlmine.cli.sections import OWN, SHARED, Row, sections, shared_rows

from sqlmine.cli import main

PAGE = Path(__file__).with_name("reference/commands.md")
MARK = "<!-- The rest is written by docs/update_cli.py. -->\n"


def page() -> str:
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "\n".join(reference())


def reference() -> Iterator[str]:
    context = click.Context(main)
    yield "\n## Commands\n"
    for name in main.list_commands(context):
        command = main.get_command(context, name)
        usage = " ".join(command.collect_usage_pieces(click.Context(command)))
        yield f"### {name}\n\n`sqlmine {name} {usage}`\n"
        yield inspect.cleandoc(command.help).replace("\b\n", "") + "\n"
        options = sections(command)
        if OWN in options:
            yield table(options.pop(OWN))
        if options:
            yield f"Takes the {', '.join(map(link, options, options.values()))}.\n"
    yield "## Shared options\n"
    for heading in SHARED:
        yield f"### {heading}\n\n{table(shared_rows(heading))}"


def link(heading: str, taken: list[Row]) -> str:
    lacking = (flags for flags, text in shared_rows(heading) if (flags, text) not in taken)
    but = ", ".join(f"`{flags.split()[0].rstrip(',')}`" for flags in lacking)
    return f"[{heading.lower()}](#{heading.lower().replace(' ', '-')}){but and f' (without {but})'}"


def table(options: list[Row]) -> str:
    escaped = ([cell.replace("|", "\\|").replace("  ", " ") for cell in row] for row in options)
    lines = (f"| `{flags}` | {text} |\n" for flags, text in escaped)
    return "| Option | Meaning |\n|---|---|\n" + "".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
