import shutil
import socket
from functools import cache

import pytest
import shop_answers

import sqlmine

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 900}},
    "phone": {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True},
}

# Neither browser may reach out on its own.
QUIET_CHROMIUM = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
}


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"no {names[0]}")


@pytest.fixture(scope="session")
def browser(pytestconfig):
    assert pytestconfig.getoption("slow"), "this test starts a browser: mark it slow"
    chromium = program("chromium", "chromium-browser")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        api.expect.set_options(timeout=20_000)
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)


@pytest.fixture
def firefox(tmp_path):
    """The system's own Firefox, which Playwright cannot drive. It downloads into `tmp_path`."""
    marionette = pytest.importorskip("marionette_driver.marionette")
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = marionette.Marionette(
        bin=program("firefox-esr", "firefox"),
        port=port,
        headless=True,
        prefs=QUIET_FIREFOX | downloads,
        gecko_log=str(tmp_path / "firefox.log"),
    )
    try:
        driver.start_session()
        driver.timeout.implicit = 60
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture
def libreoffice():
    return program("soffice")


@pytest.fixture
def screen(request):
    """A test runs on the desktop, unless it is parametrized indirectly."""
    return getattr(request, "param", "desktop")


@pytest.fixture(scope="session")
def windows(browser):
    """One page for each screen, with its faults. It stays open, since loading is the slow part."""

    @cache
    def window(screen):
        page, faults = browser.new_page(**SCREENS[screen]), []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda asked: asked.is_navigation_request() or faults.append(asked.url))
        return page, faults

    return window


@pytest.fixture
def visit(windows, screen):
    """Opens a report. A console message, an error or a request then fails the test."""
    page, faults = windows(screen)
    faults.clear()
    page.emulate_media(media="null")

    def visit(path, state=""):
        page.goto(f"{path.as_uri()}#{state}")
        page.wait_for_selector("body[data-ready][aria-busy=false]", timeout=60_000)
        return page

    yield visit
    assert not faults


@pytest.fixture
def show(visit, tmp_path):
    """Opens a result, written as HTML."""

    def show(result):
        result.write(tmp_path / "result.html")
        return visit(tmp_path / "result.html")

    return show


@pytest.fixture(scope="session")
def document(tmp_path_factory):
    """A page of all the shop's answers."""
    path = tmp_path_factory.mktemp("document") / "shop.html"
    sqlmine.Document("The shop", shop_answers.answers()).write(path)
    return path
