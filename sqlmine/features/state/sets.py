"""Mines and counts a ledger's sets, which are lists of text, in baskets of this run's ids."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from sqlmine.features.state.ledger import SETS
from sqlmine.mine import counting, encoding, fast
from sqlmine.mine.search import Search
from sqlmine.model import Lines, Table
from sqlmine.pipeline.prepare import Counts, PreparedBaskets
from sqlmine.pipeline.search import chosen_items, upload_counts
from sqlmine.read import lookup

CELLS = 20_000_000  # sets times days, for one statement


class Sets:
    """`prepared` must have a label for every item, however rare."""

    def __init__(self, prepared: PreparedBaskets) -> None:
        self._prepared, self._work, self._local = prepared, prepared.work, prepared.work.local
        labels = prepared.labels
        self._words = self._local.table(
            "features/state/sets:words", labels=labels.table, grouped=bool(labels.groups)
        )
        self.groups: list[str | None] = [None]
        if labels.groups:
            names = self._local.fetch("features/state/sets:groups", groups=labels.groups)
            self.groups = names["name"].to_pylist()

    def mined(self, lines: Lines, min_counts: Counts, longest: int | None, most: int) -> pa.Table:
        """The frequent sets of all the lines or of some, unless there are over `most`."""
        work, local, data = self._work, self._local, self._prepared.baskets.data
        with work.scope():
            if lines is not data.lines:
                with work.phase("load"):
                    data = encoding.load(work, lines)
            wanted = local.table(
                "pipeline/search:wanted",
                labels=self._prepared.labels.table,
                counts=upload_counts(local, min_counts),
                allowed_only=False,
            )
            items = encoding.encode_chosen(work, data, chosen_items(self._prepared, wanted))
            lowest, by_group = int(min_counts.min()), bool(np.ptp(min_counts))
            found = fast.mine(
                work, data, items, Search("frequent", lowest, longest, most, by_group)
            )
            given = {"sets": found, "words": self._words, "longest": longest}
            return local.fetch("features/state/sets:in_words", **given).cast(SETS)

    def daily_counts(
        self, sets: pa.Table, lines: Lines, days: Sequence[str], *, is_spread: bool
    ) -> Iterator[tuple[str, Counts]]:
        """The count of each set on each of these days. A basket `is_spread` over several."""
        work, local, baskets = self._work, self._local, self._prepared.baskets
        with work.scope(), work.phase("mine"):
            numbered = self._in_ids(sets)
            if not numbered.rows:
                yield from ((day, np.zeros(len(sets), np.int64)) for day in days)
                return
            trie = counting.Trie.of(work, numbered, baskets.items)
            numbers = local.fetch("features/state/sets:numbers", sets=numbered, trie=trie.sets)
            dated = work.subquery(
                "features/state/sets:dated", lines.table, lines=lines, is_spread=is_spread
            )
            data = replace(baskets.data, lines=Lines(dated, lines.weighted))
            holders = counting.counted_holders(work, data, baskets.items, trie, by="day")
            places = work.upload(pa.table({"name": days, "place": np.arange(len(days))}), "days")
            cells = work.table("features/state/sets:cells", holders=holders, days=places)
            step = max(1, CELLS // len(sets))
            for start in range(0, len(days), step):
                found = work.fetch("features/state/sets:some", cells=cells, start=start, days=step)
                place, set_id, count = (column.to_numpy() for column in found.columns)
                counts = np.zeros((len(days[start : start + step]), len(sets)), np.int64)
                counts[place - start, numbers["number"].to_numpy()[set_id - 1]] = count
                yield from zip(days[start : start + step], counts, strict=True)

    def frequent(self, sets: pa.Table, min_counts: Counts, longest: int | None) -> Table:
        """Local `(items, count)`, as a search would find them."""
        return self._local.table(
            "features/state/sets:frequent",
            sets=self._in_ids(sets, int(min_counts.min())),
            counts=upload_counts(self._local, min_counts),
            longest=longest,
        )

    def watching(
        self, watched: pa.Table, found: pa.Table, kept: pa.Table, slack: Counts
    ) -> pa.Table:
        """Adds to the `watched` sets how far those `found` and not `kept` are above the slack."""
        local = self._local
        tables = {"watched": watched, "found": found, "kept": kept}
        tables["groups"] = pa.table({"name": pa.array(self.groups, pa.string()), "slack": slack})
        with local.scope():
            uploaded = {name: local.upload(rows, name) for name, rows in tables.items()}
            return local.fetch("features/state/sets:watching", **uploaded).cast(SETS)

    def paths(self) -> pa.Table:
        """What a taxonomy makes of each item."""
        baskets = self._prepared.baskets
        return self._local.fetch(
            "features/state/sets:paths",
            items=self._work.to_local(baskets.source_codes),
            paths=baskets.paths,
            labels=self._prepared.labels.table,
        ).cast(SETS)

    def have_moved(self, before: pa.Table, now: pa.Table) -> bool:
        """Whether an item has other `paths` than it had."""
        paths = {"before": self._local.upload(before), "now": self._local.upload(now)}
        return bool(self._local.row("features/state/sets:moved", **paths)["found"])

    def are_respelt(self, words: pa.Array) -> bool:
        """Whether an item now has another of the spellings that its column holds equal."""
        work, local, items = self._work, self._local, self._prepared.baskets.source_codes
        gone = local.table(
            "features/state/sets:gone",
            words=lookup.words_of(local, words),
            items=work.to_local(items),
        )
        return bool(gone.rows and lookup.equal_values(work, gone, items).rows)

    def _in_ids(self, sets: pa.Table, min_count: int = 0) -> Table:
        """Local `(number, group_id, items, count)`, for the sets whose items all still occur."""
        numbered = sets.append_column("number", pa.array(np.arange(len(sets))))
        given = {"sets": self._local.upload(numbered), "words": self._words, "min_count": min_count}
        return self._local.table("features/state/sets:in_ids", **given)
