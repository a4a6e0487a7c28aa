"""What is done to lines of any layout: weights, names, excluded items and outsized baskets."""

from dataclasses import replace

import pyarrow as pa

from sqlmine.errors import DataError
from sqlmine.model import Names, Table
from sqlmine.read import lookup
from sqlmine.read.reading import Reading, listed, name_table, shortened
from sqlmine.read.stage import Staged

# Of all baskets together. Thresholds forgive a relative 1e-12, which must stay under one basket.
MAX_WEIGHT = 10**12 - 1


def refine(reading: Reading, lines: Staged, names: pa.Table | None) -> tuple[Staged, Names | None]:
    """`names` is a `name_table`."""
    options, named = reading.options, None
    lines = replace(lines, table=_fit_for_arrow(reading, lines.table))
    if keys := lines.keys:
        lines = replace(lines, keys=replace(keys, table=_fit_for_arrow(reading, keys.table)))
    if options.weight:
        lines = _weighted(reading, lines)
    if options.excluded or names is not None:
        lines, named = _renamed(reading, lines, names)
    if options.max_basket_size:
        lines = _without_outsized(reading, lines, options.max_basket_size)
    return lines, named


def _fit_for_arrow(reading: Reading, table: Table) -> Table:
    """Keys, items and groups as text where Arrow would change them on their way out of DuckDB.

    It drops the offset of a time, and holds 38 digits. Each such value has one text of its own.
    """
    work = reading.work
    if work.local is not work:
        return table
    types = reading.relation(table).columns
    unfit = [
        name
        for name, sql_type in types.items()
        if sql_type == "TIME WITH TIME ZONE"
        or (
            sql_type == "UHUGEINT"
            and work.row("read/refine:digits", table=table, column=name)["over"]
        )
    ]
    if not unfit:
        return table
    columns = {name: reading.work.spell("text", name) if name in unfit else name for name in types}
    return work.basket_table("read/select", source=table, columns=columns, where=None)


def _rewritten(reading: Reading, lines: Staged, template: str, **parameters: object) -> Staged:
    table = reading.work.basket_table(
        template, lines=lines.table, carried=lines.carried, **parameters
    )
    return replace(lines, table=table)


def _weighted(reading: Reading, lines: Staged) -> Staged:
    found = reading.work.row("read/refine:check_weights", lines=lines.table, most=MAX_WEIGHT)
    name = reading.options.weight
    if found["absent"] or found["unfit"] is not None:
        odd = "is missing in some rows" if found["absent"] else f"holds {found['unfit']}"
        raise DataError(
            f"The weight {name!r} {odd}. A weight is a number of baskets: a whole number from 0"
            f" to {MAX_WEIGHT:,}. Mend those rows, or filter them out."
        )
    if found["uneven"]:
        uneven = reading.view("read/refine:uneven", lines=lines.table)
        key = reading.work.row("read/with_keys", rows=uneven, keys=lines.keys, columns=[])
        raise DataError(
            f"The weight {name!r} differs between the rows of the basket"
            f" {listed(key.values())}. Give a column that says how many such baskets there"
            " are, and not a quantity."
        )
    if (found["total"] or 0) > MAX_WEIGHT:
        raise DataError(
            f"The weight {name!r} adds up to {int(found['total']):,} baskets, over the limit of"
            f" {MAX_WEIGHT:,}. Give the weights in a larger unit."
        )
    reading.dropped["baskets of weight 0"] += found["weightless"]
    return _rewritten(reading, lines, "read/refine:weighted")


def _renamed(
    reading: Reading, lines: Staged, names: pa.Table | None
) -> tuple[Staged, Names | None]:
    """Items get their labels, and excluded ones (by id or by name) become NULL."""
    work, local, excluded = reading.work, reading.work.local, reading.options.excluded
    given = local.upload(name_table([]) if names is None else names, "names")
    unwanted = lookup.words_of(local, pa.array(excluded, pa.string()))
    ids = work.table("read/distinct", lines=lines.table, column="item")
    words = local.append(lookup.words_of(local, given, "id"), "tables:copy", table=unwanted)
    naming = local.table(
        "read/naming",
        items=work.to_local(ids),
        equal=lookup.equal_items(work, words, ids, lines.cells),
        names=given,
        excluded=unwanted,
        excluded_ids=lookup.words_of(local, pa.array(reading.options.excluded_ids, pa.string())),
    )
    found = local.row("read/refine:check_naming", naming=naming)
    if found["clash"] is not None:
        raise DataError(f"Two items would both be {shortened(found['clash'])}. Rename one.")
    if several := found["ambiguous"]:
        reading.notes.append(
            f"Items with several names, shown by the commonest: {listed(several, 5)}."
        )
    if names is not None and (unnamed := found["unnamed"]):
        reading.notes.append(f"Items with no name, shown by their ids: {listed(unnamed, 5)}.")
    if shared := found["shared"]:
        reading.notes.append(f"{shared:,} items share a name with another, and show their ids too.")
    if absent := [word for word in excluded if word not in (found["matched"] or ())]:
        reading.notes.append(f"Nothing to exclude: there is no item {listed(absent, 10)}.")
    reading.dropped["occurrences of excluded items"] += found["excluded"]
    columns = {name: name for name in ("code", "item_id", "name", "label")}
    labels = local.table("read/select", source=naming, columns=columns, where="NOT excluded")
    columns = {"code": "code", "label": "label"}
    kept = work.to_engine(local.table("read/select", source=labels, columns=columns, where=None))
    named = names is not None
    renamed = _rewritten(reading, lines, "read/refine:renamed", ids=ids, kept=kept, named=named)
    return renamed, Names(ids, labels) if named else None


def _without_outsized(reading: Reading, lines: Staged, most: int) -> Staged:
    weighted = "weight" in lines.carried
    outsized = reading.work.table(
        "read/refine:outsized", lines=lines.table, most=most, weighted=weighted
    )
    if not outsized.rows:
        return lines
    total = reading.work.row("read/refine:total_weight", baskets=outsized)["baskets"]
    reading.dropped[f"baskets of over {most:,} items"] += total
    return _rewritten(reading, lines, "read/refine:without_baskets", baskets=outsized)
