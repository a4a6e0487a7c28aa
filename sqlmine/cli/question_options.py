"""The options that narrow a question: the best rows, chosen items and taxonomies."""

from typing import Any

from sqlmine.cli.measure_options import measure_options
from sqlmine.cli.options import Decorator, mining_option, stack


def _items(name: str, help: str) -> Decorator:
    return mining_option(name, multiple=True, metavar="ITEM", help=f"{help} Repeatable.")


_best = stack(
    mining_option("--top", type=int, metavar="N", help="Only the best N rows, of each group."),
    mining_option("--by", metavar="COLUMN", help="What ranks the rows: count, lift, item_value..."),
)
_containing = stack(
    _items("--containing", "Only rows with this item, or one that fits a pattern such as 'tea*'."),
    _items("--not-containing", "No rows with this item or pattern."),
)
_sides = stack(
    _items("--antecedent", "The only items or patterns that the left side may have."),
    _items("--not-antecedent", "Not this item or pattern on the left."),
    _items("--consequent", "The only items or patterns that the right side may have."),
    _items("--not-consequent", "Not this item or pattern on the right."),
)

taxonomy_options = stack(
    mining_option("--taxonomy", metavar="SOURCE", help="A table or file of items and categories."),
    mining_option("--parents", metavar="SOURCE", help="A table or file of child-parent pairs."),
    mining_option(
        "--level",
        multiple=True,
        metavar="LEVEL",
        help="A column of --taxonomy, or steps up --parents. Repeatable.  [default: all]",
    ),
)

# These need no baskets, so they suit a saved lattice too.
itemset_selection_options = stack(_best, _containing)
rule_selection_options = stack(_best, _containing, _sides, measure_options)

itemset_question_options = stack(itemset_selection_options, taxonomy_options)
rule_question_options = stack(rule_selection_options, taxonomy_options)


def asked(mining: dict[str, Any]) -> dict[str, Any]:
    """The keywords for the library: with no threshold, it is to pick one."""
    if mining.keys() & {"min_support", "min_count"}:
        return mining
    return {**mining, "min_support": "auto"}
