"""A result for the eye: as a plain table, and in a notebook."""

import io
from dataclasses import dataclass
from html import escape
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.engines.workspace import Workspace
from sqlmine.output import record, text
from sqlmine.output.record import RecordedRows

SHOWN_ROWS = 20


@dataclass(frozen=True)
class Preview:
    """The first rows as text that is safe for a terminal."""

    names: list[str]
    numeric: list[bool]
    rows: list[list[str]]
    left_out: int


def preview(table: pa.Table, limit: int = SHOWN_ROWS) -> Preview:
    with Workspace.private() as work:
        names, *rows = (list(row.values()) for row in _cells(work, table[:limit]).to_pylist())
    return Preview(names, _numeric(table), rows, len(table) - len(rows))


def write_aligned(result: RecordedRows, stream: IO[bytes]) -> None:
    _align(result.to_arrow(), stream)


def _align(table: pa.Table, stream: IO[bytes]) -> None:
    with Workspace.private() as work:
        cells, numeric = _cells(work, table), _numeric(table)
        layout = {"widths": [pc.max(pc.utf8_length(c)).as_py() for c in cells], "numeric": numeric}
        stream.writelines(text.lines(work, "output/display:aligned", cells.to_reader(), **layout))


def as_text(result: RecordedRows) -> str:
    _align(result.to_shown()[:SHOWN_ROWS], table := io.BytesIO())
    lines = [record.headline(result), table.getvalue().decode().rstrip("\n"), *_remarks(result)]
    return "\n".join(lines)


def as_html(result: RecordedRows) -> str:
    shown = preview(result.to_shown())
    sides = ["right" if is_number else "left" for is_number in shown.numeric]

    def row(tag: str, cells: list[str]) -> str:
        opened = (f'<{tag} style="text-align:{side}">' for side in sides)
        pairs = zip(opened, cells, strict=True)
        return f"<tr>{''.join(f'{start}{escape(cell)}</{tag}>' for start, cell in pairs)}</tr>"

    # The classes keep a notebook from reading "$1 off $5" as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<p><strong>{escape(record.headline(result))}</strong></p>"
        f"<table><thead>{row('th', shown.names)}</thead>"
        f"<tbody>{''.join(row('td', cells) for cells in shown.rows)}</tbody></table>"
        f"{''.join(f'<p>{escape(remark)}</p>' for remark in _remarks(result))}</div>"
    )


def _cells(work: Workspace, table: pa.Table) -> pa.Table:
    """The heading and the rows, each value as text."""
    parts = [text.heading(table.schema).read_all(), *text.pages(table.to_reader(), work.tuning)]
    return pa.concat_tables(text.query(work, "output/display:shown", rows) for rows in parts)


def _numeric(table: pa.Table) -> list[bool]:
    return [column.is_number for column in text.columns_of(table.schema)]


def _remarks(result: RecordedRows) -> list[str]:
    left_out = len(result) - SHOWN_ROWS
    said = [f"... and {left_out:,} more"] * (left_out > 0)
    if hidden := result.to_arrow().num_columns - result.to_shown().num_columns:
        said.append(f"Frames, files and tables have {record.counted(hidden, 'more column')}.")
    return said + record.remarks(result)
