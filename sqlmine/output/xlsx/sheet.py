"""`Sheet`: a worksheet that is written a row at a time, and in which text is only ever text."""

import re
from collections.abc import Sequence
from math import ceil, isfinite
from typing import Any

from sqlmine.errors import LimitError

MAX_CELL_LENGTH = 32_767
MAX_EXACT = 10**15  # a spreadsheet rounds larger whole numbers
LINE_HEIGHT, MAX_HEIGHT = 15, 409  # points

# The quote prefix keeps text that starts like a formula from becoming one when it is edited.
TEXT = {"quote_prefix": True, "text_wrap": True, "align": "left", "valign": "top"}
HEADING = TEXT | {"bold": True, "font_color": "white", "bg_color": "#1f5fa8"}

# XlsxWriter takes text within <r> and </r> for XML, and escapes only the first of two codes such
# as _x0041_ that share an underscore. LibreOffice takes shorter ones for codes too. Text that is
# written in runs cut at these places is safe.
RUN_ENDS = re.compile(r"(?<=^<)(?=r>)|(?<=_)(?=x[0-9A-Fa-f]{1,4}_)")
WIDE = re.compile("[\u2e80-\U0010ffff]")


class Sheet:
    """`page` is XlsxWriter's worksheet, and a `look` one of its formats."""

    def __init__(self, page: Any, widths: Sequence[float]) -> None:
        self.page, self.widths, self.row = page, widths, 0
        page.fit_to_pages(1, 0)
        for column, width in enumerate(widths):
            page.set_column(column, column, width)

    def append(self, values: Sequence[Any] = (), looks: Sequence[Any] = ()) -> None:
        page, row, lines = self.page, self.row, 1
        for column, (value, look) in enumerate(zip(values, looks, strict=True)):
            if isinstance(value, str):
                self._write_text(column, value, look)
                lines = max(lines, ceil(text_width(value) / self.widths[column]))
            elif value is None or value != value:
                continue
            elif abs(value) < MAX_EXACT or (isinstance(value, float) and isfinite(value)):
                page.write_number(row, column, value, look)
            else:
                page.write_string(row, column, str(value), look)
        if lines > 1:  # not every spreadsheet fits a row to its wrapped text
            page.set_row(row, min(MAX_HEIGHT, LINE_HEIGHT * lines))
        self.row += 1

    def _write_text(self, column: int, value: str, look: Any) -> None:
        if (length := len(value.encode("utf-16-le")) // 2) > MAX_CELL_LENGTH:
            raise LimitError(
                f"A cell holds {MAX_CELL_LENGTH:,} characters, and this result needs {length:,}. "
                "Write .parquet or .csv."
            )
        first, *rest = RUN_ENDS.split(value)
        if rest:
            self.page.write_rich_string(self.row, column, first, look, *rest, look)
        else:
            self.page.write_string(self.row, column, value, look)


def text_width(text: str) -> float:
    """In digits, as the width of a column is. Capitals and ideographs are wider."""
    wide = 0 if text.isascii() else len(WIDE.findall(text))
    return (1.25 if text.isupper() else 1) * len(text) + wide
