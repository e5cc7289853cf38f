"""Going through a tour, in both hosts."""

import json

import pytest

CURVE = "sigmoid?scene=curve&tour="
BRIGHT = """() => [...document.querySelectorAll('[data-chart="main"] .trace')]
  .filter((mark) => !mark.querySelector(".textpoint"))
  .filter((mark) => getComputedStyle(mark).opacity === "1").map((mark) => mark.classList[2])"""


@pytest.fixture(params=["server", pytest.param("site", marks=pytest.mark.thorough)])
def tab(request, new_tab):
    return new_tab(request.getfixturevalue(request.param).url)


def step(tab):
    return tab.query.get("scene"), tab.query.get("tour")


def is_done(tab):
    assert tab.page.is_visible(".then") != tab.page.is_visible(".do")
    return tab.page.is_visible(".then")


def test_the_home_page_starts_the_tour_and_later_continues_it(tab):
    assert not tab.open("").page.locator("[data-forget] button").count()
    assert step(tab.click(".start")) == ("outlier", "1")
    assert tab.page.get_attribute("[data-tour]", "data-steps") == "5"
    assert step(tab.click('[data-turn="next"]').press("ArrowRight", "PageDown")) == ("outlier", "4")
    assert step(tab.press("ArrowLeft").click('[data-turn="previous"]')) == ("outlier", "2")
    assert step(tab.open("").click(".start")) == ("outlier", "2")

    tab.press("PageDown", "PageDown", "PageDown").click("[data-answer]")
    tab.page.wait_for_selector("[data-tour] .feedback")
    assert tab.click('[data-turn="next"]').query == {"scene": "outlier"}
    assert tab.verdict and not tab.page.locator("[data-tour]").count()
    assert step(tab.click("a.brand").click(".start")) == ("curve", "1")
    tab.page.once("dialog", lambda dialog: dialog.accept())
    tab.click("a.brand").click("[data-forget] button")
    assert step(tab.click(".start")) == ("outlier", "1")
    assert tab.errors == []


def test_a_step_notices_its_task_and_the_learners_values_stay(tab):
    tab.open(CURVE + "2")
    assert tab.page.locator("[type=range]:visible").count() == 1 and not is_done(tab)
    assert is_done(tab.type("theta0", -7)) and not is_done(tab.type("theta0", -2))
    # The arrow keys belong to a slider that has the focus.
    assert step(tab.type("theta0", -7.1).press("ArrowRight")) == ("curve", "2")
    moved = tab.box("theta0")
    assert tab.press("PageDown").box("theta0") == moved and not is_done(tab)
    assert (tab.reload().box("theta0"), step(tab)) == (moved, ("curve", "3"))
    assert tab.type("theta1", 2).press("r").box("theta1") == "0.5"
    assert tab.click('[data-turn="skip"]').query == {"scene": "curve"}
    assert step(tab.click('[data-turn="start"]')) == ("curve", "1")
    assert tab.errors == []


def test_a_clicker_goes_through_the_steps_the_board_and_on_along_the_main_path(new_tab):
    tab = new_tab().open("boundary?scene=curved&tour=1&present=1")
    steps = int(tab.page.get_attribute("[data-tour]", "data-steps"))
    for _quickly in range(steps):
        tab.page.keyboard.press("PageDown")
    assert step(tab.settle()) == ("curved", None)
    assert step(tab.press("PageUp")) == ("curved", str(steps))
    assert step(tab.press("PageDown", "PageDown")) == ("example", "1")


def test_a_lectures_view_runs_to_its_tours_end_under_one_caption(new_tab):
    views = [{"link": link, "caption": link} for link in (CURVE + "5", "cost")]
    tab = new_tab().store(
        "logitlab.lecture", json.dumps({"format": 1, "title": "", "views": views})
    )
    tab.open("sigmoid").click('[data-tool="lecture"]').click('[data-lecture="present"]')
    assert step(tab.press("PageUp", "PageDown").reload()) == ("curve", "6")
    assert tab.page.inner_text(".caption").startswith("1/2")
    assert step(tab.press("PageDown")) == ("convexity", None)
    assert tab.stored("logitlab.bookmark") is None


@pytest.mark.parametrize("where", [".say", ".formulas", "[data-verdict]"])
def test_pointing_at_a_symbol_lights_its_mark_and_its_control(new_tab, where):
    links = {".say": CURVE + "3", ".formulas": "sigmoid", "[data-verdict]": "sigmoid?theta1=-1"}
    tab = new_tab(reduced_motion="reduce").open(links[where])
    glow = "getComputedStyle(document.querySelector('[data-widget=theta1]')).boxShadow"
    assert len(tab.page.evaluate(BRIGHT)) > 2 and tab.page.evaluate(glow) == "none"
    tab.page.hover(f'{where} [data-tied="θ₁"]')
    [lit] = tab.page.evaluate(BRIGHT)
    assert "_curve_" in lit and tab.page.evaluate(glow) != "none"
    tab.page.hover("h1")
    assert len(tab.page.evaluate(BRIGHT)) > 2


def test_on_a_phone_a_tap_lights_a_symbol_and_tabs_choose_the_panel(new_tab):
    tab = new_tab(size=(390, 664), has_touch=True, is_mobile=True, reduced_motion="reduce")
    tab.open(CURVE + "4").page.tap('.formulas [data-tied="θ₁"]')
    assert len(tab.page.evaluate(BRIGHT)) == 1
    tab.page.tap('[data-tab="score"]')
    tab.page.wait_for_selector('[data-chart="score"] .point')
    assert not tab.page.is_visible('[data-chart="main"]') and tab.misfits == []


def test_on_a_phone_a_slider_brings_up_the_panel_that_it_changes(new_tab):
    tab = new_tab(size=(390, 664)).open("softmax?scene=scores")
    tab.page.click('[data-tab="main"]')
    tab.page.press('[data-control="shift"]', "Shift+ArrowRight")
    assert not tab.settle().page.is_visible('[data-chart="main"]')
