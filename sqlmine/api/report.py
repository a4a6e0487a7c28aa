"""`Baskets.report`: the rules, a basis, the lattice and the profile in one HTML file."""

from __future__ import annotations

from contextlib import nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sqlmine import charts
from sqlmine.backends.inputs import Inputs
from sqlmine.charts.hasse import Diagram
from sqlmine.errors import LimitError, UsageError
from sqlmine.lattice.bases import BASES
from sqlmine.report import Report, View, render
from sqlmine.results import Rules
from sqlmine.results.files import PathLike, check_writable, replacing
from sqlmine.results.pages import report_of, view_of
from sqlmine.thresholds import check_choice

if TYPE_CHECKING:
    from sqlmine.api.basket_data import Baskets
    from sqlmine.api.lattice_result import Lattice

DEFAULT_BASIS = "min-max"  # the one basis that stands for exact and approximate rules alike
MOST_CLOSED = 200_000  # beyond this, the lattice would cost more than the rest of the report
TOP_ITEMS = 15


def report(self: Baskets, path: PathLike, *, basis: str | None = None, **options: Any) -> Rules:
    """Mine rules with the `options` of `rules`, write them to a page, and return them.

    The page can switch to `basis`: min-max by default, and none with "all".
    """
    if basis is not None:
        check_choice("basis", basis, ["all", *BASES])
    if options.keys() & {"into", "replace", "append"}:
        raise UsageError("A report is a file. For a table, call `to_table` on what it returns.")
    check_writable(path)
    charts.vega()

    with nullcontext() if self._held is not None else self:
        rules = self.rules(**options)
        page = replace(
            report_of(rules), profile=self.profile(top=TOP_ITEMS, supports=()).to_arrow()
        )
        if len(rules):
            page = replace(page, views=_views(self, rules, basis, options))
            page = _with_lattice(self, rules, page)
    _write(page, path, rules.origin.inputs)
    return rules


def write_lattice(lattice: Lattice, path: PathLike, min_confidence: float = 0.5) -> None:
    """A page of a lattice's closed itemsets and its diagram."""
    page = report_of(lattice)
    if len(lattice):
        page = replace(page, lattice=Diagram(lattice.nodes, lattice.edges, min_confidence).chart())
    _write(page, path, lattice.origin.inputs)


def _views(
    baskets: Baskets, rules: Rules, basis: str | None, options: dict[str, Any]
) -> list[View]:
    if basis == "all":
        return [view_of(rules)]
    name = basis or DEFAULT_BASIS
    # Unasked, a basis must not cost much more than the rules did.
    if basis is None:
        options = options | {"max_results": max(MOST_CLOSED, 2 * len(rules))}
    try:
        chosen = baskets.rules(basis=name, **options)
    except (UsageError, LimitError) as error:
        if basis:
            raise
        return [view_of(rules, "All rules", _left_out("basis", error))]
    own_notes = [note for note in chosen.run.notes if note not in rules.run.notes]
    said = " ".join([_saving(len(chosen), len(rules)), *own_notes])
    return [view_of(rules, "All rules"), view_of(chosen, f"{name.capitalize()} basis", said)]


def _saving(basis: int, rules: int) -> str:
    if not basis:
        return ""  # its own notes say why
    if basis >= rules:
        return "The basis saves nothing here."
    saved = 1 - basis / rules
    share = "over 99%" if 0.99 < saved < 1 else "under 1%" if saved < 0.01 else f"{saved:.0%}"
    return f"The basis has {share} fewer rules."


def _with_lattice(baskets: Baskets, rules: Rules, page: Report) -> Report:
    try:
        lattice = baskets.lattice(min_count=rules.run.min_count, max_results=MOST_CLOSED)
    except (UsageError, LimitError) as error:
        return replace(page, remarks=[*page.remarks, _left_out("lattice", error)])
    least = rules.run.settings.get("min_confidence", 0)
    assert isinstance(least, int | float)
    return replace(page, lattice=Diagram(lattice.nodes, lattice.edges, least).chart())


def _left_out(part: str, error: UsageError | LimitError) -> str:
    if isinstance(error, LimitError):
        return f"The {part} is left out, as it would be too large. Raise the support to see it."
    return f"The {part} is left out. {error}"


def _write(page: Report, path: PathLike, inputs: Inputs) -> None:
    with replacing(path, inputs) as stream:
        stream.write(render(page).encode())
