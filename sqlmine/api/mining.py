"""`Baskets.itemsets` and `Baskets.rules`."""

from dataclasses import asdict

from sqlmine.api import hints
from sqlmine.api.call import Loader, Target
from sqlmine.errors import UsageError
from sqlmine.itemsets import ALGORITHMS
from sqlmine.itemsets.search import KINDS, Search
from sqlmine.results import Itemsets, Rules
from sqlmine.rules.all_rules import RuleFilter, all_rules
from sqlmine.thresholds import MAX_RESULTS, Support, check_choice, check_whole, forgiving


def itemsets(
    self: Loader,
    *,
    min_support: float | None = None,
    min_count: int | None = None,
    kind: str = "frequent",
    min_length: int | None = None,
    max_length: int | None = None,
    algorithm: str = "auto",
    max_results: int = MAX_RESULTS,
    into: str | None = None,
    replace: bool = False,
    append: bool = False,
) -> Itemsets:
    """The frequent, closed or maximal itemsets, or the minimal generators, commonest first."""
    support = Support(min_support, min_count)
    check_choice("kind", kind, KINDS)
    check_choice("algorithm", algorithm, ALGORITHMS)
    lengths = {"min_length": min_length, "max_length": max_length}
    for name, value in (*lengths.items(), ("max_results", max_results)):
        check_whole(name, value)
    if min_length and max_length and min_length > max_length:
        raise UsageError(f"min_length= ({min_length}) is above max_length= ({max_length}).")

    settings = {**asdict(support), "kind": kind, **lengths, "algorithm": algorithm}
    with self.call(settings, Target.of(into, replace, append)) as call:
        call.min_count = support.count(call.data.baskets)
        search = Search(kind, call.min_count, max_length, max_results)
        found = ALGORITHMS[algorithm](call.work, call.data, search)
        result = call.deliver(
            Itemsets,
            "results/itemsets",
            ["items"],
            sets=found.sets,
            labels=found.labels,
            baskets=call.data.baskets,
            **lengths,
        )
        if not len(result):
            call.notes.append(hints.no_itemsets(call))
            result.run = call.run()
        return result


def rules(
    self: Loader,
    *,
    min_support: float | None = None,
    min_count: int | None = None,
    min_confidence: float = 0.5,
    min_lift: float | None = None,
    max_length: int | None = None,
    max_consequent: int | None = None,
    empty_antecedent: bool = False,
    algorithm: str = "auto",
    max_results: int = MAX_RESULTS,
    into: str | None = None,
    replace: bool = False,
    append: bool = False,
) -> Rules:
    """The association rules that meet the thresholds, by confidence and then lift."""
    support = Support(min_support, min_count)
    wanted = RuleFilter(
        min_confidence, min_lift, max_length, max_consequent, empty_antecedent, max_results
    )
    check_choice("algorithm", algorithm, ALGORITHMS)

    settings = {**asdict(support), **asdict(wanted), "algorithm": algorithm}
    with self.call(settings, Target.of(into, replace, append)) as call:
        call.min_count = support.count(call.data.baskets)
        search = Search("frequent", call.min_count, max_length, max_results)
        found = ALGORITHMS[algorithm](call.work, call.data, search)
        result = call.deliver(
            Rules,
            "results/rules",
            ["antecedent", "consequent"],
            rules=all_rules(call.work.local, found.sets, call.data.baskets, wanted),
            labels=found.labels,
            baskets=call.data.baskets,
            min_lift=min_lift and forgiving(min_lift),
        )
        if not len(result):
            call.notes.append(hints.no_rules(call, wanted))
            result.run = call.run()
        return result
