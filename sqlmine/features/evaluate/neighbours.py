"""The baseline of item-to-item recommenders: each item of a cart votes for its nearest others."""

from dataclasses import replace
from math import ceil

from sqlmine import pipeline
from sqlmine.engines.workspace import Workspace
from sqlmine.features.binding import BoundRules
from sqlmine.features.binding.saved_rules import SavedRules, numbered
from sqlmine.features.recommend import match_offers
from sqlmine.features.recommend.recommender import pairs_and_triples
from sqlmine.model import Table
from sqlmine.pipeline.prepare import prepare_baskets
from sqlmine.pipeline.question import RuleQuestion
from sqlmine.rules.measures import Scoring
from sqlmine.session import BasketSession

NEIGHBOURS = 20  # as in Deshpande and Karypis (2004)
MOST_PAIRS = 10_000_000  # where the baskets hold more, the rarest pairs are no neighbours


def mine(session: BasketSession, like: RuleQuestion) -> SavedRules:
    """The nearest items to each item by cosine, as rules, among those that `like` chooses."""
    question = RuleQuestion(
        min_count=max(1, ceil(pairs_and_triples(session)[0] / MOST_PAIRS)),
        min_confidence=0,
        max_length=2,
        top=NEIGHBOURS,
        per="antecedent",
        by="cosine",
        scoring=Scoring(by="cosine"),
        selection=like.selection,
        taxonomy=like.taxonomy,
        across=like.across,
    )
    prepared = replace(prepare_baskets(session, question), has_values=False)
    return SavedRules.of(pipeline.answer(session, question, prepared))


def pick(work: Workspace, rules: SavedRules, bound: BoundRules, k: int) -> Table:
    """`(basket, code, place)`, beside the carts."""
    local, (offers, holders) = work.local, match_offers(work, bound)
    cosines = local.upload(numbered(rules.rows.select(["cosine"])))
    votes = local.table("features/evaluate/neighbours:votes", offers=offers, rules=cosines)
    sent, k = work.to_engine(votes), min(k, votes.rows)
    with work.phase("mine"):
        return work.table("features/evaluate/neighbours:picks", holders=holders, votes=sent, k=k)
