"""`Baskets.recommender`: rules that are mined for hits and coverage, and not to be read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil, comb
from typing import Any, Self, cast

from sqlmine import pipeline
from sqlmine.output import Rules, Target
from sqlmine.pipeline.question import RuleQuestion
from sqlmine.session import BasketSession, Loader

LEAST_COUNT = 2
MOST_ITEMSETS = 1_000_000
# Long baskets hold so many triples for each pair that some are confident by chance alone.
TRIPLES_PER_PAIR = 10
DEFAULTS = {"min_confidence": 0, "max_consequent": 1, "by": "damped_confidence"}


@dataclass(frozen=True)
class Recommender:
    """How to mine rules to recommend with."""

    question: RuleQuestion
    picks_count: bool = False  # whether the baskets are to settle the count, and any open length

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Self:
        """From the keywords of `Baskets.rules`. With a threshold, they mean just the same."""
        if keywords["min_support"] is not None or keywords["min_count"] is not None:
            return cls(RuleQuestion.of(keywords))
        if keywords["basis"] != "all":  # the closed sets have no length to bound them
            return cls(RuleQuestion.of({**keywords, "min_support": "auto"}))
        unset = {name: value for name, value in DEFAULTS.items() if keywords[name] is None}
        fixed = {"min_count": LEAST_COUNT, "empty_antecedent": True}
        return cls(RuleQuestion.of({**keywords, **unset, **fixed}), picks_count=True)

    def mine(self, session: BasketSession) -> Rules:
        question = self.question
        if self.picks_count:
            pairs, triples = pairs_and_triples(session)
            length = question.max_length or (3 if triples <= TRIPLES_PER_PAIR * pairs else 2)
            # Where itemsets occur n times in all, at most n / count of them can reach a count.
            occurrences = pairs + (triples if length > 2 else 0)
            count = max(LEAST_COUNT, ceil(occurrences / MOST_ITEMSETS))
            question = replace(question, min_count=count, max_length=length)
            session.notes.append(
                f"Chose min_count={count} and max_length={length}, to recommend many items well. "
                "Give min_support= or min_count= for ordinary rules."
            )
        return cast(Rules, pipeline.mine(session, question))


def recommender(loader: Loader, wanted: Recommender, target: Target | None) -> Rules:
    wanted.question.check_source(loader.source)
    with loader.session(target=target) as session:
        return wanted.mine(session)


def pairs_and_triples(session: BasketSession) -> tuple[int, int]:
    """How many pairs and triples of items all the baskets hold, added up."""
    with session.work.phase("load"):
        sizes = session.work.fetch("features/recommend/sizes", lines=session.data.lines).to_pylist()
    pairs, triples = (sum(row["baskets"] * comb(row["size"], n) for row in sizes) for n in (2, 3))
    return pairs, triples
