"""A driver's values as Arrow's, and Arrow's types as SQLAlchemy's."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from operator import itemgetter
from typing import Any

import pyarrow as pa
import sqlalchemy as sa
from sqlalchemy.dialects import mysql

from sqlmine.engines.widening import MixedTypesError, as_decimals

SQL_TYPES: dict[Any, sa.types.TypeEngine[Any]] = {
    pa.types.is_boolean: sa.Boolean(),
    pa.types.is_integer: sa.BigInteger(),
    pa.types.is_floating: sa.Double(),
    pa.types.is_date: sa.Date(),
    pa.types.is_time: sa.Time(),
    pa.types.is_binary: sa.LargeBinary(),
}
MICROSECONDS = mysql.DATETIME(fsp=6)  # by default it keeps whole seconds


def from_rows(rows: Sequence[Any], names: Sequence[str]) -> pa.Table:
    places = names if rows and isinstance(rows[0], Mapping) else range(len(names))
    columns = (list(map(itemgetter(place), rows)) for place in places)
    return pa.table(list(map(_from_values, columns, names)), list(names))


def _from_values(values: list[Any], name: str) -> pa.Array:
    try:
        try:
            array = pa.array(values, from_pandas=True)
        except OverflowError:  # an unsigned or longer integer
            array = pa.array([None if value is None else Decimal(value) for value in values])
    except (pa.ArrowException, ArithmeticError, TypeError) as error:
        raise MixedTypesError(name, str(error)) from None
    if pa.types.is_binary(array.type) and any(isinstance(value, str) for value in values):
        raise MixedTypesError(name, "binary and string")  # Arrow would make them equal
    if isinstance(array.type, pa.UuidType):  # as text, which any database takes back
        return pa.array([value and str(value) for value in values], pa.string())
    return array


def from_adbc(batch: pa.Table) -> pa.Table:
    """Where a driver has no Arrow type for a column, it gives the values' bytes or text."""
    for place, column in enumerate(batch.schema):
        if isinstance(column.type, pa.OpaqueType):
            stored = batch.column(place).cast(column.type.storage_type)
            if column.type.type_name == "numeric":
                stored = as_decimals(stored)
            elif column.type.type_name == "uuid":
                uuids = stored.cast(pa.binary(16)).cast(pa.uuid())
                stored = _from_values(uuids.to_pylist(), column.name)
            else:
                stored = _as_text(stored)
            batch = batch.set_column(place, column.name, stored)
    return batch


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    try:
        return column.cast(pa.string())
    except pa.ArrowInvalid:
        return column


def sql_type(kind: pa.DataType) -> sa.types.TypeEngine[Any]:
    if pa.types.is_list(kind):
        return sa.ARRAY(sql_type(kind.value_type))
    if pa.types.is_decimal(kind):
        return sa.Numeric(kind.precision, kind.scale)
    if pa.types.is_timestamp(kind):
        return sa.DateTime(bool(kind.tz)).with_variant(MICROSECONDS, "mysql", "mariadb")
    return next((sql for fits, sql in SQL_TYPES.items() if fits(kind)), sa.UnicodeText())
