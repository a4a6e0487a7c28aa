from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

import sqlmine
from sqlmine.cli.engine_options import engine_options
from sqlmine.cli.options import ALGORITHMS, given, mining_option, threshold_options
from sqlmine.cli.output import FILE, Output, format_option, progress_options
from sqlmine.cli.source_options import source_options
from sqlmine.errors import UsageError
from sqlmine.model import Resources

DRAWN_OR_SAVED = (".lattice", ".dot", ".svg", ".png", ".html")
ENGINE = ("con", *(limit.name for limit in fields(Resources)))


@click.command()
@threshold_options
@mining_option(
    "--algorithm",
    type=click.Choice(ALGORITHMS),
    help="How to mine; the lattice is the same.  [default: auto]",
)
@mining_option("--max-results", type=int, metavar="N", help="Refuse more closed sets than this.")
@source_options
@engine_options
@click.option(
    "-o",
    "--output",
    "target",
    type=FILE,
    metavar="FILE",
    help="Save it (.lattice), draw it (.dot, .svg, .png, .html) or write its sets (.csv, ...).",
)
@format_option
@progress_options
def lattice(mining: dict[str, Any], target: Path | None, output: Output, **source: Any) -> None:
    """Mine the closed sets once, to ask many times.

    SOURCE is a file or glob, a table of the database given with --db, or a saved lattice.
    """
    from sqlmine.output.files import check_writable
    from sqlmine.output.formats import writer_for

    if target and target != Path("-"):
        if target.suffix.lower() not in DRAWN_OR_SAVED:
            writer_for(target, output.format)
        check_writable(target)
        output.path = target
    output.deliver(lattice_of(output, source, mining))


def lattice_of(output: Output, source: Mapping[str, Any], mining: Mapping[str, Any]) -> Any:
    """The lattice of any SOURCE, at the thresholds in `mining`."""
    loaded = saved_lattice(output, source)
    if loaded is None:
        return output.baskets(source).lattice(**mining)
    if mining.keys() - {"min_support", "min_count"}:
        raise UsageError("A saved lattice is mined already: leave out algorithm= and max_results=.")
    return loaded.at(**mining)


def saved_lattice(output: Output, source: Mapping[str, Any]) -> Any:
    """The lattice that SOURCE names, or None if it names baskets."""
    from sqlmine.features.lattice.storage import is_lattice

    options = given(source)
    path = options.pop("source", None)
    if path is None or not is_lattice(Path(path).expanduser()):
        return None
    for name in options.keys() - ENGINE:
        raise UsageError(f"{name}= is for reading baskets, and {path!r} is a saved lattice.")
    return sqlmine.load(path, progress=output.progress, **options)
