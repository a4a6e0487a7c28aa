from typing import Any

import click

from sqlmine.cli.engine_options import engine_options
from sqlmine.cli.options import mining_option
from sqlmine.cli.output import Output, file_output_options
from sqlmine.cli.question_options import asked
from sqlmine.cli.rule_params import rule_params
from sqlmine.cli.source_options import source_options


@click.command(params=rule_params())
@mining_option("-k", "--k", type=int, metavar="N", help="Most items for a cart.  [default: 5]")
@mining_option(
    "--holdout", type=float, metavar="FRACTION", help="Share of baskets to test on.  [default: 0.2]"
)
@mining_option("--seed", type=int, metavar="N", help="Chooses the test baskets.  [default: 0]")
@source_options
@engine_options
@file_output_options
def evaluate(mining: dict[str, Any], output: Output, **source: Any) -> None:
    """Test recommendations on held-out baskets, beside best sellers."""
    output.mine(output.baskets(source).evaluate, asked(mining))
