"""The three ways to a `Lattice`: mine it, load it, or rebuild it from a basis."""

import time
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from sqlmine import encoding, results
from sqlmine.api.call import Loader
from sqlmine.api.lattice_result import Lattice
from sqlmine.backends import DuckDB
from sqlmine.backends.inputs import Inputs
from sqlmine.errors import UsageError
from sqlmine.itemsets import ALGORITHMS
from sqlmine.itemsets.search import Search
from sqlmine.lattice import spelling, storage
from sqlmine.lattice.bases import OF_CLOSED_SETS
from sqlmine.lattice.family import Family
from sqlmine.model import Progress, Resources
from sqlmine.results import Origin, Result
from sqlmine.results.files import PathLike
from sqlmine.thresholds import MAX_RESULTS, Support, check_choice, check_whole
from sqlmine.workspace import Workspace

__all__ = ["Lattice", "lattice", "load", "rebuild"]


def lattice(
    self: Loader,
    *,
    min_support: float | None = None,
    min_count: int | None = None,
    algorithm: str = "auto",
    max_results: int = MAX_RESULTS,
) -> Lattice:
    """The frequent closed sets, which then answer any question at this threshold or above."""
    support = Support(min_support, min_count)
    check_choice("algorithm", algorithm, ALGORITHMS)
    check_whole("max_results", max_results)
    if self.source.group_by or self.source.value:
        raise UsageError("A lattice holds plain counts: leave out group_by= and value=.")

    with self._call({**asdict(support), "algorithm": algorithm}) as call:
        work, data = call.work, call.data
        call.min_count = support.count(data.baskets)
        call.settings["distinct_items"] = data.catalogue.rows
        found = ALGORITHMS[algorithm](
            work, data, Search("closed", call.min_count, None, max_results)
        )
        family = Family.of(work.local, found.sets, found.labels, data.baskets, call.min_count)
        if names := data.lines.names:
            known = work.local.fetch("copy", table=names.labels).rename_columns({"label": "item"})
            family = family.with_ids(known)
        values = names.ids if names else encoding.encode(work, data, call.min_count).codes
        ignored = spelling.ignored(work, values) + spelling.ignored_in(work, data.lines.cells)
        call.settings["items_ignore"] = ignored or None
        return Lattice(family, call.run(), call.origin(["items"]), self.progress)


def load(
    path: PathLike, *, con: object = None, progress: Progress | None = None, **limits: Any
) -> Any:
    """A saved lattice, or a result that `write` made.

    A lattice writes `into=` tables of `con`, and works within `limits` (see `Resources`).
    """
    started, file = time.perf_counter(), Path(path).expanduser()
    if not storage.is_lattice(file):
        return results.load(path)
    sets, run = storage.read(file)
    resources = Resources(**limits)
    with Workspace(DuckDB(None, resources)) as local:
        uploaded = local.upload(sets)
        family = Family.of_labelled(local, uploaded, run.baskets, run.min_count).with_ids(sets)
    run = replace(run, seconds=time.perf_counter() - started)
    return Lattice(family, run, Origin(con, resources, inputs=Inputs.of_files(file)), progress)


def rebuild(basis: Result, residue: Result) -> Lattice:
    """The lattice, and so every rule, from a whole basis of closed sets and its residue."""
    started, run = time.perf_counter(), residue.run
    name = run.settings.get("residue_of")
    if name not in OF_CLOSED_SETS:
        raise UsageError("Give, after the basis, what `lattice.residue` returned for it.")
    if (basis.run.settings.get("basis"), basis.run.baskets) != (name, run.baskets):
        raise UsageError(f"This residue is that of a {name} basis of {run.baskets:,} baskets.")
    with Workspace(DuckDB(None, residue.origin.resources)) as local:
        parts = {
            "rules": local.upload(basis.to_arrow()),
            "residue": local.upload(residue.to_arrow()),
        }
        family = Family.of_labelled(
            local, local.table("bases/named", **parts), run.baskets, run.min_count
        ).with_ids(basis.to_arrow(), residue.to_arrow())
    if len(family.sets) != run.settings["closed_sets"] or basis.run.min_count != run.min_count:
        raise UsageError(
            "The basis and the residue do not make up their lattice. "
            "Give both the same thresholds, and leave the basis unfiltered."
        )
    settings = {k: v for k, v in run.settings.items() if k not in ("residue_of", "closed_sets")}
    origin = replace(residue.origin, inputs=basis.origin.inputs + residue.origin.inputs)
    steps, seconds = tuple(local.journal.steps), time.perf_counter() - started
    return Lattice(family, replace(run, settings=settings, steps=steps, seconds=seconds), origin)
