"""Workbooks. A sheet's cells are read as text, and then treated like a CSV file's."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.errors import DataError
from sqlmine.read.formats.delimited import open_rows
from sqlmine.read.formats.shape import HEAD_ROWS, Row, find_shape, named_row
from sqlmine.read.options import Options
from sqlmine.read.reading import Reading, Relation, folded, listed


def open_sheets(reading: Reading, paths: Sequence[Path], *, as_baskets: bool) -> Relation:
    parts = []
    for path in paths:
        rows = _sheet(path, reading.options)
        shape = find_shape(reading.options, _head(rows), as_baskets=as_baskets)
        parts.append((shape, [rows[shape.skip :]]))
    return open_rows(reading, parts)


def _sheet(path: Path, options: Options) -> pa.Array:
    """The sheet that is named, or the only one with cells, or with the columns that are named."""
    import fastexcel  # slow to import, and seldom needed

    try:
        book = fastexcel.read_excel(path)
        sheets = [
            _rows(book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_arrow())
            for name in book.sheet_names
            if options.sheet is None or folded(name) == folded(options.sheet)
        ]
    except fastexcel.FastExcelError as error:
        cause = str(error).partition("\n")[0]
        raise DataError(f"Cannot read {path.name!r} as a workbook: {cause}") from None
    fitting = [rows for rows in sheets if named_row(options, _head(rows)) is not None]
    chosen = fitting or [rows for rows in sheets if len(rows)] or sheets[:1]
    if len(chosen) == 1:
        return chosen[0]
    raise DataError(f"{path.name!r} has the sheets {listed(book.sheet_names)}. Name one as sheet=.")


def _head(rows: pa.Array) -> list[Row]:
    return [[cell.strip() for cell in row] for row in rows[:HEAD_ROWS].to_pylist()]


def _rows(sheet: pa.RecordBatch) -> pa.Array:
    """Columns turned into a list of cells for each row."""
    height, width = sheet.shape
    columns = [column.cast(pa.string()) for column in sheet.columns]
    cells = pc.fill_null(pa.chunked_array(columns, pa.string()).combine_chunks(), "")
    by_row = np.arange(height * width).reshape(width, height).T.ravel()
    return pa.ListArray.from_arrays(np.arange(height + 1) * width, cells.take(by_row))
