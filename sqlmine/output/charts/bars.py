"""Bar charts: of itemsets, opportunities, kinds of change, algorithms and baskets."""

from sqlmine.model import SIDES
from sqlmine.output.charts import words
from sqlmine.output.charts.chart import Chart, Marks, Record, specification
from sqlmine.output.charts.rows import ChartRows

MOST_BARS = 15
TALLY = {"value": "datum.rows", "text": "format(datum.rows, ',')"}
HINT = "Pick a bar to filter by it."


def commonest(data: ChartRows) -> Chart:
    ranked = data.work.table("output/charts/marks:commonest", sets=data.upload("items", "support"))
    spec = _bars(f"{words.GROUP} + {words.ITEMS}", "datum.support", words.percent("support"))
    marks = Marks(ranked, data.fields("items", "support"), "first", MOST_BARS, "itemset", ["items"])
    caption = "Their support. Single items come after all longer itemsets."
    return Chart("commonest", "Commonest itemsets", caption, spec, HINT, marks)


def opportunities(data: ChartRows) -> Chart:
    ranked = data.work.table("output/charts/marks:largest", rows=data.upload(value="opportunity"))
    spec = _bars(f"{words.GROUP} + {words.RULE}", "datum.value", "format(datum.value, ',.0f')")
    marks = Marks(ranked, data.fields(*SIDES, value="opportunity"), most=MOST_BARS, picks=SIDES)
    caption = "What the baskets that hold the left side and lack the right could be worth."
    return Chart("opportunities", "Largest opportunities", caption, spec, HINT, marks)


def lengths(data: ChartRows) -> Chart:
    ranked = data.work.table("output/charts/marks:lengths", sets=data.upload("items"))
    spec = _bars("'length ' + length(datum.items)", **TALLY)
    caption = "How many itemsets have each length."
    return Chart("lengths", "Itemset lengths", caption, spec, "", Marks(ranked, {"items": "items"}))


def changes(data: ChartRows) -> Chart:
    ranked = data.work.table("output/charts/marks:changes", rows=data.upload("change"))
    marks = Marks(ranked, {"change": "change"}, picks=["change"])
    spec = _bars("datum.change", **TALLY)
    return Chart("changes", "Kinds of change", "How many changed in each way.", spec, HINT, marks)


def passes(data: ChartRows) -> Chart:
    caption = "How often each algorithm read the baskets."
    return _by_algorithm(data, "passes", "Passes", caption, "format(datum.passes, ',')")


def seconds(data: ChartRows) -> Chart:
    caption = "How long each algorithm took."
    return _by_algorithm(data, "seconds", "Time", caption, "format(datum.seconds, ',.2f') + ' s'")


def items(data: ChartRows) -> Chart:
    return _topic(data, "top item", "items", "Commonest items", "that hold each")


def sizes(data: ChartRows) -> Chart:
    return _topic(data, "sizes", "sizes", "Basket sizes", "with that many items")


def _bars(label: str, value: str, text: str) -> Record:
    formulas = {"label": label, "value": value, "text": text}
    return specification("bars", formulas | {"tip": "datum.label + ': ' + datum.text"})


def _topic(data: ChartRows, topic: str, name: str, title: str, which: str) -> Chart:
    ranked = data.work.table("output/charts/marks:topic", facts=data.upload("topic"), topic=topic)
    spec = _bars("datum.name", "datum.share", words.percent("share"))
    marks = Marks(ranked, data.fields("name", "share"))
    return Chart(name, title, f"The share of baskets {which}.", spec, "", marks)


def _by_algorithm(data: ChartRows, column: str, title: str, caption: str, text: str) -> Chart:
    label = "datum.algorithm"
    if len(data.rows["min_count"].unique()) > 1:
        label += " + ', count ' + format(datum.min_count, ',')"
    spec = _bars(f"{label} + (datum.status === 'ok' ? '' : ' (stopped)')", f"datum.{column}", text)
    marks = Marks(data.in_order(), data.fields("algorithm", "min_count", "status", column))
    return Chart(column, title, caption, spec, "", marks)
