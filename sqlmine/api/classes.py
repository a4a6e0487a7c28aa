"""`Baskets` and `Lattice`: the two things that questions can be put to."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any, Literal, Self, Unpack, cast

import pyarrow as pa

from sqlmine.api.shared import MiningKeywords, RowKeywords, RuleKeywords
from sqlmine.choices import (
    Algorithm,
    Basis,
    Contrasted,
    Correction,
    Kind,
    Level,
    ListedCorrection,
    Share,
    Side,
    SubstituteOrder,
    Terms,
)
from sqlmine.engines.inputs import PathLike
from sqlmine.errors import UsageError
from sqlmine.features import (
    compare,
    contrast,
    estimate,
    evaluate,
    galois,
    holding,
    next_purchase,
    profile,
    report,
    rescore,
    state,
    substitutes,
)
from sqlmine.features.lattice import MinedLattice, building, explanation, questions, writing
from sqlmine.features.next_purchase.occasions import Window
from sqlmine.features.recommend.recommender import Recommender, recommender
from sqlmine.keywords import public
from sqlmine.output import Itemsets, Result, Rules, Target
from sqlmine.output.plots import Plot
from sqlmine.pipeline.question import ItemsetQuestion, RuleQuestion
from sqlmine.pipeline.taxonomy import Taxonomy
from sqlmine.session import Loader
from sqlmine.thresholds import MAX_RESULTS, Support

NEEDS_BASKETS = "needs the baskets, which a lattice does not hold."
NOT_FOR_PAIRS = "is not for substitutes, whose thresholds are min_item_count= and max_p=."
NO_TABLE = "writes a table, which this call does not. Call to_table() on what it returns."


class Baskets:
    """Baskets in a database or a file, as `sqlmine.baskets` describes them.

    Each call reads the source afresh. Inside a `with` block it is read once.
    """

    def __init__(self, loader: Loader) -> None:
        self.loader = loader
        self._blocks: list[ExitStack] = []

    def __repr__(self) -> str:
        return f"<Baskets: {self.loader.source.describe()}>"

    def __enter__(self) -> Self:
        self._blocks.append(ExitStack())
        self._blocks[-1].enter_context(self.loader.held())
        return self

    def __exit__(self, *_: object) -> None:
        self._blocks.pop().close()

    @public()
    def rules(
        self,
        *,
        min_support: float | Literal["auto"] | None = None,
        min_count: int | None = None,
        min_confidence: float | None = None,
        min_lift: float | None = None,
        max_length: int | None = None,
        max_consequent: int | None = None,
        empty_antecedent: bool = False,
        basis: Basis = "all",
        top: int | None = None,
        by: str | None = None,
        worst_first: bool = False,
        per: Side | None = None,
        one_per_itemset: bool = False,
        containing: Terms = None,
        not_containing: Terms = None,
        antecedent: Terms = None,
        not_antecedent: Terms = None,
        consequent: Terms = None,
        not_consequent: Terms = None,
        measures: str | Sequence[str] | None = None,
        at_least: Mapping[str, float] | None = None,
        at_most: Mapping[str, float] | None = None,
        non_redundant: bool = False,
        correction: Correction = "search-space",
        taxonomy: object = None,
        parents: object = None,
        level: Level = None,
        across: str | int | None = None,
        algorithm: Algorithm = "auto",
        max_results: int = MAX_RESULTS,
        into: str | None = None,
        replace: bool = False,
        append: bool = False,
    ) -> Rules:
        """The association rules that meet the thresholds, by confidence and lift.

        Args:
            min_support: The least share of the baskets that hold an itemset, such as 0.01. With
                "auto", a threshold is picked that gives about 100 rows.
            min_count: The least number of baskets that hold an itemset.
            min_confidence: The least share of the antecedent's baskets that hold the consequent.
                It is 0.5 unless there is a `top`.
            min_lift: The least lift. Independent sides have a lift of 1.
            max_length: The most items in a row.
            max_consequent: The most items in a consequent.
            empty_antecedent: Also list the rules with no antecedent.
            basis: List only a basis: a few rules from which the others follow.
            top: Keep only this many of the best rows, in each group.
            by: The column that ranks the rows, such as count, lift or item_value.
            worst_first: Rank the other way round, from the worst row.
            per: Rank the rules of each antecedent or consequent apart, so that each has its `top`.
            one_per_itemset: Keep only the best rule of each itemset, so that a pair has one row.
            containing: Keep the rows that have each of these items, or of patterns such as "tea*".
            not_containing: Leave out the rows that have one of these items or patterns.
            antecedent: The only items or patterns that the left side may have.
            not_antecedent: Items or patterns that the left side may not have.
            consequent: The only items or patterns that the right side may have.
            not_consequent: Items or patterns that the right side may not have.
            measures: Measures to add as columns, such as conviction.
            at_least: The least value of each of some measures.
            at_most: The greatest value of each of some measures.
            non_redundant: Leave out a rule if a more general one is at least as confident.
            correction: How adjusted p-values allow for the number of tests.
            taxonomy: A table or file of items and their categories, which are mined too. In Python,
                also a frame.
            parents: A taxonomy as child-parent pairs.
            level: The columns of `taxonomy`, or the steps up `parents`, to mine. The default is
                all.
            across: A column of `taxonomy`, or a step up `parents`. Only the items are mined, and no
                two in a row share that category.
            algorithm: How to mine. The rows are the same.
            max_results: Refuse a result of more rows than this.
            into: Write the rows to this table of the database.
            replace: Replace that table if it exists.
            append: Add to that table if it exists.
        """
        question = RuleQuestion.of(locals())
        return cast(Rules, state.ask(self.loader, question, Target.of(into, replace, append)))

    @public(like=rules, others="is for rules, not for itemsets.")
    def itemsets(
        self,
        *,
        min_support: float | Literal["auto"] | None = None,
        min_count: int | None = None,
        kind: Kind = "frequent",
        min_length: int | None = None,
        max_length: int | None = None,
        top: int | None = None,
        by: str | None = None,
        worst_first: bool = False,
        containing: Terms = None,
        not_containing: Terms = None,
        measures: str | Sequence[str] | None = None,
        at_least: Mapping[str, float] | None = None,
        at_most: Mapping[str, float] | None = None,
        taxonomy: object = None,
        parents: object = None,
        level: Level = None,
        across: str | int | None = None,
        algorithm: Algorithm = "auto",
        max_results: int = MAX_RESULTS,
        into: str | None = None,
        replace: bool = False,
        append: bool = False,
    ) -> Itemsets:
        """The itemsets that meet the threshold, commonest first.

        Args:
            kind: All the frequent sets, the closed or maximal ones, or the minimal generators.
            min_length: The fewest items in a row.
            measures: Measures to add as columns: all_confidence, cross_support or lift.
        """
        question = ItemsetQuestion.of(locals())
        return cast(Itemsets, state.ask(self.loader, question, Target.of(into, replace, append)))

    @public(like=rules, others=NOT_FOR_PAIRS)
    def substitutes(
        self,
        *,
        min_item_support: float | None = None,
        min_item_count: int | None = None,
        max_p: float = 0.05,
        correction: ListedCorrection = "bonferroni",
        top: int | None = None,
        by: SubstituteOrder = "p",
        containing: Terms = None,
        not_containing: Terms = None,
        taxonomy: object = None,
        parents: object = None,
        same: str | int | None = None,
        max_results: int = MAX_RESULTS,
        into: str | None = None,
        replace: bool = False,
        append: bool = False,
    ) -> substitutes.Substitutes:
        """The pairs of items that meet less often than expected, or never, the surest first.

        If the baskets have a `time`, what to expect is worked out within each month.

        Args:
            min_item_support: The least share of the baskets that hold each item of a pair. With no
                threshold it is 0.01.
            min_item_count: The least number of baskets that hold each item of a pair.
            max_p: Keep the pairs whose adjusted p-value is at most this. With 1, every pair that
                meets less often than expected is listed.
            by: The column that ranks the pairs, lowest first.
            taxonomy: A table or file of items and their categories. In Python, also a frame.
            same: A column of `taxonomy`, or a step up `parents`. Only items that share that
                category are compared.
            max_results: Refuse to compare more pairs than this.
        """
        question = substitutes.SubstituteQuestion.of(locals())
        return substitutes.substitutes(self.loader, question, Target.of(into, replace, append))

    @public(like=rules)
    def lattice(
        self,
        *,
        min_support: float | None = None,
        min_count: int | None = None,
        algorithm: Algorithm = "auto",
        max_results: int = MAX_RESULTS,
    ) -> "Lattice":
        """The frequent closed sets, which then answer any question at this threshold or above.

        Args:
            min_support: The least share of the baskets that hold an itemset, such as 0.01.
        """
        support = Support(min_support, min_count)
        return Lattice(building.mine(self.loader, support, algorithm, max_results))

    @public()
    def profile(
        self, *, top: int = 10, supports: Sequence[float] = profile.SUPPORTS
    ) -> profile.Profile:
        """What the baskets hold: their sizes, the commonest items, and oddities.

        Args:
            top: How many of the commonest items to list.
            supports: The supports at which to count the frequent itemsets.
        """
        return profile.profile(self.loader, top, supports)

    @public(like=itemsets)
    def estimate(
        self,
        *,
        min_support: float | None = None,
        min_count: int | None = None,
        kind: Kind = "frequent",
        max_length: int | None = None,
    ) -> estimate.Estimate:
        """Size up a run. The source is read once, and only a sample of it is mined.

        Args:
            min_support: The least share of the baskets that hold an itemset, such as 0.01.
        """
        return estimate.estimate(self.loader, min_support, min_count, kind, max_length)

    @public(like=rules)
    def compare(
        self,
        *,
        min_support: float | Iterable[float] | None = None,
        min_count: int | Iterable[int] | None = None,
        algorithms: Algorithm | Iterable[Algorithm] | None = None,
        kind: Kind | None = None,
        max_results: int = MAX_RESULTS,
    ) -> compare.Comparison:
        """Run each algorithm at each threshold, check that they agree, and say what each cost.

        One that reaches a limit is reported, and the others go on. `timeout` applies to each run.

        Args:
            min_support: The shares of the baskets to mine at.
            min_count: The numbers of baskets to mine at.
            algorithms: The algorithms to run. The default is all.
            kind: The kind of itemset for all to find. By default each finds the kind that it was
                designed for.
        """
        return compare.compare(self.loader, min_support, min_count, algorithms, kind, max_results)

    @public(like=rules)
    def rescore(
        self,
        rules: object,
        *,
        measures: str | Sequence[str] | None = None,
        at_least: Mapping[str, float] | None = None,
        at_most: Mapping[str, float] | None = None,
        by: str | None = None,
        worst_first: bool = False,
        non_redundant: bool = False,
        correction: Correction = "holm",
        taxonomy: object = None,
        parents: object = None,
        level: Level = None,
        into: str | None = None,
        replace: bool = False,
        append: bool = False,
    ) -> Rules:
        """Given rules, in their order, with their counts and measures in these baskets.

        Args:
            rules: A result, a file or a table that one was written to, or a frame with the list
                columns antecedent and consequent. Of several runs in a table, it is the latest.
            measures: The measures to compute. The default is those that the rules have.
        """
        tree, target = Taxonomy.of(taxonomy, parents, level), Target.of(into, replace, append)
        return rescore.rescore(self.loader, rules, locals(), tree, target)

    @public(like=rules)
    def contrast(
        self,
        after: "Baskets",
        *,
        of: Contrasted = "rules",
        on: Share = "confidence",
        max_p: float | None = None,
        basis: Basis = "all",
        correction: Correction = "holm",
        into: str | None = None,
        replace: bool = False,
        append: bool = False,
        **keywords: Unpack[MiningKeywords],
    ) -> contrast.Contrast:
        """How the rules of these baskets differ in other baskets, the surest change first.

        Each side is mined as by `rules`, and each rule of either side is counted on both.

        Args:
            after: The other side.
            of: Compare rules, or the support of single items, which needs no threshold.
            on: The share that is compared and tested.
            max_p: Keep the changes whose adjusted p-value is at most this.
            top: Keep only this many of the largest differences, in each group.
        """
        if not isinstance(after, Baskets):
            raise UsageError("Give contrast() the other side as sqlmine.baskets(...).")
        test = contrast.ChangeTest(of, on, correction, max_p, keywords["top"])
        question = test.question({**keywords, "basis": basis, "correction": correction})
        target = Target.of(into, replace, append)
        return contrast.contrast(self.loader, after.loader, question, test, target)

    @public(like=rules, others="does not apply to next purchases.")
    def next_purchase(
        self,
        *,
        within: int,
        repurchases: bool = False,
        correction: Correction = "search-space",
        into: str | None = None,
        replace: bool = False,
        append: bool = False,
        **keywords: Unpack[MiningKeywords],
    ) -> next_purchase.NextPurchases:
        """Rules from what a customer bought on one day to what they bought in the days after.

        The baskets must have the customer as `basket`, and a `time`. What is counted is occasions:
        a customer's days with a purchase, whose whole window lies inside the data.

        Args:
            within: The length of the window, in days after the occasion.
            repurchases: Count an item of the occasion on the right too, if it was bought again.
        """
        question = RuleQuestion.of({**locals(), **keywords})
        window, target = Window(within, repurchases), Target.of(into, replace, append)
        return next_purchase.next_purchase(self.loader, question, window, target)

    @public(like=rules)
    def recommender(
        self,
        *,
        basis: Basis = "all",
        correction: Correction = "search-space",
        into: str | None = None,
        replace: bool = False,
        append: bool = False,
        **keywords: Unpack[MiningKeywords],
    ) -> Rules:
        """Rules to recommend with. Given `min_support` or `min_count`, this is `rules`.

        With neither, it mines many short rules of any confidence, with one item on the right, and
        ranks them by damped_confidence. Rules with no antecedent offer the best sellers.
        """
        wanted = Recommender.of({**locals(), **keywords})
        return recommender(self.loader, wanted, Target.of(into, replace, append))

    @public(like=rules, others=NO_TABLE)
    def evaluate(
        self,
        *,
        k: int = 5,
        holdout: float = 0.2,
        seed: int = 0,
        basis: Basis = "all",
        correction: Correction = "search-space",
        **keywords: Unpack[MiningKeywords],
    ) -> evaluate.Evaluation:
        """Test recommendations on a share of the baskets, beside best sellers and neighbours.

        The other baskets are mined as by `recommender`. One item of each test basket is hidden,
        and it is a hit if that item is recommended for the rest. Where the consequents are
        restricted, only such items are hidden or offered.

        Args:
            k: How many items to recommend for each test basket.
            holdout: The share of the baskets to test on. With `time`, they are the latest.
            seed: Chooses the test baskets and their hidden items.
        """
        wanted = Recommender.of({**locals(), **keywords})
        return evaluate.evaluate(self.loader, wanted, k, holdout, seed)

    @public(like=rules, others=NO_TABLE)
    def report(
        self,
        path: PathLike,
        *,
        basis: Basis | None = None,
        correction: Correction = "search-space",
        **keywords: Unpack[MiningKeywords],
    ) -> Rules:
        """Mine as by `rules`, write the rules to a page for exploring them, and return them.

        Args:
            path: The HTML file to write.
            basis: The basis that the page can switch to. The default is min-max; "all" means none.
        """
        question = RuleQuestion.of({**keywords, "correction": correction})
        return report.report(self.loader, path, question, basis)

    @public(like=rules)
    def holding(
        self,
        items: Iterable[object],
        *,
        lacking: Iterable[object] = (),
        taxonomy: object = None,
        parents: object = None,
        level: Level = None,
        into: str | None = None,
        replace: bool = False,
        append: bool = False,
    ) -> holding.Holders:
        """The keys of the baskets that hold some items and lack others.

        Args:
            items: The items that a basket must all hold.
            lacking: The items of which it may hold none.
        """
        tree, target = Taxonomy.of(taxonomy, parents, level), Target.of(into, replace, append)
        return holding.holding(self.loader, items, lacking, tree, target)

    @public()
    def count(self, items: Any, *, of: galois.Of = "items") -> int:
        """How many baskets hold all these items.

        Args:
            items: An item, or a list of items.
            of: With "baskets" the roles are swapped, and the arguments are baskets' ids.
        """
        return galois.count(self.loader, items, of)

    @public(like=count)
    def closure(self, items: Any, *, of: galois.Of = "items") -> list[Any]:
        """The items common to the baskets that hold these: every item, if no basket does."""
        return galois.closure(self.loader, items, of)

    @public(like=count)
    def extent(self, items: Any) -> list[Any]:
        """The ids of the baskets that hold all these items, ascending."""
        return galois.image(self.loader, items, "items")

    @public()
    def intent(self, baskets: Any) -> list[Any]:
        """The items that all these baskets hold, ascending.

        Args:
            baskets: A basket's id, or a list of ids. A key of several columns is a tuple.
        """
        return galois.image(self.loader, baskets, "baskets")

    @public(like=count)
    def distance(self, one: Any, other: Any, *, of: galois.Of = "items") -> int:
        """How many baskets hold exactly one of two itemsets.

        Args:
            one: An itemset.
            other: Another itemset.
        """
        return galois.overlap(self.loader, one, other, of)["distance"]

    @public(like=distance)
    def proximity(self, one: Any, other: Any, *, of: galois.Of = "items") -> int:
        """How many baskets hold both of two itemsets."""
        return galois.overlap(self.loader, one, other, of)["proximity"]

    @public(like=lattice)
    def extended_closures(
        self,
        items: Any,
        ell: int = 1,
        *,
        min_support: float | None = None,
        min_count: int | None = None,
        max_results: int = MAX_RESULTS,
    ) -> Itemsets:
        """The frequent sets made by adding new items to the closure of an itemset.

        Args:
            items: The itemset.
            ell: Exactly how many items to add.
        """
        support = Support(min_support, min_count)
        return galois.extended_closures(self.loader, items, ell, support, max_results)

    @public(like=lattice)
    def cooccurrence(
        self,
        k: int = 1,
        *,
        min_support: float | None = None,
        min_count: int = 1,
        max_results: int = MAX_RESULTS,
    ) -> galois.Cooccurrence:
        """The k-matrix `(items, item, count)`: how many baskets hold an itemset and an item.

        Entries below the threshold are left out.

        Args:
            k: The size of the itemsets.
        """
        return galois.cooccurrence(self.loader, k, Support(min_support, min_count), max_results)


class Lattice(Result):
    """The frequent closed sets, which answer questions without the baskets.

    As a result, its rows are the non-empty closed sets.
    """

    noun = "closed set"
    own_formats = ("lattice", "dot", "svg", "png")

    def __init__(self, mined: MinedLattice) -> None:
        super().__init__(mined.rows, mined.run, mined.origin)
        self._mined = mined

    @property
    def nodes(self) -> pa.Table:
        """`(id, items, count, support)`, from the least closed set, which may be the empty one."""
        return self._mined.nodes

    @property
    def edges(self) -> pa.Table:
        """`(subset, superset, confidence)`: the ids of two nodes with no node between them."""
        return self._mined.edges

    @public()
    def at(self, *, min_support: float | None = None, min_count: int | None = None) -> "Lattice":
        """The lattice at a higher threshold.

        Args:
            min_support: The least share of the baskets that hold an itemset.
            min_count: The least number of baskets that hold an itemset.
        """
        higher = self._mined.at(min_support, min_count)
        return self if higher is self._mined else Lattice(higher)

    @public(like=Baskets.count, others=NEEDS_BASKETS)
    def count(self, items: Any) -> int | None:
        """How many baskets hold all these items. None means too few: they are not frequent."""
        return self._mined.count(items)

    @public(like=Baskets.count, others=NEEDS_BASKETS)
    def closure(self, items: Any) -> list[Any] | None:
        """The items common to the baskets that hold these, or None if they are not frequent."""
        return self._mined.closure(items)

    @public(like=Baskets.rules, others=NEEDS_BASKETS)
    def rules(
        self,
        *,
        basis: Basis = "all",
        correction: Correction = "search-space",
        into: str | None = None,
        replace: bool = False,
        append: bool = False,
        **keywords: Unpack[RuleKeywords],
    ) -> Rules:
        """The rules that the baskets would give, at the lattice's threshold or a higher one."""
        return cast(Rules, questions.ask(self._mined, RuleQuestion, {**locals(), **keywords}))

    @public(like=Baskets.itemsets, others=NEEDS_BASKETS)
    def itemsets(
        self,
        *,
        kind: Kind = "frequent",
        min_length: int | None = None,
        into: str | None = None,
        replace: bool = False,
        append: bool = False,
        **keywords: Unpack[RowKeywords],
    ) -> Itemsets:
        """The itemsets that the baskets would give, at the lattice's threshold or a higher one."""
        return cast(Itemsets, questions.ask(self._mined, ItemsetQuestion, {**locals(), **keywords}))

    @public()
    def explain(
        self,
        antecedent: Any,
        consequent: Any,
        *,
        min_confidence: float = 0.5,
        empty_antecedent: bool = False,
    ) -> explanation.Explanation:
        """Whether a rule holds, with its counts, and the rules of the bases that yield it.

        Args:
            antecedent: The items on the rule's left.
            consequent: The items on the rule's right.
            min_confidence: The least confidence at which a rule holds.
            empty_antecedent: Use the bases that have rules with no antecedent.
        """
        return explanation.explain(
            self._mined, antecedent, consequent, min_confidence, empty_antecedent
        )

    @public(like=explain)
    def residue(
        self, *, basis: Basis, min_confidence: float = 0.5, empty_antecedent: bool = False
    ) -> Itemsets:
        """The closed sets that a basis does not name. `rebuild` needs them beside it.

        Args:
            basis: One of proper, non-transitive and structural.
        """
        return building.residue(self._mined, basis, min_confidence, empty_antecedent)

    @public()
    def save(self, path: PathLike) -> None:
        """Write the file that `sqlmine.load` reads.

        Args:
            path: The file, which by custom ends in .lattice.
        """
        writing.write(self._mined, self, path, "lattice")

    @public()
    def write(self, path: PathLike, *, format: str | None = None) -> None:
        """By the extension: save the lattice, draw it, or write the closed sets as rows.

        Args:
            path: The file.
            format: The format, in place of the extension.
        """
        writing.write(self._mined, self, path, format)

    @public()
    def plot(self, around: Iterable[object] | None = None, *, min_confidence: float = 0.5) -> Plot:
        """The Hasse diagram: whole if readable, otherwise one itemset among its neighbours.

        Args:
            around: The itemset to show.
            min_confidence: The least confidence of the edges that are drawn as rules.
        """
        return writing.plot(self._mined, around, min_confidence)

    @public(like=plot)
    def to_dot(self, *, min_confidence: float = 0.5) -> str:
        """The whole diagram in Graphviz's language."""
        return writing.diagram(self._mined, min_confidence).dot()
