"""Reads one run back from a table that `to_table` or `into=` wrote, on any engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DatabaseError, DataError, UsageError
from sqlmine.model import ID_COLUMNS, SIDES, Stamp
from sqlmine.output.keys import KEY_COLUMNS, Identity, keys_of
from sqlmine.output.stamps import has_stamps, without_stamps
from sqlmine.read.reading import listed
from sqlmine.rules.measures import DEFAULT_MEASURES, MEASURES, RULE_ORDER

ROW_IDS = ("rule_id", "itemset_id", "pair_id", "change_id")  # that join a long table
KNOWN = {*ID_COLUMNS, *ID_COLUMNS.values(), *MEASURES, *KEY_COLUMNS.values(), "baskets"}
ITEMSET_ORDER = "count DESC, len(items), items"


@dataclass(frozen=True)
class StoredRun:
    rows: pa.Table
    stamp: Stamp | None
    notes: tuple[str, ...]


class StoredTable:
    """`runs` are the table's, the earliest first. None stands for the rows that have no stamp."""

    def __init__(self, work: Workspace, name: str) -> None:
        self._work, self._name, self._table = work, name, work.engine.resolve(name)
        self._select = work.render("tables:copy", table=self._table)
        self._columns = work.engine.columns(self._select)
        if not {"items", "antecedent"} & self._columns.keys():
            raise DataError(
                f"The table {name!r} holds no itemsets or rules. If it is a long table, name the "
                "one that was written with it. To mine it, use sqlmine.baskets."
            )
        self.runs: Sequence[Stamp | None] = self._runs() or [None]

    def read(self, run: str | int | None = None) -> StoredRun:
        """A run by its id or its place, and by default the latest."""
        stamp, notes = self._chosen(run), []
        if run is None and stamp and len(self.runs) > 1:
            notes.append(
                f"The table {self._name!r} holds {len(self.runs):,} runs. "
                f"The latest was read, of {stamp.at:%Y-%m-%d %H:%M:%S} UTC."
            )
        order = self._order(stamp)
        with self._work.engine.tracking_inputs(self._select):
            rows = self._work.fetch(
                "output/stored:rows",
                table=self._table,
                has_runs=has_stamps(self._columns),
                run=stamp and stamp.id.encode().hex(),
                order=order,
            )
        rows = self._as_result(without_stamps(rows))
        if stamp is None and _is_mixed(rows):
            raise DataError(
                f"The table {self._name!r} holds the rows of several runs, with no stamp to tell "
                "them apart. Append the next run with stamp=True, or name a view of one run."
            )
        if order is None and len(rows) > 1:
            rows = self._in_usual_order(rows)
            notes.append(
                f"The table {self._name!r} keeps no order, so its rows are in the usual one, "
                "whatever by= they were mined with. Write it with stamp=True to keep theirs."
            )
        return StoredRun(rows, stamp, tuple(notes))

    def _runs(self) -> list[Stamp | None]:
        if not has_stamps(self._columns):
            return []
        found = self._work.fetch("output/stored:runs", table=self._table)
        times = found["written"].cast(pa.timestamp("us")).to_pylist()  # in UTC, if it has no zone
        pairs = zip(found["id"].to_pylist(), times, strict=True)
        stamps = [Stamp(id, time.replace(tzinfo=UTC)) for id, time in pairs if id]
        return [*[None] * (len(stamps) < len(found)), *sorted(stamps, key=lambda stamp: stamp.id)]

    def _chosen(self, run: str | int | None) -> Stamp | None:
        if isinstance(run, bool) or not isinstance(run, str | int | None):
            raise UsageError(f"run= must be a run's id or its place, such as -2, not {run!r}.")
        by_id = {stamp.id: stamp for stamp in reversed(self.runs) if stamp}
        try:
            return by_id[run] if isinstance(run, str) else self.runs[-1 if run is None else run]
        except LookupError:
            raise DataError(
                f"The table {self._name!r} has no run {run!r}. Give a place from "
                f"-{len(self.runs)} to -1, or an id: {listed(by_id, 5) or 'it has none'}."
            ) from None

    def _order(self, stamp: Stamp | None) -> str | None:
        """The column, if any, that gives the order in which the rows were written."""
        if stamp:
            return "run_row"
        if id := next((name for name in ROW_IDS if name in self._columns), None):
            return id
        if not self._work.engine.can.keep_row_order:
            return None
        try:
            self._work.engine.columns(self._work.render("output/stored:row_ids", table=self._table))
        except DatabaseError:  # it is a view
            return None
        return "rowid"

    def _as_result(self, rows: pa.Table) -> pa.Table:
        """The columns of the result that was written: any group and the sides come first.

        A table may have more, such as the ids of another run, and have them in another order.
        """
        filled = [n for n in rows.column_names if rows[n].null_count < len(rows) or not len(rows)]
        optional = {*ID_COLUMNS.values(), *KEY_COLUMNS.values(), "baskets"}
        names = [n for n in rows.column_names if n in filled or n not in optional]
        names = [name for name in names if name not in ROW_IDS]
        sides = [name for name in (*SIDES, "items") if name in names]
        if not {"count", "support"} <= set(names) or "item" in names:
            return rows.select(names)  # another kind, such as a contrast
        first = sides
        if "baskets" in names:
            others = [name for name in names if name not in KNOWN]
            leading = [name for name in others if names.index(name) < names.index(sides[0])]
            if len(groups := leading[-1:] or others) != 1:
                raise DataError(
                    f"It is unclear which column of {self._name!r} is the group. Name a view that "
                    f"has it just before {sides[0]!r}."
                )
            first = [*groups, *sides]
        return rows.select([*first, *(name for name in names if name not in first)])

    def _in_usual_order(self, rows: pa.Table) -> pa.Table:
        local, names, identity = self._work.local, set(rows.column_names), Identity.find(rows)
        terms = [local.engine.quote(identity.group)] if identity and identity.group else []
        if "item" not in names and names >= {*SIDES, "count", *DEFAULT_MEASURES}:
            terms.append(RULE_ORDER)
        elif names >= {"items", "count"}:
            terms.append(ITEMSET_ORDER)
        else:
            terms += map(local.engine.quote, rows.column_names)
        numbered = local.upload(rows.append_column("sqlmine_place", pa.arange(0, len(rows))))
        return rows.take(local.fetch("output/stored:places", rows=numbered, order=terms)[0])


def _is_mixed(rows: pa.Table) -> bool:
    """In one run no rule comes twice, and all supports of a group are shares of one number."""
    identity = Identity.find(rows)
    if identity is None or not len(rows):
        return False
    if pc.count_distinct(keys_of(rows)).as_py() < len(rows):
        return True
    if "change" in rows.column_names or not {"count", "support"} <= set(rows.column_names):
        return False
    held = rows.filter(pc.greater(rows["count"], 0))
    groups = held[identity.group] if identity.group else pa.repeat(0, len(held))
    sizes = pa.table({"group": groups, "size": implied_baskets(held)})
    distinct = sizes.group_by("group").aggregate([("size", "count_distinct")])
    return bool(pc.any(pc.greater(distinct["size_count_distinct"], 1)).as_py())


def implied_baskets(rows: pa.Table) -> pa.ChunkedArray:
    """For each row, the number of baskets that its count and its support imply."""
    return pc.round(pc.divide(rows["count"], rows["support"].cast(pa.float64())))
