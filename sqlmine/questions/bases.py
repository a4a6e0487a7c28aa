"""A basis for each group, without the ancestors that closing with a taxonomy brought in."""

from sqlmine.lattice.bases import LOSSY, basis
from sqlmine.model import Table
from sqlmine.questions.listing import Legend
from sqlmine.rules.all_rules import RuleFilter
from sqlmine.workspace import Workspace


def derive(
    local: Workspace, closed: Table, legend: Legend, name: str, wanted: RuleFilter, notes: list[str]
) -> Table:
    """If the legend is `nested`, the caller must count the consequents again."""
    if legend.group:
        rules = _by_group(local, closed, legend, name, wanted)
        said: tuple[str, ...] = ()
    else:
        made = basis(local, closed, legend.baskets, name, wanted)
        rules, said = made.rules, made.notes
    if legend.group or legend.nested:  # what a basis saves is known only for a whole one
        said = (LOSSY,) if name == "structural" else ()
    notes.extend(said)
    if legend.nested:
        return local.table("questions/strip_rules", rules=rules, labels=legend.labels)
    return rules


def _by_group(
    local: Workspace, closed: Table, legend: Legend, name: str, wanted: RuleFilter
) -> Table:
    parted = local.table("questions/parted", sets=closed, labels=legend.labels)
    rules = local.table("questions/no_rules")
    for group in local.fetch("questions/parts", parted=parted).to_pylist():
        with local.scope():
            own = local.table("questions/one_part", parted=parted, part=group["part"])
            made = basis(local, own, group["baskets"], name, wanted)
            rules = local.append(rules, "copy", table=made.rules)
        wanted.limit.check(rules.rows)
    return rules
