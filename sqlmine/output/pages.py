"""A result as an HTML report."""

from pathlib import PurePath
from typing import IO

from sqlmine.output.base import Result
from sqlmine.output.record import counted, remarks
from sqlmine.output.report import Report, View, render


def view_of(result: Result, name: str = "All", *notes: str) -> View:
    return View(name, result.noun, counted(len(result), result.noun), result.to_arrow(), notes)


def report_of(result: Result) -> Report:
    """What a result can tell by itself, without its baskets."""
    source = str(result.run.settings.get("source", type(result).__name__))
    title = "/".join(PurePath(source).parts[-2 if "*" in source else -1 :])
    if source.startswith("a "):  # such as "a query", where there is no name
        title = f"Mined from {source}"
    passes = result.detail().to_arrow().to_pylist() if hasattr(result, "detail") else []
    return Report(title, result.run, result.unit, remarks(result), [view_of(result)], passes=passes)


def write_html(result: Result, stream: IO[bytes]) -> None:
    stream.write(render(report_of(result)).encode())
