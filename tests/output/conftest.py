import shutil

import pytest


@pytest.fixture(scope="session")
def browser(pytestconfig):
    assert pytestconfig.getoption("slow"), "this test starts a browser: mark it slow"
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("no chromium on PATH")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        api.expect.set_options(timeout=20_000)
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens a report. A console message, an error or a request then fails the test."""
    context, faults = browser.new_context(viewport={"width": 1400, "height": 1000}), []

    def visit(path):
        page, address = context.new_page(), path.as_uri()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.goto(address)
        page.wait_for_selector("body[data-ready]", timeout=60_000)
        return page

    yield visit
    context.close()
    assert not faults


@pytest.fixture
def show(visit, tmp_path):
    """Opens a result, written as HTML."""

    def show(result):
        result.write(tmp_path / "result.html")
        return visit(tmp_path / "result.html")

    return show
