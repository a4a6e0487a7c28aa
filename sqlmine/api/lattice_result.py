"""`Lattice`: the frequent closed sets, which answer questions without the baskets."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace as changed
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import pyarrow as pa

from sqlmine.api import lattice_questions
from sqlmine.api.call import Target
from sqlmine.api.lattice_explanation import Explanation, explanation
from sqlmine.backends import DuckDB
from sqlmine.errors import UsageError
from sqlmine.lattice import bases, storage
from sqlmine.lattice.family import Family
from sqlmine.lattice.itemsets import itemsets
from sqlmine.lattice.order import Order
from sqlmine.model import Progress, Run, Table
from sqlmine.questions import ItemsetQuestion, Legend, Question, RuleQuestion, Selection
from sqlmine.results import Itemsets, Origin, Result, Rules
from sqlmine.results.files import PathLike, replacing
from sqlmine.results.tables import check_tables
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.thresholds import Support, check_choice
from sqlmine.workspace import Journal, Workspace

if TYPE_CHECKING:
    from sqlmine.results.plots import Plot

R = TypeVar("R", bound=Result)


class Lattice(Result):
    """As a result, its rows are the non-empty closed sets."""

    noun = "closed set"

    def __init__(
        self, family: Family, run: Run, origin: Origin, progress: Progress | None = None
    ) -> None:
        super().__init__(family.listed(family.sets), run, origin)
        ignored = cast(Iterable[str], run.settings.get("items_ignore", ()))
        self._family, self._progress = changed(family, ignored=tuple(ignored)), progress
        self._implications: dict[bool, pa.Table] = {}

    @cached_property
    def nodes(self) -> pa.Table:
        """`(id, items, count, support)`, from the least closed set, which may be the empty one."""
        listed = self._family.listed(self._family.nodes)
        return listed.add_column(0, "id", pa.arange(0, len(listed)).cast(pa.int32()))

    @cached_property
    def edges(self) -> pa.Table:
        """`(subset, superset, confidence)`: the ids of two nodes with no node between them."""
        with self._workspace() as (local, sets):
            covers = Order(local, sets, self._family.baskets).covers
            return local.fetch("lattice/edges", covers=covers)

    def at(self, *, min_support: float | None = None, min_count: int | None = None) -> "Lattice":
        """The lattice at a higher threshold."""
        if min_support is None and min_count is None:
            return self
        support = Support(min_support, min_count)
        least = support.count(self.run.baskets)
        if least < self.run.min_count:
            raise UsageError(
                f"This lattice holds only itemsets with a count of at least {self.run.min_count:,},"
                f" not {least:,}. Raise the threshold, or mine the baskets again."
            )
        settings = {k: v for k, v in self.run.settings.items() if k not in vars(support)}
        run = changed(self.run, min_count=least, settings=_given(settings | vars(support)))
        return Lattice(self._family.at(least), run, self.origin, self._progress)

    def count(self, items: Any) -> int | None:
        """How many baskets hold these items. None means too few: the itemset is not frequent."""
        node = self._node(items)
        return None if node is None else self._family.count(node)

    def closure(self, items: Any) -> list[Any] | None:
        """The items of every basket that holds these, or None if the itemset is not frequent."""
        node = self._node(items)
        return None if node is None else list(self.nodes["items"][node].as_py())

    def itemsets(self, **options: Any) -> Itemsets:
        """Like `Baskets.itemsets`. The threshold is the lattice's own, or a higher one."""
        return self._ask(Itemsets, ItemsetQuestion, **options)

    def rules(self, **options: Any) -> Rules:
        """Like `Baskets.rules`. The threshold is the lattice's own, or a higher one."""
        return self._ask(Rules, RuleQuestion, **options)

    def explain(
        self,
        antecedent: Any,
        consequent: Any,
        *,
        min_confidence: float = 0.5,
        empty_antecedent: bool = False,
    ) -> Explanation:
        """Whether a rule holds, with its counts, and the rules of the bases that yield it."""
        started, family = time.perf_counter(), self._family
        left, right = family.typed(antecedent), family.typed(consequent)
        wanted = RuleFilter(min_confidence, empty_antecedent=empty_antecedent or not left)
        found = explanation(
            family,
            left,
            right,
            wanted,
            implications=lambda: self._duquenne_guigues(wanted),
            edges=lambda: self.edges,
            run=lambda settings, notes: self._run(started, Journal(), settings, notes),
        )
        found.origin = changed(self.origin, types={})
        return found

    def residue(
        self, *, basis: str, min_confidence: float = 0.5, empty_antecedent: bool = False
    ) -> Itemsets:
        """The closed sets that a basis does not name. `rebuild` needs them beside it."""
        check_choice("basis", basis, bases.OF_CLOSED_SETS)
        wanted = RuleFilter(min_confidence, empty_antecedent=empty_antecedent)
        started = time.perf_counter()
        with self._workspace() as (local, sets):
            unnamed = bases.residue(local, sets, self._family.baskets, basis, wanted)
            rows = self._family.listed(local.fetch("lattice/sorted", sets=unnamed))
        settings = {"residue_of": basis, "closed_sets": len(self)}
        return Itemsets(rows, self._run(started, local.journal, settings, []), self.origin)

    def save(self, path: PathLike) -> None:
        """Write the file that `sqlmine.load` reads."""
        with replacing(path, self.origin.inputs) as stream:
            storage.write(stream, self.to_arrow(), self.run)

    def write(self, path: PathLike, *, format: str | None = None) -> None:
        """By the extension: the saved lattice, a drawing, or the closed sets as rows."""
        match format or Path(path).suffix[1:].lower():
            case "lattice":
                self.save(path)
            case "dot":
                with replacing(path, self.origin.inputs) as stream:
                    stream.write(self.to_dot().encode())
            case "svg" | "png":
                self.plot().save(path)
            case "html":
                from sqlmine.api.report import write_lattice

                write_lattice(self, path)
            case _:
                super().write(path, format=format)

    def plot(
        self, around: Iterable[object] | None = None, *, min_confidence: float = 0.5
    ) -> "Plot":
        """The Hasse diagram: whole if readable, otherwise one itemset among its neighbours."""
        from sqlmine.charts.hasse import Diagram  # slow to import
        from sqlmine.results.plots import plot_lattice

        return plot_lattice(
            Diagram(self.nodes, self.edges, min_confidence), around, self.origin.inputs
        )

    def to_dot(self, *, min_confidence: float = 0.5) -> str:
        """The whole diagram in Graphviz's language."""
        from sqlmine.charts.hasse import Diagram

        return Diagram(self.nodes, self.edges, min_confidence).dot()

    def _ask(
        self,
        kind: type[R],
        asking: type[Question],
        /,
        *,
        min_support: float | None = None,
        min_count: int | None = None,
        into: str | None = None,
        replace: bool = False,
        append: bool = False,
        **options: Any,
    ) -> R:
        started = time.perf_counter()
        question = lattice_questions.question(asking, options)
        if target := Target.of(into, replace, append):
            check_tables(self.origin, [target.table], target.mode)
        lattice = self.at(min_support=min_support, min_count=min_count)
        family, notes = lattice._family, list[str]()
        with lattice._workspace() as (local, closed):
            labels = local.upload(family.labels)
            ids = local.table("lattice/source_ids", labels=labels) if family.has_ids else None
            if selection := question.selection:
                labels = selection.mark(
                    local, labels, notes, _names(local, family, labels, selection)
                )
            items = cast(int, self.run.settings["distinct_items"])
            legend = Legend(labels, family.baskets, items, ids=ids)
            sets = itemsets(local, closed, family.baskets, question.search(family.min_count))
            listing = question.listing(local, question.derive(local, sets, legend, notes), legend)
            rows = local.fetch("results/listing", listing=listing)
        if not len(rows) and not notes:
            notes.append(f"No {kind.noun} of the lattice meets these conditions.")
        own = self.origin.types
        types = {**own, **{side: own["items"] for side in listing.sides if own}}
        run = lattice._run(started, local.journal, question.settings, notes)
        result = kind(rows, run, changed(self.origin, types=types))
        if into:
            result.to_table(into, replace=replace, append=append)
        return result

    def _node(self, items: Any) -> int | None:
        return self._family.node(self._family.ids(self._family.typed(items)))

    def _duquenne_guigues(self, wanted: RuleFilter) -> pa.Table:
        if wanted.empty_antecedent not in self._implications:
            with self._workspace() as (local, sets):
                made = bases.basis(local, sets, self._family.baskets, "duquenne-guigues", wanted)
                rules = local.fetch("bases/sorted", rules=made.rules)
            self._implications[wanted.empty_antecedent] = rules
        return self._implications[wanted.empty_antecedent]

    @contextmanager
    def _workspace(self) -> Iterator[tuple[Workspace, Table]]:
        """A database of the call's own, and the closed sets in it."""
        resources, journal = self.origin.resources, Journal(self._progress, "derive")
        with Workspace(DuckDB(None, resources), resources, journal) as local:
            yield local, local.upload(self._family.sets, "closed")

    def _run(
        self, started: float, journal: Journal, settings: Mapping[str, object], notes: list[str]
    ) -> Run:
        return changed(
            self.run,
            seconds=time.perf_counter() - started,
            steps=tuple(journal.steps),
            settings=_given({**settings, **self.run.settings}),
            notes=(*self.run.notes, *notes),
        )


def _names(local: Workspace, family: Family, labels: Table, selection: Selection) -> Table:
    """`(id, name)`: what the selection may call each item."""
    words = selection.words.to_pylist()
    called = [{"id": id, "name": word} for word in words for id in family.called(word)]
    aliases = pa.Table.from_pylist(called, pa.schema({"id": pa.int32(), "name": pa.string()}))
    names = local.table("questions/names", labels=labels)
    return local.append(names, "copy", table=local.upload(aliases))


def _given(settings: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in settings.items() if value is not None}
