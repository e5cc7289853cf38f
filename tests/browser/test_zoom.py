"""A chart zooms only when asked, and always finds its way back."""

import pytest
from playwright.sync_api import expect

MAIN = '.panel:has([data-chart="main"])'
RANGE = """document.querySelector('[data-chart="main"] .plot').layout.xaxis.range"""


def zoom(tab):
    tab.page.hover(MAIN)
    x, y = tab.click(f"{MAIN} [data-zoom]").centre(f"{MAIN} .nsewdrag")
    tab.drag((x + 140, y - 140), (x, y))
    expect(tab.page.locator(f"{MAIN} .unzoom")).to_be_in_viewport(ratio=1)
    return tab


@pytest.mark.parametrize("link", ["overfitting", "sigmoid?scene=threshold"])
def test_a_drag_on_a_chart_does_not_zoom_it(tab, link):
    whole = tab.open(link).page.evaluate(RANGE)
    x, y = tab.centre(f"{MAIN} .nsewdrag")
    tab.drag((x + 140, y - 140), (x + 100, y - 100)).page.wait_for_timeout(300)
    assert tab.page.evaluate(RANGE) == whole


def test_zoom_stays_while_a_slider_moves_and_the_field_follows_it(tab):
    canvas = tab.open("overfitting").page.locator(f"{MAIN} canvas")
    whole = canvas.bounding_box()["width"]
    zoomed = zoom(tab) and canvas.bounding_box()["width"]
    assert zoomed > 1.5 * whole
    tab.type("lambda", 1).type("degree", 3)
    assert canvas.bounding_box()["width"] == zoomed


def test_its_button_a_reset_and_another_view_each_undo_the_zoom(tab):
    whole = tab.open("overfitting").page.evaluate(RANGE)
    for undo in (
        lambda: tab.click(f"{MAIN} .unzoom"),
        lambda: tab.press("r"),
        lambda: tab.go("overfitting?degree=3"),
    ):
        assert zoom(tab).page.evaluate(RANGE) != whole
        assert undo().page.evaluate(RANGE) == whole
        expect(tab.page.locator(f"{MAIN} .unzoom")).to_be_hidden()
