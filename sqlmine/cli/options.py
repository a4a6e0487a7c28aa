"""Options that several commands share, and the means to define more."""

from collections.abc import Callable, Mapping
from typing import Any

import click

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]

KINDS = ["frequent", "closed", "maximal", "generators"]
ALGORITHMS = ["auto", "apriori", "apriori-close", "closure", "max-closure", "alt-max-closure"]


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that the user gave, as keywords for the library."""
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in options.items()
        if value is not None and value != ()
    }


def mining_option(*names: str, **attributes: Any) -> Decorator:
    """Like `click.option`, but the command finds it in its argument `mining`, if it was given."""

    def collect(context: click.Context, option: click.Parameter, value: object) -> None:
        context.params.setdefault("mining", {}).update(given({str(option.name): value}))

    return click.option(*names, expose_value=False, callback=collect, default=None, **attributes)


def stack(*decorators: Decorator) -> Decorator:
    """Several options as one decorator."""

    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


threshold_options = stack(
    mining_option(
        "--min-support",
        type=float,
        metavar="FRACTION",
        help="Least share of the baskets that hold an itemset, such as 0.01.",
    ),
    mining_option(
        "--min-count", type=int, metavar="N", help="Least number of baskets that hold an itemset."
    ),
)

search_options = stack(
    mining_option("--max-length", type=int, metavar="N", help="Most items in an itemset or rule."),
    mining_option(
        "--algorithm",
        type=click.Choice(ALGORITHMS),
        help="How to mine; the rows are the same.  [default: auto]",
    ),
    mining_option(
        "--max-results", type=int, metavar="N", help="Refuse a result of more rows than this."
    ),
)
