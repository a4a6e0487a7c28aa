"""Each chart once, as a Vega specification, for the report and for `plot`."""

from collections.abc import Callable

from sqlmine.output.charts import bars, rules, shifts
from sqlmine.output.charts.chart import Chart, Record, vega
from sqlmine.output.charts.marks import filled
from sqlmine.output.charts.rows import ChartRows

__all__ = ["Chart", "ChartRows", "Record", "drawings_for", "every_chart", "filled", "vega"]

Drawing = Callable[[ChartRows], Chart]

# The columns that some charts need, and those charts, the most telling first.
CHARTS: list[tuple[set[str], list[Drawing]]] = [
    ({*rules.COLUMNS, "opportunity"}, [bars.opportunities]),
    (set(rules.COLUMNS), [rules.groups, rules.scatter, rules.network, rules.heatmap]),
    ({"items", "expected"}, [shifts.shortfalls]),
    ({"items", "count", "support"}, [bars.commonest, bars.lengths]),
    ({"change", "difference"}, [shifts.shifts]),
    ({"change"}, [bars.changes]),
    ({"algorithm", "passes", "seconds", "status"}, [bars.passes, bars.seconds]),
    ({"topic", "name", "share"}, [bars.items, bars.sizes]),
]


def drawings_for(data: ChartRows) -> dict[str, Drawing]:
    """The charts that these columns allow, by name."""
    allowed = (d for needs, drawings in CHARTS if needs <= data.kinds.keys() for d in drawings)
    return {d.__name__: d for d in allowed if data.group or d is not rules.groups}


def every_chart(data: ChartRows) -> list[Chart]:
    """Those that have something to show."""
    drawn = [drawing(data) for drawing in drawings_for(data).values() if len(data.rows)]
    return [chart for chart in drawn if chart.marks and chart.marks.ranked.rows]
