"""Answers a question from counts that are kept between runs: `baskets(time=, state=)`.

`days` finds what has changed in the source, `upkeep` brings a `Ledger` of counts up to date, and
`storage` holds both until the next run. docs/how-it-works/kept-counts.md has the proof.
"""

from contextlib import suppress
from dataclasses import replace

from sqlmine import pipeline
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import OutputError
from sqlmine.features.state import days, storage
from sqlmine.features.state.upkeep import NotKept, Upkeep
from sqlmine.mine.encoding import Dataset
from sqlmine.model import Lines
from sqlmine.output import Result, Target
from sqlmine.pipeline.prepare import prepare_baskets
from sqlmine.pipeline.question import Question
from sqlmine.pipeline.threshold import AUTO_BUDGET
from sqlmine.read import Source
from sqlmine.session import BasketSession, Loader, NeedsCopy


def ask(loader: Loader, question: Question, target: Target | None = None) -> Result:
    """`pipeline.ask`, with the same rows, by way of the source's state if it has one."""
    source = loader.source
    if source.state is None:
        return pipeline.ask(loader, question, target)
    question.check_source(source)
    if _needs_no_copy(source, question):
        with suppress(NeedsCopy):
            return _Run(loader, target).answer(question, live=True)
    return _Run(loader, target).answer(question, live=False)


class _Run:
    """One call, from reading the state to writing it back."""

    def __init__(self, loader: Loader, target: Target | None) -> None:
        self._loader, self._target = loader, target
        self._place: storage.Place | None = None

    def answer(self, question: Question, *, live: bool) -> Result:
        """If `live`, the source is not copied, and so may change between two statements."""
        with self._loader.session(target=self._target, load=self._load, live=live) as session:
            if self._place is None:  # an earlier call of a `with` block has loaded the baskets
                self._load(session.work, session.data.lines)
                if self._state.days != self._stored.days:  # which that call has stored
                    days.require_fixed(session.data.lines)
            assert self._place is not None
            session.notes += self._notes
            session.settings |= {**question.settings, "group_by": session.source.group_by}
            session.settings |= {"state": str(self._place)}
            try:
                result = self._from_counts(session, question)
            except NotKept as reason:
                days.require_fixed(session.data.lines)
                session.notes.append(f"No counts are kept for this question: {reason}.")
                result = pipeline.mine(session, question)
            self._save(session, self._place)
            result.origin = replace(result.origin, inputs=result.origin.inputs + self._place.inputs)
            result.run = session.run()
            return result

    def _load(self, work: Workspace, lines: Lines) -> Dataset:
        loader = self._loader
        self._place = storage.place(work, loader.source, has_database=loader.con is not None)
        self._place.refuse_as_output(self._target, loader.outputs)
        self._stored, self._notes = self._place.read(days.types_of(work, lines, loader.source))
        if not self._stored.days:
            days.require_fixed(lines)
        data, current = days.load(work, lines, loader.source, self._stored.days)
        self._state = replace(self._stored, days=current)
        return data

    def _from_counts(self, session: BasketSession, question: Question) -> Result:
        if question.algorithm != "auto":
            raise NotKept("it names an algorithm")
        is_automatic = not (question.support or question.wants_commonest)
        is_tight = question.max_results < AUTO_BUDGET
        if is_automatic and (question.depends_on_threshold or question.selection or is_tight):
            raise NotKept("its automatic threshold depends on the course of the search")
        notes = list(session.notes)
        prepared = prepare_baskets(session, question, every_item=True)
        upkeep = Upkeep(session, prepared, question, self._state)
        try:
            return pipeline.answer(session, question, replace(prepared, kept=upkeep))
        except NotKept:
            session.notes[:] = notes
            raise
        finally:
            self._state = upkeep.state

    def _save(self, session: BasketSession, place: storage.Place) -> None:
        if self._state.is_same(self._stored):
            return
        try:
            place.write(self._state)
        except OutputError as error:  # as when another run writes it at the same moment
            session.notes.append(f"The counts of this run were not kept. {error}")


def _needs_no_copy(source: Source, question: Question) -> bool:
    """Whether a run reads the source's rows only in `days`, which notices any change to them."""
    rewrites = (source.weight, source.group_by, source.separator, source.max_basket_size)
    renames = source.labels is not None or source.excluded or question.taxonomy
    is_plain = source.stated_layout == "long" and len(source.keys) == 1
    return is_plain and not (any(rewrites) or renames or source.value)
