"""Packs rows for the page: typed arrays, which a browser reads without parsing."""

import base64
import gzip
import json
import re
from typing import cast

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.model import ID_COLUMNS
from sqlmine.output import text
from sqlmine.output.charts import Chart, ChartRows, Record
from sqlmine.output.columns import compared_measure, style_of

# A row's sentence tells these, or they would crowd the table. The download has them all.
TOLD = (
    "(antecedent|consequent|first|second)_count|baskets|missed|p|(basket|consequent)_value|.*_key"
)
THRESHOLDS = ("min_support", "min_count", "min_confidence", "min_lift")


def pack_view(data: ChartRows, charts: list[Chart], noun: str, unit: str) -> Record:
    """Items and text become codes into one list of labels, in ascending order."""
    lists = {
        name: _as_lists(data.rows[name].combine_chunks())
        for name, kind in data.kinds.items()
        if kind in ("items", "text")
    }
    texts = pa.chunked_array([column.flatten() for column in lists.values()], pa.string())
    labels = pc.unique(texts).drop_null().sort()
    measure = compared_measure(data.rows) if "difference" in data.kinds else None
    unshown = f"{TOLD}|(?!{measure}_).*_(before|after)" if measure or "lift" in data.kinds else ""

    thresholds = {n: v for n, v in data.run.settings.items() if measure and n in THRESHOLDS}

    def column(name: str) -> Record:
        style = style_of(data.rows.schema, name)
        shown = name == data.group or not re.fullmatch(unshown, name)
        about = {"name": name, "style": style, "shown": shown}
        if name not in lists:
            return about | {"values": _pack_array(data.rows[name], "<f8")}
        if ID_COLUMNS.get(name) in data.rows.column_names:
            about["idName"] = ID_COLUMNS[name]
        codes = pc.index_in(lists[name].flatten(), labels).fill_null(-1)
        offsets = pc.subtract(lists[name].offsets, lists[name].offsets[0])
        return about | {"values": _pack_array(codes, "<i4"), "offsets": _pack_array(offsets, "<i4")}

    return {
        "length": len(data.rows),
        "hasItems": any(name in data.kinds for name in ID_COLUMNS),
        "noun": noun,
        "unit": unit,
        "measure": measure,
        "thresholds": {name: float(cast(float, least)) for name, least in thresholds.items()},
        "group": data.group,
        "groups": pack_json(_groups(data)),
        "labels": pack_json(labels.to_pylist()),
        "ids": pack_json(list(data.ids.items())),
        "columns": [column(name) for name in data.kinds],
        "charts": [_pack_chart(data, chart) for chart in charts],
    }


def pack_json(value: object) -> str:
    return _pack(json.dumps(value, allow_nan=False).encode())


def _groups(data: ChartRows) -> list[list[object]]:
    """Each group's name and baskets. Without the run's list, only groups with rows are known."""
    if not data.group:
        return []
    if data.run.groups is None:
        return [[name, None] for name in data.rows[data.group].unique().to_pylist()]
    groups = text.query(
        data.work, "output/charts/rows:cast", data.run.groups, types=["VARCHAR", "BIGINT"]
    )
    return [list(group.values()) for group in groups.to_pylist()]


def _pack_chart(data: ChartRows, chart: Chart) -> Record:
    assert chart.marks
    ranked = data.work.read(chart.marks.ranked).sort_by("rank")
    arrays = {name: _pack_array(ranked[name], "<i4") for name in ("position", "key")}
    about = {"name": chart.name, "title": chart.title, "caption": chart.caption, "hint": chart.hint}
    marks = {name: value for name, value in vars(chart.marks).items() if name != "ranked"}
    return about | arrays | {"spec": pack_json(chart.spec), "marks": pack_json(marks)}


def _as_lists(column: pa.Array) -> pa.ListArray:
    """A text is a list of one label, and NULL a list of none."""
    if pa.types.is_list(column.type):
        return column
    ends = pc.cumulative_sum(column.is_valid().cast(pa.int32()))
    offsets = pa.concat_arrays([pa.array([0], pa.int32()), ends])
    return pa.ListArray.from_arrays(offsets, column.drop_null())


def _pack_array(values: pa.Array | pa.ChunkedArray, dtype: str) -> str:
    return _pack(values.to_numpy(zero_copy_only=False).astype(dtype).tobytes())


def _pack(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, compresslevel=5, mtime=0)).decode()
