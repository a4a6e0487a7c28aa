"""Data frames. Neither pandas nor polars is a dependency."""

import importlib
from typing import Any

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import UsageError
from sqlmine.output import text
from sqlmine.rules.measures import COUNTS, DEFAULT_MEASURES, formula

RULE_NUMBERS = [*COUNTS, *DEFAULT_MEASURES]


def to_pandas(rows: pa.Table) -> Any:
    _require("pandas")
    return rows.to_pandas()


def to_polars(rows: pa.Table) -> Any:
    return _require("polars").from_arrow(rows)


def mlxtend_itemsets(rows: pa.Table) -> Any:
    frame = to_pandas(rows.select(["support"]))
    frame["itemsets"] = _frozensets(rows["items"])
    return _with_groups(frame, rows, "items")


def mlxtend_rules(rows: pa.Table, baskets: int) -> Any:
    sizes = rows["baskets"] if "baskets" in rows.column_names else pa.repeat(baskets, len(rows))
    with Workspace.private() as work:
        numbers = rows.select(RULE_NUMBERS).append_column("baskets", sizes)
        frame = to_pandas(text.query(work, "output/mlxtend", numbers, formula=formula))
    frame.insert(0, "antecedents", _frozensets(rows["antecedent"]))
    frame.insert(1, "consequents", _frozensets(rows["consequent"]))
    return _with_groups(frame, rows, "antecedent")


def _frozensets(lists: pa.ChunkedArray) -> Any:
    return _require("pandas").Series(map(frozenset, lists.to_pylist()), dtype=object)


def _with_groups(frame: Any, rows: pa.Table, first: str) -> Any:
    """The frame, led by the columns that come before the items."""
    for position in range(rows.column_names.index(first)):
        frame.insert(position, rows.column_names[position], rows[position].to_pandas())
    return frame


def _require(package: str) -> Any:
    try:
        return importlib.import_module(package)
    except ModuleNotFoundError as error:
        raise UsageError(f"This needs {package}: pip install {package}") from error
