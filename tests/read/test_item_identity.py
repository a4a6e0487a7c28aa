"""Keys and items keep their engine's equality, and an item is its id or its range."""

import datetime
from decimal import Decimal

import pyarrow as pa
import pytest

import sqlmine

LONG = {"basket": "o", "item": "i"}
NAMES = {1: "mug", 2: "lid", 3: "mug"}
CASELESS = {
    "duckdb": "VARCHAR COLLATE NOCASE",
    "postgres": "TEXT COLLATE caseless",
    "spark": "STRING COLLATE UTF8_LCASE",
}


@pytest.fixture(params=["duckdb", "postgres"])
def quick(request):
    """The engines on which a statement is cheap."""
    chosen = request.getfixturevalue(request.param)
    yield chosen
    assert chosen.scratch() == []


def table(engine, columns, values):
    if engine.name == "postgres":
        engine.sql("CREATE EXTENSION IF NOT EXISTS citext")
        engine.sql(
            "CREATE COLLATION IF NOT EXISTS caseless"
            " (provider = icu, locale = 'und-u-ks-level2', deterministic = false)"
        )
    name = engine.fresh_name()
    engine.sql(f"CREATE TABLE {name} ({columns.format(caseless=CASELESS[engine.name])})")
    engine.sql(f"INSERT INTO {name} VALUES {values}")
    return name


def rows(result, *columns):
    return [tuple(row.values()) for row in result.to_arrow().select(columns).to_pylist()]


def test_a_collation_holds_in_keys_groups_and_items(engine):
    sales = table(
        engine,
        "s {caseless}, o {caseless}, i {caseless}",
        "('x', 'aB', 'Tea'), ('X', 'Ab', 'jam'), ('x', 'c', 'tea'), ('X', 'C', 'JAM'),"
        " ('x', 'c', 'Bun'), (NULL, 'c', 'TEA')",
    )
    options = {"group_by": "s", "labels": {"tEa": "T", "jAm": "J"}, "exclude": "bun"}
    baskets = sqlmine.baskets(sales, con=engine.con, **LONG, **options)
    found = baskets.itemsets(min_count=1, containing="teA")
    assert rows(found, "items", "count", "baskets") == [
        (["T"], 2, 2),
        (["J", "T"], 2, 2),
        (["T"], 1, 1),
    ]
    assert [item.lower() for item in found.to_arrow()["item_ids"][1].as_py()] == ["jam", "tea"]


def test_each_attribute_keeps_its_own_equality(engine):
    values = "('Red', 'a', 0.0), ('red', 'A', CAST('-0.0' AS REAL))"
    name = table(engine, "colour {caseless}, code VARCHAR(3), n REAL", values)
    found = sqlmine.baskets(name, con=engine.con, layout="attributes")
    counts = rows(found.itemsets(min_count=1, max_length=1), "items", "count")
    assert [(item.split("=")[0], count) for (item,), count in counts] == [
        ("colour", 2),
        ("n", 2),
        ("code", 1),
        ("code", 1),
    ]


def test_padding_does_not_hide_an_item_on_spark(spark):
    sales = table(spark, "o CHAR(3), i CHAR(5)", "('a', 'tea'), ('a', 'jam'), ('b', 'tea')")
    with sqlmine.baskets(sales, con=spark.con, **LONG) as baskets:
        assert baskets.intent(["b"]) == ["tea  "]
        baskets.itemsets(min_count=1, not_containing="jam", into=(sets := spark.fresh_name()))
    assert spark.sql(f"SELECT items, count FROM {sets}") == [(["tea  "], 2)]


def test_an_attribute_is_found_in_any_equal_spelling(engine):
    values = "('Red', 'a', 0), ('red', 'a', 1), ('red', 'A', 1)"
    name = table(engine, "colour {caseless}, code VARCHAR(3), half INT", values)
    options = {"con": engine.con, "layout": "attributes", "ignore_columns": ["half"]}
    before, after = (sqlmine.baskets(name, where=f"half = {n}", **options) for n in (0, 1))
    changes = before.contrast(after, min_count=1, antecedent="code=*")
    assert sorted(rows(changes, "antecedent", "consequent", "count_before", "count_after")) == [
        (["code=A"], ["colour=Red"], 0, 1),
        (["code=a"], ["colour=Red"], 1, 1),
    ]
    assert len(after.holding(["colour=RED", "code=A"])) == 1
    rest = sqlmine.baskets(name, exclude=["colour=RED", "code=a"], **options)
    assert rows(rest.itemsets(min_count=1), "items", "count") == [(["code=A"], 1)]


def test_an_attribute_is_one_number_as_an_integer_and_as_a_float(quick):
    before, after = (
        sqlmine.baskets(pa.table({"n": [n], "c": ["x"]}), con=quick.con, layout="attributes")
        for n in (1, 1.0)
    )
    changes = before.contrast(after, min_count=1)
    assert rows(changes, "change", "count_before", "count_after") == [("steady", 1, 1)] * 2


def test_the_parts_of_a_cell_keep_its_collation(engine):
    for column in ["{caseless}", *(["CITEXT"] if engine.name == "postgres" else [])]:
        name = table(engine, f"i {column}", "('Teaxjam'), ('tea x JAM'), ('TEAxteaxboX'), (NULL)")
        found = sqlmine.baskets(name, con=engine.con, item="i", separator="x")
        counts = rows(found.itemsets(min_count=1, max_length=1), "items", "count")
        assert [(i.lower(), n) for (i,), n in counts] == [("tea", 3), ("jam", 2), ("box", 1)]


def test_a_saved_lattice_knows_each_attributes_collation(duckdb, tmp_path):
    name = table(duckdb, "colour {caseless}, code VARCHAR(3)", "('Red', 'a'), ('red', 'A')")
    found = sqlmine.baskets(name, con=duckdb.con, layout="attributes")
    found.lattice(min_count=1).save(tmp_path / "saved.lattice")
    lattice = sqlmine.load(tmp_path / "saved.lattice")
    counts = [lattice.count([item]) for item in ("colour=RED", "code=a", "code=A", "Colour=Red")]
    assert counts == [2, 1, 1, None]


@pytest.mark.parametrize(("exclude", "left"), [(1, [2, 3]), ("1", [1, 3]), ("3", [1, 2])])
def test_exclude_takes_a_text_for_a_name_before_an_id(exclude, left):
    found = sqlmine.baskets([[1], [2], [3]], labels={1: "2", 2: "1", 3: "x"}, exclude=exclude)
    assert sorted(ids[0] for (ids,) in rows(found.itemsets(min_count=1), "item_ids")) == left


def test_a_contrast_needs_labels_on_each_side_that_holds_ids():
    named, ids = sqlmine.baskets([[1, 2]], labels=NAMES), sqlmine.baskets([[1, 2]])
    for before, after in ((named, ids), (ids, named)):
        with pytest.raises(sqlmine.UsageError, match="labels= to both sides"):
            before.contrast(after, min_count=1)
    changes = named.contrast(sqlmine.baskets([["mug", "lid"]]), min_count=1)
    assert rows(changes, "change", "count_before", "count_after") == [("steady", 1, 1)] * 2


def test_a_shared_name_in_a_cart_is_refused():
    rules = sqlmine.baskets([[1, 2], [3, 2]], labels=NAMES).rules(min_count=1)
    with pytest.raises(sqlmine.DataError, match="name of several items"):
        sqlmine.recommend(rules, ["mug"])
    assert rows(sqlmine.recommend(rules, ["mug (3)"]), "item_id") == [(2,)]


def test_equal_numbers_are_one_key(quick):
    sales = table(
        quick,
        "a NUMERIC, b DOUBLE PRECISION, i TEXT",
        "(1, 0.0, 'tea'), (1.0, CAST('-0.0' AS DOUBLE PRECISION), 'jam'), (1.5, 0, 'tea')",
    )
    with sqlmine.baskets(sales, con=quick.con, basket=["a", "b"], item="i") as baskets:
        assert rows(baskets.holding(["tea", "jam"]), "a", "b") == [(1, 0)]
        assert baskets.extent(["tea"]) == [(1, 0), (Decimal("1.5"), 0)]
        assert baskets.intent([(1.5, 0)]) == ["tea"]
        with pytest.raises(sqlmine.DataError, match=r"no basket \(2, 0\)"):
            baskets.intent([(1, 0), (2, 0)])


def test_two_instants_at_a_clock_change_are_two_keys(spark):
    query = (
        "SELECT 1 AS s, timestamp_seconds(t) AS o, 'tea' AS i"
        " FROM VALUES (1761438600), (1761442200) AS instants (t)"
    )
    zone = spark.con.conf.get("spark.sql.session.timeZone")
    spark.con.conf.set("spark.sql.session.timeZone", "Europe/Berlin")
    try:
        baskets = sqlmine.baskets(query=query, con=spark.con, basket=["s", "o"], item="i")
        assert len(baskets.holding(["tea"])) == 2
    finally:
        spark.con.conf.set("spark.sql.session.timeZone", zone)


@pytest.mark.parametrize(
    ("engine", "kind", "jam", "same"),
    [
        ("duckdb", "{caseless}", "JAM", "Jam"),
        ("postgres", "{caseless}", "JAM", "Jam"),
        ("postgres", "CITEXT", "JAM", "Jam"),
        ("postgres", "CHAR(5)", "jam", "jam "),
    ],
    indirect=["engine"],
)
def test_every_call_finds_an_item_as_its_column_does(engine, kind, jam, same):
    values = f"(1, 'tea'), (1, '{jam}'), (2, 'tea'), (3, 'tea'), (3, '{same}')"
    sales = table(engine, f"o INT, i {kind}", values)

    def baskets(**options):
        return sqlmine.baskets(sales, con=engine.con, **LONG, **options)

    with baskets() as all_:
        assert all_.count(["jam", same]) == 2
        assert all_.count(["jam", "jam  x"]) == 0
        assert rows(all_.holding(["tea"], lacking=["jam"]), "o") == [(2,)]
        assert rows(all_.rules(min_count=1, consequent="jam"), "count") == [(2,)]
        assert rows(all_.itemsets(min_count=1, not_containing="jam"), "count") == [(3,)]
        rolled = all_.itemsets(min_count=1, parents={"jam": "sweet", "tea": "hot"}, level=1)
        assert (["sweet"], 2) in rows(rolled, "items", "count")
        lattice = all_.lattice(min_count=1)
        word = "jam"
        if (engine.name, kind) == ("postgres", "{caseless}"):  # a language's rules need the server
            with pytest.raises(sqlmine.DataError, match="spelt almost like") as refusal:
                lattice.count([word])
            word = jam if jam in str(refusal.value) else same
        assert lattice.count([word]) == 2
        assert rows(lattice.rules(consequent=word), "count") == [(2,)]
    assert rows(baskets(exclude="jam").itemsets(min_count=1), "count") == [(3,)]
    changes = baskets(where="o = 1").contrast(baskets(where="o = 3"), min_count=1)
    assert rows(changes, "change") == [("steady",)] * 2


@pytest.mark.parametrize("columns", ["i TEXT, kind {caseless}", "i {caseless}, parent {caseless}"])
def test_equal_categories_are_one(quick, columns):
    sales = table(quick, "o INT, i TEXT", "(1, 'tea'), (2, 'mate')")
    tree = table(quick, columns, "('tea', 'Hot'), ('mate', 'hot')")
    level = "kind" if "kind" in columns else 1
    baskets = sqlmine.baskets(sales, con=quick.con, **LONG)
    assert rows(baskets.itemsets(min_count=1, taxonomy=tree, level=level), "count") == [(2,)]


def test_equal_groups_are_one_in_a_contrast(quick):
    values = "('n', 1, 'a'), ('n', 1, 'b'), ('N', 2, 'a'), ('N', 2, 'b')"
    sales = table(quick, "s {caseless}, o INT, i TEXT", values)
    one, two = (
        sqlmine.baskets(sales, con=quick.con, **LONG, group_by="s", where=f"o = {n}")
        for n in (1, 2)
    )
    assert rows(one.contrast(two, min_count=1), "change", "count_after") == [("steady", 1)] * 2


def test_a_word_is_read_in_the_type_of_the_items(quick):
    for kind, value, same, other in [
        ("INT", "2", "2.0", "1.5"),
        ("NUMERIC(4, 2)", "1.10", 1.1, 1.104),
        ("DATE", "'2025-01-02'", datetime.date(2025, 1, 2), "2025-01-02 10:00"),
        ("UUID", f"'{'a' * 32}'", "A" * 32, "a"),
    ]:
        sales = table(quick, f"o INT, i {kind}", f"(1, {value})")
        with sqlmine.baskets(sales, con=quick.con, **LONG, labels={same: "it"}) as baskets:
            assert [baskets.count([word]) for word in ("it", same, other)] == [1, 1, 0]


@pytest.mark.parametrize(
    ("kind", "items"),
    [("UHUGEINT", ["1", str(2**128 - 1)]), ("TIMETZ", ["11:00:00+00", "11:00:00+01"])],
)
def test_items_that_arrow_cannot_hold_are_text(duckdb, kind, items):
    sales = table(duckdb, f"o INT, i {kind}", ", ".join(f"(1, '{item}')" for item in items))
    baskets = sqlmine.baskets(sales, con=duckdb.con, **LONG)
    assert rows(baskets.itemsets(min_count=1, kind="closed"), "items") == [(items,)]
    assert baskets.count(items) == 1


def mugs(engine):
    """Two sides, and a second mug that is sold only on the second."""
    values = "(1, 1), (1, 2), (2, 1), (2, 2), (3, 1), (3, 2), (4, 1), (4, 2), (5, 3)"
    sales = table(engine, "o INT, i SMALLINT", values)
    return [
        sqlmine.baskets(sales, con=engine.con, **LONG, labels=NAMES, where=where)
        for where in ("o < 3", "o >= 3")
    ]


def test_an_item_is_its_id_in_a_contrast(quick):
    before, after = mugs(quick)
    changes = before.contrast(after, min_count=2)
    assert rows(changes, "antecedent", "antecedent_ids", "consequent_ids", "change") == [
        (["lid"], [2], [1], "steady"),
        (["mug (1)"], [1], [2], "steady"),
    ]
    assert changes.run.dropped == {}
    conditions = {k: v for k, v in changes.run.settings.items() if k.startswith("where")}
    assert conditions == {"where_before": "o < 3", "where_after": "o >= 3"}


def test_a_contrast_tells_apart_a_name_that_passed_to_another_id():
    before, after = (sqlmine.baskets([[mug, 2]], labels=NAMES) for mug in (1, 3))
    changes = before.contrast(after, min_count=1, antecedent="lid")
    assert rows(changes, "consequent", "change") == [
        (["mug (1)"], "vanished"),
        (["mug (3)"], "appeared"),
    ]


def test_neither_side_of_a_contrast_is_dropped_by_the_other(tmp_path):
    (file := tmp_path / "sales.csv").write_text("o,i\n1,a\n1,b\n1,\n2,a\n2,b\n")
    one, two = (sqlmine.baskets(file, **LONG, where=f"o = {n}") for n in (1, 2))
    assert one.contrast(two, min_count=1).run.dropped == {"rows with no item (before)": 1}


@pytest.mark.parametrize(
    "extension",
    ["csv", *(pytest.param(name, marks=pytest.mark.slow) for name in ("parquet", "json", "jsonl"))],
)
def test_saved_rules_are_matched_by_id(duckdb, tmp_path, extension):
    before, after = mugs(duckdb)
    before.rules(min_count=2).write(file := tmp_path / f"rules.{extension}")
    assert rows(after.rescore(file), "antecedent", "antecedent_ids", "count") == [
        (["lid"], [2], 2),
        (["mug"], [1], 2),
    ]
    for cart in ([1], ["1"], ["mug"], sqlmine.baskets([[1], [3]]), sqlmine.baskets([["mug"]])):
        assert rows(sqlmine.recommend(file, cart), "item", "item_id") == [("lid", 2)]
    assert not len(sqlmine.recommend(file, sqlmine.baskets([[3]], labels=NAMES)))


def test_rules_without_ids_are_matched_by_name(duckdb):
    before, after = mugs(duckdb)
    early, late = (
        side.rules(min_count=2).to_arrow().select(["antecedent", "consequent"])
        for side in (before, after)
    )
    assert rows(before.rescore(late), "count") == [(2,), (2,)]
    with pytest.raises(sqlmine.DataError, match=r"several items: 'mug \(1\)', 'mug \(3\)'"):
        after.rescore(early)


def test_items_are_chosen_by_id_or_by_name(duckdb):
    with mugs(duckdb)[1] as baskets:
        for items in ([1, 2], ["1", "lid"], ["mug (1)", 2]):
            assert rows(baskets.holding(items), "o") == [(3,), (4,)]
            assert baskets.count(items) == 2
        assert rows(baskets.holding([], lacking=[2]), "o") == [(5,)]
        assert rows(baskets.itemsets(min_count=1, not_containing="mug"), "item_ids") == [([2],)]
        assert rows(baskets.extended_closures([3], 0, min_count=1), "item_ids") == [([3],)]
        assert rows(baskets.cooccurrence(0), "item_id") == [(2,), (1,), (3,)]


def test_a_category_has_no_id(tmp_path):
    tree = {"parents": {1: "cups", 3: "cups"}}
    baskets = sqlmine.baskets([[1, 2], [3, 2]], labels=NAMES)
    baskets.rules(min_count=2, **tree).write(file := tmp_path / "rules.csv")
    assert rows(baskets.rescore(file, **tree), "antecedent", "antecedent_ids", "count") == [
        (["category=cups"], [None], 2),
        (["lid"], [2], 2),
    ]


def test_a_lattice_keeps_its_ids(duckdb, tmp_path):
    mugs(duckdb)[1].lattice(min_count=1).save(file := tmp_path / "mugs.lattice")
    loaded, basis = sqlmine.load(file), {"basis": "structural"}
    for lattice in (loaded, sqlmine.rebuild(loaded.rules(**basis), loaded.residue(**basis))):
        assert rows(lattice, "item_ids") == [([2, 1],), ([3],)]
        assert lattice.count([1, "lid"]) == 2
        assert rows(lattice.rules(antecedent=1), "consequent_ids") == [([2],)]
        with pytest.raises(sqlmine.DataError, match="several items"):
            lattice.count(["mug"])


def test_the_long_table_has_the_ids_in_their_own_type(quick):
    wide, long = quick.fresh_name(), quick.fresh_name()
    mugs(quick)[0].rules(min_count=2, antecedent=1).to_table(wide, long=long)
    assert sorted(quick.sql(f"SELECT item, item_id FROM {long}")) == [("lid", 2), ("mug", 1)]
    with quick.workspace() as work:
        assert work.engine.columns(f"SELECT * FROM {long}")["item_id"] == "SMALLINT"
        assert work.engine.columns(f"SELECT * FROM {wide}")["antecedent_ids"] == "SMALLINT[]"


def test_a_table_of_names_alone_is_still_appended_to(quick):
    baskets, wide, long = mugs(quick)[0], quick.fresh_name(), quick.fresh_name()
    sets = baskets.itemsets(min_count=2)
    sets.to_table(wide, long=long)
    quick.sql(f"ALTER TABLE {wide} DROP COLUMN item_ids")
    quick.sql(f"ALTER TABLE {long} DROP COLUMN item_id")
    sets.to_table(wide, long=long, append=True)
    baskets.itemsets(min_count=2, into=wide, append=True)
    assert [len(quick.sql(f"SELECT * FROM {name}")) for name in (wide, long)] == [9, 8]


def people(engine):
    """Everyone is 'senior' from the age of 30. The second half is older, and has four ages."""
    ages = [*range(20, 40), *[25, 35, 45, 55] * 5]
    values = ", ".join(f"({n}, {age}, '{age >= 30}')" for n, age in enumerate(ages))
    name = table(engine, "n INT, age INT, senior TEXT", values)
    options = {"con": engine.con, "layout": "attributes", "basket": "n"}
    return [sqlmine.baskets(name, **options, where=w) for w in ("n < 20", "n >= 20", "n >= 0")]


def test_a_contrast_cuts_ranges_once(quick):
    young, old, everyone = people(quick)
    options = {"min_count": 1, "min_confidence": 0.01, "antecedent": "age=*"}
    changes = young.contrast(old, **options)
    pooled = rows(everyone.rules(**options), "antecedent", "consequent", "count")
    both = rows(changes, "antecedent", "consequent", "count_before", "count_after")
    assert sorted((left, right, a + b) for left, right, a, b in both) == sorted(pooled)


def test_saved_ranges_mean_the_same_in_other_baskets(quick, tmp_path):
    young, old, _ = people(quick)
    young.rules(min_count=1, antecedent="age=*").write(file := tmp_path / "rules.csv")
    assert sorted(rows(old.rescore(file), "antecedent", "antecedent_count")) == [
        (["age=[20,25)"], 0),
        (["age=[25,30)"], 5),
        (["age=[30,35)"], 0),
        (["age=[35,39]"], 5),
    ]
    assert len(young.holding(["age=25"])) == 1
    assert len(young.holding(["age=[38,inf)"])) == 2
    cart = sqlmine.baskets(query="SELECT 39 AS age", con=quick.con, layout="attributes")
    assert rows(sqlmine.recommend(file, cart), "item") == [("senior=True",)]
