"""What `Lattice.explain` answers."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import Any

import pyarrow as pa

from sqlmine.errors import UsageError
from sqlmine.lattice.chain import Link, approximate_links, exact_links
from sqlmine.lattice.family import ABSENT, Family
from sqlmine.model import ID_COLUMNS, Run
from sqlmine.results import Result
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.thresholds import forgiving

IDS = pa.list_(pa.int32())
LINKS = pa.schema(
    zip(Link._fields, (pa.string(), pa.string(), IDS, IDS, pa.int64(), pa.int64()), strict=True)
)


class Explanation(Result):
    """The verdict on one rule. Its rows are the basis rules that yield it, if it holds.

    A count is None where the itemset is not frequent, so that the lattice does not know it.
    """

    noun = "basis rule"

    holds: bool
    count: int | None
    antecedent_count: int | None
    confidence: float | None
    verdict: str

    def __bool__(self) -> bool:
        return self.holds


def explanation(
    family: Family,
    left: list[Any],
    right: list[Any],
    wanted: RuleFilter,
    *,
    implications: Callable[[], pa.Table],
    edges: Callable[[], pa.Table],
    run: Callable[[Mapping[str, object], list[str]], Run],
) -> Explanation:
    """The bases come as functions, since a rule that does not hold needs neither."""
    if not right or set(left) & set(right):
        raise UsageError("A rule needs a consequent, with no item of the antecedent in it.")
    given, goal = family.ids(left), family.ids(right)
    low, high = family.node(given), family.node(given | goal)
    antecedent_count = None if low is None else family.count(low)
    count = confidence = None
    links: list[Link] = []
    if low is None or high is None:
        together = "its antecedent" if low is None else "all its items"
        verdict = f"does not hold: fewer than {family.min_count:,} baskets have {together}"
    else:
        count = family.count(high)
        confidence = count / family.count(low)
        figures = f"count {count:,} of {antecedent_count:,}, confidence {confidence:.4g}"
        if low == high:
            verdict, links = f"holds exactly: {figures}", exact_links(implications(), given, goal)
        elif confidence >= float(forgiving(wanted.min_confidence)):
            verdict = f"holds: {figures}"
            start, end = set(family.items(low)), set(family.items(high))
            links = [
                *exact_links(implications(), given, start, "close antecedent"),
                *approximate_links(family, edges(), low, high),
                *exact_links(implications(), start | goal, end, "close rule"),
            ]
        else:
            verdict = f"does not hold: {figures}, below {wanted.min_confidence}"

    verdict = f"{_braced(left)} -> {_braced(right)} {verdict}.{_absent(family, left + right)}"
    settings = {"antecedent": left, "consequent": right, "min_confidence": wanted.min_confidence}
    found = Explanation(_rows(family, links), run(settings, [verdict]))
    found.holds, found.verdict, found.confidence = bool(links), verdict, confidence
    found.count, found.antecedent_count = count, antecedent_count
    return found


def _absent(family: Family, items: list[Any]) -> str:
    """A sentence on each item that the lattice lacks, with a near one in case it is mistyped."""
    absent = [item for item in items if family.ids([item]) == {ABSENT}]
    known = family.labels["item"].to_pylist() if absent else []
    said = ""
    for item in absent:
        said += f" The item {item!r} is unknown or infrequent."
        if isinstance(item, str) and (near := get_close_matches(item, known, 1)):
            said += f" Did you mean {near[0]!r}?"
    return said


def _rows(family: Family, links: list[Link]) -> pa.Table:
    rows = pa.Table.from_pylist([link._asdict() for link in links], LINKS)
    sides = {side: family.labelled(rows[side]) for side in ("antecedent", "consequent")}
    confidence = rows["count"].to_numpy() / rows["antecedent_count"].to_numpy()
    columns = {name: sides.get(name, rows[name]) for name in Link._fields}
    ids = {ID_COLUMNS[s]: family.labelled(rows[s], "item_id") for s in sides if family.has_ids}
    return pa.table({**columns, "confidence": confidence, **ids})


def _braced(items: Iterable[object]) -> str:
    texts = map(str, items)
    return f"{{{', '.join(text if text.isprintable() else repr(text) for text in texts)}}}"
