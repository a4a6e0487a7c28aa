"""The sheet about the run: each answer's findings and scope, the columns, and the settings."""

from collections.abc import Mapping
from typing import Any

from sqlmine.output.columns import meanings
from sqlmine.output.findings import findings
from sqlmine.output.record import RecordedRows, counted, remarks, spelled_settings
from sqlmine.output.scope import scope
from sqlmine.output.xlsx.sheet import HEADING, TEXT, Sheet

NAME = "About the run"
WIDTHS = (34, 110)


def write_about(
    book: Any, title: str, answers: Mapping[str, RecordedRows], sheets: Mapping[str, str]
) -> None:
    """`sheets` gives the sheet of each answer."""
    sheet = Sheet(book.get_worksheet_by_name(NAME), WIDTHS)
    large = TEXT | {"bold": True, "font_size": 18, "text_wrap": False}
    looks = (TEXT, TEXT | {"font_color": "#566173"}, TEXT | {"bold": True}, HEADING, large)
    plain, soft, strong, heading, grand = map(book.add_format, looks)

    def begin(name: str, statement: str) -> None:
        sheet.append()
        sheet.append((name, statement), (heading, heading))

    sheet.page.hide_gridlines(2)
    sheet.page.set_row(0, 30)
    sheet.append([title], [grand])
    for name, result in answers.items():
        begin(name, f"{counted(len(result), result.noun)}, on the sheet “{sheets[name]}”")
        for finding in findings(result):
            sheet.append((finding.topic, finding.text), (strong, plain))
        for statement in scope(result).items():
            sheet.append(statement, (soft, soft))
    if terms := meanings(answers.values()):
        begin("Columns", "What each means")
    for term in terms.items():
        sheet.append(term, (soft, plain))
    for name, result in answers.items():
        begin(name, "Notes and settings")
        notes = [("Note", remark) for remark in remarks(result)]
        for fact in (*notes, *spelled_settings(result.run).items()):
            sheet.append(fact, (soft, plain))
