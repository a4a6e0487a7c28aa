"""Writes an Excel workbook: a sheet for each answer, and one about the run."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import count
from tempfile import TemporaryDirectory
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.errors import LimitError
from sqlmine.model import ID_COLUMNS
from sqlmine.output import text
from sqlmine.output.columns import Style, style_of
from sqlmine.output.record import RecordedRows, plural
from sqlmine.output.scope import title_of
from sqlmine.output.xlsx import about
from sqlmine.output.xlsx.sheet import HEADING, TEXT, Sheet, text_width

MAX_ROWS = 2**20 - 1  # beneath the heading
MAX_NAME_LENGTH = 31
WIDEST = 52  # longer text wraps

NUMBER_FORMATS = {
    "whole": "#,##0",
    "share": "[=0]0.00%;[<0.0001]0.0000%;0.00%",
    "points": "+0.00%;-0.00%;0.00%",
    "p": "[<0.001]0.0E+00;0.000",
    "money": "#,##0.00",
    "rough": "#,##0.0",
    "number": "[>=1]#,##0.00;0.000",
}


def write_xlsx(result: RecordedRows, stream: IO[bytes]) -> None:
    """The rows come first, as that is the sheet which a program reads by default."""
    answers = {plural(result.noun).capitalize(): result}
    write_workbook(title_of(result), answers, stream, about_first=False)


def write_workbook(
    title: str, answers: Mapping[str, RecordedRows], stream: IO[bytes], *, about_first: bool = True
) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    if (longest := max(map(len, answers.values()))) > MAX_ROWS:
        raise LimitError(
            f"A sheet holds {MAX_ROWS:,} rows, and this result has {longest:,}. "
            "Write .parquet or .csv, or ask for fewer rows."
        )
    sheets = dict(zip(answers, _sheet_names(answers), strict=True))
    with TemporaryDirectory(prefix="sqlmine_", ignore_cleanup_errors=True) as folder:
        book = Workbook(stream, {"constant_memory": True, "use_zip64": True, "tmpdir": folder})
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same result is the same bytes
        for name in (
            [about.NAME, *sheets.values()] if about_first else [*sheets.values(), about.NAME]
        ):
            book.add_worksheet(name)
        about.write_about(book, title, answers, sheets)
        for name, result in answers.items():
            _write_rows(book, sheets[name], result)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the disk's own error, which the caller explains


def _sheet_names(names: Iterable[str]) -> Iterator[str]:
    """As near to these as Excel allows. It counts in UTF-16, and keeps "History" for itself."""
    taken = {about.NAME.lower(), "history"}
    for name in names:
        stem = re.sub(r"[\[\]:*?/\\\x00-\x1f\ufffe\uffff]", " ", name).encode("utf-16-le")
        for number in count(1):
            end = f" ({number})" if number > 1 else ""
            start = stem[: 2 * (MAX_NAME_LENGTH - len(end))].decode("utf-16-le", "ignore")
            sheet = (start.strip("' ") or "Answer") + end
            if sheet.lower() not in taken:
                break
        taken.add(sheet.lower())
        yield sheet


def _write_rows(book: Any, name: str, result: RecordedRows) -> None:
    cells, schema = _cells(result), result.to_arrow().schema
    styles = {column: style_of(schema, column) for column in cells.column_names}
    widths = [_width(column, cells[column], style) for column, style in styles.items()]
    sheet = Sheet(book.get_worksheet_by_name(name), widths)
    sheet.page.freeze_panes(1, 0)
    sheet.page.autofilter(0, 0, len(cells), len(styles) - 1)
    sheet.page.repeat_rows(0)
    sheet.page.set_landscape()

    headings, looks = zip(*(map(book.add_format, _looks(s)) for s in styles.values()), strict=True)
    sheet.append(cells.column_names, headings)
    for page in text.pages(cells.to_reader(), result.origin.resources.tuning):
        for row in zip(*(column.to_pylist() for column in page.columns), strict=True):
            sheet.append(row, looks)


def _looks(style: Style) -> tuple[Mapping[str, object], Mapping[str, object]]:
    """Of a column's heading, which keeps clear of the filter's button, and of its cells."""
    if style not in NUMBER_FORMATS:
        return HEADING, TEXT
    heading = HEADING | {"align": "right", "indent": 2}
    return heading, {"num_format": NUMBER_FORMATS[style], "valign": "top"}


def _cells(result: RecordedRows) -> pa.Table:
    """The rows as numbers and plain text, with each column of ids beside its names."""
    rows = result.to_arrow()
    beside = (column for name in rows.column_names for column in (name, ID_COLUMNS.get(name)))
    rows = rows.select([name for name in dict.fromkeys(beside) if name in rows.column_names])
    as_text = [style_of(rows.schema, name) == "text" for name in rows.column_names]
    with text.workspace(result.origin.resources) as work:
        cells = text.query(work, "output/xlsx", rows, as_text=as_text)
    return cells.rename_columns(rows.column_names)


def _width(name: str, column: pa.ChunkedArray, style: Style) -> float:
    """A number that is wider than its column would read ####."""
    if style in NUMBER_FORMATS:
        largest = pc.max(pc.abs(column.cast(pa.float64(), safe=False))).as_py() or 0
        needed = max(8.0, len(f"{largest:,.2f}")) + 2
    else:
        needed = max(map(text_width, column.unique().drop_null().to_pylist()), default=0) + 3
    return min(WIDEST, max(needed, text_width(name) + 5))
