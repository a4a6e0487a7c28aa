"""The report: one HTML file that holds its data, styles and scripts. Its parts are in `page/`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import PurePath
from typing import IO

import jinja2
import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.model import Run
from sqlmine.output import charts
from sqlmine.output.charts import Chart, ChartRows, Record
from sqlmine.output.record import RecordedRows, counted, remarks
from sqlmine.output.report.packing import pack_chart, pack_json, pack_rows

MOST_ROWS = 250_000  # of one view; a browser stays quick, and the file small enough to mail


@dataclass(frozen=True)
class View:
    """Rows to explore. The views of one report have the same columns."""

    name: str
    noun: str
    amount: str  # such as "413 rules"
    rows: pa.Table
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Report:
    title: str
    run: Run
    unit: str  # what `run.baskets` counts
    remarks: Sequence[str]
    views: Sequence[View]
    profile: pa.Table | None = None  # the rows of `Baskets.profile`
    lattice: Chart | None = None
    passes: Sequence[Record] = ()  # the rows of `Comparison.detail`


def render(report: Report) -> str:
    """The page's HTML."""
    library = _library()
    shown, packed = [], []
    with Workspace.private() as work:
        for view in report.views:
            data = ChartRows.of(work, view.rows[:MOST_ROWS])
            drawn = list(charts.every_chart(data))
            shown.append({"view": view, "data": data, "charts": drawn})
            packed.append(
                pack_rows(data) | {"noun": view.noun, "charts": list(map(pack_chart, drawn))}
            )
        facts = report.profile and ChartRows.of(work, report.profile)
        overview = list(charts.every_chart(facts)) if facts else []
    content = {
        "unit": report.unit,
        "views": packed,
        "lattice": report.lattice and pack_json(report.lattice.spec),
        "profile": [pack_json(chart.spec) for chart in overview],
    }
    page = _environment().get_template("report.html")
    return page.render(
        report=report, shown=shown, overview=overview, content=content, library=library
    )


@cache
def _library() -> str:
    return str(charts.vega().javascript_bundle())


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("sqlmine.output.report", "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def view_of(result: RecordedRows, name: str = "All", *notes: str) -> View:
    return View(name, result.noun, counted(len(result), result.noun), result.to_arrow(), notes)


def report_of(result: RecordedRows) -> Report:
    """What a result can tell by itself, without its baskets."""
    source = str(result.run.settings.get("source", type(result).__name__))
    title = "/".join(PurePath(source).parts[-2 if "*" in source else -1 :])
    if source.startswith("a "):  # such as "a query", where there is no name
        title = f"Mined from {source}"
    return Report(
        title, result.run, result.unit, remarks(result), [view_of(result)], **result.page_parts
    )


def write_html(result: RecordedRows, stream: IO[bytes]) -> None:
    stream.write(render(report_of(result)).encode())
