"""The options that filter rules on their measures."""

import click

from sqlmine.cli.options import Decorator, mining_option, stack

CORRECTIONS = ["search-space", "bonferroni", "holm", "benjamini-hochberg"]


def _bounds(name: str, help: str) -> Decorator:
    def collect(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> None:
        try:
            bounds = {measure: float(bound) for measure, bound in (t.split("=") for t in given)}
        except ValueError:
            raise click.BadParameter("give a measure and a number, as in phi=0.2") from None
        if bounds:
            context.params.setdefault("mining", {})[option.name] = bounds

    return click.option(
        name, multiple=True, metavar="MEASURE=N", expose_value=False, callback=collect, help=help
    )


measure_options = stack(
    _bounds("--at-least", "Keep the rules that reach this, as in phi=0.2. Repeatable."),
    _bounds("--at-most", "Keep the rules within this, as in fisher_adjusted_p=0.01. Repeatable."),
    mining_option(
        "--non-redundant",
        is_flag=True,
        help="Drop a rule that a more general one matches or beats.",
    ),
    mining_option(
        "--correction",
        type=click.Choice(CORRECTIONS),
        help="How adjusted p-values allow for multiple tests.",
    ),
)
