"""The public functions and classes, which `sqlmine` re-exports."""

from sqlmine.api.basket_data import Baskets, baskets
from sqlmine.quest import generate
from sqlmine.results import Itemsets, Rules

__all__ = ["Baskets", "Itemsets", "Rules", "baskets", "generate"]
