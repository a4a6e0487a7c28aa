"""Times how long a page of 100,000 rules takes to write, to open and to respond, and a workbook.

Needs playwright, and chromium on PATH.
"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser, sync_playwright

import sqlmine

OPENINGS = 3
QUIET = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]

# Each gives the milliseconds from an action until the table and every chart show its effect.
ACTIONS = {
    "search": "search.value = 'product 01'; search.dispatchEvent(new Event('input'))",
    "clear": "document.querySelector('.clear').click()",
    "sort": "document.querySelector('.listing th:last-child button').click()",
}
TIMED = """async () => {{
    const search = document.querySelector('.search'), started = performance.now();
    {action};
    do await new Promise(requestAnimationFrame); while (document.body.ariaBusy === 'true');
    return performance.now() - started;
}}"""
WATCH = """new MutationObserver(() => {
    if (document.querySelector('tbody tr')) window.tableAt ??= performance.now();
    if (document.body?.hasAttribute('data-ready')) window.chartsAt ??= performance.now();
}).observe(document, {subtree: true, childList: true, attributeFilter: ['data-ready']})"""


def make_rules(wanted: int) -> sqlmine.Rules:
    """Rules from baskets that each hold much of one of 40 themes."""
    random = np.random.default_rng(0)
    themes = [random.choice(300, 9, replace=False) for _ in range(40)]
    baskets = [
        [f"product {item:03}" for item in themes[theme][random.random(9) < 0.65]]
        for theme in random.integers(len(themes), size=10_000)
    ]
    rules = sqlmine.baskets(baskets).rules(min_count=20, min_confidence=0.2)
    if len(rules) < wanted:
        raise SystemExit(f"These baskets give only {len(rules):,} rules.")
    chosen = np.sort(random.choice(len(rules), wanted, replace=False))
    return sqlmine.Rules(rules.to_arrow().take(chosen), rules.run)


def open_once(browser: Browser, path: Path) -> dict[str, float]:
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.add_init_script(WATCH)
    page.goto(path.as_uri())
    page.wait_for_selector("body[data-ready]")
    times = page.evaluate("({'table shown': tableAt, 'charts drawn': chartsAt})")
    times |= {name: page.evaluate(TIMED.format(action=code)) for name, code in ACTIONS.items()}
    page.close()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=int, default=100_000)
    rules = make_rules(parser.parse_args().rules)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        print(f"{len(rules):,} rules")
        for name in ("workbook.xlsx", "page.html"):
            path, started = Path(folder, name), time.perf_counter()
            rules.write(path)
            seconds = time.perf_counter() - started
            print(f"{name:<14}{seconds:6.2f} s to write {path.stat().st_size / 1e6:.1f} MB")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        runs = [open_once(browser, path) for _ in range(OPENINGS)]
    for name in runs[0]:
        print(f"{name:<14}{median(run[name] for run in runs) / 1000:6.2f} s")


if __name__ == "__main__":
    main()
