"""The one way from a question to its itemsets or rules, over baskets or over a lattice.

The steps are prepare, threshold, search, derive and select. Each has a module of its name, and its
SQL is in the file of that name in `sql/pipeline/`. A call enters at `ask` with a source, at `mine`
with loaded baskets, or at `answer` with a lattice.
"""

from sqlmine.output import Itemsets, Result, Rules, Target
from sqlmine.pipeline import empty, money
from sqlmine.pipeline.derive import derive
from sqlmine.pipeline.prepare import Counts, Prepared, PreparedBaskets, prepare_baskets
from sqlmine.pipeline.question import Question, RuleQuestion
from sqlmine.pipeline.search import search
from sqlmine.pipeline.select import ResultQuery, select
from sqlmine.pipeline.threshold import settle_threshold
from sqlmine.session import BasketSession, Loader, Session


def ask(loader: Loader, question: Question, target: Target | None = None) -> Result:
    """Read the baskets and answer one question."""
    question.check_source(loader.source)
    with loader.session(target=target) as session:
        return mine(session, question)


def mine(session: BasketSession, question: Question) -> Result:
    """Answer a question from baskets that are loaded."""
    session.settings |= {**question.settings, "group_by": session.source.group_by}
    return answer(session, question, prepare_baskets(session, question))


def answer(session: Session, question: Question, prepared: Prepared) -> Result:
    """Settle the threshold; at it, search, derive and select; then deliver the rows."""
    local, labels = session.work.local, prepared.labels

    def rows_at(question: Question, min_counts: Counts) -> ResultQuery:
        found = search(prepared, question, min_counts)
        derived = derive(prepared, question, found)
        return select(local, question, derived, labels)

    query = settle_threshold(session, question, prepared, rows_at)
    session.notes += query.notes
    if isinstance(prepared, PreparedBaskets) and prepared.has_values:
        query = money.with_values(prepared, query, question.scoring)

    kind = Rules if isinstance(question, RuleQuestion) else Itemsets
    item_columns = () if question.taxonomy else query.sides  # categories are text
    result = session.deliver(kind, "pipeline/select:labelled_rows", item_columns, query=query)
    if not len(result):
        session.notes.append(empty.why_empty(session, question))
        result.run = session.run()
    return result
