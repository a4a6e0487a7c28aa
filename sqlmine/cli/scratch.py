"""`sqlmine scratch`: what killed runs left in a database."""

import click

from sqlmine.cli.engine_options import db_option, scratch_option
from sqlmine.cli.messages import harmless


@click.command()
@db_option
@scratch_option
@click.option(
    "--older-than",
    type=click.FloatRange(min=0),
    default=24,
    show_default=True,
    metavar="HOURS",
    help="On Spark, the age from which scratch counts as left behind.",
)
@click.option("--remove", is_flag=True, help="Drop what is listed.")
def scratch(con: str | None, scratch: str | None, older_than: float, remove: bool) -> None:
    """List or remove the scratch tables that killed runs left behind."""
    from sqlmine.engines import leftover_scratch

    if con is None:
        raise click.UsageError("Name the database with --db.")
    found = leftover_scratch(con, scratch=scratch, older_than=older_than, remove=remove)
    for name in found:
        click.echo(harmless(name))
    outcome = f"Removed {len(found)}." if remove else "Add --remove to drop these."
    click.echo(outcome if found else "No scratch is left behind.", err=True)
