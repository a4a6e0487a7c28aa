"""What is pulled from SQLite is neither changed by a result nor merged on the way."""

import sqlite3
from contextlib import closing

import pyarrow as pa
import pytest

import sqlmine
from sqlmine import DataError, OutputError
from sqlmine.engines.widening import widest

LONG = {"basket": "o", "item": "items", "pull": True}
LINES = [(1, "tea"), (1, "jam"), (2, "tea")]


@pytest.fixture
def shop(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as con:
        con.executescript("CREATE TABLE lines (o, items); CREATE VIEW sold AS SELECT * FROM lines")
        con.executemany("INSERT INTO lines VALUES (?, ?)", LINES)
        con.commit()
        yield con


@pytest.mark.parametrize("route", ["driver", "uri", "attached"])
def test_the_file_of_the_database_is_not_replaced(shop, tmp_path, route):
    file = tmp_path / "shop.db"
    before = file.read_bytes()
    with closing(sqlite3.connect(":memory:")) as other:
        other.execute("ATTACH ? AS shop", [str(file)])
        con = {"driver": shop, "uri": f"sqlite:///file:{file}?uri=true", "attached": other}[route]
        lattice = sqlmine.baskets("lines", con=con, **LONG).lattice(min_count=1)
        for path in (file, f"{file}-wal"):
            with pytest.raises(OutputError, match="is an input"):
                lattice.save(path)
    assert file.read_bytes() == before


def test_the_table_behind_a_view_is_not_changed(shop):
    baskets = sqlmine.baskets("sold", con=shop, **LONG)
    with pytest.raises(OutputError, match="may be an input"):
        baskets.itemsets(min_count=1, into="lines", replace=True)
    with pytest.raises(OutputError, match="may be an input"):
        baskets.holding(["tea"]).to_table("lines", append=True)
    assert shop.execute("SELECT * FROM lines").fetchall() == LINES


def test_a_text_is_not_taken_for_its_bytes(shop):
    shop.execute("INSERT INTO lines VALUES (3, ?)", [b"tea"])
    with pytest.raises(DataError, match="binary and string"):
        sqlmine.baskets("lines", con=shop, **LONG).itemsets(min_count=1)
    with pytest.raises(DataError, match="binary and string"):
        widest([pa.schema({"items": kind}) for kind in (pa.string(), pa.binary())])
