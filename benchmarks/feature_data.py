"""The inputs of features.py: a shop's sales and a survey, as tables and as files of each format."""

from contextlib import chdir

import duckdb
import numpy as np
import pyarrow as pa

import sqlmine

DATABASE = "shop.duckdb"
TABLES = ("sales", "products", "survey")
SHEET_ROWS = 1_000_000
QUESTIONS = 12

SALES = """
CREATE TABLE sales AS
SELECT
    basket AS order_id,
    'SKU' || item AS sku,
    CAST(hash(basket) % 20 AS INTEGER) AS store,
    CAST(1 + hash(basket, 1) % 3 AS INTEGER) AS times,
    CAST(1 + hash(basket, item) % 4 AS INTEGER) AS qty,
    CAST(1 + hash(item) % 900 / 100 AS DECIMAL(9, 2)) AS price
FROM generated;

CREATE TABLE products AS
SELECT 'SKU' || range AS sku, 'C' || range // 4 AS category, 'Product ' || range AS name
FROM range(2000);

CREATE TABLE survey AS FROM answers;
CREATE TEMP TABLE carts AS SELECT list(sku) AS items FROM sales GROUP BY order_id ORDER BY order_id;
"""
BARE = "(FORMAT csv, HEADER false, QUOTE '', DELIMITER '\t')"
FILES = f"""
COPY sales TO 'sales.csv';
COPY sales TO 'sales.csv.gz';
COPY sales TO 'sales.parquet';
COPY (SELECT sku, category FROM products) TO 'categories.csv';
COPY (SELECT sku, name FROM products) TO 'names.csv';
COPY carts TO 'carts.jsonl';
COPY (SELECT array_to_string(items, ',') FROM carts) TO 'carts.csv' {BARE};
COPY (SELECT replace(array_to_string(items, ' '), 'SKU', '') FROM carts) TO 'carts.dat' {BARE};
COPY survey TO 'survey.csv';
COPY (SELECT CAST(COLUMNS(*) = 'a' AS INTEGER) FROM survey) TO 'flags.csv';
"""


def answers(rows):
    """People of eight types, who mostly answer alike. Two answers follow from others."""
    random = np.random.default_rng(77)
    usual = random.choice(3, (8, QUESTIONS), p=[0.6, 0.3, 0.1])[random.integers(8, size=rows)]
    given = np.where(random.random(usual.shape) < 0.9, usual, random.integers(4, size=usual.shape))
    given[:, -1], given[:, -2] = given[:, 0] // 2, np.maximum(given[:, 1], given[:, 2])
    words = pa.array(list("abcd"))
    return pa.table({f"q{number}": words.take(column) for number, column in enumerate(given.T)})


def build(folder, baskets):
    """Fill an empty folder for this many baskets."""
    shape = {"items": 2000, "mean_length": 8, "pattern_length": 3, "patterns": 800, "seed": 77}
    with chdir(folder), duckdb.connect(DATABASE) as con:
        con.register("generated", sqlmine.generate(baskets, **shape))
        con.register("answers", survey := answers(baskets))
        con.execute(SALES + FILES)
        _write_arff_and_cxt(folder, survey)
        _write_sheet(con.sql(f"SELECT order_id, sku FROM sales LIMIT {min(baskets, SHEET_ROWS)}"))
        sales = sqlmine.baskets("sales", con=con, basket="order_id", item="sku")
        sales.rules(min_support=0.003, max_consequent=1).write("saved.parquet")
        attributes = sqlmine.baskets("survey", con=con, layout="attributes")
        attributes.lattice(min_support=0.05).save("survey.lattice")


def _write_arff_and_cxt(folder, survey):
    header = "".join(f"@attribute {name} {{a,b,c,d}}\n" for name in survey.column_names)
    rows = (folder / "survey.csv").read_text().partition("\n")[2]
    (folder / "survey.arff").write_text(f"@relation survey\n{header}@data\n{rows}")
    names = "\n".join([*map(str, range(len(survey))), *survey.column_names])
    crosses = rows.translate(str.maketrans("abcd", "X...", ","))
    (folder / "survey.cxt").write_text(f"B\n\n{len(survey)}\n{QUESTIONS}\n\n{names}\n{crosses}")


def _write_sheet(lines):
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [lines.columns, *lines.fetchall()]:
        sheet.append(row)
    book.save("sales.xlsx")
