"""The report, driven in a real browser."""

import csv
import json
from pathlib import Path

import pyarrow as pa
import pytest

import sqlmine
from sqlmine.output import report

expect = pytest.importorskip("playwright.sync_api").expect

SHOP = Path(__file__).parents[2] / "datasets" / "shop.csv"
FIVE = ["ACD", "BCE", "ABCE", "BE", "ABCE"]
AWKWARD = [
    "</script><script>alert(1)</script>",
    "<b>",
    "<img src=x onerror=alert(1)>",
    "<!--",
    "__proto__",
    "constructor",
    "=1+1",
    'a"b\\',
    "茶",
]


def shop(**options):
    return sqlmine.baskets(SHOP, basket="order_id", item="product", **options)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "shop.html"
    return path, shop().report(path, min_support=0.01).to_arrow().to_pylist()


@pytest.fixture
def page(visit, written):
    return visit(written[0])


@pytest.fixture
def rules(written):
    return written[1]


def shows(page, rules, wanted):
    """The table holds just the rules wanted, which are some but not all."""
    wanted = list(filter(wanted, rules))
    assert 0 < len(wanted) < len(rules)
    expect(page.locator("#status")).to_have_text(f"{len(wanted):,} of {len(rules):,} rules")
    assert listed(page) == [items(rule) for rule in wanted[:25]]


def items(rule):
    return rule["antecedent"] + rule["consequent"]


def listed(page):
    return page.locator("#body td.items").evaluate_all(
        "cells => cells.map(cell => [...cell.querySelectorAll('.item')].map(i => i.textContent))"
    )


def mark(page, chart, description):
    return page.locator(f'[data-chart="{chart}"]:visible [aria-label^="{description}"]').first


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    with Path(download.value.path()).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_search_sort_filter_and_download(page, rules):
    assert listed(page) == [items(rule) for rule in rules[:25]]
    page.click("#next")
    assert listed(page) == [items(rule) for rule in rules[25:50]]

    page.fill("#search", "Tomato S, basil")
    shows(page, rules, lambda rule: {"tomato sauce", "basil"} <= set(items(rule)))
    page.fill("#search", "spag")
    page.select_option("#side", "consequent")
    shows(page, rules, lambda rule: "spaghetti" in rule["consequent"])
    page.fill("#search", "no such thing")
    expect(page.locator("#none")).to_be_visible()
    page.click("#clear")

    page.get_by_label("Confidence, % min").fill("70")
    page.get_by_label("Lift max").fill("8")
    page.get_by_role("button", name="Support").click()
    by_support = sorted(rules, key=lambda rule: -rule["support"])

    def wanted(rule):
        return rule["confidence"] >= 0.7 and rule["lift"] <= 8

    shows(page, by_support, wanted)
    rows = [{name: json.loads(cell) for name, cell in row.items()} for row in downloaded(page)]
    assert rows == list(filter(wanted, by_support))
    page.get_by_role("button", name="Support").click()
    shows(page, sorted(rules, key=lambda rule: rule["support"]), wanted)


def test_charts_filter_the_table(page, rules):
    page.locator('[data-chart="network"]:visible .box [aria-label="spaghetti"]').click()
    shows(page, rules, lambda rule: "spaghetti" in items(rule))
    page.get_by_label("Remove spaghetti").click()

    mark(page, "heatmap", "basil → spaghetti").click()
    shows(page, rules, lambda r: "basil" in r["antecedent"] and "spaghetti" in r["consequent"])
    page.click("#clear")

    canvas = page.locator('[data-chart="scatter"]:visible canvas')
    canvas.scroll_into_view_if_needed()
    untouched, box = canvas.screenshot(), canvas.bounding_box()
    page.mouse.move(box["x"] + 150, box["y"] + 40)
    page.mouse.down()
    page.mouse.move(box["x"] + 400, box["y"] + 220, steps=3)
    page.mouse.up()
    page.wait_for_function("() => new Promise(done => setTimeout(() => done(true), 300))")
    least, most = (
        {
            name: float(page.get_by_label(f"{name}, % {end}").input_value()) / 100
            for name in ("support", "confidence")
        }
        for end in ("min", "max")
    )
    shows(page, rules, lambda r: all(least[n] - 1e-9 <= r[n] <= most[n] + 1e-9 for n in least))
    assert canvas.screenshot() != untouched
    page.click("#clear")
    expect(page.locator("#status")).to_have_text(f"{len(rules):,} rules")
    assert canvas.screenshot() == untouched


def test_keyboard_and_narrow_screen(page, rules):
    page.set_viewport_size({"width": 375, "height": 700})
    page.reload()
    page.wait_for_selector("body[data-ready]")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('.item')"):
            break
    page.keyboard.press("Enter")
    shows(page, rules, lambda rule: items(rules[0])[0] in items(rule))


def test_a_large_lattice_is_browsed_by_neighbourhood(page):
    expect(page.locator("#lattice")).to_contain_text("too many to draw")
    page.fill("#closed-search", "brie, red wine")
    page.locator("#closed-found button").first.click()
    count = shop().lattice(min_support=0.01).count(["brie", "red wine"])
    expect(page.locator("#closed-found")).to_contain_text(f"brie, red wine in {count} baskets")
    mark(page, "hasse", "brie, crackers, red wine").click()
    expect(page.locator("#closed-found strong")).to_have_text("brie, crackers, red wine")


def test_words_basis_and_whole_lattice(visit, tmp_path):
    baskets = sqlmine.baskets([list(basket) for basket in FIVE])
    rules = baskets.report(tmp_path / "five.html", min_count=2, basis="duquenne-guigues")
    page = visit(tmp_path / "five.html")
    expect(page.locator("#body")).to_contain_text(
        "All 3 baskets with A also hold C: 1.3 times the usual rate."
    )
    page.get_by_label("Confidence, % max").fill("75")
    expect(page.locator("#body")).to_contain_text(
        "3 of the 4 baskets with C also hold B and E: 0.94 times the usual rate."
    )
    page.click("#clear")
    expect(page.locator(".switch")).to_contain_text(f"{1 - 3 / len(rules):.0%} fewer rules")
    page.get_by_role("radio").first.press("ArrowRight")
    expect(page.locator("#status")).to_have_text("3 rules")
    assert sorted(listed(page)) == [["A", "C"], ["B", "E"], ["E", "B"]]
    expect(page.locator("#explore")).to_have_attribute("aria-busy", "false")

    expect(page.locator("#lattice .closed path")).to_have_count(6)
    page.locator('#lattice .closed [aria-label="A, C"]').click()
    expect(page.locator("#closed")).to_contain_text("2 of the 3 baskets with A and C also hold B")
    expect(page.locator("#profile")).to_contain_text("Commonest items")


def test_awkward_items_stay_text(visit, tmp_path):
    pairs = [[item, "tea"] for item in AWKWARD]
    rules = sqlmine.baskets([*pairs, ["jam"]]).report(tmp_path / "page.html", min_count=1)
    page = visit(tmp_path / "page.html")
    assert sorted(listed(page)) == sorted(pairs)
    rules.write(tmp_path / "rules.csv")
    with (tmp_path / "rules.csv").open(newline="", encoding="utf-8") as file:
        saved = [row["antecedent"] for row in csv.DictReader(file)]
    assert [row["antecedent"] for row in downloaded(page)] == saved
    page.locator('[data-chart="network"]:visible .box [aria-label^="<img"]').click()
    expect(page.locator("#vg-tooltip-element")).to_have_text(AWKWARD[2])
    expect(page.locator("#status")).to_have_text(f"1 of {len(pairs)} rules")
    assert page.locator("b, img").count() == 0
    assert page.locator("script").count() == 3


def test_an_empty_result_says_what_to_try(visit, tmp_path):
    shop().report(tmp_path / "empty.html", min_support=0.9)
    page = visit(tmp_path / "empty.html")
    expect(page.locator("#empty")).to_contain_text("There are some at min_support=")
    expect(page.locator("#profile svg")).to_have_count(2)


def test_a_page_says_when_it_holds_a_part(show):
    rules = shop().rules(min_support=0.05)
    copies = report.MOST_ROWS // len(rules) + 1
    many = sqlmine.Rules(rules.to_arrow().take(list(range(len(rules))) * copies), rules.run)
    page = show(many)
    expect(page.locator("#explore .notice")).to_contain_text(f"250,000 of {len(many):,} rules")
    expect(page.locator("#status")).to_have_text("250,000 rules")


def test_itemsets(show):
    itemsets = shop().itemsets(min_support=0.02)
    rows = itemsets.to_arrow().to_pylist()
    pair = next(row["items"] for row in rows if len(row["items"]) == 2)
    page = show(itemsets)
    mark(page, "commonest", ", ".join(pair)).click()
    expect(page.locator(".chip")).to_have_text(pair)
    assert listed(page) == [row["items"] for row in rows if set(pair) <= set(row["items"])]


def test_comparison(show):
    comparison = sqlmine.baskets([list(basket) for basket in FIVE]).compare(min_count=2)
    passes = comparison.detail().to_arrow()
    page = show(comparison)
    for row in comparison.to_arrow().to_pylist():
        expect(mark(page, "passes", f"{row['algorithm']}: {row['passes']}")).to_be_attached()
    shown = page.locator("#passes pre").all_text_contents()
    assert shown == passes["sql"].to_pylist()


def test_groups(show):
    rules = shop(group_by="store").rules(min_support=0.03)
    page = show(rules)
    mark(page, "groups", "University").click()
    expect(page.locator(".chip").first).to_have_text("store: University")
    assert set(page.locator("#body td.text").all_text_contents()) == {"University"}


def test_contrast(show):
    before, after = shop(where="date < '2025-07-01'"), shop(where="date >= '2025-07-01'")
    contrast = before.contrast(after, min_support=0.02)
    rows = contrast.to_arrow().to_pylist()
    page = show(contrast)
    mark(page, "changes", "vanished").click()
    shows(page, rows, lambda rule: rule["change"] == "vanished")
    first = next(rule for rule in rows if rule["change"] == "vanished")
    expect(page.locator("#body p").first).to_contain_text(
        f"{first['count_before']} of {first['antecedent_count_before']} before"
    )


def test_any_other_result_is_a_table(show):
    rows = pa.table({"name": ["b", None, "a"], "score": [1.0, float("inf"), None]})
    page = show(sqlmine.Rules(rows, shop().itemsets(min_support=0.5).run))
    page.get_by_role("button", name="Score").click()
    assert page.locator("#body td.number").all_text_contents() == ["∞", "1.00", "\N{EN DASH}"]
