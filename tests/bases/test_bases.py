"""The five bases against their definitions, and what can be derived from them."""

import math
import os
import random

import bases_oracle
import oracle
import pytest
from bases_oracle import BASES, random_baskets

import sqlmine

RUNNING = oracle.parse("ACD BCE ABCE BE ABCE")
SEEDS = range(int(os.environ.get("SQLMINE_EXAMPLES", "8")))


def case(seed):
    rng = random.Random(seed)
    return random_baskets(seed), rng.randint(1, 3), rng.choice([0, 0.3, 0.5, 2 / 3, 0.75])


@pytest.mark.parametrize("empty_antecedent", [False, True])
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in SEEDS[1:])])
def test_bases_and_their_savings_equal_the_definitions(seed, empty_antecedent):
    baskets, min_count, confidence = case(seed)
    lattice = sqlmine.baskets(baskets).lattice(min_count=min_count)
    every = oracle.rules(baskets, min_count, confidence, empty_antecedent)
    exact = sum(count == given for count, given, _ in every.values())
    for name in BASES:
        found = lattice.rules(
            basis=name, min_confidence=confidence, empty_antecedent=empty_antecedent
        )
        expected = bases_oracle.basis(baskets, min_count, name, confidence, empty_antecedent)
        assert oracle.rules_of(found) == expected, name
        notes = " ".join(found.run.notes)
        if not expected:
            assert "The basis is empty" in notes
        if expected and name in ("duquenne-guigues", "min-max"):
            assert f" {exact:,} exact" in notes
        if expected and name != "duquenne-guigues":
            assert f" {len(every) - exact:,} approximate" in notes


@pytest.mark.slow
@pytest.mark.parametrize("name", BASES)
def test_baskets_and_their_lattice_give_the_same_rows(name):
    baskets = sqlmine.baskets(RUNNING)
    options = {"basis": name, "measures": ["conviction"], "not_containing": "B"}
    direct = baskets.rules(min_count=2, **options)
    assert len(direct) > 0
    assert (
        baskets.lattice(min_count=1).rules(min_count=2, **options).to_arrow() == direct.to_arrow()
    )
    assert any("no longer yields all rules" in note for note in direct.run.notes)


def test_structural_ties_go_to_the_first_antecedent_whatever_its_size():
    found = sqlmine.baskets(RUNNING).rules(min_count=2, basis="structural")
    assert set(oracle.rules_of(found)) == {
        (("C",), ("A",)),
        (("B", "E"), ("C",)),
        (("A", "C"), ("B", "E")),
    }
    assert any("lossy summary" in note for note in found.run.notes)


def test_a_long_basket_needs_no_listing_of_its_subsets():
    lattice = sqlmine.baskets([range(700), range(700), [0]]).lattice(min_count=1)
    found = lattice.rules(basis="duquenne-guigues", empty_antecedent=True)
    assert len(found) == 700
    assert set(found.to_arrow()["consequent_count"].to_pylist()) == {2, 3}
    assert "700 rules stand for more than 10^15 exact ones." in found.run.notes
    assert len(lattice.rules(basis="proper")) == 1
    with pytest.raises(sqlmine.LimitError, match="frequent itemsets"):
        lattice.itemsets()


@pytest.mark.parametrize("name", ["proper", "min-max", "duquenne-guigues"])
def test_a_basis_over_the_limit_is_refused(name):
    with pytest.raises(sqlmine.LimitError, match="rules in this basis"):
        sqlmine.baskets(RUNNING).rules(min_count=2, basis=name, max_results=2)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_a_basis_and_its_residue_give_back_every_rule(seed, tmp_path):
    baskets, min_count, confidence = case(seed)
    name, empty_antecedent = BASES[1 + seed % 3], seed % 2 == 0
    options = {"min_confidence": confidence, "empty_antecedent": empty_antecedent}
    lattice = sqlmine.baskets(baskets).lattice(min_count=min_count)
    lattice.rules(basis=name, **options).write(tmp_path / "basis.parquet")
    lattice.residue(basis=name, **options).write(tmp_path / "residue.parquet")

    parts = (sqlmine.load(tmp_path / f"{part}.parquet") for part in ("basis", "residue"))
    rebuilt = sqlmine.rebuild(*parts).rules(**options)
    assert oracle.rules_of(rebuilt) == oracle.rules(baskets, min_count, **options)


def test_rebuild_refuses_parts_that_do_not_belong_together():
    lattice = sqlmine.baskets(RUNNING).lattice(min_count=2)
    whole, residue = lattice.rules(basis="structural"), lattice.residue(basis="structural")
    for basis, rest in [
        (lattice.rules(basis="structural", top=1), residue),
        (lattice.rules(basis="min-max"), residue),
        (whole, lattice.itemsets()),
    ]:
        with pytest.raises(sqlmine.UsageError):
            sqlmine.rebuild(basis, rest)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_explain_derives_every_rule_from_the_bases_and_no_other(seed):
    baskets, min_count, confidence = case(seed)
    options = {"min_confidence": confidence, "empty_antecedent": seed % 2 == 0}
    lattice = sqlmine.baskets(baskets).lattice(min_count=min_count)
    holding = oracle.rules(baskets, min_count, **options)
    bases = {name: bases_oracle.basis(baskets, min_count, name, **options) for name in BASES}
    asked = sorted(oracle.rules(baskets, 1, 0, options["empty_antecedent"]))
    for left, right in random.Random(seed).sample(asked, min(60, len(asked))):
        found = lattice.explain(left, right, **options)
        assert found.holds == bool(found) == ((left, right) in holding)
        if not found.holds:
            assert len(found) == 0
            continue
        assert (found.count, found.antecedent_count) == holding[left, right][:2]
        chain, known = found.to_arrow().to_pylist(), set(left)
        for link in chain:
            rule = tuple(link["antecedent"]), tuple(link["consequent"])
            assert bases[link["basis"]][rule][:2] == (link["count"], link["antecedent_count"])
            assert known >= set(link["antecedent"])
            known |= set(link["consequent"])
        assert known >= set(right)
        assert math.prod(link["confidence"] for link in chain) == pytest.approx(found.confidence)


def test_explain_says_why_a_rule_does_not_hold():
    lattice = sqlmine.baskets(RUNNING).lattice(min_count=2)
    rare = lattice.explain(["A"], ["D"])
    assert (rare.holds, rare.count, rare.antecedent_count, rare.confidence) == (
        False,
        None,
        3,
        None,
    )
    assert rare.verdict == (
        "{A} -> {D} does not hold: fewer than 2 baskets have all its items. "
        "The item 'D' is unknown or infrequent."
    )
    weak = lattice.explain("C", "A", min_confidence=0.8)
    assert weak.verdict == "{C} -> {A} does not hold: count 3 of 4, confidence 0.75, below 0.8."
    assert lattice.explain("unsold", "unseen").antecedent_count is None
    for left, right in [("A", "A"), ("A", [])]:
        with pytest.raises(sqlmine.UsageError, match="needs a consequent"):
            lattice.explain(left, right)
