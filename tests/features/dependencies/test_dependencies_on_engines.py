"""A table's dependencies are the same on every engine."""

import pyarrow as pa

import sqlmine
from sqlmine.features.dependencies import columns, search

ROWS = {
    "zip code": [n % 12 for n in range(60)],
    "city": [None if n % 4 == 0 else f"city {n % 4 + (n == 1)}" for n in range(60)],
    "value": [n % 5 / 2 for n in range(60)],
}


def test_dependencies_are_found_on_the_engine(engine, monkeypatch):
    # Small enough that these few rows take every statement of a large table.
    monkeypatch.setattr(search, "FIRST_ROWS", 2)
    monkeypatch.setattr(search, "GROWTH", 99)
    monkeypatch.setattr(search, "MANY_ROWS", 10)
    monkeypatch.setattr(columns, "MANY_ROWS", 10)
    monkeypatch.setattr(columns, "BATCH_ROWS", 240)
    table, used = engine.table(ROWS), set()
    for ask, options in [
        (sqlmine.dependencies, {"kind": "cover"}),
        (sqlmine.dependencies, {"max_error": 0.02}),
        (sqlmine.violations, {"determinant": "zip code", "dependent": "city"}),
    ]:
        found = ask(table, con=engine.con, **options)
        assert found.to_arrow().to_pylist() == ask(pa.table(ROWS), **options).to_arrow().to_pylist()
        assert len(found) > 0
        used |= {step.name.removeprefix("features/dependencies/") for step in found.run.steps}
    assert used >= {"first_rows", "crowded", "agreements", "removals", "violations"}
