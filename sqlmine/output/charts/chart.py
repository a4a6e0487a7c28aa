"""`Chart`: a Vega specification from `specs/`, and the rows that it is drawn from."""

import importlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal

from sqlmine.errors import UsageError
from sqlmine.model import Table

Record = dict[str, Any]

FRAME = {"$schema": "https://vega.github.io/schema/vega/v6.json", "width": 540, "padding": 2}


@dataclass(frozen=True)
class Marks:
    """How a chart chooses its marks: for `plot` among all rows, and on a page among those that
    pass the filters.

    Rows of one key share a mark, and `keep` says which are drawn: the `first` or `every` row of
    the `most` leading keys, or the `links` among the `most` leading items.
    """

    ranked: Table  # (position, key, rank): the rows that may be drawn
    fields: Mapping[str, str]  # the column behind each field of a mark
    keep: Literal["first", "every", "links"] = "first"
    most: int | None = None
    noun: str = "rule"  # what `most` counts
    picks: Sequence[str] = ()  # the columns whose values a click on a mark filters by
    items: Sequence[str] = ()  # for links, all items in an order that keeps linked ones together


@dataclass(frozen=True)
class Chart:
    """What the report and `plot` both draw. With `marks`, the specification still lacks them."""

    name: str
    title: str
    caption: str
    spec: Record
    hint: str = ""  # what a reader of the report can do with it
    marks: Marks | None = None


def specification(name: str, formulas: Mapping[str, str] | None = None, **values: object) -> Record:
    """The file `specs/<name>.json`, with the theme, and with values for its signals and data.

    `formulas` are Vega expressions that give its marks more fields.
    """
    spec: Record = FRAME | _read(name) | {"config": _read("theme")}
    if {"name": "rows"} in spec["data"]:
        shared = _read("rows")
        spec["signals"] += shared["signals"]
        for kind in ("data", "marks"):
            spec[kind][spec[kind].index({"name": shared[kind]["name"]})] = shared[kind]
    steps = [{"type": "formula", "as": new, "expr": how} for new, how in (formulas or {}).items()]
    spec["data"][0].setdefault("transform", []).extend(steps)
    return with_values(spec, **values)


def with_values(spec: Record, **values: object) -> Record:
    def given(parts: list[Record], field: str) -> list[Record]:
        return [p | {field: values[p["name"]]} if p["name"] in values else p for p in parts]

    return spec | {
        "signals": given(spec["signals"], "value"),
        "data": given(spec["data"], "values"),
    }


def vega() -> Any:
    """vl-convert, which holds Vega both as a renderer and as a script for a page."""
    try:
        return importlib.import_module("vl_convert")
    except ModuleNotFoundError as error:
        raise UsageError(
            "Reports and plots need the extra `report`. Install it: pip install vl-convert-python"
        ) from error


def _read(name: str) -> Record:
    return dict(json.loads((files(__package__) / "specs" / f"{name}.json").read_bytes()))
