"""The lattice: its questions, its file and its commands."""

import datetime
import decimal
import json
import os

import bases_oracle
import duckdb
import oracle
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from bases_oracle import BASES, random_baskets
from click.testing import CliRunner

import sqlmine
from sqlmine.cli import main

RUNNING = oracle.parse("ACD BCE ABCE BE ABCE")
SEEDS = range(100, 100 + int(os.environ.get("SQLMINE_EXAMPLES", "6")))


@pytest.fixture(scope="module")
def running():
    return sqlmine.baskets(RUNNING).lattice(min_count=2)


@pytest.fixture
def saved(running, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    running.save("five.lattice")
    return tmp_path / "five.lattice"


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_it_answers_as_the_baskets_do_at_any_higher_threshold(seed):
    baskets, min_count = random_baskets(seed), 1 + seed % 3
    whole = sqlmine.baskets(baskets).lattice(min_count=1)
    for kind in oracle.KINDS:
        expected = oracle.itemsets(baskets, min_count, kind)
        assert oracle.itemsets_of(whole.itemsets(kind=kind, min_count=min_count)) == expected
        short = whole.itemsets(kind=kind, min_count=min_count, max_length=2)
        assert oracle.itemsets_of(short) == {k: n for k, n in expected.items() if len(k) <= 2}

    lattice, frequent = whole.at(min_count=min_count), oracle.counts(baskets, min_count)
    rules = lattice.rules(min_confidence=0.6)
    assert oracle.rules_of(rules) == oracle.rules(baskets, min_count, 0.6)
    assert rules.run.passes == 0
    for items in oracle.subsets("abcdefgh"):
        assert lattice.count(items) == frequent.get(items)
        closure = sorted(bases_oracle.closure(baskets, items)) if items in frequent else None
        assert lattice.closure(items) == closure

    nodes = {row["id"]: tuple(row["items"]) for row in lattice.nodes.to_pylist()}
    closed = bases_oracle.closed_sets(baskets, min_count)
    assert dict(zip(nodes.values(), lattice.nodes["count"].to_pylist(), strict=True)) == closed
    edges = [(nodes[row["subset"]], nodes[row["superset"]]) for row in lattice.edges.to_pylist()]
    assert sorted(edges) == sorted(bases_oracle.covers(closed))


@pytest.mark.slow
@pytest.mark.parametrize(("baskets", "nodes"), [([["a"], ["b"]], 1), ([["a"]], 0), ([[], []], 1)])
def test_a_lattice_without_frequent_items_answers_with_nothing(baskets, nodes, tmp_path):
    sqlmine.baskets(baskets).lattice(min_count=2).save(tmp_path / "none.lattice")
    lattice = sqlmine.load(tmp_path / "none.lattice")
    assert (len(lattice), len(lattice.nodes), len(lattice.edges)) == (0, nodes, 0)
    assert lattice.count(["a"]) is None
    assert not lattice.explain("a", "b").holds
    assert not any(len(lattice.itemsets(kind=kind)) for kind in oracle.KINDS)
    assert not any(len(lattice.rules(basis=b, empty_antecedent=True)) for b in ["all", *BASES])


def test_what_it_cannot_know_is_refused(running):
    with pytest.raises(sqlmine.UsageError, match="at least 2, not 1"):
        running.itemsets(min_support=0.2)
    with pytest.raises(sqlmine.UsageError, match="needs the baskets"):
        running.rules(taxonomy="products.csv")
    with pytest.raises(sqlmine.UsageError, match="no option kind="):
        running.rules(kind="closed")


@pytest.mark.slow
@pytest.mark.parametrize(
    "items",
    [
        [2, 10, 2**53 + 1],
        ["007", "7", 'a,"b"\n茶'],
        [datetime.date(2024, 1, day) for day in (1, 2, 3)],
        [decimal.Decimal(text) for text in ("1.10", "1.25", "10.00")],
    ],
)
def test_a_saved_lattice_keeps_its_items_and_their_type(items, tmp_path):
    source = pa.table({"basket": [1, 1, 1, 2, 2, 3], "item": [*items, *items[:2], items[0]]})
    lattice = sqlmine.baskets(source, basket="basket", item="item").lattice(min_count=1)
    lattice.save(tmp_path / "any.name")
    loaded = sqlmine.load(tmp_path / "any.name")
    assert loaded.nodes == lattice.nodes
    assert loaded.rules().to_arrow() == lattice.rules().to_arrow()
    assert loaded.closure([items[2]]) == loaded.closure([str(items[2])]) == items
    assert pq.read_table(tmp_path / "any.name")["items"][-1].as_py() == items


def test_an_item_of_another_type_is_refused():
    lattice = sqlmine.baskets([[1, 2], [1]]).lattice(min_count=1)
    assert lattice.count([3]) is None
    with pytest.raises(sqlmine.UsageError, match="cannot be an item"):
        lattice.count(["tea"])


def rewrite(path, rows=slice(None), **changes):
    table = pq.read_table(path)
    header = json.loads(table.schema.metadata[b"sqlmine.lattice"]) | changes
    pq.write_table(
        table[rows].replace_schema_metadata({"sqlmine.lattice": json.dumps(header)}), path
    )


def test_a_newer_file_is_refused(saved):
    rewrite(saved)
    assert len(sqlmine.load(saved)) == 5
    rewrite(saved, version=2)
    with pytest.raises(sqlmine.DataError, match=r"version 2 .* Upgrade"):
        sqlmine.load(saved)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(path.read_bytes()[:-20]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"\x01\0\0\0A", b"\x01\0\0\0F", 1)),
        lambda path: path.write_text("tea,jam"),
        lambda path: rewrite(path, rows=slice(1, None)),
        lambda path: rewrite(path, baskets=6),
        lambda path: pq.write_table(pa.table({"items": [["A"]], "count": [1]}), path),
    ],
)
def test_a_damaged_file_is_refused(saved, damage):
    damage(saved)
    with pytest.raises(sqlmine.DataError, match="damaged"):
        sqlmine.load(saved)


def test_it_outlives_its_source_and_writes_into_the_database():
    with duckdb.connect() as con:
        con.execute("CREATE TABLE lines AS FROM (VALUES (1, 7), (1, 8), (2, 7)) AS t (id, sku)")
        lattice = sqlmine.baskets("lines", con=con, basket="id", item="sku").lattice(min_count=1)
        con.execute("DROP TABLE lines")
        lattice.rules(basis="duquenne-guigues", into="found")
        assert con.execute("SELECT antecedent, consequent FROM found").fetchall() == [([8], [7])]
        assert con.execute("SHOW TABLES").fetchall() == [("found",)]


def run(line, status=0):
    result = CliRunner().invoke(main, line.split())
    assert result.exit_code == status, result.output
    return result


@pytest.mark.slow
def test_commands_take_a_saved_lattice_as_they_take_baskets(saved):
    (saved.parent / "five.csv").write_text("\n".join(map(",".join, RUNNING)))
    baskets = "five.csv --layout baskets"
    run(f"lattice {baskets} --min-count 1 -o all.lattice")
    for command in (
        "lattice",
        "itemsets --kind generators",
        "rules --basis duquenne-guigues",
        "explain --antecedent B --antecedent C --consequent A",
    ):
        direct = run(f"{command} {baskets} --min-count 2")
        assert run(f"{command} all.lattice --min-count 2").stdout == direct.stdout
        assert run(f"{command} five.lattice").stdout == direct.stdout
    assert direct.stdout.startswith("{B, C} -> {A} holds: count 2 of 3, confidence 0.6667.\n")
    assert (
        "3 rules stand for 14 exact ones"
        in run("rules five.lattice --basis duquenne-guigues").stderr
    )
    run("lattice five.lattice -o five.dot")
    assert "digraph" in (saved.parent / "five.dot").read_text()


def test_commands_refuse_what_does_not_fit_a_saved_lattice(saved):
    before = saved.read_bytes()
    assert "is an input" in run("lattice five.lattice --min-count 3 -o five.lattice", 1).stderr
    assert "saved lattice" in run("explain five.lattice --consequent A --where x", 2).stderr
    assert "no file" in run("explain lost.lattice --consequent A", 1).stderr
    assert saved.read_bytes() == before
