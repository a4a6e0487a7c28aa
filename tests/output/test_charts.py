"""What the charts hold, and how they are saved."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import sqlmine
from sqlmine.cli import main

FIVE = [list(basket) for basket in ["ACD", "BCE", "ABCE", "BE", "ABCE"]]
BASKETS = st.lists(st.lists(st.sampled_from("abcde"), min_size=1), min_size=2, max_size=8)


def data(plot, name):
    return next(source["values"] for source in plot.spec["data"] if source["name"] == name)


def texts(svg):
    return {node.text for node in ElementTree.fromstring(svg).iter() if node.text}


@settings(max_examples=5)
@given(BASKETS)
def test_dots_and_cells_stand_for_every_rule(baskets):
    rules = sqlmine.baskets(baskets).rules(min_count=1)
    rows = rules.to_arrow().to_pylist()
    assume(rows)
    dots = data(rules.plot(), "marks")
    assert sum(dot["rows"] for dot in dots) == len(rows)
    assert max(dot["lift"] for dot in dots) == max(row["lift"] for row in rows)

    linking = {}
    for row in rows:
        for source in row["antecedent"]:
            for target in row["consequent"]:
                linking.setdefault((source, target), []).append(row)
    marks = data(rules.plot("heatmap"), "marks")
    cells = {(cell["source"]["name"], cell["target"]["name"]): cell for cell in marks}
    assert {pair: cell["rows"] for pair, cell in cells.items()} == {
        pair: len(found) for pair, found in linking.items()
    }
    for pair, found in linking.items():
        simplest = min(found, key=lambda row: len(row["antecedent"] + row["consequent"]))
        if len(simplest["antecedent"] + simplest["consequent"]) == 2:
            assert cells[pair]["lift"] == simplest["lift"]


@pytest.mark.parametrize("shape", ["clique", "star", "pairs"])
def test_the_network_has_the_leading_items_with_their_whole_names(shape):
    names = [f"A PRODUCT WHOSE NAME IN CAPITALS IS TOO LONG FOR A LINE {i}" for i in range(24)]
    baskets = {
        "clique": [names],
        "star": [[names[0], name] for name in names[1:]],
        "pairs": [names[i : i + 2] for i in range(0, 24, 2)],
    }[shape]
    plot = sqlmine.baskets(baskets).rules(min_count=1, max_length=2).plot("network")
    assert "20 leading of 24 items" in " ".join(plot.spec["title"]["subtitle"])
    drawn = ElementTree.fromstring(plot.to_svg()).iterfind(".//{*}text")
    assert len({" ".join(label.itertext()) for label in drawn} & set(names)) == 20


@settings(max_examples=5)
@given(BASKETS)
def test_the_diagram_s_rules_are_the_non_transitive_basis(baskets):
    lattice = sqlmine.baskets(baskets).lattice(min_count=1)
    plot = lattice.plot(min_confidence=0.6)
    assume("too many" not in plot.spec["title"]["subtitle"][0])
    points = {point["id"]: point for point in data(plot, "sets")}
    segments = data(plot, "covers")
    assert all(points[s["bottom"]]["level"] == points[s["top"]]["level"] + 1 for s in segments)
    drawn = {(tuple(points[s["subset"]]["items"]), *s["added"]) for s in segments if s["is_rule"]}
    basis = lattice.rules(basis="non-transitive", min_confidence=0.6).to_arrow().to_pylist()
    assert drawn == {(tuple(rule["antecedent"]), *rule["consequent"]) for rule in basis}


def test_a_neighbourhood_shows_what_each_neighbour_adds_or_lacks():
    lattice = sqlmine.baskets(FIVE).lattice(min_count=2)
    shown = texts(lattice.plot(around=["A"]).to_svg())
    assert {"A", "C", "\N{MINUS SIGN} A", "+ B", "+ E", "75%", "67%"} <= shown
    with pytest.raises(sqlmine.DataError, match="frequent"):
        lattice.plot(around=["D"])


def test_dot_holds_every_edge_and_escapes_labels():
    lattice = sqlmine.baskets([['a"]; \\', "b&c"], ["b&c"], ["d"]]).lattice(min_count=1)
    dot = lattice.to_dot()
    edges = [(int(a), int(b)) for a, b in re.findall(r"(\d+) -> (\d+)", dot)]
    assert edges == [(edge["subset"], edge["superset"]) for edge in lattice.edges.to_pylist()]
    assert r'[label="a\"]; \\\nb&amp;c\n(1)"];' in dot
    assert '[label="50.0%"]' in dot


def test_plots_are_saved(tmp_path):
    baskets = sqlmine.baskets([["<b>", "a&b"], ["<b>", "a&b"], ["tea"]])
    rules = baskets.rules(min_count=1)
    for kind in ("network", "heatmap"):
        rules.plot(kind).save(tmp_path / "plot.svg")
        assert {"<b>", "a&b"} <= texts((tmp_path / "plot.svg").read_text(encoding="utf-8"))
    assert "<b> + a&b" in texts(baskets.itemsets(min_count=1).plot()._repr_svg_())
    rules.plot().save(tmp_path / "plot.PNG")
    assert (tmp_path / "plot.PNG").read_bytes().startswith(b"\x89PNG")


def test_refusals(tmp_path):
    baskets = sqlmine.baskets(FIVE)
    rules = baskets.rules(min_count=2)
    with pytest.raises(sqlmine.UsageError, match="scatter, network, heatmap"):
        rules.plot("pie")
    with pytest.raises(sqlmine.UsageError, match=r"\.svg"):
        rules.plot().save(tmp_path / "plot.gif")
    with pytest.raises(sqlmine.DataError, match="empty"):
        baskets.rules(min_count=5).plot()
    source = tmp_path / "baskets.dat"
    source.write_text("1 2\n")
    with pytest.raises(sqlmine.OutputError, match="is an input"):
        sqlmine.baskets(source).report(source, min_count=1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["1 2\n"]


def test_a_missing_extra_is_named(tmp_path):
    program = (
        "import sys, sqlmine; sys.modules['vl_convert'] = None;"
        "sqlmine.baskets([[1, 2]]).report('page.html', min_count=1)"
    )
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert b"UsageError: Reports and plots need the extra `report`" in run.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("command", "has_lattice"), [("report", True), ("rules", False)])
@pytest.mark.slow
def test_command_line(tmp_path, command, has_lattice):
    source, page = tmp_path / "baskets.dat", tmp_path / "page.html"
    source.write_text("1 2\n1 2\n3\n")
    run = CliRunner().invoke(main, [command, str(source), "--min-count", "1", "-o", str(page)])
    assert run.exit_code == 0, run.output
    html = page.read_text(encoding="utf-8")
    assert "Rules <span>2</span>" in html
    assert ('id="lattice"' in html) == has_lattice
