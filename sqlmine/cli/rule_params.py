"""Lets a command that mines rules on its way take every option of `sqlmine rules`."""

import click

from sqlmine.cli.rules import rules


def rule_params() -> list[click.Parameter]:
    """The options that arrive in `mining`, for `click.command(params=...)`."""
    return [option for option in rules.params if not option.expose_value]
