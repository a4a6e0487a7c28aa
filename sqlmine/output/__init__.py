"""What a call returns: rows in Arrow, with the record of their run."""

from sqlmine.output.base import Itemsets, Origin, Result, Rules
from sqlmine.output.saved import load

__all__ = ["Itemsets", "Origin", "Result", "Rules", "load"]
