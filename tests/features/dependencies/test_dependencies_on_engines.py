"""A table's dependencies are the same on every engine."""

import pyarrow as pa

import sqlmine
from sqlmine.tuning import Tuning

ROWS = {
    "zip code": [n % 12 for n in range(60)],
    "city": [None if n % 4 == 0 else f"city {n % 4 + (n == 1)}" for n in range(60)],
    "value": [n % 5 / 2 for n in range(60)],
}


def test_dependencies_are_found_on_the_engine(engine):
    # Small enough that these few rows take every statement of a large table.
    tuning = Tuning(first_rows=2, row_growth=99, many_rows=10, batch_rows=240)
    table, used = engine.table(ROWS), set()
    for ask, options in [
        (sqlmine.dependencies, {"kind": "cover"}),
        (sqlmine.dependencies, {"max_error": 0.02}),
        (sqlmine.violations, {"determinant": "zip code", "dependent": "city"}),
    ]:
        found = ask(table, con=engine.con, tuning=tuning, **options)
        assert found.to_arrow().to_pylist() == ask(pa.table(ROWS), **options).to_arrow().to_pylist()
        assert len(found) > 0
        used |= {step.name.removeprefix("features/dependencies/") for step in found.run.steps}
    assert used >= {"encoding:first", "agreeing_rows", "agreements", "removals", "violations"}
