"""The five bases: small sets of rules from which the others follow. They need only closed sets.

Each gives rows `(source, target)`: a rule from a set whose closure is `source` to the rest of the
closed set `target`. Where that set is not `source` itself, a column `antecedent` holds it.

The examples are of the baskets A, AB, ABC and ABC, which are also their closed sets.
"""

from collections.abc import Callable

from sqlmine.bases.graph import ClosureGraph
from sqlmine.engines.workspace import Workspace
from sqlmine.model import Table
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.thresholds import MAX_RESULTS, Limit, forgiving


def graph_for(wanted: RuleFilter, local: Workspace, closed: Table, baskets: int) -> ClosureGraph:
    """`closed` is all the non-empty frequent closed sets `(items, count)`."""
    return ClosureGraph(local, closed, baskets, empty_is_closed=not wanted.empty_antecedent)


def basis(graph: ClosureGraph, name: str, wanted: RuleFilter) -> Table:
    """One of `BASES`, whole, in the form that `all_rules` gives."""
    rules = BASES[name](graph, wanted)
    _limit(wanted).check(rules.rows)
    return with_counts(graph, rules)


def residue(graph: ClosureGraph, name: str, wanted: RuleFilter) -> Table:
    """The closed sets `(items, count)` that one of `OF_CLOSED_SETS` does not name."""
    return graph.table("bases/residue", rules=BASES[name](graph, wanted))


def with_counts(graph: ClosureGraph, rules: Table) -> Table:
    """Rules with both sides and their three counts."""
    own = "antecedent" in graph.local.types(rules)
    sides = graph.table("bases/sides", rules=rules, has_antecedent=own)
    return graph.table("bases/rules", sides=sides, closures=graph.closures(sides, "consequent"))


def duquenne_guigues(graph: ClosureGraph, wanted: RuleFilter) -> Table:
    """The fewest rules that imply every exact rule: from each pseudo-closed set to its closure.

    A set is pseudo-closed if it is not closed, but holds the closure of each pseudo-closed set
    within it: B -> A and C -> AB. To find them, each generator grows by the closures of those of
    its subsets that have another closure, and the least results are kept.
    """
    sets = graph.table("bases/duquenne_guigues/grow", sets=_generators(graph, wanted), subsets=None)
    while sets.rows:
        subsets = graph.table("bases/duquenne_guigues/subsets", sets=sets, covers=graph.covers)
        if not subsets.rows:
            break
        spent = {"sets": sets, "subsets": subsets, "closures": graph.closures(subsets, "codes")}
        sets = graph.table("bases/duquenne_guigues/grow", **spent)
        graph.local.drop(*spent.values())
    return graph.table("bases/duquenne_guigues/pseudo_closed", sets=sets)


def proper(graph: ClosureGraph, wanted: RuleFilter) -> Table:
    """Every confident rule from a closed set to the rest of a closed set that contains it.

    These are A -> B, A -> BC and AB -> C. Any approximate rule has the counts of the one between
    the closures of its antecedent and of all its items, as B -> C has those of AB -> C.
    """
    return graph.all_levels(
        "bases/proper",
        steps=graph.confident(graph.steps, wanted),
        min_confidence=forgiving(wanted.min_confidence),
        limit=_limit(wanted),
    )


def non_transitive(graph: ClosureGraph, wanted: RuleFilter) -> Table:
    """The rules of the proper basis whose closed sets have no other closed set between them.

    A -> BC is left out, as its confidence is the product of those of A -> B and AB -> C.
    """
    return graph.confident(graph.covers, wanted)


def structural(graph: ClosureGraph, wanted: RuleFilter) -> Table:
    """For each closed set, only the most confident non-transitive rule that leads to it."""
    return graph.table("bases/structural", edges=non_transitive(graph, wanted))


def min_max(graph: ClosureGraph, wanted: RuleFilter) -> Table:
    """Every confident rule from a minimal generator to the rest of a closed set that contains it.

    These have the least on the left and the most on the right: B -> AC stands for B -> C and
    AB -> C too. Exact and approximate rules alike have one here with the same counts.
    """
    local, generators, pairs = graph.local, _generators(graph, wanted), proper(graph, wanted)
    rules = local.subquery(
        "bases/min_max", pairs, generators=generators, pairs=pairs, closed=graph.closed
    )
    _limit(wanted).check(local.row("tables:count", table=rules)["total"])
    return local.table("tables:copy", table=rules)


BASES: dict[str, Callable[[ClosureGraph, RuleFilter], Table]] = {
    "duquenne-guigues": duquenne_guigues,
    "proper": proper,
    "non-transitive": non_transitive,
    "structural": structural,
    "min-max": min_max,
}
OF_CLOSED_SETS = ("proper", "non-transitive", "structural")


def _generators(graph: ClosureGraph, wanted: RuleFilter) -> Table:
    # They are a means, not the result: a low limit on the rules does not hold for them.
    limit = Limit(max(wanted.max_results, MAX_RESULTS), "minimal generators", "Raise min_support=")
    return graph.all_levels("bases/graph/generators", moves=graph.moves, limit=limit)


def _limit(wanted: RuleFilter) -> Limit:
    ways_out = "Raise min_support= or min_confidence=, ask for a smaller basis"
    return Limit(wanted.max_results, "rules in this basis", ways_out)
