"""A lattice is the same on every engine."""

import oracle

import sqlmine


def test_a_lattice_is_mined_on_the_engine(engine):
    baskets = oracle.parse("ACD BCE ABCE BE ABCE")
    source = sqlmine.baskets(engine.lines(baskets), con=engine.con, basket="basket", item="item")
    lattice = source.lattice(min_count=2)
    assert oracle.itemsets_of(lattice) == oracle.itemsets(baskets, 2, "closed")
    target = engine.fresh_name()
    lattice.rules(basis="duquenne-guigues", into=target)
    rows = engine.sql(f"SELECT antecedent, consequent FROM {target}")
    assert sorted(rows) == [(["A"], ["C"]), (["B"], ["E"]), (["E"], ["B"])]
