"""Brute force for questions: every row, then the filters, straight from their definitions."""

from fnmatch import fnmatchcase

import oracle
import pyarrow as pa
from hypothesis import strategies as st

import sqlmine

terms = st.none() | st.lists(
    st.sampled_from([*"abcde", "a|b", "c|d|e", "?", "z"]), min_size=1, max_size=2
)

# The item x has the name of a category, and the taxonomy lacks e.
PRODUCTS = pa.table(
    {"item": list("abcdx"), "kind": ["x", "x", "y", "z", "y"], "aisle": ["p", "p", "p", "q", "p"]}
)
ABOVE = {
    **{
        row["item"]: {f"kind={row['kind']}", f"aisle={row['aisle']}"}
        for row in PRODUCTS.to_pylist()
    },
    "kind=x": {"aisle=p"},
    "kind=y": {"aisle=p"},
    "kind=z": {"aisle=q"},
}
# PRODUCTS lacks "e", and a taxonomy that matches no item is refused.
shop_baskets = st.lists(
    st.lists(st.sampled_from("abcdex"), max_size=4), min_size=1, max_size=8
).filter(lambda baskets: set().union(*baskets) != {"e"})


def matches(item, term):
    return any(fnmatchcase(item, pattern) for pattern in term.split("|"))


def among(item, terms):
    return any(matches(item, term) for term in terms or ())


def set_fits(items, containing=None, not_containing=None):
    return all(any(matches(item, term) for item in items) for term in containing or ()) and not any(
        among(item, not_containing) for item in items
    )


def side_fits(items, only, never):
    inside = not only or (items and all(among(item, only) for item in items))
    return inside and not any(among(item, never) for item in items)


def rule_fits(
    rule, antecedent=None, not_antecedent=None, consequent=None, not_consequent=None, **whole
):
    left, right = rule
    return (
        set_fits(left + right, **whole)
        and side_fits(left, antecedent, not_antecedent)
        and side_fits(right, consequent, not_consequent)
    )


def ancestors(items):
    return {higher for item in items for higher in ABOVE.get(item, ())}


def extended(baskets):
    return [sorted({*basket, *ancestors(basket)}) for basket in baskets]


def stripped(items, beside=()):
    return tuple(item for item in items if item not in ancestors([*items, *beside]))


def itemsets_across(baskets, min_count, kind):
    found = oracle.itemsets(extended(baskets), min_count, kind)
    if kind in ("closed", "maximal"):
        return {stripped(items): count for items, count in found.items()}
    return {items: count for items, count in found.items() if stripped(items) == items}


def grouped(groups, **options):
    """Baskets from {store: baskets}. Basket numbers repeat from store to store."""
    lines = [
        {"store": store, "basket": number, "item": item}
        for store, baskets in groups.items()
        for number, basket in enumerate(baskets)
        for item in basket or [None]
    ]
    schema = pa.schema({"store": pa.string(), "basket": pa.int64(), "item": pa.string()})
    table = pa.Table.from_pylist(lines, schema)
    return sqlmine.baskets(table, basket="basket", item="item", group_by="store", **options)


def rows(result):
    return result.to_arrow().to_pylist()


def rows_by_group(result, column="store"):
    """Each group's rows, without the columns that grouping adds."""
    found = {}
    for row in rows(result):
        del row["baskets"]
        found.setdefault(row.pop(column), []).append(row)
    return found
