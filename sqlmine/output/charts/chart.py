"""`Chart`: a Vega or Vega-Lite specification from `specs/`, filled with data."""

import importlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import pyarrow as pa

from sqlmine.errors import UsageError

Record = dict[str, Any]


@dataclass(frozen=True)
class Chart:
    """What the report and `plot` both draw.

    A datum's `tip` is its tooltip, and its `pick` the `[column, label]` pairs that a click on it
    filters the report's table by. `marks` gives, for each row of the result, the `mark` of the
    datum that stands for it.
    """

    name: str
    title: str
    caption: str
    spec: Record
    hint: str = ""  # what a reader of the report can do with it
    marks: pa.ChunkedArray | None = None


def specification(name: str, **values: object) -> Record:
    """The file `specs/<name>.json`, with values for its signals and data, and the common theme."""
    spec = _read(name)
    spec["config"] = _read("theme")
    for signal in spec.get("params", []) + spec.get("signals", []):
        if signal["name"] in values:
            signal["value"] = values[signal["name"]]
    for source in [spec["data"]] if is_lite(spec) else spec["data"]:
        if source["name"] in values:
            source["values"] = values[source["name"]]
    return spec


def is_lite(spec: Mapping[str, Any]) -> bool:
    return "vega-lite" in spec["$schema"]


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
