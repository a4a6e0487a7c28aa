"""Moves Arrow rows to and from PostgreSQL as COPY's CSV, a whole column at a time."""

import io
import re
from collections.abc import Iterator, Mapping

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.json

from sqlmine.engines.widening import DECIMAL_DIGITS, as_decimals
from sqlmine.errors import DataError

OPTIONS = "(FORMAT csv, ENCODING 'UTF8')"
ROWS_PER_WRITE = 100_000
BLOCK_BYTES = 2**24  # Arrow reads no value longer than a block

SQL_TYPES = {
    pa.bool_(): "BOOLEAN",
    pa.int16(): "SMALLINT",
    pa.int32(): "INTEGER",
    pa.int64(): "BIGINT",
    pa.float32(): "REAL",
    pa.float64(): "DOUBLE PRECISION",
    pa.date32(): "DATE",
    pa.time64("us"): "TIME WITHOUT TIME ZONE",
    pa.timestamp("us"): "TIMESTAMP WITHOUT TIME ZONE",
    pa.timestamp("us", "UTC"): "TIMESTAMP WITH TIME ZONE",
}
ARROW_TYPES = {sql: arrow for arrow, sql in SQL_TYPES.items() if not pa.types.is_time(arrow)}


def sql_types(rows: pa.Table, item_types: Mapping[str, str]) -> dict[str, str]:
    """The type of each column, with items in the source's own."""
    return {field.name: _sql_type(field.type, item_types.get(field.name)) for field in rows.schema}


def _sql_type(kind: pa.DataType, item_type: str | None) -> str:
    if _is_list(kind):
        return f"{_sql_type(kind.value_type, item_type)}[]"
    if item_type or kind in SQL_TYPES:
        return item_type or SQL_TYPES[kind]
    if pa.types.is_decimal(kind):
        return f"NUMERIC({kind.precision},{kind.scale})"
    if pa.types.is_integer(kind):
        return "INTEGER" if kind.bit_width < 32 else "BIGINT"
    if pa.types.is_timestamp(kind):
        return SQL_TYPES[pa.timestamp("us", kind.tz and "UTC")]
    return "TEXT"


def encode(rows: pa.Table) -> Iterator[memoryview]:
    for batch in rows.to_batches(ROWS_PER_WRITE):
        columns = [_array_literals(c) if _is_list(c.type) else c for c in batch.columns]
        sink = io.BytesIO()
        options = pyarrow.csv.WriteOptions(include_header=False)
        pyarrow.csv.write_csv(pa.table(columns, batch.schema.names), sink, options)
        yield sink.getbuffer()


def as_text(column: pa.Array) -> pa.Array:
    """Values as PostgreSQL reads them."""
    return _array_literals(column) if _is_list(column.type) else column.cast(pa.string())


def outgoing(column: str, kind: str) -> str:
    """How to select a column for `decode`. Arrays go as JSON, which Arrow can parse."""
    return f"json_build_object('v', CAST({column} AS TEXT[]))" if kind.endswith("[]") else column


def decode(data: bytes, types: Mapping[str, str]) -> pa.Table:
    text = pa.schema(dict.fromkeys(types, pa.string())).empty_table()
    if data:
        text = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=list(types), block_size=BLOCK_BYTES),
            pyarrow.csv.ParseOptions(newlines_in_values=True, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(
                column_types=text.schema,
                null_values=[""],
                strings_can_be_null=True,
                quoted_strings_can_be_null=False,
            ),
        )
    try:
        return pa.table({name: _typed(text[name], kind) for name, kind in types.items()})
    except pa.ArrowInvalid as error:
        raise DataError(
            f"A value does not fit its type outside PostgreSQL ({error}). "
            "Cast the column to text in a query, or leave the value out with where=."
        ) from error


def _typed(text: pa.ChunkedArray, kind: str) -> pa.ChunkedArray:
    """The Arrow type that DuckDB gives for the same values. UUIDs and the like stay text."""
    if kind.endswith("[]"):
        lists = [_parse_arrays(chunk) for chunk in text.chunks if len(chunk)]
        whole = pa.chunked_array(lists, pa.list_(pa.string())).combine_chunks()
        values = _typed(pa.chunked_array([whole.values]), kind[:-2]).combine_chunks()
        return pa.ListArray.from_arrays(whole.offsets, values, mask=whole.is_null())
    if kind == "BOOLEAN":
        return pc.starts_with(text, "t")
    if declared := re.fullmatch(r"NUMERIC\((\d+),(\d+)\)", kind):
        return as_decimals(text).cast(
            pa.decimal128(min(int(declared[1]), DECIMAL_DIGITS), int(declared[2]))
        )
    if kind == "NUMERIC":
        return as_decimals(text)
    return text.cast(ARROW_TYPES.get(re.sub(r"\(\d+\)", "", kind), pa.string()))


def _parse_arrays(objects: pa.Array) -> pa.Array:
    lines = pc.binary_join(pa.ListArray.from_arrays([0, len(objects)], objects), "\n")[0]
    return pyarrow.json.read_json(
        pa.BufferReader(lines.as_buffer()),
        pyarrow.json.ReadOptions(block_size=BLOCK_BYTES),
        pyarrow.json.ParseOptions(pa.schema({"v": pa.list_(pa.string())})),
    )["v"].combine_chunks()


def _array_literals(lists: pa.Array) -> pa.Array:
    values = lists.flatten().cast(pa.string())
    if not pa.types.is_integer(lists.type.value_type):
        escaped = pc.replace_substring_regex(values, r'(["\\])', r"\\\1")
        values = pc.binary_join_element_wise('"', escaped, '"', "")
    lengths = pc.list_value_length(lists).fill_null(0).cast(pa.int32())
    offsets = pa.concat_arrays([pa.array([0], pa.int32()), pc.cumulative_sum(lengths)])
    elements = pa.ListArray.from_arrays(offsets, values.fill_null("NULL"), mask=lists.is_null())
    return pc.binary_join_element_wise("{", pc.binary_join(elements, ","), "}", "")


def _is_list(kind: pa.DataType) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind))
