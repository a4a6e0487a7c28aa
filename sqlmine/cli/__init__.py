"""The command line: parse, call the library, print. An error becomes a message and an exit status.

A new command needs a line in `SUMMARIES` and a function in `commands.py`. That module imports the
library, which is slow, so `sqlmine --help` and `--version` do without it.
"""

import os
import signal
import sys
from typing import NoReturn

import click

from sqlmine.cli.messages import advised_commands, as_options, harmless
from sqlmine.errors import DataError, SqlmineError, UsageError, without_secrets

FAILED, WRONG_CALL, INTERRUPTED = 1, 2, 130

SUMMARIES = {
    "profile": "Tell what the baskets hold, before mining them.",
    "rules": "Find rules: baskets with these items also hold those.",
    "itemsets": "Find the sets of items that many baskets hold.",
    "substitutes": "Find the pairs of items that are seldom or never bought together.",
    "report": "Write a page for exploring the rules in a browser.",
    "holding": "List the baskets that hold some items and lack others.",
    "contrast": "Compare the rules of two periods or groups.",
    "rescore": "Count and measure saved rules in other baskets.",
    "next-purchase": "Find what customers buy in the days after a purchase.",
    "recommender": "Mine rules that recommend well, to save for recommend.",
    "recommend": "Recommend items that a cart lacks, each with its rule.",
    "evaluate": "Test recommendations on held-out baskets, beside two baselines.",
    "changes": "List the rules or itemsets that entered and left since an earlier run.",
    "run": "Run a job file: several answers from one reading of a source.",
    "lattice": "Mine the closed sets once, to ask many times.",
    "explain": "Tell whether a rule holds, and derive it from the bases.",
    "dependencies": "Find which columns determine others, or the rows that break this.",
    "compare": "Compare the algorithms' database passes, candidates and time.",
    "generate": "Make synthetic baskets, in the manner of IBM Quest.",
    "scratch": "List or remove the scratch tables that killed runs left behind.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(SUMMARIES.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            return None
        from sqlmine.cli.commands import COMMANDS

        return COMMANDS[cmd_name](SUMMARIES[cmd_name])

    def invoke(self, ctx: click.Context) -> None:
        def fail(message: str, status: int, advice: str = "") -> NoReturn:
            if typed := ctx.meta.get("typed"):
                message = as_options(message, typed.command)
            click.echo(harmless(f"Error: {without_secrets(message)}") + advice, err=True)
            ctx.exit(status)

        # A scheduler's SIGTERM must drop the scratch, as Ctrl-C does.
        terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            super().invoke(ctx)
        except click.exceptions.Exit:
            raise
        except click.UsageError as error:
            path = (error.ctx or ctx).command_path
            fail(f"{error.format_message()}\nSee '{path} --help'.", WRONG_CALL)
        except (KeyboardInterrupt, click.Abort):
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            # The reader has what it wants. Python must not try to flush the rest on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except UsageError as error:
            fail(str(error), WRONG_CALL)
        except DataError as error:
            fail(str(error), FAILED, advised_commands(ctx.meta["typed"], error.advice))
        except (SqlmineError, OSError) as error:
            fail(str(error), FAILED)
        except MemoryError:
            fail("Out of memory. Raise min_support=, or set max_length= or memory_limit=.", FAILED)
        except Exception as error:
            if os.environ.get("SQLMINE_DEBUG"):
                raise
            cause = f"{type(error).__name__}: {error}"
            fail(f"{cause}\nThis is a fault in sqlmine; SQLMINE_DEBUG=1 shows where.", FAILED)
        finally:
            signal.signal(signal.SIGTERM, terminate)


@click.group(
    "sqlmine",
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="sqlmine")
def main() -> None:
    """Mine frequent itemsets, association rules and their bases inside the database."""
