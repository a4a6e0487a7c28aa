"""Files in folders: partitions, and tables that only their own log can read."""

import re

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from read_back import read

import sqlmine
from sqlmine import DataError
from sqlmine.cli import main

LONG = {"basket": "o", "item": "item"}
MARKS = {
    "Delta": "_delta_log/00000000000000000000.json",
    "Iceberg": "metadata/00001-a.metadata.json",
    "Hudi": ".hoodie/hoodie.properties",
}


def saved(path, **columns):
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), path)
    return path


@pytest.fixture(params=["sales", "item=all", "Item=all/o=9"])
def years(request, tmp_path):
    """Two partitions, under folders that may be named like the files' columns."""
    saved(tmp_path / request.param / "dt=2024" / "x.parquet", o=[1, 1], item=["tea", "jam"])
    saved(tmp_path / request.param / "dt=2025" / "x.parquet", o=[2], item=["mug"])
    return tmp_path / "**" / "*.parquet"


def test_a_folder_replaces_no_column(years):
    assert read(years, **LONG).baskets == [["jam", "tea"], ["mug"]]


def test_a_folder_adds_no_item(years):
    got = read(years, layout="attributes", basket="o")
    assert got.baskets == [["item=jam", "item=tea"], ["item=mug"]]
    assert "'dt'" in got.notes
    assert read(years, layout="baskets", basket="o").baskets == [["jam", "tea"], ["mug"]]
    assert "dt" not in str(sqlmine.dependencies(years).to_arrow().to_pylist())


def test_a_partition_serves_where_it_is_named(years):
    got = read(years, **LONG, where="dt > 2024")
    assert (got.baskets, got.dropped) == ([["mug"]], {"rows that fail the filter": 2})
    assert read(years, basket="dt", item="item").baskets == [["jam", "tea"], ["mug"]]
    assert read(years, basket="o", bins={"dt": 0}).baskets[1] == ["dt=2025", "item=mug"]
    grouped = sqlmine.baskets(years, **LONG, group_by="dt").itemsets(min_count=1)
    assert grouped.to_arrow()["dt"].to_pylist() == [2024, 2024, 2024, 2025]
    found = sqlmine.dependencies(years, columns=["o", "dt"]).to_arrow()
    assert sorted(found["dependent"].to_pylist()) == ["dt", "o"]


@pytest.mark.parametrize("table", MARKS)
def test_no_path_reads_the_files_of_a_table_with_a_log(tmp_path, table):
    root = tmp_path / "lake" / "sales"
    file = saved(root / "data" / "dt=1" / "part.parquet", o=[1], item=["tea"])
    (root / MARKS[table]).parent.mkdir()
    (root / MARKS[table]).write_text("{}")
    (tmp_path / "link.parquet").symlink_to(file)
    for source in (
        *(root.parent, file.parent, file, tmp_path / "link.parquet"),
        *(root / "**/*.parquet", tmp_path / "*/*/*/*/*.parquet"),
    ):
        with pytest.raises(DataError, match=f"sales' is an? {table} table"):
            read(source, **LONG)
    done = CliRunner().invoke(main, ["profile", f"{root}/data", "--basket", "o", "--item", "item"])
    assert f"{table} table" in " ".join(done.stderr.split())
    assert "*" not in done.stderr
    assert read(saved(root.parent / "now.parquet", o=[1], item=["a"]), **LONG).baskets == [["a"]]


@pytest.mark.parametrize("name", ["x.parquet", "dt=1/x.parquet"])
def test_the_advice_on_a_folder_reads_it(tmp_path, name):
    saved(tmp_path / "sales [old]" / name, o=[1], item=["tea"])
    (tmp_path / "sales [old]" / "notes.md").touch()
    with pytest.raises(DataError, match="is a folder") as caught:
        read(tmp_path / "sales [old]", **LONG)
    assert read(re.search("as in '(.*)'", str(caught.value))[1], **LONG).baskets == [["tea"]]


def test_a_folder_is_a_level_only_where_it_is_named(tmp_path):
    products = saved(tmp_path / "aisle=top" / "p.parquet", item=["tea"], kind=["drink"])
    baskets = sqlmine.baskets([["tea"]])
    for level, expected in [(None, [["kind=drink"], ["tea"]]), ("aisle", [["top"]])]:
        found = baskets.itemsets(min_count=1, taxonomy=products, level=level).to_arrow()
        assert sorted(found["items"].to_pylist()) == expected
