"""The charts of rules: a scatter, a network of items, and heat maps of pairs and of groups."""

from sqlmine.model import SIDES
from sqlmine.output.charts import words
from sqlmine.output.charts.chart import Chart, Marks, specification
from sqlmine.output.charts.rows import ChartRows

COLUMNS = (*SIDES, "count", "support", "confidence", "lift")
GRID = {"across": 80, "down": 60}
MOST_ITEMS, MOST_RULES, MOST_GROUPS = 20, 16, 12
LINK = {
    "direct": "length(datum.antecedent) + length(datum.consequent) === 2",
    "tip": f"{words.RULE_TIP} + {words.shared_by('The simplest of')}",
}


def scatter(data: ChartRows) -> Chart:
    ranked = data.work.table("output/charts/marks:grid", rules=data.upload(*COLUMNS), **GRID)
    tip = f"{words.RULE_TIP} + {words.shared_by('The highest lift of')}"
    return Chart(
        "scatter",
        "Support and confidence",
        "Higher is more reliable, and further right is more common. Rules that overlap share a "
        "dot, coloured by their highest lift.",
        specification("scatter", {"tip": tip}),
        "Drag over a region to filter by it.",
        Marks(ranked, data.fields(*COLUMNS), picks=SIDES),
    )


def network(data: ChartRows) -> Chart:
    return Chart(
        "network",
        "Item network",
        "Each item's best links. An arrow leads from antecedent to consequent, and is dashed if "
        "only a longer rule joins the two.",
        specification("network", LINK),
        "Pick an item or an arrow to filter by it.",
        _links(data),
    )


def heatmap(data: ChartRows) -> Chart:
    row = {"label": "datum.source.name", "order": "datum.source.place"}
    column = {"heading": "datum.target.name", "place": "datum.target.place"}
    return Chart(
        "heatmap",
        "Pairs of items",
        "The lift of the simplest rule from a row's item to a column's. The cell is small if that "
        "rule has other items too.",
        specification("matrix", LINK | row | column, across="leads to"),
        "Pick a cell to see its rule.",
        _links(data),
    )


def groups(data: ChartRows) -> Chart:
    ranked = data.work.table("output/charts/marks:shared", rules=data.upload(*COLUMNS))
    formulas = {
        "label": words.RULE,
        "order": "datum.rank",
        "heading": "isValid(datum.group) ? datum.group : '(none)'",
        "place": "-round(datum.count / datum.support)",
        "tip": words.RULE_TIP,
    }
    return Chart(
        "groups",
        "Rules by group",
        "The lift of the rules that the most groups share. In a gap, the rule is not among that "
        "group's rules.",
        specification(
            "matrix", formulas, across=data.group, mostColumns=MOST_GROUPS, labelShare=0.55
        ),
        "Pick a cell to see its rule in every group.",
        Marks(ranked, data.fields(*COLUMNS), "every", MOST_RULES, picks=SIDES),
    )


def _links(data: ChartRows) -> Marks:
    rules = data.upload(*COLUMNS)
    ranked = data.work.table("output/charts/marks:simplest", rules=rules)
    pairs = data.work.fetch("output/charts/marks:pairs", rules=rules, ranked=ranked)
    items = _clustered(pairs["source"].to_pylist(), pairs["target"].to_pylist())
    return Marks(ranked, data.fields(*COLUMNS), "links", MOST_ITEMS, "item", SIDES, items)


def _clustered(sources: list[str], targets: list[str]) -> list[str]:
    """The items in an order that keeps linked ones together, the first links most closely."""
    pairs = list(zip(sources, targets, strict=True))
    clusters = {item: [item] for pair in pairs for item in pair}
    for source, target in pairs:
        larger, smaller = sorted((clusters[source], clusters[target]), key=len, reverse=True)
        if larger is not smaller:
            larger += smaller
            clusters.update(dict.fromkeys(smaller, larger))
    distinct = {id(cluster): cluster for cluster in clusters.values()}
    return [item for cluster in distinct.values() for item in cluster]
