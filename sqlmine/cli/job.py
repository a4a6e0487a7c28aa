"""One run of a command: the source that it reads, and where its rows and its summary go."""

import inspect
import json
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click

import sqlmine
from sqlmine.cli.messages import as_options, harmless
from sqlmine.cli.options import Option, options_of
from sqlmine.cli.screen import Watcher, show
from sqlmine.engines.inputs import same_file
from sqlmine.errors import UsageError
from sqlmine.output import Result
from sqlmine.output.files import check_writable, replacing
from sqlmine.output.formats import writer_for
from sqlmine.output.record import describe, summarise
from sqlmine.output.tables import ResultOrigin, Target, check_target
from sqlmine.thresholds import check_whole


def file_option(flags: str, help: str) -> Option:
    file = click.Path(path_type=Path, readable=False)
    return Option(flags, help, "Output", type=file, metavar="FILE")


SHOW_SQL = Option("--show-sql", "Print each statement on standard error.", "Output", is_flag=True)
QUIET = Option("--quiet -q", "Print no progress and no summary.", "Output", is_flag=True)
OUTPUT = [
    file_option("--output -o path", "Write to this file, in the format of its extension."),
    Option(
        "--format",
        "The format of standard output. Default: table on a terminal, otherwise csv.",
        "Output",
        type=click.Choice(["table", "csv", "json", "jsonl"]),
    ),
    file_option("--summary", "Write the run's record as JSON."),
    Option(
        "--with-keys", "Add a key that only the items and group decide.", "Output", is_flag=True
    ),
    *options_of(Result.require, "Output"),
    SHOW_SQL,
    QUIET,
]
INTO = [
    *(o for o in options_of(sqlmine.Baskets.rules) if o.name in ("into", "replace", "append")),
    Option("--into-long", "Also write a table with a row per item.", "Output", metavar="TABLE"),
    *(o for o in options_of(Result.to_table, "Output") if o.name == "stamp"),
]


def take(keywords: dict[str, Any], call: Callable[..., Any]) -> dict[str, Any]:
    """Remove and return those of the keywords that a call accepts."""
    accepted = inspect.signature(call).parameters
    return {name: keywords.pop(name) for name in accepted if name in keywords}


@dataclass
class Job:
    """`source` holds the keywords for `sqlmine.baskets`. The rest are the output options."""

    source: dict[str, Any]
    path: Path | None = None
    format: str | None = None
    into: str | None = None
    into_long: str | None = None
    replace: bool = False
    append: bool = False
    stamp: bool | None = None
    with_keys: bool = False
    min_rows: int | None = None
    summary: Path | None = None
    show_sql: bool = False
    quiet: bool = False
    progress: Watcher = field(init=False)

    def __post_init__(self) -> None:
        if self.path == Path("-"):
            self.path = None
        if "" in (self.into, self.into_long):  # such as a shell variable that was never set
            raise UsageError("The name of the table to write is empty.")
        if self.summary == Path("-"):
            raise UsageError("--summary needs a file, since standard output is for the rows.")
        if (self.replace or self.append or self.into_long) and not self.into:
            raise UsageError("--replace, --append and --into-long need --into TABLE.")
        if self.stamp is not None and not self.into:
            raise UsageError("--stamp and --no-stamp need --into TABLE.")
        check_whole("min_rows", self.min_rows, 0)
        if self.path:
            writer_for(self.path, self.format)
        if self.path and self.summary and same_file(self.path, self.summary):
            raise UsageError("--output and --summary name the same file. Give each its own.")
        for target in filter(None, [self.path, self.summary]):
            check_writable(target)
        self.progress = Watcher(show_sql=self.show_sql, live=not self.quiet)

    @property
    def wants_rows(self) -> bool:
        """Whether an option asks for rows, from a command that otherwise answers in words."""
        return bool(self.path or self.format or self.summary or self.with_keys or self.min_rows)

    @property
    def fetches_rows(self) -> bool:
        """Whether the rows must be in hand before a table is written."""
        return bool(self.into_long or self.with_keys or self.min_rows) or self.stamp is not None

    def baskets(self, **changes: Any) -> sqlmine.Baskets:
        """The baskets of the source, with its files safe from the output."""
        baskets = sqlmine.baskets(**self.source | changes, progress=self.progress)
        baskets.loader.outputs = (self.path, self.summary)
        if self.fetches_rows and (
            to := Target.of(self.into, self.replace, self.append, self.into_long)
        ):
            check_target(ResultOrigin(baskets.loader.con, baskets.loader.resources), to)
        return baskets

    def ask(self, call: Callable[..., Result], keywords: Mapping[str, Any]) -> None:
        """Deliver the result of a call that takes `into=`, so that the rows may stay inside."""
        if not self.into or self.fetches_rows:
            return self.deliver(call(**keywords))
        result = call(**keywords, into=self.into, replace=self.replace, append=self.append)
        if self.path:
            result.write(self.path, format=self.format)
        self.conclude(result)

    def deliver(self, result: Result) -> None:
        """Write the rows where the options say, then the summary."""
        result.require(min_rows=self.min_rows)
        result = result.with_keys() if self.with_keys else result
        result.origin.inputs.refuse_overwrite(self.path, self.summary)  # before either is written
        if self.into:
            result.to_table(
                self.into,
                long=self.into_long,
                replace=self.replace,
                append=self.append,
                stamp=self.stamp,
            )
        if self.path:
            result.write(self.path, format=self.format)
        self.conclude(result)

    def conclude(self, result: Result) -> None:
        """Do all that follows the writing of the output file and tables."""
        if self.summary:
            with replacing(self.summary, result.origin.inputs) as stream:
                stream.write(json.dumps(describe(result), indent=2, default=str).encode() + b"\n")
        self.progress.close()
        if not self.path and (self.format or not self.into):
            show(result, self.format or ("table" if sys.stdout.isatty() else "csv"))
        self.tell(*summarise(result))
        if targets := [str(name) for name in (self.path, self.into, self.into_long) if name]:
            self.tell(f"Wrote {' and '.join(map(repr, targets))}.")

    def print(self, text: str) -> None:
        """Answer in words, on standard output."""
        self.progress.close()
        click.echo(harmless(text))

    def tell(self, *lines: str) -> None:
        """Add to the summary on standard error."""
        self.progress.close()
        for line in () if self.quiet else lines:
            click.echo(harmless(as_options(line, click.get_current_context().command)), err=True)
