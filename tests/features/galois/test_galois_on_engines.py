"""The Galois toolkit gives the same answers on every engine."""

import oracle

import sqlmine

FIVE = oracle.parse("acd bce abce be abce")


def test_galois_toolkit(engine):
    with sqlmine.baskets(engine.lines(FIVE), con=engine.con, basket="basket", item="item") as b:
        assert b.extent(["a"]) == [0, 2, 4]
        assert b.intent([1, 2]) == b.closure(["b", "c"]) == ["b", "c", "e"]
        assert (b.count([]), b.distance(["a"], ["b"])) == (5, 3)
        extended = b.extended_closures(["b"], min_count=3)
        assert oracle.itemsets_of(extended) == {("b", "c", "e"): 3}
