"""`Baskets.evaluate`: how often rules recommend an item hidden from a basket they never saw."""

from collections.abc import Mapping
from dataclasses import replace

from sqlmine import pipeline
from sqlmine.errors import DataError, UsageError
from sqlmine.features.recommend import check_k, pick
from sqlmine.features.rescore.bound_rules import bind_rules, sides_of
from sqlmine.mine import encoding
from sqlmine.mine.encoding import Dataset
from sqlmine.model import Table
from sqlmine.output import Result
from sqlmine.pipeline.prepare import marked_nodes
from sqlmine.pipeline.question import RuleQuestion
from sqlmine.pipeline.selection import RIGHT, Selection
from sqlmine.pipeline.taxonomy import Taxonomy
from sqlmine.session import BasketSession, Loader
from sqlmine.thresholds import check_whole, number

LIMITS_ON_OFFERS = ("consequent", "not_consequent", "not_containing")


class Evaluation(Result):
    noun = "method"


def evaluate(
    loader: Loader, question: RuleQuestion, k: int, holdout: float, seed: int
) -> Evaluation:
    check_k(k)
    check_whole("seed", 0.5 if seed is None else seed, least=0)
    if not 0 < number("holdout", holdout) < 1:
        raise UsageError(f"holdout= must be between 0 and 1, not {holdout}.")
    question.check_source(loader.source)
    tree = question.taxonomy
    if tree and len(tree.levels) != 1:
        raise UsageError("A category would give away its hidden item. Evaluate at one level=.")
    offers = Selection(**{name: getattr(question.selection, name) for name in LIMITS_ON_OFFERS})

    with loader.session() as session:
        work, lines = session.work, session.data.lines
        shape = {"weighted": lines.weighted, "grouped": bool(loader.source.group_by)}
        with work.phase("load"):
            below = f"{int(float(holdout) * 16**12):012x}"
            held_out = work.table(
                "features/recommend/held_out",
                lines=lines.table,
                keys=lines.keys,
                seed=seed,
                below=below,
            )
            training = work.basket_table(
                "features/recommend/training", lines=lines.table, held_out=held_out
            )
            judged = _judged(session, tree, offers, shape) if tree or offers else lines.table
            split = {"lines": judged, "held_out": held_out, "limited": bool(offers), **shape}
            trials = work.basket_table("features/recommend/trials", **split, seed=seed)
            carts = work.basket_table("features/recommend/carts", trials=trials)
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
        with session.subtask(_loaded(session, training)) as subtask:
            rules = pipeline.mine(subtask, question)
        session.settings |= {**rules.run.settings, "k": k, "holdout": holdout, "seed": seed}
        session.min_count = rules.run.min_count
        session.notes.append(f"Mined {len(rules):,} rules from {rules.run.baskets:,} baskets.")
        session.notes += rules.run.notes

        # The catalogue has the hidden items too, so that their picks can be recognised.
        tested = replace(_loaded(session, trials), lines=replace(lines, table=carts))
        bound = bind_rules(replace(session, data=tested), sides_of(rules.to_arrow()))
        _, picks = pick(work, bound, k)
        ours = work.local_table(
            "features/recommend/rule_places", trials=trials, picks=picks, meanings=bound.meanings
        )
        sellers = work.local_table("features/recommend/seller_places", **split, trials=trials, k=k)
        methods = {"rules": ours, "best sellers": sellers}
        return session.deliver(Evaluation, "features/recommend/evaluation", [], methods=methods)


def _judged(
    session: BasketSession, tree: Taxonomy | None, offers: Selection, shape: Mapping[str, bool]
) -> Table:
    """The lines with any categories for items, and whether a rule may offer each."""
    work, lines = session.work, session.data.lines
    known = encoding.searchable(work, session.data)
    nodes = marked_nodes(replace(session, notes=[]), known, tree, offers)  # mining gives the notes
    terms = work.local.table(
        "features/recommend/terms",
        paths=nodes.paths,
        nodes=nodes.labels,
        rolled_up=bool(tree),
        right=RIGHT if offers else None,
    )
    return work.basket_table(
        "features/recommend/judged",
        lines=lines.table,
        codes=known.codes,
        terms=work.to_engine(terms),
        rolled_up=bool(tree),
        **shape,
    )


def _loaded(session: BasketSession, lines: Table) -> Dataset:
    return encoding.load(session.work, replace(session.data.lines, table=lines))
