"""The command line: parse, call the library, print.

To add the command `sqlmine NAME`, add a module `NAME.py` here that defines a click command of
that name; nothing else needs to know of it. `profile.py` is a short example.

- `--help` imports every module here, so import the library, duckdb, pyarrow, numpy and rich
  inside functions only.
- `options.py` has the options that commands share. A `mining_option` arrives in the dict
  `mining`, and only if the user gave it, so that defaults are the library's alone.
- `output.py` has `output_options`, which hands the command an `Output`: it opens the baskets,
  shows progress and delivers a result. `messages.say` prints a line on standard error.
- Let errors rise: they become a message and an exit status in `failures.py`.
"""

import importlib
import pkgutil

import click

from sqlmine.cli.failures import reported
from sqlmine.cli.sections import sectioned


class Commands(click.Group):
    """The commands that the modules of this package define, each imported when it is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in _modules() if self.get_command(ctx, name)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _modules():
            return None
        members = vars(importlib.import_module(f"{__name__}.{cmd_name}")).values()
        commands = (member for member in members if isinstance(member, click.Command))
        return next((sectioned(found) for found in commands if found.name == cmd_name), None)

    def invoke(self, ctx: click.Context) -> None:
        with reported(ctx):
            super().invoke(ctx)


def _modules() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__))


@click.group(
    "sqlmine",
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="sqlmine")
def main() -> None:
    """Mine frequent itemsets, association rules and their bases inside the database."""
