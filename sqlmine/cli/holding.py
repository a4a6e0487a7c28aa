from typing import Any

import click

from sqlmine.cli.engine_options import engine_options
from sqlmine.cli.options import mining_option
from sqlmine.cli.output import Output, output_options
from sqlmine.cli.question_options import taxonomy_options
from sqlmine.cli.source_options import source_options


@click.command()
@mining_option("--items", multiple=True, metavar="ITEM", help="An item to hold. Repeatable.")
@mining_option("--lacking", multiple=True, metavar="ITEM", help="An item to lack. Repeatable.")
@taxonomy_options
@source_options
@engine_options
@output_options
def holding(mining: dict[str, Any], output: Output, **source: Any) -> None:
    """List the baskets that hold some items and lack others."""
    output.mine(output.baskets(source).holding, {"items": [], **mining})
