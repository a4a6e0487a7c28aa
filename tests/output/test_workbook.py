"""Workbooks, as pandas and LibreOffice read them."""

import errno
import io
import math
import subprocess
import zipfile

import openpyxl
import pandas as pd
import polars
import pyarrow as pa
import pytest
from shop_answers import HALVES, answers, rows

import sqlmine
from sqlmine.model import Run
from sqlmine.output import Result, xlsx

RUN = Run(baskets=4, min_count=1, seconds=0, steps=())
ABOUT = "About the run"
AWKWARD = [
    *["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "{=1+1}", "'=1", "007", "1e5", "2025-01-01", "a,b"],
    *["<b>", "&amp;", "茶🍵", "line\nbreak", " pad ", "https://example.org", "shirt_xl", "_x12_"],
    *["<r><t>a</t></r></is><f>1+1</f><is><r><t>b</t></r>", "<r></r>"],
]
CODES = ["_x0041_", "_x0041_x0042_x0043_", "_x005F_", "_x00e9__", "\x1b[2J"]


def labelled(labels, **more):
    return Result(pa.table({"items": [[label] for label in labels], "=head": labels, **more}), RUN)


def written(result, path):
    result.write(path)
    return path


def plain(value):
    return "; ".join(map(str, value)) if isinstance(value, list) else value


def assert_same(cells, wanted):
    """Every column is there, and numbers are whole to a spreadsheet's 15 digits."""
    assert len(cells) == len(wanted) > 0
    for read, row in zip(cells, wanted, strict=True):
        assert read.keys() == row.keys()
        for column, value in row.items():
            if isinstance(value, float):
                assert float(read[column]) == pytest.approx(value, rel=1e-14, abs=0)
            else:
                assert str(read[column]) == ("" if value is None else str(plain(value)))


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    document = sqlmine.Document("=The shop", answers() | {"Awkward": labelled(AWKWARD)})
    return written(document, tmp_path_factory.mktemp("book") / "shop.xlsx")


def assert_holds_the_answers(book):
    sheets = pd.read_excel(book, sheet_name=None, dtype=object, keep_default_na=False)
    assert list(sheets) == [ABOUT, *answers(), "Awkward"]
    for answer in answers():
        assert_same(sheets[answer].to_dict("records"), rows(answer))
    assert sheets["Awkward"].to_dict("list") == {"items": AWKWARD, "=head": AWKWARD}


def test_pandas_reads_the_values(book):
    assert_holds_the_answers(book)


@pytest.mark.slow
def test_libreoffice_reads_the_values(libreoffice, book, tmp_path):
    """What it saves again is what it read."""
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [libreoffice, profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path]
    subprocess.run([*command, book], check=True, capture_output=True, timeout=300)
    assert_holds_the_answers(tmp_path / book.name)


def test_sheets_are_ready_to_read(book):
    sheets = openpyxl.load_workbook(book)
    for sheet in map(sheets.__getitem__, answers()):
        assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", sheet.dimensions)
    head, first = list(sheets["Rules"].iter_rows(max_row=2))
    assert [cell.value for cell in head[:3]] == ["antecedent", "antecedent_ids", "consequent"]
    formats = {name.value: cell.number_format for name, cell in zip(head, first, strict=True)}
    assert formats["count"] == "#,##0"
    assert formats["confidence"].endswith("0.00%")
    widths = sheets["Rules"].column_dimensions
    assert widths["A"].width > len(first[0].value) > widths["E"].width

    about = dict(sheets[ABOUT].iter_rows(values_only=True))
    assert (about["Before"].split("where ")[1], about["After"].split("where ")[1]) == tuple(
        f"{half}." for half in HALVES
    )
    assert {"=The shop", "Largest opportunity", "lift", "min_support"} <= about.keys()


def test_no_cell_is_a_formula_or_becomes_one_when_edited(book):
    cells = [cell for sheet in openpyxl.load_workbook(book) for row in sheet for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert all(cell.quotePrefix for cell in cells if cell.data_type == "s")
    with zipfile.ZipFile(book) as parts:
        assert not [name for name in parts.namelist() if b"<f>" in parts.read(name)]


def test_one_result_is_the_first_sheet_and_keeps_what_a_spreadsheet_would_lose(tmp_path):
    size = len(CODES)
    more = {"total": [2**53 + 1] * size, "odds": [math.inf, math.nan] + [None] * (size - 2)}
    path = written(labelled(CODES, **more), tmp_path / "rows.xlsx")
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == ["Rows", ABOUT]
    first, second = book.active.iter_rows(2, 3, min_col=3, values_only=True)
    assert (first, second[1]) == ((str(2**53 + 1), "inf"), None)
    assert polars.read_excel(path, infer_schema_length=0)["items"].to_list() == CODES
    assert path.read_bytes() == written(labelled(CODES, **more), tmp_path / "b.xlsx").read_bytes()


def test_one_item_with_a_semicolon_is_not_two_items(tmp_path):
    sets = Result(pa.table({"items": [["a; b"], ["a", "b"], ['"a', 'b"']]}), RUN)
    cells = pd.read_excel(written(sets, tmp_path / "sets.xlsx"))["items"]
    assert cells.tolist() == ['"a; b"', "a; b", '"""a"; b"']


def test_sheets_are_named_as_near_as_excel_allows(tmp_path):
    names = ["a/b: c?", "A/B: C?", "x" * 40, "x" * 41, "🍵" * 20, "History", "'", ABOUT]
    document = sqlmine.Document("Names", dict.fromkeys(names, labelled(["tea"])))
    assert openpyxl.load_workbook(written(document, tmp_path / "names.xlsx")).sheetnames[1:] == [
        *["a b  c", "A B  C (2)", "x" * 31, "x" * 27 + " (2)", "🍵" * 15],
        *["History (2)", "Answer", f"{ABOUT} (2)"],
    ]


def test_a_full_disk_gives_the_error_that_every_writer_does():
    class FullDisk(io.BytesIO):
        def write(self, _):
            self.write = len  # the archive still closes, whenever it is collected
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError, match="No space left"):
        xlsx.write_xlsx(labelled(["tea"]), FullDisk())


def test_a_workbook_refuses_what_a_sheet_cannot_hold(tmp_path):
    tall = Result(pa.table({"n": pa.arange(0, xlsx.MAX_ROWS + 1)}), RUN)
    wide = [(labelled([cell]), "32,767") for cell in ("x" * 40_000, "🍵" * 20_000)]
    for result, limit in [(tall, "1,048,575 rows"), *wide]:
        with pytest.raises(sqlmine.LimitError, match=limit):
            result.write(tmp_path / "big.xlsx")
    assert not list(tmp_path.iterdir())
