"""Rules side by side in the groups that they were mined in."""

from sqlmine.output.charts.chart import Chart, specification
from sqlmine.output.charts.rows import ChartRows
from sqlmine.output.charts.rules import COLUMNS, picks

MOST = {"most_groups": 12, "most_rules": 16}


def groups(data: ChartRows) -> Chart:
    keys = {f"key_{i}": data.rows[name] for i, name in enumerate(data.groups)}
    rules = data.upload(*COLUMNS, **keys)
    cells = data.work.fetch("output/charts/groups", rules=rules, keys=[*keys], **MOST).to_pylist()
    names = {cell["column"]: ", ".join(key or "(none)" for key in cell["key"]) for cell in cells}
    for cell in cells:
        group = [pick for pick in zip(data.groups, cell["key"], strict=True) if pick[1]]
        cell["pick"] = group + picks(cell)
        cell["tip"] = f"{names[cell['column']]}\n{cell['tip']}"
    spec = specification(
        "heatmap",
        cells=cells,
        rows=list({cell["row"]: cell["rule"] for cell in cells}.values()),
        columns=[names.get(column) for column in range(max(names) + 1)],
    )
    spec["width"], spec["height"] = {"step": min(60, 280 // len(names))}, {"step": 20}
    spec["encoding"]["x"]["title"] = ", ".join(data.groups)
    spec["encoding"]["y"]["title"] = None
    spec["encoding"]["y"]["axis"]["labelLimit"] = 250
    del spec["encoding"]["opacity"]
    caption = "The lift of each group's leading rules. A gap: the rule is not in that group's rows."
    if len(names) < cells[0]["all_groups"]:
        caption += f" Shows {len(names)} groups of {cells[0]['all_groups']:,}."
    return Chart("groups", "Rules by group", caption, spec, "Click a cell to filter the table.")
