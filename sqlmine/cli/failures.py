"""Turns whatever ends a command into a message and an exit status."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

from sqlmine.cli.messages import as_options, harmless
from sqlmine.errors import SqlmineError, UsageError, without_secrets

FAILED, WRONG_CALL, INTERRUPTED = 1, 2, 130


@contextmanager
def reported(context: click.Context) -> Iterator[None]:
    def fail(message: str, status: int) -> NoReturn:
        if context.invoked_subcommand and isinstance(context.command, click.Group):
            command = context.command.get_command(context, context.invoked_subcommand)
            message = as_options(message, command or context.command)
        click.echo(harmless(f"Error: {without_secrets(message)}"), err=True)
        context.exit(status)

    # A scheduler's SIGTERM must drop the scratch, as Ctrl-C does.
    terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except (click.exceptions.Exit, click.exceptions.NoArgsIsHelpError):
        raise
    except click.UsageError as error:
        path = (error.ctx or context).command_path
        fail(f"{error.format_message()}\nSee '{path} --help'.", WRONG_CALL)
    except click.ClickException as error:
        fail(error.format_message(), error.exit_code)
    except (KeyboardInterrupt, click.Abort):
        click.echo("Interrupted.", err=True)
        context.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader has what it wants. Python must not try to flush the rest on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except UsageError as error:
        fail(str(error), WRONG_CALL)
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
