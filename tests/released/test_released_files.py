"""Files that release 863db9a saved (see make.py) still open, and mean what they meant."""

import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from released_sources import SHOP, SOURCES, THRESHOLDS

import sqlmine
from sqlmine.cli import main

HERE = Path(__file__).parent
RULES = sorted(path.name for path in HERE.glob("*_rules.*"))
ITEMSETS = sorted(path.name for path in HERE.glob("*_itemsets.*"))
RULE_COLUMNS = ["antecedent", "consequent", "count", "antecedent_count", "consequent_count"]

# For each source: a cart, and what its saved rules offer.
OFFERS = {
    "plain": ("tomato sauce", "spaghetti"),
    "labels": ("tomato sauce", "pasta (41)"),
    "ranges": ("product=milk", "price=[0.7,1.4)"),
}


@pytest.fixture(autouse=True)
def at_the_root(monkeypatch):
    monkeypatch.chdir(HERE.parents[1])


def source_of(name):
    return name.partition("_")[0]


def written(source, kind, columns):
    """The rows of a CSV file, read without sqlmine."""
    with (HERE / f"{source}_{kind}.csv").open() as file:
        return [{name: json.loads(row[name]) for name in columns} for row in csv.DictReader(file)]


def rows(result, columns):
    return result.to_arrow().select(columns).to_pylist()


@pytest.mark.parametrize("name", ITEMSETS)
def test_itemsets_load(name):
    loaded, columns = sqlmine.load(HERE / name), ["items", "count", "support"]
    assert isinstance(loaded, sqlmine.Itemsets)
    assert rows(loaded, columns) == written(source_of(name), "itemsets", columns)


@pytest.mark.parametrize("name", RULES)
def test_rules_load_and_rescore_to_their_own_counts(name):
    loaded, saved = sqlmine.load(HERE / name), written(source_of(name), "rules", RULE_COLUMNS)
    assert isinstance(loaded, sqlmine.Rules)
    assert rows(loaded, RULE_COLUMNS) == saved
    assert rows(SOURCES[source_of(name)]().rescore(HERE / name), RULE_COLUMNS) == saved


@pytest.mark.parametrize("name", [name for name in RULES if source_of(name) in OFFERS])
def test_rules_recommend_for_a_cart(name):
    held, offered = OFFERS[source_of(name)]
    assert rows(sqlmine.recommend(sqlmine.load(HERE / name), [held]), ["item"]) == [
        {"item": offered}
    ]


@pytest.mark.parametrize("source", ["plain", "labels", "groups"])
def test_rules_recommend_for_baskets(source):
    offers = sqlmine.recommend(HERE / f"{source}_rules.parquet", SOURCES[source]())
    milk = [row for row in written(source, "rules", RULE_COLUMNS) if row["consequent"] == ["milk"]]
    lacking = sum(row["antecedent_count"] - row["count"] for row in milk)
    assert offers.to_arrow()["item"].to_pylist().count("milk") == lacking > 0


@pytest.mark.parametrize("source", OFFERS)
def test_a_lattice_gives_the_saved_rules(source):
    lattice = sqlmine.load(HERE / f"{source}.lattice")
    assert lattice.run.min_count >= THRESHOLDS[source]["min_support"] * lattice.run.baskets
    found = rows(lattice.rules(min_confidence=0.8), RULE_COLUMNS)
    assert found == written(source, "rules", RULE_COLUMNS)


def test_the_record_of_a_run_is_kept():
    run = sqlmine.load(HERE / "plain_rules.parquet").run
    assert (run.baskets, run.min_count, run.settings["min_confidence"]) == (4000, 200, 0.8)


@pytest.mark.parametrize(
    "words",
    [
        f"rules {HERE.name}/plain.lattice --min-confidence 0.8",
        f"rescore ../{SHOP} --basket order_id --item product --rules {HERE.name}/plain_rules.csv",
        f"recommend --rules {HERE.name}/plain_rules.jsonl --cart cereal",
    ],
)
def test_the_commands_read_them(words, monkeypatch):
    monkeypatch.chdir(HERE.parent)
    done = CliRunner().invoke(main, [*words.split(), "--format", "jsonl"])
    assert done.exit_code == 0, done.output
    found = [json.loads(line) for line in done.stdout.splitlines()]
    assert [row["count"] for row in found if row["antecedent"] == ["cereal"]] == [362]
