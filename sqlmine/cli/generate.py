import sys
from pathlib import Path
from typing import Any

import click

import sqlmine
from sqlmine.cli.options import given
from sqlmine.cli.output import FILE
from sqlmine.errors import UsageError

FORMATS = ["parquet", "csv", "jsonl"]


@click.command()
@click.option("--baskets", type=int, metavar="N", help="How many baskets.  [default: 100000]")
@click.option("--items", type=int, metavar="N", help="How many items.  [default: 1000]")
@click.option("--mean-length", type=float, metavar="N", help="Items in a basket.  [default: 10]")
@click.option("--pattern-length", type=float, metavar="N", help="Items in a pattern.  [default: 4]")
@click.option("--patterns", type=int, metavar="N", help="How many patterns.  [default: 2000]")
@click.option("--seed", type=int, metavar="N", help="Fixes the data.  [default: 0]")
@click.option(
    "-o",
    "--output",
    "path",
    type=FILE,
    metavar="FILE",
    help="A .parquet, .csv or .jsonl file.  [default: CSV on standard output]",
)
def generate(path: Path | None, **shape: Any) -> None:
    """Make synthetic baskets, in the manner of IBM Quest.

    The rows are (basket, item). They are streamed, so any number fits in memory.
    """
    from sqlmine.model import Run
    from sqlmine.output.formats import format_of, write_csv
    from sqlmine.output.result import Streamed

    rows = Streamed(sqlmine.generate(**given(shape)), Run(0, 0, 0, (), settings=given(shape)))
    if path is None or path == Path("-"):
        write_csv(rows, sys.stdout.buffer)
        sys.stdout.flush()
    elif format_of(path) in FORMATS:
        rows.write(path)
    else:
        raise UsageError(f"The format of '{path}' is unknown. End it in .{', .'.join(FORMATS)}.")
