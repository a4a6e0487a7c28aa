from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from sqlmine.cli.options import mining_option
from sqlmine.cli.output import FILE, Output, progress_options
from sqlmine.cli.question_options import asked
from sqlmine.cli.rules import BASES, rules
from sqlmine.errors import UsageError

NOT_SHARED = {"basis", "dry_run", *(option.name for option in fields(Output))}


@click.command(params=[option for option in rules.params if option.name not in NOT_SHARED])
@mining_option(
    "--basis",
    type=click.Choice(BASES),
    help="The basis that the page can switch to; all means none.  [default: min-max]",
)
@click.option(
    "-o",
    "--output",
    "target",
    type=FILE,
    metavar="FILE",
    default="report.html",
    show_default=True,
    help="The HTML file to write.",
)
@progress_options
def report(mining: dict[str, Any], target: Path, output: Output, **source: Any) -> None:
    """Write a page for exploring the rules in a browser.

    SOURCE is a file or glob, or a table of the database given with --db.
    """
    if target.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"A report is a web page, and '{target}' is not. End the name in .html.")
    output.path = target
    output.conclude(output.baskets(source).report(target, **asked(mining)))
