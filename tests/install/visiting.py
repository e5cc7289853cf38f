"""What a visitor does to any running copy of the app."""

import pytest

from pages.course import COURSE


def drag_a_slider(tab):
    """The fit's cost is known from outside; a drag has to change it before the button is let go."""
    tab.open("sigmoid?theta0=-15.245871&theta1=1.033589")
    assert tab.readout("cost") == pytest.approx(0.289992, abs=1e-6)
    tab.drag(tab.slider_at("theta1", 0.5), tab.slider_at("theta1", 0.2), release=False)
    assert tab.readout("cost") > 0.3
    tab.page.mouse.up()
    assert float(tab.settle().query["theta1"]) < 1


def visit_every_page(tab):
    """By the navigation. Streamlit's own socket has to work too, for where ours is blocked."""
    tab.open("")
    seen = ""
    for page in [*COURSE.pages[1:], COURSE.pages[0]]:
        tab.click(f'.top a[data-link="{page.path}"]')
        prose = tab.page.wait_for_function(
            "(seen) => { const text = document.querySelector('.prose')?.innerText;"
            " return text && text !== seen && text; }",
            arg=seen,
        )
        seen = prose.json_value()
        assert tab.page.url.partition("?")[0] == f"{tab.url}/{page.path}"
        assert tab.page.locator(".panel").count() >= bool(page.scenes)
    tab.page.wait_for_selector('[data-test-connection-state="CONNECTED"]', state="attached")
    assert tab.errors == []
