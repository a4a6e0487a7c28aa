"""The page, driven in real browsers."""

import csv
import json
import re
from pathlib import Path

import pyarrow as pa
import pytest
from shop_answers import HALVES, answers, ids, name, rows, shop

import sqlmine
from sqlmine.output import report

expect = pytest.importorskip("playwright.sync_api").expect

on_both = pytest.mark.parametrize("screen", ["desktop", "phone"], indirect=True)

FIVE = [list(basket) for basket in ["ACD", "BCE", "ABCE", "BE", "ABCE"]]
AWKWARD = [
    *["</script><script>alert(1)</script>", "<b>", "<img src=x onerror=alert(1)>", "<!--"],
    *["__proto__", "constructor", "=1+1", 'a"b\\', "茶", "a&b=c#d%"],
]
BASIL, SPAGHETTI = name("basil"), name("spaghetti")


@pytest.fixture
def tab(visit, document):
    """Opens one answer of the document."""
    return lambda answer: visit(document, f"tab={[*answers()].index(answer) + 1}")


def part(page, selector):
    """Of the section that is shown, once it is drawn."""
    page.evaluate("() => new Promise(requestAnimationFrame)")
    page.wait_for_selector("body[aria-busy=false]")
    return page.locator(".current").locator(selector)


def press(locator):
    """By finger where there is a touch screen."""
    (locator.tap if locator.page.evaluate("navigator.maxTouchPoints") else locator.click)()


def limit(page, label):
    part(page, ".controls details").evaluate("details => details.open = true")
    return part(page, f'[aria-label="{label}"]')


def items(row):
    return row["antecedent"] + row["consequent"] if "antecedent" in row else row["items"]


def listed(page, within=".listing"):
    return part(page, f"{within} td.items").evaluate_all(
        "cells => cells.map(cell => [...cell.querySelectorAll('.name')].map(i => i.textContent))"
    )


def shows(page, rules, wanted):
    """The table holds just the rows wanted, which are some but not all."""
    wanted = list(filter(wanted, rules))
    assert 0 < len(wanted) < len(rules)
    expect(part(page, ".status")).to_contain_text(f"{len(wanted):,} of {len(rules):,} ")
    assert listed(page) == [items(rule) for rule in wanted[:25]]
    return wanted


def mark(page, chart, description):
    return part(page, f'[data-chart="{chart}"] [aria-label^="{description}"]').first


def marks(page, chart):
    return part(page, f'[data-chart="{chart}"]').evaluate("figure => figure.view.data('marks')")


def plotted(answer, wanted, chart):
    """The marks that `plot` draws for these rows."""
    whole = answers()[answer]
    chosen = type(whole)(pa.Table.from_pylist(wanted, whole.to_arrow().schema), whole.run)
    return chosen.plot(chart).spec["data"][0]["values"]


def downloaded(page):
    with page.expect_download() as download:
        press(part(page, ".download"))
    with Path(download.value.path()).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def downloaded_rules(page):
    rules = [{column: json.loads(cell) for column, cell in row.items()} for row in downloaded(page)]
    sides = ("antecedent_ids", "consequent_ids")
    return [rule | {side: list(map(int, rule[side])) for side in sides} for rule in rules]


def drag(page, by_touch=False):
    """Over the middle of the scatter. Gives the test that the limits in the boxes make."""
    canvas = part(page, "[data-chart=scatter] canvas")
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    path = [
        {"x": box["x"] + share * box["width"], "y": box["y"] + (share - 0.2) * box["height"]}
        for share in (0.3, 0.5, 0.8)
    ]
    if by_touch:
        session = page.context.new_cdp_session(page)
        for kind, points in zip(("Start", "Move", "Move", "End"), [*zip(path), ()], strict=True):
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
            )
    else:
        page.mouse.move(**path[0])
        page.mouse.down()
        page.mouse.move(**path[2], steps=2)
        page.mouse.up()
    expect(limit(page, "Support, % max")).not_to_have_value("")
    least, most = (
        {
            column: float(limit(page, f"{column.title()}, % {end}").input_value()) / 100
            for column in ("support", "confidence")
        }
        for end in ("min", "max")
    )
    return lambda rule: all(least[n] - 1e-9 <= rule[n] <= most[n] + 1e-9 for n in least)


@on_both
def test_search_sort_filter_and_download(tab):
    page, rules = tab("Rules"), rows("Rules")
    assert listed(page) == [items(rule) for rule in rules[:25]]
    expect(part(page, ".id").first).to_have_text(str(rules[0]["antecedent_ids"][0]))
    press(part(page, ".next"))
    assert listed(page) == [items(rule) for rule in rules[25:50]]

    search = part(page, ".search")
    for typed in ("Tomato S, basil", "tomato sauce basil"):
        search.fill(typed)
        shows(page, rules, lambda rule: {name("tomato sauce"), BASIL} <= set(items(rule)))
    expect(part(page, ".hint")).to_contain_text("each of “tomato”, “sauce” and “basil”")
    search.fill(str(ids()[SPAGHETTI]))
    part(page, ".side").select_option("consequent")
    shows(page, rules, lambda rule: SPAGHETTI in rule["consequent"])
    search.fill("basil quark")
    expect(part(page, ".hint")).to_have_text("Nothing here is called “quark”.")
    press(part(page, ".clear"))
    expect(part(page, ".side")).to_have_value("")

    limit(page, "Count max").fill("many")
    expect(part(page, ".hint")).to_contain_text("“many” is not a number")
    limit(page, "Count max").fill("1,000")
    limit(page, "Lift min").press_sequentially("2,5")
    limit(page, "Confidence, % min").fill("70")
    press(part(page, "th button:text-is('Support')"))
    by_support = sorted(rules, key=lambda rule: -rule["support"])
    wanted = shows(page, by_support, lambda rule: rule["confidence"] >= 0.7 and rule["lift"] >= 2.5)
    assert downloaded_rules(page) == wanted
    press(part(page, "th button:text-is('Support')"))
    shows(page, sorted(rules, key=lambda rule: rule["support"]), wanted.__contains__)


@on_both
def test_the_address_keeps_the_state(tab):
    page, rules = tab("Rules"), rows("Rules")
    part(page, ".search").fill("spag")
    limit(page, "Lift max").fill("8")
    press(part(page, "th button:text-is('Count')"))
    by_count = sorted(rules, key=lambda rule: -rule["count"])
    broad = shows(page, by_count, lambda rule: SPAGHETTI in items(rule) and rule["lift"] <= 8)
    press(part(page, f".item:has-text('{BASIL}')").first)
    page.reload()
    shows(page, by_count, lambda rule: rule in broad and BASIL in items(rule))
    expect(limit(page, "Lift max")).to_have_value("8")
    expect(part(page, ".search")).to_have_value("spag")
    page.go_back()
    shows(page, by_count, broad.__contains__)


def test_the_charts_are_those_of_the_filtered_rows(tab):
    def links(drawn):
        return {(m["source"]["name"], m["target"]["name"], m["lift"], m["rows"]) for m in drawn}

    page, rules = tab("Rules"), rows("Rules")
    assert links(marks(page, "network")) == links(plotted("Rules", rules, "network"))
    part(page, ".search").fill("butter")
    limit(page, "Lift min").fill("5")
    wanted = shows(page, rules, lambda rule: name("butter") in items(rule) and rule["lift"] >= 5)
    for chart in ("network", "heatmap"):
        assert links(marks(page, chart)) == links(plotted("Rules", wanted, chart))
    dots = marks(page, "scatter")
    assert sum(dot["rows"] for dot in dots) == len(wanted)
    assert all(rules[dot["position"]] in wanted for dot in dots)
    opacities = part(page, ".role-legend *").evaluate_all(
        "parts => parts.map(part => getComputedStyle(part).opacity)"
    )
    assert set(opacities) == {"1"}


@on_both
def test_the_charts_filter_the_table(tab, screen):
    page, rules = tab("Rules"), rows("Rules")
    press(part(page, f'.box [aria-label="{SPAGHETTI}"]'))
    shows(page, rules, lambda rule: SPAGHETTI in items(rule))
    press(mark(page, "heatmap", f"{BASIL} → {SPAGHETTI}"))
    shows(page, rules, lambda rule: items(rule) == [BASIL, SPAGHETTI])
    expect(part(page, ".cell path")).to_have_count(1)
    expect(part(page, ".status")).to_be_in_viewport()
    press(part(page, ".clear"))

    limit(page, "Confidence, % min").fill("99")
    shows(page, rules, lambda rule: rule["confidence"] >= 0.99)
    shows(page, rules, drag(page, by_touch=screen == "phone"))
    assert float(limit(page, "Confidence, % min").input_value()) < 99


@on_both
def test_nothing_is_clipped_and_no_label_is_cut(visit, document):
    page = visit(document, f"item={SPAGHETTI}&tab=product")
    outside = """elements => elements.filter(element => {
        const own = element.getBoundingClientRect();
        const frame = (element.closest('.rows, svg')).getBoundingClientRect();
        return own.left < frame.left - 1 || own.right > frame.right + 1;
    }).map(element => element.textContent)"""
    for number, answer in [(None, None), *enumerate(answers(), 1)]:
        if number:
            page.evaluate(f"location.hash = 'tab={number}'")
            expect(page.locator(".current")).to_have_attribute("aria-label", answer)
        assert part(page, "td.number").count() > 0
        assert part(page, "td.number, .item, svg text").evaluate_all(outside) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        for figure in part(page, "figure:has(.labels)").all():
            wanted = figure.evaluate("figure => figure.view.data('rows').map(row => row.label)")
            drawn = figure.locator(".labels text").all_text_contents()
            assert ["".join(t.split()) for t in drawn] == ["".join(t.split()) for t in wanted]
            assert len(set(drawn)) == len(drawn) > 0


@on_both
def test_the_keyboard_reaches_everything_soon(tab):
    page, rules = tab("Rules"), rows("Rules")

    def tabs_to(selector):
        for presses in range(1, 15):
            page.keyboard.press("Tab")
            if page.evaluate(f"document.activeElement.matches('{selector}')"):
                return presses
        pytest.fail(f"{selector} is out of reach")

    part(page, ".search").focus()
    tabs_to(".download")
    tabs_to(".item")
    assert tabs_to(".next") <= 2
    page.keyboard.press("Shift+Tab")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    shows(page, rules, lambda rule: items(rules[1])[1] in items(rule))


@on_both
def test_groups(tab, screen):
    page, rules = tab("By store"), rows("By store")
    expect(part(page, ".scope")).to_contain_text("No rule came from 1 of them: Kiosk")
    if screen == "desktop":
        cells = [(cell["position"], cell["rank"]) for cell in marks(page, "groups")]
        assert cells == [(m["position"], m["rank"]) for m in plotted("By store", rules, "groups")]
    part(page, ".selectors select").select_option('"Kiosk"')
    expect(part(page, ".none")).to_contain_text("Kiosk, which has 10 baskets, gave no rules")
    part(page, ".selectors select").select_option('"University"')
    wanted = shows(page, rules, lambda rule: rule["store"] == "University")
    for chart in ("groups", "network", "heatmap"):
        assert {cell["group"] for cell in marks(page, chart)} == {"University"}

    def twins(rule):
        return [
            r for r in rules if (r["antecedent"], items(r)) == (rule["antecedent"], items(rule))
        ]

    place = next(i for i, rule in enumerate(wanted) if len(twins(rule)) > 1)
    press(part(page, "td .link").nth(place))
    same = sorted(
        shows(page, rules, twins(wanted[place]).__contains__), key=lambda r: -r["baskets"]
    )
    assert part(page, ".across .item").all_text_contents() == [rule["store"] for rule in same]
    counts = part(page, ".across [data-label=Count]").all_text_contents()
    assert counts == [str(rule["count"]) for rule in same]
    expect(part(page, ".across")).to_contain_text(re.compile("not among the rules of .*Kiosk"))
    expect(part(page, ".across")).to_be_in_viewport()


@on_both
def test_contrasts(tab):
    page, changes = tab("What changed"), rows("What changed")
    for words in (*HALVES, "“vanished” only before"):
        expect(part(page, ".scope")).to_contain_text(words)
    expect(part(page, "[data-chart=shifts]")).to_contain_text("most significant change comes first")
    press(mark(page, "changes", "vanished"))
    vanished = shows(page, changes, lambda rule: rule["change"] == "vanished")
    place, rule = next((i, rule) for i, rule in enumerate(vanished) if rule["difference"] > 0)
    expect(part(page, "td p").nth(place)).to_contain_text(
        f"{rule['count_after']} of {rule['antecedent_count_after']} after. After, its support is"
    )

    press(page.locator("nav a:has-text('Support')"))
    expect(part(page, "th")).to_contain_text(["Support before", "Support after", "Difference"])
    expect(part(page, ".panes")).not_to_contain_text("Confidence", use_inner_text=True)
    expect(part(page, "[data-chart=shifts]")).to_contain_text("largest difference comes first")
    drawn = [(point["before"], point["after"]) for point in marks(page, "shifts")]
    assert drawn == [(row["support_before"], row["support_after"]) for row in rows("Support")]


@on_both
def test_the_product_view(visit, document):
    page, rules = visit(document), rows("Rules")
    assert part(page, "h2").all_text_contents() == list(answers())
    press(page.locator("nav a:text-is('Products')"))
    part(page, "input").fill(str(ids()[SPAGHETTI]))
    press(part(page, ".matches button"))
    expect(part(page, "h2")).to_have_text(f"{SPAGHETTI} {ids()[SPAGHETTI]}")
    for place, side in enumerate(("consequent", "antecedent"), 1):
        held = sorted((items(rule) for rule in rules if SPAGHETTI in rule[side]), key=len)
        shown = listed(page, f".cards:nth-of-type(1) > .card:nth-child({place})")
        assert shown == [[item for item in rule if item != SPAGHETTI] for rule in held[:5]]

    stores = part(page, ".groups tbody tr").all()
    assert len(stores) > 1
    for row in stores:
        store = shop(where=f"store = '{row.locator('.item').text_content()}'")
        figures = row.locator(".number").all_text_contents()
        assert figures[1] == f"{store.count([SPAGHETTI]):,}"
    press(part(page, ".card:has-text('What leads to it') a").first)
    shows(page, rules, lambda rule: SPAGHETTI in rule["consequent"])


def test_each_kind_of_answer_has_its_own_view(tab):
    def turn_to(answer):
        page.locator(f"nav a:has-text('{answer}')").last.click()
        expect(page.locator(".current")).to_have_attribute("aria-label", answer)
        return rows(answer)

    page, rules = tab("Cross-sell"), rows("Cross-sell")
    bars = [bar["value"] for bar in marks(page, "opportunities")]
    assert bars == [rule["opportunity"] for rule in rules[:15]]
    expect(part(page, ".scope")).to_contain_text("no two items of the same aisle")

    pair = turn_to("Substitutes")[0]
    point = marks(page, "shortfalls")[0]
    assert (point["before"], point["after"]) == (pair["expected"], pair["count"])
    expect(part(page, "td p").first).to_contain_text(f"the second in {pair['second_count']:,}")

    sets = turn_to("Itemsets")
    pair = next(row["items"] for row in sets if len(row["items"]) == 2)
    mark(page, "commonest", " + ".join(pair)).click()
    shows(page, sets, lambda row: row["items"] == pair)

    rule = turn_to("Next")[0]
    expect(part(page, ".scope")).to_contain_text("in the 30 days after it")
    expect(part(page, "td p").first).to_contain_text(
        re.compile(f"{rule['antecedent_count']:,} occasions with .* were followed by")
    )

    item = turn_to("Items")[0]
    expect(part(page, "tbody .item").first).to_have_text(
        f"{item['items'][0]} {item['item_ids'][0]}"
    )
    assert marks(page, "shifts")[0]["after"] == item["support_after"]


def test_paper_has_every_answer_and_says_what_is_filtered(visit, document):
    page = visit(document, "search=pantry")
    assert page.pdf().startswith(b"%PDF")
    page.emulate_media(media="print")
    for section in page.locator(".answer").all():
        expect(section.locator(".chips")).to_have_text("“pantry”", use_inner_text=True)
        expect(section.locator("tbody tr").first).to_be_visible()
        expect(section.locator("figure svg").first).to_be_visible()
    expect(page.locator("nav:visible, input:visible, .download:visible")).to_have_count(0)
    assert page.locator(".rows").evaluate_all(
        "all => all.every(e => e.scrollHeight <= e.clientHeight)"
    )


@pytest.fixture(scope="module")
def top_rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "top.html"
    shop().report(path, min_support=0.01, top=20)
    return path


@on_both
def test_a_report_of_the_top_rules_and_its_large_lattice(visit, top_rules):
    page = visit(top_rules)
    assert part(page, ".switch span").all_text_contents() == ["20", "20"]
    expect(part(page, ".switch p")).to_have_text("Each list holds only its top 20.")
    expect(page.locator("#settings")).to_contain_text("all, or min-max by the switch")

    press(page.locator("nav a:text-is('Lattice')"))
    expect(part(page, "figcaption")).to_contain_text(re.compile("too many to draw.*A grey edge"))
    pair = [name("brie"), name("red wine")]
    page.fill("#closed-search", "brie, red wine")
    press(part(page, "#closed-found button").first)
    expect(part(page, "#closed-found")).to_contain_text(f"in {shop().count(pair)} baskets")
    height = part(page, "svg text").first.bounding_box()["height"]
    assert height >= 11
    press(page.get_by_label("Zoom in"))
    assert part(page, "svg text").first.bounding_box()["height"] > height
    larger = f"{pair[0]}, {name('crackers')}, {pair[1]}"
    press(part(page, f'.closed [aria-label="{larger}"]'))
    page.reload()
    expect(part(page, "#closed-found strong")).to_have_text(larger)


def test_words_basis_and_whole_lattice(visit, tmp_path):
    path = tmp_path / "five.html"
    rules = sqlmine.baskets(FIVE).report(path, min_count=2, basis="duquenne-guigues")
    page = visit(path)
    expect(part(page, "tbody")).to_contain_text(
        "All 3 baskets with A also hold C: 1.3 times the usual rate."
    )
    limit(page, "Confidence, % max").fill("75")
    expect(part(page, "tbody")).to_contain_text(
        "3 of the 4 baskets with C also hold B and E: 0.94 times the usual rate."
    )
    part(page, ".clear").click()
    expect(part(page, ".switch")).to_contain_text(f"{1 - 3 / len(rules):.0%} fewer rules")
    page.get_by_role("radio").first.press("ArrowRight")
    expect(part(page, ".status")).to_have_text("3 rules")
    assert sorted(listed(page)) == [["A", "C"], ["B", "E"], ["E", "B"]]
    assert len(marks(page, "network")) == 3

    page.click("nav a:text-is('Lattice')")
    expect(part(page, ".closed path")).to_have_count(6)
    part(page, '.closed [aria-label="A, C"]').click()
    expect(part(page, "#closed")).to_contain_text("2 of the 3 baskets with A and C also hold B")


def test_awkward_text_stays_text(visit, tmp_path):
    pairs = [[item, "tea"] for item in AWKWARD]
    rules = sqlmine.baskets([*pairs, ["jam"]]).rules(min_count=1)
    lines = [(n, item, group) for n, group in enumerate([*AWKWARD, None]) for item in "ab"]
    table = pa.table(list(zip(*lines, strict=True)), names=["basket", "item", "__proto__"])
    grouped = sqlmine.baskets(table, basket="basket", item="item", group_by="__proto__")
    named = {AWKWARD[2]: rules, AWKWARD[0]: grouped.rules(min_count=1)}
    sqlmine.Document(AWKWARD[0], named).write(tmp_path / "page.html")
    page = visit(tmp_path / "page.html", "tab=1&1.is.antecedent=[cut&1.sort=x&1.min.lift=y&side=z")
    expect(page.locator("h1")).to_have_text(AWKWARD[0])
    assert sorted(listed(page)) == sorted(pairs)
    rules.write(tmp_path / "rules.csv")
    with (tmp_path / "rules.csv").open(newline="", encoding="utf-8") as file:
        saved = [row["antecedent"] for row in csv.DictReader(file)]
    assert [row["antecedent"] for row in downloaded(page)] == saved
    expect(part(page, ".box path")).to_have_count(len(AWKWARD) + 1)
    part(page, '.box [aria-label^="<img"]').hover()
    expect(page.locator("#vg-tooltip-element")).to_have_text(AWKWARD[2])
    part(page, f".item:has-text('{AWKWARD[-1]}')").click()
    page.reload()
    assert listed(page) == [pairs[-1]]

    page.evaluate("location.hash = 'tab=2'")
    expect(part(page, "[data-chart=groups] .cell path")).to_have_count(len(lines))
    part(page, ".selectors select").select_option("null")
    expect(part(page, ".status")).to_have_text(f"2 of {len(lines)} rules")
    assert page.locator("b, img").count() == 0
    assert page.locator("script").count() == 4


def test_an_empty_result_says_what_to_try(visit, tmp_path):
    shop().report(tmp_path / "empty.html", min_support=0.9)
    page = visit(tmp_path / "empty.html")
    expect(part(page, ".empty")).to_contain_text("There are some at min_support=")
    page.click("nav a:text-is('Data')")
    expect(part(page, "figure svg")).to_have_count(2)


def test_a_page_says_when_it_holds_a_part(show, monkeypatch):
    monkeypatch.setattr(report, "MOST_ROWS", 30)
    page = show(answers()["Rules"])
    expect(part(page, ".notice")).to_contain_text(f"first 30 of {len(rows('Rules'))} rules")
    expect(part(page, ".status")).to_have_text("30 rules")


def test_comparison(show):
    comparison = sqlmine.baskets(FIVE).compare(min_count=2)
    page = show(comparison)
    for row in comparison.to_arrow().to_pylist():
        expect(mark(page, "passes", f"{row['algorithm']}: {row['passes']}")).to_be_attached()
    shown = part(page, ".passes pre").all_text_contents()
    assert shown == comparison.detail().to_arrow()["sql"].to_pylist()


def test_any_other_result_is_a_table(show):
    table = pa.table({"name": ["b", None, "a"], "score": [1.0, float("inf"), None]})
    page = show(sqlmine.Rules(table, answers()["Rules"].run))
    page.get_by_role("button", name="Score").click()
    assert part(page, "td.number").all_text_contents() == ["∞", "1.00", "\N{EN DASH}"]
