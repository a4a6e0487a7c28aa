"""Away from its database, an item in another spelling is found or refused, but never missed."""

import pytest

import sqlmine

ITEMS = ["Tea", "Éclair", "Müller", "茶"]
WORDS = [*ITEMS, "TEA", "Tea ", "Téa", "éclair", "Eclair", "E\u0301clair", "Mueller", "T-ea", "jam"]
NOTATIONS = "n=10.0 n=1e1 n=10.4 n=ten d=.1 d=0.101 f=10 f=-0 r=0.1000000001 f=0.1000000001"
COLUMNS = {
    "duckdb": [
        "VARCHAR",
        *(f"VARCHAR COLLATE {name}" for name in ("nocase", "noaccent", "nfc", "de")),
    ],
    "postgres": ["TEXT", "CHAR(9)", "CITEXT", "TEXT COLLATE phonebook"],
    "spark": ["STRING", "STRING COLLATE UNICODE_CI_AI"],
}


def baskets_of(engine, column):
    name, rows = engine.fresh_name(), ", ".join(f"(1, '{item}')" for item in ITEMS)
    engine.sql(f"CREATE TABLE {name} (o INT, i {column})")
    engine.sql(f"INSERT INTO {name} VALUES {rows}")
    return sqlmine.baskets(name, con=engine.con, basket="o", item="i")


def test_a_lattice_counts_as_its_source_does_or_refuses(engine, tmp_path):
    if engine.name == "postgres":
        engine.sql("""
            CREATE EXTENSION IF NOT EXISTS citext;
            CREATE COLLATION IF NOT EXISTS phonebook
            (provider = icu, locale = 'de-u-co-phonebk-ks-level1', deterministic = false)""")
    for column in COLUMNS[engine.name]:
        baskets, refused = baskets_of(engine, column), set()
        baskets.lattice(min_count=1).save(tmp_path / "saved.lattice")
        lattice = sqlmine.load(tmp_path / "saved.lattice")
        for word in WORDS:
            try:
                count = lattice.count([word])
            except sqlmine.DataError:
                refused.add(word)
                continue
            equal = f"SELECT count(*) FROM {baskets.loader.source.source} WHERE i = '{word}'"
            assert [(count or 0,)] == engine.sql(equal), (column, word)
        assert not refused & set(ITEMS)
        assert not refused or column != COLUMNS[engine.name][0]


def test_a_lattice_refuses_a_selection_that_it_cannot_judge(duckdb):
    lattice = baskets_of(duckdb, "VARCHAR COLLATE nocase").lattice(min_count=1)
    assert len(lattice.itemsets(not_containing="TEA")) == 7
    assert lattice.count(["jam"]) is None
    with pytest.raises(sqlmine.DataError, match="almost like 'Éclair'"):
        lattice.itemsets(not_containing="éclair")


def test_a_cart_in_another_spelling_is_not_offered_its_own_item(duckdb):
    rules = baskets_of(duckdb, "VARCHAR COLLATE nocase").rules(min_count=1)
    for word in ("TEA", "Tea ", "Téa"):
        with pytest.raises(sqlmine.DataError, match="almost like 'Tea'"):
            sqlmine.recommend(rules, ["Müller", word])
    offers = sqlmine.recommend(rules, ["Tea", "Mueller"])
    assert sorted(offers.to_arrow()["item"].to_pylist()) == ["Müller", "Éclair", "茶"]
    assert "No rule has an item that is spelt 'Mueller'." in offers.run.notes


def test_a_numeric_attribute_is_found_in_any_notation(engine, tmp_path):
    name = engine.fresh_name()
    double = "DOUBLE PRECISION" if engine.name == "postgres" else "DOUBLE"
    engine.sql(f"CREATE TABLE {name} (n INT, d DECIMAL(5, 2), r REAL, f {double})")
    engine.sql(f"INSERT INTO {name} VALUES (10, 10, 0.1, 0.1), (10, 0, 10, 10), (0, 0.1, 0, 0)")
    baskets = sqlmine.baskets(name, con=engine.con, layout="attributes", bins=0)
    baskets.lattice(min_count=1).save(tmp_path / "saved.lattice")
    lattice = sqlmine.load(tmp_path / "saved.lattice")
    with baskets:
        for word in NOTATIONS.split():
            assert (lattice.count([word]) or 0) == baskets.count([word]), word
