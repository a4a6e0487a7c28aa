"""Rewrites the lines of customers as the baskets of occasions.

A *visit* is a customer's day with a purchase, and it is an *occasion* if its whole window lies in
the data. Its key is `customer number * span + day`, so the days between two visits are the
difference of their keys, and the visits of two customers are always more than a window apart.
"""

from dataclasses import dataclass, replace

from sqlmine.errors import DataError, UsageError
from sqlmine.mine import encoding
from sqlmine.model import Lines, Table
from sqlmine.pipeline.labels import source_ids
from sqlmine.pipeline.prepare import PreparedBaskets, marked_nodes, prepare_baskets
from sqlmine.pipeline.question import RuleQuestion
from sqlmine.pipeline.selection import Selection
from sqlmine.pipeline.taxonomy import Nodes
from sqlmine.read import lookup
from sqlmine.session import BasketSession
from sqlmine.thresholds import check_whole


@dataclass(frozen=True)
class Window:
    within: int
    repurchases: bool

    def __post_init__(self) -> None:
        if self.within is None:
            raise UsageError("Give within=, the number of days in which a next purchase counts.")
        check_whole("within", self.within)


@dataclass(frozen=True)
class Occasions:
    prepared: PreparedBaskets  # its labels have `is_right`, and its source's lines have `days`
    span: int


def prepare_occasions(session: BasketSession, question: RuleQuestion, window: Window) -> Occasions:
    work = session.work
    known = encoding.searchable(work, session.data)
    nodes = marked_nodes(session, known, question.taxonomy or question.across, question.selection)
    with work.phase("load"):
        table, span = _sided_lines(session, known, nodes, window)
    data = encoding.load(work, Lines(table, session.data.lines.weighted))
    session.baskets = data.baskets
    plain = replace(question, taxonomy=None, across=None, selection=Selection())
    prepared = prepare_baskets(replace(session, data=data), plain)
    return Occasions(_relabelled(session, prepared, nodes, question), span)


def _sided_lines(
    session: BasketSession, known: lookup.Items, nodes: Nodes, window: Window
) -> tuple[Table, int]:
    """The occasions' lines, whose items are the numbers of `nodes` on two sides; and the span."""
    work, lines, within = session.work, session.data.lines, int(window.within)
    period = work.row("features/next_purchase/visits:period", lines=lines)
    if period["undated"]:
        session.dropped = {**session.dropped, "lines with no time": period["undated"]}
    if period["first_day"] is None:
        raise DataError(f"The time {session.source.time!r} is missing in every row. Check time=.")
    days = period["last_day"] - period["first_day"] + 1
    if days <= within:
        raise DataError(
            f"The data covers a {days:,}-day period up to {period['last_date']}, so no day has a "
            f"{within:,}-day window after it. Lower within=, or give a longer period."
        )
    session.notes.append(
        f"The data ends on {period['last_date']}. A day whose {within:,}-day window passes that "
        "date is no occasion, but its purchases count as next ones."
    )

    span = days + within
    carried = ["weight"] * lines.weighted + ["group_value"] * bool(session.source.group_by)
    with work.scope() as kept:
        customers = work.table("features/next_purchase/visits:customers", lines=lines)
        visited = work.basket_table(
            "features/next_purchase/visits:lines",
            lines=lines,
            customers=customers,
            codes=known.codes,
            paths=work.to_engine(nodes.paths),
            first_day=period["first_day"],
            span=span,
            carried=carried,
        )
        visits = work.table("features/next_purchase/visits:visits", lines=visited, carried=carried)
        sided = work.basket_table(
            "features/next_purchase/sided_lines",
            lines=visited,
            visits=visits,
            window=window,
            span=span,
            nodes=nodes.labels.rows,
            carried=carried,
        )
        kept.append(sided)
    return sided, span


def _relabelled(
    session: BasketSession, prepared: PreparedBaskets, nodes: Nodes, question: RuleQuestion
) -> PreparedBaskets:
    """Gives both copies of each node its label, and what else the question knows of it."""
    local, one_right = session.work.local, question.max_consequent == 1
    table = local.table(
        "features/next_purchase/labels",
        mined=prepared.labels.table,
        nodes=nodes,
        question=question,
        one_right=one_right,
    )
    labels = replace(
        prepared.labels,
        table=table,
        items=2 * nodes.labels.rows,
        source_ids=source_ids(local, table, session.data.lines.names, nodes.items),
        has_ancestors=nodes.above is not None,
        has_categories=bool(question.across) or one_right,
        has_sides=one_right or not question.empty_antecedent,  # such a rule has one side only
    )
    items = replace(prepared.baskets.items, labels=table)
    return replace(prepared, labels=labels, baskets=replace(prepared.baskets, items=items))
