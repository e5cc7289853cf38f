"""The board under a real hand: drags, keys, links, and a server that goes away."""

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import log_loss

from tests.serving import free_port, serve

BEST = "sigmoid?theta0=-15.245871&theta1=1.033589"
MAIN = '[data-chart="main"]'
LINES = f"[...document.querySelectorAll('{MAIN} .js-line')].map((p) => p.getAttribute('d'))"
FIELD = f"document.querySelector('{MAIN} canvas').toDataURL()"

pytestmark = pytest.mark.with_streamlit


def tumour_cost(theta0, theta1):
    X, benign = load_breast_cancer(return_X_y=True)
    return log_loss(1 - benign, 1 / (1 + np.exp(-theta0 - theta1 * X[:, 0])))


def picture(tab):
    tab.page.wait_for_timeout(150)  # Plotly draws in the next animation frame
    return tab.page.evaluate(LINES), tab.page.evaluate(FIELD)


def test_a_link_opens_on_a_cold_server_with_the_known_fit(new_tab):
    with serve() as cold:
        tab = new_tab(cold.url).open(BEST)
        assert tab.readout("cost") == approx(0.289992, abs=5e-7)
        assert tab.readout("accuracy") == 500 / 569


def test_a_bad_value_in_a_link_is_named_and_replaced_by_the_default(tab):
    tab.open("sigmoid?theta0=-9&theta1=<b>steep</b>")
    assert "Weight θ₁ cannot be “<b>steep</b>”" in tab.notice and "“theta1”" in tab.notice
    assert tab.readout("cost") == approx(tumour_cost(-9, 0.5))


def test_the_chart_follows_while_the_button_is_down_and_release_changes_nothing(tab, new_tab):
    tab.open("overfitting")
    before = picture(tab)
    tab.drag(tab.slider_at("lambda", 0.25), tab.slider_at("lambda", 0.6), release=False)
    held, value = picture(tab), tab.page.input_value('[data-box="lambda"]')
    assert held[0] != before[0] and held[1] != before[1]

    tab.page.evaluate(
        """() => new MutationObserver((records) => (window.changes = records.length)).observe(
        document.querySelector(".panels"), {subtree: true, childList: true, attributes: true})"""
    )
    tab.page.mouse.up()
    tab.page.wait_for_timeout(600)
    assert tab.page.evaluate("window.changes") is None
    assert tab.page.evaluate("document.activeElement.dataset.control") == "lambda"
    assert float(tab.query["lambda"]) == float(value)
    other = new_tab().open(tab.page.url.removeprefix(f"{tab.url}/"))
    assert (picture(other), other.readout("cost")) == (held, tab.readout("cost"))


def test_after_a_fast_drag_picture_readouts_and_address_agree(tab):
    tab.open("sigmoid")
    tab.page.mouse.move(*tab.slider_at("theta1", 0.4))
    tab.page.mouse.down()
    for share in [0.9, 0.1, 0.7, 0.2] * 8 + [0.45]:
        tab.page.mouse.move(*tab.slider_at("theta1", share))
    tab.page.mouse.up()
    theta1 = float(tab.settle().query["theta1"])
    assert theta1 == approx(0.79, abs=0.05)
    assert tab.readout("cost") == approx(tumour_cost(-8, theta1))
    dragged = picture(tab)
    tab.page.reload()
    assert picture(tab.settle()) == dragged


def test_arrow_keys_move_sliders_which_announce_their_real_value(tab):
    tab.open("overfitting?lambda=0.000001")
    slider = tab.page.locator('[data-control="lambda"]')
    slider.press("ArrowLeft")
    assert tab.settle().query["lambda"] == slider.get_attribute("aria-valuetext") == "0"
    for _ in range(11):
        slider.press("ArrowRight")
    assert float(tab.settle().query["lambda"]) == approx(1e-5, rel=0.02)
    assert float(slider.get_attribute("aria-valuetext")) == float(tab.query["lambda"])


def test_the_probe_moves_by_mouse_and_by_keyboard(tab):
    tab.open("sigmoid")
    x, y = tab.centre("[data-handle]")
    dragged = float(tab.drag((x, y), (x - 100, y)).query["x"])
    assert dragged < 16
    tab.page.press("[data-handle]", "ArrowRight")
    assert float(tab.settle().query["x"]) > dragged


def points(tab):
    return [[float(n) for n in p.split(",")] for p in tab.settle().query["points"].split(";")]


def test_points_are_added_moved_erased_and_undone(tab):
    tab.open("overfitting?points=-1,-1,0;1,1,1")
    x, y = tab.centre(f"{MAIN} .nsewdrag")
    tab.click('[data-point-tool="1"]').page.mouse.click(x, y)
    assert points(tab)[2] == approx([0, 0, 1], abs=0.03)
    tab.click('[data-point-tool="move"]').drag((x, y), (x + 40, y))
    assert points(tab)[2][0] > 0.2
    tab.click('[data-point-tool="erase"]').page.mouse.click(x + 40, y)
    assert len(points(tab)) == 2
    assert len(points(tab.click('[data-tool="undo"]'))) == 3


def test_points_are_edited_by_keyboard_alone(tab):
    tab.open("overfitting?points=-1,-1,0;1,1,1")
    for key in ["Enter", "ArrowLeft", "1"]:
        tab.page.press(".cursor", key)
    first, second, third = points(tab)
    assert first == [-1, -1, 0] and second[0] < 1 and third[2] == 0


def test_a_finger_drags_a_point_on_a_phone(new_tab):
    tab = new_tab(size=(390, 844), has_touch=True, is_mobile=True)
    tab.open("overfitting?points=0,0,0;1,1,1")
    x, y = tab.centre(f"{MAIN} .nsewdrag")
    devtools = tab.page.context.new_cdp_session(tab.page)
    for kind, dy in [("touchStart", 0), ("touchMove", 30), ("touchMove", 60), ("touchEnd", None)]:
        touches = [] if dy is None else [{"x": x, "y": y + dy}]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    assert points(tab)[0][1] < -0.4


def test_a_chart_that_moves_and_resizes_at_once_stays_on_its_field(tab):
    tab.open("boundary").click('[data-task="challenge"]')
    tab.page.evaluate("async () => void (await window.logitlab).open('boundary?theta1=2')")
    tab.page.wait_for_timeout(500)
    assert tab.settle().misfits == []


@pytest.mark.thorough
def test_a_3d_view_keeps_its_camera_while_a_slider_moves(tab):
    camera = f"document.querySelector('{MAIN} .plot')._fullLayout.scene._scene.getCamera().eye"
    first = tab.open("boundary?scene=surface").page.evaluate(camera)
    x, y = tab.centre(MAIN)
    tab.drag((x, y), (x + 90, y), release=False).page.wait_for_timeout(1000)  # it glides to rest
    tab.page.mouse.up()
    turned = tab.page.evaluate(camera)
    assert turned != approx(first, abs=0.1)
    tab.drag(tab.slider_at("threshold", 0.5), tab.slider_at("threshold", 0.8))
    assert tab.page.evaluate(camera) == approx(turned, abs=0.02)


def test_play_step_and_rewind(tab):
    tab.open("descent?step=3")
    assert tab.click('[data-tool="step"]').query["step"] == "4"
    tab.click('[data-tool="rewind"]')
    assert tab.page.input_value('[data-box="step"]') == "0"
    tab.page.click('[data-tool="play"]')
    tab.page.wait_for_function("+document.querySelector('[data-box=step]').value > 2")


def test_the_board_comes_back_by_itself_after_a_restart(new_tab):
    port = free_port()
    with serve(port=port) as first:
        tab = new_tab(first.url).open("sigmoid?theta0=-12")
    tab.page.press('[data-control="theta1"]', "ArrowRight")
    tab.page.wait_for_selector(".offline")
    with serve(port=port):
        tab.page.wait_for_selector(".offline", state="detached")
        theta1 = float(tab.settle().query["theta1"])
        assert theta1 > 0.5
        assert tab.readout("cost") == approx(tumour_cost(-12, theta1))
        assert tab.type("theta1", 1).readout("cost") == approx(tumour_cost(-12, 1))


def test_the_board_works_with_the_live_route_blocked(tab):
    tab.page.route_web_socket("**/_board/live", lambda socket: socket.close())
    tab.open(BEST)
    assert tab.readout("accuracy") == 500 / 569
    before = picture(tab)
    tab.drag(tab.slider_at("theta1", 0.5), tab.slider_at("theta1", 0.45), release=False)
    assert picture(tab) != before
    assert tab.readout("cost") == approx(tumour_cost(-15.245871, float(tab.query["theta1"])))
    tab.page.mouse.up()
    tab.click('a[data-link="overfitting"]')
    tab.page.wait_for_selector(".prose :text('allowed to bend')")
    assert tab.readout("held_out") > 1


def test_moving_on_changes_board_and_prose_and_back_restores_the_state(tab):
    tab.open("sigmoid?theta1=0.9").click('a[data-link="overfitting"]')
    tab.page.wait_for_selector(".prose :text('allowed to bend')")
    tab.page.go_back()
    tab.page.wait_for_selector(".prose :text('How sure can a doctor be')")
    assert tab.settle().readout("cost") == approx(tumour_cost(-8, 0.9))
    assert tab.query["theta1"] == "0.9"
    assert not tab.errors


@pytest.mark.parametrize(("locale", "asked"), [("zh-CN", ""), ("en-GB", "&lang=zh")])
def test_two_users_have_their_own_languages_and_switching_keeps_the_state(new_tab, locale, asked):
    chinese, english = new_tab(locale=locale), new_tab(locale="en-GB")
    chinese.open(f"sigmoid?theta1=0.9{asked}").page.wait_for_selector(".prose :text('概率')")
    english.open("sigmoid?theta1=0.9")
    assert "代价" in chinese.verdict and "cost" in english.verdict
    chinese.click('[data-language="en"]').page.wait_for_selector(
        ":text('How sure can a doctor be')"
    )
    assert chinese.verdict == english.verdict
    assert chinese.query == {"scene": "curve", "theta1": "0.9"} | ({} if asked else {"lang": "en"})


def test_streamlit_changes_neither_the_address_the_title_nor_the_layout(tab):
    held = []
    tab.page.route("**/static/js/index.*.js", lambda route: held.append(route), times=1)
    tab.open("cost?alpha=2").go("sigmoid?theta1=0.9").page.evaluate("document.fonts.ready")
    seen = """() => [location.href, document.title, ...["h1", ".column", ".verdict", ".prose"]
      .map((selector) => document.querySelector(selector).getBoundingClientRect().toJSON())]"""
    before = tab.page.evaluate(seen)
    held[0].continue_()
    tab.page.wait_for_selector('[data-test-script-state="notRunning"]', state="attached")
    tab.page.wait_for_timeout(500)
    assert tab.page.evaluate(seen) == before
