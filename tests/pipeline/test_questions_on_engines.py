"""Each engine answers a question as DuckDB does, which the other tests hold to the oracle."""

import oracle
import pyarrow as pa
import pytest

import sqlmine

STORES = {"north": "abc*2 ab ac bd cd e", "south": "ab*2 abd cd", None: "ae bc"}
LINES = pa.Table.from_pylist(
    [
        {
            "store": store,
            "cart": cart,
            "sku": item,
            "price": (ord(item) - 96) * 1.1,
            "w": 1 + cart % 2,
        }
        for store, text in STORES.items()
        for cart, basket in enumerate(oracle.parse(text))
        for item in basket
    ]
)
PRODUCTS = pa.table({"sku": list("abcd"), "kind": list("xxyz")})
GROUPED = {"group_by": "store", "value": "price * 2"}


@pytest.mark.parametrize(
    ("source", "method", "options"),
    [
        (
            GROUPED,
            "rules",
            {"min_support": 0.25, "consequent": "c|d", "taxonomy": PRODUCTS, "by": "opportunity"},
        ),
        (
            {**GROUPED, "weight": "w"},
            "itemsets",
            {"min_count": 2, "kind": "generators", "containing": "d", "by": "lift"},
        ),
        ({"where": "store = 'north'", "value": "price"}, "rules", {"top": 2, "antecedent": "d"}),
    ],
)
def test_same_answer_as_duckdb(engine, source, method, options):
    columns = {"basket": "cart", "item": "sku", **source}
    expected = getattr(sqlmine.baskets(LINES, **columns), method)(**options).to_arrow().to_pylist()
    if "taxonomy" in options:
        options = {**options, "taxonomy": engine.table(PRODUCTS)}
    data = sqlmine.baskets(engine.table(LINES), con=engine.con, **columns)
    name = engine.fresh_name()
    assert getattr(data, method)(into=name, **options).to_arrow().to_pylist() == expected != []
    assert engine.sql(f"SELECT count(*) FROM {name}") == [(len(expected),)]


def test_named_items_answer_to_their_ids(engine):
    lines = engine.lines([[1, 2], [2]])
    named = {"basket": "basket", "item": "item", "labels": {1: "tea", 2: "jam"}}
    data = sqlmine.baskets(lines, con=engine.con, **named)
    found = data.itemsets(min_count=1, parents={2: "food"}, level=1, containing=1)
    assert oracle.itemsets_of(found) == {("tea",): 1, ("food", "tea"): 1}


def test_the_total_weight_is_limited(engine):
    def mined(last):
        rows = {"cart": [1, 1, 2], "sku": list("aba"), "w": [10**12 - 2, 10**12 - 2, last]}
        columns = {"basket": "cart", "item": "sku", "weight": "w"}
        return sqlmine.baskets(engine.table(rows), con=engine.con, **columns).itemsets(min_count=1)

    assert oracle.itemsets_of(mined(1))["a",] == 10**12 - 1
    with pytest.raises(sqlmine.DataError, match="adds up to 1,000,000,000,000"):
        mined(2)
