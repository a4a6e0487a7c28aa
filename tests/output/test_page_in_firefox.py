"""What differs most between browsers: dragging and downloading."""

import csv
import json

import pytest
from shop_answers import rows

Wait = pytest.importorskip("marionette_driver").Wait


@pytest.mark.slow
def test_dragging_filters_the_rules_that_are_downloaded(firefox, document, tmp_path):
    def part(selector):
        return firefox.find_element("css selector", f"body[aria-busy=false] .current {selector}")

    def limit(measure, end):
        box = part(f'[aria-label="{measure.title()}, % {end}"]')
        return float(box.get_property("value")) / 100

    firefox.set_window_rect(width=1280, height=1000)
    firefox.navigate(f"{document.as_uri()}#tab=1")
    canvas, mouse = part("canvas"), firefox.actions.sequence("pointer", "mouse")
    mouse.pointer_move(-120, -110, origin=canvas).pointer_down()
    mouse.pointer_move(100, 40, origin=canvas).pointer_up().perform()
    part(".chip")

    rules = wanted = rows("Rules")
    for measure in ("support", "confidence"):
        least, most = limit(measure, "min"), limit(measure, "max")
        wanted = [rule for rule in wanted if least - 1e-9 <= rule[measure] <= most + 1e-9]
    assert 0 < len(wanted) < len(rules)
    assert part(".status").text == f"{len(wanted)} of {len(rules)} rules"

    part(".download").click()
    file = tmp_path / "rules.csv"
    Wait(firefox, timeout=60).until(lambda _: file.exists() and file.stat().st_size)
    with file.open(newline="", encoding="utf-8") as lines:
        saved = list(csv.DictReader(lines))
    for column in ("antecedent", "consequent", "count", "lift"):
        assert [json.loads(row[column]) for row in saved] == [rule[column] for rule in wanted]
