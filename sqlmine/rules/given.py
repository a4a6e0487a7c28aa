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
from sqlmine.model import ID_COLUMNS, Table
from sqlmine.sources import lookup, ranges
from sqlmine.sources.reading import listed
from sqlmine.workspace import Workspace

SIDES = ("antecedent", "consequent")
SIDE_IDS = tuple(ID_COLUMNS[side] for side in SIDES)

# From the baskets' items to the local `(code, item, is_item)`: all that each stands for in a rule.
Terms = Callable[[lookup.Items], Table]


@dataclass(frozen=True)
class Given:
    """The tables are local, but for `codes`, `meanings` and those of `data`."""

    shown: Table  # (position, *sides_of), as the user gave them
    rules: Table  # (position, scope, antecedent, consequent): lists of ids; scope has the group's
    vocabulary: Table  # (id, item, item_id, lines); an id has a row for each of its spellings
    codes: Table  # (code, item): the baskets' own items
    links: Table  # (code, id): what each of those stands for
    meanings: Table  # (item, id): the two joined
    data: Dataset  # the baskets with ids for items
    items: Dictionary
    groups: int  # 1 if the rules have none
    absent: list[object]  # the items that no basket holds

    @property
    def notes(self) -> list[str]:
        return [f"In none of the baskets: {listed(self.absent, 5)}."] if self.absent else []


def group_column(rules: pa.Table) -> str | None:
    """Rules that were mined by group start with the group and have its number of `baskets`."""
    first = rules.column_names[0]
    return first if first not in SIDES and "baskets" in rules.column_names else None


def has_ids(rules: pa.Table) -> bool:
    return set(SIDE_IDS) <= set(rules.column_names)


def sides_of(rules: pa.Table) -> pa.Table:
    """`(segment?, antecedent, consequent, antecedent_ids?, consequent_ids?)`."""
    group, names = group_column(rules), SIDES + SIDE_IDS * has_ids(rules)
    return pa.table(
        {**({"segment": rules[group]} if group else {}), **{n: rules[n] for n in names}}
    )


def numbered(rules: pa.Table, column: str = "position") -> pa.Table:
    return rules.add_column(0, column, pa.arange(0, len(rules)))


def bind(
    work: Workspace,
    data: Dataset,
    sides: pa.Table,
    terms: Terms | None = None,
    taken: lookup.Taken = "either",
) -> Given:
    """Match the items and groups of `sides_of` some rules with those of the baskets.

    `taken` is for the items that come without an id and are text: any other value is an id.
    """
    local, grouped = work.local, "segment" in sides.column_names
    shown = local.upload(numbered(sides), "rules")
    named = local.table("counting/given/named", rules=shown, with_ids=has_ids(sides))
    data = _with_ranges(work, data, named)
    catalogue = encoding.encode(work, data, 1)
    known = lookup.Items(
        work, catalogue.codes, catalogue.labels, data.lines.names, data.lines.cells
    )
    if not terms and not lookup.is_text(lookup.type_of(local, named, "item")):
        taken = "id"
    named, meant = _meant(known, named, terms, taken)
    scopes = local.table("counting/given/scopes", rules=shown, grouped=grouped)
    vocabulary = local.table(
        "counting/given/vocabulary",
        named=named,
        meant=meant,
        labels=catalogue.labels,
        after=scopes.rows,
        categories=bool(terms),
    )
    links = local.table("counting/given/links", vocabulary=vocabulary, meant=meant)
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
            with_ids=has_ids(sides),
        ),
        vocabulary=vocabulary,
        codes=catalogue.codes,
        links=links,
        meanings=meanings,
        data=replace(data, lines=recoded),
        items=Dictionary(work.ship(ids), ids),
        groups=max(scopes.rows, 1),
        absent=_absent(local, vocabulary),
    )


def count_rules(work: Workspace, given: Given) -> Table:
    """`given.rules` with their three counts, and the number of `baskets` in their scope."""
    sets = work.local.table("counting/given/sets", rules=given.rules)
    with work.phase("mine"):
        counts = count_sets(work, given.data, given.items, sets)
    return work.local.table("counting/given/counted", rules=given.rules, counts=counts)


def equal_groups(work: Workspace, data: Dataset, scopes: Table) -> tuple[Table, Table]:
    """The baskets' groups as `(code, segment)`, and the local `(code, id)` of the equal scopes."""
    local = work.local
    codes = work.table("sources/distinct", lines=data.lines.table, column="segment")
    equal = lookup.equal_values(work, lookup.words_of(local, scopes, "segment"), codes, "segment")
    known = work.summarise("copy", table=codes)
    return codes, local.table("counting/given/groups", scopes=scopes, equal=equal, known=known)


def _groups(work: Workspace, data: Dataset, scopes: Table) -> Table:
    """`(segment, id)` beside the baskets, for the groups that have rules."""
    codes, links = equal_groups(work, data, scopes)
    return work.table(
        "counting/given/meanings", column="segment", codes=codes, links=work.ship(links)
    )


def _with_ranges(work: Workspace, data: Dataset, named: Table) -> Dataset:
    """The baskets with the rules' ranges as further items, wherever their own were cut."""
    lines = data.lines
    if not lines.attributes:
        return data
    words = work.local.fetch("copy", table=named)["word"].drop_null().unique().to_pylist()
    if not (foreign := ranges.named_by(words, lines.attributes)):
        return data
    with work.phase("load"):
        table = work.basket_table(
            "counting/given/ranges",
            lines=lines.table,
            columns=work.backend.columns(work.render("copy", table=lines.table)),
            ranges=ranges.uploaded(work, foreign),
        )
    return encoding.load(work, replace(lines, table=table))


def _meant(
    known: lookup.Items, named: Table, terms: Terms | None, taken: lookup.Taken
) -> tuple[Table, Table]:
    """`named`, and the local `(word, is_id, code)`: the baskets' items that stand for each."""
    local = known.work.local

    def called(column: str, taken: lookup.Taken) -> Table:
        return known.called(lookup.words_of(local, named, column), taken)

    by_id, by_name = called("item_id", "id"), called("item", taken)
    if known.names is None and by_name.rows > by_id.rows:
        named = local.table("counting/given/by_name", named=named)  # these baskets hold names
    meant = local.table(
        "counting/given/meant",
        named=named,
        by_id=by_id,
        by_name=by_name,
        terms=terms and terms(known),
    )
    known.refuse_shared(by_name, local.table("counting/given/without_ids", named=named))
    return named, meant


def _absent(local: Workspace, vocabulary: Table) -> list[object]:
    absent = local.fetch("counting/given/absent", vocabulary=vocabulary)["item"]
    if absent.null_count:
        raise DataError("A rule holds a missing value in place of an item. Remove that rule.")
    return list(absent.to_pylist())
