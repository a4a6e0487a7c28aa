"""What the columns of a result mean to a reader, for pages and workbooks alike."""

import re
from collections.abc import Collection
from typing import Literal

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.output.record import RecordedRows
from sqlmine.output.text import Column

Style = Literal["items", "text", "whole", "share", "points", "p", "money", "rough", "number"]

# The style of a column of numbers that are not whole, by a pattern of its name.
STYLES: dict[Style, str] = {
    "share": r"(.*_)?(support|confidence|rate)(_before|_after|_low|_high)?|coverage|share",
    "points": "difference",
    "p": r"(?!.*log10)(.*_)?p",
    "money": r"(item|basket|consequent)_value(_before|_after)?|opportunity",
    "rough": "expected|median_days",
}

# The columns that a manager is most likely to meet. `{unit}` is what the run counted.
MEANINGS = {
    "antecedent": "The rule's left side: the items that the {unit} holds.",
    "consequent": "The rule's right side: the items that tend to come with them.",
    "count": "The {unit}s that hold all the items of the row.",
    "antecedent_count": "The {unit}s that hold the left side.",
    "consequent_count": "The {unit}s that hold the right side.",
    "first_count": "The {unit}s that hold the first item.",
    "second_count": "The {unit}s that hold the second item.",
    "baskets": "The {unit}s in the row's group.",
    "support": "The count, as a share of all {unit}s.",
    "confidence": "Of the {unit}s that hold the left side, the share that hold the right.",
    "lift": "The count over what chance would give. At 1, the items are unrelated.",
    "expected": "The count that chance would give.",
    "customers": "The different customers behind the count.",
    "median_days": "The usual wait until the right side is bought.",
    "missed": "The {unit}s that hold the left side and lack the right.",
    "consequent_value": "The value of the right side in the {unit}s that hold both sides.",
    "opportunity": "What the missed {unit}s would add if each spent on the right side what the "
    "average one with the left side does. It is no forecast of what an offer would cause.",
    "item_value": "The value of the row's items in the {unit}s that hold them all.",
    "basket_value": "The whole value of those {unit}s.",
    "difference": "The share after less the share before, in percentage points.",
    "p": "How often chance alone would give a gap this large.",
    "adjusted_p": "The p-value, corrected for the many rows tested. Under 0.05 is significant.",
}


def style_of(schema: pa.Schema, name: str) -> Style:
    kind = Column.of(name, "", schema.field(name).type).kind
    if kind == "list":
        return "items"
    is_key = name in (group_of(schema), "item", "basket") or name.endswith(("_id", "_key"))
    if is_key or kind == "text" or (kind == "integer" and name == schema.names[0]):
        return "text"
    if kind == "integer":
        return "whole"
    return next((style for style, names in STYLES.items() if re.fullmatch(names, name)), "number")


def group_of(schema: pa.Schema) -> str | None:
    """The column of groups, which comes just before the items."""
    has_groups = schema.names[1:2] in (["antecedent"], ["items"])
    return str(schema.names[0]) if has_groups and schema.names[0] != "change" else None


def meanings(results: Collection[RecordedRows]) -> dict[str, str]:
    """For the columns of these results that have one. A contrast's two sides share theirs."""
    units = {result.unit for result in results}
    unit = units.pop() if len(units) == 1 else "basket"
    names = (name for result in results for name in result.to_arrow().column_names)
    stems = {re.sub("_(before|after)$", "", name) for name in names}
    return {name: text.format(unit=unit) for name, text in MEANINGS.items() if name in stems}


def compared_measure(contrast: pa.Table) -> str:
    """The measure that `difference` is of. The rows say so even where a file kept no settings."""
    if "confidence_before" not in contrast.column_names:
        return "support"

    def misfit(measure: str) -> float:
        gap = pc.subtract(contrast[f"{measure}_after"], contrast[f"{measure}_before"])
        return float(pc.sum(pc.abs(pc.subtract(gap, contrast["difference"])), min_count=0).as_py())

    return min(("confidence", "support"), key=misfit)
