"""`Baskets.compare`: the algorithms side by side, with their passes counted as they run."""

import time
from collections.abc import Iterable
from dataclasses import asdict
from itertools import zip_longest
from typing import Any, NamedTuple

import pyarrow as pa

from sqlmine.errors import LimitError, SqlmineError, UsageError
from sqlmine.keywords import public
from sqlmine.mine import ALGORITHMS, Found, find_sets, subsets
from sqlmine.mine.encoding import encode
from sqlmine.mine.papers import PAPERS
from sqlmine.mine.papers.families import from_frequent
from sqlmine.mine.papers.passes import Tally
from sqlmine.mine.search import KINDS, Search
from sqlmine.model import as_list
from sqlmine.output import Result
from sqlmine.session import BasketSession, Loader
from sqlmine.thresholds import Support, check_choice, check_whole

TRIALS = pa.schema(
    {
        "algorithm": pa.string(),
        "kind": pa.string(),
        "passes": pa.int64(),
        "candidates": pa.int64(),
        "itemsets": pa.int64(),
        "seconds": pa.float64(),
        "load_seconds": pa.float64(),
        "min_support": pa.float64(),
        "min_count": pa.int64(),
        "status": pa.string(),
    }
)
PASSES = pa.schema(
    {
        "algorithm": pa.string(),
        "min_count": pa.int64(),
        "pass": pa.int64(),
        "candidates": pa.int64(),
        "survivors": pa.int64(),
        "rows_read": pa.int64(),
        "seconds": pa.float64(),
        "sql": pa.string(),
    }
)


class Trial(NamedTuple):
    """One algorithm at one threshold: a row of `TRIALS`, and its rows of `PASSES`."""

    summary: dict[str, object]
    passes: list[dict[str, object]]
    found: Found | None


class Passes(Result):
    noun = "pass"


class Comparison(Result):
    """`status` is "ok", or "limit" for a run that was stopped; `run.notes` then says why."""

    noun = "run"

    @public()
    def detail(self, *, sql: bool = True) -> Passes:
        """A row for each pass: candidates in, survivors, basket rows read, time and statement.

        Args:
            sql: Whether to include the statements.
        """
        rows = pa.Table.from_pylist(self.page_parts["passes"], PASSES)
        return Passes(rows if sql else rows.drop_columns("sql"), self.run, self.origin)


def compare(
    loader: Loader, min_support: Any, min_count: Any, algorithms: Any, kind: str | None, limit: int
) -> Comparison:
    shares, counts = (as_list(given) or [None] for given in (min_support, min_count))
    supports = [Support(share, count) for share in shares for count in counts]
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
        trials = [t for support in supports for t in _trials_at(session, support, kinds, limit)]
        session.min_count = supports[0].count(session.data.baskets) if len(supports) == 1 else 0
        session.notes.append(f"Reading the source took {reading:.2f} s, which is in no row.")
        rows = pa.Table.from_pylist([trial.summary for trial in trials], TRIALS)
        result = session.result(Comparison, rows)
        result.page_parts = {"passes": [row for trial in trials for row in trial.passes]}
        return result


def _kinds(algorithms: str | Iterable[str] | None, kind: str | None) -> dict[str, str]:
    """The algorithms to run, each with the kind to find."""
    if kind is not None:
        check_choice("kind", kind, KINDS)
    if algorithms is None:
        names = [n for n in ALGORITHMS if not kind or n not in PAPERS or kind in PAPERS[n].kinds]
    elif not (names := as_list(algorithms)):
        raise UsageError("algorithms= is empty. Name some, or leave it out to run them all.")
    for name in names:
        check_choice("algorithms", name, ALGORITHMS)
        if kind and name in PAPERS:
            PAPERS[name].check(kind)
    return {name: kind or (PAPERS[name].aim if name in PAPERS else "frequent") for name in names}


def _trials_at(
    session: BasketSession, support: Support, kinds: dict[str, str], max_results: int
) -> list[Trial]:
    """Every algorithm at one threshold."""
    min_count = support.count(session.data.baskets)
    searches = {name: Search(kind, min_count, None, max_results) for name, kind in kinds.items()}
    with session.work.scope():
        trials = {name: _trial(session, name, search, support) for name, search in searches.items()}
        results = {name: trial.found for name, trial in trials.items() if trial.found}
        if len(results) > 1:
            session.work.engine.deadline.restart()
            _check_agreement(session, results, kinds)
            session.notes.append(f"The {len(results)} results at a count of {min_count:,} agree.")
    return list(trials.values())


def _trial(session: BasketSession, name: str, search: Search, support: Support) -> Trial:
    work, journal = session.work, session.work.journal
    tallies: list[Tally] = []
    first, found = len(journal.steps), None
    work.engine.deadline.restart()
    with work.scope() as kept:
        started = time.perf_counter()
        try:
            if name in PAPERS:  # which items are frequent is for their first pass to find
                items = encode(work, session.data, min_count=1)
                sets = PAPERS[name](work, session.data, items, search, tallies)
                found = Found(sets, items.labels)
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
        | (asdict(tally) if tally else {"candidates": None, "survivors": None})
        for number, (step, tally) in enumerate(zip_longest(passes, tallies), 1)
    ]
    return Trial(summary, detail, found)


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
