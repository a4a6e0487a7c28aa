"""Data frames, Arrow objects, DuckDB relations and lists of lists."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import accumulate, chain
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa

from sqlmine.errors import DatabaseError, DataError
from sqlmine.read.reading import Reading, Relation, column_names, shortened

_UNFIT = (pa.ArrowException, OverflowError, TypeError)


def open_frame(reading: Reading, frame: Any) -> Relation:
    if isinstance(frame, duckdb.DuckDBPyRelation):
        try:
            return reading.relation(reading.cleanup.enter_context(reading.registered(frame)))
        except DatabaseError:
            pass  # It belongs to another connection, so its rows come by way of Arrow.
    ids: tuple[str, ...] = ()
    try:
        if type(frame).__module__.partition(".")[0] == "pandas":
            rows, ids = _from_pandas(reading, frame)
        else:
            rows = pa.table(frame)
    except (*_UNFIT, duckdb.Error, ValueError) as error:
        raise DataError(f"The {type(frame).__name__} cannot be read as a table: {error}") from None
    return open_arrow(reading, _named(reading, rows, ids), ids=ids)


def open_arrow(reading: Reading, rows: pa.Table, **facts: Any) -> Relation:
    if not rows.num_columns:
        raise DataError("The source has no columns. Give one that has some.")
    name = reading.cleanup.enter_context(reading.registered(rows))
    return reading.relation(name, rows=rows.num_rows, **facts)


def open_lists(reading: Reading, baskets: Iterable[Any]) -> Relation:
    """Lists of items, unless they are the rows of a table, as mlxtend's encoder gives them."""
    options = reading.options
    is_table = options.column_names or options.stated_layout in ("onehot", "attributes")
    array = baskets.toarray() if hasattr(baskets, "toarray") else baskets  # SciPy's sparse ones
    if isinstance(array, np.ndarray) and array.ndim == 2 and options.stated_layout != "baskets":
        flags = array.dtype.kind in "biuf" and ((array == 0) | (array == 1)).all()
        if flags or is_table:
            return _from_columns(reading, np.asarray(array).T, "onehot" if flags else None)
    baskets = [() if basket is None else basket for basket in array]
    for shape in set(map(type, baskets)):
        if issubclass(shape, str | bytes | Mapping) or not hasattr(shape, "__len__"):
            odd = next(basket for basket in baskets if type(basket) is shape)
            raise DataError(f"Each basket must be a list of items, but one is {shortened(odd)}.")
    cells = list(chain.from_iterable(baskets))
    flags = bool(cells) and all(isinstance(cell, bool | np.bool_) for cell in cells)
    if is_table or (flags and options.stated_layout != "baskets"):
        if len(set(map(len, baskets))) > 1:
            raise DataError("The lists differ in length, so they are not the rows of a table.")
        return _from_columns(reading, zip(*baskets, strict=True), "onehot" if flags else None)
    items = _values(reading, cells, "The items")
    if pa.types.is_nested(items.type):
        raise DataError("An item cannot be a list or a record. Give texts, numbers or dates.")
    ends = pa.array(list(accumulate(map(len, baskets), initial=0)), pa.int64())
    rows = pa.table({"items": pa.LargeListArray.from_arrays(ends, items)})
    return open_arrow(reading, rows, items="items")


def _from_columns(reading: Reading, columns: Iterable[Any], layout: str | None) -> Relation:
    """Columns are numbered from 0 unless they are named, as in pandas."""
    arrays = {
        str(n): _values(reading, c, f"The values of column {n}") for n, c in enumerate(columns)
    }
    return open_arrow(reading, _named(reading, pa.table(arrays)), layout=layout)


def _named(reading: Reading, rows: pa.Table, ids: tuple[str, ...] = ()) -> pa.Table:
    """With the names of `column_names=` for the columns after the `ids`."""
    if not (names := reading.options.column_names):
        return rows
    if len(names) != (width := rows.num_columns - len(ids)):
        raise DataError(
            f"There are {width:,} columns, but {len(names):,} names. Give one for each."
        )
    return rows.rename_columns(list(column_names([*ids, *names])))


def _from_pandas(reading: Reading, frame: Any) -> tuple[pa.Table, tuple[str, ...]]:
    """Column by column, since pandas' own export fails on any sparse or mixed column."""
    frame = frame.to_frame(frame.name or "items") if frame.ndim == 1 else frame
    index = {name: frame.index.get_level_values(name) for name in frame.index.names if name}
    index = {name: values for name, values in index.items() if name not in frame.columns}
    names, columns = [], []
    for name, values in chain(index.items(), frame.items()):
        names.append(str(name))
        dense = values.sparse.to_dense() if hasattr(values, "sparse") else values
        if re.match("interval|period", str(getattr(dense.dtype, "categories", dense).dtype)):
            # As `pandas.cut` shows them: Arrow would make records of them.
            dense = dense.astype("category").map(str, na_action="ignore")
        columns.append(_values(reading, dense, f"The values of {name!r}"))
    return pa.Table.from_arrays(columns, names), tuple(map(str, index))


def _values(reading: Reading, values: Any, what: str) -> pa.Array:
    try:
        array = pa.array(values, from_pandas=True)
    except UnicodeError as error:
        raise DataError(f"{what} are not all valid text: {error}. Mend them.") from None
    except _UNFIT:
        pass
    else:
        if pa.types.is_null(array.type):
            return array.cast(pa.string())
        if not pa.types.is_binary(array.type) or not any(type(v) is str for v in values):
            return array
    present = [None if _is_absent(value) else value for value in values]
    if any(isinstance(value, frozenset) for value in present):  # Arrow knows only plain sets
        return _values(reading, [list(v) if isinstance(v, frozenset) else v for v in present], what)
    if all(type(value) is int and abs(value) < 10**38 for value in present if value is not None):
        return pa.array([v if v is None else Decimal(v) for v in present], pa.decimal128(38, 0))
    if any(isinstance(value, list | tuple | set | dict) for value in present):
        raise DataError(f"{what} hold lists of mixed types. Convert them to one type.")
    reading.notes.append(f"{what} are of mixed types, and were read as text.")
    return pa.array([value if value is None else str(value) for value in present], pa.string())


def _is_absent(value: object) -> bool:
    return not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT")
