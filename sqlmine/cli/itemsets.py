from typing import Any

import click

from sqlmine.cli.asking import ask, asking_options
from sqlmine.cli.options import KINDS, mining_option, threshold_options
from sqlmine.cli.output import Output
from sqlmine.cli.question_options import itemset_question_options


@click.command()
@threshold_options
@mining_option(
    "--kind",
    type=click.Choice(KINDS),
    help="Which itemsets to list.  [default: frequent]",
)
@mining_option("--min-length", type=int, metavar="N", help="Fewest items in an itemset.")
@itemset_question_options
@asking_options
def itemsets(mining: dict[str, Any], dry_run: bool, output: Output, **source: Any) -> None:
    """Find the sets of items that many baskets hold.

    SOURCE is a file or glob, a table of the database given with --db, or a saved lattice.
    """
    ask("itemsets", source, mining, output, dry_run=dry_run)
