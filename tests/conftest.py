import os

import pytest
from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits

from tests.driving import Tab
from tests.engines import ENGINES, launch
from tests.outside import SHARED, needs_shared
from tests.serving import CHROMIUM, QUIET_BROWSER, serve

pytest_plugins = ["tests.installing"]

# Its script takes longer to start than most tests take to run.
WITHOUT_STREAMLIT = """addEventListener("DOMContentLoaded", () =>
  document.querySelector("template#streamlit")?.remove())"""

# As in the app: small fits gain nothing from more threads.
threadpool_limits(1)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    # CI can install every tool, but not the outside data.
    excused = needs_shared.mark in item.iter_markers() and not SHARED.is_dir()
    if report.skipped and os.environ.get("CI") and not excused:
        report.outcome, report.longrepr = "failed", f"CI skips no test: {report.longrepr}"
    return report


def pytest_itemcollected(item):
    used = set(item.fixturenames)
    if {"browser", "driver"} & used:
        item.add_marker("browser")
    if {"site", "driver"} & used:
        item.add_marker("thorough")


@pytest.fixture(scope="session")
def server():
    with serve() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("no browser: install Chromium (Debian: apt install chromium) and run again")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_BROWSER)


@pytest.fixture(scope="module", params=ENGINES)
def driver(request):
    with launch(request.param) as running:
        yield running


@pytest.fixture
def new_tab(browser, request):
    """Makes tabs, each in a browser profile of its own. Options go to Playwright's context."""
    tabs = []

    def make(url=None, **options):
        tabs.append(Tab(browser, url or request.getfixturevalue("server").url, **options))
        if not request.node.get_closest_marker("with_streamlit"):
            tabs[-1].page.add_init_script(WITHOUT_STREAMLIT)
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.page.context.close()


@pytest.fixture
def tab(new_tab):
    return new_tab()
