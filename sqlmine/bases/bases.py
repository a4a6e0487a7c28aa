"""The five bases. Each gives `(antecedent, source, target)`: from a set with the closure `source`
to the rest of the closed set `target`."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlmine.bases import savings
from sqlmine.bases.order import Order
from sqlmine.engines.workspace import Workspace
from sqlmine.model import Table
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.thresholds import MAX_RESULTS, Limit, forgiving

LOSSY = "The structural basis alone is a lossy summary: some rules cannot be derived from it."


@dataclass(frozen=True)
class Basis:
    rules: Table  # as `all_rules` gives them
    notes: tuple[str, ...]


def basis(local: Workspace, closed: Table, baskets: int, name: str, wanted: RuleFilter) -> Basis:
    """One of `BASES`, whole, from all the non-empty frequent closed sets `(items, count)`."""
    order = Order(local, closed, baskets, empty_is_closed=not wanted.empty_antecedent)
    rules = BASES[name](order, wanted)
    _limit(wanted).check(rules.rows)
    note = savings.note(order, name, rules.rows, wanted)
    return Basis(spelled(order, rules), (note, LOSSY) if name == "structural" else (note,))


def residue(local: Workspace, closed: Table, baskets: int, name: str, wanted: RuleFilter) -> Table:
    """The closed sets `(items, count)` that one of `OF_CLOSED_SETS` does not name."""
    order = Order(local, closed, baskets, empty_is_closed=not wanted.empty_antecedent)
    return local.table("bases/residue", rules=BASES[name](order, wanted), closed=order.closed)


def spelled(order: Order, rules: Table) -> Table:
    """Rules with both sides and their three counts."""
    sides = order.local.table("bases/sides", rules=rules, closed=order.closed)
    closures = order.closures(sides, "consequent")
    return order.local.table(
        "bases/rules", sides=sides, closures=closures, closed=order.closed, codes=order.codes
    )


def duquenne_guigues(order: Order, wanted: RuleFilter) -> Table:
    """Grow each generator by the closures of its subsets of another closure; keep the least."""
    local, closed = order.local, order.closed
    sets = local.table("bases/seeds", generators=_generators(order, wanted), closed=closed)
    while sets.rows:
        traces = local.table("bases/traces", sets=sets, covers=order.covers, closed=closed)
        if not traces.rows:
            break
        closures = order.closures(traces, "codes")
        spent = sets, traces, closures
        sets = local.table("bases/grow", sets=sets, traces=traces, closures=closures, closed=closed)
        local.drop(*spent)
    return local.table("bases/pseudo_closed", sets=sets)


def proper(order: Order, wanted: RuleFilter) -> Table:
    return _from_closed(order, _nested(order, wanted))


def non_transitive(order: Order, wanted: RuleFilter) -> Table:
    return _from_closed(order, order.confident(order.covers, wanted))


def structural(order: Order, wanted: RuleFilter) -> Table:
    edges = order.confident(order.covers, wanted)
    forest = order.local.table("bases/structural", edges=edges, closed=order.closed)
    return _from_closed(order, forest)


def min_max(order: Order, wanted: RuleFilter) -> Table:
    parts = {
        "generators": _generators(order, wanted),
        "pairs": _nested(order, wanted),
        "closed": order.closed,
    }
    _limit(wanted).check(order.local.row("bases/min_max", count_only=True, **parts)["rules"])
    return order.local.table("bases/min_max", count_only=False, **parts)


BASES: dict[str, Callable[[Order, RuleFilter], Table]] = {
    "duquenne-guigues": duquenne_guigues,
    "proper": proper,
    "non-transitive": non_transitive,
    "structural": structural,
    "min-max": min_max,
}
OF_CLOSED_SETS = ("proper", "non-transitive", "structural")


def _generators(order: Order, wanted: RuleFilter) -> Table:
    # They are a means, not the result: a low limit on the rules does not hold for them.
    limit = Limit(max(wanted.max_results, MAX_RESULTS), "minimal generators", "Raise min_support=")
    return order.unfold("bases/order/generators", moves=order.moves, limit=limit)


def _nested(order: Order, wanted: RuleFilter) -> Table:
    return order.unfold(
        "bases/nested",
        steps=order.confident(order.steps, wanted),
        min_confidence=forgiving(wanted.min_confidence),
        limit=_limit(wanted),
    )


def _from_closed(order: Order, pairs: Table) -> Table:
    return order.local.table("bases/from_closed", pairs=pairs, closed=order.closed)


def _limit(wanted: RuleFilter) -> Limit:
    ways_out = "Raise min_support= or min_confidence=, ask for a smaller basis"
    return Limit(wanted.max_results, "rules in this basis", ways_out)
