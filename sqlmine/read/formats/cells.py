"""Turns delimited text into cells, by DuckDB's CSV reader.

That reader takes only regular UTF-8 files, so any other text goes to it through a temporary one.
"""

import re
import secrets
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.errors import DatabaseError, DataError
from sqlmine.read import files
from sqlmine.read.formats.text import BLANKS, MAX_LINE
from sqlmine.read.reading import Reading, question, shortened

ROW_END = "\0"  # which no text holds


class CellReader:
    """Gives SQL for the cells of some text. `cell_reader` then checks what that SQL rejected."""

    def __init__(self, reading: Reading, folder: Path) -> None:
        self.reading, self.folder = reading, folder
        self.rejects = f"sqlmine_{secrets.token_hex(4)}_rejects"
        self.names: dict[Path, str] = {}  # of the user's files, by their copies

    def copy(self, name: str, blocks: Iterable[bytes]) -> Path:
        path = self.folder / str(len(self.names))
        self.names[path] = name
        with path.open("wb") as file:
            file.writelines(blocks)
        return path

    def scan(
        self, paths: list[Path], delimiter: str, width: int, bare_na: bool, skip: int = 0
    ) -> str:
        """A table function with the text columns `cell_0`, `cell_1` and so on."""
        return self.reading.work.render(
            "read/formats/delimited:scan",
            files=files.literal(paths),
            delimiter=delimiter.replace("'", "''"),
            width=width,
            bare_na=bare_na,
            skip=skip,
            buffer=min(4 * MAX_LINE, max(path.stat().st_size for path in paths)) + 1024,
            rejects=self.rejects,
        )


@contextmanager
def cell_reader(reading: Reading) -> Iterator[CellReader]:
    """Faulty rows are set aside and raised at the end, as a failure would abort a transaction."""
    work = reading.work
    parent = work.temp_directory if Path(work.temp_directory or "").is_dir() else None
    with tempfile.TemporaryDirectory(prefix="sqlmine_", dir=parent) as folder:
        reader, faults = CellReader(reading, Path(folder)), []
        try:
            yield reader
            ask = work.render("read/formats/delimited:first_reject", reader.rejects)
            with suppress(DatabaseError):  # nothing was read, so there is no such table
                faults = work.engine.fetch(ask).to_pylist()
        finally:
            work.engine.drop(reader.rejects)
            work.engine.drop(f"{reader.rejects}_scans")
    for fault in faults:
        line = shortened(fault["csv_line"].strip().partition("\n")[0])
        name = reader.names.get(path := Path(fault["file_path"]), path.name)
        if "COLUMNS" not in fault["error_type"]:
            raise DataError(
                f"{name!r} has a quote that is not closed, or text after a closing quote, at"
                f" {line}. Put such a cell in quotes, and double the quotes within it."
            )
        cause = (
            f"{name!r} has a row with {'fewer' if 'MISSING' in fault['error_type'] else 'more'}"
            f" cells than columns: {line}. Mend that row; a cell with a delimiter needs quotes."
        )
        options = reading.options
        if options.bins or options.stated_layout == "long":
            raise DataError(cause)
        lines = {"layout": "baskets", **({"item": None} if options.item else {})}
        raise question(cause, {"if each line is a basket": lines})


def tight(text: str, delimiter: str) -> str:
    """Without the spaces before an opening quote, of which the reader allows only one."""
    if not ('"' in text and '  "' in text):
        return text
    divider = re.escape(delimiter)
    return re.sub(rf'(?m)(?:^|(?<={divider})) +(?="[^" \n{divider}])', "", text)


def rows(reading: Reading, name: str, text: str, delimiter: str, *, bare_na: bool) -> pa.Array:
    """Rows of any length, each as a list of trimmed cells that are null where empty.

    The reader needs a fixed width, so it is given a cell a line, and a mark beside a row's last:
    `tea,jam` goes as `tea,` and `jam,<mark>`. Within quotes that is undone afterwards.
    """
    cell_end, row_end = f"{delimiter}\n", f"{delimiter}{ROW_END}\n"
    lines = text.replace("\n", ROW_END).replace(delimiter, cell_end).replace(ROW_END, row_end)
    with cell_reader(reading) as reader:
        scan = reader.scan([reader.copy(name, [lines.encode()])], delimiter, 2, bare_na)
        found = reading.work.engine.fetch(reading.work.render("tables:copy", table=scan))
    cells = found["cell_0"].combine_chunks()
    if '"' in text:
        cells = pc.replace_substring(
            pc.replace_substring(cells, row_end, "\n"), cell_end, delimiter
        )
    cells = pc.utf8_trim(cells, BLANKS)
    ends = np.flatnonzero(found["cell_1"].is_valid()) + 1
    return pa.ListArray.from_arrays(np.r_[0, ends], pc.if_else(pc.equal(cells, ""), None, cells))
