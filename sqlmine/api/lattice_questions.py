"""The keywords of `Baskets.itemsets` and `Baskets.rules` that a lattice can answer."""

from dataclasses import fields
from typing import Any

from sqlmine.errors import UsageError
from sqlmine.questions import Question, RuleQuestion, Selection
from sqlmine.questions.asking import VALUES
from sqlmine.rules.measures import Scoring

NEED_BASKETS = ("algorithm", "taxonomy", "parents", "level")


def question(kind: type[Question], options: dict[str, Any]) -> Question:
    own = [field.name for field in fields(kind) if field.name not in ("selection", "scoring")]
    selecting, scoring = ["containing", "not_containing"], []
    if kind is RuleQuestion:
        selecting = [field.name for field in fields(Selection)]
        scoring = [field.name for field in fields(Scoring) if field.name != "by"]
    for name, value in options.items():
        if name in NEED_BASKETS or (name == "by" and value in VALUES):
            raise UsageError(f"{name}= needs the baskets, which a lattice does not hold.")
        if name not in (*own, *selecting, *scoring):
            raise UsageError(f"There is no option {name}= for this question.")

    def given(names: list[str]) -> dict[str, Any]:
        return {name: options[name] for name in names if name in options}

    parts: dict[str, Any] = {"scoring": Scoring(**given(scoring))} if scoring else {}
    return kind(**given(own), selection=Selection(**given(selecting)), **parts)
