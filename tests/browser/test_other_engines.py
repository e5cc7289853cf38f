"""The course in Firefox, and in WebKit, which is Safari's engine and that of every iPhone."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from board import translate
from pages.course import COURSE
from tests.board.client import eventually
from tests.engines import Window


@pytest.fixture
def window(driver, server):
    return Window(driver, server.url)


@pytest.mark.parametrize("page", [p for p in COURSE.pages if p.scenes], ids=lambda page: page.path)
def test_every_scene_opens_and_fits(window, page):
    window.open(page.path).wait_for(".prose p")
    misfits = {}
    for scene in page.scenes:
        window.go(f"{page.path}?scene={scene.id}")
        assert window.text(".lab h1") == translate(scene.title, "en")
        assert window.text("[data-verdict]")
        misfits[scene.id] = window.misfits
    if page.scenes[0].tour:
        misfits["tour"] = window.go(f"{page.path}?scene={page.scenes[0].id}&tour=2").misfits
        assert window.text("[data-tour] .say")
    assert window.errors == []
    assert {scene: found for scene, found in misfits.items() if found} == {}


def test_the_cost_follows_a_slider_before_it_is_let_go(window):
    tumours, benign = load_breast_cancer(return_X_y=True)
    window.open("sigmoid?theta0=-15&theta1=1")
    with window.dragging('[data-control="theta1"]', start=30, by=-60):
        theta1 = float(window.find('[data-box="theta1"]').get_property("value").replace("−", "-"))
        cost = window.readout("cost")
    assert theta1 != 1
    z = -15 + theta1 * tumours[:, 0]
    assert cost == pytest.approx(np.mean(np.logaddexp(0, z) - (1 - benign) * z))
    eventually(lambda: float(window.query["theta1"]) == theta1)


def test_a_handle_follows_the_hand_before_it_is_let_go(window):
    window.open("sigmoid?x=16")
    before, sums = window.find("[data-handle]").rect, window.text(".formulas")
    with window.dragging("[data-handle]", start=0, by=-120):
        assert window.find("[data-handle]").rect["x"] == pytest.approx(before["x"] - 120, abs=5)
        assert window.text(".formulas") != sums
    eventually(lambda: float(window.query["x"]) < 16)


@pytest.mark.parametrize("fault", ["null.field", "Promise.reject(1)", "console.error(1)"])
def test_a_script_error_would_be_seen(window, fault):
    window.open("")
    script = "Object.assign(document.createElement('script'), {text: arguments[0]})"
    window.run(f"document.head.append({script})", fault)
    eventually(lambda: len(window.errors) == 1)
