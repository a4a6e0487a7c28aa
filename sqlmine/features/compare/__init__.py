"""`Baskets.compare`: the algorithms side by side, with their passes counted as they run."""

import time
from collections.abc import Iterable
from dataclasses import asdict
from itertools import zip_longest
from typing import Any

from sqlmine.errors import LimitError, SqlmineError, UsageError
from sqlmine.features.compare.result import Comparison, Trial
from sqlmine.mine import ALGORITHMS, Found, find_sets, subsets
from sqlmine.mine.encoding import encode
from sqlmine.mine.papers import PAPERS
from sqlmine.mine.papers.families import from_frequent
from sqlmine.mine.papers.passes import Tally
from sqlmine.mine.search import KINDS, Search
from sqlmine.session import BasketSession, Loader
from sqlmine.thresholds import Support, check_choice, check_whole

__all__ = ["Comparison", "compare"]


def compare(
    loader: Loader, min_support: Any, min_count: Any, algorithms: Any, kind: str | None, limit: int
) -> Comparison:
    supports = [Support(s, c) for s in _several(min_support) for c in _several(min_count)]
    kinds = _kinds(algorithms, kind)
    check_whole("max_results", limit)

    settings = {
        "min_support": supports[0].min_support and [s.min_support for s in supports],
        "min_count": supports[0].min_count and [s.min_count for s in supports],
        "algorithms": list(kinds),
        "kind": kind,
    }
    with loader.session(settings) as session:
        reading = time.perf_counter() - session.started
        trials = [t for support in supports for t in _round(session, support, kinds, limit)]
        session.min_count = supports[0].count(session.data.baskets) if len(supports) == 1 else 0
        session.notes.append(f"Reading the source took {reading:.2f} s, which is in no row.")
        return Comparison(trials, session.run(), session.origin_of())


def _several(value: Any) -> list[Any]:
    """One value or many as a list. None is one value, and so is an empty collection."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [value]
    return list(value) or [None]


def _kinds(algorithms: str | Iterable[str] | None, kind: str | None) -> dict[str, str]:
    """The algorithms to run, each with the kind to find."""
    if kind is not None:
        check_choice("kind", kind, KINDS)
    if algorithms is None:
        names = [n for n in ALGORITHMS if not kind or n not in PAPERS or kind in PAPERS[n].kinds]
    elif (names := _several(algorithms)) == [None]:
        raise UsageError("algorithms= is empty. Name some, or leave it out to run them all.")
    for name in names:
        check_choice("algorithms", name, ALGORITHMS)
        if kind and name in PAPERS:
            PAPERS[name].check(kind)
    return {name: kind or (PAPERS[name].aim if name in PAPERS else "frequent") for name in names}


def _round(
    session: BasketSession, support: Support, kinds: dict[str, str], max_results: int
) -> list[Trial]:
    """Every algorithm at one threshold."""
    min_count = support.count(session.data.baskets)
    trials, results = [], {}
    with session.work.scope():
        for name, kind in kinds.items():
            search = Search(kind, min_count, max_results=max_results)
            trial, found = _attempt(session, name, search, support)
            trials.append(trial)
            if found:
                results[name] = found
        if len(results) > 1:
            session.work.engine.deadline.restart()
            _check_agreement(session, results, kinds)
            session.notes.append(f"The {len(results)} results at a count of {min_count:,} agree.")
    return trials


def _attempt(
    session: BasketSession, name: str, search: Search, support: Support
) -> tuple[Trial, Found | None]:
    work, journal = session.work, session.work.journal
    tallies: list[Tally] = []
    first, found = len(journal.steps), None
    work.engine.deadline.restart()
    with work.scope() as kept:
        started = time.perf_counter()
        try:
            if name in PAPERS:  # which items are frequent is for their first pass to find
                items = encode(work, session.data, min_count=1)
                found = Found(
                    PAPERS[name](work, session.data, items, search, tallies), items.labels
                )
            else:
                found = find_sets(work, session.data, search)
            kept += found
        except LimitError as error:
            session.notes.append(f"{name} stopped at a count of {search.min_count:,}. {error}")
        seconds = time.perf_counter() - started

    steps = journal.steps[first:]
    loading = sum(step.seconds for step in steps if step.phase == "load")
    passes = [step for step in steps if step.is_pass]
    shared = {"algorithm": name, "min_count": search.min_count}
    summary = shared | {
        "kind": search.kind,
        "passes": len(passes),
        "candidates": sum(tally.candidates for tally in tallies) if name in PAPERS else None,
        "itemsets": found.sets.rows if found else None,
        "seconds": seconds - loading,
        "load_seconds": loading,
        "min_support": support.min_support,
        "status": "ok" if found else "limit",
    }
    detail = [
        shared
        | {"pass": number, "rows_read": step.basket_rows, "seconds": step.seconds, "sql": step.sql}
        | (asdict(tally) if tally else {})
        for number, (step, tally) in enumerate(zip_longest(passes, tallies), 1)
    ]
    return Trial(summary, detail), found


def _check_agreement(
    session: BasketSession, results: dict[str, Found], kinds: dict[str, str]
) -> None:
    """Compare every set and count with what follows from the fullest result."""
    local = session.work.local
    fullest, *others = sorted(results, key=lambda name: KINDS.index(kinds[name]))
    reference = results[fullest]
    expected = {kinds[fullest]: reference.sets}
    for name in others:
        kind = kinds[name]
        if kind not in expected and kinds[fullest] == "frequent":
            expected[kind] = from_frequent(local, reference.sets, kind, session.data.baskets)
        elif kind not in expected:
            expected[kind] = subsets.maximal(local, reference.sets)
        differences = local.row(
            "features/compare/differences",
            sets=expected[kind],
            labels=reference.labels,
            other_sets=results[name].sets,
            other_labels=results[name].labels,
        )["differences"]
        if differences:
            raise SqlmineError(
                f"{fullest} and {name} disagree on {differences:,} {kind} itemsets. "
                "This is a fault in sqlmine: please report it."
            )
