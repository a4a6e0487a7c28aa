"""Counting given rules gives the same rows on every engine as in memory."""

import random

import pyarrow as pa
import pytest

import sqlmine

draw = random.Random(5)
LINES = pa.Table.from_pylist(
    [
        {"k": k, "shop": [None, "north"][k % 2], "n": 1 + k % 3, "item": item}
        for k in range(60)
        for item in draw.choices(["tea", "Tea", "jam's", "茶", "bun", None], k=draw.randint(1, 6))
    ]
)
PARENTS = {"tea": "drink", "Tea": "drink", "bun": "food"}
PLAIN, GROUPED = {}, {"group_by": "shop", "weight": "n"}
SAVED = pa.table(
    {"antecedent": [["tea", "bun"], [], ["x"]], "consequent": [["茶"], ["Tea"], ["bun"]]}
)


def own_rules():
    baskets = sqlmine.baskets(LINES, basket="k", item="item", **GROUPED)
    return baskets.rules(min_count=4, min_confidence=0.3)


QUESTIONS = {
    "rescore": (
        {"value": "n * 2"},
        lambda baskets: baskets().rescore(SAVED, measures=["fisher_p"]),
    ),
    "contrast": (
        PLAIN,
        lambda baskets: baskets(where="k < 30").contrast(baskets(where="k >= 30"), min_count=5),
    ),
    "recommend": (GROUPED, lambda baskets: sqlmine.recommend(own_rules(), baskets(), k=2)),
    "holding": (PLAIN, lambda baskets: baskets().holding(["tea"], lacking=["bun", "茶"])),
    "evaluate": (
        GROUPED,
        lambda baskets: baskets().evaluate(
            k=1, holdout=0.4, min_count=3, parents=PARENTS, level=1, not_consequent="茶"
        ),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", QUESTIONS)
def test_same_rows_as_in_memory(engine, name):
    shape, ask = QUESTIONS[name]
    table, columns = engine.table(LINES), {"basket": "k", "item": "item", **shape}
    expected = ask(lambda **more: sqlmine.baskets(LINES, **columns, **more)).to_arrow()
    found = ask(lambda **more: sqlmine.baskets(table, con=engine.con, **columns, **more))
    assert found.to_arrow().to_pylist() == expected.to_pylist() != []


def test_recommendations_into_a_table(engine):
    carts = sqlmine.baskets(
        engine.lines([["tea", "bun"], []]), con=engine.con, basket="basket", item="item"
    )
    name = engine.fresh_name()
    sqlmine.recommend(SAVED, carts, into=name)
    written = engine.sql(f"SELECT basket, rank, item FROM {name} ORDER BY 1, 2")
    assert written == [(0, 1, "茶"), (0, 2, "Tea"), (1, 1, "Tea")]
