"""Rules that were mined before, or elsewhere, bound to the items of some baskets.

Each item of the rules gets an id, and so does each group: a basket holds its group's id like an
item, so that one walk matches every rule with the baskets of its own group.
"""

from dataclasses import dataclass, replace

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError
from sqlmine.features.binding.saved_rules import SavedRules, numbered
from sqlmine.mine import encoding
from sqlmine.mine.encoding import Dataset, Dictionary
from sqlmine.model import Table
from sqlmine.pipeline.prepare import Rewritten
from sqlmine.pipeline.taxonomy import Taxonomy
from sqlmine.read import lookup
from sqlmine.read.layouts import ranges
from sqlmine.read.reading import listed
from sqlmine.session import BasketSession


@dataclass(frozen=True)
class BoundRules:
    """Rules whose items have been found in some baskets. All tables but `item_ids` are local."""

    original: Table  # (position, and `SavedRules.sides`)
    rules: Table  # (position, group_ids, antecedent, consequent), as lists of ids
    vocabulary: Table  # (id, item, item_id, lines); an id has a row for each of its spellings
    item_ids: Table  # (item, id): what each of the baskets' items stands for
    baskets: Rewritten  # with those ids for items
    groups: int  # 1 if the rules have none
    absent: list[object]  # the items that no basket holds

    @property
    def notes(self) -> list[str]:
        return [f"In none of the baskets: {listed(self.absent, 5)}."] if self.absent else []

    def itemsets(self, local: Workspace, *counts: str) -> Table:
        """`(items)`: the sets behind these counts of the rules, such as `antecedent_count`."""
        return local.table("features/binding/items:itemsets", rules=self.rules, counts=counts)


def bind_rules(
    session: BasketSession,
    saved: SavedRules,
    taxonomy: Taxonomy | None = None,
    taken: lookup.Taken = "either",
) -> BoundRules:
    """Match the items and groups of some rules with those of the session's baskets.

    With a taxonomy, an item also stands for its categories. `taken` is for the items that come
    without an id and are text: any other value is an id.
    """
    work, local = session.work, session.work.local
    original = local.upload(numbered(saved.sides(saved.has_ids)), "rules")
    rules = {"rules": original, "with_ids": saved.has_ids}
    words = local.table("features/binding/items:words", **rules, by_id=True)
    data = _with_ranges(work, session.data, words)
    known = encoding.searchable(work, data)
    nodes = taxonomy.nodes(session, known) if taxonomy else None
    if not taxonomy and not lookup.is_text(lookup.type_of(local, words, "item")):
        taken = "id"

    by_id = known.called(lookup.words_of(local, words, "item_id"), "id")
    by_name = known.called(lookup.words_of(local, words, "item"), taken)
    if known.names is None and by_name.rows > by_id.rows:  # these baskets hold names
        words = local.table("features/binding/items:words", **rules, by_id=False)
    known.refuse_shared(by_name, local.subquery("features/binding/items:names", words, words=words))
    groups = local.table("features/binding/items:groups", rules=original) if saved.group else None
    matches = local.table(
        "features/binding/matches", words=words, by_id=by_id, by_name=by_name, nodes=nodes
    )
    vocabulary = local.table(
        "features/binding/vocabulary",
        words=words,
        matches=matches,
        labels=known.labels,
        after=groups.rows if groups else 0,
        categories=bool(taxonomy),
    )
    absent = local.fetch("features/binding/items:absent", vocabulary=vocabulary)["item"]
    if absent.null_count:
        raise DataError("A rule holds a missing value in place of an item. Remove that rule.")

    paths = local.table("features/binding/items:paths", vocabulary=vocabulary, matches=matches)
    item_ids = _ids_of(work, "item", known.codes, paths)
    lines = work.subquery(
        "features/binding/lines",
        data.lines.table,
        lines=data.lines,
        item_ids=item_ids,
        group_ids=groups and _ids_of(work, "group_value", *equal_groups(work, data, groups)),
    )
    size = vocabulary.rows + (groups.rows if groups else 0)
    ids = local.table("features/binding/items:dictionary", size=size)
    data = replace(data, lines=replace(data.lines, table=lines))
    return BoundRules(
        original,
        local.table("features/binding/rules", **rules, vocabulary=vocabulary, groups=groups),
        vocabulary,
        item_ids,
        Rewritten(data, Dictionary(work.to_engine(ids), ids), session.data, known.codes, paths),
        max(groups.rows, 1) if groups else 1,
        absent.to_pylist(),
    )


def equal_groups(work: Workspace, data: Dataset, groups: Table) -> tuple[Table, Table]:
    """The baskets' groups `(code, group_value)`, and their ids as local `(code, node)`."""
    codes = work.table("read/distinct", lines=data.lines.table, column="group_value")
    words = lookup.words_of(work.local, groups, "group_value")
    equal = lookup.equal_values(work, words, codes, "group_value")
    found = {"equal": equal, "codes": work.to_local(codes)}
    return codes, work.local.table("features/binding/items:group_paths", groups=groups, **found)


def _ids_of(work: Workspace, column: str, codes: Table, paths: Table) -> Table:
    paths = work.to_engine(paths)
    return work.table("features/binding/items:ids", column=column, codes=codes, paths=paths)


def _with_ranges(work: Workspace, data: Dataset, words: Table) -> Dataset:
    """The baskets with the rules' ranges as further items, wherever their own were cut."""
    lines = data.lines
    if not lines.attributes:
        return data
    texts = work.local.read(words)["word"].drop_null().unique().to_pylist()
    if not (foreign := ranges.named_by(texts, lines.attributes)):
        return data
    with work.phase("load"):
        table = work.basket_table(
            "features/binding/ranges",
            lines=lines.table,
            columns=work.types(lines.table),
            ranges=ranges.uploaded(work, foreign),
        )
    return encoding.load(work, replace(lines, table=table))
