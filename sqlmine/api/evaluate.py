"""`Baskets.evaluate`: how often rules recommend an item hidden from a basket they never saw."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from sqlmine import encoding
from sqlmine.api import mining
from sqlmine.api.call import Call, Loader, Target
from sqlmine.api.recommend import check_k, pick
from sqlmine.encoding import Dataset
from sqlmine.errors import DataError, UsageError
from sqlmine.model import Table
from sqlmine.questions import Selection, Taxonomy
from sqlmine.questions.scene import marked_nodes
from sqlmine.questions.selection import RIGHT
from sqlmine.results import Result
from sqlmine.rules.given import bind, sides_of
from sqlmine.sources import lookup
from sqlmine.thresholds import check_whole, number

LIMITS_ON_OFFERS = ("consequent", "not_consequent", "not_containing")


class Evaluation(Result):
    noun = "method"


class _Part(Loader):
    """Some of the baskets of a call that is under way."""

    def __init__(self, whole: Loader, call: Call, data: Dataset) -> None:
        super().__init__(whole.source, whole.con, whole.resources, whole.progress)
        self._whole = replace(call, data=data)

    @contextmanager
    def _call(self, settings: Mapping[str, object], target: Target | None = None) -> Iterator[Call]:
        with self._whole.work.scope():
            yield replace(self._whole, settings=dict(settings), notes=[])


def evaluate(
    self: Loader, *, k: int = 5, holdout: float = 0.2, seed: int = 0, **options: Any
) -> Evaluation:
    """Test recommendations on a share of the baskets, beside a list of best sellers.

    The other baskets are mined with `options`, which are those of `rules`. One item of each test
    basket is hidden, and it is a hit if that item is among the `k` recommended for the rest.
    Where the options restrict the consequents, only such items are hidden or offered.
    """
    check_k(k)
    check_whole("seed", 0.5 if seed is None else seed, least=0)
    if not 0 < number("holdout", holdout) < 1:
        raise UsageError(f"holdout= must be between 0 and 1, not {holdout}.")
    if options.keys() & {"into", "replace", "append"}:
        raise UsageError("An evaluation has no into=. Write it with to_table().")
    tree = Taxonomy.of(*map(options.get, ("taxonomy", "parents", "level")))
    if tree and len(tree.levels) != 1:
        raise UsageError("A category would give away its hidden item. Evaluate at one level=.")
    offers = Selection(**{name: options.get(name) for name in LIMITS_ON_OFFERS})

    with self._call({}) as call:
        work, lines = call.work, call.data.lines
        shape = {"weighted": lines.weighted, "grouped": bool(self.source.group_by)}
        with work.phase("load"):
            below = f"{int(float(holdout) * 16**12):012x}"
            held_out = work.table(
                "recommend/held_out", lines=lines.table, keys=lines.keys, seed=seed, below=below
            )
            training = work.basket_table("recommend/training", lines=lines.table, held_out=held_out)
            judged = _judged(call, self, tree, offers, shape) if tree or offers else lines.table
            split = {"lines": judged, "held_out": held_out, "limited": bool(offers), **shape}
            trials = work.basket_table("recommend/trials", **split, seed=seed)
            carts = work.basket_table("recommend/carts", trials=trials)
        if offers and not trials.rows:
            raise DataError(
                "No test basket has an item that the rules may offer, beside another item. Check "
                "consequent=, not_consequent= and not_containing=, or raise holdout=."
            )
        if not (training.rows and trials.rows):
            raise DataError(
                "There are too few baskets to evaluate: some must be left to mine, and some with "
                "two items or more to test. Change holdout=, or give more baskets."
            )
        rules = mining.rules(_Part(self, call, _loaded(call, training)), **options)
        call.settings |= {**rules.run.settings, "k": k, "holdout": holdout, "seed": seed}
        call.min_count = rules.run.min_count
        call.notes.append(f"Mined {len(rules):,} rules from {rules.run.baskets:,} baskets.")
        call.notes.extend(rules.run.notes[len(lines.notes) :])

        # The catalogue has the hidden items too, so that their picks can be recognised.
        tested = _loaded(call, trials)
        tested = replace(tested, lines=replace(lines, table=carts))
        given = bind(work, tested, sides_of(rules.to_arrow()))
        _, picks = pick(work, given, k)
        ours = work.summarise(
            "recommend/rule_places", trials=trials, picks=picks, meanings=given.meanings
        )
        sellers = work.summarise("recommend/seller_places", **split, trials=trials, k=k)
        methods = {"rules": ours, "best sellers": sellers}
        return call.deliver(Evaluation, "recommend/evaluation", [], methods=methods)


def _judged(
    call: Call, baskets: Loader, tree: Taxonomy | None, offers: Selection, shape: Mapping[str, bool]
) -> Table:
    """The lines with any categories for items, and whether a rule may offer each."""
    work, lines = call.work, call.data.lines
    items = encoding.encode(work, call.data, 1)
    known = lookup.Items(work, items.codes, items.labels, lines.names, lines.cells)
    nodes, marked = marked_nodes(known, baskets.source, tree, offers, [])  # mining gives the notes
    terms = work.local.table(
        "recommend/terms",
        paths=nodes.paths,
        nodes=marked,
        rolled_up=bool(tree),
        right=RIGHT if offers else None,
    )
    return work.basket_table(
        "recommend/judged",
        lines=lines.table,
        codes=items.codes,
        terms=work.ship(terms),
        rolled_up=bool(tree),
        **shape,
    )


def _loaded(call: Call, lines: Table) -> Dataset:
    return encoding.load(call.work, replace(call.data.lines, table=lines))
