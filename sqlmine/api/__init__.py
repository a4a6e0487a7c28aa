"""The public functions and classes, which `sqlmine` re-exports."""

from sqlmine.api.basket_data import Baskets, baskets
from sqlmine.api.estimate import Estimate
from sqlmine.api.profile import Profile
from sqlmine.backends.leftovers import leftover_scratch
from sqlmine.quest import generate
from sqlmine.results import Itemsets, Result, Rules, load
from sqlmine.results.comparison import Comparison
from sqlmine.results.plots import Plot

__all__ = [
    "Baskets",
    "Comparison",
    "Estimate",
    "Itemsets",
    "Plot",
    "Profile",
    "Result",
    "Rules",
    "baskets",
    "generate",
    "leftover_scratch",
    "load",
]
