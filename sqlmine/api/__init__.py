"""The public interface. Its calls only declare and explain their keywords, and then delegate."""

from sqlmine.api.classes import Baskets, Lattice
from sqlmine.api.functions import (
    baskets,
    changes,
    dependencies,
    load,
    rebuild,
    recommend,
    run,
    violations,
)
from sqlmine.engines import leftover_scratch
from sqlmine.errors import (
    DatabaseError,
    DataError,
    EmptySourceError,
    GuardError,
    LimitError,
    OutputError,
    SqlmineError,
    TransactionAbortedError,
    UsageError,
)
from sqlmine.features.changes import Changes
from sqlmine.features.compare import Comparison, Passes
from sqlmine.features.contrast import Contrast
from sqlmine.features.dependencies import Dependencies, Keys
from sqlmine.features.dependencies.violations import Violations
from sqlmine.features.estimate import Estimate
from sqlmine.features.evaluate import Evaluation
from sqlmine.features.galois import Cooccurrence
from sqlmine.features.generate import generate
from sqlmine.features.holding import Holders
from sqlmine.features.job import JobRun
from sqlmine.features.lattice.explanation import Explanation
from sqlmine.features.lattice.storage import is_lattice
from sqlmine.features.next_purchase import NextPurchases
from sqlmine.features.profile import Profile
from sqlmine.features.recommend import Recommendations
from sqlmine.features.substitutes import Substitutes
from sqlmine.output import Itemsets, Result, Rules
from sqlmine.output.document import Document
from sqlmine.output.plots import Plot

__all__ = [
    "Baskets",
    "Changes",
    "Comparison",
    "Contrast",
    "Cooccurrence",
    "DataError",
    "DatabaseError",
    "Dependencies",
    "Document",
    "EmptySourceError",
    "Estimate",
    "Evaluation",
    "Explanation",
    "GuardError",
    "Holders",
    "Itemsets",
    "JobRun",
    "Keys",
    "Lattice",
    "LimitError",
    "NextPurchases",
    "OutputError",
    "Passes",
    "Plot",
    "Profile",
    "Recommendations",
    "Result",
    "Rules",
    "SqlmineError",
    "Substitutes",
    "TransactionAbortedError",
    "UsageError",
    "Violations",
    "baskets",
    "changes",
    "dependencies",
    "generate",
    "is_lattice",
    "leftover_scratch",
    "load",
    "rebuild",
    "recommend",
    "run",
    "violations",
]
