"""Gives each basket to the day of its first line, and finds the days that have changed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from sqlmine.engines.workspace import Workspace
from sqlmine.mine import encoding
from sqlmine.mine.encoding import Dataset
from sqlmine.model import Lines, Table
from sqlmine.read import Source, lookup
from sqlmine.session import NeedsCopy

UNDATED = ""  # the day of the lines with no time


@dataclass(frozen=True)
class Day:
    sold: str = ""  # a fingerprint of the lines with its date, whatever day their basket has
    baskets: int = 0  # how many have their first line on it
    content: str = ""  # a fingerprint of those baskets, whatever their keys
    later: tuple[str, ...] = ()  # the other days on which they have lines


Days = Mapping[str, Day]  # by the date as text, in the order of time


def types_of(work: Workspace, lines: Lines, source: Source) -> dict[str, str]:
    """What the fingerprints depend on, besides the values."""
    types = work.types(lines.table)
    named = ("item", "weight", "group_value", *["basket"] * _has_own_key(lines, source))
    found = {name: types[name] for name in named if name in types}
    for name in ("item", "group_value"):
        if name in types and lookup.is_text(types[name]):
            found[f"{name} collation"] = _collation(work, lines, name, types[name])
    return {"engine": work.engine.dialect} | found


def load(work: Workspace, lines: Lines, source: Source, known: Days) -> tuple[Dataset, Days]:
    """As `encoding.load`, but it groups only the lines of the days that are not as `known`."""
    with work.phase("load"):
        if _has_own_key(lines, source):
            catalogue, days = _compared(work, lines, known)
        else:
            catalogue = encoding.catalogue(work, lines)
            found = _surveyed(work, lines, grouped=bool(source.group_by))
            names = work.fetch("features/state/days:in_order", lines=lines)["day"].to_pylist()
            days = {name: found[name] for name in names}
    return Dataset(lines, sum(day.baskets for day in days.values()), catalogue), days


def lines_of(work: Workspace, lines: Lines, days: Days, wanted: Collection[str]) -> Lines:
    """At least the lines of the baskets of the `wanted` days, and the first line of any other
    basket among them. They are as `days` describes them, also if the source has changed since."""
    with work.phase("load"):
        taken = _taken(work, lines, days, _around(days, wanted))
        if lines.table.may_change:
            found = _surveyed(work, taken)
            if any(found.get(name, Day()).content != days[name].content for name in wanted):
                raise NeedsCopy
    return taken


def require_fixed(lines: Lines) -> None:
    """Before work that reads all the lines, in several statements."""
    if lines.table.may_change:
        raise NeedsCopy


def _collation(work: Workspace, lines: Lines, column: str, sql_type: str) -> str:
    """A type does not show it, and under another one a kept name stands for other lines."""
    text = "Ká " if work.is_local else "Ka "  # a server may lack the accent
    like = {"table": lines.table, "column": column, "type": lookup.unbounded(sql_type)}
    sample = work.table("features/lattice/sets:sample", text=text, **like)
    return "".join(work.fetch("features/state/days:collation", sample=sample)["digest"].to_pylist())


def _has_own_key(lines: Lines, source: Source) -> bool:
    """Numbers that a run gives to the baskets differ from night to night."""
    return bool(source.keys) and lines.keys is None


def _compared(work: Workspace, lines: Lines, known: Days) -> tuple[Table, Days]:
    """What is read between two equal fingerprints is of one state of the source."""
    catalogue, sold = encoding.catalogue(work, lines), _sold(work, lines)
    days = {name: replace(known.get(name, Day()), sold=sold[name]) for name in sold}
    changed = {name for name in {*known, *days} if known.get(name) != days.get(name)}
    if 2 * len(changed) > len(days):
        require_fixed(lines)
        stale, found = set(days), _surveyed(work, lines)
    elif changed:
        # From a stored table, DuckDB learns the range of the keys, and skips most of the source.
        some = _taken(work, lines, days, changed)
        touched = work.fetch("features/state/days:touched", lines=lines, some=some)["day"]
        stale = _around(known, changed) | set(touched.to_pylist())
        found = _surveyed(work, _taken(work, lines, days, _around(known, stale)))
        if lines.table.may_change:
            catalogue = encoding.catalogue(work, lines)
            if _sold(work, lines) != sold:
                raise NeedsCopy
    else:
        return catalogue, days
    fresh = {name: replace(found.get(name, Day()), sold=sold[name]) for name in stale & {*days}}
    return catalogue, days | fresh


def _sold(work: Workspace, lines: Lines) -> dict[str, str]:
    rows = work.fetch("features/state/days:sold", lines=lines).to_pylist()
    if any(row["keyless"] for row in rows):  # they came after the source was checked
        raise NeedsCopy
    return {row["day"]: row["sold"] for row in rows}


def _surveyed(work: Workspace, lines: Lines, *, grouped: bool = False) -> dict[str, Day]:
    hints = encoding.dense_keys(lines)
    rows = work.fetch("features/state/days:survey", hints, lines=lines, grouped=grouped).to_pylist()
    days = {row["day"]: Day("", row["baskets"], row["content"]) for row in rows}
    if any(row["spread"] for row in rows):
        links = work.fetch("features/state/days:links", lines=lines).to_pylist()
        for link in links:
            first = days[link["first_day"]]
            days[link["first_day"]] = replace(first, later=(*first.later, link["day"]))
            days.setdefault(link["day"], Day())
    return days


def _around(days: Days, some: Collection[str]) -> set[str]:
    """These days, and those with which one of them shares a basket."""
    later = (other for name in some if name in days for other in days[name].later)
    earlier = (name for name, day in days.items() if not set(day.later).isdisjoint(some))
    return {*some, *later, *earlier}


def _taken(work: Workspace, lines: Lines, days: Days, wanted: Collection[str]) -> Lines:
    """The lines with these dates. Most of a source that cannot change is read in place."""
    given = {"lines": lines, "spans": _spans(days, wanted)}
    if 2 * len(wanted) > len(days) and not lines.table.may_change:
        table = work.subquery("features/state/days:lines", lines.table, **given)
    else:
        table = work.basket_table("features/state/days:lines", **given)
    return Lines(table, lines.weighted)


def _spans(days: Days, wanted: Collection[str]) -> list[tuple[str, str] | None]:
    """The first and last of each run of wanted days, and None for the undated lines.

    Engines skip the parts of a table outside a range of times, but not by a list of dates.
    """
    dated = (name for name in days if name != UNDATED)
    runs = (list(run) for is_wanted, run in groupby(dated, wanted.__contains__) if is_wanted)
    return [*((run[0], run[-1]) for run in runs), *[None] * (UNDATED in wanted)]
