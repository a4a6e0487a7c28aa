"""A result as an HTML report."""

from __future__ import annotations

from pathlib import PurePath
from typing import IO, TYPE_CHECKING

from sqlmine.report import Report, View, render
from sqlmine.results.record import counted, remarks

if TYPE_CHECKING:
    from sqlmine.results.base import Result


def view_of(result: Result, name: str = "All", *notes: str) -> View:
    return View(name, result.noun, counted(len(result), result.noun), result.to_arrow(), notes)


def report_of(result: Result) -> Report:
    """What a result can tell by itself, without its baskets."""
    from sqlmine.results.comparison import Comparison  # which imports the writers, and so this

    source = str(result.run.settings.get("source", type(result).__name__))
    title = "/".join(PurePath(source).parts[-2 if "*" in source else -1 :])
    passes = result.detail().to_arrow().to_pylist() if isinstance(result, Comparison) else []
    return Report(title, result.run, result.unit, remarks(result), [view_of(result)], passes=passes)


def write_html(result: Result, stream: IO[bytes]) -> None:
    stream.write(render(report_of(result)).encode())
