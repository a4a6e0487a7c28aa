"""Chooses a chart's marks among all the rows. A page's `marks.js` does so after each filter."""

from dataclasses import replace

import pyarrow as pa

from sqlmine.output.charts.chart import Chart, with_values
from sqlmine.output.charts.rows import ChartRows
from sqlmine.output.record import counted


def filled(chart: Chart, data: ChartRows) -> Chart | None:
    """The chart with its marks, if it has any."""
    marks = chart.marks
    if not (marks and marks.ranked.rows):
        return None
    if marks.keep == "links":
        sides = data.upload("antecedent", "consequent")
        chosen = data.work.fetch("output/charts/links", marks=marks, sides=sides)
    else:
        chosen = data.work.fetch("output/charts/marks:chosen", marks=marks)
    rows = data.rows.take(chosen["position"])
    fields = pa.table({field: rows[column] for field, column in marks.fields.items()})
    records = [a | b for a, b in zip(fields.to_pylist(), chosen.to_pylist(), strict=True)]
    places = {item: place for place, item in enumerate(marks.items)}
    for record in records:
        for end in record.keys() & {"source", "target"}:
            name = record[end]
            record[end] = {"name": name, "id": data.ids.get(name), "place": places[name]}

    caption, total = chart.caption, records[0]["total"]
    if marks.most and marks.most < total:
        caption += f" Shows the {marks.most} leading of {counted(total, marks.noun)}."
    spec = with_values(chart.spec, marks=records)
    return replace(chart, caption=caption, spec=spec, hint="", marks=None)
