"""Workbooks. A sheet's cells are written as CSV, and then read like such a file."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from sqlmine.errors import DataError
from sqlmine.read.formats.delimited import open_delimited
from sqlmine.read.formats.shape import named_row
from sqlmine.read.formats.text import BLANKS
from sqlmine.read.options import Options
from sqlmine.read.reading import Reading, Relation, Row, folded, listed, question


def open_sheets(reading: Reading, paths: Sequence[Path], *, as_baskets: bool) -> Relation:
    files = ((path.name, iter([_as_csv(path, reading.options)])) for path in paths)
    return open_delimited(reading, files, ",", as_baskets=as_baskets)


def _as_csv(path: Path, options: Options) -> str:
    """The sheet that is named, or the only one with cells, or with the columns that are named."""
    import fastexcel  # slow to import, and seldom needed

    try:
        book = fastexcel.read_excel(path)
        names = book.sheet_names
        asked = [name for name in names if folded(name) == folded(options.sheet or name)]
        sheets = {name: _cells(book, name)[options.skip_lines or 0 :] for name in asked}
    except fastexcel.FastExcelError as error:
        cause = str(error).partition("\n")[0]
        raise DataError(f"Cannot read {path.name!r} as a workbook: {cause}") from None
    fitting = [name for name in asked if named_row(options, _head(sheets[name])) is not None]
    chosen = fitting or [name for name in asked if len(sheets[name])] or asked[:1]
    if len(chosen) != 1:
        ways = {f"for sheet {names.index(name) + 1}": {"sheet": name} for name in chosen or names}
        raise question(f"{path.name!r} has the sheets {listed(names)}.", ways)
    written = io.BytesIO()
    csv.write_csv(sheets[chosen[0]], written, csv.WriteOptions(include_header=False))
    return written.getvalue().decode().replace("\0", "")


def _head(sheet: pa.Table) -> list[Row]:
    return [[cell or "" for cell in row.values()] for row in sheet[:50].to_pylist()]


def _cells(book: Any, name: str) -> pa.Table:
    """A sheet's cells as text. That is rounded to nine decimals, so numbers are read again."""
    texts, numbers = (
        book.load_sheet(name, header_row=None, skip_rows=0, dtypes=dtypes).to_arrow()
        for dtypes in ("string", "float")
    )
    columns = []
    for text, number in zip(texts.columns, numbers.columns, strict=True):
        cells, exact = pc.utf8_trim(text.cast(pa.string()), BLANKS), number.cast(pa.float64())
        is_plain = pc.match_substring_regex(cells, r"^-?\d+(\.\d+)?$")
        shown = pc.if_else(is_plain, cells, None).cast(pa.float64())
        is_rounded = pc.fill_null(pc.not_equal(shown, exact), False)
        digits = [f"{value:.15g}" for value in exact.filter(is_rounded).to_pylist()]  # as Excel's
        cells = pc.replace_with_mask(cells, is_rounded, pa.array(digits, pa.string()))
        columns.append(pc.if_else(pc.equal(cells, ""), None, cells))
    return pa.table(columns, texts.column_names)
