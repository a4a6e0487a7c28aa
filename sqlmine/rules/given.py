"""Rules that were mined before, or elsewhere, laid against baskets.

Each item of the rules gets an id, and so does each group: a basket holds its group's id like an
item, so that one walk matches every rule with the baskets of its own group.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import pyarrow as pa

from sqlmine import encoding
from sqlmine.encoding import Dataset, Dictionary
from sqlmine.errors import DataError
from sqlmine.itemsets.counting import count_sets
from sqlmine.model import Table
from sqlmine.sources.reading import kind, listed
from sqlmine.workspace import Workspace

SIDES = ("antecedent", "consequent")

# From the local `(code, item)` of the baskets' items to all that each stands for in a rule.
Terms = Callable[[Table], Table]


@dataclass(frozen=True)
class Given:
    """The tables are local, but for `codes`, `meanings` and those of `data`."""

    shown: Table  # (position, segment?, antecedent, consequent), as the user gave them
    rules: Table  # (position, scope, antecedent, consequent): lists of ids; scope has the group's
    vocabulary: Table  # (id, item, lines)
    codes: Table  # (code, item): the baskets' own items
    links: Table  # (code, id): what each of those stands for
    meanings: Table  # (item, id): the two joined
    data: Dataset  # the baskets with ids for items
    items: Dictionary
    groups: int  # 1 if the rules have none
    notes: list[str]


def group_column(rules: pa.Table) -> str | None:
    """Rules that were mined by group start with the group and have its number of `baskets`."""
    first = rules.column_names[0]
    return first if first not in SIDES and "baskets" in rules.column_names else None


def sides_of(rules: pa.Table) -> pa.Table:
    """`(segment?, antecedent, consequent)`."""
    group = group_column(rules)
    return pa.table(
        {**({"segment": rules[group]} if group else {}), **{s: rules[s] for s in SIDES}}
    )


def numbered(rules: pa.Table, column: str = "position") -> pa.Table:
    return rules.add_column(0, column, pa.arange(0, len(rules)))


def bind(work: Workspace, data: Dataset, sides: pa.Table, terms: Terms | None = None) -> Given:
    """Match the items and groups of `sides_of` some rules with those of the baskets."""
    local, grouped = work.local, "segment" in sides.column_names
    shown = local.upload(numbered(sides), "rules")
    catalogue = encoding.encode(work, data, 1)
    known = terms(catalogue.labels) if terms else catalogue.labels
    scopes = local.table("counting/given/scopes", rules=shown, grouped=grouped)
    named = local.table("counting/given/named", rules=shown)
    as_text = _differ(local, "item", named, known)
    vocabulary = local.table(
        "counting/given/vocabulary",
        named=named,
        known=known,
        labels=catalogue.labels,
        as_text=as_text,
        after=scopes.rows,
    )
    links = local.table(
        "counting/given/links", column="item", ours=vocabulary, theirs=known, as_text=as_text
    )
    meanings = work.table(
        "counting/given/meanings", column="item", codes=catalogue.codes, links=work.ship(links)
    )
    lines = work.render(
        "counting/given/lines",
        lines=data.lines.table,
        weighted=data.lines.weighted,
        meanings=meanings,
        groups=_groups(work, data, scopes) if grouped else None,
    )
    recoded = replace(data.lines, table=replace(data.lines.table, name=f"({lines})"))
    ids = local.table("counting/given/ids", size=scopes.rows + vocabulary.rows)
    return Given(
        shown=shown,
        rules=local.table(
            "counting/given/rules",
            rules=shown,
            vocabulary=vocabulary,
            scopes=scopes,
            grouped=grouped,
        ),
        vocabulary=vocabulary,
        codes=catalogue.codes,
        links=links,
        meanings=meanings,
        data=replace(data, lines=recoded),
        items=Dictionary(work.ship(ids), ids),
        groups=max(scopes.rows, 1),
        notes=_notes(local, vocabulary),
    )


def count_rules(work: Workspace, given: Given) -> Table:
    """`given.rules` with their three counts, and the number of `baskets` in their scope."""
    sets = work.local.table("counting/given/sets", rules=given.rules)
    with work.phase("mine"):
        counts = count_sets(work, given.data, given.items, sets)
    return work.local.table("counting/given/counted", rules=given.rules, counts=counts)


def _groups(work: Workspace, data: Dataset, scopes: Table) -> Table:
    """`(segment, id)` beside the baskets, for the groups that have rules."""
    codes = work.table("counting/given/segments", lines=data.lines.table)
    known = work.summarise("copy", table=codes)
    links = work.local.table(
        "counting/given/links",
        column="segment",
        ours=scopes,
        theirs=known,
        as_text=_differ(work.local, "segment", scopes, known),
    )
    return work.table(
        "counting/given/meanings", column="segment", codes=codes, links=work.ship(links)
    )


def _differ(local: Workspace, column: str, *tables: Table) -> bool:
    """Whether values must be compared as text, as when a file's "7" meets a table's 7."""
    types = {local.backend.columns(local.render("copy", table=table))[column] for table in tables}
    return len(types) > 1 and any(kind(name) not in ("number", "float") for name in types)


def _notes(local: Workspace, vocabulary: Table) -> list[str]:
    absent = local.fetch("counting/given/absent", vocabulary=vocabulary)["item"]
    if absent.null_count:
        raise DataError("A rule holds a missing value in place of an item. Remove that rule.")
    return [f"In none of the baskets: {listed(absent.to_pylist(), 5)}."] if len(absent) else []
