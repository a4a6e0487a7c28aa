"""The charts of rules: a scatter, a network of items and a heat map of pairs."""

import math
from collections import Counter

import numpy as np

from sqlmine.output.charts import layout
from sqlmine.output.charts.chart import Chart, Record, specification
from sqlmine.output.charts.rows import ChartRows

COLUMNS = ("antecedent", "consequent", "count", "support", "confidence", "lift")
GRID = {"across": 80, "down": 60}
MOST_ITEMS = 20
LINKS_PER_ITEM = 2


def scatter(data: ChartRows) -> Chart:
    cells = data.work.table("output/charts/grid_cells", rules=data.upload(*COLUMNS), **GRID)
    dots = data.work.fetch("output/charts/dots", cells=cells).to_pylist()
    caption = "Higher is more reliable, further right is more common."
    if len(dots) < cells.rows:
        caption += " Rules that overlap share a dot, coloured by their highest lift."
    spec = specification("scatter", dots=dots)
    spec["mark"]["size"] = 70 if len(dots) < 300 else 30
    hint = "Drag over a region to filter the table."
    marks = data.work.fetch("output/charts/rows:marks", cells=cells)["mark"]
    return Chart("scatter", "Support and confidence", caption, spec, hint, marks)


def network(data: ChartRows) -> Chart | None:
    links = _links(data)
    if not links:
        return None
    items = _items(links)
    drawn = _strongest(links)
    ends = [(items.index(link["source"]), items.index(link["target"])) for link in drawn]
    lines = [layout.wrapped(item) for item in items]
    widths = [max(layout.text_width(line, 125) for line in text) + 14 for text in lines]
    sizes = np.column_stack([widths, [13 * len(text) + 9 for text in lines]])
    frame = np.array([530, 120 + 19 * len(items)])
    centres = layout.place(sizes, ends, frame)

    boxes = [
        {"label": item, "lines": text, "tip": item, "pick": [[None, item]]}
        | {"x": x, "y": y, "width": width, "height": height}
        for item, text, (x, y), (width, height) in zip(
            items, lines, centres.tolist(), sizes.tolist(), strict=True
        )
    ]
    for link, (source, target) in zip(drawn, ends, strict=True):
        towards = centres[target] - centres[source]
        aside = 3 * towards[::-1] * (-1, 1) / np.hypot(*towards)  # clear of the arrow back
        start = centres[source] + layout.border(sizes[source] + 10, towards) + aside
        end = centres[target] - layout.border(sizes[target] + 12, towards) + aside
        link["x"], link["y"], link["x2"], link["y2"] = np.append(start, end).tolist()
        link["angle"] = 90 + math.degrees(math.atan2(towards[1], towards[0]))
    spec = specification("network", boxes=boxes, links=drawn)
    spec["width"], spec["height"] = (centres + sizes / 2).max(0).tolist()
    caption = "Arrows lead from antecedent to consequent; dashed if only longer rules join the two."
    if len(drawn) < len(links):
        caption += f" Each item's best links are drawn: {len(drawn)} of {len(links)}."
    hint = "Click an item or an arrow to filter the table."
    return Chart("network", "Item network", caption + _coverage(links), spec, hint)


def heatmap(data: ChartRows) -> Chart | None:
    links = _links(data)
    if not links:
        return None
    items = _clustered(links)
    for link in links:
        link["row"], link["column"] = items.index(link["source"]), items.index(link["target"])
    spec = specification("heatmap", cells=links, rows=items, columns=items)
    spec["width"]["step"] = min(32, 320 // len({link["target"] for link in links}))
    caption = (
        "The lift of each pair's simplest rule; a small cell if that rule has other items too."
    )
    hint = "Click a cell to filter the table."
    return Chart("heatmap", "Pairs of items", caption + _coverage(links), spec, hint)


def picks(rule: Record) -> list[tuple[str, str]]:
    """What narrows the table to a rule and those that extend it."""
    return [(side, item) for side in ("antecedent", "consequent") for item in rule[side]]


def _links(data: ChartRows) -> list[Record]:
    rules = data.upload(*COLUMNS)
    links = data.work.fetch("output/charts/links", rules=rules, most_items=MOST_ITEMS).to_pylist()
    return [
        link | {"pick": [["antecedent", link["source"]], ["consequent", link["target"]]]}
        for link in links
    ]


def _items(links: list[Record]) -> list[str]:
    return list(dict.fromkeys(link[end] for link in links for end in ("source", "target")))


def _coverage(links: list[Record]) -> str:
    shown, whole = len(_items(links)), links[0]["all_items"]
    return f" Shows the {shown} leading items of {whole:,}." if shown < whole else ""


def _strongest(links: list[Record]) -> list[Record]:
    """Each item's first few neighbours, and the way back where that is a rule of its own."""
    met: Counter[str] = Counter()
    kept: dict[tuple[str, str], Record] = {}
    for link in links:
        pair = link["source"], link["target"]
        if pair[::-1] in kept:
            if link["direct"]:
                kept[pair] = link
        # An item may be a bystander in a longer rule, so such a link is only a last resort.
        elif min(met[item] for item in pair) < (LINKS_PER_ITEM if link["direct"] else 1):
            kept[pair] = link
            met.update(pair)
    return list(kept.values())


def _clustered(links: list[Record]) -> list[str]:
    """The items in an order that keeps linked ones together."""
    clusters = {item: [item] for item in _items(links)}
    for link in links:
        one, other = clusters[link["source"]], clusters[link["target"]]
        if one is not other:
            one += other
            clusters.update(dict.fromkeys(other, one))
    return list(dict.fromkeys(item for cluster in clusters.values() for item in cluster))
