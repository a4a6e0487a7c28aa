import sys
from typing import Any

import click

from sqlmine.cli.engine_options import engine_options
from sqlmine.cli.lattice import lattice_of
from sqlmine.cli.messages import harmless
from sqlmine.cli.options import mining_option, threshold_options
from sqlmine.cli.output import Output, file_output_options
from sqlmine.cli.source_options import source_options


@click.command()
@click.option(
    "--antecedent", multiple=True, metavar="ITEM", help="An item on the rule's left. Repeatable."
)
@click.option(
    "--consequent",
    multiple=True,
    required=True,
    metavar="ITEM",
    help="An item on the rule's right. Repeatable.",
)
@threshold_options
@mining_option(
    "--min-confidence",
    type=float,
    metavar="FRACTION",
    help="Least confidence at which the rule holds.  [default: 0.5]",
)
@mining_option("--empty-antecedent", is_flag=True, help="Use the bases with empty antecedents.")
@source_options
@engine_options
@file_output_options
def explain(
    antecedent: tuple[str, ...],
    consequent: tuple[str, ...],
    mining: dict[str, Any],
    output: Output,
    **source: Any,
) -> None:
    """Tell whether a rule holds, and derive it from the bases.

    SOURCE is a saved lattice, a file or glob, or a table of the database given with --db.
    """
    thresholds = {name: mining.pop(name) for name in mining.keys() & {"min_support", "min_count"}}
    found = lattice_of(output, source, thresholds).explain(antecedent, consequent, **mining)
    if output.path or output.format or output.summary:
        output.deliver(found)
        return
    output.progress.close()
    click.echo(harmless(found.verdict))
    if found.holds:
        from sqlmine.cli.screen import show

        sys.stdout.flush()
        show(found, "table")
