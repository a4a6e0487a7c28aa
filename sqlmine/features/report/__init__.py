"""`Baskets.report`: the rules, a basis, the lattice and the profile in one HTML file."""

from dataclasses import replace
from typing import cast

from sqlmine import pipeline
from sqlmine.bases import BASES
from sqlmine.engines.inputs import PathLike
from sqlmine.errors import LimitError, UsageError
from sqlmine.features.lattice import building, writing
from sqlmine.features.profile import profile
from sqlmine.output import Rules, charts
from sqlmine.output.files import check_writable, replacing
from sqlmine.output.report import Answer, Report, report_of, write_report
from sqlmine.pipeline.question import RuleQuestion
from sqlmine.session import Loader
from sqlmine.thresholds import Support, check_choice

DEFAULT_BASIS = "min-max"  # the one basis that stands for exact and approximate rules alike
MOST_CLOSED = 200_000  # beyond this, the lattice would cost more than the rest of the report
TOP_ITEMS = 15


def report(loader: Loader, path: PathLike, question: RuleQuestion, basis: str | None) -> Rules:
    if basis is not None:
        check_choice("basis", basis, ["all", *BASES])
    check_writable(path)
    charts.vega()

    with loader.held():
        rules = cast(Rules, pipeline.ask(loader, question))
        has_switch = len(rules) and basis != "all"
        answer = _with_basis(loader, question, rules, basis) if has_switch else Answer(rules)
        page = report_of(answer, profile=profile(loader, TOP_ITEMS, ()))
        if len(rules):
            page = _with_lattice(loader, question, rules, page)
    with replacing(path, rules.origin.inputs) as stream:
        write_report(page, stream)
    return rules


def _with_basis(loader: Loader, question: RuleQuestion, rules: Rules, basis: str | None) -> Answer:
    name = basis or DEFAULT_BASIS
    # Unasked, a basis must not cost much more than the rules did.
    if basis is None:
        question = replace(question, max_results=max(MOST_CLOSED, 2 * len(rules)))
    if not (question.support or loader.source.group_by):  # it would choose a threshold of its own
        question = replace(question, min_support=None, min_count=rules.run.min_count)
    try:
        chosen = pipeline.ask(loader, replace(question, basis=name))
    except (UsageError, LimitError) as error:
        if basis:
            raise
        return Answer(rules, note=_left_out("basis", error))
    settings = {"basis": f"all, or {name} by the switch"}
    if question.top and len(chosen):  # what the whole basis saves says nothing of these two lists
        return Answer(rules, chosen, f"Each list holds only its top {question.top:,}.", settings)
    own_notes = [note for note in chosen.run.notes if note not in rules.run.notes]
    said = [_saving(len(chosen), len(rules)), *(_told(note, len(chosen)) for note in own_notes)]
    return Answer(rules, chosen, " ".join(said), settings)


def _told(note: str, listed: int) -> str:
    """A note that opens with the size of the basis counts all of it, and the switch may not."""
    is_of_more = note[0].isdigit() and not note.startswith(f"{listed:,} ")
    return f"Before any filter, {note}" if is_of_more else note


def _saving(basis: int, rules: int) -> str:
    if not basis:
        return ""  # its own notes say why
    if basis >= rules:
        return "The basis saves nothing here."
    saved = 1 - basis / rules
    share = "over 99%" if 0.99 < saved < 1 else "under 1%" if saved < 0.01 else f"{saved:.0%}"
    return f"The basis has {share} fewer rules."


def _with_lattice(loader: Loader, question: RuleQuestion, rules: Rules, page: Report) -> Report:
    try:
        lattice = building.mine(loader, Support(min_count=rules.run.min_count), "auto", MOST_CLOSED)
    except (UsageError, LimitError) as error:
        return replace(page, remarks=[_left_out("lattice", error)])
    return replace(page, lattice=writing.diagram(lattice, question.min_confidence).chart())


def _left_out(part: str, error: UsageError | LimitError) -> str:
    if isinstance(error, LimitError):
        return f"The {part} is left out, as it would be too large. Raise the support to see it."
    return f"The {part} is left out. {error}"
