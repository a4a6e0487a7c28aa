"""Workbooks. A sheet's cells are read as text, and then treated like a CSV file's."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.errors import DataError
from sqlmine.sources.delimited import open_rows
from sqlmine.sources.reading import Reading, Relation, folded, listed
from sqlmine.sources.shape import HEAD_ROWS, find_shape


def open_sheets(reading: Reading, paths: Sequence[Path], *, as_baskets: bool) -> Relation:
    parts = []
    for path in paths:
        rows = _rows(_sheet(path, reading.options.sheet))
        head = [[cell.strip() for cell in row] for row in rows[:HEAD_ROWS].to_pylist()]
        shape = find_shape(reading.options, head, as_baskets=as_baskets)
        parts.append((shape, [rows[shape.skip :]]))
    return open_rows(reading, parts)


def _sheet(path: Path, wanted: str | None) -> pa.RecordBatch:
    import fastexcel  # slow to import, and seldom needed

    try:
        book = fastexcel.read_excel(path)
        names = [n for n in book.sheet_names if wanted is None or folded(n) == folded(wanted)]
        sheets = [book.load_sheet(n, header_row=None, skip_rows=0, dtypes="string") for n in names]
        filled = [sheet for sheet in sheets if sheet.width] or sheets[:1]
        if len(filled) == 1:
            return filled[0].to_arrow()
    except fastexcel.FastExcelError as error:
        cause = str(error).partition("\n")[0]
        raise DataError(f"Cannot read {path.name!r} as a workbook: {cause}") from None
    raise DataError(f"{path.name!r} has the sheets {listed(book.sheet_names)}. Name one as sheet=.")


def _rows(sheet: pa.RecordBatch) -> pa.Array:
    """Columns turned into a list of cells for each row."""
    height, width = sheet.shape
    columns = [column.cast(pa.string()) for column in sheet.columns]
    cells = pc.fill_null(pa.chunked_array(columns, pa.string()).combine_chunks(), "")
    by_row = np.arange(height * width).reshape(width, height).T.ravel()
    return pa.ListArray.from_arrays(np.arange(height + 1) * width, cells.take(by_row))
