"""`sqlmine.baskets(...)`, and the questions that can be put to it."""

from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from sqlmine.api.call import Loader
from sqlmine.api.compare import compare
from sqlmine.api.contrast import contrast, rescore
from sqlmine.api.estimate import estimate
from sqlmine.api.evaluate import evaluate
from sqlmine.api.galois import (
    closure,
    cooccurrence,
    count,
    distance,
    extended_closures,
    extent,
    intent,
    proximity,
)
from sqlmine.api.lattice import lattice
from sqlmine.api.mining import itemsets, rules
from sqlmine.api.profile import profile
from sqlmine.api.recommend import holding
from sqlmine.api.report import report
from sqlmine.errors import UsageError
from sqlmine.model import Progress, Resources
from sqlmine.sources import Source


class Baskets(Loader):
    """Baskets in a database or a file.

    Each call reads the source afresh. Inside a `with` block it is read once.
    """

    itemsets = itemsets
    rules = rules
    profile = profile
    estimate = estimate
    compare = compare
    extent = extent
    intent = intent
    closure = closure
    count = count
    distance = distance
    proximity = proximity
    extended_closures = extended_closures
    cooccurrence = cooccurrence
    contrast = contrast
    rescore = rescore
    evaluate = evaluate
    holding = holding
    report = report
    lattice = lattice


def baskets(
    source: object = None, *, con: object = None, progress: Progress | None = None, **options: Any
) -> Baskets:
    """Describe baskets, without reading them yet.

    `source` is a table name (with `con`), a path or glob, a relation, a frame or a list of lists.
    `options` say how to read it (`basket`, `item`, `where`, `layout`, ...: see `Source`) and what
    the run may use (`memory_limit`, `threads`, `timeout`, ...: see `Resources`). `progress` is
    called after each statement.
    """
    limits = {f.name: options.pop(f.name) for f in fields(Resources) if f.name in options}
    known = [f.name for f in (*fields(Source), *fields(Resources)) if f.init]
    for name in options:
        if name not in known:
            similar = get_close_matches(name, known) or known
            raise UsageError(f"There is no option {name}=. Did you mean {', '.join(similar)}?")
    return Baskets(Source(source=source, **options), con, Resources(**limits), progress)
