"""Where a command's result goes: a file, a table or standard output, and its summary."""

from __future__ import annotations

import functools
import json
import sys
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import sqlmine
from sqlmine.cli.messages import say
from sqlmine.cli.options import Decorator, Function, given, stack
from sqlmine.cli.progress import Watcher
from sqlmine.errors import UsageError

if TYPE_CHECKING:
    from sqlmine.output import Result

FILE = click.Path(path_type=Path, readable=False)


@dataclass
class Output:
    """A command's output options. `progress` is the callback to hand to the library."""

    path: Path | None = None
    format: str | None = None
    into: str | None = None
    into_long: str | None = None
    replace: bool = False
    append: bool = False
    summary: Path | None = None
    show_sql: bool = False
    quiet: bool = False
    progress: Watcher = field(init=False)

    def __post_init__(self) -> None:
        if self.path == Path("-"):
            self.path = None
        self._check()
        self.progress = Watcher(show_sql=self.show_sql, live=not self.quiet)

    def baskets(self, options: Mapping[str, Any]) -> Any:
        """`sqlmine.baskets` from the source and engine options, its files safe from the output."""
        baskets = sqlmine.baskets(progress=self.progress, **given(options))
        baskets.loader.outputs = (self.path, self.summary)
        if self.into and self.into_long:
            from sqlmine.output.tables import ResultOrigin, Target, check_target

            if target := Target.of(self.into, self.replace, self.append, self.into_long):
                check_target(ResultOrigin(baskets.loader.con, baskets.loader.resources), target)
        return baskets

    def mine(self, method: Callable[..., Result], options: Mapping[str, Any]) -> Result:
        """Call a method that takes `into=`, and deliver what it returns."""
        if not self.into or self.into_long:
            return self.deliver(method(**options))
        result = method(**options, into=self.into, replace=self.replace, append=self.append)
        return self._present(result)

    def deliver(self, result: Result) -> Result:
        """Write the rows where the options say, then the summary."""
        result.origin.inputs.refuse_overwrite(
            self.path, self.summary
        )  # before the first is written
        if self.into:
            result.to_table(
                self.into, long=self.into_long, replace=self.replace, append=self.append
            )
        return self._present(result)

    def tell(self, message: str) -> None:
        """Add a line to the summary on standard error."""
        self.progress.close()
        if not self.quiet:
            say(message)

    def _check(self) -> None:
        from sqlmine.engines.inputs import same_file
        from sqlmine.output.files import check_writable
        from sqlmine.output.formats import writer_for

        if "" in (self.into, self.into_long):  # such as a shell variable that was never set
            raise UsageError("The name of the table to write is empty.")
        if self.summary == Path("-"):
            raise UsageError("--summary needs a file, since standard output is for the rows.")
        if (self.replace or self.append or self.into_long) and not self.into:
            raise UsageError("--replace, --append and --into-long need --into TABLE.")
        if self.path:
            writer_for(self.path, self.format)
        if self.path and self.summary and same_file(self.path, self.summary):
            raise UsageError("--output and --summary name the same file. Give each its own.")
        for target in filter(None, [self.path, self.summary]):
            check_writable(target)

    def _present(self, result: Result) -> Result:
        if self.path:
            result.write(self.path, format=self.format)
        return self.conclude(result)

    def conclude(self, result: Result) -> Result:
        """All that follows the writing of the output file."""
        from sqlmine.cli.screen import show
        from sqlmine.output.files import replacing
        from sqlmine.output.record import describe, summarise

        if self.summary:
            with replacing(self.summary, result.origin.inputs) as stream:
                stream.write(json.dumps(describe(result), indent=2, default=str).encode() + b"\n")
        self.progress.close()
        if not self.path and (self.format or not self.into):
            show(result, self.format or ("table" if sys.stdout.isatty() else "csv"))
        for line in summarise(result):
            self.tell(line)
        if targets := [str(name) for name in (self.path, self.into, self.into_long) if name]:
            self.tell(f"Wrote {' and '.join(map(repr, targets))}.")
        return result


def _as_output(function: Function) -> Function:
    @functools.wraps(function)
    def command(**options: Any) -> None:
        names = [option.name for option in fields(Output) if option.name in options]
        output = Output(**{name: options.pop(name) for name in names})
        with closing(output.progress):
            function(output=output, **options)

    return command


def _flag(*names: str, help: str) -> Decorator:
    return click.option(*names, is_flag=True, help=help)


format_option = click.option(
    "--format",
    type=click.Choice(["table", "csv", "json", "jsonl"]),
    help="Format of standard output.  [default: table on a terminal, otherwise csv]",
)
_rows = stack(
    click.option(
        "-o",
        "--output",
        "path",
        type=FILE,
        metavar="FILE",
        help="Write to this file, in the format of its extension.",
    ),
    format_option,
)
_table = stack(
    click.option("--into", metavar="TABLE", help="Write to this table of the database."),
    click.option("--into-long", metavar="TABLE", help="Also write a table with a row per item."),
    _flag("--replace", help="Replace the table if it exists."),
    _flag("--append", help="Add to the table if it exists."),
)
_record = stack(
    click.option("--summary", type=FILE, metavar="FILE", help="Write the run's record as JSON."),
    _flag("--show-sql", help="Print each statement on standard error."),
    _flag("-q", "--quiet", help="Print no progress and no summary."),
)

# Each hands the command an `Output` as its argument `output`.
output_options = stack(_rows, _table, _record, _as_output)
file_output_options = stack(_rows, _record, _as_output)  # without --into
progress_options = stack(_record, _as_output)  # for a command with an -o of its own
