from typing import Any

import click

from sqlmine.cli.engine_options import engine_options
from sqlmine.cli.options import mining_option
from sqlmine.cli.output import Output, output_options
from sqlmine.cli.question_options import asked
from sqlmine.cli.rule_params import rule_params
from sqlmine.cli.source_options import source_options
from sqlmine.errors import UsageError


@click.command(params=rule_params())
@click.option("--before", metavar="SQL", help="The condition on the rows of the first side.")
@click.option("--after", metavar="SQL", help="The condition on the rows of the second side.")
@click.option("--against", metavar="SOURCE", help="The second side's own file or table.")
@mining_option(
    "--on",
    type=click.Choice(["confidence", "support"]),
    help="The share to compare and test.  [default: confidence]",
)
@mining_option("--max-p", type=float, metavar="P", help="Keep the changes this significant.")
@source_options
@engine_options
@output_options
def contrast(
    before: str | None,
    after: str | None,
    against: str | None,
    mining: dict[str, Any],
    output: Output,
    **source: Any,
) -> None:
    """Compare the rules of two periods or segments.

    Split SOURCE with --before and --after, or compare it with another source --against.
    Here --top keeps the rules with the largest absolute difference.
    """
    if not (against or (before and after)):
        raise UsageError("Give the two sides: --before SQL and --after SQL, or --against SOURCE.")
    other = {**source, "source": against, "query": None} if against else source
    first, second = (
        output.baskets(_narrowed(source, before)),
        output.baskets(_narrowed(other, after)),
    )
    output.mine(first.contrast, {"after": second, **asked(mining)})


def _narrowed(source: dict[str, Any], condition: str | None) -> dict[str, Any]:
    both = source["where"] and condition
    # The line breaks end a comment in a user's SQL.
    where = f"({source['where']}\n) AND ({condition}\n)" if both else source["where"] or condition
    return {**source, "where": where or None}
