from typing import Any

import click

from sqlmine.cli.engine_options import engine_options
from sqlmine.cli.measure_options import measure_options
from sqlmine.cli.options import mining_option
from sqlmine.cli.output import Output, output_options
from sqlmine.cli.question_options import taxonomy_options
from sqlmine.cli.saved_rules import saved_rules
from sqlmine.cli.source_options import source_options


@click.command()
@mining_option(
    "--rules",
    required=True,
    metavar="FILE|TABLE",
    help="Rules that were saved with -o, or with --into in DuckDB.",
)
@mining_option(
    "--measures",
    "--measure",
    multiple=True,
    metavar="NAME",
    help="Add this measure as a column. Repeatable.  [default: those of the saved rules]",
)
@mining_option("--by", metavar="MEASURE", help="Sort by this.  [default: the saved order]")
@measure_options
@taxonomy_options
@source_options
@engine_options
@output_options
def rescore(mining: dict[str, Any], output: Output, **source: Any) -> None:
    """Count and measure saved rules in other baskets."""
    baskets = output.baskets(source)
    output.mine(baskets.rescore, {**mining, "rules": saved_rules(mining["rules"], source)})
