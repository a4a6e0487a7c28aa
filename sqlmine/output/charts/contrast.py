"""How rules differ between two sets of baskets."""

import pyarrow.compute as pc

from sqlmine.output.charts.bars import ROW, bar, bar_spec
from sqlmine.output.charts.chart import Chart, specification
from sqlmine.output.charts.rows import ChartRows
from sqlmine.output.charts.rules import picks

COLUMNS = ("antecedent", "consequent", "confidence_before", "confidence_after")
MOST_RULES = 20


def shifts(data: ChartRows) -> Chart:
    rules = data.upload(*COLUMNS)
    ends = data.work.fetch("output/charts/shifts", rules=rules, most=MOST_RULES).to_pylist()
    groups = data.rows[:MOST_RULES].select(data.groups).to_pylist()
    names = {}
    for end in ends:
        group = [pick for pick in groups[end["position"]].items() if pick[1]]
        end["pick"] = group + picks(end)
        names[end["position"]] = ": ".join([*(label for _, label in group), end["rule"]])
    spec = specification("shifts", ends=ends, rules=list(names.values()))
    spec["height"] = ROW * len(names)
    caption = f"The first {len(names)} of {rules.rows:,} rules, most significant first."
    hint = "Click a point to filter the table."
    return Chart("shifts", "Confidence before and after", caption, spec, hint)


def changes(data: ChartRows) -> Chart:
    tally = pc.value_counts(data.rows["change"]).to_pylist()
    bars = [
        bar(row["values"], row["counts"], f"{row['counts']:,}")
        | {"pick": [["change", row["values"]]]}
        for row in sorted(tally, key=lambda row: -row["counts"])
    ]
    spec = bar_spec(bars)
    hint = "Click a bar to filter the table."
    return Chart("changes", "Kinds of change", "How many rules changed in each way.", spec, hint)
