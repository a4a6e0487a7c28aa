"""The worked cases and the recomputed tables of the papers."""

import json
from fractions import Fraction

import oracle
import pyarrow.compute as pc
import pytest

import sqlmine
from sqlmine.bases import BASES, OF_CLOSED_SETS, with_counts
from sqlmine.bases.graph import ClosureGraph
from sqlmine.mine import find_sets
from sqlmine.mine.search import Search
from sqlmine.rules.all_rules import RuleFilter

OPTIONS = {"default": False, "empty_antecedent": True}
DATA = ["T10I4D100K", "MUSHROOMS", "C20D10K", "mushroom_8124_not_in_paper"]


def graphs(baskets, min_count):
    """One graph for each setting, shared by the bases, which spares most of the work."""
    with baskets.loader.session() as session:
        found = find_sets(session.work, session.data, Search("closed", min_count))
        labels = session.work.read(found.labels).sort_by("id")["item"].to_pylist()
        for option, allowed in OPTIONS.items():
            graph = ClosureGraph(
                session.work, found.sets, session.data.baskets, empty_is_closed=not allowed
            )
            yield option, graph, [None, *labels]


def test_worked_cases(shared):
    cases = json.loads((shared / "spec/examples.json").read_text())["cases"]
    assert len(cases) >= 19
    for case in cases:
        baskets = sqlmine.baskets([list(row) for row in case["rows"]])
        for option, graph, labels in graphs(baskets, case["min_count"]):
            expected = case["expected"][option]
            wanted = RuleFilter(Fraction(case["min_confidence"]), empty_antecedent=OPTIONS[option])

            def text(ids, labels=labels):
                return "".join(labels[id] for id in ids)

            for name in (name for name in BASES if name.replace("-", "_") in expected):
                key, rules = name.replace("-", "_"), BASES[name](graph, wanted)
                rows = graph.local.read(with_counts(graph, rules)).to_pylist()
                found = [
                    [
                        text(r["antecedent"]),
                        text(r["consequent"]),
                        r["count"],
                        r["antecedent_count"],
                    ]
                    for r in rows
                ]
                assert sorted(found) == sorted(expected[key]), (case["name"], option, name)
                if name in OF_CLOSED_SETS:
                    rows = graph.local.fetch("bases/residue", rules=rules, closed=graph.closed)
                    residue = {text(row["items"]): row["count"] for row in rows.to_pylist()}
                    assert residue == {k: n for k, n in expected["residue"][key].items() if k}


@pytest.fixture(scope="module", params=DATA)
def published(request, shared):
    tables = json.loads((shared / "spec/paper_tables.json").read_text())
    entry = tables["pasquier_1999"]["datasets"][request.param]
    with sqlmine.baskets(shared / "data/benchmarks" / entry["file"]) as baskets:
        yield baskets, entry["computed"]


def test_sizes_of_the_approximate_bases(published):
    baskets, figures = published
    for option, graph, _ in graphs(baskets, figures["min_count"]):
        for percent, sizes in figures["by_minconf"].items():
            wanted = RuleFilter(int(percent) / 100, empty_antecedent=OPTIONS[option])
            found = [BASES[name](graph, wanted).rows for name in OF_CLOSED_SETS]
            assert found == sizes[option][1:], (option, percent)


def test_numbers_of_rules_and_sizes_of_the_exact_basis(published):
    baskets, figures = published
    lattice = baskets.lattice(min_count=figures["min_count"])
    assert len(lattice) == figures["closed_nonempty"]
    assert len(lattice.itemsets(kind="generators")) == figures["generators_with_empty"] - 1
    for option, allowed in OPTIONS.items():
        suffix = "_empty_antecedent" * allowed
        exact = figures[f"exact{suffix}"]
        basis = lattice.rules(basis="duquenne-guigues", empty_antecedent=allowed)
        assert len(basis) == figures[f"dg{suffix}"]
        assert not exact or any(f" for {exact:,} exact" in note for note in basis.run.notes)
        rules = lattice.rules(min_confidence=0.3, empty_antecedent=allowed).to_arrow()
        assert len(rules.filter(pc.field("confidence") == 1)) == exact
        for percent, sizes in figures["by_minconf"].items():
            holds = pc.field("count") * 100 >= pc.field("antecedent_count") * int(percent)
            assert len(rules.filter(holds)) - exact == sizes[option][0], (option, percent)


def test_a_structural_basis_and_its_residue_rebuild_the_mushroom_rules(shared):
    baskets = sqlmine.baskets(shared / "data/benchmarks/mushrooms8416.dat")
    options = {"basis": "structural", "min_confidence": 0.7}
    basis = baskets.rules(min_support=0.3, **options)
    assert "384 rules summarise 37,671 approximate ones." in basis.run.notes
    rebuilt = sqlmine.rebuild(basis, baskets.lattice(min_support=0.3).residue(**options))
    every = baskets.rules(min_support=0.3, min_confidence=0.7)
    assert len(every) == 7_476 + 37_671
    assert oracle.rules_of(rebuilt.rules(min_confidence=0.7)) == oracle.rules_of(every)
