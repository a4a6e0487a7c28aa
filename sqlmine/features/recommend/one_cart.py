"""A single cart, which is answered in Arrow: opening a database takes longer than the answer."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sqlmine.features.binding.carts import item_array, item_list
from sqlmine.features.binding.saved_rules import SIDE_IDS, SavedRules
from sqlmine.model import SIDES
from sqlmine.read.lookup import refuse_lookalikes, shared_name

TEXTS = (pa.string(), pa.large_string())
ORDER = [("position", "ascending"), ("item", "ascending")]


def cart_of(items: object, saved: SavedRules) -> tuple[pa.Array, list[str]]:
    """A caller's cart, with the rules' ids in place of their names; and its unknown texts."""
    cart = item_list("A cart", items)
    texts = [item for item in cart if isinstance(item, str)]
    unknown = _unknown(texts, saved)
    if saved.has_ids:
        ids = _ids_by_name(texts, saved)
        for item in cart:
            shared = [name for name, id in ids.items() if name == f"{item} ({id})"]
            if shared and item not in ids:
                raise shared_name(item, sorted(shared, key=str))
        cart = [ids.get(item, item) for item in cart]
    return item_array("A cart", cart), unknown


def is_plain(cart: pa.Array, saved: SavedRules) -> bool:
    """Whether the cart's items equal those of the rules just where their texts do."""
    sides = _matched(saved)
    kinds = {saved.rows[side].type.value_type for side in (*sides, *SIDES)}
    if not all(kind in TEXTS or pa.types.is_integer(kind) for kind in {*kinds, cart.type}):
        return False
    flat = [pc.list_flatten(saved.rows[side]) for side in sides]
    is_number_for_text = cart.type not in TEXTS and any(items.type in TEXTS for items in flat)
    return not is_number_for_text and not any(items.null_count for items in flat)


def picks(saved: SavedRules, cart: pa.Array, k: int) -> pa.Table:
    """The rows of features/recommend/recommended.sql, for a cart that `is_plain`."""
    left, right = _matched(saved)
    held = pc.cast(cart, pa.string())

    def lacks(items: pa.ChunkedArray) -> pa.ChunkedArray:
        return pc.invert(pc.is_in(pc.cast(items, pa.string()), held))

    unmet = pc.list_parent_indices(saved.rows[left]).filter(
        lacks(pc.list_flatten(saved.rows[left]))
    )
    applies = np.ones(len(saved.rows), bool)
    applies[unmet.to_numpy()] = False
    rules = saved.rows.filter(applies)

    offers = pa.table(
        {
            "position": pc.list_parent_indices(rules[right]),
            "item": pc.list_flatten(rules["consequent"]),
            "key": pc.list_flatten(rules[right]),
        }
    )
    offers = offers.filter(lacks(offers["key"])).sort_by(ORDER)
    best = offers.take(pc.index_in(pc.unique(offers["key"])[:k], offers["key"].combine_chunks()))
    rows = (
        rules.take(best["position"]).replace_schema_metadata().add_column(0, "item", best["item"])
    )
    rows = rows.add_column(0, "rank", pa.array(range(1, len(best) + 1), pa.int32()))
    return rows.append_column("item_id", best["key"]) if saved.has_ids else rows


def _unknown(texts: list[str], saved: SavedRules) -> list[str]:
    """Those of a cart's texts that are neither an item of the rules nor the id of one."""
    if not texts:
        return []
    sides = saved.rows.select(SIDES + SIDE_IDS * saved.has_ids)
    known = {str(item) for side in sides for item in pc.list_flatten(side).unique().to_pylist()}
    refuse_lookalikes(texts, known)
    return [text for text in texts if text not in known]


def _matched(saved: SavedRules) -> tuple[str, ...]:
    return SIDE_IDS if saved.has_ids else SIDES


def _ids_by_name(texts: list[str], saved: SavedRules) -> dict[object, object]:
    """The ids of the items that have these names, and of any that are shown as "name (id)"."""
    ids: dict[object, object] = {}
    for columns in zip(SIDES, SIDE_IDS, strict=True):
        named = pa.table([pc.list_flatten(saved.rows[c]) for c in columns], ["name", "id"])
        names = pc.cast(named["name"], pa.string())
        is_near = pc.or_(pc.is_in(names, pa.array(texts, pa.string())), pc.ends_with(names, ")"))
        near = named.filter(is_near).drop_null().group_by(["name", "id"]).aggregate([])
        ids |= {row["name"]: row["id"] for row in near.to_pylist()}
    return ids
