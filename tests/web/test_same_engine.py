"""The web edition answers as the server does."""

import json

import pytest

from hosts.streamlit.server import Board
from pages.course import COURSE, LESSONS
from tests.board.client import eventually
from tests.browser.test_every_scene_opens import FROM_SCRATCH, MARKS
from tests.driving import Tab
from tests.pages.corners import corners

KEYS = [key for key, (page, _scene) in COURSE.scenes.items() if page in LESSONS]
SECOND_ENGINE = """async () => {
  const own = (name) => import(new URL(name, document.querySelector("[href$='/site.js']").href));
  const [{Engine}, {base, site}] = await Promise.all([own("engine.js"), own("site.js")]);
  await (window.engine = new Engine()).start({...site, base: base.href}, () => {});
}"""
# The status of Python's reply, with no drawing, once its long work is done.
ASK = """async (request) => {
  for (;;) {
    const reply = await engine.reply(request);
    Object.assign((window.parts ??= {}), reply.parts);
    if (!("progress" in reply)) return parts.status;
    await new Promise((done) => setTimeout(done, 20));
  }
}"""


@pytest.fixture(scope="module")
def tab(browser, site):
    tab = Tab(browser, site.url)
    with tab.page.context:
        yield tab.open("").started()


@pytest.fixture(scope="module")
def on_the_server():
    session = Board(COURSE).session()

    def ask(request):
        text = json.dumps(request)
        eventually(lambda: "progress" not in session.reply(text)[0])
        return json.loads(session.pack(*session.reply(text), whole=True))["parts"]

    yield ask
    session.hold.close()


def close_to(value):
    if isinstance(value, list):
        return [close_to(member) for member in value]
    return pytest.approx(value, rel=1e-6, abs=1e-9) if isinstance(value, float) else value


@pytest.mark.parametrize("key", KEYS)
def test_after_the_sliders_move_the_readouts_and_marks_are_right(tab, on_the_server, key):
    tab.go(key.replace("/", "?scene="))
    for slider in tab.page.locator("[type=range]:visible").all():
        slider.press("Shift+ArrowLeft")
        slider.press("ArrowRight")
    link = tab.settle().page.url.removeprefix(f"{tab.url}/")
    assert "&" in link or not tab.page.locator("[type=range]:visible").count()
    expected = on_the_server({"open": link})
    for readout in expected["readouts"]:
        assert tab.readout(readout["key"]) == close_to(readout["value"])
    assert tab.verdict == expected["verdict"]["text"]
    # The small bundle of Plotly is of another version than the server's.
    moved = tab.page.evaluate(MARKS)
    tab.page.evaluate(FROM_SCRATCH)
    assert tab.settle().page.evaluate(MARKS) == moved
    assert tab.errors == []
    assert all(url.startswith((tab.url, "blob:", "data:")) for url in tab.requests)


def test_no_corner_of_any_scene_needs_a_file_that_was_not_shipped(browser, site):
    tab = Tab(browser, site.url)
    with tab.page.context:
        tab.open("glossary").started().page.evaluate(SECOND_ENGINE)
        for key in KEYS:
            page, scene = COURSE.scenes[key]
            every = list(corners(scene))
            for changes in every[:: 1 + len(every) // 12]:
                request = {"page": page.path, "scene": scene.id, "state": changes, "locale": "zh"}
                assert tab.page.evaluate(ASK, request)["problem"] is None, (key, changes)


def test_the_race_starts_from_the_nearest_recorded_place(tab, on_the_server):
    tab.go("descent?scene=race&across=1.03&up=4.9")
    parts = tab.page.evaluate("logitlab.parts")
    start = parts["shown"]["values"]
    assert (start["across"], start["up"]) == pytest.approx((1.03, 4.9), abs=0.4)
    expected = on_the_server({"page": "descent", "scene": "race", "state": start})
    assert parts["results:table"] == expected["results:table"]
