"""What a learner sees, and can do, before Python has started in the browser."""

import gzip
import re

import pytest
from pytest import approx

from tests.browser.test_board import tumour_cost

CHART = '[data-chart="main"] .point'


class Gate:
    """Holds back Python's download."""

    def __init__(self, tab):
        self._held, self._open = [], False
        tab.page.context.route("**/*.bin", self._arrive)

    def _arrive(self, route):
        route.continue_() if self._open else self._held.append(route)

    def open(self):
        self._open = True
        for route in self._held:
            route.continue_()


@pytest.fixture
def tab(new_tab, site):
    return new_tab(site.url, service_workers="block")


def test_the_course_can_be_read_while_python_loads(tab):
    Gate(tab)
    assert tab.open("sigmoid?scene=curve").readout("cost") == approx(tumour_cost(-8, 0.5))
    assert tab.page.is_visible(".starting") and tab.page.locator(CHART).count() > 500
    assert "log" in tab.page.text_content(".prose")
    assert "概率" in tab.click("[data-language]").page.inner_text("h1")
    tab.click('.top a[data-link="cost"]')
    assert tab.page.url == f"{tab.url}/cost?scene=convexity&lang=zh"
    assert tab.errors == []


def test_a_slider_moved_meanwhile_is_honoured(tab):
    gate = Gate(tab)
    tab.open("sigmoid").page.fill('[data-box="theta1"]', "1")
    tab.page.press('[data-box="theta1"]', "Enter")
    tab.page.wait_for_selector(".outdated")
    assert tab.verdict == "Starting Python…"
    gate.open()
    assert tab.started().readout("cost") == approx(tumour_cost(-8, 1))
    assert tab.query["theta1"] == "1" and not tab.page.is_visible(".starting")


@pytest.mark.parametrize("own", ["theta1=1", "scene=nope&theta1=1", "lock=x&theta1=1"])
def test_a_link_with_its_own_values_never_shows_the_default_picture(tab, own):
    gate = Gate(tab)
    tab.page.goto(f"{tab.url}/sigmoid?{own}")
    tab.page.click("[data-language]")
    tab.page.wait_for_selector("h1:text('概率')")
    assert not tab.page.locator(CHART).count() and not tab.page.is_visible("[data-box]")
    gate.open()
    assert tab.started().readout("cost") == approx(tumour_cost(-8, 1))
    assert tab.query["lang"] == "zh"
    assert tab.press("r").box("theta1") == "1"


@pytest.mark.parametrize("how", ["refused", "missing", "cut short"])
def test_a_failed_download_gives_a_message_and_a_retry(tab, how):
    def spoil(route):
        if how == "refused":
            return route.abort()
        return route.fulfill(
            status=404 if how == "missing" else 200, body=route.fetch().body()[:9999]
        )

    tab.page.context.route("**/libraries-*.bin", spoil, times=1)
    tab.page.goto(f"{tab.url}/sigmoid?theta1=1")
    tab.page.wait_for_selector("[data-retry]")
    assert "could not be loaded" in tab.notice
    tab.page.click("[data-retry]")
    assert tab.started().readout("cost") == approx(tumour_cost(-8, 1))
    assert tab.notice == ""


def test_a_python_that_dies_can_be_started_again_with_nothing_lost(tab):
    tab.open("sigmoid").started().page.workers[0].evaluate("setTimeout(() => null.field)")
    tab.page.fill('[data-box="theta1"]', "1")
    tab.page.press('[data-box="theta1"]', "Enter")
    assert tab.click("[data-retry]").readout("cost") == approx(tumour_cost(-8, 1))


@pytest.mark.parametrize("file", ["lab.js", "plotly-basic.js", "all.css"])
def test_a_page_that_arrives_in_part_says_so_and_can_be_tried_again(tab, file):
    tab.page.route(f"**/{file}", lambda route: route.abort())
    tab.page.goto(f"{tab.url}/sigmoid")
    tab.page.wait_for_selector(".failed:visible")
    tab.page.unroute(f"**/{file}")
    tab.page.click(".failed")
    tab.page.wait_for_selector(CHART)


def test_little_is_downloaded_and_the_3d_code_only_for_a_3d_view(tab, site):
    def megabytes():
        paths = {re.sub(r"\?.*", "", url).removeprefix(f"{tab.url}/") for url in tab.requests}
        files = [path for name in paths if (path := site.folder / name).is_file()]
        return sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) / 1e6

    gate = Gate(tab)
    tab.open("overfitting").page.evaluate("document.fonts.ready")
    python = [url for url in tab.requests if url.endswith(".bin")]
    tab.requests[:] = [url for url in tab.requests if url not in python]
    assert 0.4 < megabytes() < 1.5
    gate.open()
    tab.started()
    bundles = sum(path.stat().st_size for path in site.folder.glob("_board/*.bin")) / 1e6
    tab.requests[:] = [url for url in tab.requests if not url.endswith(".bin")]
    assert megabytes() + bundles < 12
    assert not [url for url in tab.requests if url.endswith("/plotly-gl3d.js")]
    tab.page.route("**/plotly-gl3d.js", lambda route: route.abort(), times=1)
    tab.page.evaluate("void logitlab.open('boundary?scene=surface')")
    tab.click("[data-retry]").page.wait_for_selector('[data-chart="main"] canvas.gl-canvas, #scene')


def test_long_work_gives_way_to_a_slider(tab):
    tab.open("overfitting?scene=remedies").started()
    ask = "(state) => logitlab.transport.command(() => ({...logitlab.compose(), state}))"
    # No result can be ready for the second request unless the first one's work held it up.
    for lam in (1, 100):
        reply = tab.page.evaluate(ask, {"stopped": "early", "lambda": lam})
        assert reply["progress"] < 1 and "verdict" in reply["parts"]
    assert tab.go("softmax?scene=digits&lambda=0.01").readout("accuracy") > 0.99
    assert tab.errors == []


def test_sharing_lectures_and_export_need_no_server(tab):
    tab.open("sigmoid?theta1=1").click('[data-tool="share"]').page.wait_for_selector(".qr img")
    assert tab.page.input_value('[data-share="link"]') == f"{tab.url}/sigmoid?scene=curve&theta1=1"
    assert "Publish" in tab.page.inner_text("dialog .note")
    tab.press("Escape").page.hover(".panel.main")
    with tab.page.expect_download() as picture:
        tab.page.click('.main [data-export="svg"]')
    assert b"<svg" in picture.value.path().read_bytes()

    tab.click('[data-tool="lecture"]')
    views = (
        '{"link": "playground?data=iris", "caption": "第一"}, {"link": "cost", "caption": "第二"}'
    )
    saved = f'{{"format": 1, "title": "逻辑回归", "views": [{views}]}}'.encode("gbk")
    file = {"name": "a.json", "mimeType": "application/json", "buffer": saved}
    tab.page.set_input_files('[data-lecture="open"]', file)
    with tab.page.expect_download() as lecture:
        tab.page.click('[data-lecture="save"]')
    assert lecture.value.suggested_filename == "逻辑回归.json"
    assert "needs Logit Lab’s own server" in tab.click('[data-lecture="present"]').page.inner_text(
        ".prose"
    )
    assert tab.press("PageDown").page.inner_text(".caption").split() == ["2/2", "第二"]
    assert tab.errors == []
