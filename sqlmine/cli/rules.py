from typing import Any

import click

from sqlmine.cli.asking import ask, asking_options
from sqlmine.cli.options import mining_option, threshold_options
from sqlmine.cli.output import Output
from sqlmine.cli.question_options import rule_question_options

BASES = ["all", "duquenne-guigues", "proper", "non-transitive", "structural", "min-max"]


@click.command()
@threshold_options
@mining_option(
    "--min-confidence",
    type=float,
    metavar="FRACTION",
    help="Least share of the antecedent's baskets that hold the consequent.  [default: 0.5]",
)
@mining_option("--min-lift", type=float, metavar="NUMBER", help="Least lift; 1 is independence.")
@mining_option("--max-consequent", type=int, metavar="N", help="Most items in a consequent.")
@mining_option("--empty-antecedent", is_flag=True, help="Also list rules with no antecedent.")
@mining_option(
    "--measures",
    "--measure",
    multiple=True,
    metavar="NAME",
    help="Add this measure as a column. Repeatable.",
)
@mining_option(
    "--basis", type=click.Choice(BASES), help="List only a basis of the rules.  [default: all]"
)
@rule_question_options
@asking_options
def rules(mining: dict[str, Any], dry_run: bool, output: Output, **source: Any) -> None:
    """Find rules: baskets with these items also hold those.

    SOURCE is a file or glob, a table of the database given with --db, or a saved lattice.
    """
    ask("rules", source, mining, output, dry_run=dry_run)
