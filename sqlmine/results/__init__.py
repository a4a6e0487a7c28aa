"""What a call returns: rows in Arrow, with the record of their run."""

from sqlmine.results.base import Itemsets, Origin, Result, Rules

__all__ = ["Itemsets", "Origin", "Result", "Rules"]
