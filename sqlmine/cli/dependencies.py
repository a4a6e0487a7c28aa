from typing import Any

import click

import sqlmine
from sqlmine.cli.engine_options import engine_options
from sqlmine.cli.options import Decorator, Function, given, mining_option, stack
from sqlmine.cli.output import Output, output_options
from sqlmine.cli.source_options import source_options
from sqlmine.errors import UsageError

OF_TABLES = (
    *("source", "query", "where", "ignore_columns", "missing", "header", "input_format"),
    *("delimiter", "encoding", "skip_lines", "sheet", "date_format"),
)


def _table_options() -> list[click.Parameter]:
    """Those source options that say nothing about baskets."""
    every = click.command()(source_options(lambda: None)).params
    return [option for option in every if option.name in OF_TABLES]


def _columns(*names: str, help: str) -> Decorator:
    return mining_option(*names, multiple=True, metavar="COLUMN", help=f"{help} Repeatable.")


_search_options = stack(
    mining_option(
        "--kind",
        type=click.Choice(["minimal", "keys", "cover"]),
        help="Minimal dependencies, keys, or the fewest that imply all.  [default: minimal]",
    ),
    mining_option(
        "--max-error",
        type=float,
        metavar="FRACTION",
        help="Share of the rows that may be removed to make one hold.  [default: 0]",
    ),
    _columns("--columns", "--column", help="Look only at this column."),
    mining_option("--max-length", type=int, metavar="N", help="Most columns in a determinant."),
    mining_option("--max-results", type=int, metavar="N", help="Refuse more candidates than this."),
)


@click.command(params=_table_options())
@_search_options
@_columns("--determinant", help="With --dependent: a column that should determine it.")
@_columns("--dependent", help="Show the rows in which this column is not determined.")
@engine_options
@output_options
def dependencies(mining: dict[str, Any], output: Output, **source: Any) -> None:
    """Find which columns of a table determine others, or the rows that break this.

    SOURCE is a file or glob, or a table of the database given with --db. NULL equals NULL.
    """
    checked = mining.keys() & {"determinant", "dependent"}
    if checked and ("dependent" not in mining or mining.keys() - checked):
        raise UsageError(
            "To see violations, give dependent= and determinant=, and no search option."
        )
    ask: Function = sqlmine.violations if checked else sqlmine.dependencies
    output.deliver(ask(**mining, **given(source), progress=output.progress))
