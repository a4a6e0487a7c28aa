"""The report: one HTML file that holds its data, styles and scripts. Its parts are in `page/`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

import jinja2
import pyarrow as pa

from sqlmine import charts
from sqlmine.charts import Chart, Sheet
from sqlmine.model import Run, Step
from sqlmine.report.packing import pack_chart, pack_json, pack_sheet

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
class Profile:
    """The baskets themselves."""

    facts: Mapping[str, object]
    charts: Sequence[Chart]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Report:
    title: str
    run: Run
    unit: str  # what `run.baskets` counts
    remarks: Sequence[str]
    views: Sequence[View]
    profile: Profile | None = None
    lattice: Chart | None = None
    passes: Mapping[str, Sequence[Step]] = field(default_factory=dict)  # by algorithm


def render(report: Report) -> str:
    """The page's HTML."""
    library = _library()
    shown, packed = [], []
    with charts.workspace() as work:
        for view in report.views:
            sheet = Sheet.of(work, view.rows[:MOST_ROWS])
            drawn = list(charts.every_chart(work, sheet))
            shown.append({"view": view, "sheet": sheet, "charts": drawn})
            packed.append(
                pack_sheet(sheet) | {"noun": view.noun, "charts": list(map(pack_chart, drawn))}
            )
    content = {
        "unit": report.unit,
        "views": packed,
        "lattice": report.lattice and pack_json(report.lattice.spec),
        "profile": [pack_json(c.spec) for c in report.profile.charts] if report.profile else [],
    }
    page = _environment().get_template("report.html")
    return page.render(report=report, shown=shown, content=content, library=library)


@cache
def _library() -> str:
    script: str = charts.vega().javascript_bundle()
    return script


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("sqlmine.report", "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
