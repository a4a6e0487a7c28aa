"""What a call returns: rows in Arrow, with the record of their run."""

from sqlmine.output.result import Itemsets, Result, Rules
from sqlmine.output.saved import load
from sqlmine.output.tables import ResultOrigin, Target

__all__ = ["Itemsets", "Result", "ResultOrigin", "Rules", "Target", "load"]
