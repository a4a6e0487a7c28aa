"""Charts of two figures for each row, such as a rule's confidence before and after."""

from sqlmine.model import SIDES
from sqlmine.output.charts import words
from sqlmine.output.charts.chart import Chart, Marks, specification
from sqlmine.output.charts.rows import ChartRows
from sqlmine.output.columns import compared_measure

MOST_ROWS = 20
HINT = "Pick a point to filter by it."


def shifts(data: ChartRows) -> Chart:
    measure = compared_measure(data.rows)
    of_items = "items" in data.kinds
    sides, name = (["items"], words.ITEMS) if of_items else (SIDES, words.RULE)
    fields = data.fields(*sides, before=f"{measure}_before", after=f"{measure}_after")
    before, after = (
        f"(isValid(datum.{time}) ? {words.percent(time)} : 'undefined')"
        for time in ("before", "after")
    )
    formulas = {
        "label": f"{words.GROUP} + {name}",
        "tip": rf"datum.label + '\n{measure} ' + {before} + ' before, ' + {after} + ' after'",
    }
    first = "largest difference" if data.run.settings.get("top") else "most significant change"
    return Chart(
        "shifts",
        f"{measure.title()} before and after",
        f"The {first} comes first.",
        specification("shifts", formulas, measure=measure.title()),
        HINT,
        Marks(data.in_order(), fields, "first", MOST_ROWS, "item" if of_items else "rule", sides),
    )


def shortfalls(data: ChartRows) -> Chart:
    formulas = {
        "label": f"{words.GROUP} + {words.ITEMS}",
        "tip": r"datum.label + '\nexpected ' + format(datum.before, ',.1f')"
        " + ', counted ' + format(datum.after, ',')",
    }
    axis = {"measure": "Baskets with both", "spelling": ",~f", "ends": ["expected", "counted"]}
    fields = data.fields("items", before="expected", after="count")
    return Chart(
        "shortfalls",
        "Expected and counted",
        "How often each pair would meet by chance, and how often it does.",
        specification("shifts", formulas, **axis),
        HINT,
        Marks(data.in_order(), fields, "first", MOST_ROWS, "pair", ["items"]),
    )
