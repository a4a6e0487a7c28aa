"""A file of each layout, saved again as people, Windows and spreadsheets do, gives its baskets."""

import csv
import gzip
import io
import random

import openpyxl
import pytest
from read_back import bag, read, written

from sqlmine.read.formats import text

ITEMS = ["tea", "whole milk", "007", "thé", "1.10", 'a 5" pan', "salt, coarse", "NA"]
LAYOUTS = ["long", "baskets", "onehot", "attributes"]


def sample(layout, draw, size=25):
    """Its rows, the options that read them, and their baskets."""
    baskets = [["jam", *draw.sample(ITEMS, draw.randint(1, 4))] for _ in range(size)]
    if layout == "long":
        rows = [[f"A{n}", item, "1"] for n, basket in enumerate(baskets) for item in basket]
        return [["order", "item", "qty"], *rows], {"basket": "order", "item": "item"}, baskets
    if layout == "baskets":
        return baskets, {"layout": layout}, baskets
    names = ["jam", "tea", "whole milk", "thé"]
    rows = [["yes" if name in basket else "no" for name in names] for basket in baskets]
    if layout == "onehot":
        return [names, *rows], {}, [set(basket) & set(names) for basket in baskets]
    items = [[f"{name}={cell}" for name, cell in zip(names, row, strict=True)] for row in rows]
    return [names, *rows], {"layout": layout}, items


def saved_again(folder, rows, draw, *, has_header):
    def perhaps():
        return draw.random() < 0.3

    rows, width = [*rows], max(map(len, rows))
    if perhaps():
        rows = [[f" {cell}\xa0" if perhaps() else cell for cell in row] for row in rows]
    if has_header and perhaps():
        rows.insert(len(rows) // 2, rows[0])
    if perhaps():
        rows.insert(draw.randrange(2, len(rows)), [])
    if has_header and perhaps():
        rows[:0] = [["Sales of May"], []]
    if perhaps():
        rows += [[], ["Exported on 3 May"]]
    if perhaps():
        rows = [row + [""] * (width - len(row)) for row in rows]
    if draw.random() < 0.15:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(folder / "a.xlsx")
        return folder / "a.xlsx"
    content = io.StringIO()
    csv.writer(
        content,
        delimiter=draw.choice(",;\t|"),
        lineterminator=draw.choice(["\n", "\r\n", "\r"]),
        quoting=draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows(rows)
    ended = content.getvalue().rstrip("\r\n") if perhaps() else content.getvalue()
    encoded = ended.encode(draw.choice(["utf-8", "utf-8-sig", "utf-16"]))
    if perhaps():
        return written(folder, gzip.compress(encoded), "a.csv.gz")
    return written(folder, encoded, draw.choice(["a.csv", "A.CSV", "a b.txt"]))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "seeds", [range(8), pytest.param(range(8, 100), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_no_way_of_saving_changes_the_baskets(tmp_path, layout, seeds):
    for seed in seeds:
        draw = random.Random(f"{layout}{seed}")
        rows, options, baskets = sample(layout, draw)
        path = saved_again(tmp_path, rows, draw, has_header=layout != "baskets")
        assert read(path, **options).baskets == bag(baskets), seed


@pytest.mark.parametrize("layout", ["long", "baskets"])
def test_cells_of_several_lines_and_a_footer_in_a_file_of_several_blocks(tmp_path, layout):
    item, count = "x\n\n,\n" + "y" * 90, 4 * text.BLOCK // 100
    content = "".join(f'{n},"{item}"\n\n' for n in range(count)) + "Exported on 3 May\n"
    named = {"item": "2"} if layout == "long" else {"layout": layout}
    path = written(tmp_path, content)
    got = read(path, basket="1", header=False, as_is=True, skip_last_lines=1, **named)
    assert got.baskets == [[item]] * count
    assert got.dropped == {"empty lines": count, "lines below the data": 1}
