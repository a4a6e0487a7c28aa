"""What a call returns: rows in Arrow, with the record of their run."""

from sqlmine.results.base import Itemsets, Result, Rules

__all__ = ["Itemsets", "Result", "Rules"]
