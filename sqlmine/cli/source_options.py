"""The SOURCE argument and the options that describe it, shared by the commands."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def _bins(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> object:
    """`4`, or any of `age=3` (ranges) and `age=18,65` or `age=18,` (edges)."""
    try:
        if len(given) == 1 and "=" not in given[0]:
            return int(given[0])
        cuts = dict(text.rsplit("=", 1) for text in given)
        return {
            column: [float(edge) for edge in cut.rstrip(",").split(",")] if "," in cut else int(cut)
            for column, cut in cuts.items()
        } or None
    except ValueError:
        raise click.BadParameter("give one number, or COLUMN=NUMBER or COLUMN=EDGE,EDGE") from None


def _or_none(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> object:
    return given or None


def _repeated(name: str, metavar: str, text: str) -> Callable[[Command], Command]:
    return click.option(name, metavar=metavar, multiple=True, callback=_or_none, help=text)


_OPTIONS = (
    click.argument("source", required=False),
    click.option("--query", metavar="SQL", help="A SELECT to read in place of SOURCE."),
    click.option(
        "--layout",
        type=click.Choice(["long", "baskets", "onehot", "attributes"]),
        help="How rows hold baskets. Inferred where only one reading is plausible.",
    ),
    _repeated("--basket", "COLUMN", "The basket key: a column or SQL expression. Repeatable."),
    click.option("--item", metavar="COLUMN", help="The column of items, or of lists of them."),
    click.option("--separator", metavar="TEXT", help="What divides the items within --item."),
    click.option("--where", metavar="SQL", help="Keep only the rows that meet this condition."),
    _repeated("--exclude", "ITEM", "An item to leave out; its baskets still count. Repeatable."),
    _repeated("--ignore-columns", "COLUMN", "A column that holds no items. Repeatable."),
    _repeated("--missing", "TEXT", "A marker that means no value. Repeatable."),
    click.option("--max-basket-size", type=int, help="Leave out baskets with more items."),
    click.option("--weight", metavar="COLUMN", help="How many baskets each one stands for."),
    click.option("--group-by", metavar="COLUMN", help="Mine each value of this column on its own."),
    click.option("--value", metavar="SQL", help="The value of a line, such as 'qty * price'."),
    click.option("--labels", metavar="SOURCE", help="A table or file of items and their names."),
    _repeated("--label-columns", "COLUMN", "Given twice: the item and the name in --labels."),
    click.option(
        "--bins",
        metavar="[COLUMN=]CUT",
        multiple=True,
        callback=_bins,
        help="Cut numeric attributes: 4, age=3 (ranges) or age=18,65 (edges). Repeatable.",
    ),
    click.option("--header/--no-header", default=None, help="Whether a text file has a header."),
    click.option(
        "--keep-empty-lines", is_flag=True, default=None, help="Count empty lines as empty baskets."
    ),
    click.option(
        "--input-format",
        type=click.Choice(["csv", "tsv", "parquet", "jsonl", "xlsx", "dat", "arff", "cxt"]),
        help="The format of SOURCE, where its extension does not tell.",
    ),
    click.option("--delimiter", metavar="CHARACTER", help="What divides the cells of a text file."),
    click.option("--encoding", metavar="NAME", help="The encoding of a text file, if not UTF-8."),
    click.option("--skip-lines", type=int, help="Lines to pass over at the top of a file."),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    click.option("--date-format", metavar="FORMAT", help="How a file spells dates: %d/%m/%Y."),
)


def source_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
