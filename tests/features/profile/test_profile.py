import json

import oracle
from click.testing import CliRunner
from hypothesis import given, settings
from read_back import written

import sqlmine
from sqlmine.cli import main


@settings(max_examples=10)
@given(oracle.small_baskets)
def test_figures_match_brute_force(baskets):
    profile = sqlmine.baskets(baskets).profile(supports=[0.5])
    counts = {items[0]: n for items, n in oracle.counts(baskets).items() if len(items) == 1}
    sizes = sorted(len(set(basket)) for basket in baskets)
    totals = {"baskets": len(baskets), "items": len(counts), "occurrences": sum(sizes)}
    assert profile.topic("total") == totals
    assert profile.topic("top item") == counts
    size = profile.topic("size")
    assert (size["smallest"], size["largest"]) == (sizes[0], sizes[-1])
    assert size["median"] == sizes[(len(sizes) - 1) // 2]
    assert sum(profile.topic("sizes").values()) == len(baskets)
    frequent = oracle.itemsets(baskets, (len(baskets) + 1) // 2)
    assert list(profile.topic("itemsets").values()) == [len(frequent)]


def test_oddities_are_pointed_out(tmp_path):
    rows = [f"{n},{item}" for n in range(50) for item in ("bag", "\x1b[2J" if n % 2 else "tea")]
    rows += [",lost", *(f"bulk,x{n}" for n in range(40))]
    path = written(tmp_path, "\n".join(["order,item", *rows]))
    profile = sqlmine.baskets(path, basket="order", item="item").profile(top=2)
    assert profile.topic("nearly everywhere") == {"bag": 50}
    assert profile.topic("outsized") == {"of over 20 items": 1, "items in basket bulk": 40}
    assert profile.topic("dropped") == {"rows with no basket key": 1}
    assert list(profile.topic("itemsets").values()) == [1, 5, 5, None, None, None]

    command = ["profile", str(path), "--basket", "order", "--item", "item"]
    shown = CliRunner().invoke(main, command).stdout
    assert "--max-basket-size" in shown
    assert "over 100,000" in shown
    assert "\x1b" not in shown + repr(profile)
    facts = json.loads(CliRunner().invoke(main, [*command, "--format", "json"]).stdout)
    assert facts[0] == {"topic": "total", "name": "baskets", "count": 51, "share": None}


def test_items_that_look_alike():
    profile = sqlmine.baskets([["Tea", "jam"], ["tea"], ["tea "], ["tea"]]).profile()
    assert profile.topic("look alike") == {"'tea' / 'Tea' / 'tea '": 4}
