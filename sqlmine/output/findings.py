"""The few main findings of a result, in plain words."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.model import ID_COLUMNS, SIDES
from sqlmine.output.columns import compared_measure, group_of
from sqlmine.output.record import RecordedRows, counted
from sqlmine.output.scope import group_name

Row = dict[str, Any]

MOST_FINDINGS = 3
SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Finding:
    topic: str  # such as "Most common"
    text: str


def findings(result: RecordedRows) -> list[Finding]:
    """None, where the kind of result has no words of its own."""
    names = set(result.to_arrow().column_names)
    if "difference" in names:
        return list(_changes(result))
    if "change" in names:  # since an earlier run
        return [Finding("In all", f"{_tally(result.to_arrow())}.")] if len(result) else []
    if {"items", "expected"} <= names:
        return _leaders(
            result,
            _pair,
            {"Surest": "+p", "Largest shortfall": "-shortfall", "Lowest lift": "+lift"},
        )
    if {*SIDES, "antecedent_count", "confidence", "lift"} <= names and "item" not in names:
        topics = {
            "Largest opportunity": "-opportunity",
            **({} if "opportunity" in names else {"Most valuable": "-item_value"}),
            "Most customers": "-customers",
            "Strongest link": "-excess",
            "Most reliable": "-confidence",
            "Closest pair": "-pair_lift",
        }
        return _leaders(result, _rule, topics)
    if {"items", "count", "support"} <= names:
        topics = {"Most valuable": "-item_value", "Most common": "-count", "Longest": "-length"}
        return _leaders(result, _itemset, topics)
    return []


def _leaders(
    result: RecordedRows, in_words: Callable[[Row, str], str], topics: dict[str, str]
) -> list[Finding]:
    """The row that leads in each topic, which is a column with + for least or - for most.

    With groups, tiny ones would lead in most topics, so the largest are each asked for the first.
    """
    rows = _comparable(result.to_arrow())
    topics = {topic: order for topic, order in topics.items() if order[1:] in rows.column_names}
    if (group := group_of(rows.schema)) and "baskets" in rows.column_names:
        largest = rows.select([group, "baskets"]).sort_by([("baskets", "descending")])
        topic, order = next(iter(topics.items()))
        led = {
            f"{topic} in {group_name(value.as_py())}": _best(
                rows.filter(pc.is_in(rows[group], pa.array([value], value.type))), order
            )
            for value in largest[group].unique()[:MOST_FINDINGS]
        }
    else:
        led = {topic: _best(rows, order) for topic, order in topics.items()}
    told: dict[str, str] = {}
    for topic, row in led.items():
        if row:
            told.setdefault(in_words(row, result.unit), topic)
    return [Finding(topic, text) for text, topic in told.items()][:MOST_FINDINGS]


def _comparable(rows: pa.Table) -> pa.Table:
    """The rows that are worth a finding, with the columns that only rank them."""
    if "expected" in rows.column_names:
        return rows.append_column("shortfall", pc.subtract(rows["expected"], rows["count"]))
    if "items" in rows.column_names:
        rows = rows.append_column("length", pc.list_value_length(rows["items"]))
        wanted = pc.greater(rows["length"], 1)
    else:
        rows = rows.filter(pc.greater(rows["count"], 0))  # a rescored rule may be in no basket
        by_chance = pc.divide(rows["count"], rows["lift"])
        rows = rows.append_column("excess", pc.subtract(rows["count"], by_chance))
        # Of all rules, the highest lift is usually that of a long and rare one.
        is_pair = pc.equal(pc.add(*(pc.list_value_length(rows[side]) for side in SIDES)), 2)
        rows = rows.append_column("pair_lift", pc.if_else(is_pair, rows["lift"], None))
        wanted = pc.greater(pc.list_value_length(rows["antecedent"]), 0)
    return rows.filter(wanted) if pc.any(wanted).as_py() else rows


def _best(rows: pa.Table, order: str) -> Row | None:
    """The first of the rows that lead by this order. Among equals, the commonest leads."""
    column = rows[order[1:]]
    leading = rows.filter(pc.equal(column, (pc.min if order[0] == "+" else pc.max)(column)))
    if "count" in rows.column_names:
        leading = leading.filter(pc.equal(leading["count"], pc.max(leading["count"])))
    return next(iter(leading[:1].to_pylist()), None)


def _rule(rule: Row, unit: str) -> str:
    among = counted(rule["antecedent_count"], unit)
    those = f" with {_named(rule, 'antecedent')}" if rule["antecedent"] else ""
    verb = "were followed by" if unit == "occasion" else "also hold" if those else "hold"
    text = (
        f"{_percent(rule['confidence'])} of the {among}{those} {verb} {_named(rule, 'consequent')}"
    )
    if those:
        places = 0 if rule["lift"] >= 10 else 1 if rule["lift"] >= 2 else 2
        text += f", {rule['lift']:,.{places}f} times the usual rate"
    if "customers" in rule:
        days = counted(round(rule["median_days"]), "day")
        text += f". That was {counted(rule['customers'], 'customer')}, typically after {days}"
    if "opportunity" in rule:
        missed = rule["antecedent_count"] - rule["count"]
        return f"{text}. The other {missed:,} could be worth {rule['opportunity']:,.0f}."
    return f"{text}.{_worth(rule)}"


def _itemset(row: Row, unit: str) -> str:
    verb = "are together" if len(row["items"]) > 1 else "is"
    where = f"{counted(row['count'], unit)}, or {_percent(row['support'])}"
    return f"{_named(row, 'items')} {verb} in {where}.{_worth(row)}"


def _pair(pair: Row, unit: str) -> str:
    met = f"meet in only {counted(pair['count'], unit)}" if pair["count"] else "never meet"
    doubt = " That may be chance." if pair["adjusted_p"] > SIGNIFICANT else ""
    return f"{_named(pair, 'items')} {met}, where chance would give {pair['expected']:,.1f}.{doubt}"


def _worth(row: Row) -> str:
    return f" Together they sold for {row['item_value']:,.0f}." if "item_value" in row else ""


def _changes(result: RecordedRows) -> Iterator[Finding]:
    rows = result.to_arrow()
    if not len(rows):
        return
    measure, group = compared_measure(rows), group_of(rows.schema)
    sure = rows.filter(pc.field("adjusted_p") <= SIGNIFICANT)
    share = f"{len(sure):,} of {counted(len(rows), result.noun)}"
    yield Finding(
        "In all",
        f"The {measure} of {share} changed by more than chance explains: {_tally(sure)}."
        if len(sure)
        else f"No {result.noun} here changed in {measure} by more than chance explains.",
    )
    gap = pc.field("difference")
    for topic, moved, order in (("rise", gap > 0, "-difference"), ("fall", gap < 0, "+difference")):
        if row := _best(sure.filter(moved), order):
            before, after = (_percent(row[f"{measure}_{side}"]) for side in ("before", "after"))
            where = f" in {group_name(row[group])}" if group else ""
            text = f"{_share(row, measure, result.unit)} went from {before} to {after}{where}."
            yield Finding(f"Largest significant {topic}", text)


def _tally(rows: pa.Table) -> str:
    kinds = Counter(rows["change"].to_pylist()).most_common()
    return ", ".join(f"{count:,} {change}" for change, count in kinds)


def _share(row: Row, measure: str, unit: str) -> str:
    if measure == "confidence":
        those = f" with {_named(row, 'antecedent')}" if row["antecedent"] else ""
        return f"Of the {unit}s{those}, the share that hold {_named(row, 'consequent')}"
    return f"The share of {unit}s with {_named(row, *(side for side in ID_COLUMNS if side in row))}"


def _named(row: Row, *sides: str) -> str:
    """Such as "mug (17), lid (4) and tea (9)"."""
    names = []
    for side in sides:
        for item, known_as in zip(row[side], row.get(ID_COLUMNS[side]) or row[side], strict=True):
            is_plain = known_as in (None, item) or str(item).endswith(f"({known_as})")
            names.append(str(item) if is_plain else f"{item} ({known_as})")
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _percent(share: float) -> str:
    if 0.995 <= share < 1:
        return "over 99%"
    return f"{share:.0%}" if share >= 0.1 else f"{100 * share:.2g}%"
