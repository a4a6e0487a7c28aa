"""What was mined and compared, in sentences for a reader who did not write the call."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import Any

from sqlmine.model import as_list
from sqlmine.output.columns import compared_measure, group_of
from sqlmine.output.record import RecordedRows, counted

MOST_NAMED = 12

# What a row has to meet, by the setting that asks for it.
CONDITIONS = {
    "min_support": "support at least {}",
    "min_count": "count at least {}",
    "min_item_support": "each item's support at least {}",
    "min_item_count": "each item's count at least {}",
    "min_confidence": "confidence at least {}",
    "min_lift": "lift at least {}",
    "max_length": "at most {} items",
    "max_p": "adjusted p at most {}",
    "across": "no two items of the same {}",
    "same": "both items of the same {}",
    "containing": "containing {}",
    "not_containing": "not containing {}",
    "antecedent": "on the left only {}",
    "not_antecedent": "on the left never {}",
    "consequent": "on the right only {}",
    "not_consequent": "on the right never {}",
}
GOES_WITHOUT_SAYING = (("max_length", 1), ("max_p", 1))


def title_of(result: RecordedRows) -> str:
    """The source's short name, which tells no reader of the folders above it."""
    return _short(str(result.run.settings.get("source", type(result).__name__)))


def scope(result: RecordedRows) -> dict[str, str]:
    """A statement for each topic that applies, such as "Mined" and "Kept"."""
    is_contrast = "difference" in result.to_arrow().column_names
    topics = _compared(result) if is_contrast else _mined(result)
    topics |= {"Groups": _groups(result), "Kept": ", ".join(_conditions(result))}
    return {topic: f"{text[0].upper()}{text[1:]}." for topic, text in topics.items() if text}


def group_name(value: object) -> str:
    return "(none)" if value is None else str(value)


def _mined(result: RecordedRows) -> dict[str, str]:
    run, settings = result.run, result.run.settings
    topics = {"Mined": _baskets(result, run.baskets, "source", "where") if run.baskets else ""}
    if days := settings.get("within"):
        again = "included" if settings.get("repurchases") else "left out"
        topics["Compared"] = (
            "an occasion is what one customer bought on one day. The right side is what they "
            f"bought in the {counted(int(str(days)), 'day')} after it, with repurchases {again}"
        )
    if "expected" in result.to_arrow().column_names:
        when = " within each month" if settings.get("time") else ""
        topics["Compared"] = f"how often two items meet, against what chance would give{when}"
    return topics


def _compared(result: RecordedRows) -> dict[str, str]:
    settings: Mapping[str, Any] = result.run.settings
    sides = {
        side.title(): _baskets(result, settings[f"baskets_{side}"], source, f"where_{side}")
        for side, source in (("before", "source"), ("after", "after"))
        if f"baskets_{side}" in settings
    }
    measure = compared_measure(result.to_arrow())
    text = (
        f"each {result.noun}'s {measure}. “Appeared” means that it meets the thresholds only "
        "after, and “vanished” only before"
    )
    if "antecedent" in result.to_arrow().column_names:
        text += f". So a rule can vanish although its {measure} rose, by missing another threshold"
    return sides | {"Compared": text}


def _baskets(result: RecordedRows, count: int, source: str, where: str) -> str:
    settings, text = result.run.settings, counted(count, result.unit)
    if source in settings:
        text += f" of {_short(str(settings[source]))}"
    return f"{text}, where {settings[where]}" if where in settings else text


def _short(source: str) -> str:
    return "/".join(PurePath(source).parts[-2 if "*" in source else -1 :])


def _groups(result: RecordedRows) -> str:
    rows, known = result.to_arrow(), result.run.groups
    if not (column := group_of(rows.schema)) or known is None:
        return ""
    listed = set(rows[column].unique().to_pylist())
    values = known.sort_by([("baskets", "descending")])["group_value"].to_pylist()
    without = [group_name(value) for value in values if value not in listed]
    text = f"each {result.run.settings.get('group_by', column)} on its own, {len(values):,} in all"
    if not without:
        return text
    more = f" and {len(without) - MOST_NAMED:,} more" if len(without) > MOST_NAMED else ""
    named = ", ".join(without[:MOST_NAMED]) + more
    return f"{text}. No {result.noun} came from {len(without):,} of them: {named}"


def _conditions(result: RecordedRows) -> Iterator[str]:
    settings: dict[str, Any] = {**result.run.settings}
    if not any(name in settings for name in [*CONDITIONS][:4]) and result.run.groups is None:
        settings["min_count"] = result.run.min_count  # it was chosen, or read off the rows
    for name, words in CONDITIONS.items():
        if (value := settings.get(name)) and (name, value) not in GOES_WITHOUT_SAYING:
            yield words.format(", ".join(_spelled(name, one) for one in as_list(value)))
    for name in ("at_least", "at_most"):
        for measure, bound in settings.get(name, {}).items():
            yield f"{measure} {name} {bound:g}".replace("_", " ")
    if settings.get("basis", "all") != "all":
        yield f"only the {settings['basis']} basis"
    names = result.to_arrow().column_names
    if (top := settings.get("top")) and "topic" not in names:  # a profile's is only of its items
        by = "difference" if "difference" in names else settings.get("by")
        each = settings.get("per") or settings.get("group_by")
        end = "bottom" if settings.get("worst_first") else "top"
        yield f"the {end} {top:,}" + f" by {by}" * bool(by) + f" for each {each}" * bool(each)


def _spelled(setting: str, value: Any) -> str:
    if setting.endswith(("support", "confidence")):
        return f"{100 * float(value):g}%"
    return f"{value:,}" if setting.endswith("count") else str(value)
