"""Each chart once, as a Vega specification, for the report and for `plot`."""

from collections.abc import Callable, Iterator

from sqlmine.output.charts import bars, contrast, groups, rules
from sqlmine.output.charts.chart import Chart, Record, is_lite, vega
from sqlmine.output.charts.rows import ChartRows

__all__ = ["Chart", "ChartRows", "Record", "drawings_for", "every_chart", "is_lite", "vega"]

Drawing = Callable[[ChartRows], Chart | None]

# The columns that some charts need, and those charts.
CHARTS: list[tuple[set[str], list[Drawing]]] = [
    (set(rules.COLUMNS), [rules.scatter, rules.network, rules.heatmap]),
    ({"change", *contrast.COLUMNS}, [contrast.shifts, contrast.changes]),
    ({"items", "count", "support"}, [bars.commonest, bars.lengths]),
    ({"algorithm", "passes", "seconds", "status"}, [bars.passes, bars.seconds]),
    ({"topic", "name", "share"}, [bars.items, bars.sizes]),
]


def drawings_for(data: ChartRows) -> dict[str, Drawing]:
    """The charts that these columns allow, by name, the most telling first."""
    drawings = next((drawings for needs, drawings in CHARTS if needs <= data.kinds.keys()), [])
    if data.groups and rules.scatter in drawings:
        drawings = [groups.groups, *drawings]
    return {drawing.__name__: drawing for drawing in drawings}


def every_chart(data: ChartRows) -> Iterator[Chart]:
    for drawing in drawings_for(data).values() if len(data.rows) else ():
        with data.work.scope():
            if chart := drawing(data):
                yield chart
