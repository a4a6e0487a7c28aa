"""`Baskets.evaluate`: how often rules recommend an item hidden from a basket they never saw."""

from dataclasses import replace

from sqlmine.engines.workspace import Workspace
from sqlmine.errors import DataError, UsageError
from sqlmine.features.binding import BoundRules, bind_rules
from sqlmine.features.binding.saved_rules import SavedRules
from sqlmine.features.evaluate import neighbours
from sqlmine.features.recommend import best_first, pick
from sqlmine.features.recommend.recommender import Recommender
from sqlmine.mine import encoding
from sqlmine.model import Lines, Table
from sqlmine.output import Result
from sqlmine.output.record import counted
from sqlmine.pipeline.prepare import marked_nodes
from sqlmine.pipeline.question import Question
from sqlmine.pipeline.selection import RIGHT, Selection
from sqlmine.session import BasketSession, Loader
from sqlmine.thresholds import check_whole, number

LIMITS_ON_OFFERS = ("consequent", "not_consequent", "not_containing")


class Evaluation(Result):
    noun = "method"


def evaluate(
    loader: Loader, recommender: Recommender, k: int, holdout: float, seed: int
) -> Evaluation:
    check_whole("k", 0 if k is None else k)
    check_whole("seed", 0.5 if seed is None else seed, least=0)
    if not 0 < number("holdout", holdout) < 1:
        raise UsageError(f"holdout= must be between 0 and 1, not {holdout}.")
    question = recommender.question
    question.check_source(loader.source)
    tree = question.taxonomy
    if tree and len(tree.levels) != 1:
        raise UsageError("A category would give away its hidden item. Evaluate at one level=.")
    offers = Selection(**{name: getattr(question.selection, name) for name in LIMITS_ON_OFFERS})

    # Mining makes the notes on the taxonomy and the selection, so those of the split are unused.
    with loader.session() as session, session.subtask() as splitting:
        work, lines = session.work, session.data.lines
        with work.phase("load"):
            held_out = _held_out(session, float(holdout), seed)
            training = work.basket_table(
                "features/evaluate/split:training", lines=lines, held_out=held_out
            )
            split = {
                "lines": _offerable(splitting, question, offers) if tree or offers else lines,
                "held_out": held_out,
                "limited": bool(offers),
                "grouped": bool(loader.source.group_by),
            }
            trials = work.basket_table("features/evaluate/trials", **split, seed=seed)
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
        mined = encoding.load(work, replace(lines, table=training))
        with session.subtask(mined) as mining:
            rules = recommender.mine(mining)
        with session.subtask(mined) as mining:
            nearest = neighbours.mine(mining, replace(question, selection=offers))
        session.settings |= {**rules.run.settings, "k": k, "holdout": holdout, "seed": seed}
        session.min_count = rules.run.min_count
        session.notes.append(f"Mined {len(rules):,} rules from {rules.run.baskets:,} baskets.")
        session.notes += rules.run.notes

        # The catalogue has the hidden items too, so that their picks can be recognised.
        tested = encoding.load(work, replace(lines, table=trials))
        carts = work.basket_table("features/evaluate/split:carts", trials=trials)
        with session.subtask(replace(tested, lines=replace(lines, table=carts))) as testing:
            bound = bind_rules(testing, best_first(SavedRules.of(rules)))
            ours = _places(work, trials, bound, pick(work, bound, k)[1])
            best = work.local_table("features/evaluate/seller_places", **split, trials=trials, k=k)
            bound = bind_rules(testing, nearest := best_first(nearest))
            near = _places(work, trials, bound, neighbours.pick(work, nearest, bound, k))
            return session.deliver(
                Evaluation,
                "features/evaluate/scores",
                [],
                methods={"rules": ours, "best sellers": best, "cosine neighbours": near},
                trials=work.row("features/evaluate/split:worth", trials=trials)["carts"],
            )


def _held_out(session: BasketSession, holdout: float, seed: int) -> Table:
    work, time = session.work, session.source.time
    split = {"by_time": bool(time), "holdout": holdout, "seed": seed}
    held_out = work.table("features/evaluate/held_out", lines=session.data.lines, **split)
    if time and held_out.rows:
        found = work.row("features/evaluate/split:start", held_out=held_out)
        if found["undated"]:
            raise DataError(
                f"The time {time!r} is missing for {counted(found['undated'], 'basket')}. Leave "
                "them out with where=, or leave out time= to test on a random share."
            )
        session.settings["time"] = time
        session.notes.append(f"Tested on the baskets from {found['start']} on.")
    return held_out


def _places(work: Workspace, trials: Table, bound: BoundRules, picks: Table) -> Table:
    found = {"trials": trials, "picks": picks, "item_ids": bound.item_ids}
    return work.local_table("features/evaluate/rule_places", **found)


def _offerable(session: BasketSession, question: Question, offers: Selection) -> Lines:
    """The lines with any categories for items, and whether a rule may offer each."""
    work, lines, tree = session.work, session.data.lines, question.taxonomy
    known = encoding.searchable(work, session.data)
    nodes = marked_nodes(session, known, tree or question.across, offers)
    bit = RIGHT if offers else None
    items = work.local.table("features/evaluate/split:items", nodes=nodes, categories=tree, bit=bit)
    table = work.basket_table(
        "features/evaluate/split:lines",
        lines=lines,
        codes=known.codes,
        items=work.to_engine(items),
        categories=tree,
        grouped=bool(session.source.group_by),
    )
    return replace(lines, table=table)
