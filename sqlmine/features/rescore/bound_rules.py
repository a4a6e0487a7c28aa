"""Rules that were mined before, or elsewhere, bound to the items of some baskets.

Each item of the rules gets an id, and so does each group: a basket holds its group's id like an
item, so that one walk matches every rule with the baskets of its own group.
"""

from dataclasses import dataclass, replace

import pyarrow as pa

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError
from sqlmine.mine import encoding
from sqlmine.mine.encoding import Dataset, Dictionary
from sqlmine.model import ID_COLUMNS, SIDES, Table
from sqlmine.pipeline.prepare import Rewritten
from sqlmine.pipeline.taxonomy import Taxonomy
from sqlmine.read import lookup
from sqlmine.read.layouts import ranges
from sqlmine.read.reading import listed
from sqlmine.session import BasketSession

SIDE_IDS = tuple(ID_COLUMNS[side] for side in SIDES)


@dataclass(frozen=True)
class BoundRules:
    """Rules whose items have been found in some baskets. The tables are local, but `meanings`."""

    shown: Table  # (position, *sides_of), as the user gave them
    rules: Table  # (position, scope, antecedent, consequent): lists of ids; scope has the group's
    vocabulary: Table  # (id, item, item_id, lines); an id has a row for each of its spellings
    meanings: Table  # (item, id): what each of the baskets' items stands for
    baskets: Rewritten  # with those ids for items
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
    """`(group_value?, antecedent, consequent, antecedent_ids?, consequent_ids?)`."""
    group, names = group_column(rules), SIDES + SIDE_IDS * has_ids(rules)
    return pa.table(
        {**({"group_value": rules[group]} if group else {}), **{n: rules[n] for n in names}}
    )


def numbered(rules: pa.Table, column: str = "position") -> pa.Table:
    return rules.add_column(0, column, pa.arange(0, len(rules)))


def bind_rules(
    session: BasketSession,
    sides: pa.Table,
    taxonomy: Taxonomy | None = None,
    taken: lookup.Taken = "either",
) -> BoundRules:
    """Match the items and groups of `sides_of` some rules with those of the session's baskets.

    With a taxonomy, an item also stands for its categories. `taken` is for the items that come
    without an id and are text: any other value is an id.
    """
    work, local, grouped = session.work, session.work.local, "group_value" in sides.column_names
    shown = local.upload(numbered(sides), "rules")
    named = local.table("features/rescore/named", rules=shown, with_ids=has_ids(sides))
    data = _with_ranges(work, session.data, named)
    known, terms = encoding.searchable(work, data), None
    if taxonomy:
        nodes = taxonomy.nodes(session, known)
        terms = local.table(
            "features/rescore/terms", labels=nodes.labels, paths=nodes.paths, items=nodes.items
        )
    elif not lookup.is_text(lookup.type_of(local, named, "item")):
        taken = "id"
    named, meant = _meant(known, named, terms, taken)
    scopes = local.table("features/rescore/scopes", rules=shown, grouped=grouped)
    vocabulary = local.table(
        "features/rescore/vocabulary",
        named=named,
        meant=meant,
        labels=known.labels,
        after=scopes.rows,
        categories=bool(terms),
    )
    links = local.table("features/rescore/links", vocabulary=vocabulary, meant=meant)
    meanings = work.table(
        "features/rescore/meanings", column="item", codes=known.codes, links=work.to_engine(links)
    )
    lines = work.subquery(
        "features/rescore/lines",
        data.lines.table,
        lines=data.lines.table,
        weighted=data.lines.weighted,
        meanings=meanings,
        groups=_groups(work, data, scopes) if grouped else None,
    )
    ids = local.table("features/rescore/ids", size=scopes.rows + vocabulary.rows)
    baskets = Rewritten(
        data=replace(data, lines=replace(data.lines, table=lines)),
        items=Dictionary(work.to_engine(ids), ids),
        source=session.data,
        source_codes=known.codes,
        paths=local.subquery("features/rescore/paths", links, links=links),
    )
    return BoundRules(
        shown=shown,
        rules=local.table(
            "features/rescore/rules",
            rules=shown,
            vocabulary=vocabulary,
            scopes=scopes,
            grouped=grouped,
            with_ids=has_ids(sides),
        ),
        vocabulary=vocabulary,
        meanings=meanings,
        baskets=baskets,
        groups=max(scopes.rows, 1),
        absent=_absent(local, vocabulary),
    )


def equal_groups(work: Workspace, data: Dataset, scopes: Table) -> tuple[Table, Table]:
    """The baskets' groups `(code, group_value)`, and the local `(code, id)` of equal scopes."""
    local = work.local
    codes = work.table("read/distinct", lines=data.lines.table, column="group_value")
    equal = lookup.equal_values(
        work, lookup.words_of(local, scopes, "group_value"), codes, "group_value"
    )
    known = work.to_local(codes)
    return codes, local.table("features/rescore/groups", scopes=scopes, equal=equal, known=known)


def _groups(work: Workspace, data: Dataset, scopes: Table) -> Table:
    """`(group_value, id)` beside the baskets, for the groups that have rules."""
    codes, links = equal_groups(work, data, scopes)
    return work.table(
        "features/rescore/meanings", column="group_value", codes=codes, links=work.to_engine(links)
    )


def _with_ranges(work: Workspace, data: Dataset, named: Table) -> Dataset:
    """The baskets with the rules' ranges as further items, wherever their own were cut."""
    lines = data.lines
    if not lines.attributes:
        return data
    words = work.local.read(named)["word"].drop_null().unique().to_pylist()
    if not (foreign := ranges.named_by(words, lines.attributes)):
        return data
    with work.phase("load"):
        table = work.basket_table(
            "features/rescore/ranges",
            lines=lines.table,
            columns=work.types(lines.table),
            ranges=ranges.uploaded(work, foreign),
        )
    return encoding.load(work, replace(lines, table=table))


def _meant(
    known: lookup.Items, named: Table, terms: Table | None, taken: lookup.Taken
) -> tuple[Table, Table]:
    """`named`, and the local `(word, is_id, code)`: the baskets' items that stand for each."""
    local = known.work.local

    def called(column: str, taken: lookup.Taken) -> Table:
        return known.called(lookup.words_of(local, named, column), taken)

    by_id, by_name = called("item_id", "id"), called("item", taken)
    if known.names is None and by_name.rows > by_id.rows:
        named = local.table("features/rescore/by_name", named=named)  # these baskets hold names
    meant = local.table(
        "features/rescore/meant",
        named=named,
        by_id=by_id,
        by_name=by_name,
        terms=terms,
    )
    known.refuse_shared(by_name, local.table("features/rescore/without_ids", named=named))
    return named, meant


def _absent(local: Workspace, vocabulary: Table) -> list[object]:
    absent = local.fetch("features/rescore/absent", vocabulary=vocabulary)["item"]
    if absent.null_count:
        raise DataError("A rule holds a missing value in place of an item. Remove that rule.")
    return list(absent.to_pylist())
