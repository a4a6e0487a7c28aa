"""What a call returns: rows in Arrow, with the record of their run."""

from sqlmine.results.base import Itemsets, Origin, Result, Rules
from sqlmine.results.saved import load

__all__ = ["Itemsets", "Origin", "Result", "Rules", "load"]
