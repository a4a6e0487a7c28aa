import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from reference import rows

import sqlmine
from sqlmine.cli import main

SHOP = Path(__file__).parents[2] / "datasets" / "shop.csv"
SOURCE = [SHOP, "--basket", "order_id", "--item", "product"]
MINING = ["--min-count", 60, "--max-length", 2]
OPTIONS = {"min_count": 60, "max_length": 2}


def shop(where=None):
    return sqlmine.baskets(SHOP, basket="order_id", item="product", where=where)


def invoke(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--format", "json"])


def run(*arguments):
    result = invoke(*arguments)
    assert result.exit_code == 0, result.output
    found = json.loads(result.stdout)
    assert found
    return found


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "rules.parquet"
    shop().rules(**OPTIONS).write(path)
    return path


def test_measure_options():
    bounds = ["--at-least", "phi=0.5", "--at-most", "fisher_adjusted_p=1e-9"]
    found = run("rules", *SOURCE, *MINING, *bounds, "--non-redundant", "--correction", "holm")
    more = {"at_least": {"phi": 0.5}, "at_most": {"fisher_adjusted_p": 1e-9}}
    assert found == rows(shop().rules(**OPTIONS, **more, non_redundant=True, correction="holm"))


def test_contrast_finds_the_change_at_mid_year():
    halves = ["--before", "date < '2025-07-01' -- spring", "--after", "date >= '2025-07-01'"]
    found = run("contrast", *SOURCE, *MINING, *halves, "--where", "qty > 0", "--max-p", 1e-6)
    changes = {(*row["antecedent"], *row["consequent"]): row["change"] for row in found}
    assert changes["coffee", "croissants"] == "vanished"
    assert changes["coffee", "biscuits"] == "appeared"
    same = run("contrast", *SOURCE, *MINING, "--against", SHOP)
    assert {row["change"] for row in same} == {"steady"}


def test_rescore(saved):
    found = run("rescore", *SOURCE, "--where", "store = 'Harbour'", "--rules", saved)
    assert found == rows(shop("store = 'Harbour'").rescore(saved))


def test_recommend(saved):
    one = rows(sqlmine.recommend(saved, ["spaghetti"], k=1))
    assert run("recommend", "--rules", saved, "--cart", "spaghetti", "-k", 1) == one
    assert run("recommend", *SOURCE, *MINING, "--cart", "spaghetti", "-k", 1) == one
    found = run("recommend", *SOURCE, "--rules", saved, "--by", "lift")
    assert found == rows(sqlmine.recommend(saved, shop(), by="lift"))


def test_rules_beat_best_sellers_in_the_shop():
    ours, theirs, _ = run("evaluate", *SOURCE, "-k", 1, "--min-count", 10, "--min-confidence", 0.1)
    assert ours["hit_rate"] > theirs["hit_rate"] > 0


def test_holding_gives_the_exceptions_to_a_rule(saved):
    rule = rows(sqlmine.load(saved))[-1]
    sides = ["--items", *rule["antecedent"], "--lacking", *rule["consequent"]]
    assert len(run("holding", *SOURCE, *sides)) == rule["antecedent_count"] - rule["count"]


def test_wrong_calls(saved):
    for arguments, message in (
        (["contrast", *SOURCE, "--before", "qty > 1"], "two sides"),
        (["rescore", *SOURCE], "Missing option '--rules'"),
        (["explain", *SOURCE, "--min-count", 9], "--consequent ITEM"),
        (["rules", *SOURCE, "--at-least", "phi"], "phi=0.2"),
        (["recommend", "--rules", saved, "--cart", "jam", "--min-count", 2], "--min-count"),
        (["recommend", *SOURCE, "--rules", saved, "--cart", "jam"], "SOURCE"),
        (["recommend", "--rules", saved, "--cart", "jam", "-o", saved], "an input"),
    ):
        result = invoke(*arguments)
        assert result.exit_code and message in result.stderr
