"""Bar charts: of itemsets, of a comparison of algorithms, and of the baskets themselves."""

from collections.abc import Mapping

from sqlmine.charts.chart import Chart, Record, specification
from sqlmine.charts.sheet import Sheet
from sqlmine.workspace import Workspace

MOST_BARS = 15


def commonest(work: Workspace, sheet: Sheet) -> Chart:
    sets = sheet.upload(work, "items", "count", "support")
    rows = work.fetch("report/commonest", sets=sets, most=MOST_BARS).to_pylist()
    bars = [
        _bar(", ".join(row["items"]), row["count"], f"{row['count']:,} ({row['support']:.1%})")
        | {"pick": [[None, item] for item in row["items"]]}
        for row in rows
    ]
    which = " of two or more items" if len(rows[0]["items"]) > 1 else ""
    caption = f"The top {len(bars)}{which}, by count."
    spec = specification("bars", bars=bars)
    return Chart("commonest", "Commonest itemsets", caption, spec, "Click one to filter the table.")


def lengths(work: Workspace, sheet: Sheet) -> Chart:
    rows = work.fetch("report/lengths", sets=sheet.upload(work, "items")).to_pylist()
    spec = _histogram({row["length"]: row["sets"] for row in rows}, "Itemsets")
    return Chart("lengths", "Itemset lengths", "How many itemsets have each length.", spec)


def passes(work: Workspace, sheet: Sheet) -> Chart:
    spec = _by_algorithm(sheet, "passes", "{:,.0f}")
    return Chart("passes", "Passes", "How often each algorithm read the baskets.", spec)


def seconds(work: Workspace, sheet: Sheet) -> Chart:
    spec = _by_algorithm(sheet, "seconds", "{:,.2f} s")
    return Chart("seconds", "Time", "How long each algorithm took.", spec)


def top_items(counts: Mapping[str, int], baskets: int) -> Chart:
    bars = [_bar(item, n, f"{n / baskets:.1%}") for item, n in list(counts.items())[:MOST_BARS]]
    spec = specification("bars", bars=bars)
    return Chart("items", "Commonest items", "The share of baskets that hold each.", spec)


def basket_sizes(counts: Mapping[int, int]) -> Chart:
    spec = _histogram(counts, "Baskets")
    return Chart("sizes", "Basket sizes", "How many baskets hold each number of items.", spec)


def _by_algorithm(sheet: Sheet, column: str, spelling: str) -> Record:
    rows = [row for row in sheet.rows.to_pylist() if row[column] is not None]
    bars = [_bar(row["algorithm"], row[column], spelling.format(row[column])) for row in rows]
    return specification("bars", bars=bars)


def _bar(label: str, value: float, text: str) -> Record:
    return {"label": label, "value": value, "text": text, "tip": f"{label}: {text}"}


def _histogram(counts: Mapping[int, int], counted: str) -> Record:
    bins = [
        {"size": size, "count": count, "tip": f"{counted} of size {size:,}: {count:,}"}
        for size, count in counts.items()
    ]
    spec = specification("histogram", bins=bins)
    spec["encoding"]["y"]["title"] = counted
    return spec
