"""The three ways to a lattice: mine it, load it, or rebuild it from a basis."""

import time
from dataclasses import asdict, replace
from pathlib import Path

from sqlmine import bases
from sqlmine.bases import OF_CLOSED_SETS
from sqlmine.engines.inputs import PathLike
from sqlmine.engines.workspace import Workspace
from sqlmine.errors import UsageError
from sqlmine.features.lattice import MinedLattice, collation, storage
from sqlmine.features.lattice.closed_sets import ClosedSets
from sqlmine.mine import ALGORITHMS, encoding, find_sets
from sqlmine.mine.search import Search
from sqlmine.model import Progress, Resources
from sqlmine.output import Itemsets, Result, ResultOrigin
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.session import Loader
from sqlmine.thresholds import Support, check_choice, check_whole


def mine(loader: Loader, support: Support, algorithm: str, max_results: int) -> MinedLattice:
    check_choice("algorithm", algorithm, ALGORITHMS)
    check_whole("max_results", max_results)
    if loader.source.group_by or loader.source.value:
        raise UsageError("A lattice holds plain counts: leave out group_by= and value=.")

    with loader.session({**asdict(support), "algorithm": algorithm}) as session:
        work, data = session.work, session.data
        session.min_count = support.count(data.baskets)
        session.settings["distinct_items"] = data.catalogue.rows
        found = find_sets(
            work, data, Search("closed", session.min_count, None, max_results), algorithm
        )
        closed = ClosedSets.of(
            work.local, found.sets, found.labels, data.baskets, session.min_count
        )
        if names := data.lines.names:
            known = work.local.read(names.labels).rename_columns({"label": "item"})
            closed = closed.with_ids(known)
        values = names.ids if names else encoding.encode(work, data, session.min_count).codes
        ignored = collation.ignored(work, values) + collation.ignored_in(work, data.lines.cells)
        session.settings["items_ignore"] = ignored
        return MinedLattice(closed, session.run(), session.origin_of(["items"]), loader.progress)


def load(
    path: PathLike, con: object, resources: Resources, progress: Progress | None
) -> MinedLattice:
    started, file = time.perf_counter(), Path(path).expanduser()
    sets, run, inputs = storage.read(file)
    with Workspace.private(resources) as local:
        closed = ClosedSets.of_labelled(local, local.upload(sets), run).with_ids(sets)
    run = replace(run, seconds=time.perf_counter() - started)
    return MinedLattice(closed, run, ResultOrigin(con, resources, inputs=inputs), progress)


def residue(
    lattice: MinedLattice, basis: str, min_confidence: float, empty_antecedent: bool
) -> Itemsets:
    check_choice("basis", basis, OF_CLOSED_SETS)
    wanted = RuleFilter(min_confidence, empty_antecedent=empty_antecedent)
    settings = {"residue_of": basis, "closed_sets": len(lattice.closed.sets)}
    with lattice.session(settings) as (session, sets):
        graph = bases.graph_for(wanted, session.work, sets, session.baskets)
        unnamed = bases.residue(graph, basis, wanted)
        rows = session.work.fetch("features/lattice/sets:ordered", sets=unnamed)
        return session.result(Itemsets, lattice.closed.listed(rows), ["items"])


def rebuild(basis: Result, residue: Result) -> MinedLattice:
    started, run = time.perf_counter(), residue.run
    name = run.settings.get("residue_of")
    if name not in OF_CLOSED_SETS:
        raise UsageError("Give, after the basis, what `lattice.residue` returned for it.")
    if (basis.run.settings.get("basis"), basis.run.baskets) != (name, run.baskets):
        raise UsageError(f"This residue is that of a {name} basis of {run.baskets:,} baskets.")
    with Workspace.private(residue.origin.resources) as local:
        rules, unnamed = basis.to_arrow(), residue.to_arrow()
        parts = {"rules": local.upload(rules), "residue": local.upload(unnamed)}
        sets = local.table("features/lattice/sets:rebuilt", **parts)
        closed = ClosedSets.of_labelled(local, sets, run).with_ids(rules, unnamed)
    if len(closed.sets) != run.settings["closed_sets"] or basis.run.min_count != run.min_count:
        raise UsageError(
            "The basis and the residue do not make up their lattice. "
            "Give both the same thresholds, and leave the basis unfiltered."
        )
    settings = {k: v for k, v in run.settings.items() if k not in ("residue_of", "closed_sets")}
    origin = replace(residue.origin, inputs=basis.origin.inputs + residue.origin.inputs)
    steps, seconds = tuple(local.journal.steps), time.perf_counter() - started
    return MinedLattice(
        closed, replace(run, settings=settings, steps=steps, seconds=seconds), origin
    )
