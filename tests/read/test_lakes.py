"""Folders of Parquet files, Arrow datasets, and Delta and Iceberg tables."""

import shutil
from datetime import date

import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from pyarrow import fs
from read_back import read

import sqlmine
from sqlmine import DataError, OutputError
from sqlmine.cli import main

LONG = {"basket": "o", "item": "item"}
ROWS = pa.table(
    {
        "o": [1, 1, 2, 2, 3, 4],
        "item": ["tea", "jam", "tea", "mug", "tea", None],
        "price": [1.5, 2.0, 1.5, 4.0, 1.5, 0.0],
        "day": [date(2025, 1, day) for day in (1, 1, 2, 2, 3, 3)],
        "shop": ["a b/c", "a b/c", "x", "x", "x", None],
    }
)
KEPT = ROWS.filter(ds.field("o") != 2)


def delta(folder, **options):
    import deltalake

    deltalake.write_deltalake(folder, ROWS, partition_by=["shop"], **options)
    table = deltalake.DeltaTable(folder)
    table.delete("o = 2")
    return table


def iceberg(folder):
    from pyiceberg.catalog.sql import SqlCatalog

    catalog = SqlCatalog("lake", uri=f"sqlite:///{folder.parent}/catalog.db")
    catalog.create_namespace("shop")
    table = catalog.create_table("shop.sales", ROWS.schema, location=f"file://{folder}")
    with table.update_spec() as spec:
        spec.add_identity("shop")
    table.append(ROWS)
    table.delete("o = 2")
    return table


def dataset(folder):
    ds.write_dataset(
        KEPT, folder, format="parquet", partitioning=["shop"], partitioning_flavor="hive"
    )
    return ds.dataset(folder, partitioning="hive")


SLOW = pytest.mark.slow  # these libraries take seconds to import
LAKES = [dataset, pytest.param(delta, marks=SLOW), pytest.param(iceberg, marks=SLOW)]


def answers(source):
    """With a filter, expressions, groups, money, labels and attributes."""
    options = {"basket": "o % 2", "where": "day < '2025-01-03' OR price > 1", "value": "2 * price"}
    long = sqlmine.baskets(source, **options, item="item", group_by="shop", labels={"tea": "Assam"})
    wide = sqlmine.baskets(source, layout="attributes", ignore_columns=["price", "shop"])
    return [baskets.itemsets(min_count=1).to_arrow().to_pylist() for baskets in (long, wide)]


@pytest.mark.parametrize("make", LAKES)
def test_the_current_rows_are_read_from_the_object_and_from_the_path(tmp_path, make):
    table, expected = make(folder := tmp_path / "sales"), answers(KEPT)
    assert answers(table) == answers(folder) == expected
    words = ["itemsets", str(folder), "--basket", "o", "--item", "item", "--min-count", "2"]
    assert CliRunner().invoke(main, words).stdout.splitlines()[1].startswith('"[""tea""]",2')
    for source in (table, folder):
        with pytest.raises(OutputError, match="an input of this run"):
            found = sqlmine.baskets(source, **LONG).itemsets(min_count=1)
            found.write(next(folder.rglob("*.parquet")))


@pytest.mark.parametrize("make", LAKES)
def test_a_column_that_is_not_needed_is_not_read(tmp_path, make):
    table = make(tmp_path / "sales")
    for path in tmp_path.rglob("*.parquet"):
        price, content = pq.read_metadata(path).row_group(0).column(2), bytearray(path.read_bytes())
        start = price.dictionary_page_offset or price.data_page_offset
        content[start : start + 20] = b"\xff" * 20
        path.write_bytes(content)
    assert read(table, **LONG).baskets == read(KEPT, **LONG).baskets
    with pytest.raises(sqlmine.SqlmineError):
        read(table, **LONG, where="price > 1")


@pytest.mark.parametrize("make", LAKES)
def test_a_partition_that_fails_the_filter_is_not_read(tmp_path, make):
    table = make(tmp_path / "sales")
    for path in tmp_path.rglob("shop=x/*.parquet"):
        path.write_bytes(b"damaged")
    assert read(table, **LONG, where="shop = 'a b/c'").baskets == [["jam", "tea"]]
    with pytest.raises(sqlmine.SqlmineError):
        read(table, **LONG)


@SLOW
def test_a_delta_table_is_read_at_the_version_of_its_object(tmp_path):
    table = delta(tmp_path / "sales")
    table.load_as_version(0)
    got = read(table, **LONG)
    assert (got.baskets, "version 0" in got.notes) == (read(ROWS, **LONG).baskets, True)


@SLOW
def test_a_delta_table_with_deletion_vectors_goes_through_its_library(tmp_path):
    table = delta(tmp_path / "sales", configuration={"delta.enableDeletionVectors": "true"})
    assert "deletionVectors" in table.protocol().reader_features
    assert answers(table) == answers(KEPT)


@SLOW
def test_an_iceberg_scan_and_a_renamed_column_go_through_the_library(tmp_path):
    table = iceberg(tmp_path / "sales")
    first = table.scan(snapshot_id=table.history()[0].snapshot_id)
    assert answers(first) == answers(ROWS)
    assert read(table.scan("o = 3"), **LONG).baskets == [["tea"]]
    before = table.metadata_location.removeprefix("file://")
    with table.update_schema() as schema:
        schema.rename_column("item", "sku")
    renamed = read(tmp_path / "sales", basket="o", item="sku", where="price > 1")
    assert renamed.baskets == read(before, **LONG, where="price > 1").baskets
    assert renamed.baskets == [["jam", "tea"], ["tea"]]


@SLOW
def test_an_iceberg_folder_with_two_newest_versions_is_refused(tmp_path):
    newest = iceberg(tmp_path / "sales").metadata_location.removeprefix("file://")
    shutil.copy(newest, newest.replace(".metadata.json", "-rival.metadata.json"))
    with pytest.raises(DataError, match="several newest versions"):
        read(tmp_path / "sales", **LONG)


@pytest.mark.slow
def test_a_dataset_may_have_a_filter_of_its_own_or_be_in_memory(tmp_path):
    some, expected = ds.field("o") > 1, answers(KEPT.filter(ds.field("o") > 1))
    assert answers(dataset(tmp_path).filter(some)) == expected
    assert answers(ds.dataset(KEPT.filter(some))) == expected


def test_a_folder_is_read_without_a_writers_marks_and_unfinished_files(tmp_path):
    dataset(tmp_path)
    (tmp_path / "_SUCCESS").touch()
    (tmp_path / "_temporary").mkdir()
    pq.write_table(ROWS, tmp_path / "_temporary" / "part.parquet")
    assert read(tmp_path, **LONG).baskets == read(KEPT, **LONG).baskets
    (tmp_path / "more.csv").write_text("o,item\n9,tea\n")
    with pytest.raises(DataError, match="is a folder"):
        read(tmp_path, **LONG)


def refuses_to_replace(source, file):
    before = file.read_bytes()
    with pytest.raises(OutputError, match="an input of this run"):
        sqlmine.baskets(source, **LONG).itemsets(min_count=1).write(file)
    assert file.read_bytes() == before


@SLOW
def test_a_file_that_iceberg_imported_is_not_replaced(tmp_path):
    table, file = iceberg(tmp_path / "sales"), tmp_path / "imported.parquet"
    pq.write_table(ROWS.slice(0, 2), file)
    table.add_files([str(file)])
    refuses_to_replace(table, file)


@SLOW
def test_a_file_behind_a_file_system_in_python_is_not_replaced(tmp_path):
    rows = delta(tmp_path / "sales").to_pyarrow_dataset()
    refuses_to_replace(rows, next(tmp_path.glob("sales/shop=x/*.parquet")))


def test_a_file_behind_nested_file_systems_is_not_replaced(tmp_path):
    dataset(tmp_path / "sales")
    outer = fs.SubTreeFileSystem(str(tmp_path), fs.LocalFileSystem())
    rows = ds.dataset("shop=x", filesystem=fs.SubTreeFileSystem("sales", outer))
    refuses_to_replace(rows, next(tmp_path.glob("sales/shop=x/*.parquet")))


@pytest.mark.parametrize("glob", ["", "*.parquet"])
def test_a_result_among_the_data_is_not_counted(tmp_path, glob):
    pq.write_table(pa.table({"items": [["tea", "jam"], ["tea"]]}), tmp_path / "day.parquet")
    baskets = sqlmine.baskets(tmp_path / glob, item="items", layout="baskets")
    baskets.itemsets(min_count=1).write(tmp_path / "sets.parquet")
    with pytest.raises(DataError, match=r"sets\.parquet' is a result"):
        baskets.itemsets(min_count=1)


@pytest.mark.parametrize(("where", "count"), [("x = 1", 2), ("x < 2", 2), ("x > 1", 1)])
@pytest.mark.parametrize("route", ["folder", "dataset"])
def test_a_filter_sees_the_nan_that_a_footer_leaves_out(tmp_path, route, where, count):
    rows = pa.table({"o": [1, 2, 3], "item": ["tea"] * 3, "x": [1.0, float("nan"), 1.0]})
    pq.write_table(rows, tmp_path / "day.parquet")
    source = ds.dataset(tmp_path) if route == "dataset" else tmp_path
    found = sqlmine.baskets(source, **LONG, where=where).itemsets(min_count=1)
    assert found.to_arrow()["count"].to_pylist() == [count]


def test_long_ids_are_not_rounded_to_the_type_of_another_file(tmp_path):
    baskets = sqlmine.baskets(tmp_path, **LONG)
    pq.write_table(pa.table({"o": [1.0], "item": ["tea"]}), tmp_path / "1.parquet")
    pq.write_table(pa.table({"o": [2, 2**53], "item": ["tea"] * 2}), tmp_path / "2.parquet")
    assert baskets.itemsets(min_count=1).to_arrow()["count"].to_pylist() == [3]
    pq.write_table(pa.table({"o": [2**53 + 1], "item": ["tea"]}), tmp_path / "3.parquet")
    with pytest.raises(DataError, match="'o' is floating in some files"):
        baskets.itemsets(min_count=1)


@SLOW
def test_a_filter_sees_the_columns_that_it_picks_by_a_pattern(tmp_path):
    table = iceberg(tmp_path / "sales")
    with table.update_schema() as schema:
        schema.rename_column("price", "cost")
    baskets = sqlmine.baskets(table, **LONG, where="COLUMNS('^(o|c.*)$') < 2")
    found = baskets.itemsets(min_count=1).to_arrow()
    assert found.select(["items", "count"]).to_pylist() == [{"items": ["tea"], "count": 1}]


@SLOW
def test_no_file_is_added_to_the_log_of_a_table(tmp_path):
    found = sqlmine.baskets(delta(tmp_path / "sales"), **LONG).itemsets(min_count=1)
    with pytest.raises(OutputError, match="within an input"):
        found.write(tmp_path / "sales" / "_delta_log" / f"{2:020}.json")
