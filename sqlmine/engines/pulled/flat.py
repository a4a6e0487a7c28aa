"""A result for a database with no arrays: lists as JSON text, and only finite numbers."""

import json
import sys
from contextlib import suppress
from decimal import Decimal

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.model import ID_COLUMNS, SIDES

ITEM_LISTS = {"items", *SIDES}
LARGEST = sys.float_info.max  # stands for infinity, and sorts like it


def lists_of(schema: pa.Schema) -> list[str]:
    return [c.name for c in schema if isinstance(c.type, pa.ListType | pa.LargeListType)]


def storable(rows: pa.Table, has_arrays: bool) -> pa.Table:
    columns = (column.cast(_usual(column.type)) for column in rows.columns)
    return pa.table(list(columns if has_arrays else map(_flat, columns)), rows.column_names)


def with_lists(rows: pa.Table) -> pa.Table:
    """A flat table as the result that it was made from. Any other table stays as it is."""
    lists = ITEM_LISTS | {ID_COLUMNS[name] for name in ITEM_LISTS}
    for place, (name, column) in enumerate(zip(rows.column_names, rows.columns, strict=True)):
        if name in lists and column.null_count == len(column):
            rows = rows.set_column(place, name, pa.nulls(len(column), pa.list_(pa.string())))
        elif name in lists and pa.types.is_string(column.type):
            with suppress(ValueError, TypeError):
                texts = column.fill_null("null").to_pylist()
                parsed = pa.array([json.loads(text, parse_float=Decimal) for text in texts])
                if pa.types.is_list(parsed.type):
                    rows = rows.set_column(place, name, parsed)
        elif pa.types.is_null(column.type):  # which Arrow cannot compute with
            rows = rows.set_column(place, name, column.cast(pa.int64()))
        elif pa.types.is_float64(column.type):
            is_infinite = pc.equal(pc.abs(column), LARGEST)
            restored = pc.if_else(is_infinite, pc.multiply(column, 2.0), column)
            rows = rows.set_column(place, name, restored)
    return rows


def _usual(kind: pa.DataType) -> pa.DataType:
    """The one type of its family that every driver takes."""
    if isinstance(kind, pa.ListType | pa.LargeListType):
        return pa.list_(_usual(kind.value_type))
    if pa.types.is_integer(kind):
        return pa.decimal128(20) if kind == pa.uint64() else pa.int64()
    if pa.types.is_floating(kind):
        return pa.float64()
    is_text = kind in (pa.large_string(), pa.null()) or pa.types.is_dictionary(kind)
    return pa.string() if is_text else kind


def _flat(column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
    if pa.types.is_list(column.type):
        lists = column.to_pylist()
        return pa.array([None if items is None else _json(items) for items in lists], pa.string())
    if pa.types.is_floating(column.type):
        finite = pc.if_else(pc.is_inf(column), pc.multiply(pc.sign(column), LARGEST), column)
        return pc.if_else(pc.is_nan(column), None, finite)
    if pa.types.is_timestamp(column.type):  # an instant becomes its time in UTC
        return column.cast(pa.timestamp(column.type.unit))
    return column


def _json(items: list[object]) -> str:
    def spelt(item: object) -> str:
        if isinstance(item, Decimal):
            return f"{item:f}"
        return json.dumps(item, ensure_ascii=False, default=str)

    return f"[{', '.join(map(spelt, items))}]"
