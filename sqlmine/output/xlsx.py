"""Writes an Excel workbook. DuckDB spells the rows, where a library would loop over the cells."""

from collections.abc import Iterable
from itertools import chain
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from sqlmine.errors import LimitError
from sqlmine.output import text
from sqlmine.output.record import RecordedRows

MAX_ROWS = 2**20 - 1  # beneath the heading
MAX_CELL_LENGTH = 32_767
COLUMN_WIDTHS = (12, 60)

SCHEMAS = "http://schemas.openxmlformats.org"
SHEET = f"{SCHEMAS}/spreadsheetml/2006/main"
RELATION = f"{SCHEMAS}/officeDocument/2006/relationships"
MEDIA = "application/vnd.openxmlformats-officedocument.spreadsheetml"

PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{MEDIA}.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{MEDIA}.worksheet+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{MEDIA}.styles+xml"/>
</Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{RELATION}/officeDocument" Target="xl/workbook.xml"/>
</Relationships>""",
    "xl/workbook.xml": f"""<workbook xmlns="{SHEET}" xmlns:r="{RELATION}">
<sheets><sheet name="Result" sheetId="1" r:id="rId1"/></sheets>
</workbook>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{RELATION}/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="{RELATION}/styles" Target="styles.xml"/>
</Relationships>""",
    "xl/styles.xml": f"""<styleSheet xmlns="{SHEET}">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="2"><xf xfId="0"/><xf xfId="0" fontId="1" applyFont="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>""",
}
FROZEN_HEADING = """<sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" state="frozen"/></sheetView></sheetViews>"""


def write_xlsx(result: RecordedRows, stream: IO[bytes]) -> None:
    if len(result) > MAX_ROWS:
        raise LimitError(
            f"A sheet holds {MAX_ROWS:,} rows, and this result has {len(result):,}. "
            "Write .parquet or .csv, or ask for fewer rows."
        )
    table = result.to_arrow()
    with text.workspace(result.origin.resources) as work:
        lengths = [cell[0].as_py() for cell in text.query(work, "output/xlsx_lengths", table)]
        if max(lengths) > MAX_CELL_LENGTH:
            raise LimitError(
                f"A cell holds {MAX_CELL_LENGTH:,} characters, and this result needs "
                f"{max(lengths):,}. Write .parquet or .csv."
            )
        sheet: Iterable[bytes | memoryview] = chain(
            [_opening(table.column_names, lengths).encode()],
            text.lines(work, "output/xlsx_rows", text.heading(table.schema), style=1),
            text.lines(work, "output/xlsx_rows", table.to_reader(), style=0),
            [b"</sheetData></worksheet>"],
        )
        parts = {name: [xml.encode()] for name, xml in PARTS.items()}
        # ZIP64 only where it may be needed, since older spreadsheets cannot read it.
        huge = len(table) * sum(64 + 2 * length for length in lengths) >= 2**31
        with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as workbook:
            for name, content in {**parts, "xl/worksheets/sheet1.xml": sheet}.items():
                with workbook.open(name, "w", force_zip64=huge) as part:
                    part.writelines(content)


def _opening(names: list[str], lengths: list[int]) -> str:
    narrowest, widest = COLUMN_WIDTHS
    columns = "".join(
        f'<col min="{number}" max="{number}" customWidth="1" '
        f'width="{min(widest, max(narrowest, length, len(name) + 2))}"/>'
        for number, (name, length) in enumerate(zip(names, lengths, strict=True), 1)
    )
    return f'<worksheet xmlns="{SHEET}">{FROZEN_HEADING}<cols>{columns}</cols><sheetData>'
