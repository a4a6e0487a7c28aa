from typing import Any

import click

from sqlmine.cli.engine_options import engine_options
from sqlmine.cli.messages import as_options, harmless
from sqlmine.cli.options import mining_option
from sqlmine.cli.output import Output, file_output_options
from sqlmine.cli.source_options import source_options


@click.command()
@mining_option("--top", type=int, metavar="N", help="How many items to list.  [default: 10]")
@mining_option(
    "--supports",
    type=float,
    multiple=True,
    metavar="FRACTION",
    help="A support at which to count the itemsets. Repeatable.  [default: 0.5 down to 0.001]",
)
@source_options
@engine_options
@file_output_options
def profile(mining: dict[str, Any], output: Output, **source: Any) -> None:
    """Tell what the baskets hold, before mining them.

    SOURCE is a file or glob, or a table of the database given with --db.
    """
    result = output.baskets(source).profile(**mining)
    if output.path or output.format or output.summary:
        output.deliver(result)
        return
    output.progress.close()
    command = click.get_current_context().command
    for line in repr(result).split("\n"):
        click.echo(harmless(line) if line.startswith(" ") else as_options(line, command))
    for note in result.run.notes:
        output.tell(note)
