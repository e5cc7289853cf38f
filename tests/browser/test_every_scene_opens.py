"""Every scene in a real browser. A new one is covered without being listed."""

from urllib.parse import urlsplit

import pytest

from board import translate
from pages.course import COURSE
from tests.driving import Tab
from tests.serving import ROOT

LINKS = {key: key.replace("/", "?scene=") for key in COURSE.scenes}
AXE = ROOT / "node_modules/axe-core/axe.min.js"
SERIOUS = """async () => (await axe.run(".lab, .prose")).violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 150)}`)"""
MARKS = """() => [...document.querySelectorAll(".scatterlayer :is(path, text)")]
  .filter((node) => node.getAttribute("d") !== "M0,0Z")
  .map((node) => ["d", "transform", "x", "y"].map((name) => node.getAttribute(name))
    .concat(node.textContent, node.style.fill, node.style.stroke))"""
FROM_SCRATCH = """async () => {
  const lab = await window.logitlab;
  lab.stage.clear();
  lab.root.ariaBusy = "true";
  lab.redraw();
}"""


pytestmark = pytest.mark.with_streamlit


@pytest.fixture(scope="module")
def tab(browser, server):
    """One for all, so that its cache is warm."""
    tab = Tab(browser, server.url)
    with tab.page.context:
        yield tab


@pytest.mark.parametrize("key", COURSE.scenes)
def test_a_scene_opens_from_its_link_fits_the_screen_and_asks_no_other_host(tab, server, key):
    scene, logged = COURSE.scenes[key][1], len(server.log)
    tab.open(LINKS[key])
    assert tab.page.inner_text(".lab h1") == translate(scene.title, "en")
    assert tab.verdict
    assert tab.misfits == []
    for index in range(len(scene.tries)):
        assert tab.click(f"[data-try] >> nth={index}").misfits == []
    tab.page.wait_for_selector(".neighbours")
    assert not tab.page.locator("[data-notice]").count()
    assert tab.errors == []
    assert server.log[logged:] == ""
    hosts = {urlsplit(url).netloc for url in tab.requests if not url.startswith(("data:", "blob:"))}
    assert hosts == {urlsplit(server.url).netloc}


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("size", "settings"),
    [
        ((1280, 720), "lang=zh"),
        ((1366, 630), "lang=en"),
        ((1024, 768), "present=1"),
        ((1920, 1080), "present=1"),
        ((390, 664), "lang=en"),
    ],
    ids=str,
)
def test_the_whole_course_fits_other_screens_and_chinese(new_tab, size, settings):
    tab = new_tab(size=size).open("")
    misfits = {key: tab.go(f"{link}&{settings}").misfits for key, link in LINKS.items()}
    assert {key: found for key, found in misfits.items() if found} == {}
    assert tab.errors == []


@pytest.mark.thorough
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_tab, scheme):
    if not AXE.is_file():
        pytest.skip("no axe-core: run `npm install`")
    tab = new_tab(color_scheme=scheme, reduced_motion="reduce").open("")
    tab.page.evaluate(AXE.read_text(encoding="utf-8"))
    # The dark scheme changes only colours, which each page's first scene shows.
    links = [page.path for page in COURSE.pages if scheme == "dark" or not page.scenes]
    found = {}
    for link in links + (list(LINKS.values()) if scheme == "light" else []):
        found[link] = tab.go(link).page.evaluate(SERIOUS)
    for size in ({"width": 390, "height": 664}, {"width": 1280, "height": 720}):
        tab.page.set_viewport_size(size)
        for link in (f"sigmoid?tour={step}" for step in (1, 4, 6)):
            found[f"{link} {size}"] = tab.go(link).page.evaluate(SERIOUS)
    tab.go("sigmoid").click('[data-task="question"]')
    found["question"] = tab.page.evaluate(SERIOUS)
    tab.click('[data-tool="share"]').page.wait_for_selector(".qr img")
    found["share"] = tab.page.evaluate(SERIOUS)
    assert {link: faults for link, faults in found.items() if faults} == {}


@pytest.mark.thorough
@pytest.mark.parametrize("page", [p for p in COURSE.pages if p.scenes], ids=lambda page: page.path)
def test_moved_marks_are_drawn_just_as_a_full_redraw_draws_them(tab, page):
    if tab.page.url == "about:blank":
        tab.open(page.path)
    for scene in page.scenes:
        tab.go(LINKS[f"{page.path}/{scene.id}"])
        for slider in tab.page.locator("[type=range]:visible").all():
            for key in ("Shift+ArrowLeft", "ArrowRight"):
                slider.press(key)
        moved = tab.settle().page.evaluate(MARKS)
        tab.page.evaluate(FROM_SCRATCH)
        assert tab.settle().page.evaluate(MARKS) == moved, scene.id
        assert moved
    assert tab.errors == []
