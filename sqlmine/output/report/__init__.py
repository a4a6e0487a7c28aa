"""The report: one HTML file that holds its data, styles and scripts. Its parts are in `page/`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import IO, Any

import jinja2

from sqlmine.engines.workspace import Workspace
from sqlmine.output import charts, record
from sqlmine.output.charts import Chart, ChartRows
from sqlmine.output.columns import meanings
from sqlmine.output.findings import findings
from sqlmine.output.record import RecordedRows
from sqlmine.output.report.packing import pack_json, pack_view
from sqlmine.output.scope import scope, title_of

MOST_ROWS = 250_000  # of one view; a browser stays quick, and the file small enough to mail


@dataclass(frozen=True)
class Answer:
    """A result, and perhaps a basis of it that the reader can switch to."""

    result: RecordedRows
    basis: RecordedRows | None = None
    note: str = ""  # stands beside the switch
    settings: Mapping[str, str] = field(default_factory=dict)  # said in place of the run's own

    @property
    def views(self) -> list[RecordedRows]:
        return [self.result] if self.basis is None else [self.result, self.basis]


@dataclass(frozen=True)
class Report:
    title: str
    answers: Mapping[str, Answer]
    profile: RecordedRows | None = None
    lattice: Chart | None = None
    remarks: Sequence[str] = ()  # on the parts that were left out


def report_of(answer: Answer, **parts: Any) -> Report:
    """The report of one answer, which is named after its source."""
    name = record.plural(answer.result.noun).capitalize()
    return Report(title_of(answer.result), {name: answer}, **parts)


def write_html(result: RecordedRows, stream: IO[bytes]) -> None:
    write_report(report_of(Answer(result)), stream)


def write_page(title: str, answers: Mapping[str, RecordedRows], stream: IO[bytes]) -> None:
    write_report(Report(title, {name: Answer(rows) for name, rows in answers.items()}), stream)


def write_report(report: Report, stream: IO[bytes]) -> None:
    library = _library()
    with Workspace.private() as work:
        answers = [[_packed(work, view) for view in a.views] for a in report.answers.values()]
        overview = _overview(work, report.profile) if report.profile else []
    content = {
        "answers": answers,
        "lattice": report.lattice and pack_json(report.lattice.spec),
        "profile": [pack_json(chart.spec) for chart in overview],
    }
    page = _environment().get_template("report.html")
    html = page.render(report=report, content=content, overview=overview, library=library)
    stream.write(html.encode())


def _packed(work: Workspace, result: RecordedRows) -> charts.Record:
    with work.scope():
        data = ChartRows.of(work, result.to_arrow()[:MOST_ROWS], result.run)
        return pack_view(data, charts.every_chart(data), result.noun, result.unit)


def _overview(work: Workspace, profile: RecordedRows) -> list[Chart]:
    data = ChartRows.of(work, profile.to_arrow(), profile.run)
    return [full for chart in charts.every_chart(data) if (full := charts.filled(chart, data))]


@cache
def _library() -> str:
    return str(charts.vega().javascript_bundle())


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("sqlmine.output.report", "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    words = (findings, scope, meanings, record.counted, record.remarks, record.spelled_settings)
    environment.globals |= {function.__name__: function for function in words}
    return environment
