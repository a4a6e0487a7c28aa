"""`Baskets.next_purchase`: rules from what a customer bought on a day to what they bought next.

Each occasion becomes a basket with two copies of the items: on the left those of the day, and on
the right those of its window. An itemset with both sides is then exactly one rule.
"""

from dataclasses import replace

from sqlmine.errors import UsageError
from sqlmine.features.next_purchase.occasions import Occasions, Window, prepare_occasions
from sqlmine.mine import counting
from sqlmine.model import Table
from sqlmine.output import Rules, Target
from sqlmine.pipeline.derive import Derived
from sqlmine.pipeline.prepare import Counts, PreparedBaskets
from sqlmine.pipeline.question import ItemsetQuestion, Question, RuleQuestion
from sqlmine.pipeline.search import count_in_all_baskets, search
from sqlmine.pipeline.select import ResultQuery, select
from sqlmine.pipeline.threshold import settle_threshold
from sqlmine.session import Loader
from sqlmine.thresholds import forgiving

NO_VALUES = "Windows overlap, so sums of value= would count a sale several times."


class NextPurchases(Rules):
    unit = "occasion"


def next_purchase(
    loader: Loader, question: RuleQuestion, window: Window, target: Target | None
) -> NextPurchases:
    source = loader.source
    if not (source.time and source.keys):
        raise UsageError("Next purchases need the customer as basket=, and the date as time=.")
    if values := question.scoring.named_values:
        raise UsageError(f"Next purchases have no {values[0]}. {NO_VALUES} Use another measure.")
    if question.one_per_itemset:
        raise UsageError(
            "A purchase and its sequel cannot swap places. Leave out one_per_itemset=."
        )
    settings = {**question.settings, **vars(window), "group_by": source.group_by}
    with loader.session(settings | {"time": source.time}, target) as session:
        if source.value:
            session.notes.append(f"The rules have no values. {NO_VALUES}")
        local, occasions = session.work.local, prepare_occasions(session, question, window)
        prepared = occasions.prepared

        def rows_at(question: Question, min_counts: Counts) -> ResultQuery:
            assert isinstance(question, RuleQuestion)
            sets = search(prepared, _itemsets_for(question), min_counts).sets
            rules = Derived(_rules(prepared, question, sets))
            return select(local, question, rules, prepared.labels)

        query = _with_customers(occasions, settle_threshold(session, question, prepared, rows_at))
        if not query.rows.rows:
            session.notes.append(
                "No rule passes. Lower the thresholds, or raise within=. Check that basket= is "
                "the customer, and not the order."
            )
        item_columns = () if question.taxonomy else query.sides
        return session.deliver(
            NextPurchases, "pipeline/select:labelled_rows", item_columns, query=query
        )


def _itemsets_for(question: RuleQuestion) -> ItemsetQuestion:
    selection = question.selection
    if question.needs_general_rules:
        # Those rules may lack the chosen items, so the search cannot keep to their baskets.
        left = None if question.empty_antecedent else selection.antecedent
        selection = replace(selection, containing=None, antecedent=left)
    return ItemsetQuestion(
        min_count=1,
        max_length=question.max_length,
        algorithm=question.algorithm,
        max_results=question.max_results,
        selection=selection,
    )


def _rules(prepared: PreparedBaskets, question: RuleQuestion, sets: Table) -> Table:
    """The confident rules. A side of several items was not searched for, and is counted now."""
    local, labels = prepared.work.local, prepared.labels

    def counted(rules: Table, side: str, min_confidence: float) -> Table:
        longer = local.table("features/next_purchase/rules:longer_sides", rules=rules, side=side)
        return local.table(
            "features/next_purchase/rules:counted",
            rules=rules,
            side=side,
            counts=count_in_all_baskets(prepared, longer),
            labels=labels,
            min_confidence=min_confidence and forgiving(min_confidence),
        )

    rules = local.table(
        "features/next_purchase/rules:split", sets=sets, labels=labels.table, question=question
    )
    return counted(counted(rules, "antecedent", question.min_confidence), "consequent", 0)


def _with_customers(occasions: Occasions, query: ResultQuery) -> ResultQuery:
    """The listed rules, with their numbers of customers and their median waits."""
    work, baskets = occasions.prepared.work, occasions.prepared.baskets
    local = work.local
    listed = local.subquery("pipeline/select:best", query.rows, query=query)
    rules = local.table("features/next_purchase/rules:numbered", rules=listed)
    with work.phase("mine"):
        trie = counting.Trie.of(work, rules, baskets.items, column="antecedent")
        packed = counting.pack(work, baskets.data, baskets.items, trie, every_item=False)
        awaited = local.table(
            "features/next_purchase/rules:awaited",
            rules=rules,
            sets=trie.sets,
            labels=query.labels.table,
        )
        waits = work.local_table(
            "features/next_purchase/waits",
            holders=counting.holders(work, packed, trie),
            awaited=work.to_engine(awaited),
            lines=baskets.source.lines,
            span=occasions.span,
        )
    rules = local.table("features/next_purchase/summary", rules=rules, waits=waits)
    return replace(query, rows=rules, columns=(*query.columns, "customers", "median_days"))
