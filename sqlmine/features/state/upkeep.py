"""Brings a ledger up to date with the days, as cheaply as still proves that no set is missing."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.errors import TooManyResultsError
from sqlmine.features.state import days
from sqlmine.features.state.ledger import SETS, Group, Ledger, State, packed, unpacked, with_counts
from sqlmine.features.state.sets import Sets
from sqlmine.model import Table
from sqlmine.pipeline.prepare import Counts, PreparedBaskets
from sqlmine.pipeline.question import Question
from sqlmine.session import BasketSession

FLOOR = 0.8  # of the threshold: sets are kept down to here
LEDGERS = 8  # in one state
FEW_SETS = 1_000  # so many more are counted rather than mined anew, however few are kept
# A night's search stays above the count that a few like baskets give to all their subsets.
CHANCE = 4


class NotKept(Exception):
    """The question must be answered from the baskets alone, for this reason."""


class Unproved(Exception):
    """A ledger may lack a frequent set, for this reason."""


class Upkeep:
    """Gives the pipeline its frequent sets, and changes `state` on the way."""

    def __init__(
        self, session: BasketSession, prepared: PreparedBaskets, question: Question, state: State
    ) -> None:
        self.state, self._session, self._work = state, session, session.work
        self._sets, self._sizes = Sets(prepared), prepared.sizes
        self._lines = prepared.baskets.data.lines
        self._is_search = not question.support or question.wants_commonest
        taxonomy = question.taxonomy
        self._taxonomy = json.dumps(taxonomy.settings, default=str) if taxonomy else ""
        self._paths = self._sets.paths() if taxonomy else SETS.empty_table()
        self._contents = {name: day.content for name, day in state.days.items() if day.baskets}
        self._counted: set[str] = set()
        self._reasons: list[str] = []
        self._checked: set[Ledger] = set()
        self._note = ""

    @property
    def floor(self) -> Counts | None:
        """The threshold for which the sets were last mined, if they ever were."""
        ledgers = self._ledgers(1)
        return self._mined_for(ledgers[0], np.ones_like(self._sizes)) if ledgers else None

    def frequent(self, min_counts: Counts, longest: int | None) -> Table:
        """Every set of at most this length that reaches its group's count."""
        fitting = self._ledgers(longest)
        old = max(fitting, key=lambda one: self._room(one, min_counts).min(), default=None)
        try:
            if old is None:
                raise Unproved("none were kept yet for such a question")
            ledger = self._completed(self._updated(old, min_counts), min_counts)
        except Unproved as reason:
            # A search for a threshold will come down as far as it did before.
            level = self._mined_for(old, min_counts) if old and self._is_search else min_counts
            ledger = self._mined(np.minimum(level, min_counts), longest)
            self._reasons.append(f"All days were mined, as {reason}.")
        if ledger is not old:
            own = (ledger.taxonomy, ledger.longest)
            others = [one for one in self.state.ledgers if (one.taxonomy, one.longest) != own]
            self.state = replace(self.state, ledgers=(ledger, *others)[:LEDGERS])
        self._checked.add(ledger)
        self._report()
        return self._sets.frequent(ledger.sets, min_counts, longest)

    def _mined(self, min_counts: Counts, longest: int | None) -> Ledger:
        """A new ledger. If the sets below the threshold are too many, it does without them."""
        days.require_fixed(self._lines)
        kind, shares = f"{longest or 'any'} {self._taxonomy}".strip(), min_counts / self._sizes
        most = self._work.tuning.most_kept_sets
        floors = [np.ceil(FLOOR * min_counts).astype(np.int64), min_counts]
        for floor in np.unique(floors, axis=0) if shares.min() > self._too_low(kind) else ():
            with suppress(TooManyResultsError):
                sets = self._sets.mined(self._lines, floor, longest, most)
                break
        else:
            too_low = {**self.state.too_low, kind: max(float(shares.min()), self._too_low(kind))}
            self.state = replace(self.state, too_low=too_low)
            raise NotKept(f"it has over {most:,} frequent itemsets")
        self._counted.update(self._contents)
        groups = map(Group, (floor - 1).tolist(), shares.tolist())
        ledger = Ledger(
            self._taxonomy,
            longest,
            dict(zip(self._sets.groups, groups, strict=True)),
            sets,
            SETS.empty_table(),
            self._paths,
            self._contents,
            {},
        )
        daily = self._daily_counts(sets, self._likely_to_change(sets))
        return replace(ledger, daily={day: packed(counts) for day, counts in daily})

    def _updated(self, ledger: Ledger, min_counts: Counts) -> Ledger:
        """The same sets with today's counts, and a bound that allows for the changed days."""
        if (self._room(ledger, min_counts) < 0).any():
            raise Unproved("sets that were not kept could reach this threshold")
        if ledger not in self._checked:
            self._check_names(ledger)
        if ledger.contents == self._contents:
            return ledger
        arrived = [day for day, now in self._contents.items() if ledger.contents.get(day) != now]
        left = [day for day, then in ledger.contents.items() if self._contents.get(day) != then]
        if arrived:
            ledger = self._bounded(ledger, arrived, min_counts)

        sets, totals = ledger.sets, ledger.sets["count"].to_numpy()
        daily = {day: counts for day, counts in ledger.daily.items() if day not in left}
        if unknown := [day for day in left if day not in ledger.daily]:
            days.require_fixed(self._lines)
            self._reasons.append(
                f"{unknown[0] or 'The undated part'} had been counted together with other days, "
                "so each of those now has counts of its own."
            )
            totals = sum((unpacked(day, len(sets)) for day in daily.values()), 0 * totals)
            wanted = arrived = [day for day in self._contents if day not in daily]
        else:
            totals = totals - sum(unpacked(ledger.daily[day], len(sets)) for day in left)
            wanted = [day for day in {*arrived, *self._likely_to_change(sets)} if day not in daily]
        for day, counts in self._daily_counts(sets, wanted):
            daily[day] = packed(counts)
            totals = totals + counts * (day in arrived)
        sets = with_counts(sets, totals)
        return replace(ledger, sets=sets, daily=daily, contents=self._contents, paths=self._paths)

    def _bounded(self, ledger: Ledger, arrived: Sequence[str], min_counts: Counts) -> Ledger:
        """Mine the changed days. A set that is not found there has gained at most the `slack`."""
        lines = days.lines_of(self._work, self._lines, self.state.days, arrived)
        part = sum(self.state.days[day].baskets for day in arrived) / self._session.baskets
        room, level = self._room(ledger, min_counts), self._mined_for(ledger, min_counts)
        even = np.ceil(part * level).astype(np.int64) - 1
        ample = np.maximum(even, np.clip(room // 8, 1, CHANCE))
        slack = np.maximum.reduce([np.minimum(ample, room), even // 2, level > CHANCE])
        while (slack <= room).all():
            with suppress(TooManyResultsError):
                most = 2 * len(ledger.sets) + FEW_SETS
                found = self._sets.mined(lines, slack + 1, ledger.longest, most)
                break
            slack = 2 * slack + 1
        else:
            raise Unproved("the changed days could have made other sets frequent")
        groups = map(Group, (self._bounds(ledger) + slack).tolist(), (level / self._sizes).tolist())
        shares = {name: group.share for name, group in ledger.groups.items()}
        return replace(
            ledger,
            watched=self._sets.watching(ledger.watched, found, ledger.sets, slack),
            groups={
                name: replace(group, share=shares.get(name, group.share))
                for name, group in zip(self._sets.groups, groups, strict=True)
            },
        )

    def _completed(self, ledger: Ledger, min_counts: Counts) -> Ledger:
        """Once a watched set may be frequent, keep it, and those that may soon be too."""
        watched, sets = ledger.watched, ledger.sets
        group = pc.index_in(watched["name"], pa.array(self._sets.groups, pa.string()))
        # A group that is gone has room for any count.
        room = np.append(self._room(ledger, min_counts), 2**62)[group.fill_null(-1).to_numpy()]
        excess = watched["count"].to_numpy()
        if (excess <= room).all():
            return ledger
        near = 2 * excess > room
        if near.sum() > min(len(sets) + FEW_SETS, self._work.tuning.most_kept_sets - len(sets)):
            raise Unproved("many other sets may have become frequent")
        days.require_fixed(self._lines)
        joining, totals, daily = watched.filter(near), np.zeros(near.sum(), np.int64), {}
        for day, counts in self._daily_counts(joining, list(self._contents), of_kept=False):
            totals += counts
            if day in ledger.daily:
                daily[day] = packed(np.append(unpacked(ledger.daily[day], len(sets)), counts))
        self._reasons.append(
            f"{len(joining):,} more may have become frequent, and were counted on all days."
        )
        sets = pa.concat_tables([sets, with_counts(joining, totals)])
        return replace(ledger, sets=sets, watched=watched.filter(~near), daily=daily)

    def _check_names(self, ledger: Ledger) -> None:
        """The fingerprints show neither a new category nor another spelling of an equal value."""
        if self._taxonomy:
            if self._sets.have_moved(ledger.paths, self._paths):
                raise Unproved("an item has another category")
            words = ledger.paths["name"]
        else:
            words = pc.list_flatten(pa.concat_tables([ledger.sets, ledger.watched])["items"])
        before, now = set(ledger.groups), set(self._sets.groups)
        if (before - now and now - before) or self._sets.are_respelt(words.unique()):
            raise Unproved("an item or a group may have another name")

    def _daily_counts(
        self, sets: pa.Table, wanted: Sequence[str], *, of_kept: bool = True
    ) -> Iterator[tuple[str, Counts]]:
        if wanted:
            self._counted.update(wanted if of_kept else ())
            known = self.state.days
            lines = days.lines_of(self._work, self._lines, known, wanted)
            is_spread = any(day.later for day in known.values())
            yield from self._sets.daily_counts(sets, lines, wanted, is_spread=is_spread)

    def _likely_to_change(self, sets: pa.Table) -> list[str]:
        """The days that need counts of their own, to be taken off the totals once they are gone.

        To give them to every day would double the first run, unless the job is small.
        """
        tuning, names = self._work.tuning, list(self._contents)
        work = int(sets["count"].to_numpy().sum()) * self._lines.table.rows / self._session.baskets
        if work <= tuning.all_days_work:
            return names
        oldest, newest = tuning.own_days
        return [day for n, day in enumerate(names) if n < oldest or n >= len(names) - newest]

    def _ledgers(self, longest: int | None) -> list[Ledger]:
        alike = (ledger for ledger in self.state.ledgers if ledger.taxonomy == self._taxonomy)
        return [one for one in alike if not one.longest or (longest and longest <= one.longest)]

    def _bounds(self, ledger: Ledger) -> Counts:
        """A group that is new to the ledger has no basket on the days that it has counted."""
        known = ledger.groups
        return np.array([known[name].bound if name in known else 0 for name in self._sets.groups])

    def _room(self, ledger: Ledger, min_counts: Counts) -> Counts:
        """How far each group's bound may still rise."""
        return min_counts - 1 - self._bounds(ledger)

    def _mined_for(self, ledger: Ledger, otherwise: Counts) -> Counts:
        """The ledger's own support, as a count in today's groups."""
        known = ledger.groups
        shares = np.array([known[name].share if name in known else 0 for name in self._sets.groups])
        return np.where(shares, np.ceil(shares * self._sizes - 1e-6), otherwise).astype(np.int64)

    def _too_low(self, kind: str) -> float:
        return self.state.too_low.get(kind, 0)

    def _report(self) -> None:
        counted, session = len(self._counted), self._session
        reused = len(self._contents) - counted
        session.settings |= {"days_reused": reused, "days_counted": counted}
        summary = f"Kept counts: days reused {reused:,}, days counted {counted:,}."
        earlier, self._note = self._note, " ".join([summary, *self._reasons[:1]])
        session.notes[:] = [*(note for note in session.notes if note != earlier), self._note]
