"""Every step, and every slider on a phone, has its words and its figure in view together."""

import pytest

from pages.course import LESSONS
from tests.driving import Tab

PHONE = (390, 664)
SIZES = [(1280, 720), (1366, 630), PHONE]
# The selectors of what is not wholly in view, or lies under something else.
OUT_OF_VIEW = """(selectors) => selectors.filter((selector) =>
  [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility()).some((node) => {
    const {left, right, top, bottom} = node.getBoundingClientRect();
    const reaches = (y) => node.contains(document.elementFromPoint((left + right) / 2, y));
    return !reaches(top + 2) || !reaches(bottom - 2);
  }))"""
STEP = [
    "[data-tour] :is(.say, .doing, .task > p, .answer)",
    ".panel.current :is(.chart, .scroller)",
    ".arrows .action",
    ".lab:not(.tasking) .formula:first-child",
]
FIRST_CONTROL = (
    ".widget:not([hidden], .widget:not([hidden]) ~ *, .tasking *) :is([type=range], .sketch)"
)
CORNERS = """() => [...document.querySelectorAll(".nsewdrag")].map((plot) => {
  const {x, y, width, height} = plot.getBoundingClientRect();
  const top = plot.closest(".panels").getBoundingClientRect().y;
  const box = [x, y - top, width, height].map(Math.round);
  return [plot.closest("[data-chart]").dataset.chart, width && box];
})"""


pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def tabs(browser, server, site):
    both = [Tab(browser, host.url, reduced_motion="reduce").open("") for host in (server, site)]
    both[1].started()
    yield both
    for tab in both:
        tab.page.context.close()


def walk(tab, scenes, lang):
    """What is wrong at each step, found by turning them as a learner does."""
    faults = {}
    for page, scene in scenes:
        tab.go(f"{page.path}?scene={scene.id}&tour=1&lang={lang}")
        places = {}
        for number in range(1, len(scene.starts)):
            assert tab.page.get_attribute("[data-tour]", "data-tour") == str(number)
            found = tab.misfits + tab.page.evaluate(OUT_OF_VIEW, [*STEP, FIRST_CONTROL])
            if found:
                faults[f"{scene.id} {number}"] = found
            now = {key: box for key, box in tab.page.evaluate(CORNERS) if box}
            if moved := [
                (key, places[key], now[key]) for key in now if places.get(key, now[key]) != now[key]
            ]:
                faults[f"{scene.id} {number}: moved"] = moved
            places = now
            tab.press("PageDown")
        assert "tour" not in tab.query
    assert tab.errors == []
    return faults


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.path)
def test_words_and_figure_are_in_view_together(tabs, page):
    """Each host gets every size, and both languages."""
    faults = {}
    for turn, size in enumerate(SIZES):
        for lang, tab in zip(("en", "zh"), tabs[:: (-1) ** turn], strict=True):
            tab.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
            found = walk(tab, [(page, scene) for scene in page.scenes], lang)
            faults |= {f"{size} {lang} {where}": what for where, what in found.items()}
    assert not faults, "\n".join(map(str, faults.items()))


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.path)
def test_on_a_phone_each_slider_has_its_chart_and_each_question_its_answers(new_tab, page):
    tab = new_tab(size=PHONE, has_touch=True, is_mobile=True, reduced_motion="reduce").open(
        "glossary"
    )
    faults = {}
    for scene in page.scenes:
        tab.go(f"{page.path}?scene={scene.id}")
        for slider in tab.page.locator("[type=range]:visible").all():
            key = slider.get_attribute("data-control")
            slider.evaluate("(slider) => slider.scrollIntoView({block: 'end'})")
            slider.press("Shift+ArrowLeft")
            wanted = [".panel.current :is(.chart, .scroller)", f'[data-control="{key}"]']
            faults[f"{scene.id} {key}"] = tab.settle().page.evaluate(OUT_OF_VIEW, wanted)
        for index in range(len(scene.questions)):
            tab.page.evaluate(f"scrollTo(0, 0), logitlab.visit.ask({index})")
            wanted = [".panel.current :is(.chart, .scroller)", ".task > p", ".answer"]
            faults[f"{scene.id} question {index}"] = tab.settle().page.evaluate(OUT_OF_VIEW, wanted)
    assert not any(faults.values()), "\n".join(str(f) for f in faults.items() if f[1])
