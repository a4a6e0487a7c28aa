"""Bar charts: of itemsets, of a comparison of algorithms, and of the baskets themselves."""

import pyarrow.compute as pc

from sqlmine.output.charts.chart import Chart, Record, specification
from sqlmine.output.charts.rows import ChartRows

MOST_BARS = 15
ROW = 22  # pixels


def commonest(data: ChartRows) -> Chart:
    sets = data.upload("items", "count", "support")
    rows = data.work.fetch("output/charts/rows:commonest", sets=sets, most=MOST_BARS).to_pylist()
    bars = [
        bar(", ".join(row["items"]), row["count"], _percent(row["support"]))
        | {"pick": [[None, item] for item in row["items"]]}
        for row in rows
    ]
    which = " of two or more items" if len(rows[0]["items"]) > 1 else ""
    caption = f"The top {len(bars)}{which}, by support."
    spec = bar_spec(bars)
    return Chart("commonest", "Commonest itemsets", caption, spec, "Click one to filter the table.")


def lengths(data: ChartRows) -> Chart:
    tally = pc.value_counts(pc.list_value_length(data.rows["items"])).sort().to_pylist()
    spec = bar_spec([bar(f"length {n['values']}", n["counts"], f"{n['counts']:,}") for n in tally])
    return Chart("lengths", "Itemset lengths", "How many itemsets have each length.", spec)


def passes(data: ChartRows) -> Chart:
    spec = _by_algorithm(data, "passes", "{:,.0f}")
    return Chart("passes", "Passes", "How often each algorithm read the baskets.", spec)


def seconds(data: ChartRows) -> Chart:
    spec = _by_algorithm(data, "seconds", "{:,.2f} s")
    return Chart("seconds", "Time", "How long each algorithm took.", spec)


def items(data: ChartRows) -> Chart | None:
    return _topic(data, "top item", "items", "Commonest items", "that hold each")


def sizes(data: ChartRows) -> Chart | None:
    return _topic(data, "sizes", "sizes", "Basket sizes", "with that many items")


def bar(label: str, value: float, text: str) -> Record:
    return {"label": label, "value": value, "text": text, "tip": f"{label}: {text}"}


def bar_spec(bars: list[Record]) -> Record:
    return specification("bars", bars=bars) | {"height": ROW * len(bars)}


def _topic(data: ChartRows, topic: str, name: str, title: str, which: str) -> Chart | None:
    rows = data.rows.filter(pc.field("topic") == topic).to_pylist()
    bars = [bar(row["name"], row["share"], _percent(row["share"])) for row in rows]
    return Chart(name, title, f"The share of baskets {which}.", bar_spec(bars)) if bars else None


def _by_algorithm(data: ChartRows, column: str, spelling: str) -> Record:
    rows = data.rows.to_pylist()
    several = len({row["min_count"] for row in rows}) > 1
    bars = [
        bar(
            row["algorithm"] + (f", count {row['min_count']:,}" if several else ""),
            row[column],
            spelling.format(row[column]) + ("" if row["status"] == "ok" else " (stopped)"),
        )
        for row in rows
    ]
    return bar_spec(bars)


def _percent(share: float) -> str:
    return f"{share:.1%}" if share >= 0.001 else "<0.1%"
