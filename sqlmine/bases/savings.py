"""How many rules a basis stands for, counted without listing them."""

from sqlmine.bases.graph import ClosureGraph
from sqlmine.bases.itemsets import COUNTED_EXACTLY
from sqlmine.model import Table
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.thresholds import forgiving

TALLY_ROWS = 1_000_000  # past this, counting would cost more than the basis: a lower bound will do


def note(graph: ClosureGraph, name: str, size: int, wanted: RuleFilter) -> str:
    """Such as "69 rules stand for 7,476 exact ones."."""
    if not size:
        return _why_empty(name)
    kinds = []
    if name in ("duquenne-guigues", "min-max"):
        exact = graph.total(graph.tally, "splits - sets")
        kinds.append(f"{_in_words(exact, complete=True)} exact")
    if name != "duquenne-guigues":
        kinds.append(f"{_in_words(*_approximate(graph, wanted))} approximate")
    verb = "summarise" if name == "structural" else "stand"
    subject = f"1 rule {verb}s" if size == 1 else f"{size:,} rules {verb}"
    ones = "one" if kinds[-1].startswith("1 ") else "ones"
    return f"{subject}{' for' * (verb == 'stand')} {' and '.join(kinds)} {ones}."


def _why_empty(name: str) -> str:
    if name == "duquenne-guigues":
        return "The basis is empty, as no exact rule holds. Try a lower min_support=."
    kind = "rule" if name == "min-max" else "approximate rule"
    return f"The basis is empty, as no {kind} holds. Try a lower min_confidence= or min_support=."


def _approximate(graph: ClosureGraph, wanted: RuleFilter) -> tuple[float, bool]:
    """The number of approximate rules, and whether these are all."""
    steps = graph.confident(graph.steps, wanted)
    level: Table | None = None
    rules, rows = 0.0, 0
    while level is None or (level.rows and rows < TALLY_ROWS):
        level = graph.local.table(
            "bases/savings",
            previous=level,
            tally=graph.tally,
            steps=steps,
            min_confidence=forgiving(wanted.min_confidence),
        )
        rules += graph.total(level, "rules")
        rows += level.rows
    return rules, not level.rows


def _in_words(number: float, complete: bool) -> str:
    if not number < COUNTED_EXACTLY:  # also where infinities gave NaN
        return "more than 10^15"
    return f"{'' if complete else 'at least '}{int(number):,}"
