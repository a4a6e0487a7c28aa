"""A result for the eye: as a plain table, and in a notebook."""

from dataclasses import dataclass
from html import escape
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.output.text import columns_of, heading, pages, speller

SHOWN_ROWS = 20


@dataclass(frozen=True)
class Preview:
    """The first rows as text that is safe for a terminal."""

    names: list[str]
    numeric: list[bool]
    rows: list[list[str]]
    left_out: int


def preview(table: pa.Table, limit: int = SHOWN_ROWS) -> Preview:
    with speller() as spell:
        parts = [spell.query("shown", rows) for rows in (heading(table.schema), table[:limit])]
    names, *rows = (list(row.values()) for row in pa.concat_tables(parts).to_pylist())
    return Preview(names, _numeric(table), rows, len(table) - len(rows))


def write_aligned(table: pa.Table, stream: IO[bytes]) -> None:
    """Every row, in aligned columns."""
    with speller() as spell:
        parts = [heading(table.schema), *pages(table.to_reader())]
        shown = [spell.query("shown", rows) for rows in parts]
        widths = [pc.max(pc.utf8_length(c)).as_py() for c in pa.concat_tables(shown).columns]
        stream.writelines(spell.lines("aligned", shown, widths=widths, numeric=_numeric(table)))


def as_html(shown: Preview, caption: str, remarks: list[str]) -> str:
    sides = ["right" if is_number else "left" for is_number in shown.numeric]

    def row(tag: str, cells: list[str]) -> str:
        opened = (f'<{tag} style="text-align:{side}">' for side in sides)
        pairs = zip(opened, cells, strict=True)
        return f"<tr>{''.join(f'{start}{escape(cell)}</{tag}>' for start, cell in pairs)}</tr>"

    # The classes keep a notebook from reading "$1 off $5" as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<p><strong>{escape(caption)}</strong></p>"
        f"<table><thead>{row('th', shown.names)}</thead>"
        f"<tbody>{''.join(row('td', cells) for cells in shown.rows)}</tbody></table>"
        f"{''.join(f'<p>{escape(remark)}</p>' for remark in remarks)}</div>"
    )


def _numeric(table: pa.Table) -> list[bool]:
    return [column.type.is_number for column in columns_of(table.schema)]
