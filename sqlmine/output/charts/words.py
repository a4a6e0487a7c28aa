"""Vega expressions that spell the labels and the tooltips of marks."""

GROUP = "(isDefined(datum.group) ? (isValid(datum.group) ? datum.group : '(none)') + ': ' : '')"
ITEMS = "join(datum.items, ' + ')"
RULE = "(join(datum.antecedent, ' + ') || 'any basket') + ' → ' + join(datum.consequent, ' + ')"
FIGURES = (
    "'count ' + format(datum.count, ',') + ' · confidence ' + format(datum.confidence, '.1%')"
    " + ' · lift ' + format(datum.lift, ',.2f')"
)
RULE_TIP = rf"{GROUP} + {RULE} + '\n' + {FIGURES}"


def percent(field: str) -> str:
    return f"format(datum.{field}, datum.{field} < 0.01 ? '.2~p' : '.1%')"


def shared_by(which: str) -> str:
    """A last line for a mark that stands for several rules."""
    return rf"(datum.rows > 1 ? '\n{which} ' + format(datum.rows, ',') + ' rules here' : '')"
