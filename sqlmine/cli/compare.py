from typing import Any

import click

from sqlmine.cli.engine_options import engine_options
from sqlmine.cli.options import ALGORITHMS, KINDS, mining_option
from sqlmine.cli.output import Output, output_options
from sqlmine.cli.source_options import source_options


@click.command()
@mining_option(
    "--min-support",
    type=float,
    multiple=True,
    metavar="FRACTION",
    help="Least share of the baskets that hold an itemset. Repeat it to try several.",
)
@mining_option(
    "--min-count",
    type=int,
    multiple=True,
    metavar="N",
    help="Least number of baskets that hold an itemset. Repeat it to try several.",
)
@mining_option(
    "--algorithm",
    "--algorithms",
    "algorithms",
    type=click.Choice(ALGORITHMS),
    multiple=True,
    help="An algorithm to run. Repeat it for several.  [default: all]",
)
@mining_option(
    "--kind",
    type=click.Choice(KINDS),
    help="One kind of itemset for all.  [default: each algorithm's own]",
)
@mining_option(
    "--max-results", type=int, metavar="N", help="Stop an algorithm that finds more than this."
)
@click.option("--detail", is_flag=True, help="A row for each pass; a file also gets its SQL.")
@source_options
@engine_options
@output_options
def compare(mining: dict[str, Any], detail: bool, output: Output, **source: Any) -> None:
    """Compare the algorithms' database passes, candidates and time.

    SOURCE is a file or glob, or a table of the database given with --db. --timeout applies to
    each run; one that reaches a limit is reported, and the others go on.
    """
    result = output.baskets(source).compare(**mining)
    with_sql = bool(output.path or output.into or output.format in ("csv", "json", "jsonl"))
    output.deliver(result.detail(sql=with_sql) if detail else result)
