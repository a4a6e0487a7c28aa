"""`Baskets.holding`: the baskets that hold some items and lack others."""

import pyarrow as pa

from sqlmine.errors import DataError, UsageError
from sqlmine.features.binding import bind_rules
from sqlmine.features.binding.carts import item_array, item_list, key_names, with_keys
from sqlmine.features.binding.saved_rules import SavedRules
from sqlmine.mine.counting import match_sets
from sqlmine.output import Result, Target
from sqlmine.pipeline.taxonomy import Taxonomy
from sqlmine.read.reading import listed
from sqlmine.session import Loader


class Holders(Result):
    noun = "basket"


def holding(
    loader: Loader, items: object, lacking: object, taxonomy: Taxonomy | None, target: Target | None
) -> Holders:
    held, unwanted = item_list("items", items), item_list("lacking=", lacking)
    if both := [item for item in held if item in unwanted]:
        raise UsageError(f"{both[0]!r} cannot be both held and lacking. Name it once.")
    # A rule from the held items to each unwanted one: a wanted basket meets none of them.
    values = item_array("items and lacking=", held + unwanted)
    cases = [values[n : n + 1] for n in range(len(held), len(values))] or [values[:0]]
    lists = pa.list_(values.type)
    left, right = pa.array([values[: len(held)]] * len(cases), lists), pa.array(cases, lists)
    rules = SavedRules(pa.table({"antecedent": left, "consequent": right}))
    with loader.session({"items": held, "lacking": unwanted or None}, target) as session:
        work, bound = session.work, bind_rules(session, rules, taxonomy, "name")
        if unknown := [item for item in values[len(held) :].to_pylist() if item in bound.absent]:
            raise DataError(
                f"No basket holds {listed(unknown, 5)}, so lacking= would leave out nobody. Give"
                " each item by its whole name or its id, not by a pattern, or leave it out."
            )
        session.notes.extend(bound.notes)
        sets = bound.itemsets(work.local, "antecedent_count", "count")
        with work.phase("mine"):
            _, holders = match_sets(work, bound.baskets.data, bound.baskets.items, sets)
            found = work.table("features/holding/baskets:holders", holders=holders)
        return session.deliver(
            Holders,
            "features/holding/baskets:listed",
            [],
            baskets=with_keys(session, found, "weight"),
            keys=key_names(session, ["weight"]),
            weighted=session.data.lines.weighted,
        )
