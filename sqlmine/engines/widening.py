"""One type for each column of a stream, whose batches may each have seen other values."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.errors import DataError

DECIMAL_DIGITS = 38  # the most that DuckDB holds


class MixedTypesError(DataError):
    def __init__(self, column: str, cause: str) -> None:
        super().__init__(
            f"No one type holds all the values of {column!r} ({cause}). "
            "Cast it in the database's SQL, or leave it out."
        )
        self.column, self.cause = column, cause


def widest(schemas: Sequence[pa.Schema]) -> pa.Schema:
    """A cast to it raises `pa.ArrowInvalid` rather than change a value."""
    columns = zip(*schemas, strict=True)
    return pa.schema([(alike[0].name, _widest(alike)) for alike in columns])


def as_decimals(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """Numbers of any scale. A decimal has no NaN, which is a missing value anyway."""
    text = pc.if_else(pc.equal(pc.ascii_lower(text), "nan"), None, text)
    fractions = pc.replace_substring_regex(text, r"^[^.]*\.?", "")
    scale = pc.max(pc.binary_length(fractions)).as_py() or 0
    return text.cast(pa.decimal128(DECIMAL_DIGITS, min(scale, DECIMAL_DIGITS)))


def _widest(columns: Sequence[pa.Field]) -> pa.DataType:
    kinds = {_in_utc(column.type) for column in columns} - {pa.null()}
    if {pa.binary(), pa.string()} <= kinds:  # Arrow would make a text equal to its bytes
        raise MixedTypesError(columns[0].name, "binary and string")
    decimals = [kind for kind in kinds if pa.types.is_decimal(kind)]
    if decimals and all(kind in decimals or pa.types.is_integer(kind) for kind in kinds):
        return pa.decimal128(DECIMAL_DIGITS, min(max(k.scale for k in decimals), DECIMAL_DIGITS))
    try:
        each = [pa.schema({"value": kind}) for kind in kinds or [pa.null()]]
        return pa.unify_schemas(each, promote_options="permissive").types[0]
    except pa.ArrowException:
        raise MixedTypesError(columns[0].name, " and ".join(sorted(map(str, kinds)))) from None


def _in_utc(kind: pa.DataType) -> pa.DataType:
    return pa.timestamp(kind.unit, "UTC") if getattr(kind, "tz", None) else kind
