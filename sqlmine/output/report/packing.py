"""Packs rows for the page: typed arrays, which a browser reads without parsing."""

import base64
import gzip
import json
import re

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.output.charts import Chart, ChartRows, Record

# A rule's own cell tells these, or they would crowd the table. The download has them all.
UNSHOWN = re.compile(r"consequent|(antecedent|consequent)_count|(?!confidence).*_(before|after)|p")


def pack_rows(data: ChartRows) -> Record:
    """Items and text become codes into one list of labels, in ascending order."""
    lists = {
        name: _as_lists(data.rows[name].combine_chunks())
        for name, kind in data.kinds.items()
        if kind in ("items", "text")
    }
    texts = pa.chunked_array([column.flatten() for column in lists.values()], pa.string())
    labels = pc.unique(texts).sort()
    has_lift = not data.kinds.keys().isdisjoint({"lift", "lift_before"})

    def column(name: str) -> Record:
        shown = name in data.groups or not (has_lift and UNSHOWN.fullmatch(name))
        about = {"name": name, "kind": data.kinds[name], "shown": shown}
        if name not in lists:
            number = {"kind": "number", "isWhole": data.kinds[name] == "whole"}
            return about | number | {"values": _pack_array(data.rows[name], "<f8")}
        codes = pc.index_in(lists[name].flatten(), labels)
        offsets = pc.subtract(lists[name].offsets, lists[name].offsets[0])
        return about | {"values": _pack_array(codes, "<i4"), "offsets": _pack_array(offsets, "<i4")}

    return {
        "length": len(data.rows),
        "labels": pack_json(labels.to_pylist()),
        "columns": [column(name) for name in data.kinds],
    }


def pack_chart(chart: Chart) -> Record:
    marks = None if chart.marks is None else _pack_array(chart.marks, "<i4")
    return {"spec": pack_json(chart.spec), "marks": marks}


def pack_json(value: object) -> str:
    return _pack(json.dumps(value, allow_nan=False).encode())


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
